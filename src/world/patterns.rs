//! Finds connected groups and straight lines of entities on a grid.
//!
//! Each search asks its caller about every entity that it looks at, so the caller can count the
//! work and stop it.

use rustc_hash::FxHashSet;

use super::{Cell, Reach, Slot, World};
use crate::base::Outcome;

impl World {
    /// `starts`, then every entity that `joins` and is connected to them by others that do,
    /// nearest first.
    pub fn flood(
        &self,
        starts: &[Slot],
        reach: Reach,
        mut joins: impl FnMut(Slot) -> Outcome<bool>,
    ) -> Outcome<Vec<Slot>> {
        let mut is_start = FxHashSet::default();
        let mut found: Vec<Slot> = starts.iter().copied().filter(|&slot| is_start.insert(slot)).collect();
        let mut searched = FxHashSet::default();
        let mut next = 0;
        while let Some(&from) = found.get(next) {
            next += 1;
            let own = self.body(from).cell();
            let cells = std::iter::once(own).chain(self.board().next_to(own, reach));
            for &slot in cells.filter(|&cell| searched.insert(cell)).flat_map(|cell| self.at(cell)) {
                if !is_start.contains(&slot) && joins(slot)? {
                    found.push(slot);
                }
            }
        }
        Ok(found)
    }

    /// The unbroken lines of at least `length` entities that are `alike` and pass through any of
    /// `through`. Rows come first, and each line runs from its left or top end.
    pub fn runs(
        &self,
        through: &[Slot],
        length: usize,
        mut alike: impl FnMut(Slot, Slot) -> Outcome<bool>,
    ) -> Outcome<Vec<Vec<Slot>>> {
        let board = self.board();
        let mut runs = Vec::new();
        for forward in (0..board.sides(0).len()).step_by(2) {
            let mut in_a_line = FxHashSet::default();
            for &start in through {
                let is_placed = self.entity(start).is_here() && board.contains(self.body(start).cell());
                if !is_placed || in_a_line.contains(&start) || !alike(start, start)? {
                    continue;
                }
                let mut line = vec![start];
                self.extend_line(&mut line, forward + 1, |slot| alike(start, slot))?;
                line.reverse();
                self.extend_line(&mut line, forward, |slot| alike(start, slot))?;
                in_a_line.extend(line.iter().copied());
                if line.len() >= length {
                    runs.push(line);
                }
            }
        }
        Ok(runs)
    }

    /// Carries a line on from its last entity, through one side of each cell.
    fn extend_line(
        &self,
        line: &mut Vec<Slot>,
        side: usize,
        mut joins: impl FnMut(Slot) -> Outcome<bool>,
    ) -> Outcome {
        let board = self.board();
        'line: while let Some(&last) = line.last() {
            let (x, y) = self.body(last).cell();
            let (dx, dy) = board.sides(y)[side];
            let cell: Cell = (x + dx, y + dy);
            for &slot in self.at(cell).iter().filter(|_| board.contains(cell)) {
                if joins(slot)? {
                    line.push(slot);
                    continue 'line;
                }
            }
            break;
        }
        Ok(())
    }
}
