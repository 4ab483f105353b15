//! The line that a player types into.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::base::limits;

#[derive(Default)]
pub struct Console {
    line: Vec<char>,
    cursor: usize,
    history: Vec<String>,
    /// How many lines back in the history the shown one is.
    back: usize,
}

impl Console {
    /// Takes a key, and returns the line once it is entered.
    pub fn key(&mut self, key: KeyEvent) -> Option<String> {
        // Windows reports AltGr, which types braces on many keyboards, as Control with Alt.
        let is_control =
            key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
        match key.code {
            KeyCode::Enter => {
                let line = self.line.iter().collect::<String>().trim().to_string();
                self.history.extend(Some(line.clone()).filter(|line| !line.is_empty()));
                self.recall(0);
                return Some(line);
            }
            KeyCode::Char('u') if is_control => self.recall(0),
            KeyCode::Char(c) if !is_control && self.line.len() < limits::LINE_CHARS => {
                self.line.insert(self.cursor, c);
                self.cursor += 1;
            }
            KeyCode::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.line.remove(self.cursor);
            }
            KeyCode::Delete if self.cursor < self.line.len() => drop(self.line.remove(self.cursor)),
            KeyCode::Left => self.cursor = self.cursor.saturating_sub(1),
            KeyCode::Right => self.cursor = (self.cursor + 1).min(self.line.len()),
            KeyCode::Home => self.cursor = 0,
            KeyCode::End => self.cursor = self.line.len(),
            KeyCode::Up => self.recall((self.back + 1).min(self.history.len())),
            KeyCode::Down => self.recall(self.back.saturating_sub(1)),
            _ => {}
        }
        None
    }

    pub fn begin_with(&mut self, text: &str) {
        self.line = text.chars().collect();
        self.cursor = self.line.len();
    }

    fn recall(&mut self, back: usize) {
        self.back = back;
        self.line =
            self.history.get(self.history.len() - back).map_or(Vec::new(), |line| line.chars().collect());
        self.cursor = self.line.len();
    }

    pub fn shown(&self) -> String {
        let (before, after) = self.line.split_at(self.cursor);
        format!("> {}▏{}", String::from_iter(before), String::from_iter(after))
    }
}
