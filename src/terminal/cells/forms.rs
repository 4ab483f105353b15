//! Draws lines, boxes, discs, tiles and text, on any board.

use super::canvas::text_width;
use super::dots::Dots;
use super::lens::Lens;
use super::{Canvas, Ink, sprites};
use crate::base::color::{self, Color};
use crate::script::{Form, Look};
use crate::sim::Figure;
use crate::world::Body;

/// A disc with a smaller radius than this, in pixels, is rounder in dots.
const SMALLEST_DISC: f64 = 2.5;
/// The corners of the polygon that stands for a hollow disc.
const RING_CORNERS: i32 = 48;

/// A mark's label has its colour. An entity's is white, since it may lie on that entity.
pub fn label_color(figure: &Figure) -> Color {
    if figure.id == 0 { figure.look.color } else { color::WHITE }
}

pub fn draw(canvas: &mut Canvas, dots: &mut Dots, lens: &Lens, look: &Look, body: &Body) {
    let (middle, unit) = (lens.middle(body.x, body.y), lens.unit());
    let (width, height, is_round) = match &look.form {
        None => return,
        Some(Form::Text(text)) => {
            dots.flush(canvas);
            let left = (middle.0 - f64::from(text_width(text)) / 2.0).round() as i32;
            canvas.text(left, (middle.1 / 2.0).floor() as i32, text, Ink::bold(look.color));
            return;
        }
        Some(Form::Line(points)) => {
            let points = points.iter().map(|(x, y)| lens.middle(body.x + x, body.y + y));
            return outline(dots, &points.collect::<Vec<_>>(), look.size.unwrap_or(0.0) * unit.0, look.color);
        }
        Some(Form::Box(width, height)) => (*width, *height, false),
        Some(Form::Tile(side)) => (*side, *side, false),
        Some(Form::Disc(radius)) => (radius * 2.0, radius * 2.0, true),
    };
    let size = (width * unit.0, height * unit.1);
    let (sin, cos) = libm::sincos(look.angle.to_radians());
    let turned = |(x, y): (f64, f64)| {
        let (x, y) = (x * size.0 / 2.0, y * size.1 / 2.0);
        (middle.0 + x * cos + y * sin, middle.1 + y * cos - x * sin)
    };
    let mut pictures = sprites::fine(look, size);
    if pictures.is_empty() && !look.is_hollow {
        pictures.extend(&look.sprite);
    }
    if width == 0.0 || height == 0.0 {
        // There is nothing of it to see.
    } else if look.is_hollow && pictures.is_empty() {
        let round =
            |corner: i32| libm::sincos(f64::from(corner) * std::f64::consts::TAU / f64::from(RING_CORNERS));
        let corners: Vec<(f64, f64)> = match is_round {
            true => (0..=RING_CORNERS).map(round).map(turned).collect(),
            false => [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(turned).into(),
        };
        // Drawn in by half a dot, so that a box around the whole board shows on every side.
        let inwards = |at: f64, middle: f64| at - (at - middle).clamp(-0.25, 0.25);
        let corners: Vec<(f64, f64)> =
            corners.iter().map(|&(x, y)| (inwards(x, middle.0), inwards(y, middle.1))).collect();
        outline(dots, &corners, 0.0, look.color);
    } else if !pictures.is_empty() {
        dots.flush(canvas);
        pictures.into_iter().for_each(|sprite| sprites::stretch(canvas, sprite, look, middle, size));
    } else if is_round && size.0.max(size.1) < 2.0 * SMALLEST_DISC {
        dots.ring((middle.0 * 2.0, middle.1 * 2.0), size.0.min(size.1).max(1.1), 0.0, look.color);
    } else {
        dots.flush(canvas);
        let ink = if canvas.mono { color::WHITE } else { look.color };
        let color_at = |across: f64, down: f64| {
            (!is_round || libm::hypot(across - 0.5, down - 0.5) <= 0.5).then_some(ink)
        };
        sprites::stamp(canvas, middle, size, look.angle, &color_at);
    }
}

/// Joins points that are given in pixels.
fn outline(dots: &mut Dots, points: &[(f64, f64)], thickness: f64, color: Color) {
    for leg in points.windows(2) {
        dots.line((leg[0].0 * 2.0, leg[0].1 * 2.0), (leg[1].0 * 2.0, leg[1].1 * 2.0), thickness * 2.0, color);
    }
}
