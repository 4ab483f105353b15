//! Distances between entities, and the indexes that find close ones without looking at all.
//!
//! An index is built when it is first asked for, follows the entities that move, and is dropped
//! when the step ends. So the work that a step counts does not depend on the steps before it.

mod buckets;
mod tree;

use self::buckets::Buckets;
use self::tree::Tree;
use super::solid::{Vector, along, enters_box};
use super::{Body, KindSet, Layout, Slot, World};

/// The most indexes of each sort that are kept at once.
const INDEXES: usize = 16;
/// More than rounding can add to a distance within the coordinate limit.
const SLACK: f64 = 1e-6;

#[derive(Debug, Default)]
pub(super) struct Nearby {
    /// The entities that have moved or changed size since there was an index.
    touched: Vec<Slot>,
    buckets: Vec<Buckets>,
    trees: Vec<Tree>,
    /// Past this many touches, building again is cheaper than catching up.
    most_touched: usize,
}

impl Nearby {
    #[inline]
    pub fn touch(&mut self, slot: Slot) {
        if self.touched.len() < self.most_touched {
            self.touched.push(slot);
        } else {
            self.clear();
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.most_touched > 0 {
            *self = Self::default();
        }
    }

    fn make_room(&mut self, world: &World) {
        if self.buckets.len().max(self.trees.len()) >= INDEXES {
            self.clear();
        }
        self.most_touched = 4 * world.entities.len() + 1;
    }
}

/// How much of the world an index has heard of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Known {
    slots: usize,
    touches: usize,
}

impl Known {
    /// The slots that have been added or touched since it was last asked.
    fn news<'a>(&mut self, world: &World, touched: &'a [Slot]) -> impl Iterator<Item = Slot> + use<'a> {
        let old = std::mem::replace(self, Self { slots: world.entities.len(), touches: touched.len() });
        (old.slots..self.slots).chain(touched[old.touches..].iter().copied())
    }
}

/// What a ray met first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Struck {
    pub slot: Slot,
    pub distance: f64,
    pub normal: Vector,
}

impl World {
    /// On a hexagonal grid odd rows are shifted, and `y` still counts rows.
    fn shifted(&self, body: &Body) -> Vector {
        let is_shifted = self.board().layout == Layout::Hex && body.cell().1 % 2 != 0;
        [if is_shifted { body.x + 0.5 } else { body.x }, body.y]
    }

    /// The square of the distance between two rows.
    fn row_squared(&self) -> f64 {
        if self.board().layout == Layout::Hex { 0.75 } else { 1.0 }
    }

    /// Where an entity is on a plane on which neighbouring cells are 1 apart.
    fn point(&self, slot: Slot) -> Vector {
        let [x, y] = self.shifted(&self.bodies[slot]);
        [x, y * self.row_squared().sqrt()]
    }

    pub fn distance(&self, from: &Body, to: &Body) -> f64 {
        let [across, down] = along(self.shifted(to), self.shifted(from), -1.0);
        (across * across + down * down * self.row_squared()).sqrt()
    }

    /// In degrees above -180 and up to 180: 0 is right and 90 is up.
    pub fn angle(&self, from: &Body, to: &Body) -> f64 {
        let ([from_x, from_y], [x, y]) = (self.shifted(from), self.shifted(to));
        libm::atan2((from_y - y) * self.row_squared().sqrt() + 0.0, x - from_x + 0.0).to_degrees()
    }

    /// The others of some kinds within a distance, nearest first, then oldest. It adds to `work`
    /// for each thing that it looks at, as do `nearest` and `strike`.
    pub fn near(&self, slot: Slot, kinds: &KindSet, distance: f64, work: &mut usize) -> Vec<Slot> {
        let nearby = &mut *self.nearby.borrow_mut();
        let side = Buckets::side_for(distance + SLACK);
        let place = nearby.buckets.iter().position(|index| index.serves(kinds, side)).unwrap_or_else(|| {
            nearby.make_room(self);
            nearby.buckets.push(Buckets::new(kinds, side));
            nearby.buckets.len() - 1
        });
        let index = &mut nearby.buckets[place];
        index.catch_up(self, &nearby.touched, work);
        let (from, mut found) = (&self.bodies[slot], smallvec::SmallVec::<[(u64, Slot); 32]>::new());
        index.visit(self.point(slot), distance + SLACK, work, |other| {
            let apart = self.distance(from, &self.bodies[other]);
            if apart <= distance && other != slot && self.entities[other].is_here() {
                // The bits of numbers from 0 up are in the same order as the numbers.
                found.push((apart.to_bits(), other));
            }
        });
        found.sort_unstable();
        found.iter().map(|&(_, other)| other).collect()
    }

    /// The closest other entity of some kinds, the oldest of equals.
    pub fn nearest(&self, slot: Slot, kinds: &KindSet, work: &mut usize) -> Option<Slot> {
        let (from, point) = (&self.bodies[slot], self.point(slot));
        let at_least = |centre: Vector, half: Vector| {
            let [x, y] = [0, 1].map(|axis| ((point[axis] - centre[axis]).abs() - half[axis]).max(0.0));
            Some((x * x + y * y).sqrt())
        };
        let apart = |other: Slot| (other != slot).then(|| self.distance(from, &self.bodies[other]));
        self.least(kinds, work, &at_least, &apart).map(|(_, other)| other)
    }

    /// The first entity that a line enters within its length. It passes out of any that it starts in.
    pub fn strike(
        &self,
        (from, heading, length): (Vector, Vector, f64),
        kinds: &KindSet,
        work: &mut usize,
    ) -> Option<Struck> {
        let within = |distance: &f64| *distance <= length;
        let at_least = |centre, half| enters_box(along(from, centre, -1.0), heading, half).filter(within);
        let apart = |slot: Slot| {
            let solid = self.solid(slot);
            let start = along(from, solid.at, -1.0);
            solid.entered(start, heading).filter(|distance| within(distance) && solid.way_out(start).1 <= 0.0)
        };
        let (distance, slot) = self.least(kinds, work, &at_least, &apart)?;
        let solid = self.solid(slot);
        let normal = solid.way_out(along(along(from, solid.at, -1.0), heading, distance)).0;
        Some(Struck { slot, distance, normal })
    }

    fn least(
        &self,
        kinds: &KindSet,
        work: &mut usize,
        at_least: tree::Estimate,
        measure: &dyn Fn(Slot) -> Option<f64>,
    ) -> Option<(f64, Slot)> {
        let nearby = &mut *self.nearby.borrow_mut();
        let place = nearby.trees.iter().position(|tree| tree.kinds == *kinds).unwrap_or_else(|| {
            nearby.make_room(self);
            nearby.trees.push(Tree::new(kinds));
            nearby.trees.len() - 1
        });
        let tree = &mut nearby.trees[place];
        tree.catch_up(self, &nearby.touched, work);
        tree.least(at_least, &|slot| measure(slot).filter(|_| self.entities[slot].is_here()), work)
    }
}
