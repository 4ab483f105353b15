//! Moves through a trace, a line at a time.

use super::Key;
use super::player::{Mode, Player};
use crate::base::Outcome;
use crate::picture::Tone;
use crate::sim::{Event, Scene};
use crate::study::step::{Halt, Scope, Trace};

/// Lines that Page Up and Page Down move by.
const PAGE: usize = 20;

pub struct Stepper {
    pub trace: Trace,
    pub index: usize,
    /// The board at that line.
    pub scene: Scene,
    /// The position in the run that the traced step led to. A test has none.
    pub position: Option<usize>,
}

impl Stepper {
    /// A trace that ran into an error opens at its last line.
    pub fn new(mut trace: Trace, position: Option<usize>) -> Self {
        let is_at_error = trace.failure.is_some() && !trace.is_cut;
        let index = if is_at_error { trace.halts.len().saturating_sub(1) } else { 0 };
        Self { scene: trace.scene(index), trace, index, position }
    }

    pub fn halt(&self) -> Option<&Halt> {
        self.trace.halts.get(self.index)
    }

    /// Returns false for a key that closes it.
    pub fn key(&mut self, key: Key) -> bool {
        let (halts, here) = (&self.trace.halts, self.index);
        let depth = |index: usize| halts.get(index).map_or(0, |halt| halt.calls.len() + halt.more_calls);
        let is_level = |index: &usize| depth(*index) <= depth(here);
        let index = match key {
            Key::Escape | Key::Char('s' | 'q') => return false,
            Key::Right | Key::Char(' ' | '.') | Key::Enter => here + 1,
            Key::Left | Key::Char(',') | Key::Backspace => here.saturating_sub(1),
            Key::Down => (here + 1..halts.len()).find(is_level).unwrap_or(halts.len()),
            Key::Up => (0..here).rfind(is_level).unwrap_or(0),
            Key::PageDown => here + PAGE,
            Key::PageUp => here.saturating_sub(PAGE),
            Key::Home => 0,
            Key::End => halts.len(),
            Key::Char('a') => {
                self.trace.set_scope(if self.trace.scope() == Scope::Own { Scope::All } else { Scope::Own });
                0
            }
            _ => return true,
        };
        self.index = index.min(self.trace.halts.len().saturating_sub(1));
        self.scene = self.trace.scene(self.index);
        true
    }
}

impl Player {
    /// The stepper, while it is open. It takes the whole screen.
    pub fn stepper(&self) -> Option<&Stepper> {
        if let Mode::Stepping(stepper) = &self.mode { Some(stepper) } else { None }
    }

    /// The step that has just failed, if one has.
    pub fn trace_failure(&self, scope: Scope) -> Option<Outcome<Trace>> {
        let step = self.session.failed_step().cloned().filter(|_| self.failure.is_some())?;
        Some(Trace::of_steps(self.session.sim(), vec![step], scope))
    }

    /// Steps through what has just failed, or else through the last step.
    pub(super) fn open_stepper(&mut self) {
        let has_own = self.session.sim().program().sources.iter().any(|source| !source.origin.is_stock());
        let (scope, position) =
            (if has_own { Scope::Own } else { Scope::All }, self.session.timeline.position());
        match self.trace_failure(scope) {
            Some(trace) => self.step_through(trace, position + 1),
            None => self.step_through_position(position, -1, scope),
        }
    }

    /// Opens the step that led to a position. Reloads are passed over, in the given direction.
    fn step_through_position(&mut self, mut position: usize, by: isize, scope: Scope) {
        let timeline = &self.session.timeline;
        while position > 0 && matches!(timeline.event(position - 1), Some(Event::Reload(_))) {
            position = position.saturating_add_signed(by);
        }
        if position <= timeline.end() {
            self.step_through(Trace::of_position(timeline, position, scope), position);
        }
    }

    fn step_through(&mut self, trace: Outcome<Trace>, position: usize) {
        match trace {
            Ok(trace) => self.mode = Mode::Stepping(Box::new(Stepper::new(trace, Some(position)))),
            Err(problem) => {
                self.mode = Mode::Playing;
                self.say(Tone::Bad, problem.brief());
            }
        }
    }

    pub(super) fn stepper_key(&mut self, key: Key) {
        let Mode::Stepping(stepper) = &mut self.mode else { return };
        let (position, scope) = (stepper.position.unwrap_or(0), stepper.trace.scope());
        match key {
            Key::Char('[') => self.step_through_position(position.saturating_sub(1), -1, scope),
            Key::Char(']') => self.step_through_position(position + 1, 1, scope),
            _ if stepper.key(key) => {}
            _ => (self.mode, self.paused) = (Mode::Playing, self.runs_by_itself()),
        }
    }
}
