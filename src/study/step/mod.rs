//! Goes through a command, a tick or a test line by line, with the variables, calls and board.
//!
//! A run is a pure function, so the lines are found by running it again with a listener. The
//! boards are fetched in the same way when they are asked for, and a trace stays small.

mod listener;
#[cfg(test)]
mod tests;
mod text;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use self::listener::Listener;
use crate::base::text::grouped;
use crate::base::{File, Outcome, Problem};
use crate::sim::{Event, Program, Scene, Sim, Snapshot, Step, Timeline};
use crate::world::World;

/// Lines in one trace.
pub const TRACE_LINES: usize = 2_000;
/// The innermost calls that are shown at a line.
const TRACE_CALLS: usize = 20;
/// Bytes of variables and prints in one trace.
const TRACE_BYTES: usize = 8 * crate::base::limits::MB;

/// Whose lines are stepped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Built-in and installed scripts are passed over.
    Own,
    All,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Binding {
    pub name: String,
    pub value: String,
}

/// A function that is running, and the line that it has reached.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Activation {
    pub name: String,
    pub file: String,
    pub line: usize,
    pub variables: Vec<Binding>,
}

/// The run just before a line.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Halt {
    pub file: String,
    pub line: usize,
    /// Outermost first.
    pub calls: Vec<Activation>,
    /// Calls further out than those.
    pub more_calls: usize,
    /// What was printed since the halt before.
    pub printed: Vec<String>,
    /// The last halt of a trace that ran to its end: its line has been run, and so has all else.
    pub is_end: bool,
}

enum Work {
    SetUp,
    Steps(Vec<Step>),
    Test { kind: String, name: String },
}

pub struct Trace {
    pub title: String,
    pub halts: Vec<Halt>,
    /// Whether it stops at a limit, before the run did.
    pub is_cut: bool,
    /// The error that it ran into.
    pub failure: Option<Problem>,
    scope: Scope,
    /// The functions that report no lines, each with the reason.
    unheard: Vec<String>,
    sim: Sim,
    before: Snapshot,
    work: Work,
    listener: Rc<RefCell<Listener>>,
    /// The boards of some halts in a row, and the index of the first.
    boards: (usize, Vec<World>),
}

impl Trace {
    fn new(program: &Arc<Program>, seed: u64, scope: Scope) -> Outcome<Self> {
        let sim = Sim::load(program.clone(), seed)?;
        Ok(Self {
            title: String::new(),
            halts: Vec::new(),
            is_cut: false,
            failure: None,
            scope,
            listener: Listener::attach(&sim, scope),
            unheard: sim.uncompiled(),
            before: sim.snapshot(),
            sim,
            work: Work::SetUp,
            boards: (0, Vec::new()),
        })
    }

    /// The setting up of a level, which is tick 0.
    pub fn of_set_up(program: &Arc<Program>, seed: u64, scope: Scope) -> Outcome<Self> {
        let mut trace = Self::new(program, seed, scope)?;
        trace.record("setting up the level".to_string());
        Ok(trace)
    }

    /// Steps that are taken from where a run stands, which stays as it is. They may fail.
    pub fn of_steps(from: &Sim, steps: Vec<Step>, scope: Scope) -> Outcome<Self> {
        let mut trace = Self::new(from.program(), from.seed(), scope)?;
        trace.turn_to(from, steps)?;
        Ok(trace)
    }

    /// As [`Trace::of_steps`], for a run of the same program, without loading it again.
    pub fn turn_to(&mut self, from: &Sim, steps: Vec<Step>) -> Outcome {
        let is_turn = from.rules().ticks_per_second.is_none();
        let title = match &steps[..] {
            [Step::Command(command)] => format!(
                "`{command}` {} tick {}",
                if is_turn { "after" } else { "in" },
                from.tick() + u64::from(!is_turn)
            ),
            _ => format!("tick {}", from.tick() + 1),
        };
        (self.before, self.work) = (from.snapshot(), Work::Steps(steps));
        self.sim.restore(&self.before);
        self.sim.read_commands()?;
        self.record(title);
        Ok(())
    }

    /// The step that led to a position. Position 0 is the setting up.
    pub fn of_position(timeline: &Timeline, position: usize, scope: Scope) -> Outcome<Self> {
        Self::of_events(timeline, position.saturating_sub(1)..position.min(timeline.end()), scope)
    }

    /// A turn, or in a real-time game a tick with the commands that were played in it.
    pub fn of_tick(timeline: &Timeline, tick: u64, scope: Scope) -> Outcome<Self> {
        let end = timeline.position_of(tick);
        match timeline.sim().rules().ticks_per_second {
            Some(_) => Self::of_events(timeline, timeline.position_of(tick.saturating_sub(1))..end, scope),
            None => Self::of_position(timeline, end, scope),
        }
    }

    /// The steps among some events that follow the last reload.
    fn of_events(timeline: &Timeline, events: std::ops::Range<usize>, scope: Scope) -> Outcome<Self> {
        if events.end == 0 {
            return Self::of_set_up(timeline.first_program(), timeline.sim().seed(), scope);
        }
        let step_at = |index| {
            if let Some(Event::Step(step)) = timeline.event(index) { Some(step.clone()) } else { None }
        };
        let mut steps: Vec<Step> = events.clone().rev().map_while(step_at).collect();
        steps.reverse();
        Self::of_steps(&timeline.run_at(events.end - steps.len())?, steps, scope)
    }

    pub fn of_test(program: &Arc<Program>, kind: &str, name: &str, scope: Scope) -> Outcome<Self> {
        let mut trace = Self::new(program, 0, scope)?;
        trace.sim.set_up()?;
        trace.before = trace.sim.snapshot();
        trace.work = Work::Test { kind: kind.to_string(), name: name.to_string() };
        trace.record(name.to_string());
        Ok(trace)
    }

    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// The same again, for other files.
    pub fn set_scope(&mut self, scope: Scope) {
        (self.scope, self.listener) = (scope, Listener::attach(&self.sim, scope));
        self.record(self.title.clone());
    }

    fn run(&mut self) -> Outcome {
        self.sim.restore(&self.before);
        match &self.work {
            Work::SetUp => self.sim.fill_board(),
            Work::Steps(steps) => steps.iter().try_for_each(|step| {
                let outcome = self.sim.step(step);
                self.listener.borrow_mut().end_step(&self.sim.output().printed);
                outcome
            }),
            Work::Test { kind, name } => self.sim.run_test(kind, name).map_err(|failure| failure.problem),
        }
    }

    fn record(&mut self, title: String) {
        self.listener.borrow_mut().listen_for_lines();
        self.failure = self.run().err();
        let mut listener = self.listener.borrow_mut();
        if !matches!(self.work, Work::Steps(_)) {
            listener.end_step(&self.sim.output().printed);
        }
        // A failed step and a test leave no board behind them.
        let has_end = self.failure.is_none() && !matches!(self.work, Work::Test { .. });
        (self.halts, self.is_cut) = listener.take_halts(has_end);
        (self.title, self.boards) = (title, (0, Vec::new()));
    }

    /// The lines that it holds.
    pub fn line_count(&self) -> usize {
        self.halts.iter().filter(|halt| !halt.is_end).count()
    }

    pub fn cut_note(lines: usize) -> String {
        format!(
            "The trace is at its limit, and stops after {} lines. The run went on.",
            grouped(lines as u64)
        )
    }

    /// Names the functions whose lines are missing from any trace of this program.
    pub fn gap_note(&self) -> Option<String> {
        (!self.unheard.is_empty())
            .then(|| format!("Some code cannot be stepped: {}", self.unheard.join("; ")))
    }

    /// What a reader should know: that it was cut short, has gaps, or is empty.
    pub fn note(&self) -> Option<String> {
        match (self.is_cut, self.halts.is_empty(), self.scope) {
            (true, ..) => Some(Self::cut_note(self.halts.len())),
            _ if !self.unheard.is_empty() => self.gap_note(),
            (_, true, Scope::Own) => Some("No line of your own files ran here.".to_string()),
            (_, true, Scope::All) => Some("No line of a script ran here.".to_string()),
            _ => None,
        }
    }

    /// The text of a file that a halt names.
    pub fn file(&self, name: &str) -> Option<Arc<File>> {
        self.listener.borrow().files.iter().find(|file| file.name == name).cloned()
    }

    /// The board at a halt. With no such halt, it is the board at the end.
    pub fn scene(&mut self, index: usize) -> Scene {
        self.with_board(index, Sim::scene)
    }

    fn with_board<T>(&mut self, index: usize, look: fn(&Sim) -> T) -> T {
        let known = self.boards.0..self.boards.0 + self.boards.1.len();
        if !known.contains(&index) {
            // Somebody who is going backwards will want the boards before this one next.
            let first = if index < known.start { index.saturating_sub(known.len() / 2) } else { index };
            self.fetch_boards(first);
            if index >= first + self.boards.1.len() && first < index {
                self.fetch_boards(index);
            }
        }
        match index.checked_sub(self.boards.0).and_then(|index| self.boards.1.get(index)) {
            Some(world) => self.sim.visiting(world, look),
            None => look(&self.sim),
        }
    }

    fn fetch_boards(&mut self, first: usize) {
        self.listener.borrow_mut().listen_for_boards(first);
        // It fails, if at all, as it did the first time.
        let _ = self.run();
        let mut boards = self.listener.borrow_mut().take_boards();
        if self.halts.get(first + boards.len()).is_some_and(|halt| halt.is_end) {
            boards.push(self.sim.world().clone());
        }
        self.boards = (first, boards);
    }
}
