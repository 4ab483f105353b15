//! The protocol's form of each of the editor's answers.

use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::files::{OpenFiles, line_and_column};
use crate::disk;
use crate::study::editor::{self, Document, Mark};

fn range(text: &str, from: usize, to: usize) -> Json {
    let [start, end] = [from, to].map(|position| {
        let (line, character) = editor::line_and_column(text, editor::byte_at(text, position));
        json!({ "line": line, "character": character })
    });
    json!({ "start": start, "end": end })
}

fn diagnostic(text: &str, mark: &Mark) -> Json {
    let lines: Vec<&str> =
        [&mark.message].into_iter().chain(&mark.fix).chain(&mark.notes).map(String::as_str).collect();
    let severity = if mark.name.is_some() { 2 } else { 1 };
    let mut diagnostic = json!({ "range": range(text, mark.from, mark.to), "severity": severity, "source": "popwing", "message": lines.join("\n") });
    if let Some(name) = mark.name {
        diagnostic["code"] = name.into();
    }
    diagnostic
}

/// A file that is not open has none.
pub fn diagnostics(files: &mut OpenFiles, uri: &str) -> Json {
    let Some((file, document)) = files.loaded(uri) else { return json!({ "uri": uri, "diagnostics": [] }) };
    let diagnostics: Vec<Json> = document.marks().iter().map(|mark| diagnostic(&file.text, mark)).collect();
    json!({ "uri": uri, "version": file.version, "diagnostics": diagnostics })
}

/// `None` for a method that the server does not offer.
pub fn answer(files: &mut OpenFiles, method: &str, params: &Json) -> Option<Json> {
    let uri = params["textDocument"]["uri"].as_str().unwrap_or("");
    let ask: fn(&Document, &str, usize) -> Option<Json> = match method {
        "shutdown" => return Some(Json::Null),
        "textDocument/codeAction" => return Some(actions(files, uri, &params["range"]).into()),
        "textDocument/definition" => return Some(definition(files, uri, &params["position"]).into()),
        "textDocument/completion" => completion,
        "textDocument/hover" => hover,
        "textDocument/signatureHelp" => signature,
        _ => return None,
    };
    let answer = files
        .loaded(uri)
        .and_then(|(file, document)| ask(document, &file.text, position(&file.text, &params["position"])));
    Some(answer.into())
}

fn position(text: &str, position: &Json) -> usize {
    editor::position(text, editor::byte_at_line(text, line_and_column(position)))
}

fn markdown(text: &str) -> Json {
    // A script's own comments are someone's text, and must not become links, pictures or tags.
    let parts = text.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => part.replace('\\', "\\\\").replace('<', "\\<").replace('[', "\\["),
        _ => part.to_string(),
    });
    let is_paired = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let value = if is_paired { parts.collect::<Vec<_>>().join("`") } else { text.to_string() };
    json!({ "kind": if is_paired { "markdown" } else { "plaintext" }, "value": value })
}

fn completion(document: &Document, text: &str, at: usize) -> Option<Json> {
    const KINDS: [(&str, u8); 8] = [
        ("function", 3),
        ("field", 5),
        ("variable", 6),
        ("kind", 7),
        ("keyword", 14),
        ("color", 16),
        ("setting", 21),
        ("hook", 23),
    ];
    let found = document.complete(at);
    let word = range(text, found.from, found.to);
    let items = found.items.iter().enumerate().map(|(index, item)| {
        json!({
            "label": item.label,
            "kind": KINDS.iter().find(|kind| kind.0 == item.sort).map_or(12, |kind| kind.1),
            "detail": item.usage,
            "documentation": markdown(&item.doc),
            "sortText": format!("{index:05}"),
            "textEdit": { "range": word, "newText": item.insert },
        })
    });
    Some(items.collect())
}

fn hover(document: &Document, text: &str, at: usize) -> Option<Json> {
    let found = document.hover(at)?;
    let contents = markdown(format!("`{}`\n\n{}", found.usage, found.doc).trim_end());
    Some(json!({ "contents": contents, "range": range(text, found.from, found.to) }))
}

fn signature(document: &Document, _: &str, at: usize) -> Option<Json> {
    let found = document.signature(at)?;
    let forms = found.forms.iter().map(|form| {
        // By place, since a parameter's name may also be part of the function's.
        let mut start = form.usage.find('(').map_or(0, |at| editor::position(&form.usage, at + 1));
        let params = form.params.iter().map(|param| {
            let from = start;
            start = from + param.len() + 2;
            json!({ "label": [from, from + param.len()] })
        });
        json!({ "label": form.usage, "documentation": markdown(&form.doc), "parameters": params.collect::<Json>() })
    });
    Some(
        json!({ "signatures": forms.collect::<Json>(), "activeSignature": found.active, "activeParameter": found.argument }),
    )
}

/// A built-in script is written out under the user's Popwing folder, for the editor to open.
fn copy_of(name: &str, text: &str) -> Option<PathBuf> {
    let path = disk::home()?.join(name);
    let is_current = std::fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes());
    (is_current || disk::write(&path, text).is_ok()).then_some(path)
}

fn definition(files: &mut OpenFiles, uri: &str, at: &Json) -> Option<Json> {
    let (file, document) = files.loaded(uri)?;
    let found = document.definition(position(&file.text, at))?;
    let uri = match found.built_in {
        true => files.uri_for(&copy_of(&found.path, &found.text)?),
        false => files.uri_for(Path::new(&found.path)),
    };
    Some(json!({ "uri": uri, "range": range(&found.text, found.from, found.to) }))
}

/// For each mark on the lines of a range: its certain fix, and for a warning the comment that silences it.
fn actions(files: &mut OpenFiles, uri: &str, asked: &Json) -> Vec<Json> {
    let Some((file, document)) = files.loaded(uri) else { return Vec::new() };
    let (text, lines) = (&file.text, line_and_column(&asked["start"]).0..=line_and_column(&asked["end"]).0);
    let mut actions = Vec::new();
    for mark in document.marks().iter().filter(|mark| lines.contains(&(mark.line - 1))) {
        let mut offer = |title: String, range: Json, new: &str, is_preferred: bool| {
            let edit = json!({ "changes": { uri: [{ "range": range, "newText": new }] } });
            let diagnostics = [diagnostic(text, mark)];
            actions.push(json!({ "title": title, "kind": "quickfix", "isPreferred": is_preferred, "diagnostics": diagnostics, "edit": edit }));
        };
        if let Some(edit) = &mark.edit {
            offer(mark.fix.clone().unwrap_or_default(), range(text, edit.from, edit.to), &edit.text, true);
        }
        if let Some(name) = mark.name {
            let line = text.split('\n').nth(mark.line - 1).unwrap_or("");
            let start = json!({ "line": mark.line - 1, "character": 0 });
            let comment = format!("{}// allow: {name}\n", &line[..line.len() - line.trim_start().len()]);
            offer(
                "keep it as it is, and silence this warning".into(),
                json!({ "start": start, "end": start }),
                &comment,
                false,
            );
        }
    }
    actions
}
