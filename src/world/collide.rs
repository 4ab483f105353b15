//! Finds the circles and boxes that met during a tick's motion.
//!
//! The smaller group is filed in a uniform grid by the box that each swept. Each of the larger
//! group then looks only in the cells that its own box covers.

use std::ops::RangeInclusive;

use super::solid::Solid;
use super::{Body, KindSet, Slot, World};

pub struct Hits {
    /// Earliest contact first, then oldest entity first.
    pub pairs: Vec<(Slot, Slot)>,
    /// Cells and pairs looked at. Past the budget the search is cut short.
    pub work: u64,
}

/// A pair that met costs this many times a pair that was only looked at.
const WORK_PER_HIT: u64 = 32;

/// The box around a solid's path, on both axes.
#[derive(Clone, Copy)]
struct Sweep {
    low: [f64; 2],
    high: [f64; 2],
}

// Bodies are finite, so these need none of `f64::min`'s slower care for NaN.
fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Sweep {
    #[inline]
    fn of(solid: &Solid) -> Self {
        let ([x, y], [dx, dy], [wide, high]) = (solid.at, solid.motion, solid.reach());
        Self {
            low: [least(x - dx, x) - wide, least(y - dy, y) - high],
            high: [most(x - dx, x) + wide, most(y - dy, y) + high],
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        (self.low[0] <= other.high[0])
            & (other.low[0] <= self.high[0])
            & (self.low[1] <= other.high[1])
            & (other.low[1] <= self.high[1])
    }

    fn join(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| least(self.low[axis], other.low[axis])),
            high: [0, 1].map(|axis| most(self.high[axis], other.high[axis])),
        }
    }
}

struct Grid {
    bounds: Sweep,
    cells_per_unit: f64,
    size: [usize; 2],
    /// Cell `c` holds `members[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Grid {
    /// Sizes an empty grid so that a box covers few cells and a cell holds few boxes.
    fn for_boxes(boxes: &[Sweep], bounds: Sweep) -> Self {
        let count = boxes.len() as f64;
        let extent = [0, 1].map(|axis| bounds.high[axis] - bounds.low[axis]);
        let longest = |b: &Sweep| most(b.high[0] - b.low[0], b.high[1] - b.low[1]);
        let side = (boxes.iter().map(longest).sum::<f64>() / count)
            .max((extent[0] * extent[1] / (4.0 * count)).sqrt())
            .max(most(extent[0], extent[1]) / (4.0 * count))
            .max(1e-6);
        let size = extent.map(|extent| (extent / side) as usize + 1);
        Self {
            bounds,
            cells_per_unit: 1.0 / side,
            size,
            starts: vec![0; size[0] * size[1] + 1],
            members: Vec::new(),
        }
    }

    fn index(&self, axis: usize, at: f64) -> usize {
        (((at - self.bounds.low[axis]) * self.cells_per_unit) as u32 as usize).min(self.size[axis] - 1)
    }

    fn span(&self, sweep: &Sweep, axis: usize) -> RangeInclusive<usize> {
        self.index(axis, sweep.low[axis])..=self.index(axis, sweep.high[axis])
    }

    fn cells(&self, sweep: &Sweep) -> impl Iterator<Item = usize> + use<> {
        let (columns, width) = (self.span(sweep, 0), self.size[0]);
        self.span(sweep, 1).flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// Files the boxes by counting sort. Returns the work, and gives up past `budget`.
    fn fill(&mut self, boxes: &[Sweep], budget: u64) -> u64 {
        let mut filed = 0;
        for sweep in boxes {
            self.cells(sweep).for_each(|cell| {
                self.starts[cell] += 1;
                filed += 1;
            });
            if filed > budget {
                return filed;
            }
        }
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        self.members = vec![0; filed as usize];
        for (member, sweep) in boxes.iter().enumerate() {
            self.cells(sweep).for_each(|cell| {
                self.starts[cell] -= 1;
                self.members[self.starts[cell] as usize] = member as u32;
            });
        }
        filed
    }

    /// Calls `meet` once for each filed box that overlaps `sweep`. Returns the work.
    fn search(&self, boxes: &[Sweep], sweep: &Sweep, mut meet: impl FnMut(usize)) -> u64 {
        let mut work = 0;
        let columns = self.span(sweep, 0);
        for row in self.span(sweep, 1) {
            let first = row * self.size[0];
            let start = self.starts[first + columns.start()] as usize;
            let end = self.starts[first + columns.end() + 1] as usize;
            work += 1 + (end - start) as u64;
            for entry in start..end {
                let member = self.members[entry] as usize;
                let other = &boxes[member];
                // Two boxes can share many cells. They count in the one at the top left.
                let corner = |axis: usize| self.index(axis, most(sweep.low[axis], other.low[axis]));
                if sweep.overlaps(other) && corner(1) == row {
                    let cell = first + corner(0);
                    if (self.starts[cell]..self.starts[cell + 1]).contains(&(entry as u32)) {
                        meet(member);
                    }
                }
            }
        }
        work
    }
}

impl World {
    /// Every pair of one of `first` and one of `second` that met on the way to where they are.
    pub fn hits(&self, first: &KindSet, second: &KindSet, budget: u64) -> Hits {
        let swapped = self.count(first) > self.count(second);
        let (few, many) = if swapped { (second, first) } else { (first, second) };
        let is_plain = !self.has_boxes() && self.stopped.is_empty();
        let solid = |slot: Slot, body: &Body| if is_plain { Solid::circle(body) } else { self.solid(slot) };
        let filed = self.slots_of(few);
        let boxes: Vec<Sweep> =
            filed.iter().map(|&slot| Sweep::of(&solid(slot, &self.bodies[slot]))).collect();
        let Some(bounds) = boxes.iter().copied().reduce(Sweep::join) else {
            return Hits { pairs: Vec::new(), work: 0 };
        };
        let mut grid = Grid::for_boxes(&boxes, bounds);
        let mut work = grid.fill(&boxes, budget);
        let mut found: Vec<(f64, Slot, Slot)> = Vec::new();
        for (slot, (entity, body)) in self.entities.iter().zip(&self.bodies).enumerate() {
            if work > budget {
                return Hits { pairs: Vec::new(), work };
            }
            if !entity.is_here() || !many.contains(entity.kind) {
                continue;
            }
            let sweep = Sweep::of(&solid(slot, body));
            if !sweep.overlaps(&bounds) {
                continue;
            }
            let before = found.len();
            work += grid.search(&boxes, &sweep, |member| {
                let other = filed[member];
                let (a, b) = if swapped { (slot, other) } else { (other, slot) };
                // Two entities that are each in both groups make one pair, the older first.
                let mirrored =
                    a >= b && few.contains(entity.kind) && many.contains(self.entities[other].kind);
                if !mirrored && let Some(time) = solid(a, &self.bodies[a]).meets(&solid(b, &self.bodies[b])) {
                    found.push((time, a, b));
                }
            });
            work += (found.len() - before) as u64 * WORK_PER_HIT;
        }
        found.sort_unstable_by(|p, q| p.0.total_cmp(&q.0).then((p.1, p.2).cmp(&(q.1, q.2))));
        Hits { pairs: found.into_iter().map(|(_, a, b)| (a, b)).collect(), work }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Board, Kind, Layout, Random};

    fn contact_time(a: &Body, b: &Body) -> Option<f64> {
        Solid::circle(a).meets(&Solid::circle(b))
    }

    #[test]
    fn the_grid_finds_exactly_the_pairs_that_trying_all_of_them_does() {
        let mut total = 0;
        for seed in 0..150 {
            let mut random = Random::new(seed);
            let kinds = [(); 2].map(|()| Kind { has_entities: true, ..Kind::default() });
            let mut world =
                World::new(kinds.into(), Board { layout: Layout::Space, width: 300, height: 300 }, 0);
            for _ in 0..random.whole(0, 60) {
                let reach = if random.whole(0, 15) == 0 { 400 } else { 20 };
                let mut number = |low, high| random.whole(low, high) as f64;
                let body = Body {
                    x: number(-50, 350),
                    y: number(-50, 350),
                    dx: number(-reach, reach),
                    dy: number(-reach, reach),
                    radius: number(0, reach),
                };
                world.add(random.index(2), body, Box::default()).unwrap();
            }
            for (first, second) in
                [([true, false], [false, true]), ([true, true], [false, true]), ([true, true], [true, true])]
            {
                let is_pair = |a: Slot, b: Slot| first[world.entity(a).kind] && second[world.entity(b).kind];
                let all = world.slots().flat_map(|a| world.slots().map(move |b| (a, b)));
                let distinct = all.filter(|&(a, b)| is_pair(a, b) && (a < b || !is_pair(b, a)));
                let mut wanted: Vec<_> = distinct
                    .filter_map(|(a, b)| Some((contact_time(world.body(a), world.body(b))?, (a, b))))
                    .collect();
                wanted.sort_by(|p, q| p.partial_cmp(q).unwrap());
                let found =
                    world.hits(&first.into_iter().collect(), &second.into_iter().collect(), u64::MAX).pairs;
                assert_eq!(found, wanted.iter().map(|hit| hit.1).collect::<Vec<_>>(), "seed {seed}");
                total += found.len();
            }
        }
        assert!(total > 1000);
    }

    #[test]
    fn a_hit_is_any_overlap_during_the_motion_and_touching_is_none() {
        let rock = Body { radius: 5.0, ..Body::default() };
        let shot = |x, y| Body { x, y, dx: 40.0, dy: 0.0, radius: 5.0 };
        assert_eq!(contact_time(&shot(20.0, 0.0), &rock), Some(0.25));
        assert_eq!(contact_time(&shot(20.0, 10.0), &rock), None);
        assert_eq!(contact_time(&shot(-10.0, 0.0), &rock), None);
        assert_eq!(contact_time(&shot(49.0, 0.0), &rock), Some(0.0));
        assert_eq!(contact_time(&shot(50.0, 0.0), &rock), None);
    }
}
