//! The one way to write a file: a draft beside it, then a rename. A failure leaves the old file whole.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::base::{Outcome, Problem};

const DRAFT_PREFIX: &str = ".popwing-draft-";
/// Links that lead to further links.
const LINKS: usize = 40;
/// An empty draft may be one whose writer is about to lock it, until it is this old.
const UNCLAIMED: Duration = Duration::from_secs(60);

/// Writes a file, and any folders above it. It writes through a link, and into a device or a pipe.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Outcome {
    Draft::new(path, bytes.as_ref())?.commit().map(drop)
}

/// A file that is written but not yet in place. Dropping it changes nothing.
///
/// To change several files together, make every draft and then commit each.
pub struct Draft {
    /// As the user wrote it.
    path: PathBuf,
    pending: Pending,
}

enum Pending {
    Rename {
        draft: NamedTempFile,
        target: PathBuf,
    },
    /// A device or a pipe cannot be replaced, and has nothing to lose.
    Stream(Vec<u8>),
}

impl Draft {
    pub fn new(path: &Path, bytes: &[u8]) -> Outcome<Self> {
        let pending = prepare(path, bytes).map_err(|error| Problem::unwritable(path, &error))?;
        Ok(Self { path: path.to_path_buf(), pending })
    }

    /// Puts it in place, and returns the file, open at its end.
    pub fn commit(self) -> Outcome<File> {
        let file = match self.pending {
            Pending::Rename { draft, target } => {
                draft.persist(target).map_err(io::Error::from).inspect(|file| drop(file.unlock()))
            }
            Pending::Stream(bytes) => (OpenOptions::new().append(true).open(&self.path))
                .and_then(|mut stream| stream.write_all(&bytes).map(|()| stream)),
        };
        file.map_err(|error| Problem::unwritable(&self.path, &error))
    }
}

/// The file that writing to `path` would replace or make, at the end of any links.
/// It is `None` for a device, a pipe or one of this process's own streams.
pub(super) fn target_of(path: &Path) -> io::Result<Option<PathBuf>> {
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        _ => {}
    }
    let mut target = path.to_path_buf();
    for _ in 0..=LINKS {
        if target.starts_with("/dev/fd") || target.starts_with("/proc/self/fd") {
            return Ok(None);
        }
        match target.read_link() {
            Ok(next) => target = folder_of(&target).join(next),
            Err(_) => return Ok(Some(target)),
        }
    }
    Err(io::Error::other("its links lead round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn prepare(path: &Path, bytes: &[u8]) -> io::Result<Pending> {
    let Some(target) = target_of(path)? else { return Ok(Pending::Stream(bytes.to_vec())) };
    // Opening it changes nothing, and fails for a file that its owner has protected.
    let old = match OpenOptions::new().write(true).open(&target) {
        Ok(old) => Some(old.metadata()?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = folder_of(&target);
    fs::create_dir_all(folder)?;
    sweep(folder);
    // Made as an ordinary file, so that others may read it as they may read the user's own.
    let mut draft =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
    // The lock ends with this process, however that ends. Some file systems have no locks or modes.
    let _ = draft.as_file().lock();
    let _ = old.as_ref().map(|old| draft.as_file().set_permissions(old.permissions()));
    draft.as_file_mut().write_all(bytes)?;
    if old.is_some() {
        draft.as_file().sync_all()?;
    }
    Ok(Pending::Rename { draft, target })
}

/// Removes the drafts that killed processes left in a folder, on the first write to it.
fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if !swept.insert(folder.to_path_buf()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) && is_abandoned(&entry.path()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether a file that its writer locks before filling has lost that writer.
pub(super) fn is_abandoned(path: &Path) -> bool {
    let Some(metadata) = path.symlink_metadata().ok().filter(fs::Metadata::is_file) else { return false };
    let is_old = metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > UNCLAIMED));
    (metadata.len() > 0 || is_old)
        && OpenOptions::new().write(true).open(path).is_ok_and(|file| file.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_changes_nothing_until_it_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deep/marks.csv");
        write(&path, "old").unwrap();
        drop(Draft::new(&path, b"dropped").unwrap());
        let draft = Draft::new(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        draft.commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path().join("deep")).unwrap().count(), 1);
    }

    #[test]
    fn only_the_drafts_of_dead_writers_are_swept() {
        let folder = tempfile::tempdir().unwrap();
        let [dead, alive] = ["dead", "alive"].map(|name| folder.path().join(format!("{DRAFT_PREFIX}{name}")));
        fs::write(&dead, "half").unwrap();
        fs::write(&alive, "half").unwrap();
        let writer = OpenOptions::new().write(true).open(&alive).unwrap();
        writer.lock().unwrap();
        write(&folder.path().join("new"), "whole").unwrap();
        assert_eq!([dead.exists(), alive.exists()], [false, true]);
    }

    #[cfg(unix)]
    #[test]
    fn links_pipes_and_modes_stay_as_they_are() {
        use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        symlink("real", path("link")).unwrap();
        write(&path("link"), "first").unwrap();
        fs::set_permissions(path("real"), fs::Permissions::from_mode(0o600)).unwrap();
        write(&path("link"), "second").unwrap();
        assert!(path("link").is_symlink());
        assert_eq!(fs::read(path("real")).unwrap(), b"second");
        assert_eq!(path("real").metadata().unwrap().permissions().mode() & 0o777, 0o600);

        assert!(std::process::Command::new("mkfifo").arg(path("pipe")).status().unwrap().success());
        let pipe = path("pipe");
        let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
        write(&path("pipe"), "through").unwrap();
        assert!(path("pipe").metadata().unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap(), b"through");

        symlink("loop", path("loop")).unwrap();
        assert!(write(&path("loop"), "never").is_err());
    }
}
