//! Circles and boxes in motion: when two meet, and how one bounces off the other.
//!
//! Two solids overlap exactly when the centre of one is inside their sum, which is a box with
//! rounded corners. So every question here is about one moving point.

use super::{Body, Slot, World};
use crate::base::text::a;
use crate::base::{Outcome, Problem, limits};

pub type Vector = [f64; 2];

/// The gap that a bounce leaves, so that rounding cannot make the same two meet again.
const SKIN: f64 = 1e-10;

/// A circle or a box, which came from `at - motion` in this tick.
#[derive(Debug, Clone, Copy, Default)]
pub struct Solid {
    pub at: Vector,
    pub motion: Vector,
    /// Half the sides of a box. It is 0 for a circle, as `radius` is for a box.
    pub half: Vector,
    pub radius: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact {
    /// When in the motion the two first overlapped, from 0 to 1.
    pub time: f64,
    /// The direction from the second towards the first, of length 1.
    pub normal: Vector,
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// `from`, and `times` a step.
pub(super) fn along(from: Vector, step: Vector, times: f64) -> Vector {
    [from[0] + step[0] * times, from[1] + step[1] * times]
}

/// When a moving point is first inside a circle about the origin.
fn enters_circle(start: Vector, motion: Vector, radius: f64) -> Option<f64> {
    let gap = dot(start, start) - radius * radius;
    if gap < 0.0 {
        return Some(0.0);
    }
    let (closing, speed) = (-dot(start, motion), dot(motion, motion));
    let discriminant = closing * closing - speed * gap;
    (closing > 0.0 && discriminant > 0.0).then(|| (closing - discriminant.sqrt()) / speed)
}

/// When a moving point is first inside a box about the origin.
pub(super) fn enters_box(start: Vector, motion: Vector, half: Vector) -> Option<f64> {
    let (mut enters, mut leaves) = (0.0f64, f64::INFINITY);
    for axis in 0..2 {
        if motion[axis] != 0.0 {
            let wall = half[axis].copysign(motion[axis]);
            enters = enters.max((-wall - start[axis]) / motion[axis]);
            leaves = leaves.min((wall - start[axis]) / motion[axis]);
        } else if start[axis].abs() >= half[axis] {
            return None;
        }
    }
    (enters < leaves).then_some(enters + 0.0)
}

impl Solid {
    pub(super) fn circle(body: &Body) -> Self {
        Self { at: [body.x, body.y], motion: [body.dx, body.dy], half: [0.0; 2], radius: body.radius }
    }

    /// How far it reaches from its centre along each axis.
    pub(super) fn reach(&self) -> Vector {
        [self.half[0] + self.radius, self.half[1] + self.radius]
    }

    /// The two as one, with `other` held still at the origin.
    fn against(&self, other: &Self) -> Self {
        Self {
            at: along(self.at, other.at, -1.0),
            motion: along(self.motion, other.motion, -1.0),
            half: along(self.half, other.half, 1.0),
            radius: self.radius + other.radius,
        }
    }

    /// When a moving point is first inside its shape, which is taken to be at the origin.
    pub(super) fn entered(&self, start: Vector, motion: Vector) -> Option<f64> {
        let ([wide, high], radius) = (self.half, self.radius);
        if self.half == [0.0; 2] {
            return enters_circle(start, motion, radius);
        }
        let sides =
            [[wide + radius, high], [wide, high + radius]].map(|half| enters_box(start, motion, half));
        let corners = [[wide, high], [-wide, high], [wide, -high], [-wide, -high]];
        let corners = corners.iter().filter(|_| radius > 0.0);
        let rounded = corners.map(|corner| enters_circle(along(start, *corner, -1.0), motion, radius));
        sides.into_iter().chain(rounded).flatten().reduce(f64::min)
    }

    /// The shortest way out of its shape from a point, and how far that is.
    pub(super) fn way_out(&self, point: Vector) -> (Vector, f64) {
        let beyond = [0, 1].map(|axis| point[axis].abs() - self.half[axis]);
        let outside = beyond.map(|distance| distance.max(0.0));
        let length = dot(outside, outside).sqrt();
        let (direction, depth) = match () {
            () if length > 0.0 && self.radius > 0.0 => (outside.map(|part| part / length), -length),
            () if beyond[0] > beyond[1] => ([1.0, 0.0], -beyond[0]),
            () => ([0.0, 1.0], -beyond[1]),
        };
        // Adding 0 turns -0 into 0.
        ([0, 1].map(|axis| direction[axis].copysign(point[axis]) + 0.0), depth + self.radius)
    }

    /// When in the tick, from 0 to 1, the two first overlapped. Just touching is no hit.
    #[inline]
    pub fn meets(&self, other: &Self) -> Option<f64> {
        let both = self.against(other);
        both.entered(along(both.at, both.motion, -1.0), both.motion).filter(|&time| time < 1.0)
    }

    pub fn contact(&self, other: &Self) -> Option<Contact> {
        let (both, time) = (self.against(other), self.meets(other)?);
        Some(Contact { time, normal: both.way_out(along(both.at, both.motion, time - 1.0)).0 })
    }
}

impl World {
    pub(super) fn has_boxes(&self) -> bool {
        self.kinds.iter().any(|kind| kind.sides.is_some())
    }

    /// Half the width and height of an entity that is a box. A side that is no size counts as 0.
    pub fn half_size(&self, slot: Slot) -> Option<Vector> {
        Some(self.kind_of(slot).sides?.map(|field| self.side(slot, field).unwrap_or(0.0) / 2.0))
    }

    fn side(&self, slot: Slot, field: usize) -> Option<f64> {
        self.entities[slot].fields[field].number().filter(|side| (0.0..=limits::COORDINATE).contains(side))
    }

    /// Fails for a box whose width or height is no size.
    pub fn check_size(&self, slot: Slot) -> Outcome {
        let kind = self.kind_of(slot);
        match kind.sides.into_iter().flatten().find(|&field| self.side(slot, field).is_none()) {
            None => Ok(()),
            Some(field) => Err(Problem::script(format!(
                "the `{}` of {} is {}, which is not a size",
                kind.fields[field].0,
                a(&kind.name),
                self.entities[slot].fields[field]
            ))
            .fix("each side of a box must be a number from 0 to the coordinate limit")),
        }
    }

    pub fn check_sizes(&self) -> Outcome {
        if self.has_boxes() { self.slots().try_for_each(|slot| self.check_size(slot)) } else { Ok(()) }
    }

    pub fn solid(&self, slot: Slot) -> Solid {
        let mut solid = Solid::circle(&self.bodies[slot]);
        if let Some(half) = self.half_size(slot) {
            (solid.half, solid.radius) = (half, 0.0);
        }
        if self.stopped.contains(&slot) {
            solid.motion = [0.0; 2];
        }
        solid
    }

    /// If it ran into `other`, puts it where they met and mirrors its velocity. It then counts as
    /// standing there until the next move, so it does not meet what lay further along its way.
    pub fn bounce(&mut self, slot: Slot, other: Slot) -> bool {
        let (mover, mut wall) = (self.solid(slot), self.solid(other));
        if self.stopped.contains(&slot) {
            // It was placed by where things are now, so the way that they came is no guide.
            wall.motion = [0.0; 2];
        }
        let Some(Contact { time, normal }) = mover.contact(&wall).filter(|_| slot != other) else {
            return false;
        };
        let (body, theirs) = (self.bodies[slot], self.bodies[other]);
        let closing = -dot([body.dx - theirs.dx, body.dy - theirs.dy], normal);
        if closing <= 0.0 {
            return false;
        }
        let both = mover.against(&wall);
        let met = along(both.at, both.motion, time - 1.0);
        let [x, y] = along(along(wall.at, met, 1.0), normal, both.way_out(met).1 + SKIN);
        let [dx, dy] = along([body.dx, body.dy], normal, 2.0 * closing);
        let allowed = |number: f64| number.clamp(-limits::COORDINATE, limits::COORDINATE) + 0.0;
        self.set_body(slot, Body { x: allowed(x), y: allowed(y), dx: allowed(dx), dy: allowed(dy), ..body });
        self.stopped.insert(slot);
        true
    }
}
