//! The scripts that `test` and `check` are pointed at, each with the program that it runs in.

mod company;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::company::Company;
use crate::base::Outcome;
use crate::content::{self, Given, Pack, Storage};
use crate::script::{Origin, Source};
use crate::sim::Program;

#[derive(Debug, Clone)]
pub struct Selection {
    pub paths: Vec<PathBuf>,
    /// Loaded too, but not looked into.
    pub given: Given,
    pub game: Option<String>,
}

pub struct Selected {
    pub source: Source,
    /// The script's game on a blank board. Of the spawn rules, only the script itself runs.
    pub program: Outcome<Arc<Program>>,
    /// Whether it is one of so many that `test` looks for warnings only where a test fails.
    pub is_in_a_crowd: bool,
}

/// A folder, and the folders under it that are packs. A pack's `lib` and `tests` go with it.
fn pack_folders(storage: &Arc<dyn Storage>, folder: &Path, found: &mut Vec<PathBuf>) {
    let names = storage.names_in(folder);
    let is_pack = names.iter().any(|name| content::kind_of(name).is_some() || content::is_manifest(name))
        || Pack::open(storage, folder).is_ok_and(|pack| pack.has_libraries());
    if is_pack {
        found.push(folder.to_path_buf());
    }
    let is_skipped = |name: &str| {
        content::is_junk(name)
            || name.eq_ignore_ascii_case(content::TEMPLATES)
            || (is_pack
                && content::SIDE_FOLDERS
                    .iter()
                    .chain([&content::NATIVE])
                    .any(|own| name.eq_ignore_ascii_case(own)))
    };
    for path in names.iter().filter(|name| !is_skipped(name)).map(|name| folder.join(name)) {
        if storage.is_folder(&path) && !storage.is_link(&path) {
            pack_folders(storage, &path, found);
        }
    }
}

impl Selection {
    /// Everything that was given, such as a whole project.
    pub fn whole(given: &Given) -> Self {
        let mut bare = given.bare();
        bare.native.allowed = given.native.allowed;
        Self { paths: given.paths.clone(), given: bare, game: None }
    }

    /// Every script under the paths. The scripts of one folder see each other, and so do the files named.
    pub fn find(&self) -> Outcome<Vec<Selected>> {
        let (extra, storage) = (&self.given, &self.given.storage);
        let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
            self.paths.iter().cloned().partition(|path| storage.is_folder(path));
        let mut nested = Vec::new();
        folders.iter().for_each(|folder| pack_folders(storage, folder, &mut nested));
        let mut selected = Vec::new();
        for paths in std::iter::once(files).chain(nested.into_iter().map(|folder| vec![folder])) {
            selected.extend(self.of_group(extra.read_beside(&paths)?, extra));
        }
        Ok(selected)
    }

    fn of_group(&self, mut group: Given, extra: &Given) -> Vec<Selected> {
        let side: Vec<Source> =
            group.packs.iter().flat_map(|pack| pack.side_sources(&group.native)).collect();
        group.game = group.game.take().or(extra.game.clone());
        group.packs.extend(extra.packs.iter().cloned());
        let game_of = |sources| content::game_of_scripts(self.game.as_deref(), &group.around(sources));
        let games: Vec<Outcome<String>> =
            group.sources.iter().chain(&side).map(|source| game_of(vec![source.clone()])).collect();
        let company = Company::new(&group.sources);
        let (mut of_all, mut own_scripts) = (None, BTreeMap::new());
        let select = |(source, game): (&Source, &Outcome<String>)| {
            // A file that tells nothing by itself goes with the others.
            let game = game.clone().or_else(|problem| {
                let all = || game_of([&group.sources[..], &extra.sources[..]].concat());
                of_all.get_or_insert_with(all).clone().map_err(|_| problem)
            });
            let program = game.and_then(|game| {
                let alone = || content::sources_for(&game, &group.around(extra.sources.clone())).ok();
                let own = own_scripts
                    .entry(game.clone())
                    .or_insert_with(|| company.is_large().then(alone).flatten());
                let is_related =
                    |&other: &usize| games[other].as_ref().ok().is_none_or(|other| *other == game);
                let related =
                    company.of(source, own.as_deref().unwrap_or_default()).into_iter().filter(is_related);
                let beside =
                    related.map(|other| Source { origin: Origin::Level, ..group.sources[other].clone() });
                let sources = std::iter::once(source).chain(&extra.sources).cloned().chain(beside).collect();
                content::blank_program(&group.around(sources), Some(&game))
            });
            // What is wrong with a file that cannot be read does not depend on its game.
            Selected {
                source: source.clone(),
                program: source.fault.clone().map_or(program, Err),
                is_in_a_crowd: company.is_large(),
            }
        };
        group.sources.iter().chain(&side).zip(&games).map(select).collect()
    }
}
