//! A page saved from the studio. Only the project inside it is read, and nothing else in it runs.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::decode::characters;
use super::files::{Files, PACKED_BYTES, PackTally, clean_path};
pub use super::names::is_page;
use super::storage::{Storage, past_size_limit};
use crate::base::{Outcome, Problem};

const VERSION: u64 = 1;
/// Of the `script` element that holds the project, or `null` in the bare studio.
const ELEMENT_ID: &str = "popwing-project";
const NO_PROJECT: &str = "with no Popwing project inside";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Project {
    pub name: String,
    pub files: Files,
    /// The game and the level that the page opens on.
    pub game: Option<String>,
    pub level: Option<String>,
    /// The file that the editor shows first.
    pub open: Option<String>,
    /// An assignment's text, in Markdown.
    pub task: Option<String>,
}

/// Read first, because a newer project may differ in everything else.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedProject {
    version: u64,
    name: String,
    files: Vec<SavedFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedFile {
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base64: Option<String>,
}

fn damaged(label: &str, why: &dyn std::fmt::Display) -> Problem {
    Problem::input(format!("the project in `{label}` is damaged: {why}"))
        .fix("download it from the studio again")
}

impl Project {
    /// JSON that is safe inside a `script` element.
    pub fn to_json(&self) -> String {
        let Self { name, files, game, level, open, task } = self.clone();
        let saved = |(path, bytes): (String, Vec<u8>)| match String::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => SavedFile { path, text: Some(text), base64: None },
            other => {
                let bytes = other.map_or_else(|error| error.into_bytes(), String::into_bytes);
                SavedFile { path, text: None, base64: Some(BASE64_STANDARD.encode(bytes)) }
            }
        };
        let files = files.into_iter().map(saved).collect();
        let project = SavedProject { version: VERSION, name, files, game, level, open, task };
        serde_json::to_string(&project).expect("a project is plain text and lists").replace('<', "\\u003c")
    }

    /// Refuses what a zip would be refused for. `label` says in messages where it came from.
    pub fn from_json(label: &str, json: &str) -> Outcome<Self> {
        match serde_json::from_str(json).map_err(|error| damaged(label, &error))? {
            Some(Versioned { version: VERSION }) => {}
            Some(Versioned { version: 0 }) => return Err(damaged(label, &"there is no version 0")),
            Some(Versioned { version }) => {
                return Err(Problem::input(format!(
                    "the project in `{label}` is in format {version}, and this Popwing reads up to format {VERSION}"
                ))
                .fix("install a newer Popwing"));
            }
            None => {
                return Err(Problem::input(format!("`{label}` is the studio {NO_PROJECT}"))
                    .fix("open it, and save the project as a page with its Share button"));
            }
        }
        let saved: SavedProject = serde_json::from_str(json).map_err(|error| damaged(label, &error))?;
        let (mut files, mut tally) = (Files::new(), PackTally::default());
        for file in saved.files {
            let Some(path) = clean_path(label, &file.path)? else { continue };
            let bytes = match (file.text, file.base64) {
                (Some(text), None) => text.into_bytes(),
                (None, Some(coded)) => BASE64_STANDARD
                    .decode(coded)
                    .map_err(|_| damaged(label, &format!("`{path}` is not base64")))?,
                _ => return Err(damaged(label, &format!("`{path}` needs one of `text` and `base64`"))),
            };
            tally.add(label, &path, bytes.len() as u64)?;
            files.insert(path, bytes);
        }
        let SavedProject { name, game, level, open, task, .. } = saved;
        Ok(Self { name, files, game, level, open, task })
    }
}

/// Whether a tag, from after its name to before its `>`, has the project's id.
fn has_project_id(attributes: &str) -> bool {
    let words: Vec<&str> = (attributes.split(|c: char| c.is_whitespace() || matches!(c, '=' | '"' | '\'')))
        .filter(|word| !word.is_empty())
        .take(40)
        .collect();
    words.windows(2).any(|pair| pair == ["id", ELEMENT_ID])
}

/// Where the project's JSON is. Like a browser, this looks for no tag inside a comment or a script.
fn find_json(label: &str, page: &str) -> Outcome<Range<usize>> {
    let lower = page.to_ascii_lowercase();
    let next = |from: usize, part: &str| lower[from..].find(part).map(|at| from + at);
    let (mut from, mut found) = (0, None);
    while let Some(start) = next(from, "<") {
        from = start + 1;
        if lower[from..].starts_with("!--") {
            from = next(from, "-->").unwrap_or(page.len());
        } else if lower[from..].starts_with("script") {
            let Some(tag_end) = next(from, ">") else { break };
            let end = next(tag_end, "</script");
            if has_project_id(&lower[from..tag_end]) {
                let json = tag_end + 1..end.ok_or_else(|| damaged(label, &"the page is cut short"))?;
                if found.replace(json).is_some() {
                    return Err(damaged(label, &"the page holds two"));
                }
            }
            from = end.unwrap_or(page.len());
        }
    }
    found.ok_or_else(|| {
        Problem::input(format!("`{label}` is a web page {NO_PROJECT}"))
            .fix("in the studio, save the project as a page with the Share button")
    })
}

/// The project in a page, also one that a browser or an editor has saved again.
pub fn read(label: &str, bytes: &[u8]) -> Outcome<Project> {
    if bytes.len() > PACKED_BYTES {
        return Err(past_size_limit(label, PACKED_BYTES));
    }
    let page = characters(bytes);
    Project::from_json(label, &page[find_json(label, &page)?])
}

pub fn open(storage: &Arc<dyn Storage>, path: &Path) -> Outcome<Project> {
    read(&path.display().to_string(), &storage.read(path, PACKED_BYTES)?)
}

/// Whether reading a page failed only because it is some other web page, or the bare studio.
pub fn holds_no_project(problem: &Problem) -> bool {
    problem.message.ends_with(NO_PROJECT)
}

/// A page of the studio with this project in the place of any that it has.
pub fn embed(page: &str, project: &Project) -> Outcome<String> {
    let (place, json) = (find_json("the studio", page)?, project.to_json());
    // A page that could not be read again is never written.
    Project::from_json(&project.name, &json)?;
    match [&page[..place.start], &json, &page[place.end..]].concat() {
        page if page.len() > PACKED_BYTES => Err(past_size_limit(&project.name, PACKED_BYTES)),
        page => Ok(page),
    }
}
