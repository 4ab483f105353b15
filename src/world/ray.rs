//! Follows a straight line from cell to cell, on a square or a hexagonal grid.
//!
//! It works in true distances, where the centres of neighbouring cells are 1 apart. The line leaves
//! a cell through whichever side it reaches first, so it never skips one.

use super::{Board, Cell, Layout};

type Point = (f64, f64);

/// The distance between two rows of hexagons.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;
/// Speeds and differences below this are rounding errors.
const TINY: f64 = 1e-9;

/// A straight piece of a ray that lies in one cell.
#[derive(Debug, Clone, Copy)]
pub struct Stretch {
    pub cell: Cell,
    pub length: f64,
    board: Board,
    from: Point,
    heading: Point,
}

impl Stretch {
    /// The point at a distance along it, in columns and rows, as marks and flights are placed.
    pub fn point(&self, distance: f64) -> Point {
        let (x, y) = (self.from.0 + self.heading.0 * distance, self.from.1 + self.heading.1 * distance);
        if self.board.layout != Layout::Hex {
            return (x, y);
        }
        let row = y / HEX_ROW;
        (x - (1.0 - (row.rem_euclid(2.0) - 1.0).abs()) / 2.0, row)
    }
}

/// A step of length 1. 0 degrees is right and 90 is up.
pub(super) fn heading(degrees: f64) -> Point {
    let radians = degrees.rem_euclid(360.0).to_radians();
    let exact = |part: f64| if part.abs() < TINY { 0.0 } else { part };
    (exact(libm::cos(radians)), exact(-libm::sin(radians)))
}

impl Board {
    fn centre(self, (x, y): Cell) -> Point {
        match self.layout {
            Layout::Hex => (x as f64 + y.rem_euclid(2) as f64 / 2.0, y as f64 * HEX_ROW),
            _ => (x as f64, y as f64),
        }
    }

    /// The stretches of a ray from the centre of a cell until it leaves the board. 0 degrees is
    /// right and 90 is up. It bounces where a ball one cell wide would touch the left or right wall.
    pub fn ray(self, start: Cell, degrees: f64, mut bounces: u64) -> impl Iterator<Item = Stretch> {
        let mut heading = heading(degrees);
        let (mut cell, mut from) = (start, self.centre(start));
        let right_wall = self.centre((self.width - 1, 1)).0;
        std::iter::from_fn(move || {
            if !self.contains(cell) {
                return None;
            }
            // Between the walls it can graze a hexagon that is off the board, but never enter one.
            let is_walled = bounces > 0 || heading.0 == 0.0;
            let (to_side, next) = (self.sides(cell.1).iter())
                .map(|(dx, dy)| (cell.0 + dx, cell.1 + dy))
                .filter(|next| !is_walled || (0..self.width).contains(&next.0))
                .filter_map(|next| Some((self.distance_to_side(from, heading, cell, next)?, next)))
                .reduce(|best, other| if other.0 < best.0 - TINY { other } else { best })
                .unwrap_or((f64::INFINITY, cell));
            let wall = if heading.0 > 0.0 { right_wall } else { 0.0 };
            let to_wall = (bounces > 0 && heading.0 != 0.0).then(|| ((wall - from.0) / heading.0).max(0.0));
            let bounce = to_wall.filter(|&to_wall| to_wall < to_side);
            let stretch = Stretch { cell, length: bounce.unwrap_or(to_side), board: self, from, heading };
            from = (from.0 + heading.0 * stretch.length, from.1 + heading.1 * stretch.length);
            match bounce {
                Some(_) => (heading.0, bounces) = (-heading.0, bounces - 1),
                None => cell = next,
            }
            Some(stretch)
        })
    }

    /// How far a ray goes before it crosses the line between two cells, if it is heading that way.
    fn distance_to_side(self, from: Point, heading: Point, cell: Cell, next: Cell) -> Option<f64> {
        let (here, there) = (self.centre(cell), self.centre(next));
        let outward = |(x, y): Point| x * (there.0 - here.0) + y * (there.1 - here.1);
        let left = 0.5 - outward((from.0 - here.0, from.1 - here.1));
        (outward(heading) > TINY / 2.0).then(|| (left / outward(heading)).max(0.0))
    }
}
