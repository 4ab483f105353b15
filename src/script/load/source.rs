//! What a run's scripts are loaded from.

use std::sync::Arc;

use super::art::ArtFile;
use crate::base::text::printable;
use crate::base::{File, Place, Problem};
use crate::world::Value;

/// The kind, and the role, of `game.rhai`.
pub const GAME: &str = "game";

/// The folder of a pack whose scripts are there to be imported.
pub const LIBRARY_FOLDER: &str = "lib";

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
    /// The file's name in lower case, without `.rhai`. It is `pack/name` if another file has `name`.
    pub kind: String,
    pub file: Arc<File>,
    pub origin: Origin,
    /// The pack that it is part of. `pack/name` always means this kind.
    pub pack: Option<String>,
    /// Every file that it imports, directly or through another.
    pub imports: Vec<Import>,
    /// The art file beside it. No run depends on it, so it is in no replay.
    pub art: Option<Arc<ArtFile>>,
    /// The library that runs its hooks. `file` then holds the kind's settings, fields and hook names.
    pub plugin: Option<Plugin>,
    /// Why it, or a file that it imports, could not be read. It is then set aside.
    pub fault: Option<Problem>,
    /// Whether it takes the place of a different built-in script.
    pub replaces_stock: bool,
}

impl Source {
    /// Its `//!` lines.
    pub fn help(&self) -> Vec<String> {
        let lines = self.file.text.lines().filter_map(|line| line.trim_start().strip_prefix("//!"));
        lines.map(|line| printable(line.trim())).collect()
    }

    pub fn new(kind: impl Into<String>, file: Arc<File>, origin: Origin) -> Self {
        Self {
            kind: kind.into(),
            file,
            origin,
            pack: None,
            imports: Vec::new(),
            art: None,
            plugin: None,
            fault: None,
            replaces_stock: false,
        }
    }

    /// `pack/name`, for a kind that is in a pack and goes by its short name.
    pub fn full_name(&self) -> Option<String> {
        self.pack.as_ref().filter(|_| !self.kind.contains('/')).map(|pack| format!("{pack}/{}", self.kind))
    }

    pub fn is_called(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.kind == name || (name.contains('/') && self.full_name() == Some(name))
    }
}

/// A file that `import` can reach.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    /// Its path from the folder of the script that it came with, in lower case and without `.rhai`.
    pub name: String,
    pub file: Arc<File>,
    /// The library that runs its functions.
    pub plugin: Option<Plugin>,
}

/// One build of a native plugin.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plugin {
    pub name: String,
    /// Of the library's file, in lower-case hexadecimal.
    pub sha256: String,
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
