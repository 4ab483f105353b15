//! A hint for a player: the game's own if it gives them, or else the start of a short search's win.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::{Budget, Search, Solution, Start};
use crate::base::limits::MB;
use crate::base::text::{counted, printable};
use crate::base::{Outcome, Problem};
use crate::sim::Sim;
use crate::world::{Status, Value};

/// A search sees the whole state, so a game that hides some of it gives its hints through this hook.
const HOOK: &str = "player_hint";
/// For a search that a player is waiting for, on a board of up to `SMALL_BOARD` entities.
const HINT_BUDGET: Budget = Budget { tries: 120_000, memory: 128 * MB };
const SMALL_BOARD: u64 = 16;
/// Tries between looks at `Progress`.
const SLICE: u64 = 64;

pub(super) fn is_given_by(sim: &Sim) -> bool {
    sim.catalog().scripts[sim.catalog().game].function(HOOK, 0).is_some()
}

#[derive(Clone)]
pub struct Hint(Advice);

#[derive(Clone)]
enum Advice {
    Searched(Solution),
    Given { command: Option<String>, text: String },
}

pub struct HintSearch {
    start: Start,
    search: Search,
}

impl HintSearch {
    pub fn new(start: &Start) -> Self {
        // A large board makes each try slower.
        let population = (start.snapshot.world.population() as u64).max(SMALL_BOARD);
        let budget = Budget { tries: HINT_BUDGET.tries * SMALL_BOARD / population, ..HINT_BUDGET };
        Self { start: start.clone(), search: Search::new(start, budget) }
    }

    /// Tries at most this many more commands, and gives the hint once there is one.
    pub fn advance(&mut self, tries: u64) -> Outcome<Option<Hint>> {
        if self.start.gives_hints && self.start.snapshot.world.header.status == Status::Playing {
            return self.start.sim()?.ask(HOOK, &[], read_hint);
        }
        Ok(self.search.advance(tries)?.map(|solution| Hint(Advice::Searched(solution))))
    }

    pub fn tried(&self) -> u64 {
        self.search.tried()
    }
}

fn read_hint(answer: Value) -> Outcome<Hint> {
    let parts = match &answer {
        Value::Nothing => Some((None, "There is no hint here.")),
        Value::Array(pair) if pair.len() == 2 => {
            pair[0].text().zip(pair[1].text()).map(|(command, text)| (Some(command), text))
        }
        other => other.text().map(|text| (None, text)),
    };
    let (command, text) = parts.ok_or_else(|| {
        Problem::script(format!(
            "`{HOOK}` must return `[command, reason]`, or only text, not {}",
            answer.sort()
        ))
    })?;
    Ok(Hint(Advice::Given { command: command.map(printable), text: printable(text) }))
}

/// Lets another thread follow `hint`, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    pub tried: AtomicU64,
    pub cancelled: AtomicBool,
}

/// Runs a `HintSearch` to its end.
pub fn hint(start: &Start, progress: &Progress) -> Outcome<Hint> {
    let _spares = crate::base::Spares::keep();
    let mut search = HintSearch::new(start);
    while !progress.cancelled.load(Ordering::Relaxed) {
        if let Some(hint) = search.advance(SLICE)? {
            return Ok(hint);
        }
        progress.tried.store(search.tried(), Ordering::Relaxed);
    }
    Ok(Hint(Advice::Searched(search.search.stop())))
}

impl Hint {
    pub fn command(&self) -> Option<&str> {
        match &self.0 {
            Advice::Searched(solution) => solution.commands.as_ref()?.first().map(String::as_str),
            Advice::Given { command, .. } => command.as_deref(),
        }
    }

    /// The rest of the same win, if the player took its advice. A new search could lead in circles.
    pub fn after(mut self, played: &str) -> Option<Self> {
        let is_followed = self.command() == Some(played);
        match &mut self.0 {
            Advice::Searched(Solution { commands: Some(commands), .. }) if is_followed => commands.remove(0),
            _ => return None,
        };
        Some(self)
    }

    pub fn sentence(&self) -> String {
        let solution = match &self.0 {
            Advice::Searched(solution) => solution,
            Advice::Given { command: Some(command), text } => return format!("Hint: `{command}`. {text}"),
            Advice::Given { text, .. } => return text.clone(),
        };
        let moves = counted(solution.commands.as_ref().map_or(0, Vec::len), "move");
        match (self.command(), solution.winnable) {
            (Some(command), Some(_)) => {
                format!("Hint: `{command}`. The shortest win from here takes {moves}.")
            }
            (Some(command), None) => {
                format!("Hint: `{command}`. It starts a win in {moves}, which may not be the shortest.")
            }
            (None, _) if solution.commands.is_some() => "You have already won.".to_string(),
            (None, Some(_)) => "This cannot be won from here. Undo or restart.".to_string(),
            (None, None) => "No win was found in a quick search.".to_string(),
        }
    }
}
