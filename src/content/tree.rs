//! The files of a pack, wherever they are kept. Paths start at its top and use `/`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use crate::base::text::folded;

use super::archive::{Archive, Files, PACK_BYTES, Tally, is_leftover, is_zip, link_refused};
use super::decode::{decode, names_in, read_bytes};
use super::stock;
use crate::base::{File, Outcome, Problem};

#[derive(Debug, Clone)]
pub enum Tree {
    Folder(PathBuf),
    Zip(Archive),
    /// A game's folder of built-in scripts.
    BuiltIn(String),
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { format!("{folder}{name}") } else { format!("{folder}/{name}") }
}

fn on_disk(root: &Path, path: &str) -> PathBuf {
    path.split('/').filter(|part| !part.is_empty()).fold(root.to_path_buf(), |full, part| full.join(part))
}

impl Tree {
    /// The paths of the files directly in a folder, sorted. `folder` is in lower case.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        match self {
            Self::Folder(root) => {
                let inside = |found: String, part: &str| {
                    let names = names_in(&on_disk(root, &found));
                    let name = names.iter().find(|name| folded(name) == part && !is_leftover(name))?;
                    Some(join(&found, name))
                };
                let mut parts = folder.split('/').filter(|part| !part.is_empty());
                let Some(folder) = parts.try_fold(String::new(), inside) else { return Vec::new() };
                let names = names_in(&on_disk(root, &folder)).into_iter().filter(|name| !is_leftover(name));
                names.map(|name| join(&folder, &name)).filter(|path| on_disk(root, path).is_file()).collect()
            }
            Self::Zip(archive) => {
                archive.paths().filter(|path| folded(split(path).0) == folder).map(str::to_string).collect()
            }
            Self::BuiltIn(game) => {
                stock::files(&stock::SCRIPTS, &join(game, folder)).map(|file| join(folder, file.0)).collect()
            }
        }
    }

    /// The folders directly in a folder at the top.
    pub fn folders_in(&self, top: &str) -> Vec<String> {
        let mut names: Vec<String> = match self {
            Self::Folder(root) => {
                let folder = super::locate(&root.join(top)).unwrap_or_else(|| root.join(top));
                names_in(&folder)
                    .iter()
                    .filter(|name| folder.join(name).is_dir())
                    .map(|name| folded(name))
                    .collect()
            }
            Self::Zip(archive) => {
                let below = |path| {
                    Some(folded(path).strip_prefix(top)?.strip_prefix('/')?.split_once('/')?.0.to_string())
                };
                archive.paths().filter_map(below).collect()
            }
            Self::BuiltIn(_) => Vec::new(),
        };
        names.dedup();
        names
    }

    /// What messages call a file.
    pub fn label(&self, path: &str) -> String {
        match self {
            Self::Folder(root) => on_disk(root, path).display().to_string(),
            Self::Zip(archive) => join(&archive.label, path),
            Self::BuiltIn(game) => format!("built-in/{game}/{path}"),
        }
    }

    pub fn bytes(&self, path: &str, limit: usize) -> Outcome<Vec<u8>> {
        match self {
            Self::Folder(root) => read_bytes(&on_disk(root, path), limit),
            Self::Zip(archive) => archive.read(path, limit),
            Self::BuiltIn(game) => {
                (stock::SCRIPTS.get_file(join(game, path)).map(|file| file.contents().to_vec()))
                    .ok_or_else(|| Problem::input(format!("there is no file `{}`", self.label(path))))
            }
        }
    }

    pub fn file(&self, path: &str, limit: usize) -> Outcome<Arc<File>> {
        decode(&self.label(path), &self.bytes(path, limit)?)
    }

    /// False for a file that a link puts somewhere else.
    pub fn holds(&self, path: &str) -> bool {
        let Self::Folder(root) = self else { return true };
        let real = |path: PathBuf| Path::new(".").join(path).canonicalize().ok();
        real(on_disk(root, path)).zip(real(root.clone())).is_some_and(|(file, root)| file.starts_with(root))
    }

    /// Everything that is shared when the pack is, within its limits.
    pub fn read_all(&self) -> Outcome<Files> {
        let paths = match self {
            Self::Folder(root) => walk(root)?,
            Self::Zip(archive) => archive.paths().map(str::to_string).collect(),
            Self::BuiltIn(_) => self.files_in(""),
        };
        paths
            .iter()
            .map(|path| Ok((crate::base::text::composed(path), self.bytes(path, PACK_BYTES)?)))
            .collect()
    }
}

/// A path's folder and its last part.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn walk(root: &Path) -> Outcome<Vec<String>> {
    let label = root.display().to_string();
    let (mut folders, mut files, mut tally) = (vec![String::new()], Vec::new(), Tally::default());
    while let Some(folder) = folders.pop() {
        let unreadable = |path: &str, error: std::io::Error| {
            Problem::input(format!("cannot read `{}`: {}", on_disk(root, path).display(), error.kind()))
        };
        std::fs::read_dir(on_disk(root, &folder)).map_err(|error| unreadable(&folder, error))?;
        for name in
            names_in(&on_disk(root, &folder)).iter().filter(|name| !is_leftover(name) && !is_zip(name))
        {
            let path = join(&folder, name);
            let metadata =
                on_disk(root, &path).symlink_metadata().map_err(|error| unreadable(&path, error))?;
            if metadata.is_symlink() {
                return Err(link_refused(&label, &path));
            } else if name.contains('\\') {
                return Err(Problem::input(format!("`{label}` has a file with `\\` in its name: `{path}`"))
                    .fix("rename it: other computers would take it for a folder"));
            } else if metadata.is_dir() {
                folders.push(path);
            } else if metadata.is_file() {
                tally.add(&label, &folded(&path), metadata.len())?;
                files.push(path);
            }
        }
    }
    Ok(files)
}
