//! Searches breadth first and merges equal states. If that uses up its share of the budget,
//! the rest goes to beam searches of growing width, whose win need not be the shortest.
//!
//! Every decision is made here, try by try in one order, however the jobs were cut.

use std::collections::VecDeque;
use std::sync::{Arc, PoisonError, RwLock};

use super::explorer::{Crew, Explored, Explorer, Found, Job, Reached, Seen};
use super::promise;
use super::{Budget, Solution, Start, Stop};
use crate::base::{Ordered, Outcome};
use crate::world::Status;

/// The most states in one job.
const JOB_STATES: usize = 32;
/// Jobs in progress may hold this part of the memory budget, besides the budget itself.
const JOB_MEMORY_SHARE: usize = 16;
/// What is kept of every state reached, besides its command: its key and its place in the trail.
pub(super) const TRAIL_BYTES: usize = 96;
/// States of which fewer than this fill the memory are too slow to copy for a beam search.
const FEWEST_STATES_FOR_BEAMS: usize = 1_000;
const WIDEST_BEAM: usize = 1 << 22;

pub struct Search {
    start: Start,
    budget: Budget,
    /// Made when the first slice is run without a crew.
    explorer: Option<Explorer>,
    /// `None` once the search has ended.
    sweep: Option<Sweep>,
    so_far: Solution,
    /// How many states a job is likely to get through.
    job_states: usize,
}

/// One pass from the start, a layer at a time.
struct Sweep {
    /// How many of each layer's states are kept, in a beam search.
    width: Option<usize>,
    longest: usize,
    last_try: u64,
    /// The layers that have been searched whole.
    depth: usize,
    seen: Seen,
    /// How each state was reached: the state before it, and a command. The start has no entry.
    trail: Vec<(Option<usize>, String)>,
    layer: VecDeque<(Option<usize>, Reached)>,
    /// The commands of the layer's first state that have been tried.
    skip: usize,
    next: Vec<(Option<usize>, Reached)>,
    bytes: usize,
}

enum Ending {
    Won(Vec<String>),
    /// No state is left to search.
    Exhausted,
    Stopped(Stop),
}

impl Search {
    pub fn new(start: &Start, budget: Budget) -> Self {
        let status = start.snapshot.world.header.status;
        let mut so_far = Solution::default();
        if status != Status::Playing {
            so_far.winnable = Some(status == Status::Won);
            so_far.commands = (status == Status::Won).then(Vec::new);
        }
        let first_sweep = || Sweep::new(start, None, usize::MAX, budget.tries - budget.tries / 4);
        let sweep = (status == Status::Playing).then(first_sweep);
        Self { start: start.clone(), budget, explorer: None, sweep, so_far, job_states: 1 }
    }

    pub fn tried(&self) -> u64 {
        self.so_far.tried
    }

    /// The length of the runs that are being tried.
    pub fn depth(&self) -> usize {
        self.sweep.as_ref().map_or(0, |sweep| sweep.depth + 1)
    }

    /// Tries at most this many more commands, and gives the answer once there is one.
    pub fn advance(&mut self, tries: u64) -> Outcome<Option<Solution>> {
        let mut explorer = self.explorer.take().map_or_else(|| Explorer::new(&self.start), Ok)?;
        let answer = self.advance_with(&mut explorer, tries);
        self.explorer = Some(explorer);
        answer
    }

    /// The same, with a crew that was made for the same start.
    pub fn advance_with(&mut self, crew: &mut dyn Crew, tries: u64) -> Outcome<Option<Solution>> {
        let pause = self.tried().saturating_add(tries.max(1));
        while self.tried() < pause
            && let Some(mut sweep) = self.sweep.take()
        {
            self.sweep = match self.run_jobs(&mut sweep, crew, pause)? {
                None => Some(sweep),
                Some(ending) => self.follow(&sweep, ending),
            };
        }
        Ok(self.sweep.is_none().then(|| self.so_far.clone()))
    }

    /// Ends the search with what is known so far.
    pub fn stop(mut self) -> Solution {
        if let Some(sweep) = self.sweep.take() {
            self.follow(&sweep, Ending::Stopped(Stop::Cancelled));
        }
        self.so_far
    }

    fn run_jobs(&mut self, sweep: &mut Sweep, crew: &mut dyn Crew, pause: u64) -> Outcome<Option<Ending>> {
        if self.tried() >= sweep.last_try {
            return Ok(Some(Ending::Stopped(Stop::Tries)));
        }
        let (last_try, room) = (pause.min(sweep.last_try), self.budget.memory / JOB_MEMORY_SHARE);
        // A job that runs out of room wastes those after it, so large states get fewer jobs.
        let latest = sweep.next.last().or(sweep.layer.front()).map_or(0, |state| state.1.bytes);
        let hands = crew.size().min(room / JOB_STATES / latest.max(1)).max(1);
        let each = self.job_states.min(sweep.layer.len().div_ceil(hands));
        let starts = (0..sweep.layer.len()).step_by(each).take(hands);
        let job = |first: usize| Job {
            states: sweep.layer.range(first..).take(each).map(|state| state.1.snapshot.clone()).collect(),
            skip: if first == 0 { sweep.skip } else { 0 },
            tries: last_try - self.tried(),
            bytes: room / hands,
            seen: sweep.seen.clone(),
        };
        let jobs = starts.map(job).collect();
        self.job_states = (2 * self.job_states).min(JOB_STATES);
        // A job counts only if those before it were finished, and left it enough tries.
        for explored in crew.run(jobs)? {
            if self.tried() + explored.tried > last_try {
                break;
            }
            let whole = explored.reached.0;
            let is_cut_short = whole < each.min(sweep.layer.len());
            if let Some(ending) = sweep.merge(explored, &mut self.so_far, self.budget.memory)? {
                return Ok(Some(ending));
            } else if is_cut_short {
                self.job_states = whole.max(1);
                break;
            } else if self.tried() == last_try {
                break;
            }
        }
        // States with no command can follow the last try, so the tries are looked at first.
        Ok(if self.tried() < sweep.last_try { sweep.next_layer() } else { None })
    }

    /// Notes how a sweep ended, and gives the one to make next.
    fn follow(&mut self, sweep: &Sweep, ending: Ending) -> Option<Sweep> {
        let so_far = &mut self.so_far;
        let goes_on = match (sweep.width, ending) {
            (None, Ending::Won(commands)) => {
                (so_far.ruled_out, so_far.commands) = (commands.len() - 1, Some(commands));
                false
            }
            (None, Ending::Exhausted) => {
                so_far.winnable = Some(false);
                false
            }
            (None, Ending::Stopped(stop)) => {
                (so_far.ruled_out, so_far.stopped) = (sweep.depth, Some(stop));
                stop == Stop::Tries || (stop == Stop::Memory && sweep.waiting() >= FEWEST_STATES_FOR_BEAMS)
            }
            (Some(_), Ending::Won(commands)) => {
                so_far.commands = Some(commands);
                true
            }
            (Some(_), Ending::Exhausted) => true,
            (Some(_), Ending::Stopped(_)) => false,
        };
        let best = so_far.commands.as_ref().map_or(usize::MAX, Vec::len);
        if best == so_far.ruled_out + 1 {
            (so_far.winnable, so_far.stopped) = (Some(true), None);
            return None;
        }
        let width = sweep.width.map_or(1, |width| 4 * width);
        (goes_on && width <= WIDEST_BEAM)
            .then(|| Sweep::new(&self.start, Some(width), best - 1, self.budget.tries))
    }
}

impl Sweep {
    fn new(start: &Start, width: Option<usize>, longest: usize, last_try: u64) -> Self {
        let world = &start.snapshot.world;
        let (key, bytes) = start.likeness.key_and_size(world);
        let first = Reached {
            key,
            bytes,
            rank: promise::rank(world),
            snapshot: Arc::new(start.snapshot.clone().into()),
        };
        Self {
            width,
            longest,
            last_try,
            depth: 0,
            seen: Arc::new(RwLock::new([key].into_iter().collect())),
            trail: Vec::new(),
            layer: [(None, first)].into(),
            skip: 0,
            next: Vec::new(),
            bytes,
        }
    }

    fn waiting(&self) -> usize {
        self.layer.len() + self.next.len()
    }

    fn merge(&mut self, explored: Explored, so_far: &mut Solution, memory: usize) -> Outcome<Option<Ending>> {
        let (seen, tried_before, mut done) = (self.seen.clone(), so_far.tried, 0);
        let mut seen = seen.write().unwrap_or_else(PoisonError::into_inner);
        for event in explored.events {
            self.forget(event.parent - done);
            (done, so_far.tried) = (event.parent, tried_before + event.tried);
            let parent = self.layer[0].0;
            match event.found {
                Found::Fault(problem) => return Err(problem),
                Found::Error(problem) => drop(so_far.error.get_or_insert(problem)),
                Found::Win => return Ok(Some(Ending::Won(self.commands_to(parent, event.command)))),
                Found::State(state) if seen.insert(state.key) => {
                    self.bytes += state.bytes + TRAIL_BYTES + event.command.len();
                    self.next.push((Some(self.trail.len()), state));
                    self.trail.push((parent, event.command));
                    if self.width.is_some_and(|width| self.next.len() > 2 * width) {
                        self.narrow();
                    }
                    if self.bytes > memory {
                        return Ok(Some(Ending::Stopped(Stop::Memory)));
                    }
                }
                Found::State(_) => {}
            }
        }
        self.forget(explored.reached.0 - done);
        (self.skip, so_far.tried) = (explored.reached.1, tried_before + explored.tried);
        Ok(None)
    }

    /// Drops states that have been searched.
    fn forget(&mut self, states: usize) {
        self.bytes -= self.layer.drain(..states).map(|state| state.1.bytes).sum::<usize>();
    }

    /// Keeps the most promising states of a beam, the earliest of equals.
    fn narrow(&mut self) {
        let Some(width) = self.width else { return };
        self.next.order_by_key(|(step, state)| (state.rank, *step));
        let dropped = self.next.drain(width.min(self.next.len())..);
        self.bytes -= dropped.map(|state| state.1.bytes).sum::<usize>();
    }

    fn next_layer(&mut self) -> Option<Ending> {
        if self.layer.is_empty() {
            self.narrow();
            self.layer = std::mem::take(&mut self.next).into();
            self.depth += 1;
        }
        (self.layer.is_empty() || self.depth >= self.longest).then_some(Ending::Exhausted)
    }

    fn commands_to(&self, parent: Option<usize>, last: String) -> Vec<String> {
        let earlier = std::iter::successors(parent, |&step| self.trail[step].0);
        let mut commands: Vec<String> =
            std::iter::once(last).chain(earlier.map(|step| self.trail[step].1.clone())).collect();
        commands.reverse();
        commands
    }
}
