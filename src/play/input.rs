//! What a front end tells a live game.

use super::Action;
use crate::sim::Button;
use crate::world::{Board, Cell, Layout};

#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// A key went down, or repeats.
    Press(Key),
    Release(Key),
    Pointer(Pointer),
    /// The keys go elsewhere now, so none is held.
    Blur,
    Act(Action),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Enter,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Escape,
    Home,
    End,
    PageUp,
    PageDown,
    Char(char),
    /// A character with Control or Alt.
    Chord(char),
}

const NAMES: [(&str, Key); 15] = [
    ("left", Key::Left),
    ("right", Key::Right),
    ("up", Key::Up),
    ("down", Key::Down),
    ("space", Key::Char(' ')),
    ("enter", Key::Enter),
    ("tab", Key::Tab),
    ("backspace", Key::Backspace),
    ("backtab", Key::BackTab),
    ("delete", Key::Delete),
    ("escape", Key::Escape),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
];

impl Key {
    /// Reads a name such as `left` or `space`, or one character.
    pub fn named(name: &str) -> Option<Self> {
        let named = NAMES.iter().find(|known| known.0 == name).map(|known| known.1);
        named.or_else(|| name.parse().ok().map(Self::Char))
    }

    /// Its name, as a game's `commands()` writes it.
    pub(super) fn name(self) -> Option<String> {
        match (NAMES.iter().find(|known| known.1 == self), self) {
            (Some((name, _)), _) => Some(name.to_string()),
            (None, Self::Char(c)) => Some(c.to_lowercase().collect()),
            (None, _) => None,
        }
    }

    pub(super) fn direction(self) -> Option<Cell> {
        match self {
            Self::Left => Some((-1, 0)),
            Self::Right => Some((1, 0)),
            Self::Up => Some((0, -1)),
            Self::Down => Some((0, 1)),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Press(Button),
    Move,
    /// A move with a button down.
    Drag,
}

/// A mouse or a finger over the board.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pointer {
    pub phase: Phase,
    /// In board coordinates: on a grid, the middle of a cell is at its column and row.
    pub point: (f64, f64),
    /// Whether only part of the board is in view.
    pub scrolls: bool,
}

impl Pointer {
    /// The cell that it is over. The sky above a single row counts as that row.
    pub(super) fn cell(&self, board: Board) -> Option<Cell> {
        // The odd rows of a hexagonal grid lie half a cell to the right.
        let shift = |y: f64| match board.layout {
            Layout::Hex => 0.5 - (y.rem_euclid(2.0) - 1.0).abs() / 2.0,
            _ => 0.0,
        };
        let (x, y) = self.point;
        let row = if board.height == 1 { 0.0 } else { (y + 0.5).floor() };
        let cell = ((x + shift(y) - shift(row) + 0.5).floor() as i64, row as i64);
        (board.has_cells() && board.contains(cell)).then_some(cell)
    }
}
