//! The starting files that a game's pack keeps in its `templates` folder.

use std::sync::Arc;

use super::decode::{names_in, read_file};
use super::scripts::local_folder;
use super::stock;
use crate::base::{File, Outcome, limits};

pub const FOLDER: &str = "templates";

/// One file of a template. `bird.rhai` is part of the template `bird`.
pub struct Template {
    pub what: String,
    pub extension: String,
    pub file: Arc<File>,
}

fn template(name: &str, file: Arc<File>) -> Option<Template> {
    let (what, extension) = name.split_once('.').filter(|(what, _)| !what.is_empty())?;
    Some(Template { what: what.to_lowercase(), extension: extension.to_lowercase(), file })
}

fn built_in(folder: &str) -> Outcome<Vec<Template>> {
    let files = stock::files(&stock::SCRIPTS, folder);
    files
        .filter_map(|(name, bytes)| {
            stock::open(folder, name, bytes).map(|file| template(name, file)).transpose()
        })
        .collect()
}

/// A game's templates. One on disk takes the place of a built-in one of its name.
pub fn of_game(game: &str) -> Outcome<Vec<Template>> {
    let mut templates = Vec::new();
    if let Some(folder) = local_folder("scripts", game).map(|folder| folder.join(FOLDER)) {
        for name in names_in(&folder).into_iter().filter(|name| !name.starts_with('.')) {
            templates.extend(template(&name, read_file(&folder.join(&name), limits::SCRIPT_BYTES)?));
        }
    }
    let mut stock = built_in(&format!("{game}/{FOLDER}"))?;
    stock.retain(|stock| templates.iter().all(|own| own.what != stock.what));
    templates.extend(stock);
    Ok(templates)
}

/// The files of a new game.
pub fn for_new_game() -> Outcome<Vec<Template>> {
    built_in(FOLDER)
}
