//! Finds a shortest win by running the real scripts on the game's legal commands.
//!
//! It searches breadth first and merges equal states. If that uses up its share of the budget,
//! the rest goes to beam searches of growing width, whose win need not be the shortest.

mod promise;
mod workers;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use self::workers::{Child, Workers};
use crate::base::{Outcome, Problem};
use crate::sim::{Program, Sim, Snapshot};
use crate::world::Status;

/// Commands tried, unless the user gives another number.
pub const DEFAULT_BUDGET: u64 = 1_000_000;
/// Entities held in the states that wait to be searched. It bounds memory to about 1 GB.
const WAITING_ENTITIES: usize = 8_000_000;
/// What a waiting state's own size counts for, in entities.
const STATE_WEIGHT: usize = 8;
/// The most states searched between looks at the budget.
const BATCH: usize = 256;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    /// `None` when the budget ran out first.
    pub winnable: Option<bool>,
    /// The shortest win, or with `winnable` unknown, the best one found.
    pub commands: Option<Vec<String>>,
    pub tried: u64,
    /// Every run of up to this many commands has been ruled out.
    pub ruled_out: usize,
    /// The first script error met. A command that fails counts as not allowed.
    pub error: Option<Problem>,
}

/// Lets another thread follow a search, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    pub tried: AtomicU64,
    pub depth: AtomicU64,
    pub cancelled: AtomicBool,
}

/// Where a search starts. It can be sent to another thread.
#[derive(Clone)]
pub struct Start {
    program: Arc<Program>,
    seed: u64,
    snapshot: Snapshot,
    detail: crate::sim::Detail,
    /// The entities that waiting states may hold.
    pub(super) room: usize,
}

impl Start {
    pub fn at(sim: &Sim) -> Outcome<Self> {
        if sim.legal_commands()?.is_none() {
            return Err(Problem::script("this game does not list its legal commands")
                .fix("add `fn legal_commands()` to game.rhai"));
        }
        Ok(Self {
            program: sim.program().clone(),
            seed: sim.seed(),
            snapshot: sim.snapshot(),
            detail: promise::detail_needed(sim),
            room: WAITING_ENTITIES,
        })
    }
}

struct Search<'a> {
    start: &'a Start,
    workers: Workers,
    progress: &'a Progress,
    tried: u64,
    error: Option<Problem>,
}

enum Ending {
    Won(Vec<String>),
    /// No state is left to search.
    Exhausted,
    /// Out of budget, with this many layers searched whole.
    Stopped(usize),
}

pub fn solve(start: &Start, budget: u64, progress: &Progress) -> Outcome<Solution> {
    let status = start.snapshot.world.header.status;
    let mut solution = Solution {
        winnable: Some(status == Status::Won),
        commands: (status == Status::Won).then(Vec::new),
        tried: 0,
        ruled_out: 0,
        error: None,
    };
    if status != Status::Playing {
        return Ok(solution);
    }
    std::thread::scope(|scope| {
        let mut search =
            Search { start, workers: Workers::start(scope, start)?, progress, tried: 0, error: None };
        match search.layers(None, usize::MAX, budget - budget / 4)? {
            Ending::Won(commands) => {
                (solution.winnable, solution.ruled_out, solution.commands) =
                    (Some(true), commands.len() - 1, Some(commands))
            }
            Ending::Exhausted => {}
            Ending::Stopped(layers) => {
                solution.commands = search.beams(layers + 1, budget)?;
                solution.winnable =
                    solution.commands.as_ref().filter(|commands| commands.len() == layers + 1).map(|_| true);
                solution.ruled_out = layers;
            }
        }
        Ok(Solution { tried: search.tried, error: search.error, ..solution })
    })
}

impl Search<'_> {
    /// The best win from ever wider beams. None can be shorter than `floor`.
    fn beams(&mut self, floor: usize, budget: u64) -> Outcome<Option<Vec<String>>> {
        let mut best: Option<Vec<String>> = None;
        for width in (0..12).map(|power| 1 << (2 * power)) {
            let longest = best.as_ref().map_or(usize::MAX, |best| best.len() - 1);
            if longest < floor {
                break;
            }
            match self.layers(Some(width), longest, budget)? {
                Ending::Won(commands) => best = Some(commands),
                Ending::Exhausted => {}
                Ending::Stopped(_) => break,
            }
        }
        Ok(best)
    }

    /// Searches a layer at a time, keeping only the `width` most promising states if one is given.
    /// Children are merged in a fixed order, so the answer does not depend on the number of cores.
    fn layers(&mut self, width: Option<usize>, longest: usize, budget: u64) -> Outcome<Ending> {
        let mut seen =
            FxHashSet::from_iter([crate::sim::hash(&self.start.snapshot.world, self.start.detail)]);
        // How each state was reached: the state before it, and a command. The start has no entry.
        let mut trail: Vec<(Option<usize>, String)> = Vec::new();
        let mut layer: Vec<(Option<usize>, Snapshot)> = vec![(None, self.start.snapshot.clone())];
        let mut per_state = budget.max(1);
        for depth in 0..longest {
            self.progress.depth.store(depth as u64 + 1, Ordering::Relaxed);
            let (mut next, mut weight) = (Vec::new(), 0);
            let mut waiting = layer.into_iter().peekable();
            while waiting.peek().is_some() {
                if self.tried >= budget
                    || weight > self.start.room
                    || self.progress.cancelled.load(Ordering::Relaxed)
                {
                    return Ok(Ending::Stopped(depth));
                }
                // A batch is sized to fit what is left of both the budget and the memory.
                let size = STATE_WEIGHT + waiting.peek().map_or(0, |state| state.1.world.population());
                let room = (budget - self.tried).min((WAITING_ENTITIES / size) as u64).max(1);
                let (parents, batch): (Vec<Option<usize>>, Vec<Snapshot>) =
                    waiting.by_ref().take(((room / per_state) as usize).clamp(1, BATCH)).unzip();
                per_state = 1;
                for (parent, expansion) in parents.into_iter().zip(self.workers.expand(batch, room)?) {
                    self.tried += expansion.tried;
                    per_state = per_state.max(expansion.tried);
                    self.error = self.error.take().or(expansion.error);
                    for Child { command, key, snapshot } in expansion.children {
                        if snapshot.world.header.status == Status::Won {
                            let earlier = std::iter::successors(parent, |&step| trail[step].0)
                                .map(|step| trail[step].1.clone());
                            let mut commands: Vec<String> = std::iter::once(command).chain(earlier).collect();
                            commands.reverse();
                            return Ok(Ending::Won(commands));
                        } else if seen.insert(key) {
                            weight += STATE_WEIGHT + snapshot.world.population();
                            next.push((Some(trail.len()), snapshot));
                            trail.push((parent, command));
                        }
                    }
                    if !expansion.is_whole {
                        return Ok(Ending::Stopped(depth));
                    }
                }
                self.progress.tried.store(self.tried, Ordering::Relaxed);
            }
            if width.is_none() && weight > self.start.room {
                return Ok(Ending::Stopped(depth + 1));
            }
            if let Some(width) = width {
                next.sort_by_cached_key(|state| promise::rank(&state.1.world));
                next.truncate(width);
            }
            if next.is_empty() {
                break;
            }
            layer = next;
        }
        Ok(Ending::Exhausted)
    }
}

/// Commands tried for a hint, which a player is waiting for.
const HINT_BUDGET: u64 = 120_000;

#[derive(Clone)]
pub struct Hint(Solution);

pub fn hint(start: &Start, progress: &Progress) -> Outcome<Hint> {
    // A large board makes each try slower.
    let budget = HINT_BUDGET * 16 / (start.snapshot.world.population() as u64).max(16);
    solve(start, budget, progress).map(Hint)
}

impl Hint {
    pub fn command(&self) -> Option<&str> {
        self.0.commands.as_ref()?.first().map(String::as_str)
    }

    /// The rest of the same win, if the player took its advice. A new search could lead in circles.
    pub fn after(mut self, played: &str) -> Option<Self> {
        (self.command() == Some(played)).then(|| {
            self.0.commands.iter_mut().for_each(|commands| drop(commands.remove(0)));
            self
        })
    }

    pub fn sentence(&self) -> String {
        let moves = crate::base::text::counted(self.0.commands.as_ref().map_or(0, Vec::len), "move");
        match (self.command(), self.0.winnable) {
            (Some(command), Some(_)) => {
                format!("Hint: `{command}`. The shortest win from here takes {moves}.")
            }
            (Some(command), None) => {
                format!("Hint: `{command}`. It starts a win in {moves}, which may not be the shortest.")
            }
            (None, _) if self.0.commands.is_some() => "You have already won.".to_string(),
            (None, Some(_)) => "This cannot be won from here. Undo or restart.".to_string(),
            (None, None) => "No win was found in a quick search.".to_string(),
        }
    }
}
