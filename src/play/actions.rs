//! What a player can ask of the host, by a key or by a button.

use super::player::{Player, Wish};
use crate::picture::Tone;
use crate::sim::{Event, Step, Steps, split_commands};
use crate::world::Status;

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Pause,
    Resume,
    /// One tick back.
    Back,
    /// One tick on.
    Forward,
    /// Goes to a tick, and keeps what came after it.
    Seek(u64),
    /// Ends the animation.
    Skip,
    Undo,
    Restart,
    /// Restarts, and plays the same commands under the newest scripts.
    Rerun,
    /// After a win, asks for the next level.
    Next,
    Hint,
    /// Picks an item of the menu. Picking it again plays it, if it needs no aim.
    Choose(usize),
    /// Moves the selection through the menu.
    Cycle(isize),
    /// Moves the selection and the cursor to what a command names.
    PointAt(String),
    /// Commands, or else a line of Rhai.
    Console(String),
}

impl Player {
    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Pause | Action::Resume => {
                self.paused = action == Action::Pause && self.runs_by_itself();
                self.held.clear();
            }
            Action::Back => self.act(Action::Seek(self.session.sim().tick().saturating_sub(1))),
            Action::Forward => {
                self.paused = self.runs_by_itself();
                self.step_forward();
            }
            Action::Seek(tick) => {
                self.paused = self.runs_by_itself();
                let timeline = &mut self.session.timeline;
                let outcome = timeline.seek(timeline.position_of(tick));
                self.after(outcome);
            }
            Action::Skip => self.show.skip(self.now),
            Action::Restart if self.session.is_replay() => self.act(Action::Seek(0)),
            _ if self.session.is_replay() => {}
            Action::Undo if self.is_real_time() => {}
            Action::Undo => {
                self.paused = self.runs_by_itself();
                match self.session.undo() {
                    Ok(false) => self.say(Tone::Quiet, "There is nothing to undo."),
                    outcome => self.after(outcome.map(drop)),
                }
            }
            Action::Restart => {
                let seed = self.next_seed();
                let outcome = self.session.restart(seed);
                self.start_over();
                outcome.unwrap_or_else(|problem| self.fail(problem));
            }
            Action::Rerun => self.rerun(),
            Action::Next => self.wish = self.offered_level().map(|_| Wish::NextLevel),
            Action::Hint => self.ask_for_hint(),
            Action::Choose(index) => self.choose(index),
            Action::Cycle(by) => {
                let count = self.hud.menu.len().max(1) as isize;
                self.selected = (self.selected as isize + by % count).rem_euclid(count) as usize;
            }
            Action::PointAt(command) => self.point_at(&command),
            Action::Console(line) => self.enter(line.trim()),
        }
    }

    /// The next level, once this one is won.
    pub fn offered_level(&self) -> Option<&str> {
        self.next_level.as_deref().filter(|_| self.session.sim().status() == Status::Won)
    }

    /// One tick on: the next of the past if there is one, and else a new one.
    pub(super) fn step_forward(&mut self) {
        if !self.session.is_in_the_past() {
            return if self.runs_by_itself() && !self.session.is_replay() {
                self.take_tick()
            } else {
                self.say(Tone::Quiet, "This is the latest tick.")
            };
        }
        let tick = self.session.sim().tick();
        while self.session.is_in_the_past() && self.session.sim().tick() == tick {
            match self.session.forward() {
                Ok(Some(Event::Step(step))) => self.follow_and_tell(&step),
                Ok(_) => self.jump(),
                Err(problem) => return self.fail(problem),
            }
        }
    }

    fn rerun(&mut self) {
        let outcome = self.session.rerun();
        self.paused = self.runs_by_itself();
        let is_whole = outcome.is_ok();
        self.after(outcome);
        if is_whole {
            self.say(Tone::Good, "Played your commands again under the newest scripts.");
        }
    }

    /// Plays a console line: as commands if it reads as such, and else as Rhai.
    fn enter(&mut self, line: &str) {
        let Some(first) = line.split_whitespace().next() else { return };
        let first = first.trim_end_matches(';').to_lowercase();
        let is_known =
            first == "wait" || self.session.sim().commands().iter().any(|command| command.name == first);
        self.session.log.add(&[crate::base::text::printable(&format!("> {line}"))]);
        if !is_known || line.contains(['(', '=']) {
            return self.step(Step::Command(format!("eval {}", line.strip_prefix("eval ").unwrap_or(line))));
        }
        for command in split_commands(line) {
            match Steps::of(command).map(|steps| steps.step) {
                Ok(Step::Tick) => {
                    let outcome = self.session.play(command, &mut |_| {});
                    self.after(outcome);
                }
                Ok(step) => self.step(step),
                Err(problem) => self.fail(problem),
            }
        }
    }
}
