//! The shape and size of the playing field.

use crate::base::text::grouped;
use crate::base::{Outcome, Problem, limits};

/// A column and a row, from 0 at the top left.
pub type Cell = (i64, i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layout {
    Grid,
    /// Odd rows sit half a cell to the right.
    Hex,
    Space,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub layout: Layout,
    pub width: i64,
    pub height: i64,
}

impl Board {
    pub fn new(layout: Layout, width: i64, height: i64) -> Outcome<Self> {
        if width < 1 || height < 1 {
            return Err(Problem::script(format!("a board cannot be {width} by {height}"))
                .fix("the width and height must be at least 1"));
        }
        let (size, unit) = match layout {
            Layout::Space => (width.max(height), "along a side"),
            _ => (width.saturating_mul(height), "cells"),
        };
        if size > limits::BOARD_SIZE {
            let most = grouped(limits::BOARD_SIZE as u64);
            return Err(Problem::limit(format!(
                "a board of {width} by {height} is past the board size limit of {most} {unit}"
            )));
        }
        Ok(Self { layout, width, height })
    }

    pub fn has_cells(self) -> bool {
        self.layout != Layout::Space
    }

    pub fn contains(self, (x, y): Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    /// The cells on the board that share a side with this one: right, left, down, up.
    pub fn beside(self, (x, y): Cell) -> impl Iterator<Item = Cell> {
        let steps: &[Cell] = match self.layout {
            Layout::Hex if y % 2 == 0 => &[(1, 0), (-1, 0), (0, 1), (-1, 1), (0, -1), (-1, -1)],
            Layout::Hex => &[(1, 0), (-1, 0), (1, 1), (0, 1), (1, -1), (0, -1)],
            _ => &[(1, 0), (-1, 0), (0, 1), (0, -1)],
        };
        steps.iter().map(move |(dx, dy)| (x + dx, y + dy)).filter(move |&cell| self.contains(cell))
    }
}
