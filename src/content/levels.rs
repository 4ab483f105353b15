//! Finds a level by its path or its name, and lists a game's levels in playing order.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::decode::{locate, names_in, not_found, read_file};
use super::scripts::{Given, games, kind_of, local_folder};
use super::{level_text, level_toml, stock};
use crate::base::text::nearest;
use crate::base::{File, Outcome, Problem, limits};
use crate::sim::{Contents, Level};

#[derive(Debug, Clone)]
enum Location {
    Disk(PathBuf),
    BuiltIn(&'static str, &'static [u8]),
}

#[derive(Debug, Clone)]
pub struct LevelEntry {
    pub game: String,
    pub name: String,
    /// The number that the file's name starts with, as in `02-fortress.toml`.
    order: u64,
    location: Location,
}

impl LevelEntry {
    fn new(game: &str, file_name: &str, location: Location) -> Option<Self> {
        let lower = file_name.to_lowercase();
        let stem = [".toml.txt", ".toml", ".txt"].iter().find_map(|ending| lower.strip_suffix(ending))?;
        if stem.starts_with(['.', '~'])
            || ["pack", "readme", "license"].contains(&stem)
            || kind_of(file_name).is_some()
        {
            return None;
        }
        let numbered = stem.split_once('-').and_then(|(order, name)| Some((order.parse().ok()?, name)));
        let (order, name) = numbered.unwrap_or((u64::MAX, stem));
        Some(Self { game: game.to_string(), name: name.to_string(), order, location })
    }

    /// The name that `play` and `run` take, such as `birds/classic`.
    pub fn full_name(&self) -> String {
        format!("{}/{}", self.game, self.name)
    }

    pub fn open(&self) -> Outcome<Level> {
        parse_level(&match &self.location {
            Location::Disk(path) => read_file(path, limits::LEVEL_BYTES)?,
            Location::BuiltIn(name, bytes) => stock::open(&self.game, name, bytes)?,
        })
    }
}

/// A game's levels. A file on disk takes the place of a built-in one of its name.
pub fn levels_of(game: &str, given: &Given) -> Vec<LevelEntry> {
    let own_folders = given
        .folders
        .iter()
        .filter(|_| given.game.as_deref() == Some(game))
        .map(|folder| folder.join("levels"));
    let on_disk = own_folders.chain(local_folder("levels", game)).flat_map(|folder| {
        names_in(&folder)
            .into_iter()
            .filter_map(move |name| LevelEntry::new(game, &name, Location::Disk(folder.join(&name))))
    });
    let built_in = stock::files(&stock::LEVELS, game)
        .filter_map(|(name, bytes)| LevelEntry::new(game, name, Location::BuiltIn(name, bytes)));
    let mut levels: Vec<LevelEntry> = Vec::new();
    for level in on_disk.chain(built_in) {
        match levels.iter_mut().find(|known| known.name == level.name) {
            Some(known) => known.order = known.order.min(level.order),
            None => levels.push(level),
        }
    }
    levels.sort_by(|a, b| (a.order, &a.name).cmp(&(b.order, &b.name)));
    levels
}

/// Reads a level as TOML if its name or its first line says so, and as text if not.
pub fn parse_level(file: &Arc<File>) -> Outcome<Level> {
    let name = file.name.to_lowercase();
    if kind_of(name.rsplit(['/', '\\']).next().unwrap_or("")).is_some() {
        return Err(Problem::input(format!("`{}` is a script, not a level", file.name))
            .fix(format!("name a level or a game, and add `--with {}`", file.name)));
    }
    let mut lines = file.text.lines().map(|line| line.split('#').next().unwrap_or("").trim());
    let key =
        lines.find(|line| !line.is_empty()).and_then(|line| line.split_once('=')).map(|(key, _)| key.trim());
    let has_key = key.is_some_and(|key| !key.is_empty() && key.chars().all(char::is_alphabetic));
    if name.ends_with(".toml") || name.ends_with(".toml.txt") || has_key {
        level_toml::parse(file)
    } else {
        level_text::parse(file)
    }
}

/// The level that a user named, and the game that it was listed under.
pub fn find(name: &str, given: &Given) -> Outcome<(Level, Option<String>)> {
    let path = Path::new(name);
    let games = games(given);
    if let Some(path) = locate(path)
        .filter(|path| !path.is_dir() && (path == Path::new(name) || !games.contains(&name.to_lowercase())))
    {
        let full = path.canonicalize().unwrap_or_else(|_| path.clone());
        let folder = games.into_iter().find(|game| {
            full.parent().is_some_and(|folder| folder.ends_with(Path::new("levels").join(game)))
        });
        return Ok((parse_level(&read_file(&path, limits::LEVEL_BYTES)?)?, folder));
    }
    let lower = name.to_lowercase().replace('\\', "/");
    let (game, level) = lower.split_once('/').unwrap_or((&lower, ""));
    if games.iter().any(|known| known == game) {
        let levels = levels_of(game, given);
        if let Some(entry) = levels.iter().find(|entry| level.is_empty() || entry.name == level) {
            return Ok((entry.open()?, Some(game.to_string())));
        } else if level.is_empty() {
            return Ok((
                Level::new(File::new(game, ""), Contents::Entities(Vec::new())),
                Some(game.to_string()),
            ));
        }
    }
    Err(no_such_level(name, &games, given))
}

fn no_such_level(name: &str, games: &[String], given: &Given) -> Problem {
    let path = Path::new(name);
    if path.is_dir() {
        return Problem::input(format!("`{name}` is a folder, not a level"))
            .fix(format!("name a level or a game, and add `--with {name}`"));
    }
    let as_file = not_found(path);
    if path.extension().is_some() {
        return as_file;
    }
    let levels: Vec<LevelEntry> = games.iter().flat_map(|game| levels_of(game, given)).collect();
    let names: Vec<String> = levels.iter().map(LevelEntry::full_name).collect();
    let by_short_name = levels
        .iter()
        .position(|level| level.name.eq_ignore_ascii_case(name))
        .map(|index| names[index].as_str());
    let known = if name.contains('/') { &names[..] } else { games };
    let fix = match by_short_name.or_else(|| nearest(name, known.iter().map(String::as_str))) {
        Some(near) => format!("did you mean `{near}`?"),
        None => as_file
            .fix
            .clone()
            .unwrap_or_else(|| "`popwing list` shows the games and their levels".to_string()),
    };
    Problem::input(format!("there is no level, game or file `{name}`")).fix(fix)
}
