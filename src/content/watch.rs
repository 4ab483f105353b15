//! Notices saved scripts and levels.
//!
//! It polls, and reports a change only after two equal readings. That survives editors that save
//! by rename or in two writes, and network drives that send no notifications.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::decode::{locate, names_in};
use crate::base::limits;

pub const POLL_EVERY: Duration = Duration::from_millis(120);

/// Folders inside each other that are looked into.
const DEPTH: usize = 4;
/// A file that has not been touched for this long is known by its date and size alone.
/// Some file systems keep dates only to two seconds.
const SETTLED: Duration = Duration::from_secs(3);

pub struct Watcher {
    paths: Vec<PathBuf>,
    /// Each file's date and size when its contents were last read, and their hash.
    known: std::collections::HashMap<PathBuf, (Stamp, u64)>,
    reported: u64,
    latest: u64,
}

type Stamp = (Option<std::time::SystemTime>, u64);

impl Watcher {
    /// Watches files and folders, which need not exist yet.
    pub fn new(paths: Vec<PathBuf>) -> Self {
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
        for path in self.paths.clone().iter().filter_map(|path| locate(path)) {
            self.read(&path, 0, &mut hasher);
        }
        hasher.finish()
    }

    fn read(&mut self, path: &Path, depth: usize, hasher: &mut DefaultHasher) {
        let Ok(metadata) = path.metadata() else { return };
        let is_ours = || {
            path.extension().is_some_and(|ending| {
                ["rhai", "toml", "txt"].iter().any(|ours| ending.eq_ignore_ascii_case(ours))
            })
        };
        if metadata.is_dir() && depth < DEPTH {
            for name in names_in(path).iter().filter(|name| !name.starts_with('.') && *name != "target") {
                self.read(&path.join(name), depth + 1, hasher);
            }
        } else if metadata.is_file() && (depth == 0 || is_ours()) {
            let stamp = (metadata.modified().ok(), metadata.len());
            let is_fresh = stamp.0.is_none_or(|modified| modified.elapsed().is_ok_and(|age| age < SETTLED));
            let contents = match self.known.get(path) {
                Some((known, contents)) if *known == stamp && !is_fresh => *contents,
                _ => {
                    let mut contents = DefaultHasher::new();
                    super::decode::read_bytes(path, limits::LEVEL_BYTES).ok().hash(&mut contents);
                    self.known.insert(path.to_path_buf(), (stamp, contents.finish()));
                    contents.finish()
                }
            };
            (path, contents).hash(hasher);
        }
    }
}
