//! Makes a command out of the menu's selection and the cursor.

use super::player::{Mode, Player};
use crate::sim::{Command, Param, Step};
use crate::world::{Cell, Status};

impl Player {
    /// Whether a move on the board can be made now.
    pub(super) fn takes_moves(&self) -> bool {
        matches!(self.mode, Mode::Playing)
            && !self.session.is_replay()
            && self.session.sim().status() == Status::Playing
    }

    pub(super) fn move_cursor(&mut self, dx: i64, dy: i64) {
        let board = self.session.sim().world().board();
        self.cursor =
            ((self.cursor.0 + dx).clamp(0, board.width - 1), (self.cursor.1 + dy).clamp(0, board.height - 1));
    }

    fn menu_command(&self, index: usize) -> Option<Command> {
        self.session.sim().commands().iter().filter(|command| command.is_in_menu()).nth(index).cloned()
    }

    pub(super) fn choose(&mut self, index: usize) {
        if let Some(command) = self.menu_command(index).filter(|_| self.takes_moves())
            && std::mem::replace(&mut self.selected, index) == index
            && !command.uses_cursor()
        {
            self.invoke(&command);
        }
    }

    pub(super) fn invoke_selected(&mut self) {
        self.menu_command(self.selected).into_iter().for_each(|command| self.invoke(&command));
    }

    pub(super) fn cell_text(&self, (x, y): Cell) -> String {
        if self.session.sim().world().board().height == 1 { x.to_string() } else { format!("{x} {y}") }
    }

    /// Plays a command at the cursor. One that takes two cells is played at its second.
    pub(super) fn invoke(&mut self, command: &Command) {
        let (name, here) = (&command.name, self.cell_text(self.cursor));
        let line = match (&command.takes[..], self.picked.take()) {
            ([], _) => name.clone(),
            ([Param::Cell], _) => format!("{name} {here}"),
            ([Param::Cell, Param::Cell], Some((_, first))) if first == self.cursor => return,
            ([Param::Cell, Param::Cell], Some((_, first))) => {
                format!("{name} {} {here}", self.cell_text(first))
            }
            ([Param::Cell, Param::Cell], None) => return self.picked = Some((name.clone(), self.cursor)),
            _ => {
                self.console.begin_with(&format!("{name} "));
                return self.mode = Mode::Console;
            }
        };
        self.step(Step::Command(line));
    }

    /// Moves the selection and the cursor to what a command names.
    pub(super) fn point_at(&mut self, line: &str) {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or("");
        self.selected = self.hud.menu.iter().position(|item| item.name == name).unwrap_or(self.selected);
        let numbers: Vec<i64> = words.map_while(|word| word.parse().ok()).collect();
        let is_aimed = |command: &Command| command.name == name && command.uses_cursor();
        if !numbers.is_empty() && self.session.sim().commands().iter().any(is_aimed) {
            self.cursor = (0, 0);
            self.move_cursor(numbers[0], numbers.get(1).copied().unwrap_or(0));
        }
    }
}
