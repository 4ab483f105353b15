//! Drops entities down the columns of a grid, and finds where new ones wait to drop in.

use std::cmp::Reverse;

use super::{Body, Cell, KindSet, Slot, World};

impl World {
    /// Drops these kinds as far as they can go, in order, past any cell that another kind holds.
    /// Those above the board come in. Returns the ones that moved.
    pub fn fall(&mut self, kinds: &KindSet) -> Vec<Slot> {
        let board = self.board();
        let mut falling: Vec<(i64, Reverse<i64>, Slot)> = (self.slots_of(kinds).into_iter())
            .map(|slot| (self.body(slot).cell(), slot))
            .filter(|&((x, y), _)| board.contains((x, y.max(0))))
            .map(|((x, y), slot)| (x, Reverse(y), slot))
            .collect();
        falling.sort_unstable();
        let mut moved = Vec::new();
        for column in falling.chunk_by(|a, b| a.0 == b.0) {
            let mut lowest_free = board.height - 1;
            for &(x, Reverse(y), slot) in column {
                let is_held =
                    |y| self.at((x, y)).iter().any(|&other| !kinds.contains(self.entity(other).kind));
                let rest = (y + 1..=lowest_free).rev().find(|&y| !is_held(y)).unwrap_or(y);
                if rest != y {
                    self.set_body(slot, Body { y: rest as f64, ..*self.body(slot) });
                    moved.push(slot);
                }
                lowest_free = rest - 1;
            }
        }
        moved
    }

    /// The places above a column for as many entities as it lacks, lowest first.
    pub fn refill_places(&self, x: i64) -> Vec<Cell> {
        let is_empty = |cell: &Cell| self.at(*cell).is_empty();
        let lacking = (0..self.board().height).map(|y| (x, y)).filter(is_empty).count();
        (1..=lacking as i64).map(|above| (x, -above)).filter(is_empty).collect()
    }
}
