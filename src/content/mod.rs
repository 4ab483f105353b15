//! Finds and decodes levels and scripts, on disk or built in, and puts a program together.

mod archive;
mod decode;
mod detect;
mod given;
mod home;
mod imports;
mod install;
mod installed;
mod level_text;
mod level_toml;
mod levels;
mod manifest;
mod pack;
mod plugins;
mod program;
mod requires;
mod scripts;
mod stock;
pub mod templates;
mod tree;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use archive::is_zip;
pub use decode::{decode, locate, names_in, not_found, read_file};
pub use detect::game_of_scripts;
pub use given::Given;
pub use home::home;
pub use install::{install, installing_order, uninstall};
pub use installed::installed;
pub use levels::{LevelEntry, levels_of, parse_level};
pub use manifest::{MANIFEST, pack_name};
pub use pack::{NATIVE, Pack, SIDE_FOLDERS, is_manifest};
pub use plugins::{is_library, load_plugin};
pub use scripts::{games, kind_of, sources_for};
pub use stock::is_built_in;
pub use watch::{POLL_EVERY, Watcher};

use crate::base::Outcome;
use crate::sim::{Level, Program};

/// What a user asked to load besides a game's own scripts.
#[derive(Debug, Clone, Default)]
pub struct Extras {
    pub paths: Vec<PathBuf>,
    /// Whether the native libraries inside packs may be loaded.
    pub allow_native: bool,
}

impl Extras {
    /// Reads the paths. A library that is named by itself is loaded.
    pub fn read(&self) -> Outcome<Given> {
        Given::open(&self.paths, self.allow_native, &[])
    }
}

/// What a user asked to play.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// A file, a name such as `birds/classic`, or a game.
    pub level: String,
    pub with: Extras,
    pub game: Option<String>,
}

impl Request {
    pub fn load(&self) -> Outcome<Arc<Program>> {
        let mut given = self.with.read()?;
        let around = levels::pack_around(Path::new(&self.level)).map(|root| Pack::open(&root)).transpose()?;
        if let Some(pack) = around.clone().filter(|pack| given.packs.iter().all(|own| own.name != pack.name))
        {
            given.add_pack(pack);
        }
        let (mut level, mut listed_under) = levels::find(&self.level, &given)?;
        if let Some(pack) = around {
            (level, listed_under) = (pack.claim(level), pack.game());
        }
        let game = detect::game_of_level(&level, self.game.as_deref(), listed_under.as_deref(), &given)?;
        Ok(Arc::new(Program { sources: scripts::sources_to_play(&game, &given, &level.packs)?, game, level }))
    }

    /// The files and folders whose change could change what `load` gives.
    pub fn watched(&self, game: &str) -> Vec<PathBuf> {
        let local = ["scripts", "levels"].map(|root| PathBuf::from(root).join(game));
        let packs = installed::folder().into_iter().chain(levels::pack_around(Path::new(&self.level)));
        self.with
            .paths
            .iter()
            .cloned()
            .chain(local)
            .chain(packs)
            .chain([PathBuf::from(&self.level)])
            .collect()
    }
}

/// The program in which loose scripts are checked and tested: their game, with an empty board.
pub fn blank_program(given: &Given, game: Option<&str>) -> Outcome<Arc<Program>> {
    let game = detect::game_of_scripts(game, given)?;
    Ok(Arc::new(Program { sources: sources_for(&game, given)?, game, level: Level::blank() }))
}

/// The same, with the installed packs that a player would be offered.
pub fn offered_program(given: &Given, game: &str) -> Outcome<Arc<Program>> {
    let sources = scripts::sources_to_play(game, given, &[])?;
    Ok(Arc::new(Program { sources, game: game.to_string(), level: Level::blank() }))
}
