//! The scripts and levels that are built into the binary.

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::decode::decode;
use super::names::TEMPLATES;
use crate::base::{File, Outcome};

pub static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
pub static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

fn last_part(path: &'static std::path::Path) -> &'static str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or("")
}

pub fn games() -> impl Iterator<Item = &'static str> {
    SCRIPTS.dirs().map(|folder| last_part(folder.path())).filter(|name| *name != TEMPLATES)
}

pub fn is_built_in(game: &str) -> bool {
    games().any(|name| name == game)
}

/// The name and bytes of each file directly in a folder such as `birds`.
pub fn files(
    root: &'static Dir,
    folder: &str,
) -> impl Iterator<Item = (&'static str, &'static [u8])> + use<> {
    directory(root, folder)
        .into_iter()
        .flat_map(Dir::files)
        .map(|file| (last_part(file.path()), file.contents()))
}

/// `Dir::get_dir` would search every other game's files first.
fn directory(root: &'static Dir, folder: &str) -> Option<&'static Dir<'static>> {
    let folder = folder.trim_end_matches('/');
    let top = root.dirs().find(|top| folder.split('/').next() == top.path().to_str())?;
    if folder.contains('/') { top.get_dir(folder) } else { Some(top) }
}

/// The bytes at a path such as `birds/red.rhai`.
pub fn script(game: &str, path: &str) -> Option<&'static [u8]> {
    directory(&SCRIPTS, game)?.get_file(path).map(|file| file.contents())
}

/// What messages call a built-in file.
pub fn label(folder: &str, name: &str) -> String {
    format!("built-in/{folder}/{name}")
}

/// The scripts of a built-in game, for reading and copying.
pub fn stock_scripts(game: &str) -> Vec<Arc<File>> {
    files(&SCRIPTS, game).filter_map(|(name, bytes)| open(game, name, bytes).ok()).collect()
}

pub fn open(folder: &str, name: &str, bytes: &[u8]) -> Outcome<Arc<File>> {
    decode(&label(folder, name), bytes)
}
