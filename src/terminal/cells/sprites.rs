//! Draws a look as pixels, at any size.

use std::sync::{Arc, LazyLock};

use super::Canvas;
use crate::base::color::{self, Color};
use crate::script::{Look, Pixel, Sprite};

/// For a kind that gives no sprite. Its glyph is drawn on top.
static PLAIN: LazyLock<Option<Sprite>> =
    LazyLock::new(|| Sprite::parse(&[".++##.", "++####", "+#####", "######", "#####-", ".##--."]).ok());

pub fn sprite_of(look: &Look) -> Option<&Sprite> {
    look.sprite.as_deref().or(PLAIN.as_ref())
}

/// A look's art, if there is room for all of its pixels.
pub fn fine(look: &Look, room: (f64, f64)) -> Vec<&Arc<Sprite>> {
    // In less room than this the art file is not even read.
    const LEAST_ROOM: f64 = 8.0;
    let pictures = if room.0.max(room.1) < LEAST_ROOM { Vec::new() } else { look.fine_pictures() };
    let fits = pictures.iter().all(|sprite| sprite.width as f64 <= room.0 && sprite.height as f64 <= room.1);
    if fits { pictures } else { Vec::new() }
}

fn shade(pixel: Pixel, own: Color, mono: bool) -> Option<Color> {
    match (pixel, pixel.color(own)) {
        (_, (_, ..128)) => None,
        // With one ink, the darker parts become the holes that give a sprite its features.
        (Pixel::Darker | Pixel::Shade(..-40), _) if mono => Some(color::BLACK),
        (Pixel::Own | Pixel::Lighter | Pixel::Shade(_), _) if mono => Some(color::WHITE),
        (_, (color, _)) => Some(color),
    }
}

/// Colours the pixels of a turned rectangle. `color_at` is given the shares of the way across and down it.
pub fn stamp(
    canvas: &mut Canvas,
    middle: (f64, f64),
    size: (f64, f64),
    angle: f64,
    color_at: &dyn Fn(f64, f64) -> Option<Color>,
) {
    let (width, height) = (size.0.max(1.0), size.1.max(1.0));
    let (sin, cos) = libm::sincos(angle.to_radians());
    let span = |middle: f64, reach: f64, first: i32, end: i32| {
        ((middle - reach / 2.0).floor() as i32).max(first)..((middle + reach / 2.0).ceil() as i32).min(end)
    };
    let clip = canvas.clip();
    let columns = span(middle.0, width * cos.abs() + height * sin.abs(), clip.x, clip.right());
    for y in span(middle.1, width * sin.abs() + height * cos.abs(), clip.y * 2, clip.bottom() * 2) {
        for x in columns.clone() {
            // A little off the pixel's middle, so that rounding never decides which side of an edge it is on.
            let (right, below) = (f64::from(x) + 0.501 - middle.0, f64::from(y) + 0.501 - middle.1);
            let (across, down) =
                ((right * cos - below * sin) / width + 0.5, (right * sin + below * cos) / height + 0.5);
            if (0.0..1.0).contains(&across)
                && (0.0..1.0).contains(&down)
                && let Some(color) = color_at(across, down)
            {
                canvas.pixel(x, y, color);
            }
        }
    }
}

/// Draws a sprite over all of a rectangle, turned as the look says.
pub fn stretch(canvas: &mut Canvas, sprite: &Sprite, look: &Look, middle: (f64, f64), size: (f64, f64)) {
    let (mono, source) =
        (canvas.mono, |share: f64, full: usize| ((share * full as f64) as usize).min(full - 1));
    stamp(canvas, middle, size, look.angle, &|across, down| {
        shade(sprite.pixel(source(across, sprite.width), source(down, sprite.height)), look.color, mono)
    });
}

/// Draws a sprite as large as it can be within a rectangle.
pub fn draw_within(canvas: &mut Canvas, sprite: &Sprite, look: &Look, middle: (f64, f64), room: (f64, f64)) {
    let (width, height) = (sprite.width as f64, sprite.height as f64);
    let scale = (room.0 / width).min(room.1 / height);
    stretch(canvas, sprite, look, middle, (width * scale, height * scale));
}

/// The size of a sprite at `scale`, made smaller still if it would not fit in `room`.
pub fn fitted(sprite: &Sprite, scale: f64, room: (i32, i32)) -> (i32, i32) {
    let (width, height) = (sprite.width as f64, sprite.height as f64);
    let scale = scale.min(f64::from(room.0) / width).min(f64::from(room.1) / height);
    (((width * scale).round() as i32).max(1), ((height * scale).round() as i32).max(1))
}

/// Draws a sprite with its top left at a pixel.
pub fn draw(
    canvas: &mut Canvas,
    sprite: &Sprite,
    own: Color,
    (left, top): (i32, i32),
    (width, height): (i32, i32),
) {
    // Sampling inwards from both ends keeps a symmetric sprite symmetric when it shrinks.
    let source = |at: i32, drawn: i32, full: usize| {
        let from_end = |at: i32| ((2 * at + 1) as usize * full / (2 * drawn) as usize).min(full - 1);
        if 2 * at < drawn { from_end(at) } else { full - 1 - from_end(drawn - 1 - at) }
    };
    const DETAIL: Pixel = Pixel::Fixed(color::BLACK);
    let covered = |at: i32, drawn: i32, full: usize| match (drawn as usize, at as usize) {
        (drawn, at) if drawn < full => at * full / drawn..(at + 1) * full / drawn,
        _ => 0..0,
    };
    for y in 0..height {
        for x in 0..width {
            // Black details, such as eyes, are what a shrunken sprite is known by.
            let (columns, mut rows) = (covered(x, width, sprite.width), covered(y, height, sprite.height));
            let has_detail = rows.any(|y| columns.clone().any(|x| sprite.pixel(x, y) == DETAIL));
            let pixel = if has_detail {
                DETAIL
            } else {
                sprite.pixel(source(x, width, sprite.width), source(y, height, sprite.height))
            };
            if let Some(color) = shade(pixel, own, canvas.mono) {
                canvas.pixel(left + x, top + y, color);
            }
        }
    }
}
