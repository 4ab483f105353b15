//! The scripts that `test` and `check` are pointed at, each with the program that it runs in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::Outcome;
use crate::content::{self, Extras, Given};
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

/// A folder, and the folders under it that hold scripts.
fn script_folders(folder: &Path, found: &mut Vec<PathBuf>) {
    let names = content::names_in(folder);
    if names.iter().any(|name| content::kind_of(name).is_some()) {
        found.push(folder.to_path_buf());
    }
    for name in names.iter().filter(|name| {
        !name.starts_with('.') && !["target", "__MACOSX", content::templates::FOLDER].contains(&name.as_str())
    }) {
        let path = folder.join(name);
        if path.is_dir() && !path.is_symlink() {
            script_folders(&path, found);
        }
    }
}

impl Targets {
    /// Every script under the paths. The scripts of one folder see each other, and so do the files named.
    pub fn find(&self) -> Outcome<Vec<Target>> {
        let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
            self.paths.iter().cloned().partition(|path| path.is_dir());
        let mut nested = Vec::new();
        folders.iter().for_each(|folder| script_folders(folder, &mut nested));
        let extra = self.with.read()?;
        let mut targets = Vec::new();
        for paths in std::iter::once(files).chain(nested.into_iter().map(|folder| vec![folder])) {
            let group = Given::read(&paths)?;
            let own_game = group.game.clone().or(extra.game.clone());
            let game_of = |sources: Vec<Source>| {
                let given = Given { sources, game: own_game.clone(), ..Given::default() };
                content::game_of_scripts(self.game.as_deref(), &given)
            };
            let games: Vec<Outcome<String>> =
                group.sources.iter().map(|source| game_of(vec![source.clone()])).collect();
            for (source, game) in group.sources.iter().zip(&games) {
                // A file that tells nothing by itself goes with the others.
                let game = game.clone().or_else(|problem| {
                    game_of([&group.sources[..], &extra.sources[..]].concat()).map_err(|_| problem)
                });
                let program = game.and_then(|game| {
                    let related = group
                        .sources
                        .iter()
                        .zip(&games)
                        .filter(|(_, other)| other.as_ref().ok().is_none_or(|other| *other == game));
                    let beside = related.map(|(other, _)| Source { origin: Origin::Level, ..other.clone() });
                    let sources = std::iter::once(source.clone())
                        .chain(extra.sources.iter().cloned())
                        .chain(beside)
                        .collect();
                    content::blank_program(
                        &Given { sources, game: own_game.clone(), ..Given::default() },
                        Some(&game),
                    )
                });
                targets.push(Target { source: source.clone(), program });
            }
        }
        Ok(targets)
    }
}
