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

/// Which cells count as next to each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Sides,
    /// Those that share a side or only a corner.
    Corners,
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

    #[inline(always)]
    pub fn has_cells(self) -> bool {
        self.layout != Layout::Space
    }

    pub fn contains(self, (x, y): Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    /// The steps to the cells that share a side with one in row `y`. Each is paired with its
    /// opposite: right and left, then down and up, which a hexagonal grid has twice.
    pub(super) fn sides(self, y: i64) -> &'static [Cell] {
        match self.layout {
            Layout::Hex if y % 2 == 0 => &[(1, 0), (-1, 0), (0, 1), (-1, -1), (-1, 1), (0, -1)],
            Layout::Hex => &[(1, 0), (-1, 0), (1, 1), (0, -1), (0, 1), (1, -1)],
            _ => &[(1, 0), (-1, 0), (0, 1), (0, -1)],
        }
    }

    /// The cells on the board next to this one: those at its sides, then any at its corners.
    pub fn next_to(self, (x, y): Cell, reach: Reach) -> impl Iterator<Item = Cell> {
        let corners: &[Cell] = match (self.layout, reach) {
            (Layout::Grid, Reach::Corners) => &[(1, 1), (-1, -1), (-1, 1), (1, -1)],
            _ => &[],
        };
        let steps = self.sides(y).iter().chain(corners);
        steps.map(move |(dx, dy)| (x + dx, y + dy)).filter(move |&cell| self.contains(cell))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y)))
    }
}
