//! The starting files that a game's pack keeps in its `templates` folder.

use std::sync::Arc;

use super::given::Given;
use super::names::{TEMPLATES, split};
use super::scripts::{installed_game, local_folder};
use super::tree::Tree;
use crate::base::{File, Outcome, limits};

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

fn read(tree: &Tree, folder: &str) -> Outcome<Vec<Template>> {
    let open =
        |path: String| tree.file(&path, limits::SCRIPT_BYTES).map(|file| template(split(&path).1, file));
    tree.files_in(folder).into_iter().filter_map(|path| open(path).transpose()).collect()
}

/// A game's templates. One on disk takes the place of a built-in one of its name.
pub fn of_game(game: &str, given: &Given) -> Outcome<Vec<Template>> {
    let local =
        local_folder("scripts", game, given).map(|folder| Tree::Folder(given.storage.clone(), folder));
    let of_pack = given.packs.iter().find(|pack| pack.rules_of().as_deref() == Some(game)).cloned();
    let of_pack = of_pack.or_else(|| installed_game(game, given)).map(|pack| pack.tree.clone());
    let mut templates: Vec<Template> = Vec::new();
    for tree in local.into_iter().chain([Tree::BuiltIn(game.to_string())]).chain(of_pack) {
        let mut more = read(&tree, TEMPLATES)?;
        more.retain(|other| templates.iter().all(|own| own.what != other.what));
        templates.extend(more);
    }
    Ok(templates)
}

/// The files of a new game.
pub fn for_new_game() -> Outcome<Vec<Template>> {
    read(&Tree::BuiltIn(TEMPLATES.to_string()), "")
}
