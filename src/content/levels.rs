//! Finds a level by its path or its name, and lists a game's levels in playing order.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::is_zip;
use super::decode::{locate, names_in, not_found, read_file};
use super::given::Given;
use super::pack::{LEVELS, Pack, is_manifest};
use super::scripts::{games, installed_game, kind_of, known_packs, local_folder};
use super::tree::{folded, split};
use super::{detect, level_text, level_toml, stock};
use crate::base::text::nearest;
use crate::base::{File, Outcome, Place, Problem, limits};
use crate::script::Word;
use crate::sim::{Contents, Level};

#[derive(Debug, Clone)]
enum Location {
    Disk(PathBuf),
    BuiltIn(&'static str, &'static [u8]),
    Pack(Arc<Pack>, String),
}

#[derive(Debug, Clone)]
pub struct LevelEntry {
    pub game: String,
    /// `pack/name` if another level of the game has `name`.
    pub name: String,
    /// The number that the file's name starts with, as in `02-fortress.toml`.
    order: u64,
    location: Location,
}

/// The place in the order, and the name, that a file's name gives, if it is a level.
pub(super) fn level_name(file_name: &str) -> Option<(u64, String)> {
    let lower = folded(file_name);
    let stem = [".toml.txt", ".toml", ".txt"].iter().find_map(|ending| lower.strip_suffix(ending))?;
    if stem.starts_with(['.', '~'])
        || ["pack", "readme", "license"].contains(&stem)
        || kind_of(file_name).is_some()
    {
        return None;
    }
    let numbered = stem.split_once('-').and_then(|(order, name)| Some((order.parse().ok()?, name)));
    let (order, name) = numbered.unwrap_or((u64::MAX, stem));
    Some((order, name.to_string()))
}

impl LevelEntry {
    fn new(game: &str, file_name: &str, location: Location) -> Option<Self> {
        let (order, name) = level_name(file_name)?;
        Some(Self { game: game.to_string(), name, order, location })
    }

    /// The name that `play` and `run` take, such as `birds/classic`.
    pub fn full_name(&self) -> String {
        format!("{}/{}", self.game, self.name)
    }

    /// The name of the pack that it is in.
    pub fn pack(&self) -> Option<&str> {
        match &self.location {
            Location::Pack(pack, _) => Some(&pack.name),
            _ => None,
        }
    }

    fn is_in(&self, pack: &str, name: &str) -> bool {
        self.pack() == Some(pack) && split(&self.name).1 == name
    }

    pub fn open(&self) -> Outcome<Level> {
        match &self.location {
            Location::Disk(path) => parse_level(&read_file(path, limits::LEVEL_BYTES)?),
            Location::BuiltIn(name, bytes) => parse_level(&stock::open(&self.game, name, bytes)?),
            Location::Pack(pack, path) => pack.level(path),
        }
    }
}

impl Pack {
    pub(super) fn level(&self, path: &str) -> Outcome<Level> {
        Ok(self.claim(parse_level(&self.tree.file(path, limits::LEVEL_BYTES)?)?))
    }

    /// A pack's level names that pack without saying so.
    pub(super) fn claim(&self, mut level: Level) -> Level {
        level.packs.insert(0, Word { text: self.name.clone(), place: Place::new(&level.file, 0..0) });
        level
    }

    /// The game of one of its levels, when it is not installed.
    pub(super) fn game_of_level(&self, path: &str, given: &Given) -> Option<String> {
        let Ok(level) = self.level(path) else { return self.game() };
        let named = level.game.as_ref().map(|game| folded(&game.text));
        named.or(self.game()).or_else(|| detect::game_of_level(&level, None, None, given).ok())
    }

    fn levels_of(self: &Arc<Self>, game: &str, given: &Given) -> Vec<LevelEntry> {
        let is_ours = |path: &String| match &self.record {
            Some(record) => record.is_for(path, game),
            None => self.game_of_level(path, given).as_deref() == Some(game),
        };
        let entry =
            |path: String| LevelEntry::new(game, split(&path).1, Location::Pack(self.clone(), path.clone()));
        let mut levels: Vec<LevelEntry> =
            self.level_files().into_iter().filter(is_ours).filter_map(entry).collect();
        levels.sort_by(|a, b| (a.order, &a.name).cmp(&(b.order, &b.name)));
        levels
    }
}

/// A game's own levels, then those of each pack that extends it. Among its own, a file on disk
/// takes the place of a built-in one of its name.
pub fn levels_of(game: &str, given: &Given) -> Vec<LevelEntry> {
    let game_pack = installed_game(game, given);
    let is_given_game = |pack: &Pack| pack.record.is_none() && pack.rules_of().as_deref() == Some(game);
    let (own_packs, others): (Vec<_>, Vec<_>) =
        known_packs(given).into_iter().partition(|pack| is_given_game(pack));
    let on_disk = local_folder(LEVELS, game).into_iter().flat_map(|folder| {
        names_in(&folder)
            .into_iter()
            .filter_map(move |name| LevelEntry::new(game, &name, Location::Disk(folder.join(&name))))
    });
    let built_in = stock::files(&stock::LEVELS, game)
        .filter_map(|(name, bytes)| LevelEntry::new(game, name, Location::BuiltIn(name, bytes)));
    let of_pack = |pack: &Arc<Pack>| pack.levels_of(game, given);
    let own = own_packs
        .iter()
        .flat_map(of_pack)
        .chain(on_disk)
        .chain(built_in)
        .chain(game_pack.iter().flat_map(of_pack));
    let mut levels: Vec<LevelEntry> = Vec::new();
    for level in own {
        match levels.iter_mut().find(|known| known.name == level.name) {
            Some(known) => known.order = known.order.min(level.order),
            None => levels.push(level),
        }
    }
    levels.sort_by(|a, b| (a.order, &a.name).cmp(&(b.order, &b.name)));
    let mut names: BTreeSet<String> = levels.iter().map(|level| level.name.clone()).collect();
    for pack in others.iter().filter(|pack| game_pack.as_ref().is_none_or(|own| own.name != pack.name)) {
        for mut level in of_pack(pack) {
            if !names.insert(level.name.clone()) {
                level.name = format!("{}/{}", pack.name, level.name);
            }
            levels.push(level);
        }
    }
    levels
}

/// The folder of the pack that a level file is in, if it has a manifest.
pub(super) fn pack_around(level: &Path) -> Option<PathBuf> {
    let full = locate(level).filter(|path| path.is_file())?.canonicalize().ok()?;
    let folder = full
        .parent()
        .filter(|folder| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(LEVELS)))?;
    let root = folder.parent().filter(|root| names_in(root).iter().any(|name| is_manifest(name)))?;
    // As the user wrote it where that can be, because messages show it.
    let written = level
        .parent()
        .and_then(Path::parent)
        .filter(|path| path.canonicalize().is_ok_and(|real| real == root));
    Some(written.unwrap_or(root).to_path_buf())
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
        if is_zip(name) {
            return Err(Problem::input(format!("`{name}` is a pack, not a level"))
                .fix(format!("name a level or a game, and add `--with {name}`")));
        }
        let full = path.canonicalize().unwrap_or_else(|_| path.clone());
        let folder = games.into_iter().find(|game| {
            full.parent().is_some_and(|folder| folder.ends_with(Path::new("levels").join(game)))
        });
        return Ok((parse_level(&read_file(&path, limits::LEVEL_BYTES)?)?, folder));
    }
    let lower = folded(name).replace('\\', "/");
    let (game, level) = lower.split_once('/').unwrap_or((&lower, ""));
    if games.iter().any(|known| known == game) {
        let levels = levels_of(game, given);
        // A pack's levels never become the one that the game's bare name starts.
        let is_own = |entry: &LevelEntry| match &entry.location {
            Location::Pack(pack, _) => pack.rules_of().as_deref() == Some(game),
            _ => true,
        };
        let is_meant = |entry: &&LevelEntry| match level.split_once('/') {
            Some((pack, level)) => entry.is_in(pack, level),
            None => entry.name == level || (level.is_empty() && is_own(entry)),
        };
        if let Some(entry) = levels.iter().find(is_meant) {
            return Ok((entry.open()?, Some(game.to_string())));
        } else if level.is_empty() {
            return Ok((
                Level::new(File::new(game, ""), Contents::Entities(Vec::new())),
                Some(game.to_string()),
            ));
        }
    }
    if let Some(pack) = known_packs(given).iter().find(|pack| pack.name == game) {
        let mut levels = games.iter().flat_map(|game| pack.levels_of(game, given));
        if let Some(entry) = levels.find(|entry| level.is_empty() || entry.name == level) {
            return Ok((entry.open()?, Some(entry.game)));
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
