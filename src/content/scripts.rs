//! Gathers a game's scripts in search order. The first file of a name wins.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::decode::{locate, names_in, not_found, read_file};
use super::stock;
use crate::base::{Outcome, Problem, limits};
use crate::script::{GAME, Origin, Source};

/// The files and folders given with `--with`.
#[derive(Debug, Clone, Default)]
pub struct Given {
    pub sources: Vec<Source>,
    /// The name of the game that one of them defines, which is the name of its folder.
    pub game: Option<String>,
    pub folders: Vec<PathBuf>,
}

/// The kind that a file's name gives, if it is a script.
pub fn kind_of(file_name: &str) -> Option<String> {
    let lower = file_name.to_lowercase();
    let stem = lower.strip_suffix(".txt").unwrap_or(&lower).strip_suffix(".rhai")?;
    let is_ours = !stem.is_empty() && !stem.starts_with(['.', '~', '#']) && !stem.ends_with(".d");
    // A kind is typed as one word in commands and levels.
    let in_word = |c: char| !c.is_whitespace() && !c.is_control() && !matches!(c, ',' | ';' | '#' | '"');
    is_ours.then(|| stem.trim().chars().map(|c| if in_word(c) { c } else { '_' }).collect())
}

fn read_script(path: &Path, kind: String, origin: Origin) -> Outcome<Source> {
    Ok(Source::new(kind, read_file(path, limits::SCRIPT_BYTES)?, origin))
}

fn read_folder(folder: &Path, origin: Origin) -> Outcome<Vec<Source>> {
    let scripts = names_in(folder).into_iter().filter_map(|name| Some((kind_of(&name)?, folder.join(name))));
    scripts.filter(|(_, path)| path.is_file()).map(|(kind, path)| read_script(&path, kind, origin)).collect()
}

fn folder_name(folder: &Path) -> String {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let full = folder.canonicalize().unwrap_or_else(|_| folder.to_path_buf());
    full.file_name().map_or(GAME.to_string(), |name| name.to_string_lossy().to_lowercase())
}

impl Given {
    pub fn read(paths: &[PathBuf]) -> Outcome<Self> {
        let mut given = Self::default();
        for path in paths {
            let path = locate(path).ok_or_else(|| not_found(path))?;
            let (sources, folder) = if path.is_dir() {
                given.folders.push(path.clone());
                (read_folder(&path, Origin::With)?, path.as_path())
            } else {
                let kind =
                    kind_of(&path.file_name().unwrap_or_default().to_string_lossy()).ok_or_else(|| {
                        Problem::input(format!("`{}` is not a script", path.display()))
                            .fix("a script is plain text, and its name ends in `.rhai`")
                    })?;
                (vec![read_script(&path, kind, Origin::With)?], path.parent().unwrap_or(Path::new("")))
            };
            if sources.iter().any(|source| source.kind == GAME) {
                given.game.get_or_insert_with(|| folder_name(folder));
            }
            given.sources.extend(sources);
        }
        Ok(given)
    }
}

/// The folder for a game under `./scripts` or `./levels`, in any letter case.
pub fn local_folder(root: &str, game: &str) -> Option<PathBuf> {
    locate(&Path::new(root).join(game)).filter(|folder| folder.is_dir())
}

/// The names of all the games in reach, sorted.
pub fn games(given: &Given) -> Vec<String> {
    let root = locate(Path::new("scripts")).unwrap_or_default();
    let has_rules =
        |name: &String| names_in(&root.join(name)).iter().any(|file| kind_of(file).as_deref() == Some(GAME));
    let local = root
        .is_dir()
        .then(|| names_in(&root))
        .into_iter()
        .flatten()
        .filter(|name| name != super::templates::FOLDER)
        .filter(has_rules)
        .map(|name| name.to_lowercase());
    let names: BTreeSet<String> =
        stock::games().map(str::to_string).chain(local).chain(given.game.clone()).collect();
    names.into_iter().collect()
}

/// A game's own scripts: those under `./scripts`, then the built-in ones.
pub fn own_sources(game: &str) -> Outcome<Vec<Source>> {
    let mut sources =
        local_folder("scripts", game).map_or(Ok(Vec::new()), |folder| read_folder(&folder, Origin::Local))?;
    for (name, bytes) in stock::files(&stock::SCRIPTS, game) {
        if let Some(kind) = kind_of(name) {
            sources.push(Source::new(kind, stock::open(game, name, bytes)?, Origin::BuiltIn));
        }
    }
    Ok(sources)
}

pub fn sources_for(game: &str, given: &Given) -> Outcome<Vec<Source>> {
    let mut seen = BTreeSet::new();
    let all = given.sources.iter().cloned().chain(own_sources(game)?);
    Ok(all.filter(|source| seen.insert(source.kind.clone())).collect())
}
