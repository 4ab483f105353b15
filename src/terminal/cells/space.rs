//! Draws open space: circles and shapes in dots, and sprites in pixels.

use super::dots::Dots;
use super::lens::Lens;
use super::{Canvas, Ink, Rect, forms, sprites, theme};
use crate::base::color::{self, Color};
use crate::sim::{Backdrop, Figure};
use crate::world::Body;

/// A circle with a smaller radius than this, in dots, is drawn as its glyph alone, if it has one.
const SMALLEST_CIRCLE: f64 = 1.1;
/// From this radius a circle has room for its glyph as well.
const ROOM_FOR_GLYPH: f64 = 2.4;
/// From this radius a circle is a ring.
const SMALLEST_RING: f64 = 7.0;
/// A sprite with fewer pixels across than this is drawn as a circle.
const SMALLEST_SPRITE: f64 = 1.5;

pub fn backdrop(canvas: &mut Canvas, lens: &Lens, backdrop: &Backdrop) {
    let (window, field) = (lens.window, backdrop.background.unwrap_or(Color(6, 7, 16)));
    canvas.fill(window, field);
    if let Some(ground) = backdrop.ground {
        canvas.fill({ window }.take_bottom((window.height / 20).max(1)), ground);
    }
    for y in window.y..window.bottom() {
        canvas.put(window.x - 1, y, '▕', theme::BAR);
        canvas.put(window.right(), y, '▏', theme::BAR);
    }
    // Without colour a star would look like something to shoot.
    for star in (0..window.width * window.height / 45)
        .filter(|_| backdrop.background.is_none() && backdrop.ground.is_none())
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

/// A figure's column and row, and the radius in dots of a circle that may show its glyph.
type Lettered<'a> = (i32, i32, &'a Figure, Option<f64>);

pub fn figures(canvas: &mut Canvas, lens: &Lens, figures: &mut dyn Iterator<Item = (&Figure, Body)>) {
    let (mut dots, mut lettered) = (Dots::new(lens.window), Vec::<Lettered>::new());
    for (figure, body) in figures {
        if lettered.last().is_some_and(|last| last.2.look.layer != figure.look.layer) {
            dots.flush(canvas);
            letter(canvas, &std::mem::take(&mut lettered));
        }
        let (x, y) = lens.exact(body.x, body.y);
        let circle = draw(canvas, &mut dots, lens, figure, &body);
        lettered.push((x.floor() as i32, (y / 2.0).floor() as i32, figure, circle));
    }
    dots.flush(canvas);
    letter(canvas, &lettered);
}

fn draw(canvas: &mut Canvas, dots: &mut Dots, lens: &Lens, figure: &Figure, body: &Body) -> Option<f64> {
    let (look, (x, y)) = (&figure.look, lens.exact(body.x, body.y));
    if look.form.is_some() {
        forms::draw(canvas, dots, lens, look, body);
        return None;
    }
    let side = look.side(body.radius, lens.board) * lens.pitch.0;
    let (centre, radius) = ((x * 2.0, y * 2.0), body.radius * lens.pitch.0 * 2.0);
    let mut pictures = sprites::fine(look, (side, side));
    if pictures.is_empty() && look.shape.is_none() && side >= SMALLEST_SPRITE {
        pictures.extend(&look.sprite);
    }
    if !pictures.is_empty() {
        dots.flush(canvas);
        pictures
            .into_iter()
            .for_each(|sprite| sprites::draw_within(canvas, sprite, look, (x, y), (side, side)));
        return None;
    }
    if let Some(shape) = &look.shape {
        let (sin, cos) = libm::sincos(look.angle.to_radians());
        let size = radius.max(SMALLEST_CIRCLE);
        let turned = |(x, y): &(f64, f64)| {
            (centre.0 + (x * cos + y * sin) * size, centre.1 + (y * cos - x * sin) * size)
        };
        match shape.iter().map(turned).collect::<Vec<_>>()[..] {
            [from, to] => dots.line(from, to, 1.0, look.color),
            ref corners => dots.polygon(corners, look.color),
        }
        return None;
    }
    if radius >= SMALLEST_CIRCLE {
        dots.ring(centre, radius, if radius < SMALLEST_RING { 0.0 } else { radius - 2.0 }, look.color);
    } else if radius > 0.0 && !look.has_glyph {
        dots.ring(centre, SMALLEST_CIRCLE, 0.0, look.color);
        return None;
    }
    Some(radius)
}

fn letter(canvas: &mut Canvas, lettered: &[Lettered]) {
    for &(x, y, figure, circle) in lettered {
        let look = &figure.look;
        match circle {
            Some(..SMALLEST_CIRCLE) => canvas.put(x, y, look.glyph, Ink::bold(look.color)),
            Some(ROOM_FOR_GLYPH..) => {
                // Shaded like the dots around it, so that the glyph leaves no hole in the circle.
                canvas.put(x, y, look.glyph, Ink::bold(color::WHITE));
                canvas.highlight(Rect::new(x, y, 1, 1), look.color, 0.55);
            }
            _ => {}
        }
        if let Some(label) = &figure.label {
            canvas.centred(Rect::new(x - 100, y + 1, 201, 1), label, forms::label_color(figure));
        }
    }
}
