//! Which entities stand in which cell of a grid.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Body, Cell, KindSet, Slot, World};

/// Only ever looked up, never walked, so its hash order cannot reach a run.
#[derive(Debug, Default)]
pub(super) struct CellIndex(FxHashMap<Cell, SmallVec<[Slot; 2]>>);

impl CellIndex {
    pub fn enter(&mut self, cell: Cell, slot: Slot) {
        let slots = self.0.entry(cell).or_default();
        slots.insert(slots.partition_point(|&other| other < slot), slot);
    }

    pub fn leave(&mut self, cell: Cell, slot: Slot) {
        let Some(slots) = self.0.get_mut(&cell) else { return };
        if let Ok(index) = slots.binary_search(&slot) {
            slots.remove(index);
        }
        if slots.is_empty() {
            self.0.remove(&cell);
        }
    }
}

impl World {
    /// The entities in a cell, oldest first.
    pub fn at(&self, cell: Cell) -> &[Slot] {
        let index = self.cells.get_or_init(|| {
            let mut index = CellIndex::default();
            index.0.reserve(self.population());
            for slot in self.slots().filter(|&slot| self.entities[slot].is_here()) {
                index.enter(self.bodies[slot].cell(), slot);
            }
            index
        });
        index.0.get(&cell).map_or(&[], |slots| slots)
    }

    /// Undoes a move, and keeps the index.
    pub(super) fn put_back_body(&mut self, slot: Slot, body: Body) {
        let moved = std::mem::replace(&mut self.bodies[slot], body);
        if let Some(cells) = self.cells.get_mut().filter(|_| self.entities[slot].is_here()) {
            cells.leave(moved.cell(), slot);
            cells.enter(body.cell(), slot);
        }
    }

    /// The entities of some kinds that are off the board, or in a cell that an older one holds.
    pub fn misplaced(&self, kinds: &KindSet) -> Vec<Slot> {
        let slots = self.slots_of(kinds);
        let mut last = None;
        let is_in_reading_order = slots.iter().all(|&slot| {
            let (x, y) = self.bodies[slot].cell();
            self.board().contains((x, y)) && last.replace((y, x)) < Some((y, x))
        });
        if is_in_reading_order {
            return Vec::new();
        }
        let mut placed: Vec<(Cell, Slot)> =
            slots.into_iter().map(|slot| (self.bodies[slot].cell(), slot)).collect();
        placed.sort_unstable();
        let shares = |index: usize| index > 0 && placed[index - 1].0 == placed[index].0;
        let wrong = |&index: &usize| shares(index) || !self.board().contains(placed[index].0);
        let mut slots: Vec<Slot> = (0..placed.len()).filter(wrong).map(|index| placed[index].1).collect();
        slots.sort_unstable();
        slots
    }
}
