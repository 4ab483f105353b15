//! What the scripts have printed.

use std::collections::VecDeque;

/// Printed lines that a player can look back on.
pub(super) const LOG_LINES: usize = 500;

/// One step may print more than the limit. Those lines stay until the next, for [`Log::take_new`].
#[derive(Default)]
pub struct Log {
    lines: VecDeque<String>,
    untaken: usize,
}

impl Log {
    pub(super) fn add(&mut self, lines: &[String]) {
        self.lines.drain(..self.lines.len().saturating_sub(LOG_LINES));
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
