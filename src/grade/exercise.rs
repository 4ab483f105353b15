//! One script of an assignment, and what students write in it.

use serde::{Deserialize, Serialize};

use super::reference::anatomy::{OBSERVE, RANDOM_BOARD};
use super::reference::parts::{self, Sort};
use crate::base::{Outcome, text};
use crate::script::{self, GAME, TEST_FILE};
use crate::sim::Sim;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Exercise {
    /// Its path without `.rhai`.
    pub kind: String,
    pub role: Option<String>,
    pub has_entities: bool,
    role_hooks: Vec<String>,
    pub role_fields: Vec<String>,
    /// The functions that students write, as they stand after `fn`.
    pub signatures: Vec<String>,
    /// What students get. It is `None` for a file that only the solution imports.
    pub starter: Option<String>,
    /// Whether the instructor's copy is the one that is graded.
    pub is_fixed: bool,
    /// The reference's own functions that its random boards call, lifted out.
    pub board_code: String,
    pub has_own_observe: bool,
}

pub fn is_test_file(name: &str) -> bool {
    name == TEST_FILE || name.starts_with("tests/")
}

impl Exercise {
    /// What the game says of a loaded script.
    pub fn of(sim: &Sim, kind: &str) -> Outcome<Self> {
        let bare = Self { kind: kind.to_string(), has_entities: true, ..Self::default() };
        if kind == TEST_FILE {
            return Ok(bare);
        }
        let (catalog, id) = (sim.catalog(), sim.catalog().kind(kind)?);
        let role = catalog.role_of(id);
        Ok(Self {
            role: role.map(|role| role.name.to_string()).or((kind == GAME).then(|| GAME.to_string())),
            has_entities: catalog.kinds[id].has_entities,
            role_hooks: role.iter().flat_map(|role| &role.hooks).map(|hook| hook.name.clone()).collect(),
            role_fields: role.iter().flat_map(|role| role.fields.keys()).map(ToString::to_string).collect(),
            ..bare
        })
    }

    pub fn file_name(&self) -> String {
        format!("{}.rhai", self.kind)
    }

    /// Its name without any folder.
    pub fn stem(&self) -> &str {
        self.kind.rsplit('/').next().unwrap_or(&self.kind)
    }

    pub fn is_hook(&self, name: &str) -> bool {
        // The game's own hooks, such as `status`, are ordinary names in any other file.
        let is_general = match self.kind == GAME {
            true => ![OBSERVE, RANDOM_BOARD].contains(&name),
            false => name == "look" || name.starts_with("on_"),
        };
        (is_general && script::is_host_hook(name)) || self.role_hooks.iter().any(|hook| hook == name)
    }

    pub fn asks_for(&self, name: &str) -> bool {
        self.signatures.iter().any(|signature| signature.split('(').next() == Some(name))
    }

    /// Whether a text seems to define one of the hooks or functions. It need not parse.
    pub fn is_answered_by(&self, text: &str) -> bool {
        let words = || text::words(text);
        let is_wanted = |name: &str| self.is_hook(name) || self.asks_for(name);
        words().zip(words().skip(1)).any(|(first, name)| first == "fn" && is_wanted(name))
    }

    /// Whether a text has the functions to write, as empty as they were handed out, and no others.
    pub fn is_unstarted(&self, text: &str) -> bool {
        let (parts, starter) =
            (parts::split(text).list, parts::split(self.starter.as_deref().unwrap_or("")).list);
        let is_as_given = |part: &parts::Part| match self.asks_for(part.name) {
            true => part.is_empty(),
            false => part.is_test() || starter.iter().any(|given| given.name == part.name),
        };
        let mut functions = parts.iter().filter(|part| part.sort == Sort::Function);
        functions.clone().any(|part| self.asks_for(part.name)) && functions.all(is_as_given)
    }
}
