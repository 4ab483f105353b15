//! Finds the art file that goes with a script.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::names::{kind_of, split};
use super::tree::Tree;
use crate::base::limits;
use crate::base::text::folded;
use crate::script::{ArtFile, Source};

/// The settings whose change a stock picture would hide.
const HIDDEN_BY_ART: [&str; 5] = ["SPRITE", "SHAPE", "GLYPH", "BACKGROUND", "GROUND"];

/// The kind that a file's name gives, if it is art.
pub fn art_kind(file_name: &str) -> Option<String> {
    let lower = folded(file_name);
    kind_of(&format!("{}.rhai", lower.strip_suffix(".txt").unwrap_or(&lower).strip_suffix(".art")?))
}

/// The art files at the top of a tree.
pub struct ArtFolder<'a> {
    tree: &'a Tree,
    paths: BTreeMap<String, String>,
}

impl<'a> ArtFolder<'a> {
    pub fn of(tree: &'a Tree) -> Self {
        let paths = tree.files_in("").into_iter().filter_map(|path| Some((art_kind(split(&path).1)?, path)));
        Self { tree, paths: paths.collect() }
    }

    pub fn read(&self, kind: &str) -> Option<Arc<ArtFile>> {
        let path = self.paths.get(kind)?;
        Some(match self.tree.file(path, limits::SCRIPT_BYTES) {
            Ok(file) => ArtFile::new(file),
            Err(problem) => ArtFile::unreadable(&self.tree.label(path), problem),
        })
    }
}

/// Gives a copy of a stock script the stock art, as long as the copy has not changed how it looks.
pub fn lend_stock_art(game: &str, sources: &mut [Source]) {
    let stock = Tree::BuiltIn(game.to_string());
    let folder = ArtFolder::of(&stock);
    for source in
        sources.iter_mut().filter(|source| source.art.is_none() && folder.paths.contains_key(&source.kind))
    {
        let original = stock.file(&format!("{}.rhai", source.kind), limits::SCRIPT_BYTES);
        if original.is_ok_and(|original| outward(&original.text) == outward(&source.file.text)) {
            source.art = folder.read(&source.kind);
        }
    }
}

/// What a script writes for each setting that art would hide, without its spaces.
fn outward(code: &str) -> [Option<String>; 5] {
    HIDDEN_BY_ART.map(|name| {
        let written = code.split_once(&format!("const {name} "))?.1.split(';').next()?;
        Some(written.split_whitespace().collect())
    })
}
