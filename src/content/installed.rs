//! The packs in the data folder.
//!
//! Each is one zip file, so that a rename replaces it whole. A record inside says which game each
//! file is for, which saves working that out at every start.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use super::archive::{Archive, Files, is_leftover, write_zip};
use super::decode::names_in;
use super::home::home;
use super::pack::Pack;
use super::tree::{Tree, folded};
use crate::base::{Outcome, Problem};

const RECORD: &str = ".installed.json";
const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    pub games: BTreeSet<String>,
    /// The game of each script and level, by its path in lower case.
    files: BTreeMap<String, String>,
}

impl Record {
    /// `main` is the game of the pack as a whole, if it has one.
    pub fn new(main: Option<String>, files: BTreeMap<String, String>) -> Self {
        Self { format: FORMAT, games: files.values().cloned().chain(main).collect(), files }
    }

    pub fn is_for(&self, path: &str, game: &str) -> bool {
        self.files.get(&folded(path)).is_some_and(|own| own == game)
    }
}

#[derive(Debug, Default)]
pub struct Installed {
    /// Sorted by name.
    pub packs: Vec<Arc<Pack>>,
    /// The name of each that cannot be read, and why.
    pub damaged: Vec<(String, Problem)>,
}

pub fn folder() -> Option<PathBuf> {
    Some(home()?.join("packs"))
}

fn file_of(name: &str) -> Outcome<PathBuf> {
    let missing =
        || Problem::input("there is no home folder to keep packs in").fix("set POPWING_HOME to a folder");
    Ok(folder().ok_or_else(missing)?.join(format!("{name}.zip")))
}

fn open(name: &str, path: &Path) -> Outcome<Pack> {
    let mut archive = Archive::open(path)?;
    let record =
        archive.read_aside(RECORD).ok().and_then(|bytes| serde_json::from_slice::<Record>(&bytes).ok());
    let record = record.filter(|record| record.format == FORMAT).ok_or_else(|| {
        Problem::input(format!("`{}` was not installed by this release of Popwing", path.display()))
    })?;
    archive.label = format!("installed/{name}");
    let mut pack = Pack::of(Tree::Zip(archive), name)?;
    (pack.name, pack.record) = (name.to_string(), Some(record));
    Ok(pack)
}

/// One load asks many times. This is shorter than the watcher takes to report a change.
const FRESH: Duration = Duration::from_millis(100);

/// A file's size and date.
type Stamp = (u64, Option<SystemTime>);

struct Cache {
    opened: BTreeMap<String, (Stamp, Outcome<Arc<Pack>>)>,
    listed: Option<(Instant, Arc<Installed>)>,
}

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: Mutex<Cache> = Mutex::new(Cache { opened: BTreeMap::new(), listed: None });
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn forget(name: &str) {
    let mut cache = cache();
    cache.opened.remove(name);
    cache.listed = None;
}

/// What is installed now. With no data folder, that is nothing.
pub fn installed() -> Arc<Installed> {
    let mut cache = cache();
    if let Some((_, known)) = cache.listed.as_ref().filter(|listed| listed.0.elapsed() < FRESH) {
        return known.clone();
    }
    let Some(folder) = folder() else { return Arc::default() };
    let mut before = std::mem::take(&mut cache.opened);
    for file in names_in(&folder).iter().filter(|file| !is_leftover(file)) {
        let path = folder.join(file);
        let Some((name, metadata)) = file.strip_suffix(".zip").map(folded).zip(path.metadata().ok()) else {
            continue;
        };
        let stamp = (metadata.len(), metadata.modified().ok());
        let unchanged = before.remove(&name).filter(|known| known.0 == stamp);
        let entry = unchanged.unwrap_or_else(|| (stamp, open(&name, &path).map(Arc::new)));
        cache.opened.insert(name, entry);
    }
    let mut found = Installed::default();
    for (name, (_, pack)) in &cache.opened {
        match pack.clone() {
            Ok(pack) => found.packs.push(pack),
            Err(problem) => {
                let fix = format!("install it again, or run `popwing uninstall {name}`");
                found.damaged.push((name.clone(), problem.fix(fix)));
            }
        }
    }
    cache.listed.insert((Instant::now(), Arc::new(found))).1.clone()
}

impl Installed {
    pub fn named(&self, name: &str) -> Option<&Arc<Pack>> {
        self.packs.iter().find(|pack| pack.name == name)
    }
}

/// Installs a pack, in place of any of its name.
pub fn add(pack: &Pack, files: &Files, record: &Record) -> Outcome {
    let record = serde_json::to_vec(record).expect("a record is plain text and lists");
    let written =
        write_zip(&file_of(&pack.name)?, pack.wrapped(files).chain([(RECORD.to_string(), &record[..])]));
    forget(&pack.name);
    written.map_err(|problem| problem.fix("set POPWING_HOME to a folder that you can write to"))
}

pub fn remove(name: &str) -> Outcome {
    let path = file_of(name)?;
    let removed = std::fs::remove_file(&path);
    forget(name);
    removed.map_err(|error| Problem::input(format!("cannot remove `{}`: {}", path.display(), error.kind())))
}
