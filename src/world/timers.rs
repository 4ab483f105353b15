//! Calls that scripts have booked for a later tick.

use std::sync::Arc;

use super::journal::Change;
use super::{EntityId, KindId, World};
use crate::base::text::grouped;
use crate::base::{Outcome, Problem, limits};

/// The tick, then the order of booking.
pub(super) type Due = (u64, u64);

/// Whose fields `this` names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Entity(EntityId),
    State(KindId),
}

#[derive(Debug, Clone)]
pub struct Timer {
    pub owner: Owner,
    pub function: Arc<str>,
}

impl World {
    pub fn book(&mut self, ticks: u64, timer: Timer) -> Outcome {
        if self.timers.len() >= limits::TIMERS {
            let most = grouped(limits::TIMERS as u64);
            return Err(Problem::limit(format!("the run is past the timer limit of {most}")));
        }
        let due = (self.header.tick.saturating_add(ticks), self.header.next_timer);
        self.header.next_timer += 1;
        self.timers.insert(due, timer);
        self.journal.note(Change::Timer(due, None));
        Ok(())
    }

    /// Each waiting timer and the ticks until it is due, in the order that they will run.
    pub fn timers(&self) -> impl Iterator<Item = (u64, &Timer)> {
        self.timers.iter().map(|(due, timer)| (due.0.saturating_sub(self.header.tick), timer))
    }

    /// Takes the earliest timer whose tick has come.
    pub fn take_due_timer(&mut self) -> Option<Timer> {
        let first = self.timers.first_entry().filter(|first| first.key().0 <= self.header.tick)?;
        let (due, timer) = first.remove_entry();
        self.journal.note(Change::Timer(due, Some(timer.clone())));
        Some(timer)
    }
}
