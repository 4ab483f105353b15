//! The packs in the data folder. Each is one zip file, so that a rename replaces it whole.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use super::home::home;
use super::reading::{names_in, storage};
use super::write::write;
use crate::base::text::folded;
use crate::base::{Outcome, Problem};
use crate::content::{Given, Installed, Pack, is_junk};

pub fn folder() -> Option<PathBuf> {
    Some(home()?.join("packs"))
}

fn file_of(name: &str) -> Outcome<PathBuf> {
    let missing =
        || Problem::input("there is no home folder to keep packs in").fix("set POPWING_HOME to a folder");
    Ok(folder().ok_or_else(missing)?.join(format!("{name}.zip")))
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
    for file in names_in(&folder).iter().filter(|file| !is_junk(file)) {
        let path = folder.join(file);
        let Some((name, metadata)) = file.strip_suffix(".zip").map(folded).zip(path.metadata().ok()) else {
            continue;
        };
        let stamp = (metadata.len(), metadata.modified().ok());
        let unchanged = before.remove(&name).filter(|known| known.0 == stamp);
        let entry = unchanged
            .unwrap_or_else(|| (stamp, Pack::open_installed(&storage(), &path, &name).map(Arc::new)));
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

/// Installs a pack in place of any of its name, and returns the games that it is for.
pub fn install(pack: &Pack, given: &Given) -> Outcome<Vec<String>> {
    let (zip, games) = pack.for_installing(given)?;
    let written = write(&file_of(&pack.name)?, zip);
    forget(&pack.name);
    written.map_err(|problem| problem.fix("set POPWING_HOME to a folder that you can write to"))?;
    Ok(games)
}

/// Returns the title of the pack that has gone.
pub fn uninstall(name: &str) -> Outcome<String> {
    let (all, name) = (installed(), folded(name.trim()));
    all.check_removable(&name)?;
    let path = file_of(&name)?;
    let removed = std::fs::remove_file(&path);
    forget(&name);
    removed
        .map_err(|error| Problem::input(format!("cannot remove `{}`: {}", path.display(), error.kind())))?;
    Ok(all.named(&name).map_or(name.clone(), |pack| pack.title()))
}
