//! The real file system, as `content` reads it.

use std::collections::BTreeSet;
use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::{File, Outcome, Problem};
use crate::content::{Storage, Stored};

#[derive(Debug)]
pub struct Disk;

pub fn storage() -> Arc<dyn Storage> {
    Arc::new(Disk)
}

/// Notes that a path has been read or is watched, and says whether that is news.
///
/// Only the first reading may wait on a pipe. A later one is a reload, and a game must not stop for it.
pub(super) fn is_first_use(path: &Path) -> bool {
    static USED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    USED.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_path_buf())
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        ErrorKind::NotFound => not_found(path),
        kind => Problem::input(format!("cannot read `{}`: {kind}", path.display())),
    }
}

impl Storage for Disk {
    fn entry(&self, path: &Path) -> Option<Stored> {
        path.metadata().ok().map(|metadata| match metadata.file_type() {
            sort if sort.is_dir() => Stored::Folder,
            sort if sort.is_file() => Stored::File { bytes: metadata.len() },
            _ => Stored::Stream,
        })
    }

    fn list(&self, folder: &Path) -> Outcome<Vec<String>> {
        let entries = fs::read_dir(Path::new(".").join(folder)).map_err(|error| {
            Problem::input(format!("cannot read `{}`: {}", folder.display(), error.kind()))
        })?;
        Ok(entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect())
    }

    fn fetch(&self, path: &Path, limit: usize) -> Outcome<Vec<u8>> {
        let may_wait = is_first_use(path) && self.entry(path) == Some(Stored::Stream);
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(
            &mut options,
            if may_wait { 0 } else { libc::O_NONBLOCK },
        );
        let file = options.read(true).open(path).map_err(|error| unreadable(path, &error))?;
        if !may_wait && file.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(Problem::input(format!("`{}` is a pipe or a device, not a file", path.display())));
        }
        let mut bytes = Vec::new();
        file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
        Ok(bytes)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }
}

pub fn read_file(path: &Path, limit: usize) -> Outcome<Arc<File>> {
    storage().read_file(path, limit)
}

pub fn names_in(folder: &Path) -> Vec<String> {
    storage().names_in(folder)
}

pub fn locate(path: &Path) -> Option<PathBuf> {
    storage().locate(path)
}

pub fn not_found(path: &Path) -> Problem {
    storage().not_found(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits;

    #[test]
    fn a_file_is_refused_one_byte_past_its_limit() {
        for limit in [limits::SCRIPT_BYTES, limits::LEVEL_BYTES] {
            let file = tempfile::NamedTempFile::new().unwrap();
            file.as_file().set_len(limit as u64).unwrap();
            assert_eq!(storage().read(file.path(), limit).unwrap().len(), limit);
            file.as_file().set_len(limit as u64 + 1).unwrap();
            assert!(storage().read(file.path(), limit).unwrap_err().message.contains("file size limit"));
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_pipe_is_read_when_it_is_named_but_never_waited_on_again() {
        let folder = tempfile::tempdir().unwrap();
        let [piped, turned] = ["piped.txt", "turned.txt"].map(|name| folder.path().join(name));
        fs::write(&turned, "first").unwrap();
        assert_eq!(read_file(&turned, 99).unwrap().text, "first");
        fs::remove_file(&turned).unwrap();
        assert!(std::process::Command::new("mkfifo").args([&piped, &turned]).status().unwrap().success());
        assert!(read_file(&turned, 99).unwrap_err().message.contains("is a pipe"));

        let pipe = piped.clone();
        let writer = std::thread::spawn(move || fs::write(pipe, "through").unwrap());
        assert_eq!(read_file(&piped, 99).unwrap().text, "through");
        writer.join().unwrap();
    }
}
