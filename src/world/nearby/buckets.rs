//! Entities filed by the square that their centre is in. The squares are about as wide as the
//! distance asked for, so a search looks in nine at most, however large the board.

use super::Known;
use crate::world::solid::Vector;
use crate::world::{KindSet, Slot, World};

type Square = [i32; 2];

const END: u32 = u32::MAX;
/// Keeps the number of a square within 64 bits.
const FARTHEST: f64 = 1e18;

#[derive(Debug)]
pub struct Buckets {
    kinds: KindSet,
    side: f64,
    known: Known,
    /// The first slot of each chain. Squares that hash alike share one.
    heads: Vec<u32>,
    /// By slot: its square if it is filed, and the next slot in its chain.
    links: Vec<(Option<Square>, u32)>,
    filed: usize,
}

impl Buckets {
    /// The next power of two, so that like distances share an index.
    pub fn side_for(distance: f64) -> f64 {
        const EXPONENT: u32 = f64::MANTISSA_DIGITS - 1;
        f64::from_bits(((distance.min(FARTHEST).to_bits() >> EXPONENT) + 1) << EXPONENT)
    }

    pub fn new(kinds: &KindSet, side: f64) -> Self {
        let known = Known { slots: 0, touches: 0 };
        Self { kinds: kinds.clone(), side, known, heads: Vec::new(), links: Vec::new(), filed: 0 }
    }

    pub fn serves(&self, kinds: &KindSet, side: f64) -> bool {
        self.side == side && self.kinds == *kinds
    }

    fn line(&self, at: f64) -> i64 {
        let scaled = at / self.side;
        (scaled as i64).saturating_sub(i64::from(scaled < 0.0))
    }

    /// Squares that are side by side have chains side by side.
    fn chain(&self, [column, row]: Square) -> usize {
        let scattered = (row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (scattered as usize).wrapping_add(column as usize) & (self.heads.len() - 1)
    }

    pub fn catch_up(&mut self, world: &World, touched: &[Slot], work: &mut usize) {
        if self.filed >= self.heads.len() {
            let chains = (2 * world.count(&self.kinds).max(self.filed) + 1).next_power_of_two();
            (self.heads, self.links, self.filed) = (vec![END; chains], Vec::new(), 0);
            self.known = Known { slots: 0, touches: touched.len() };
        }
        self.links.resize(world.entities.len(), (None, END));
        for slot in self.known.news(world, touched) {
            *work += 1;
            if world.entities[slot].exists() && self.kinds.contains(world.entities[slot].kind) {
                self.file(slot, world.point(slot).map(|at| self.line(at) as i32), work);
            }
        }
    }

    fn file(&mut self, slot: Slot, square: Square, work: &mut usize) {
        match self.links[slot] {
            (Some(old), _) if old == square => return,
            (Some(old), after) => {
                let chain = self.chain(old);
                let (mut before, mut at) = (None, self.heads[chain] as Slot);
                while at != slot {
                    (before, at) = (Some(at), self.links[at].1 as Slot);
                    *work += 1;
                }
                *before.map_or(&mut self.heads[chain], |before| &mut self.links[before].1) = after;
            }
            (None, _) => self.filed += 1,
        }
        let chain = self.chain(square);
        self.links[slot] = (Some(square), std::mem::replace(&mut self.heads[chain], slot as u32));
    }

    /// Calls `meet` once for each entity in the squares that lie within `reach` of a point.
    pub fn visit(&self, point: Vector, reach: f64, work: &mut usize, mut meet: impl FnMut(Slot)) {
        let reach = reach.min(FARTHEST);
        let [columns, rows] = point.map(|at| self.line(at - reach)..=self.line(at + reach));
        for row in rows {
            for square in columns.clone().map(|column| [column as i32, row as i32]) {
                let mut next = self.heads[self.chain(square)];
                while let Some(&(filed, after)) = self.links.get(next as Slot) {
                    if filed == Some(square) {
                        meet(next as Slot);
                    }
                    (next, *work) = (after, *work + 1);
                }
            }
        }
    }
}
