//! Turns keys into the game's commands and the host's actions.

use super::inspect::Inspector;
use super::player::{Mode, Player, Wish};
use super::{Action, Key, help};
use crate::sim::Command;
use crate::world::Status;

/// Seconds, or turns, that `[` and `]` move by.
const LEAP: u64 = 5;
/// Lines that a key scrolls the help by, and that stay in view at its end.
const HELP_SCROLL: (usize, usize) = (3, 8);

impl Player {
    pub(super) fn press(&mut self, key: Key) {
        match (&mut self.mode, key) {
            (Mode::Help(scroll), Key::Down | Key::PageDown) => {
                let last = help::page(self.session.sim()).len().saturating_sub(HELP_SCROLL.1);
                *scroll = (*scroll + HELP_SCROLL.0).min(last);
            }
            (Mode::Help(scroll), Key::Up | Key::PageUp) => *scroll = scroll.saturating_sub(HELP_SCROLL.0),
            (Mode::Help(_), _) | (Mode::Inspecting(_), Key::Escape | Key::Char('i')) => {
                self.mode = Mode::Playing
            }
            (Mode::Console, Key::Escape) => {
                // What was typed and answered would otherwise stay under the board as the log.
                self.session.log.clear();
                self.mode = Mode::Playing;
            }
            (Mode::Console, _) => match self.console.key(key) {
                Some(line) if line.is_empty() => self.mode = Mode::Playing,
                Some(line) => self.act(Action::Console(line)),
                None => {}
            },
            (_, Key::Chord(_)) => {}
            (Mode::Stepping(_), _) => self.stepper_key(key),
            (Mode::Inspecting(inspector), _) => {
                if !inspector.key(key, &self.session.timeline)
                    && matches!(key, Key::Char(',' | '.' | '[' | ']' | 'q'))
                {
                    self.host_key(key);
                }
            }
            (Mode::Playing, _) => {
                // A key that would play on only skips, so that nobody fires blind by hurrying.
                if !self.is_real_time() && self.show.is_telling_story(self.now) {
                    self.show.skip(self.now);
                    if matches!(key, Key::Enter | Key::Char(' ') | Key::Escape) && self.hud.menu.len() > 1 {
                        return;
                    }
                }
                let is_used =
                    if self.session.is_replay() { self.replay_key(key) } else { self.game_key(key) };
                if !is_used {
                    self.host_key(key);
                }
            }
        }
    }

    /// Whether the help or the stepper is open, which a wheel scrolls.
    pub fn is_reading(&self) -> bool {
        matches!(self.mode, Mode::Help(_) | Mode::Stepping(_))
    }

    fn host_key(&mut self, key: Key) {
        let tick = self.session.sim().tick();
        let leap = LEAP * u64::from(self.session.sim().rules().ticks_per_second.unwrap_or(1));
        match key {
            Key::Escape if self.picked.is_some() || self.failure.is_some() => {
                (self.picked, self.failure) = (None, None)
            }
            Key::Escape if self.shown_warnings().next().is_some() => {
                self.dismissed = self.session.warnings.iter().map(|warning| warning.brief()).collect();
            }
            Key::Char('q' | 'Q') => self.wish = Some(Wish::Leave),
            Key::Char('?') => self.mode = Mode::Help(0),
            Key::Char('p' | 'P') | Key::Escape => {
                self.act(if self.paused { Action::Resume } else { Action::Pause })
            }
            Key::Char(',') => self.act(Action::Back),
            Key::Char('.') => self.act(Action::Forward),
            Key::Char('[') => self.act(Action::Seek(tick.saturating_sub(leap))),
            Key::Char(']') => self.act(Action::Seek(tick + leap)),
            Key::Char('i') => {
                self.mode = Mode::Inspecting(Inspector::new(&self.session.timeline, self.cursor))
            }
            Key::Char('s' | 'S') => self.open_stepper(),
            Key::Char('l') => {
                self.log_rows = match self.log_rows {
                    0 => 3,
                    3 => 12,
                    _ => 0,
                }
            }
            Key::Char(':') if !self.session.is_replay() => self.mode = Mode::Console,
            Key::Char('r') => self.act(Action::Restart),
            Key::Char('R') => self.act(Action::Rerun),
            Key::Char('h') => self.act(Action::Hint),
            Key::Char('n') | Key::Enter => self.act(Action::Next),
            Key::Char('u') | Key::Backspace => self.act(Action::Undo),
            _ => {}
        }
    }

    fn replay_key(&mut self, key: Key) -> bool {
        let last = self.session.timeline.last_tick();
        self.act(match key {
            Key::Char(' ') if self.paused => Action::Resume,
            Key::Char(' ') => Action::Pause,
            Key::Left => Action::Back,
            Key::Right => Action::Forward,
            Key::Home => Action::Seek(0),
            Key::End => Action::Seek(u64::MAX),
            Key::Char(digit @ '0'..='9') => Action::Seek(last * u64::from(digit as u8 - b'0') / 10),
            _ => return false,
        });
        true
    }

    /// Returns whether the game had a use for the key.
    fn game_key(&mut self, key: Key) -> bool {
        let name = key.name().filter(|_| self.session.sim().status() == Status::Playing);
        let commands = self.session.sim().commands();
        if let (Some((command, first)), Some((dx, dy))) = (self.picked.clone(), key.direction()) {
            self.cursor = first;
            self.move_cursor(dx, dy);
            commands.iter().filter(|known| known.name == command).for_each(|command| self.invoke(command));
            return true;
        }
        // Many games take `s`, and the stepper must still be within reach.
        let is_still = self.paused || !self.is_real_time();
        if (key == Key::Char('S') && is_still) || (key == Key::Char('s') && self.failure.is_some()) {
            return false;
        }
        if let Some(name) = &name
            && let Some(command) = commands.iter().find(|command| command.keys.contains(name))
        {
            if !command.hold || !self.is_real_time() || self.paused || self.held.press(name, self.now) {
                self.invoke(command);
            }
            return true;
        }
        let count = self.hud.menu.len();
        let is_row = self.session.sim().world().board().height == 1;
        let has_cursor = commands.iter().any(Command::uses_cursor);
        match (key, key.direction()) {
            (Key::Tab, _) if count > 0 => self.act(Action::Cycle(1)),
            (Key::BackTab, _) if count > 0 => self.act(Action::Cycle(-1)),
            (_, Some((0, dy))) if count > 0 && (is_row || !has_cursor) => {
                self.act(Action::Cycle(dy as isize))
            }
            (_, Some((dx, dy))) if has_cursor => self.move_cursor(dx, dy),
            (Key::Home, _) => self.cursor.0 = 0,
            (Key::End, _) => self.move_cursor(i64::from(i32::MAX), 0),
            (Key::Char(digit @ '1'..='9'), _) if usize::from(digit as u8 - b'1') < count => {
                self.selected = usize::from(digit as u8 - b'1')
            }
            (Key::Enter | Key::Char(' '), _) if count > 0 && name.is_some() => self.invoke_selected(),
            _ => return false,
        }
        true
    }

    pub(super) fn held_commands(&mut self) -> Vec<String> {
        let down = self.held.down(self.now);
        let commands = self.session.sim().commands();
        let held = commands.iter().filter(|command| {
            command.hold && command.takes.is_empty() && command.keys.iter().any(|key| down.contains(key))
        });
        held.map(|command| command.name.clone()).collect()
    }
}
