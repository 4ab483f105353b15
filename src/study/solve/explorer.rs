//! Tries the commands of some states. Each try is undone through the journal, so only a state
//! that has not been seen before costs a copy.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use rustc_hash::FxHashSet;

use super::promise::{self, Likeness, Rank};
use super::{Start, no_legal_commands};
use crate::base::{Cause, Outcome, Problem, gauges};
use crate::sim::{Sim, Snapshot};
use crate::world::Status;

/// The keys of the states that have been reached. It changes only between jobs.
pub(super) type Seen = Arc<RwLock<FxHashSet<u128>>>;

/// A world builds its indexes when it is read, so only one thread may look at it at a time.
pub(super) type Shared = Arc<Mutex<Snapshot>>;

/// Whoever does a search's jobs, each with an [`Explorer`] of its own.
pub trait Crew {
    /// How many jobs it can use at a time.
    fn size(&self) -> usize;
    /// What each job found, in the order given.
    fn run(&mut self, jobs: Vec<Job>) -> Outcome<Vec<Explored>>;
}

pub struct Job {
    pub(super) states: Vec<Shared>,
    /// The commands of the first state that have been tried already.
    pub(super) skip: usize,
    /// The job ends early once it has used either of these.
    pub(super) tries: u64,
    pub(super) bytes: usize,
    pub(super) seen: Seen,
}

#[derive(Default)]
pub struct Explored {
    pub(super) events: Vec<Event>,
    pub(super) tried: u64,
    /// The states that were searched whole, and the commands tried of the next.
    pub(super) reached: (usize, usize),
}

pub(super) struct Event {
    /// A place in the job's states.
    pub parent: usize,
    /// The job's tries so far.
    pub tried: u64,
    pub command: String,
    pub found: Found,
}

pub(super) enum Found {
    State(Reached),
    Win,
    Error(Problem),
    /// The search cannot go on.
    Fault(Problem),
}

pub(super) struct Reached {
    pub key: u128,
    pub bytes: usize,
    pub rank: Rank,
    pub snapshot: Shared,
}

/// A copy of the scripts to try commands on.
pub struct Explorer {
    sim: Sim,
    likeness: Likeness,
}

impl Explorer {
    pub fn new(start: &Start) -> Outcome<Self> {
        Ok(Self { sim: start.sim()?, likeness: start.likeness.clone() })
    }

    pub fn explore(&mut self, job: Job) -> Explored {
        let seen = job.seen.read().unwrap_or_else(PoisonError::into_inner);
        let (mut explored, mut own, mut held) = (Explored::default(), FxHashSet::default(), 0);
        let mut has_error = false;
        for (parent, state) in job.states.iter().enumerate() {
            self.sim.restore(&state.lock().unwrap_or_else(PoisonError::into_inner));
            let commands =
                match self.sim.legal_commands().and_then(|legal| legal.ok_or_else(no_legal_commands)) {
                    Ok(commands) => commands,
                    Err(problem) => {
                        let (tried, found) = (explored.tried, Found::Fault(problem));
                        explored.events.push(Event { parent, tried, command: String::new(), found });
                        return explored;
                    }
                };
            let skip = if parent == 0 { job.skip } else { 0 };
            for (index, command) in commands.into_iter().enumerate().skip(skip) {
                if explored.tried >= job.tries || held > job.bytes {
                    return Explored { reached: (parent, index), ..explored };
                }
                explored.tried += 1;
                let likeness = &self.likeness;
                let mut is_new = |key| !seen.contains(&key) && own.insert(key);
                let found = match self.sim.attempt(&command, |sim| look(sim, likeness, &mut is_new)) {
                    Ok(Some(found)) => found,
                    // A runaway script would cost its whole limit at every try.
                    Err(problem) if matches!(problem.cause, Cause::Limit | Cause::Clock) => {
                        Found::Fault(problem)
                    }
                    Err(problem) if problem.cause != Cause::Refused && !has_error => Found::Error(problem),
                    _ => continue,
                };
                let is_last = matches!(found, Found::Win | Found::Fault(_));
                has_error |= matches!(found, Found::Error(_));
                if let Found::State(reached) = &found {
                    held += reached.bytes;
                    // Else the scripts would seem to leak it. Text may have twice the room that it uses.
                    gauges::hand_over(reached.bytes.saturating_mul(3));
                }
                explored.events.push(Event { parent, tried: explored.tried, command, found });
                if is_last {
                    return explored;
                }
            }
        }
        Explored { reached: (job.states.len(), 0), ..explored }
    }
}

fn look(sim: &Sim, likeness: &Likeness, is_new: &mut dyn FnMut(u128) -> bool) -> Option<Found> {
    match sim.status() {
        Status::Lost => None,
        Status::Won => Some(Found::Win),
        Status::Playing => {
            let (key, bytes) = likeness.key_and_size(&sim.world());
            is_new(key).then(|| {
                let mut snapshot = sim.snapshot();
                snapshot.world.commit_copy();
                let rank = promise::rank(&snapshot.world);
                Found::State(Reached { key, bytes, rank, snapshot: Arc::new(snapshot.into()) })
            })
        }
    }
}

impl Crew for Explorer {
    fn size(&self) -> usize {
        1
    }

    fn run(&mut self, jobs: Vec<Job>) -> Outcome<Vec<Explored>> {
        Ok(jobs.into_iter().map(|job| self.explore(job)).collect())
    }
}
