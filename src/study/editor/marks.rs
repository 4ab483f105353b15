//! Problems as an editor shows them, each with its fix as a change where that is certain.

use std::ops::Range;

use serde::Serialize;

use super::{Change, Document, change_in, position_in};
use crate::base::{Place, Problem};

#[derive(Debug, Clone, Serialize)]
pub struct Mark {
    pub from: usize,
    pub to: usize,
    /// Counted from 1.
    pub line: usize,
    /// `error` or `warning`.
    pub severity: &'static str,
    /// For a warning, the name by which a comment silences it.
    pub name: Option<&'static str>,
    pub message: String,
    pub fix: Option<String>,
    pub notes: Vec<String>,
    pub edit: Option<Change>,
}

/// The change that a fix spells out in full, for the very text that the problem points at.
fn spelt_out(problem: &Problem, place: &Place) -> Option<(Range<usize>, String)> {
    let (fix, marked) = (problem.fix.as_deref()?, place.text());
    let quoted = |lead: &str, ends: &[&str]| {
        let (code, rest) = fix.strip_prefix(lead)?.split_once('`')?;
        ends.contains(&rest).then(|| code.to_string())
    };
    let word = marked.trim_matches(['"', '\'']);
    let is_named = !word.is_empty() && problem.message.contains(&format!("`{word}`"));
    let replacement = quoted("did you mean `", &["?"])
        .or_else(|| quoted("delete it and type `", &[""]))
        .or_else(|| {
            quoted("write `", &["", ", in lower case", " for nothing"])
                .filter(|code| code.len() <= word.len() + 5 && !code.contains(".."))
        })
        .filter(|_| is_named);
    let text = match fix {
        "add `;`" | "add `,`" if marked.is_empty() => fix[5..6].to_string(),
        "write `//`" | "write `==`" | "write `>=`" if marked.len() <= 2 => fix[7..9].to_string(),
        _ if problem.message == "text needs double quotes" => {
            fix.strip_prefix("write ").filter(|text| text.ends_with('"'))?.to_string()
        }
        _ if fix.starts_with("a new variable needs `let`") && is_named => format!("let {word}"),
        _ if fix.starts_with("a name needs quotes") && is_named => format!("\"{word}\""),
        _ if fix.ends_with(&format!("`{word}()`")) && is_named => format!("{word}()"),
        _ => marked.replacen(word, &replacement?, 1),
    };
    Some((place.span.clone(), text))
}

impl Mark {
    /// A problem in the text of its own file.
    pub fn of(problem: &Problem) -> Self {
        Self::in_text(problem, problem.place.as_ref().map_or("", |place| &place.file.text))
    }

    /// The same, where an editor has that file's text before it was tidied.
    pub fn in_text(problem: &Problem, text: &str) -> Self {
        let place = problem.place.as_ref();
        let at = |end: fn(&Range<usize>) -> usize| {
            place.map_or(0, |place| position_in(text, &place.file, end(&place.span)))
        };
        let edit = place.and_then(|place| {
            let given = problem.edit.as_ref().map(|edit| (edit.span.clone(), edit.text.clone()));
            let (span, new) =
                given.or_else(|| spelt_out(problem, place).filter(|_| problem.warning.is_none()))?;
            change_in(text, &place.file, span, new)
        });
        Self {
            from: at(|span| span.start),
            to: at(|span| span.end),
            line: place.map_or(1, Place::line),
            severity: problem.heading(),
            name: problem.warning,
            message: problem.message.clone(),
            fix: problem.fix.clone(),
            notes: problem.notes.clone(),
            edit,
        }
    }
}

impl Document {
    /// Its mistakes and warnings. A mistake in a file that it needs is marked at its start.
    pub fn marks(&self) -> Vec<Mark> {
        let mark = |problem: &Problem| match &problem.place {
            Some(place) if place.file.name != self.file.name => problem.warning.is_none().then(|| Mark {
                message: format!("{}:{}: {}", place.file.name, place.line(), problem.message),
                from: 0,
                to: 0,
                line: 1,
                edit: None,
                ..Mark::of(problem)
            }),
            _ => Some(Mark::in_text(problem, &self.text)),
        };
        self.problems.iter().filter_map(mark).collect()
    }
}
