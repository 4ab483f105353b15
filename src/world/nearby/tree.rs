//! Entities split in halves by position, again and again, with a box round each half. A search
//! for the closest thing opens only the boxes that could hold something closer.

use super::{Known, SLACK};
use crate::world::solid::Vector;
use crate::world::{KindSet, Slot, World};

/// The least that anything inside a box could measure, given its centre and half its sides.
pub type Estimate<'a> = &'a dyn Fn(Vector, Vector) -> Option<f64>;

const LEAF: usize = 8;
/// What building costs for each member.
const BUILD_WORK: usize = 32;
/// Moves and removals make the boxes looser, so it is built again once searches have cost this many builds.
const SEARCHING_PER_BUILD: usize = 4;

#[derive(Debug, Clone, Copy)]
struct Bounds {
    low: Vector,
    high: Vector,
}

impl Bounds {
    const EMPTY: Self = Self { low: [f64::INFINITY; 2], high: [f64::NEG_INFINITY; 2] };

    fn hold(&mut self, centre: Vector, reach: Vector) {
        for axis in 0..2 {
            self.low[axis] = self.low[axis].min(centre[axis] - reach[axis] - SLACK);
            self.high[axis] = self.high[axis].max(centre[axis] + reach[axis] + SLACK);
        }
    }

    fn estimate(&self, at_least: Estimate) -> Option<f64> {
        let Self { low, high } = self;
        at_least(
            [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0),
            [0, 1].map(|axis| (high[axis] - low[axis]) / 2.0),
        )
    }
}

#[derive(Debug)]
pub struct Tree {
    pub kinds: KindSet,
    known: Known,
    /// Node `n` has the halves `2n` and `2n + 1`, and the first node is 1.
    nodes: Vec<Bounds>,
    /// Each node holds a run of these.
    members: Vec<(Vector, Slot)>,
    /// By slot, for those that were there when it was built.
    leaves: Vec<u32>,
    /// Added since.
    newcomers: Vec<Slot>,
    /// What searches may still cost before it is built again.
    credit: usize,
}

struct Query<'a> {
    at_least: Estimate<'a>,
    measure: &'a dyn Fn(Slot) -> Option<f64>,
    best: Option<(f64, Slot)>,
    work: usize,
}

impl Query<'_> {
    fn consider(&mut self, slot: Slot) {
        self.work += 1;
        let found = (self.measure)(slot).map(|measure| (measure, slot));
        if found.is_some() && (self.best.is_none() || found < self.best) {
            self.best = found;
        }
    }
}

impl Tree {
    /// Until it has been searched a few times it is a plain list, which costs least to make.
    pub fn new(kinds: &KindSet) -> Self {
        Self {
            kinds: kinds.clone(),
            known: Known { slots: 0, touches: 0 },
            nodes: Vec::new(),
            members: Vec::new(),
            leaves: Vec::new(),
            newcomers: Vec::new(),
            credit: 0,
        }
    }

    pub fn catch_up(&mut self, world: &World, touched: &[Slot], work: &mut usize) {
        let (mut first_new, is_first) = (self.known.slots, self.known.slots == 0);
        for slot in self.known.news(world, touched) {
            *work += 1;
            let (is_new, entity) = (slot == first_new, &world.entities[slot]);
            first_new += usize::from(is_new);
            if !entity.exists() || !self.kinds.contains(entity.kind) {
                continue;
            } else if is_new {
                self.newcomers.push(slot);
            } else if let Some(&leaf) = self.leaves.get(slot) {
                self.widen(leaf as usize, world, slot);
            }
        }
        if is_first {
            self.credit = 4 * self.newcomers.len();
        } else if self.credit == 0 {
            self.build(world, work);
        }
    }

    fn widen(&mut self, mut node: usize, world: &World, slot: Slot) {
        let (centre, reach) = (world.point(slot), world.solid(slot).reach());
        while node > 0 {
            self.nodes[node].hold(centre, reach);
            node /= 2;
        }
    }

    fn build(&mut self, world: &World, work: &mut usize) {
        let slots = self.members.iter().map(|member| member.1).chain(self.newcomers.drain(..));
        let mut members: Vec<(Vector, Slot)> = slots
            .filter(|&slot| world.entities[slot].exists())
            .map(|slot| (world.point(slot), slot))
            .collect();
        self.nodes = vec![Bounds::EMPTY; 2 * members.len().div_ceil(LEAF).next_power_of_two()];
        self.leaves.resize(world.entities.len(), 0);
        self.split(1, &mut members, world);
        self.credit = SEARCHING_PER_BUILD * BUILD_WORK * (members.len() + LEAF);
        *work += BUILD_WORK * members.len();
        self.members = members;
    }

    fn split(&mut self, node: usize, members: &mut [(Vector, Slot)], world: &World) {
        if members.len() <= LEAF {
            for &(_, slot) in &*members {
                self.leaves[slot] = node as u32;
                self.widen(node, world, slot);
            }
            return;
        }
        let mut spread = Bounds::EMPTY;
        members.iter().for_each(|member| spread.hold(member.0, [0.0; 2]));
        let axis = usize::from(spread.high[1] - spread.low[1] > spread.high[0] - spread.low[0]);
        let middle = members.len() / 2;
        members.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
        let (first, second) = members.split_at_mut(middle);
        self.split(2 * node, first, world);
        self.split(2 * node + 1, second, world);
    }

    /// The entity that measures least, the oldest of equals.
    pub fn least(
        &mut self,
        at_least: Estimate,
        measure: &dyn Fn(Slot) -> Option<f64>,
        work: &mut usize,
    ) -> Option<(f64, Slot)> {
        let mut query = Query { at_least, measure, best: None, work: 0 };
        self.newcomers.iter().for_each(|&slot| query.consider(slot));
        self.open(1, &self.members, &mut query);
        self.credit = self.credit.saturating_sub(query.work);
        *work += query.work;
        query.best
    }

    fn open(&self, node: usize, members: &[(Vector, Slot)], query: &mut Query) {
        if members.len() <= LEAF {
            return members.iter().for_each(|member| query.consider(member.1));
        }
        query.work += 2;
        let (first, second) = members.split_at(members.len() / 2);
        let half = |node: usize, members| (self.nodes[node].estimate(query.at_least), node, members);
        let mut halves = [half(2 * node, first), half(2 * node + 1, second)];
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (estimate, node, members) in halves {
            if estimate.is_some_and(|estimate| query.best.is_none_or(|best| estimate <= best.0)) {
                self.open(node, members, query);
            }
        }
    }
}
