//! The files of a pack, wherever they are kept. Paths start at its top and use `/`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Archive;
use super::decode::decode;
use super::files::{Files, PACK_BYTES, PackTally, link_refused};
use super::names::{is_junk, is_zip, join, split};
use super::stock;
use super::storage::{Storage, Stored, past_size_limit};
use crate::base::text::{composed, folded};
use crate::base::{File, Outcome, Problem};

#[derive(Debug, Clone)]
pub enum Tree {
    Folder(Arc<dyn Storage>, PathBuf),
    Zip(Archive),
    /// What messages call a page, and its project's files.
    Page(String, Arc<Files>),
    /// A game's folder of built-in scripts.
    BuiltIn(String),
}

fn below(root: &Path, path: &str) -> PathBuf {
    path.split('/').filter(|part| !part.is_empty()).fold(root.to_path_buf(), |full, part| full.join(part))
}

/// The path of a folder as it is spelt in storage, and the names in it.
fn open_folder(storage: &Arc<dyn Storage>, root: &Path, folder: &str) -> Option<(String, Vec<String>)> {
    let names_in =
        |path: &str| storage.names_in(&below(root, path)).into_iter().filter(|name| !is_junk(name));
    let inside =
        |found: String, part: &str| Some(join(&found, &names_in(&found).find(|name| folded(name) == part)?));
    let found = folder.split('/').filter(|part| !part.is_empty()).try_fold(String::new(), inside)?;
    let names = names_in(&found).collect();
    Some((found, names))
}

impl Tree {
    /// Every path of a pack that is one file.
    fn packed_paths(&self) -> Vec<&str> {
        match self {
            Self::Zip(archive) => archive.paths().collect(),
            Self::Page(_, files) => files.keys().map(String::as_str).collect(),
            Self::Folder(..) | Self::BuiltIn(_) => Vec::new(),
        }
    }

    /// The paths of the files directly in a folder, sorted. `folder` is in lower case.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        match self {
            Self::Folder(storage, root) => {
                let (folder, names) = open_folder(storage, root, folder).unwrap_or_default();
                let paths = names.iter().map(|name| join(&folder, name));
                paths.filter(|path| storage.is_file(&below(root, path))).collect()
            }
            Self::BuiltIn(game) => {
                stock::files(&stock::SCRIPTS, &join(game, folder)).map(|file| join(folder, file.0)).collect()
            }
            _ => {
                let paths = self.packed_paths().into_iter();
                paths.filter(|path| folded(split(path).0) == folder).map(str::to_string).collect()
            }
        }
    }

    /// The folders directly in a folder at the top.
    pub fn folders_in(&self, top: &str) -> Vec<String> {
        let mut names: Vec<String> = match self {
            Self::Folder(storage, root) => {
                let (top, names) = open_folder(storage, root, top).unwrap_or_default();
                let folders = names.iter().filter(|name| storage.is_folder(&below(root, &join(&top, name))));
                folders.map(|name| folded(name)).collect()
            }
            _ => {
                let inside = |path| {
                    Some(folded(path).strip_prefix(top)?.strip_prefix('/')?.split_once('/')?.0.to_string())
                };
                self.packed_paths().into_iter().filter_map(inside).collect()
            }
        };
        names.dedup();
        names
    }

    /// What messages call a file.
    pub fn label(&self, path: &str) -> String {
        match self {
            Self::Folder(_, root) => below(root, path).display().to_string(),
            Self::Zip(Archive { label, .. }) | Self::Page(label, _) => join(label, path),
            Self::BuiltIn(game) => stock::label(game, path),
        }
    }

    pub fn bytes(&self, path: &str, limit: usize) -> Outcome<Vec<u8>> {
        let held = match self {
            Self::Folder(storage, root) => return storage.read(&below(root, path), limit),
            Self::Zip(archive) => return archive.read(path, limit),
            Self::Page(_, files) => files.get(path).map(Vec::as_slice),
            Self::BuiltIn(game) => stock::script(game, &join(game, path)),
        };
        match held {
            Some(bytes) if bytes.len() > limit => Err(past_size_limit(&self.label(path), limit)),
            Some(bytes) => Ok(bytes.to_vec()),
            None => Err(Problem::input(format!("there is no file `{}`", self.label(path)))),
        }
    }

    pub fn file(&self, path: &str, limit: usize) -> Outcome<Arc<File>> {
        decode(&self.label(path), &self.bytes(path, limit)?)
    }

    /// False for a file that a link puts somewhere else.
    pub fn holds(&self, path: &str) -> bool {
        let Self::Folder(storage, root) = self else { return true };
        let real = |path: &Path| storage.real_path(&Path::new(".").join(path));
        real(&below(root, path)).zip(real(root)).is_some_and(|(file, root)| file.starts_with(root))
    }

    /// Everything that is shared when the pack is, within its limits.
    pub fn read_all(&self) -> Outcome<Files> {
        let paths = match self {
            Self::Folder(storage, root) => walk(storage, root)?,
            Self::BuiltIn(_) => self.files_in(""),
            _ => self.packed_paths().into_iter().map(str::to_string).collect(),
        };
        paths.iter().map(|path| Ok((composed(path), self.bytes(path, PACK_BYTES)?))).collect()
    }
}

fn walk(storage: &Arc<dyn Storage>, root: &Path) -> Outcome<Vec<String>> {
    let label = root.display().to_string();
    let (mut folders, mut files, mut tally) = (vec![String::new()], Vec::new(), PackTally::default());
    while let Some(folder) = folders.pop() {
        let mut names = storage.list(&below(root, &folder))?;
        names.sort();
        for name in names.iter().filter(|name| !is_junk(name) && !is_zip(name)) {
            let path = join(&folder, name);
            let full = below(root, &path);
            if storage.is_link(&full) {
                return Err(link_refused(&label, &path));
            } else if name.contains('\\') {
                return Err(Problem::input(format!("`{label}` has a file with `\\` in its name: `{path}`"))
                    .fix("rename it: other computers would take it for a folder"));
            }
            match storage.entry(&full) {
                Some(Stored::Folder) => folders.push(path),
                Some(Stored::File { bytes }) => {
                    tally.add(&label, &folded(&path), bytes)?;
                    files.push(path);
                }
                Some(Stored::Stream) => {}
                None => return Err(Problem::input(format!("cannot read `{}`", full.display()))),
            }
        }
    }
    Ok(files)
}
