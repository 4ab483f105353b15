//! Finds a level by its path or its name, and lists a game's levels in playing order.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::given::Given;
use super::level_file::parse_level;
use super::names::{LEVELS, is_manifest, is_packed, level_name, split};
use super::pack::Pack;
use super::scripts::{games, installed_game, known_packs, local_folder};
use super::storage::{Storage, Stored};
use super::{detect, stock};
use crate::base::text::{folded, nearest};
use crate::base::{File, Ordered, Outcome, Problem, limits};
use crate::sim::{Contents, Level};

#[derive(Debug, Clone)]
enum Location {
    Local(Arc<dyn Storage>, PathBuf),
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

    /// What messages call its file.
    pub fn label(&self) -> String {
        match &self.location {
            Location::Local(_, path) => path.display().to_string(),
            Location::BuiltIn(name, _) => stock::label(&self.game, name),
            Location::Pack(pack, path) => pack.label(path),
        }
    }

    fn is_in(&self, pack: &str, name: &str) -> bool {
        self.pack() == Some(pack) && split(&self.name).1 == name
    }

    pub fn open(&self) -> Outcome<Level> {
        match &self.location {
            Location::Local(storage, path) => parse_level(&storage.read_file(path, limits::LEVEL_BYTES)?),
            Location::BuiltIn(name, bytes) => parse_level(&stock::open(&self.game, name, bytes)?),
            Location::Pack(pack, path) => pack.level(path),
        }
    }
}

impl Pack {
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
        levels.order_by(|a, b| (a.order, &a.name).cmp(&(b.order, &b.name)));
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
    let local = local_folder(LEVELS, game, given).into_iter().flat_map(|folder| {
        given.storage.names_in(&folder).into_iter().filter_map(move |name| {
            let path =
                Some(folder.join(&name)).filter(|path| given.storage.entry(path) != Some(Stored::Stream))?;
            LevelEntry::new(game, &name, Location::Local(given.storage.clone(), path))
        })
    });
    let built_in = stock::files(&stock::LEVELS, game)
        .filter_map(|(name, bytes)| LevelEntry::new(game, name, Location::BuiltIn(name, bytes)));
    let of_pack = |pack: &Arc<Pack>| pack.levels_of(game, given);
    let own = own_packs
        .iter()
        .flat_map(of_pack)
        .chain(local)
        .chain(built_in)
        .chain(game_pack.iter().flat_map(of_pack));
    let mut levels: Vec<LevelEntry> = Vec::new();
    for level in own {
        match levels.iter_mut().find(|known| known.name == level.name) {
            Some(known) => known.order = known.order.min(level.order),
            None => levels.push(level),
        }
    }
    levels.order_by(|a, b| (a.order, &a.name).cmp(&(b.order, &b.name)));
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
pub(super) fn pack_around(level: &Path, storage: &Arc<dyn Storage>) -> Option<PathBuf> {
    let full = storage.real_path(&storage.locate(level).filter(|path| storage.is_file(path))?)?;
    let folder = full
        .parent()
        .filter(|folder| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(LEVELS)))?;
    let root = folder.parent().filter(|root| storage.names_in(root).iter().any(|name| is_manifest(name)))?;
    // As the user wrote it where that can be, because messages show it.
    let written = level
        .parent()
        .and_then(Path::parent)
        .filter(|path| storage.real_path(path).is_some_and(|real| real == root));
    Some(written.unwrap_or(root).to_path_buf())
}

/// The level that a user named, and the game that it was listed under.
pub fn find(name: &str, given: &Given) -> Outcome<(Level, Option<String>)> {
    let (storage, path, games) = (&given.storage, Path::new(name), games(given));
    if let Some(path) = (storage.locate(path)).filter(|path| {
        !storage.is_folder(path) && (path == Path::new(name) || !games.contains(&name.to_lowercase()))
    }) {
        if is_packed(name) {
            return Err(Problem::input(format!("`{name}` is a pack, not a level"))
                .fix(format!("name a level or a game, and add `--with {name}`")));
        }
        let full = storage.real_path(&path).unwrap_or_else(|| path.clone());
        let folder = games.into_iter().find(|game| {
            full.parent().is_some_and(|folder| folder.ends_with(Path::new("levels").join(game)))
        });
        return Ok((parse_level(&storage.read_file(&path, limits::LEVEL_BYTES)?)?, folder));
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
    for pack in &given.packs {
        if let Some(path) = pack.loose_level_files().iter().find(|path| folded(path) == lower) {
            return Ok((pack.level(path)?, pack.game()));
        }
    }
    Err(no_such_level(name, &games, given))
}

fn no_such_level(name: &str, games: &[String], given: &Given) -> Problem {
    let path = Path::new(name);
    if given.storage.is_folder(path) {
        return Problem::input(format!("`{name}` is a folder, not a level"))
            .fix(format!("name a level or a game, and add `--with {name}`"));
    }
    let as_file = given.storage.not_found(path);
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
