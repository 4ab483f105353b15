//! The packs in the data folder.
//!
//! Each is one zip file, so that a rename replaces it whole. A record inside says which game each
//! file is for, which saves working that out at every start.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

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

type Listing = Vec<(String, PathBuf, u64, Option<SystemTime>)>;

/// What was last read, and how the folder looked then.
static CACHE: Mutex<Option<(Listing, Arc<Installed>)>> = Mutex::new(None);

/// What is installed now. With no data folder, that is nothing.
pub fn installed() -> Arc<Installed> {
    let Some(folder) = folder() else { return Arc::default() };
    let entry = |file: String| {
        let name = folded(file.strip_suffix(".zip").filter(|_| !is_leftover(&file))?);
        let metadata = folder.join(&file).metadata().ok()?;
        Some((name, folder.join(file), metadata.len(), metadata.modified().ok()))
    };
    let mut listing: Listing = names_in(&folder).into_iter().filter_map(entry).collect();
    listing.sort();
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, known)) = cache.as_ref().filter(|cached| cached.0 == listing) {
        return known.clone();
    }
    let mut found = Installed::default();
    for (name, path, ..) in &listing {
        match open(name, path) {
            Ok(pack) => found.packs.push(Arc::new(pack)),
            Err(problem) => {
                let fix = format!("install it again, or run `popwing uninstall {name}`");
                found.damaged.push((name.clone(), problem.fix(fix)));
            }
        }
    }
    cache.insert((listing, Arc::new(found))).1.clone()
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
    CACHE.lock().unwrap_or_else(PoisonError::into_inner).take();
    written.map_err(|problem| problem.fix("set POPWING_HOME to a folder that you can write to"))
}

pub fn remove(name: &str) -> Outcome {
    let path = file_of(name)?;
    std::fs::remove_file(&path)
        .map_err(|error| Problem::input(format!("cannot remove `{}`: {}", path.display(), error.kind())))
}
