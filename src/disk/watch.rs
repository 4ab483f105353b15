//! Notices saved scripts and levels.
//!
//! It polls, and reports a change only after two equal readings. That survives editors that save
//! by rename or in two writes, and network drives that send no notifications.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::installed;
use super::reading::{is_first_use, locate, names_in, storage};
use crate::base::limits;
use crate::content::{Request, decode, is_junk, is_library, is_packed, kind_of};
use crate::script::{Word, import_name, imports_of};

pub const POLL_EVERY: Duration = Duration::from_millis(120);

/// Folders inside each other that are looked into.
const DEPTH: usize = 4;
/// A file that has not been touched for this long is known by its date and size alone.
/// Some file systems keep dates only to two seconds.
const SETTLED: Duration = Duration::from_secs(3);

pub struct Watcher {
    paths: Vec<PathBuf>,
    known: HashMap<PathBuf, LastRead>,
    reported: u64,
    latest: u64,
}

/// A file as it was when it was last read.
struct LastRead {
    /// Its date and size.
    stamp: (Option<std::time::SystemTime>, u64),
    hash: u64,
    /// The files that a loose script imports, and its art, which are watched with it.
    imports: Vec<PathBuf>,
}

impl Watcher {
    /// Watches everything that could change a request's program.
    pub fn of(request: &Request, game: &str) -> Self {
        Self::new(request.watched(game).into_iter().chain(installed::folder()).collect())
    }

    /// Watches files and folders, which need not exist yet.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        for path in &paths {
            is_first_use(path);
        }
        let mut watcher = Self { paths, known: Default::default(), reported: 0, latest: 0 };
        watcher.latest = watcher.reading();
        watcher.reported = watcher.latest;
        watcher
    }

    /// Call this every [`POLL_EVERY`].
    pub fn has_changed(&mut self) -> bool {
        let reading = self.reading();
        let steady = std::mem::replace(&mut self.latest, reading) == reading;
        steady && std::mem::replace(&mut self.reported, reading) != reading
    }

    fn reading(&mut self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let (mut waiting, mut seen) = (self.paths.clone(), HashSet::new());
        while let Some(path) = waiting.pop() {
            let is_new = |path: &PathBuf| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
            if let Some(path) = locate(&path).filter(is_new) {
                self.read(&path, 0, &mut hasher);
                waiting.extend(self.known.get(&path).into_iter().flat_map(|known| known.imports.clone()));
            }
        }
        hasher.finish()
    }

    fn read(&mut self, path: &Path, depth: usize, hasher: &mut DefaultHasher) {
        let Ok(metadata) = path.metadata() else { return };
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_text = [".rhai", ".art", ".toml", ".txt"].iter().any(|ending| name.ends_with(ending));
        if metadata.is_dir() && depth < DEPTH {
            for name in names_in(path).iter().filter(|name| !is_junk(name)) {
                self.read(&path.join(name), depth + 1, hasher);
            }
        } else if metadata.is_file() && (is_packed(&name) || is_library(&name)) {
            // These are large, and never saved twice within the grain of a file system's clock.
            (path, metadata.modified().ok(), metadata.len()).hash(hasher);
        } else if metadata.is_file() && (depth == 0 || is_text) {
            let stamp = (metadata.modified().ok(), metadata.len());
            let is_fresh = stamp.0.is_none_or(|modified| modified.elapsed().is_ok_and(|age| age < SETTLED));
            if is_fresh || self.known.get(path).is_none_or(|known| known.stamp != stamp) {
                let (bytes, mut contents) =
                    (storage().read(path, limits::LEVEL_BYTES).ok(), DefaultHasher::new());
                bytes.hash(&mut contents);
                let script =
                    bytes.filter(|bytes| bytes.len() <= limits::SCRIPT_BYTES && kind_of(&name).is_some());
                let written = script
                    .and_then(|bytes| decode(&name, &bytes).ok())
                    .map_or(Vec::new(), |file| imports_of(&file));
                let beside =
                    |word: &Word| path.with_file_name(format!("{}.rhai", import_name("", &word.text)));
                let art = kind_of(&name).map(|kind| path.with_file_name(format!("{kind}.art")));
                let imports = written.iter().map(beside).chain(art).collect();
                let known = LastRead { stamp, hash: contents.finish(), imports };
                self.known.insert(path.to_path_buf(), known);
            }
            (path, self.known[path].hash).hash(hasher);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_counts_after_two_equal_readings_down_to_the_depth_limit() {
        for (folders, is_seen) in [(DEPTH - 1, true), (DEPTH, false)] {
            let root = tempfile::tempdir().unwrap();
            let folder = root.path().join("a/".repeat(folders));
            std::fs::create_dir_all(&folder).unwrap();
            let mut watcher = Watcher::new(vec![root.path().into()]);
            std::fs::write(folder.join("x.rhai"), "half").unwrap();
            assert!(!watcher.has_changed());
            std::fs::write(folder.join("x.rhai"), "full").unwrap();
            assert_eq!([(); 3].map(|()| watcher.has_changed()), [false, is_seen, false]);
        }
    }
}
