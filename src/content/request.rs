//! Puts a program together: a level, its game, and every script that takes part.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::detect::{check_not_misnamed, game_of_level, game_of_scripts};
use super::given::Given;
use super::levels;
use super::pack::Pack;
use super::scripts::{games, sources_for, sources_to_play};
use crate::base::{Outcome, Problem};
use crate::script::Source;
use crate::sim::{Level, Program};

/// What a user asked to play.
#[derive(Debug, Clone)]
pub struct Request {
    /// A file, a name such as `birds/classic`, or a game.
    pub level: String,
    pub given: Given,
    pub game: Option<String>,
}

impl Request {
    pub fn new(level: impl Into<String>, given: Given) -> Self {
        Self { level: level.into(), given, game: None }
    }

    /// Reads the level and the game. The given files are used as they were last read.
    pub fn load(&self) -> Outcome<Arc<Program>> {
        let (level, game, given) = self.find()?;
        program(sources_to_play(&game, &given, &level.packs)?, game, level)
    }

    /// The game that the level is for.
    pub fn game(&self) -> Outcome<String> {
        self.find().map(|(_, game, _)| game)
    }

    fn find(&self) -> Outcome<(Level, String, Given)> {
        let mut given = self.given.clone();
        let around = self.pack_around().map(|root| Pack::open(&given.storage, &root)).transpose()?;
        if let Some(pack) = around.clone().filter(|pack| given.packs.iter().all(|own| own.name != pack.name))
        {
            given.add_pack(pack);
        }
        let (mut level, mut listed_under) = levels::find(&self.level, &given)?;
        if let Some(pack) = around {
            (level, listed_under) = (pack.claim(level), pack.game());
        }
        let game = game_of_level(&level, self.game.as_deref(), listed_under.as_deref(), &given)?;
        Ok((level, game, given))
    }

    /// Reads the files as they are now, for a run that goes on. What cannot be read stays as it was.
    pub fn load_again(&self, last_good: &Program) -> (Option<Program>, Vec<Problem>) {
        let given = match self.given.read_again() {
            Ok(given) => given,
            Err(problem) => return (Some(last_good.clone()), vec![problem]),
        };
        Self { level: self.level.clone(), game: Some(last_good.game.clone()), given }.load_over(last_good)
    }

    /// The same, with the given files as they were last read.
    pub fn load_over(&self, last_good: &Program) -> (Option<Program>, Vec<Problem>) {
        let problem = match self.load() {
            Ok(program) => return (Some(Program::clone(&program)), Vec::new()),
            Err(problem) => problem,
        };
        if !games(&self.given).contains(&last_good.game) {
            return (None, vec![Problem::input(format!("the `game.rhai` of `{}` has gone", last_good.game))]);
        }
        let offered = offered_program(&self.given, &last_good.game);
        // Without the level, the packs that it names are not known.
        let offered = offered.ok().filter(|_| last_good.level.packs.is_empty());
        let sources = offered.as_deref().unwrap_or(last_good).sources.clone();
        (Some(Program { sources, ..last_good.clone() }), vec![problem])
    }

    /// The name under which a program's game lists its level. A game with no levels stands for itself.
    pub fn listed_name(&self, program: &Program) -> Option<String> {
        let levels = levels::levels_of(&program.game, &self.given);
        let is_bare = levels.is_empty() && self.level.eq_ignore_ascii_case(&program.game);
        let listed = place_among(&levels, program).map(|here| levels[here].full_name());
        listed.or_else(|| is_bare.then(|| program.game.clone()))
    }

    /// The level after a program's in its game, if that one is listed.
    pub fn next(&self, program: &Program) -> Option<Self> {
        let levels = levels::levels_of(&program.game, &self.given);
        Some(Self { level: levels.get(place_among(&levels, program)? + 1)?.full_name(), ..self.clone() })
    }

    fn pack_around(&self) -> Option<PathBuf> {
        levels::pack_around(Path::new(&self.level), &self.given.storage)
    }

    /// The files and folders, besides the installed packs, whose change could change the program.
    pub fn watched(&self, game: &str) -> Vec<PathBuf> {
        let local = ["scripts", "levels"].map(|root| PathBuf::from(root).join(game));
        let level = self.pack_around().into_iter().chain([PathBuf::from(&self.level)]);
        self.given.paths.iter().cloned().chain(local).chain(level).collect()
    }
}

fn program(sources: Vec<Source>, game: String, level: Level) -> Outcome<Arc<Program>> {
    sources.iter().try_for_each(check_not_misnamed)?;
    Ok(Arc::new(Program { game, sources, level }))
}

fn place_among(levels: &[levels::LevelEntry], program: &Program) -> Option<usize> {
    levels.iter().position(|level| level.label() == program.level.file.name)
}

/// The program in which loose scripts are checked and tested: their game, with an empty board.
pub fn blank_program(given: &Given, game: Option<&str>) -> Outcome<Arc<Program>> {
    let game = game_of_scripts(game, given)?;
    program(sources_for(&game, given)?, game, Level::blank())
}

/// The same, with the installed packs that a player would be offered.
pub fn offered_program(given: &Given, game: &str) -> Outcome<Arc<Program>> {
    program(sources_to_play(game, given, &[])?, game.to_string(), Level::blank())
}
