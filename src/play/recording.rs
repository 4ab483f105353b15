//! A run as the text of a replay file, kept up to date as it goes.

use std::sync::Arc;

use crate::base::Outcome;
use crate::sim::{Event, Program, Sim, fingerprint};
use crate::study::replay::format;

/// Somewhere outside the core that a run is saved to.
pub trait Tape {
    fn start_again(&mut self, sim: &Sim);
    /// Forgets the events after a position.
    fn cut(&mut self, position: usize) -> Outcome;
    /// Adds the event that has just brought the sim to where it is.
    fn add(&mut self, event: &Event, sim: &Sim) -> Outcome;
    fn flush(&mut self) -> Outcome;
    fn finish(&mut self) -> Outcome;
}

pub struct Recording {
    text: String,
    /// For each position of the run: the text's length, and the program in force.
    marks: Vec<(usize, Arc<Program>)>,
    /// How much of the text is as it was at the last `take_changes`, if anything has changed.
    unchanged: Option<usize>,
}

impl Recording {
    pub(super) fn new(sim: &Sim) -> Self {
        let text = format::opening(sim.program(), sim.seed(), fingerprint(&sim.world()), None);
        Self { marks: vec![(text.len(), sim.program().clone())], text, unchanged: Some(0) }
    }

    pub(super) fn cut(&mut self, position: usize) {
        self.marks.truncate(position + 1);
        let length = self.marks[self.marks.len() - 1].0;
        self.text.truncate(length);
        self.unchanged = Some(self.unchanged.map_or(length, |unchanged| unchanged.min(length)));
    }

    pub(super) fn add(&mut self, event: &Event, sim: &Sim) {
        let before = &self.marks[self.marks.len() - 1].1;
        self.unchanged.get_or_insert(self.text.len());
        self.text.push_str(&format::entry(event, before, sim.tick(), fingerprint(&sim.world())));
        self.marks.push((self.text.len(), sim.program().clone()));
    }

    /// The whole file.
    pub fn text(&self) -> String {
        [&self.text, format::END].concat()
    }

    /// What stays of the text since the last call, and what now follows it. Both are whole lines,
    /// without the `end` line.
    pub fn take_changes(&mut self) -> Option<(&str, &str)> {
        self.unchanged.take().map(|unchanged| self.text.split_at(unchanged))
    }
}
