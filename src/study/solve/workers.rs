//! One thread for each core, each with its own copy of the scripts, trying the commands of states.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::Scope;

use super::Start;
use crate::base::{Cause, Outcome, Problem, limits};
use crate::sim::{Sim, Snapshot, hash};
use crate::world::Status;

pub struct Child {
    pub command: String,
    pub key: u128,
    pub snapshot: Snapshot,
}

/// What one state leads to, without the losses. A win is the last child.
pub struct Expansion {
    pub children: Vec<Child>,
    pub tried: u64,
    /// False if the state has more commands than there was room to try.
    pub is_whole: bool,
    pub error: Option<Problem>,
}

/// A state's place in its batch, the state, and the most commands to try.
type Job = (usize, Snapshot, u64);

pub struct Workers {
    jobs: Sender<Job>,
    results: Receiver<(usize, Outcome<Expansion>)>,
}

impl Workers {
    pub fn start<'scope>(scope: &'scope Scope<'scope, '_>, start: &Start) -> Outcome<Self> {
        let ((jobs, queue), (done, results)) = (channel::<Job>(), channel());
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            let (queue, done, start) = (queue.clone(), done.clone(), start.clone());
            let work = move || {
                let mut sim = Sim::load(start.program.clone(), start.seed).and_then(|mut sim| {
                    sim.restore(&start.snapshot);
                    sim.read_commands().map(|()| sim)
                });
                while let Some((index, state, room)) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
                    let expansion = sim
                        .as_mut()
                        .map_err(|problem| problem.clone())
                        .and_then(|sim| expand(sim, &start, &state, room));
                    if done.send((index, expansion)).is_err() {
                        break;
                    }
                }
            };
            let thread =
                std::thread::Builder::new().stack_size(limits::THREAD_STACK).spawn_scoped(scope, work);
            thread.map_err(|error| Problem::script(format!("cannot start the search: {error}")))?;
        }
        Ok(Self { jobs, results })
    }

    /// The expansion of each state, in the order given.
    pub fn expand(&self, states: Vec<Snapshot>, room: u64) -> Outcome<Vec<Expansion>> {
        let stopped = || Problem::script("the search has stopped");
        let count = states.len();
        states
            .into_iter()
            .enumerate()
            .try_for_each(|(index, state)| self.jobs.send((index, state, room)).map_err(|_| stopped()))?;
        let mut expansions: Vec<Option<Expansion>> = (0..count).map(|_| None).collect();
        for _ in 0..count {
            let (index, expansion) = self.results.recv().map_err(|_| stopped())?;
            expansions[index] = Some(expansion?);
        }
        Ok(expansions.into_iter().flatten().collect())
    }
}

fn expand(sim: &mut Sim, start: &Start, state: &Snapshot, room: u64) -> Outcome<Expansion> {
    sim.restore(state);
    let commands = sim.legal_commands()?.unwrap_or_default();
    let mut expansion =
        Expansion { children: Vec::new(), tried: 0, is_whole: commands.len() as u64 <= room, error: None };
    for command in commands.into_iter().take(room as usize) {
        expansion.tried += 1;
        let outcome = sim.play(&command, |_, _, _| {});
        let snapshot = sim.swap(state.clone());
        match (outcome, snapshot.world.header.status) {
            // A runaway script would cost its whole limit at every try.
            (Err(problem), _) if matches!(problem.cause, Cause::Limit | Cause::Clock) => return Err(problem),
            (Err(problem), _) if problem.cause == Cause::Refused => {}
            (Err(problem), _) => drop(expansion.error.get_or_insert(problem)),
            (Ok(()), Status::Lost) => {}
            (Ok(()), status) => {
                expansion.children.push(Child {
                    command,
                    key: hash(&snapshot.world, start.detail),
                    snapshot,
                });
                if status == Status::Won {
                    break;
                }
            }
        }
    }
    Ok(expansion)
}
