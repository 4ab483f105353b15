//! Turns a mouse or a finger into the game's commands.

use super::player::{Mode, Player};
use super::{Phase, Pointer};
use crate::sim::{Button, Command, Param, Step};

impl Player {
    pub(super) fn point(&mut self, pointer: Pointer) {
        if let (Mode::Inspecting(inspector), Phase::Press(Button::Left)) = (&mut self.mode, pointer.phase) {
            return inspector.pick_near(pointer.point, &self.session.timeline);
        } else if !self.takes_moves() {
            return;
        }
        let (commands, cell) =
            (self.session.sim().commands(), pointer.cell(self.session.sim().world().board()));
        // A scrolling board follows the cursor, so only a click may move it there.
        if let Some(cell) = cell.filter(|_| matches!(pointer.phase, Phase::Press(_)) || !pointer.scrolls) {
            self.cursor = cell;
        }
        let aimed = |command: &Command| match &command.takes[..] {
            [Param::Point] => Some(format!("{} {:.1} {:.1}", command.name, pointer.point.0, pointer.point.1)),
            [Param::Cell] => cell.map(|cell| format!("{} {}", command.name, self.cell_text(cell))),
            _ => None,
        };
        let bound_to = |button: Button| commands.iter().find(|command| command.mouse == Some(button));
        let pointing = bound_to(Button::Move).and_then(aimed);
        let Phase::Press(button) = pointer.phase else {
            let dragged = self
                .picked
                .as_ref()
                .filter(|(_, first)| pointer.phase == Phase::Drag && cell.is_some_and(|cell| cell != *first));
            return match dragged.and_then(|(name, _)| commands.iter().find(|command| command.name == *name)) {
                Some(command) => self.invoke(command),
                None => pointing.into_iter().for_each(|line| self.hover(line)),
            };
        };
        let bound = bound_to(button);
        if let Some(line) = bound.filter(|command| command.takes == [Param::Point]).and_then(aimed) {
            self.step(Step::Command(line));
        } else if let Some(command) = bound.filter(|command| cell.is_some() || command.cells() == 0) {
            self.pointing = None;
            pointing.into_iter().for_each(|line| self.step(Step::Command(line)));
            self.invoke(command);
        } else if button == Button::Left && cell.is_some() {
            self.invoke_selected();
        }
    }

    /// Plays the command for a mere move of the pointer, unless that would clear something away.
    fn hover(&mut self, line: String) {
        if self.session.has_bot() && !self.paused {
            // The aim is the bot's.
        } else if self.is_real_time() {
            self.pointing = Some(line).filter(|_| !self.paused);
        } else if !self.show.is_telling_story(self.now)
            && !self.session.is_in_the_past()
            && !self.is_advising()
        {
            self.step(Step::Command(line));
        }
    }
}
