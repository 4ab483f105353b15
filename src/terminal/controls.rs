//! Turns keys and mouse events into the game's commands and the host's actions.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::inspect::Inspector;
use super::player::{Mode, Player};
use crate::picture::Tone;
use crate::sim::{Button, Command, Param, Step, split_commands, steps_of};
use crate::world::{Cell, Status};

/// Seconds, or turns, that `[` and `]` move by.
const LEAP: u64 = 5;

/// A key as a game's `commands()` names it.
fn key_name(code: KeyCode) -> Option<String> {
    let name = match code {
        KeyCode::Left => "left",
        KeyCode::Right => "right",
        KeyCode::Up => "up",
        KeyCode::Down => "down",
        KeyCode::Enter => "enter",
        KeyCode::Tab => "tab",
        KeyCode::Backspace => "backspace",
        KeyCode::Char(' ') => "space",
        KeyCode::Char(c) => return Some(c.to_lowercase().collect()),
        _ => return None,
    };
    Some(name.to_string())
}

pub fn direction(code: KeyCode) -> Option<Cell> {
    match code {
        KeyCode::Left => Some((-1, 0)),
        KeyCode::Right => Some((1, 0)),
        KeyCode::Up => Some((0, -1)),
        KeyCode::Down => Some((0, 1)),
        _ => None,
    }
}

impl Player {
    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => {
                key_name(key.code).into_iter().for_each(|name| self.held.release(&name))
            }
            Event::Key(key) => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::FocusLost => self.held.clear(),
            _ => {}
        }
    }

    fn key(&mut self, key: KeyEvent) {
        if matches!(self.mode, Mode::Console) && key.code == KeyCode::Esc {
            // What was typed and answered would otherwise stay under the board as the log.
            self.session.log.clear();
        }
        let is_chord =
            key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
        match (&mut self.mode, key.code) {
            (Mode::Help(scroll), KeyCode::Down | KeyCode::PageDown) => *scroll += 3,
            (Mode::Help(scroll), KeyCode::Up | KeyCode::PageUp) => *scroll = scroll.saturating_sub(3),
            (Mode::Help(_), _)
            | (Mode::Console | Mode::Inspecting(_), KeyCode::Esc)
            | (Mode::Inspecting(_), KeyCode::Char('i')) => self.mode = Mode::Playing,
            (Mode::Console, _) => self.console.key(key).into_iter().for_each(|line| self.enter(&line)),
            _ if is_chord => {}
            (Mode::Inspecting(inspector), code) => {
                if !inspector.key(code, &self.session.timeline)
                    && matches!(code, KeyCode::Char(',' | '.' | '[' | ']' | 'q'))
                {
                    self.host_key(code);
                }
            }
            (Mode::Playing, code) => {
                let now = self.now();
                // A key that would play on only skips, so that nobody fires blind by hurrying.
                if !self.is_real_time() && self.show.is_telling_story(now) {
                    self.show.skip(now);
                    if matches!(code, KeyCode::Enter | KeyCode::Char(' ') | KeyCode::Esc)
                        && self.hud.menu.len() > 1
                    {
                        return;
                    }
                }
                let is_used = if self.is_replay { self.replay_key(code) } else { self.game_key(code) };
                if !is_used {
                    self.host_key(code);
                }
            }
        }
    }

    fn host_key(&mut self, code: KeyCode) {
        let tick = self.session.sim().tick();
        let leap = LEAP * u64::from(self.session.sim().rules().ticks_per_second.unwrap_or(1));
        match code {
            KeyCode::Esc if self.picked.is_some() || self.failure.is_some() => {
                (self.picked, self.failure) = (None, None)
            }
            KeyCode::Char('q' | 'Q') => self.wants_to_leave = true,
            KeyCode::Char('?') | KeyCode::F(1) => self.mode = Mode::Help(0),
            KeyCode::Char('p' | 'P') | KeyCode::Esc if self.is_real_time() || self.is_replay => {
                self.paused = !self.paused;
                self.held.clear();
            }
            KeyCode::Char(',') => self.seek_tick(tick.saturating_sub(1)),
            KeyCode::Char('[') => self.seek_tick(tick.saturating_sub(leap)),
            KeyCode::Char(']') => self.seek_tick(tick + leap),
            KeyCode::Char('.') => {
                self.paused = self.is_real_time() || self.is_replay;
                self.step_forward();
            }
            KeyCode::Char('i') => {
                self.mode = Mode::Inspecting(Inspector::new(&self.session.timeline, self.cursor))
            }
            KeyCode::Char('l') => {
                self.log_rows = match self.log_rows {
                    0 => 3,
                    3 => 12,
                    _ => 0,
                }
            }
            _ if self.is_replay => {}
            KeyCode::Char(':') => self.mode = Mode::Console,
            KeyCode::Char('r') => self.restart(),
            KeyCode::Char('R') => self.rerun(),
            KeyCode::Char('h') => self.ask_for_hint(),
            KeyCode::Char('n') | KeyCode::Enter => {
                self.next_level.clone().into_iter().for_each(|request| self.go_to_level(request))
            }
            KeyCode::Char('u') | KeyCode::Backspace if !self.is_real_time() => match self.session.undo() {
                Ok(false) => self.say(Tone::Quiet, "There is nothing to undo."),
                outcome => self.after(outcome.map(drop)),
            },
            _ => {}
        }
    }

    fn replay_key(&mut self, code: KeyCode) -> bool {
        let last = self.session.timeline.last_tick();
        match code {
            KeyCode::Char(' ') => self.host_key(KeyCode::Char('p')),
            KeyCode::Left => self.host_key(KeyCode::Char(',')),
            KeyCode::Right => self.host_key(KeyCode::Char('.')),
            KeyCode::Home | KeyCode::Char('r') => self.seek_tick(0),
            KeyCode::End => self.seek_tick(u64::MAX),
            KeyCode::Char(digit @ '0'..='9') => self.seek_tick(last * u64::from(digit as u8 - b'0') / 10),
            _ => return false,
        }
        true
    }

    /// Returns whether the game had a use for the key.
    fn game_key(&mut self, code: KeyCode) -> bool {
        let name = key_name(code).filter(|_| self.session.sim().status() == Status::Playing);
        let commands = self.session.sim().commands();
        if let (Some((command, first)), Some((dx, dy))) = (self.picked.clone(), direction(code)) {
            self.cursor = first;
            self.move_cursor(dx, dy);
            commands.iter().filter(|known| known.name == command).for_each(|command| self.invoke(command));
            return true;
        }
        if let Some((command, name)) = name
            .as_ref()
            .and_then(|name| Some((commands.iter().find(|command| command.keys.contains(name))?, name)))
        {
            let now = self.now();
            if !command.hold || !self.is_real_time() || self.paused || self.held.press(name, now) {
                self.invoke(command);
            }
            return true;
        }
        let count = self.hud.menu.len();
        let is_row = self.session.sim().world().board().height == 1;
        let has_cursor = commands.iter().any(Command::uses_cursor);
        match (code, direction(code)) {
            (KeyCode::Tab, _) if count > 0 => self.selected = (self.selected + 1) % count,
            (KeyCode::BackTab, _) if count > 0 => self.selected = (self.selected + count - 1) % count,
            (_, Some((0, dy))) if count > 0 && (is_row || !has_cursor) => {
                self.selected = (self.selected + count).wrapping_add_signed(dy as isize) % count
            }
            (_, Some((dx, dy))) if has_cursor => self.move_cursor(dx, dy),
            (KeyCode::Home, _) => self.cursor.0 = 0,
            (KeyCode::End, _) => self.move_cursor(i64::from(i32::MAX), 0),
            (KeyCode::Char(digit @ '1'..='9'), _) if usize::from(digit as u8 - b'1') < count => {
                self.selected = usize::from(digit as u8 - b'1')
            }
            (KeyCode::Enter | KeyCode::Char(' '), _) if count > 0 && name.is_some() => self.invoke_selected(),
            _ => return false,
        }
        true
    }

    fn move_cursor(&mut self, dx: i64, dy: i64) {
        let board = self.session.sim().world().board();
        self.cursor =
            ((self.cursor.0 + dx).clamp(0, board.width - 1), (self.cursor.1 + dy).clamp(0, board.height - 1));
    }

    fn invoke_selected(&mut self) {
        let commands = self.session.sim().commands();
        commands
            .iter()
            .filter(|command| command.is_in_menu())
            .nth(self.selected)
            .into_iter()
            .for_each(|command| self.invoke(command));
    }

    fn cell_text(&self, (x, y): Cell) -> String {
        if self.session.sim().world().board().height == 1 { x.to_string() } else { format!("{x} {y}") }
    }

    /// Plays a command at the cursor. One that takes two cells is played at its second.
    fn invoke(&mut self, command: &Command) {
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

    pub(super) fn held_commands(&mut self) -> Vec<String> {
        let down = self.held.down(self.now());
        let commands = self.session.sim().commands();
        let held = commands.iter().filter(|command| {
            command.hold && command.takes.is_empty() && command.keys.iter().any(|key| down.contains(key))
        });
        held.map(|command| command.name.clone()).collect()
    }

    /// Moves the selection and the cursor to what a command names.
    pub(super) fn point_at(&mut self, line: &str) {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or("");
        self.selected = self.hud.menu.iter().position(|item| item.name == name).unwrap_or(self.selected);
        let numbers: Vec<i64> = words.map_while(|word| word.parse().ok()).collect();
        if !numbers.is_empty()
            && self
                .session
                .sim()
                .commands()
                .iter()
                .any(|command| command.name == name && command.uses_cursor())
        {
            self.cursor = (0, 0);
            self.move_cursor(numbers[0], numbers.get(1).copied().unwrap_or(0));
        }
    }

    /// Plays a console line: as a command if it reads as one, and else as Rhai.
    fn enter(&mut self, line: &str) {
        let first = line.split_whitespace().next().unwrap_or("").trim_end_matches(';').to_lowercase();
        let is_known =
            first == "wait" || self.session.sim().commands().iter().any(|command| command.name == first);
        if line.is_empty() {
            return self.mode = Mode::Playing;
        }
        self.session.log.push_back(format!("> {line}"));
        if !is_known || line.contains(['(', '=']) {
            return self.step(Step::Command(format!("eval {}", line.strip_prefix("eval ").unwrap_or(line))));
        }
        for command in split_commands(line) {
            match steps_of(command) {
                Ok((Step::Tick, _)) => {
                    let outcome = self.session.play(command, |_| {});
                    self.after(outcome);
                }
                Ok((step, _)) => self.step(step),
                Err(problem) => self.fail(problem),
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let (column, row) = (i32::from(mouse.column), i32::from(mouse.row));
        let (cell, point) = (self.targets.cell(column, row), self.targets.point(column, row));
        let is_help = matches!(self.mode, Mode::Help(_));
        let button = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Button::Left,
            MouseEventKind::Down(MouseButton::Right) => Button::Right,
            MouseEventKind::Down(MouseButton::Middle) => Button::Middle,
            MouseEventKind::Moved | MouseEventKind::Drag(_) => Button::Move,
            MouseEventKind::ScrollUp if is_help => return self.key(KeyCode::Up.into()),
            MouseEventKind::ScrollDown if is_help => return self.key(KeyCode::Down.into()),
            MouseEventKind::ScrollUp if !self.hud.menu.is_empty() => {
                return self.key(KeyCode::BackTab.into());
            }
            MouseEventKind::ScrollDown if !self.hud.menu.is_empty() => return self.key(KeyCode::Tab.into()),
            _ => return,
        };
        match (&mut self.mode, point) {
            (Mode::Inspecting(inspector), Some(point)) if button == Button::Left => {
                return inspector.pick_near(point, &self.session.timeline);
            }
            (Mode::Playing, _) if !self.is_replay && self.session.sim().status() == Status::Playing => {}
            _ => return,
        }
        let commands = self.session.sim().commands();
        // A scrolling board follows the cursor, so only a click may move it there.
        if let Some(cell) = cell.filter(|_| button != Button::Move || !self.targets.scrolls()) {
            self.cursor = cell;
        }
        let aimed = |command: &Command| match &command.takes[..] {
            [Param::Point] => point.map(|(x, y)| format!("{} {x:.1} {y:.1}", command.name)),
            [Param::Cell] => cell.map(|cell| format!("{} {}", command.name, self.cell_text(cell))),
            _ => None,
        };
        let pointing = commands.iter().find(|command| command.mouse == Some(Button::Move)).and_then(aimed);
        let bound = commands.iter().find(|command| command.mouse == Some(button));
        let clicked = bound.filter(|command| command.takes == [Param::Point]).and_then(aimed);
        let dragged = self.picked.as_ref().filter(|(_, first)| {
            matches!(mouse.kind, MouseEventKind::Drag(_)) && cell.is_some_and(|cell| cell != *first)
        });
        if let Some(command) =
            dragged.and_then(|(name, _)| commands.iter().find(|command| command.name == *name))
        {
            return self.invoke(command);
        }
        if button == Button::Move {
            match pointing {
                Some(line) if self.is_real_time() => self.pointing = Some(line).filter(|_| !self.paused),
                Some(line)
                    if !self.show.is_telling_story(self.now())
                        && !self.is_in_the_past()
                        && !self.is_advising() =>
                {
                    self.step(Step::Command(line))
                }
                _ => {}
            }
            return;
        }
        if let Some(index) = self.targets.menu_item(column, row) {
            let is_aimed = commands
                .iter()
                .filter(|command| command.is_in_menu())
                .nth(index)
                .is_some_and(Command::uses_cursor);
            if std::mem::replace(&mut self.selected, index) == index && !is_aimed {
                self.invoke_selected();
            }
        } else if let Some(line) = clicked {
            self.step(Step::Command(line));
        } else if let Some(command) =
            bound.filter(|command| point.is_some() && (cell.is_some() || command.cells() == 0))
        {
            self.pointing = None;
            pointing.into_iter().for_each(|line| self.step(Step::Command(line)));
            self.invoke(command);
        } else if button == Button::Left && cell.is_some() {
            self.invoke_selected();
        }
    }
}
