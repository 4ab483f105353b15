//! Finds a shortest win by running the real scripts on the game's legal commands.
//!
//! A search has no clock and no threads. Its caller runs it a slice at a time, and may hand it a
//! [`Crew`] to share the work. Neither changes the answer.

mod explorer;
mod hint;
mod promise;
mod search;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use explorer::{Crew, Explored, Explorer, Job};
pub use hint::{Hint, HintSearch, Progress, hint};
pub use search::Search;

use crate::base::limits::MB;
use crate::base::text::{counted, grouped};
use crate::base::{Outcome, Problem};
use crate::sim::{Program, Sim, Snapshot};

/// What a search may use.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// Commands tried.
    pub tries: u64,
    /// Bytes of states, counted alike on every machine.
    pub memory: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { tries: 1_000_000, memory: 384 * MB }
    }
}

/// Why a search ended without a proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Tries,
    Memory,
    Cancelled,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Solution {
    /// `None` when the search was stopped first.
    pub winnable: Option<bool>,
    /// The shortest win, or with `winnable` unknown, the best one found.
    pub commands: Option<Vec<String>>,
    pub tried: u64,
    /// Every run of up to this many commands has been ruled out.
    pub ruled_out: usize,
    pub stopped: Option<Stop>,
    /// The first script error met. A command that fails counts as not allowed.
    pub error: Option<Problem>,
}

impl Solution {
    pub fn verdict(&self) -> String {
        let tried = grouped(self.tried);
        let (reason, advice) = match (self.stopped, &self.commands) {
            (None, Some(commands)) => {
                return format!("Par {}: no win is shorter. Tried {tried} commands.", commands.len());
            }
            (None, None) => {
                return format!(
                    "This level cannot be won. Tried {tried} commands, which is all that there are."
                );
            }
            (Some(Stop::Tries), _) => ("The budget ran out", " Try a larger --budget."),
            (Some(Stop::Memory), _) => ("The memory budget ran out", " Try a larger --memory."),
            (Some(Stop::Cancelled), _) => ("The search was stopped", ""),
        };
        let fewest = counted(self.ruled_out + 1, "command");
        let ending = match &self.commands {
            Some(commands) => format!(". This one takes {}, and is not proven shortest.", commands.len()),
            None => format!(", and none was found.{advice}"),
        };
        format!("{reason} after {tried} tries. No win takes fewer than {fewest}{ending}")
    }

    pub fn to_json(&self) -> serde_json::Value {
        let stopped = self.stopped.map(|stop| match stop {
            Stop::Tries => "budget",
            Stop::Memory => "memory",
            Stop::Cancelled => "cancelled",
        });
        serde_json::json!({
            "format": 1,
            "winnable": self.winnable,
            "par": self.commands.as_ref().filter(|_| self.winnable == Some(true)).map(Vec::len),
            "commands": self.commands,
            "proven": self.winnable.is_some(),
            "tried": self.tried,
            "stopped": stopped,
        })
    }
}

/// Where a search starts. It can be sent to another thread.
#[derive(Clone)]
pub struct Start {
    program: Arc<Program>,
    seed: u64,
    snapshot: Snapshot,
    likeness: promise::Likeness,
    gives_hints: bool,
}

impl Start {
    pub fn at(sim: &Sim) -> Outcome<Self> {
        if sim.legal_commands()?.is_none() && !hint::is_given_by(sim) {
            return Err(no_legal_commands());
        }
        Ok(Self {
            program: sim.program().clone(),
            seed: sim.seed(),
            snapshot: sim.snapshot(),
            likeness: promise::Likeness::of(sim),
            gives_hints: hint::is_given_by(sim),
        })
    }

    fn sim(&self) -> Outcome<Sim> {
        let mut sim = Sim::load(self.program.clone(), self.seed)?;
        sim.restore(&self.snapshot);
        sim.read_commands().map(|()| sim)
    }
}

fn no_legal_commands() -> Problem {
    Problem::script("this game does not list its legal commands")
        .fix("add `fn legal_commands()` to game.rhai")
}
