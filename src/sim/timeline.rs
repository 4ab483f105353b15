//! A run with its past: every step and reload, and checkpoints from which to reach any of them.
//!
//! A run is a pure function, so going back means running forward again from a checkpoint.

use std::sync::Arc;

use super::{Program, Sim, Snapshot, Step};
use crate::base::Outcome;
use crate::world::EntityId;

/// Events between checkpoints, until there are too many to keep.
const FIRST_SPACING: usize = 64;
/// Entities kept over all checkpoints. Past this, every other one is dropped.
const KEPT_ENTITIES: usize = 1_000_000;
/// What a checkpoint's own size counts for, in entities.
const CHECKPOINT_WEIGHT: usize = 16;

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Step(Step),
    /// From here on the run is under these scripts.
    Reload(Arc<Program>),
}

struct Checkpoint {
    position: usize,
    program: Arc<Program>,
    snapshot: Snapshot,
}

impl Checkpoint {
    fn weight(&self) -> usize {
        CHECKPOINT_WEIGHT + self.snapshot.world.population()
    }
}

/// A position is a count of events, so 0 is the level as it was set up.
pub struct Timeline {
    sim: Sim,
    /// Each with the tick that it led to.
    events: Vec<(Event, u64)>,
    position: usize,
    checkpoints: Vec<Checkpoint>,
    spacing: usize,
    kept: usize,
}

impl Sim {
    pub fn apply(&mut self, event: &Event) -> Outcome {
        match event {
            Event::Step(step) => self.step(step),
            Event::Reload(program) => self.under(program.clone()).map(|sim| *self = sim),
        }
    }
}

impl Timeline {
    pub fn new(sim: Sim) -> Self {
        let mut timeline = Self {
            sim,
            events: Vec::new(),
            position: 0,
            checkpoints: Vec::new(),
            spacing: FIRST_SPACING,
            kept: 0,
        };
        timeline.keep_checkpoint();
        timeline
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn end(&self) -> usize {
        self.events.len()
    }

    pub fn last_tick(&self) -> u64 {
        self.events.last().map_or(0, |event| event.1)
    }

    pub fn event(&self, index: usize) -> Option<&Event> {
        self.events.get(index).map(|event| &event.0)
    }

    /// The first position at which a tick has been reached, or else the end.
    pub fn position_of(&self, tick: u64) -> usize {
        if tick == 0 { 0 } else { (self.events.partition_point(|event| event.1 < tick) + 1).min(self.end()) }
    }

    /// Plays on from here, in place of whatever came next. If it fails, nothing has changed.
    pub fn push(&mut self, event: Event) -> Outcome {
        self.sim.apply(&event)?;
        self.cut();
        self.events.push((event, self.sim.tick()));
        self.position += 1;
        if self.position.is_multiple_of(self.spacing) {
            self.keep_checkpoint();
        }
        Ok(())
    }

    /// Forgets everything after here.
    pub fn cut(&mut self) {
        self.events.truncate(self.position);
        while let Some(late) = self.checkpoints.pop_if(|checkpoint| checkpoint.position > self.position) {
            self.kept -= late.weight();
        }
    }

    fn keep_checkpoint(&mut self) {
        let checkpoint = Checkpoint {
            position: self.position,
            program: self.sim.program().clone(),
            snapshot: self.sim.snapshot(),
        };
        self.kept += checkpoint.weight();
        self.checkpoints.push(checkpoint);
        if self.kept > KEPT_ENTITIES {
            self.spacing *= 2;
            self.checkpoints.retain(|checkpoint| checkpoint.position.is_multiple_of(self.spacing));
            self.kept = self.checkpoints.iter().map(Checkpoint::weight).sum();
        }
    }

    /// Goes to a position, and keeps what comes after it.
    pub fn seek(&mut self, position: usize) -> Outcome {
        let position = position.min(self.end());
        let checkpoint = &self.checkpoints
            [self.checkpoints.partition_point(|checkpoint| checkpoint.position <= position) - 1];
        if !(checkpoint.position..=position).contains(&self.position) {
            if !Arc::ptr_eq(&checkpoint.program, self.sim.program()) {
                self.sim = Sim::load(checkpoint.program.clone(), self.sim.seed())?;
            }
            self.sim.restore(&checkpoint.snapshot);
            self.sim.read_commands()?;
            self.position = checkpoint.position;
        }
        while self.position < position {
            self.sim.apply(&self.events[self.position].0)?;
            self.position += 1;
        }
        Ok(())
    }

    /// A new run that has not yet added an entity, and the events that lead from there to here.
    pub fn run_before(&self, entity: EntityId) -> Outcome<(Sim, impl Iterator<Item = &Event>)> {
        let is_early = |checkpoint: &&Checkpoint| {
            checkpoint.position <= self.position && checkpoint.snapshot.world.newest_id() < entity
        };
        let checkpoint = self.checkpoints.iter().rfind(is_early).unwrap_or(&self.checkpoints[0]);
        Ok((self.run_from(checkpoint)?, self.past().skip(checkpoint.position)))
    }

    /// A new run that stands at a position.
    pub fn run_at(&self, position: usize) -> Outcome<Sim> {
        let checkpoint = self.checkpoints.iter().rfind(|checkpoint| checkpoint.position <= position);
        let checkpoint = checkpoint.unwrap_or(&self.checkpoints[0]);
        let mut sim = self.run_from(checkpoint)?;
        self.events
            .iter()
            .take(position)
            .skip(checkpoint.position)
            .try_for_each(|event| sim.apply(&event.0))?;
        Ok(sim)
    }

    fn run_from(&self, checkpoint: &Checkpoint) -> Outcome<Sim> {
        let mut sim = Sim::load(checkpoint.program.clone(), self.sim.seed())?;
        if checkpoint.position == 0 {
            sim.set_up()?;
        } else {
            sim.restore(&checkpoint.snapshot);
            sim.read_commands()?;
        }
        Ok(sim)
    }

    /// The program that the run started under.
    pub fn first_program(&self) -> &Arc<Program> {
        &self.checkpoints[0].program
    }

    /// The events that led here.
    pub fn past(&self) -> impl Iterator<Item = &Event> {
        self.events[..self.position].iter().map(|event| &event.0)
    }
}
