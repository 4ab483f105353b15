//! Where files are kept. A front end hands this in, so that the core itself reads nothing.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::decode::decode;
use super::names::file_name;
use crate::base::limits::MB;
use crate::base::text::{folded, nearest};
use crate::base::{File, Outcome, Problem};

/// What a path leads to, at the end of any links.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    File {
        bytes: u64,
    },
    Folder,
    /// A pipe or a device.
    Stream,
}

pub trait Storage: Debug + Send + Sync {
    fn entry(&self, path: &Path) -> Option<Stored>;
    /// The names in a folder, in any order. The empty path is the working folder.
    fn list(&self, folder: &Path) -> Outcome<Vec<String>>;
    /// A file's bytes. Of a longer file than `limit`, one byte more is enough.
    fn fetch(&self, path: &Path, limit: usize) -> Outcome<Vec<u8>>;
    /// The one full name of something that exists, with no links in it.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;

    fn is_link(&self, _path: &Path) -> bool {
        false
    }
}

pub fn past_size_limit(name: &str, limit: usize) -> Problem {
    Problem::input(format!("`{name}` is past the file size limit of {} MB", limit / MB))
}

impl dyn Storage {
    pub fn is_folder(&self, path: &Path) -> bool {
        self.entry(path) == Some(Stored::Folder)
    }

    pub fn is_file(&self, path: &Path) -> bool {
        matches!(self.entry(path), Some(Stored::File { .. }))
    }

    pub fn read(&self, path: &Path, limit: usize) -> Outcome<Vec<u8>> {
        match self.entry(path) {
            Some(Stored::Folder) => {
                Err(Problem::input(format!("`{}` is a folder, not a file", path.display())))
            }
            _ => match self.fetch(path, limit)? {
                bytes if bytes.len() > limit => Err(past_size_limit(&path.display().to_string(), limit)),
                bytes => Ok(bytes),
            },
        }
    }

    pub fn read_file(&self, path: &Path, limit: usize) -> Outcome<Arc<File>> {
        decode(&path.display().to_string(), &self.read(path, limit)?)
    }

    /// The names in a folder, sorted. A folder that cannot be read has none.
    pub fn names_in(&self, folder: &Path) -> Vec<String> {
        let mut names = self.list(folder).unwrap_or_default();
        names.sort();
        names
    }

    /// A folder's own name, also when its path is `.` or empty.
    pub fn folder_name(&self, folder: &Path) -> String {
        file_name(&self.real_path(&Path::new(".").join(folder)).unwrap_or_else(|| folder.to_path_buf()))
    }

    /// The file that a path means: itself, or the same name in another letter case or form of accents, or
    /// with the `.txt` that Notepad adds and Explorer hides.
    pub fn locate(&self, path: &Path) -> Option<PathBuf> {
        if self.entry(path).is_some() {
            return Some(path.to_path_buf());
        }
        let (folder, wanted) = (path.parent()?, folded(&path.file_name()?.to_string_lossy()));
        let folder = if folder.as_os_str().is_empty() { folder.to_path_buf() } else { self.locate(folder)? };
        let names = self.names_in(&folder);
        let named = |wanted: String| names.iter().find(|name| folded(name) == wanted);
        let with_txt = || path.extension().and_then(|_| named(format!("{wanted}.txt")));
        named(wanted.clone()).or_else(with_txt).map(|name| folder.join(name))
    }

    pub fn not_found(&self, path: &Path) -> Problem {
        let problem = Problem::input(format!("there is no file `{}`", path.display()));
        let folder = path.parent().unwrap_or(Path::new(""));
        match nearest(&file_name(path), self.names_in(folder).iter().map(String::as_str)) {
            Some(near) => problem.fix(format!("did you mean `{}`?", folder.join(near).display())),
            None => problem,
        }
    }
}
