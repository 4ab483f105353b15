//! What a run's scripts are loaded from.

use std::sync::Arc;

use crate::base::{File, Place};
use crate::world::Value;

/// The kind, and the role, of `game.rhai`.
pub const GAME: &str = "game";

/// Where a script was found, from the strongest claim on its name to the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    With,
    Level,
    Local,
    BuiltIn,
    Installed,
}

impl Origin {
    pub fn name(self) -> &'static str {
        match self {
            Self::With => "with",
            Self::Level => "level",
            Self::Local => "local",
            Self::BuiltIn => "built-in",
            Self::Installed => "installed",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    /// The file's name in lower case, without `.rhai`.
    pub kind: String,
    pub file: Arc<File>,
    pub origin: Origin,
}

/// A name written in a level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub place: Place,
}

/// A level's value for one setting of one script.
#[derive(Debug, Clone, PartialEq)]
pub struct Override {
    pub kind: Word,
    pub name: Word,
    pub value: Value,
}
