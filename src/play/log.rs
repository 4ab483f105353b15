//! What the scripts have printed.

use std::collections::VecDeque;

use crate::base::limits;

/// Printed lines that a player can look back on.
pub(super) const LOG_LINES: usize = 500;

/// A step and a bot may print more than the limit. Those lines stay for [`Log::take_new`].
#[derive(Default)]
pub struct Log {
    lines: VecDeque<String>,
    untaken: usize,
}

impl Log {
    pub(super) fn add(&mut self, lines: &[String]) {
        let kept = self.untaken.clamp(LOG_LINES, limits::PRINTED_LINES);
        self.lines.drain(..self.lines.len().saturating_sub(kept));
        self.untaken = self.untaken.min(self.lines.len()) + lines.len();
        self.lines.extend(lines.iter().cloned());
    }

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// The latest lines, oldest first.
    pub fn last(&self, count: usize) -> Vec<String> {
        self.lines.range(self.lines.len().saturating_sub(count.min(LOG_LINES))..).cloned().collect()
    }

    /// The lines since the last call. Called after each step, it misses none.
    pub fn take_new(&mut self) -> Vec<String> {
        self.lines.range(self.lines.len() - std::mem::take(&mut self.untaken)..).cloned().collect()
    }
}
