//! Finds and decodes levels and scripts, on disk or built in, and puts a program together.

mod decode;
mod detect;
mod home;
mod level_text;
mod level_toml;
mod levels;
mod program;
mod scripts;
mod stock;
pub mod templates;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;

pub use decode::{decode, locate, names_in, read_file};
pub use detect::game_of_scripts;
pub use home::home;
pub use levels::{LevelEntry, levels_of, parse_level};
pub use scripts::{Given, games, kind_of, sources_for};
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
    pub fn read(&self) -> Outcome<Given> {
        Given::read(&self.paths)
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
        let given = self.with.read()?;
        let (level, folder) = levels::find(&self.level, &given)?;
        let game = detect::game_of_level(&level, self.game.as_deref(), folder.as_deref(), &given)?;
        Ok(Arc::new(Program { sources: sources_for(&game, &given)?, game, level }))
    }

    /// The files and folders whose change could change what `load` gives.
    pub fn watched(&self, game: &str) -> Vec<PathBuf> {
        let local = ["scripts", "levels"].map(|root| PathBuf::from(root).join(game));
        self.with.paths.iter().cloned().chain(local).chain([PathBuf::from(&self.level)]).collect()
    }
}

/// The program in which loose scripts are checked and tested: their game, with an empty board.
pub fn blank_program(given: &Given, game: Option<&str>) -> Outcome<Arc<Program>> {
    let game = detect::game_of_scripts(game, given)?;
    Ok(Arc::new(Program { sources: sources_for(&game, given)?, game, level: Level::blank() }))
}
