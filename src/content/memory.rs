//! Files that are not on a disk: a project in the studio, and an editor's unsaved text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::files::Files;
use super::names::{file_name, pack_name};
use super::storage::{Storage, Stored};
use crate::base::{Outcome, Problem};

/// One folder of files, which is also the working folder. Its full path is `/NAME`.
#[derive(Debug, Clone)]
pub struct Memory {
    name: String,
    files: Arc<Files>,
}

impl Memory {
    pub fn new(name: &str, files: Files) -> Self {
        Self { name: pack_name(name), files: Arc::new(files) }
    }

    /// A path as a key of `files`, unless it leads outside.
    fn key(&self, path: &Path) -> Option<String> {
        let inside = if path.has_root() { path.strip_prefix(self.root()).ok()? } else { path };
        let mut parts = Vec::new();
        for part in inside.components() {
            match part {
                Component::Normal(name) => parts.push(name.to_str()?),
                Component::ParentDir => drop(parts.pop()?),
                _ => {}
            }
        }
        Some(parts.join("/"))
    }

    fn root(&self) -> PathBuf {
        Path::new("/").join(&self.name)
    }

    /// The paths under a folder, without that folder's own.
    fn under(&self, folder: &str) -> impl Iterator<Item = &str> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.range(start.clone()..).map_while(move |(path, _)| path.strip_prefix(&start))
    }
}

impl Storage for Memory {
    fn entry(&self, path: &Path) -> Option<Stored> {
        let key = self.key(path)?;
        match self.files.get(&key) {
            Some(bytes) => Some(Stored::File { bytes: bytes.len() as u64 }),
            None => (key.is_empty() || self.under(&key).next().is_some()).then_some(Stored::Folder),
        }
    }

    fn list(&self, folder: &Path) -> Outcome<Vec<String>> {
        let Some(key) = self.key(folder) else { return Ok(Vec::new()) };
        let names: BTreeSet<&str> = self.under(&key).filter_map(|path| path.split('/').next()).collect();
        Ok(names.into_iter().map(str::to_string).collect())
    }

    fn fetch(&self, path: &Path, _: usize) -> Outcome<Vec<u8>> {
        let found = self.key(path).and_then(|key| self.files.get(&key).cloned());
        found.ok_or_else(|| Problem::input(format!("there is no file `{}`", path.display())))
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        let key = self.entry(path).and(self.key(path))?;
        Some(key.split('/').filter(|part| !part.is_empty()).fold(self.root(), |full, part| full.join(part)))
    }
}

/// Other storage, with some of its files as they stand in an editor. They need not have been saved yet.
#[derive(Debug)]
pub struct Overlay {
    pub under: Arc<dyn Storage>,
    /// By their full paths.
    pub texts: BTreeMap<PathBuf, String>,
}

impl Overlay {
    /// The real path that a file has, or would have once it is saved.
    fn full_path(&self, path: &Path) -> Option<PathBuf> {
        let once_saved =
            || Some(self.under.real_path(&Path::new(".").join(path.parent()?))?.join(path.file_name()?));
        self.under.real_path(path).or_else(once_saved)
    }

    fn text(&self, path: &Path) -> Option<&String> {
        self.texts.get(path).or_else(|| {
            let mut namesakes = self.texts.iter().filter(|(own, _)| own.file_name() == path.file_name());
            let is_same =
                |own: &Path| self.full_path(own).is_some_and(|own| Some(own) == self.full_path(path));
            namesakes.find(|(own, _)| is_same(own)).map(|(_, text)| text)
        })
    }
}

impl Storage for Overlay {
    fn entry(&self, path: &Path) -> Option<Stored> {
        let unsaved = self.text(path).map(|text| Stored::File { bytes: text.len() as u64 });
        unsaved.or_else(|| self.under.entry(path))
    }

    fn list(&self, folder: &Path) -> Outcome<Vec<String>> {
        let mut names: BTreeSet<String> = self.under.list(folder)?.into_iter().collect();
        let unsaved = self.texts.keys().map(|path| file_name(path));
        names.extend(unsaved.filter(|name| self.text(&folder.join(name)).is_some()));
        Ok(names.into_iter().collect())
    }

    fn fetch(&self, path: &Path, limit: usize) -> Outcome<Vec<u8>> {
        self.text(path).map_or_else(|| self.under.fetch(path, limit), |text| Ok(text.clone().into_bytes()))
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.entry(path).and_then(|_| self.full_path(path))
    }

    fn is_link(&self, path: &Path) -> bool {
        self.under.is_link(path)
    }
}
