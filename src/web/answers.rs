//! The shapes that several answers share.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};

use crate::base::{File, Problem};
use crate::picture::{Gallery, Hud, Picture};
use crate::sim::Scene;

/// A place in a file as the editor counts it, in UTF-16 units.
pub fn offset(file: &File, byte: usize) -> usize {
    file.text.get(..byte).unwrap_or(&file.text).encode_utf16().count()
}

pub fn problem(problem: &Problem) -> Json {
    let place = problem.place.as_ref().map(|place| {
        let (from, to) = (offset(&place.file, place.span.start), offset(&place.file, place.span.end));
        json!({ "file": place.file.name, "line": place.line(), "column": place.column(), "from": from, "to": to })
    });
    let edit = problem.edit.as_ref().zip(problem.place.as_ref()).map(|(edit, place)| {
        json!({ "from": offset(&place.file, edit.span.start), "to": offset(&place.file, edit.span.end), "text": edit.text })
    });
    let heading = if problem.warning.is_some() { "warning" } else { "error" };
    json!({
        "isWarning": problem.warning.is_some(),
        "message": problem.message,
        "fix": problem.fix,
        "notes": problem.notes,
        "place": place,
        "edits": Vec::from_iter(edit),
        "report": problem.render(heading, 100),
    })
}

pub fn problems(problems: &[Problem]) -> Json {
    problems.iter().map(problem).collect()
}

pub fn still(scene: &Scene, gallery: &mut Gallery) -> Json {
    json!(gallery.json(&Picture::still(scene), &Hud::default()))
}

/// Bytes that the core would read as other text stay bytes, so that they go back unchanged.
pub fn file(path: &str, bytes: &[u8]) -> Json {
    match crate::content::decode(path, bytes) {
        Ok(file) if file.text.as_bytes() == bytes => json!({ "path": path, "text": file.text }),
        _ => json!({ "path": path, "base64": BASE64_STANDARD.encode(bytes) }),
    }
}
