//! Draws open space in Braille, which gives two by four dots to a cell.

use super::lens::Lens;
use super::{Canvas, Ink, Rect, theme};
use crate::base::color::{self, Color};
use crate::sim::{Backdrop, Figure};
use crate::world::Body;

/// The bit of a Braille character for each dot, by row and column.
const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// A circle with a smaller radius than this, in dots, is drawn as its glyph alone.
const SMALLEST_CIRCLE: f64 = 1.1;
/// From this radius a circle has room for its glyph as well.
const ROOM_FOR_GLYPH: f64 = 2.4;

struct Dots {
    window: Rect,
    cells: Vec<(u8, Color)>,
}

impl Dots {
    /// The dots whose middles lie from `low` to `high`, on an axis of the window.
    fn between(low: f64, high: f64, first: i32, end: i32) -> std::ops::Range<i32> {
        ((low - 0.5).ceil() as i32).max(first)..((high - 0.5).floor() as i32).saturating_add(1).min(end)
    }

    fn rows(&self, top: f64, bottom: f64) -> std::ops::Range<i32> {
        Self::between(top, bottom, self.window.y * 4, self.window.bottom() * 4)
    }

    fn span(&mut self, y: i32, left: f64, right: f64, color: Color) {
        for x in Self::between(left, right, self.window.x * 2, self.window.right() * 2) {
            let cell = &mut self.cells
                [((y / 4 - self.window.y) * self.window.width + x / 2 - self.window.x) as usize];
            *cell = (cell.0 | DOT_BITS[y as usize % 4][x as usize % 2], color);
        }
    }

    /// A ring that is thick enough to look solid when it is small.
    fn circle(&mut self, (x, y): (f64, f64), radius: f64, color: Color) {
        let hole = if radius < 7.0 { 0.0 } else { radius - 2.0 };
        for row in self.rows(y - radius, y + radius) {
            let rise = f64::from(row) + 0.5 - y;
            let half = |radius: f64| (radius * radius - rise * rise).max(0.0).sqrt();
            self.span(row, x - half(radius), x - half(hole), color);
            self.span(row, x + half(hole), x + half(radius), color);
        }
    }

    fn polygon(&mut self, corners: &[(f64, f64)], color: Color) {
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
}

pub fn backdrop(canvas: &mut Canvas, lens: &Lens, backdrop: &Backdrop) {
    let (window, field) = (lens.window, backdrop.background.unwrap_or(Color(6, 7, 16)));
    canvas.fill(window, field);
    for y in window.y..window.bottom() {
        canvas.put(window.x - 1, y, '▕', theme::BAR);
        canvas.put(window.right(), y, '▏', theme::BAR);
    }
    // Without colour a star would look like something to shoot.
    for star in (0..window.width * window.height / 45)
        .filter(|_| backdrop.background.is_none())
        .take(if canvas.mono { 0 } else { usize::MAX })
    {
        let spread = |step: f64, size: i32| {
            ((f64::from(star * star + star + 1) * step).fract() * f64::from(size)) as i32
        };
        let shade = field.mix(color::WHITE, 0.16 + 0.08 * f64::from(star % 3));
        canvas.put(
            window.x + spread(0.754_877, window.width),
            window.y + spread(0.569_840, window.height),
            '·',
            shade,
        );
    }
}

pub fn figures<'a>(canvas: &mut Canvas, lens: &Lens, figures: impl Iterator<Item = (&'a Figure, Body)>) {
    let window = lens.window;
    let mut dots = Dots { window, cells: vec![(0, color::WHITE); (window.width * window.height) as usize] };
    let mut lettered: Vec<(i32, i32, &Figure, f64)> = Vec::new();
    for (figure, body) in figures {
        let (look, (x, y)) = (&figure.look, lens.exact(body.x, body.y));
        let (centre, radius) = ((x * 2.0, y * 2.0), body.radius * lens.pitch.0 * 2.0);
        match &look.shape {
            Some(shape) => {
                let (sin, cos) = libm::sincos(look.angle.to_radians());
                let size = radius.max(SMALLEST_CIRCLE);
                let turned = |(x, y): &(f64, f64)| {
                    (centre.0 + (x * cos + y * sin) * size, centre.1 + (y * cos - x * sin) * size)
                };
                dots.polygon(&shape.iter().map(turned).collect::<Vec<_>>(), look.color);
            }
            None if radius >= SMALLEST_CIRCLE => dots.circle(centre, radius, look.color),
            None => {}
        }
        lettered.push((x.floor() as i32, (y / 2.0).floor() as i32, figure, radius));
    }
    for (index, &(bits, color)) in dots.cells.iter().enumerate().filter(|(_, cell)| cell.0 != 0) {
        let symbol = char::from_u32(0x2800 + u32::from(bits)).unwrap_or(' ');
        canvas.put(
            window.x + index as i32 % window.width,
            window.y + index as i32 / window.width,
            symbol,
            color,
        );
    }
    for (x, y, figure, radius) in lettered {
        let look = &figure.look;
        if look.shape.is_none() && radius < SMALLEST_CIRCLE {
            canvas.put(x, y, look.glyph, Ink::bold(look.color));
        } else if look.shape.is_none() && radius >= ROOM_FOR_GLYPH {
            // Shaded like the dots around it, so that the glyph leaves no hole in the circle.
            canvas.put(x, y, look.glyph, Ink::bold(color::WHITE));
            canvas.highlight(Rect::new(x, y, 1, 1), look.color, 0.55);
        }
        if let Some(label) = &figure.label {
            canvas.centred(Rect::new(x - 8, y + 1, 17, 1), label, color::WHITE);
        }
    }
}
