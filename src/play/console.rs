//! The line that a player types into.

use super::Key;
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
    pub fn key(&mut self, key: Key) -> Option<String> {
        match key {
            Key::Enter => {
                let line = self.line.iter().collect::<String>().trim().to_string();
                self.history.extend(Some(line.clone()).filter(|line| !line.is_empty()));
                self.recall(0);
                return Some(line);
            }
            Key::Chord('u') => self.recall(0),
            Key::Char(c) if self.line.len() < limits::LINE_CHARS => {
                self.line.insert(self.cursor, c);
                self.cursor += 1;
            }
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.line.remove(self.cursor);
            }
            Key::Delete if self.cursor < self.line.len() => drop(self.line.remove(self.cursor)),
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = (self.cursor + 1).min(self.line.len()),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.line.len(),
            Key::Up => self.recall((self.back + 1).min(self.history.len())),
            Key::Down => self.recall(self.back.saturating_sub(1)),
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
