//! What an installed pack's zip says of itself, which saves working that out at every start.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::text::folded;

/// Its name in the zip.
pub const RECORD: &str = ".installed.json";
const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    pub games: BTreeSet<String>,
    /// The game of each script and level, by its path in lower case.
    files: BTreeMap<String, String>,
}

impl Record {
    /// `main` is the game of the pack as a whole, if it has one.
    pub fn new(main: Option<String>, files: BTreeMap<String, String>) -> Self {
        Self { format: FORMAT, games: files.values().cloned().chain(main).collect(), files }
    }

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice::<Self>(bytes).ok().filter(|record| record.format == FORMAT)
    }

    pub fn is_for(&self, path: &str, game: &str) -> bool {
        self.files.get(&folded(path)).is_some_and(|own| own == game)
    }
}
