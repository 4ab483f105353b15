//! The shapes that several answers share.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};

use super::project::OpenProject;
use crate::base::Problem;
use crate::picture::{Gallery, Hud, Picture};
use crate::sim::Scene;
use crate::study::editor::Mark;

pub fn problem(problem: &Problem) -> Json {
    marked(problem, Mark::of(problem))
}

/// With its place and its fix counted in the very text that the editor has.
pub fn problem_in(project: &OpenProject, own: &Problem) -> Json {
    let text = own.place.as_ref().and_then(|place| project.editor_text(&place.file.name).ok());
    text.map_or_else(|| problem(own), |text| marked(own, Mark::in_text(own, &text)))
}

fn marked(problem: &Problem, mark: Mark) -> Json {
    let place = problem.place.as_ref().map(|place| {
        json!({ "file": place.file.name, "line": mark.line, "column": place.column(), "from": mark.from, "to": mark.to })
    });
    json!({
        "isWarning": problem.warning.is_some(),
        "message": problem.message,
        "fix": problem.fix,
        "notes": problem.notes,
        "place": place,
        "edits": Vec::from_iter(mark.edit),
        "report": problem.render(problem.heading(), 100),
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
