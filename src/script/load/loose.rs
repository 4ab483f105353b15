//! Functions that belong to no kind, and that the host calls many times.

use super::parse::Script;
use crate::base::{File, Outcome};
use crate::script::run::engine;
use crate::script::{Origin, Runtime, Source};

impl Runtime {
    /// Loads code that sees the game's helpers, and that no script can reach.
    pub fn load_loose(&self, name: &str, code: &str) -> Outcome<Script> {
        let mut script =
            Script::parse(&engine::parser(), &Source::new("", File::new(name, code), Origin::With))?;
        self.evaluate(&mut script, &[])?;
        Ok(script)
    }
}
