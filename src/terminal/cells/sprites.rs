//! Draws a look as pixels, at any size.

use std::sync::LazyLock;

use super::Canvas;
use crate::base::color::{self, Color};
use crate::script::{Look, Pixel, Sprite};

/// For a kind that gives no sprite. Its glyph is drawn on top.
static PLAIN: LazyLock<Option<Sprite>> =
    LazyLock::new(|| Sprite::parse(&[".++##.", "++####", "+#####", "######", "#####-", ".##--."]).ok());

pub fn sprite_of(look: &Look) -> Option<&Sprite> {
    look.sprite.as_deref().or(PLAIN.as_ref())
}

fn shade(pixel: Pixel, own: Color, mono: bool) -> Option<Color> {
    match pixel {
        Pixel::Clear => None,
        // With one ink, the darker parts become the holes that give a sprite its features.
        Pixel::Darker if mono => Some(color::BLACK),
        Pixel::Own | Pixel::Lighter if mono => Some(color::WHITE),
        Pixel::Own => Some(own),
        Pixel::Lighter => Some(own.mix(color::WHITE, 0.42)),
        Pixel::Darker => Some(own.mix(color::BLACK, 0.5)),
        Pixel::Fixed(color) => Some(color),
    }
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
