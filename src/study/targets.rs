//! The scripts that `test` and `check` are pointed at, each with the program that it runs in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::Outcome;
use crate::content::{self, Extras, Given, Pack};
use crate::script::{Origin, Source};
use crate::sim::Program;

#[derive(Debug, Clone, Default)]
pub struct Targets {
    pub paths: Vec<PathBuf>,
    /// Loaded too, but not looked into.
    pub with: Extras,
    pub game: Option<String>,
}

pub struct Target {
    pub source: Source,
    /// The script's game on a blank board. Of the spawn rules, only the script itself runs.
    pub program: Outcome<Arc<Program>>,
}

/// A folder, and the folders under it that are packs. A pack's `lib` and `tests` go with it.
fn pack_folders(folder: &Path, found: &mut Vec<PathBuf>) {
    let names = content::names_in(folder);
    let is_pack = names.iter().any(|name| content::kind_of(name).is_some() || content::is_manifest(name))
        || Pack::open(folder).is_ok_and(|pack| pack.has_libraries());
    if is_pack {
        found.push(folder.to_path_buf());
    }
    let is_skipped = |name: &str| {
        name.starts_with('.')
            || ["target", "__MACOSX", content::templates::FOLDER].contains(&name)
            || (is_pack
                && content::SIDE_FOLDERS
                    .iter()
                    .chain([&content::NATIVE])
                    .any(|own| name.eq_ignore_ascii_case(own)))
    };
    for path in names.iter().filter(|name| !is_skipped(name)).map(|name| folder.join(name)) {
        if path.is_dir() && !path.is_symlink() {
            pack_folders(&path, found);
        }
    }
}

impl Targets {
    /// Every script under the paths. The scripts of one folder see each other, and so do the files named.
    pub fn find(&self) -> Outcome<Vec<Target>> {
        let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
            self.paths.iter().cloned().partition(|path| path.is_dir());
        let mut nested = Vec::new();
        folders.iter().for_each(|folder| pack_folders(folder, &mut nested));
        let extra = self.with.read()?;
        let mut targets = Vec::new();
        for paths in std::iter::once(files).chain(nested.into_iter().map(|folder| vec![folder])) {
            targets.extend(self.of_group(extra.read_beside(&paths)?, &extra));
        }
        Ok(targets)
    }

    fn of_group(&self, mut group: Given, extra: &Given) -> Vec<Target> {
        let side: Vec<Source> = group.packs.iter().flat_map(|pack| pack.side_sources(&group)).collect();
        group.game = group.game.take().or(extra.game.clone());
        group.packs.extend(extra.packs.iter().cloned());
        let game_of = |sources| content::game_of_scripts(self.game.as_deref(), &group.around(sources));
        let games: Vec<Outcome<String>> =
            group.sources.iter().chain(&side).map(|source| game_of(vec![source.clone()])).collect();
        let target = |(source, game): (&Source, &Outcome<String>)| {
            // A file that tells nothing by itself goes with the others.
            let game = game.clone().or_else(|problem| {
                game_of([&group.sources[..], &extra.sources[..]].concat()).map_err(|_| problem)
            });
            let program = game.and_then(|game| {
                let is_related =
                    |other: &Outcome<String>| other.as_ref().ok().is_none_or(|other| *other == game);
                let related = group.sources.iter().zip(&games).filter(|(_, other)| is_related(other));
                let beside = related.map(|(other, _)| Source { origin: Origin::Level, ..other.clone() });
                let sources = std::iter::once(source).chain(&extra.sources).cloned().chain(beside).collect();
                content::blank_program(&group.around(sources), Some(&game))
            });
            // What is wrong with a file that cannot be read does not depend on its game.
            Target { source: source.clone(), program: source.fault.clone().map_or(program, Err) }
        };
        group.sources.iter().chain(&side).zip(&games).map(target).collect()
    }
}
