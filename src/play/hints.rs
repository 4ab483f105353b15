//! Looks for a hint while play goes on.

use super::Player;
use crate::base::Outcome;
use crate::picture::Tone;
use crate::study::solve::{Hint, HintSearch, Start};

/// Commands tried in one update.
const SLICE: u64 = 200;

/// A search that is asked at each update whether it has ended. Dropping it gives it up.
pub type Thinking = Box<dyn FnMut() -> Option<Outcome<Hint>>>;

pub(super) fn in_slices(start: Start) -> Thinking {
    let mut search = HintSearch::new(&start);
    Box::new(move || search.advance(SLICE).transpose())
}

impl Player {
    pub(super) fn ask_for_hint(&mut self) {
        if self.is_real_time() {
            return self.say(Tone::Quiet, "Hints are for turn-based games.");
        }
        if let Some(hint) = self.session.known_hint() {
            return self.give_hint(hint.clone());
        }
        match Start::at(self.session.sim()) {
            Ok(start) if self.thinking.is_none() => {
                self.thinking = Some((self.think)(start));
                self.say(Tone::Notice, "Thinking…");
            }
            Ok(_) => {}
            Err(problem) => self.say(Tone::Quiet, format!("No hints: {}.", problem.message)),
        }
    }

    pub(super) fn think_on(&mut self) {
        let Some(outcome) = self.thinking.as_mut().and_then(|thinking| thinking()) else { return };
        (self.thinking, self.message) = (None, None);
        match outcome {
            Ok(hint) => self.give_hint(hint),
            Err(problem) => self.fail(problem),
        }
    }

    fn give_hint(&mut self, hint: Hint) {
        hint.command().into_iter().for_each(|command| self.point_at(command));
        self.say(Tone::Notice, hint.sentence());
        self.session.keep_hint(hint);
    }

    /// Whether a hint or an error is on its way or on screen, which a step would clear.
    pub(super) fn is_advising(&self) -> bool {
        self.thinking.is_some() || self.failure.is_some() || self.session.known_hint().is_some()
    }
}
