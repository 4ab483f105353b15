//! Finds a shortest way from cell to cell, by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Board, Cell, Layout};
use crate::base::Outcome;

/// In the table of how each cell was reached. Any other entry is 1 more than the side stepped through.
const UNREACHED: u8 = 0;
const BLOCKED: u8 = u8::MAX;

impl Board {
    /// The steps between two cells on an empty board.
    fn steps_between(self, (x, y): Cell, (to_x, to_y): Cell) -> i64 {
        let rows = (to_y - y).abs();
        match self.layout {
            // In half cells, of which each row crossed makes up one.
            Layout::Hex => rows + ((2 * (to_x - x) + to_y % 2 - y % 2).abs() - rows).max(0) / 2,
            _ => rows + (to_x - x).abs(),
        }
    }

    /// The cells of a shortest way, without the start and with the goal. `is_blocked` is asked at
    /// most once about each cell, and never about the start, so it can count the work and stop it.
    pub fn way(
        self,
        start: Cell,
        goal: Cell,
        is_blocked: &mut dyn FnMut(Cell) -> Outcome<bool>,
    ) -> Outcome<Option<Vec<Cell>>> {
        if !self.contains(start) || !self.contains(goal) || (start != goal && is_blocked(goal)?) {
            return Ok(None);
        }
        let place = |(x, y): Cell| (y * self.width + x) as usize;
        let mut reached_by = vec![UNREACHED; (self.width * self.height) as usize];
        // The shortest whole way first, then the closest to the goal, then in the order of the sides.
        let first = self.steps_between(start, goal) as i32;
        let mut open = BinaryHeap::from([Reverse((first, first, 0u8, start.0 as i32, start.1 as i32))]);
        while let Some(Reverse((whole, left, side, x, y))) = open.pop() {
            let cell = (i64::from(x), i64::from(y));
            if reached_by[place(cell)] != UNREACHED {
                continue;
            } else if cell != start && cell != goal && is_blocked(cell)? {
                reached_by[place(cell)] = BLOCKED;
                continue;
            }
            reached_by[place(cell)] = side + 1;
            if cell == goal {
                // Sides come in opposite pairs.
                let back = |&cell: &Cell| {
                    let (dx, dy) = self.sides(cell.1)[usize::from(reached_by[place(cell)] - 1) ^ 1];
                    (cell != start).then_some((cell.0 + dx, cell.1 + dy))
                };
                let mut cells: Vec<Cell> = std::iter::successors(Some(goal), back).collect();
                cells.pop();
                cells.reverse();
                return Ok(Some(cells));
            }
            for (side, (dx, dy)) in self.sides(cell.1).iter().enumerate() {
                let next = (cell.0 + dx, cell.1 + dy);
                if self.contains(next) && reached_by[place(next)] == UNREACHED {
                    let to_go = self.steps_between(next, goal) as i32;
                    open.push(Reverse((
                        whole - left + 1 + to_go,
                        to_go,
                        side as u8,
                        next.0 as i32,
                        next.1 as i32,
                    )));
                }
            }
        }
        Ok(None)
    }
}
