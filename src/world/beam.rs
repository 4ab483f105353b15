//! Follows a straight line through open space.

use super::nearby::Struck;
use super::ray::heading;
use super::solid::{Vector, along};
use super::{KindSet, World};
use crate::base::Outcome;

pub struct Beam {
    /// Where it starts, bounces and ends.
    pub path: Vec<Vector>,
    pub length: f64,
    pub struck: Option<Struck>,
}

impl World {
    /// A ray from a point until it meets an entity or leaves the board. It may bounce off the left
    /// and right walls. `charge` is told the work of each straight piece.
    pub fn beam(
        &self,
        (mut from, degrees, mut bounces): (Vector, f64, u64),
        kinds: &KindSet,
        charge: &mut dyn FnMut(usize) -> Outcome,
    ) -> Outcome<Beam> {
        let (mut heading, size) = (Vector::from(heading(degrees)), [self.board().width, self.board().height]);
        let mut beam = Beam { path: vec![from], length: 0.0, struck: None };
        loop {
            let [to_side, to_end] = [0, 1].map(|axis| {
                let wall = if heading[axis] > 0.0 { size[axis] as f64 } else { 0.0 };
                if heading[axis] == 0.0 {
                    f64::INFINITY
                } else {
                    ((wall - from[axis]) / heading[axis]).max(0.0)
                }
            });
            let (to_edge, mut work) = (to_side.min(to_end), 0);
            beam.struck = self.strike((from, heading, to_edge), kinds, &mut work);
            charge(work)?;
            let length = beam.struck.map_or(to_edge, |struck| struck.distance);
            from = along(from, heading, length);
            beam.path.push(from);
            beam.length += length;
            if beam.struck.is_some() || bounces == 0 || to_side >= to_end {
                return Ok(beam);
            }
            (heading[0], bounces) = (-heading[0], bounces - 1);
        }
    }
}
