//! Which of a folder's scripts are loaded beside the one that is tested or checked.
//!
//! Loading all of them for each takes time with the square of their number. That is nothing for
//! a pack, but too much for a whole class's files, which have no need of each other.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::text::folded;
use crate::script::{GAME, Source};

/// The most scripts of one folder that all see each other.
const FOLDER_SCRIPTS: usize = 100;

pub struct Company<'a> {
    all: &'a [Source],
    /// In a large folder, the scripts by each of the names that they may go by.
    by_name: Option<BTreeMap<&'a str, Vec<usize>>>,
}

impl<'a> Company<'a> {
    pub fn new(all: &'a [Source]) -> Self {
        // A game may use any of its kinds without naming it.
        let is_large = all.len() > FOLDER_SCRIPTS && all.iter().all(|source| source.kind != GAME);
        let mut by_name: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, source) in all.iter().enumerate().filter(|_| is_large) {
            let aliases = source.file.text.split_once("ALIASES").and_then(|(_, rest)| rest.split(']').next());
            for name in aliases.into_iter().flat_map(names).chain([source.kind.as_str()]) {
                by_name.entry(name).or_default().push(index);
            }
        }
        Self { all, by_name: is_large.then_some(by_name) }
    }

    pub fn is_large(&self) -> bool {
        self.by_name.is_some()
    }

    /// The places of the scripts that go with one. In a large folder they are those that replace one
    /// of the game's own, those that it names, and those that these name in turn.
    pub fn of(&self, source: &Source, of_game: &[Source]) -> Vec<usize> {
        let Some(by_name) = &self.by_name else { return (0..self.all.len()).collect() };
        let code = |source: &Source| {
            let files = source.imports.iter().map(|import| &import.file).chain([&source.file]);
            files.map(|file| folded(&file.text)).collect::<Vec<_>>()
        };
        let (mut found, mut texts) = (BTreeSet::new(), code(source));
        texts.extend(of_game.iter().map(|own| own.kind.clone()));
        while let Some(text) = texts.pop() {
            for &index in names(&text).filter_map(|name| by_name.get(name)).flatten() {
                if found.insert(index) {
                    texts.extend(code(&self.all[index]));
                }
            }
        }
        found.into_iter().collect()
    }
}

/// Whatever could be a kind's name in quotes or in a command.
fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "\"`,;/\\".contains(c))
}
