//! The texts that an editor has open, and the addresses by which it names them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value as Json;

use crate::content::{Given, Overlay};
use crate::disk;
use crate::study::editor::{Document, byte_at_line};

pub struct OpenFile {
    path: PathBuf,
    /// With `\n` line endings, which leave every line and column where it was.
    pub text: String,
    pub version: Json,
    /// Loaded at the first question since any file changed.
    pub document: Option<Document>,
}

#[derive(Default)]
pub struct OpenFiles(BTreeMap<String, OpenFile>);

fn with_plain_endings(text: &Json) -> String {
    text.as_str().unwrap_or("").replace("\r\n", "\n").replace('\r', "\n")
}

pub fn line_and_column(position: &Json) -> (usize, usize) {
    let part = |name: &str| position[name].as_u64().unwrap_or(0) as usize;
    (part("line"), part("character"))
}

impl OpenFiles {
    pub fn open(&mut self, uri: &str, document: &Json) {
        // A file that was never saved has no name to tell what it is.
        let path = path_of(uri).unwrap_or_else(|| "untitled.rhai".into());
        let (text, version) = (with_plain_endings(&document["text"]), document["version"].clone());
        self.0.insert(uri.to_string(), OpenFile { path, text, version, document: None });
        self.forget();
    }

    pub fn change(&mut self, uri: &str, document: &Json, changes: &Json) {
        let Some(file) = self.0.get_mut(uri) else { return };
        for change in changes.as_array().into_iter().flatten() {
            let [start, end] =
                ["start", "end"].map(|end| byte_at_line(&file.text, line_and_column(&change["range"][end])));
            let range = if change["range"].is_null() { 0..file.text.len() } else { start..end.max(start) };
            file.text.replace_range(range, &with_plain_endings(&change["text"]));
        }
        file.version = document["version"].clone();
        self.forget();
    }

    pub fn close(&mut self, uri: &str) {
        self.0.remove(uri);
        self.forget();
    }

    /// Any file may need any other.
    pub fn forget(&mut self) {
        self.0.values_mut().for_each(|file| file.document = None);
    }

    pub fn uris(&self) -> impl Iterator<Item = String> {
        self.0.keys().cloned()
    }

    /// The address under which a file is open, or else one made from its path.
    pub fn uri_for(&self, path: &Path) -> String {
        self.0.iter().find(|(_, file)| file.path == path).map_or_else(|| uri_of(path), |(uri, _)| uri.clone())
    }

    pub fn loaded(&mut self, uri: &str) -> Option<(&OpenFile, &Document)> {
        if self.0.get(uri)?.document.is_none() {
            let texts = self.0.values().map(|file| (file.path.clone(), file.text.clone())).collect();
            let given =
                Given { storage: Arc::new(Overlay { under: disk::storage(), texts }), ..disk::given() };
            let file = self.0.get_mut(uri)?;
            file.document = Some(Document::open(&given, &file.path, &file.text, None));
        }
        self.0.get(uri).and_then(|file| Some((file, file.document.as_ref()?)))
    }
}

fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let rest = rest
        .strip_prefix("//localhost")
        .or(rest.strip_prefix("//").filter(|rest| rest.starts_with('/')))
        .unwrap_or(rest);
    let mut parts = rest.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&part.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(part.as_bytes())),
        }
    }
    let path = String::from_utf8_lossy(&bytes);
    let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
    Some(Path::new(&path[usize::from(has_drive)..]).components().collect())
}

fn uri_of(path: &Path) -> String {
    let full = std::path::absolute(path).unwrap_or_else(|_| path.to_path_buf()).display().to_string();
    let full = if cfg!(windows) { full.trim_start_matches(r"\\?\").replace('\\', "/") } else { full };
    let mut uri = match full.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    }
    .to_string();
    for byte in full.bytes() {
        match byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
            true => uri.push(byte.into()),
            false => _ = write!(uri, "%{byte:02X}"),
        }
    }
    uri
}

#[test]
fn a_path_survives_its_address() {
    let path = std::path::absolute("mes élèves/100% #1/🐷.rhai").unwrap();
    assert!(uri_of(&path).ends_with("/mes%20%C3%A9l%C3%A8ves/100%25%20%231/%F0%9F%90%B7.rhai"));
    assert_eq!(path_of(&uri_of(&path)), Some(path));
    assert_eq!(path_of("untitled:Untitled-1"), None);
}
