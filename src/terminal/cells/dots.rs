//! Draws in Braille, which gives two by four dots to a cell.

use super::{Canvas, Rect};
use crate::base::color::{self, Color};

/// The bit of a Braille character for each dot, by row and column.
const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// Dots are gathered first, so that neighbours can share a character.
pub struct Dots {
    window: Rect,
    cells: Vec<(u8, Color)>,
    used: Vec<i32>,
}

impl Dots {
    pub fn new(window: Rect) -> Self {
        Self {
            window,
            cells: vec![(0, color::WHITE); (window.width * window.height) as usize],
            used: Vec::new(),
        }
    }

    /// The dots whose middles lie from `low` to `high`, on an axis of the window.
    fn between(low: f64, high: f64, first: i32, end: i32) -> std::ops::Range<i32> {
        ((low - 0.5).ceil() as i32).max(first)..((high - 0.5).floor() as i32).saturating_add(1).min(end)
    }

    fn rows(&self, top: f64, bottom: f64) -> std::ops::Range<i32> {
        Self::between(top, bottom, self.window.y * 4, self.window.bottom() * 4)
    }

    fn span(&mut self, y: i32, left: f64, right: f64, color: Color) {
        for x in Self::between(left, right, self.window.x * 2, self.window.right() * 2) {
            let index = (y / 4 - self.window.y) * self.window.width + x / 2 - self.window.x;
            let cell = &mut self.cells[index as usize];
            self.used.extend((cell.0 == 0).then_some(index));
            *cell = (cell.0 | DOT_BITS[y as usize % 4][x as usize % 2], color);
        }
    }

    pub fn ring(&mut self, (x, y): (f64, f64), radius: f64, hole: f64, color: Color) {
        for row in self.rows(y - radius, y + radius) {
            let rise = f64::from(row) + 0.5 - y;
            let half = |radius: f64| (radius * radius - rise * rise).max(0.0).sqrt();
            self.span(row, x - half(radius), x - half(hole), color);
            self.span(row, x + half(hole), x + half(radius), color);
        }
    }

    pub fn polygon(&mut self, corners: &[(f64, f64)], color: Color) {
        let (top, bottom) = corners
            .iter()
            .fold((f64::MAX, f64::MIN), |(top, bottom), corner| (top.min(corner.1), bottom.max(corner.1)));
        for row in self.rows(top, bottom) {
            let y = f64::from(row) + 0.5;
            let edges =
                corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| (a.1 <= y) != (b.1 <= y));
            let mut crossings: Vec<f64> =
                edges.map(|(a, b)| a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0)).collect();
            crossings.sort_by(f64::total_cmp);
            // A little wider than it is, so that a sharp tip keeps its last dot.
            crossings.chunks_exact(2).for_each(|pair| self.span(row, pair[0] - 0.3, pair[1] + 0.3, color));
        }
    }

    pub fn line(&mut self, from: (f64, f64), to: (f64, f64), thickness: f64, color: Color) {
        let ((x, y), (end_x, end_y)) = if from.1 <= to.1 { (from, to) } else { (to, from) };
        // A hair under a half, so that a line between two rows of dots takes only one.
        let half = (thickness / 2.0).max(0.499_999);
        let (x, end_x, y, end_y) = (x + 0.01, end_x + 0.01, y + 0.01, end_y + 0.01);
        for row in self.rows(y - half, end_y + half) {
            let at = |offset: f64| {
                let share = (f64::from(row) + 0.5 + offset - y) / (end_y - y).max(1e-9);
                x + (end_x - x) * share.clamp(0.0, 1.0)
            };
            let (left, right) = (at(-half).min(at(half)), at(-half).max(at(half)));
            let spare = (half - (right - left) / 2.0).max(0.0);
            self.span(row, left - spare, right + spare, color);
        }
    }

    /// Moves the dots to the canvas.
    pub fn flush(&mut self, canvas: &mut Canvas) {
        for index in self.used.drain(..) {
            let (bits, color) = std::mem::replace(&mut self.cells[index as usize], (0, color::WHITE));
            let symbol = char::from_u32(0x2800 + u32::from(bits)).unwrap_or(' ');
            canvas.put(
                self.window.x + index % self.window.width,
                self.window.y + index / self.window.width,
                symbol,
                color,
            );
        }
    }
}
