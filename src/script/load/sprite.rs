//! Pictures made of pixels.

use crate::base::color::{self, Color};
use crate::base::{Outcome, Problem, limits};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pixel {
    Clear,
    Own,
    Lighter,
    Darker,
    Fixed(Color),
    /// The look's colour, from -100 for black to 100 for white.
    Shade(i8),
    /// A colour that lets what is behind it through, with its opacity.
    Sheer(Color, u8),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub width: usize,
    pub height: usize,
    pub(super) pixels: Vec<Pixel>,
}

impl Pixel {
    /// Its colour and opacity, in a look of the colour `own`.
    pub fn color(self, own: Color) -> (Color, u8) {
        match self {
            Self::Clear => (own, 0),
            Self::Own => (own, 255),
            Self::Lighter => (own.mix(color::WHITE, 0.42), 255),
            Self::Darker => (own.mix(color::BLACK, 0.5), 255),
            Self::Fixed(color) => (color, 255),
            Self::Shade(percent) => (own.shade(f64::from(percent) / 100.0), 255),
            Self::Sheer(color, opacity) => (color, opacity),
        }
    }

    /// The same, as CSS writes it.
    pub fn css(self, own: Color) -> String {
        match self.color(own) {
            (color, 255) => color.hex(),
            (color, opacity) => format!("{}{opacity:02x}", color.hex()),
        }
    }
}

impl Sprite {
    pub fn parse(rows: &[&str]) -> Outcome<Self> {
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if width.max(rows.len()) > limits::SPRITE_SIDE {
            return Err(Problem::script(format!(
                "this sprite is past the limit of {} pixels along a side",
                limits::SPRITE_SIDE
            )));
        }
        let padded = rows.iter().flat_map(|row| row.chars().chain(std::iter::repeat('.')).take(width));
        Ok(Self { width, height: rows.len(), pixels: padded.map(Self::pixel_for).collect::<Outcome<_>>()? })
    }

    pub(super) fn pixel_for(letter: char) -> Outcome<Pixel> {
        Ok(match letter {
            '.' | ' ' => Pixel::Clear,
            '#' => Pixel::Own,
            '+' => Pixel::Lighter,
            '-' => Pixel::Darker,
            _ => {
                let named = color::NAMED.iter().find(|named| named.1 == letter.to_ascii_lowercase());
                Pixel::Fixed(named.map(|named| named.2).ok_or_else(|| {
                    let letters: String = color::NAMED.iter().map(|named| named.1).collect();
                    Problem::script(format!("a sprite has no colour `{letter}`")).fix(format!(
                        "use `.` for nothing, `#` `+` `-` for shades of COLOR, or a letter of `{letters}`"
                    ))
                })?)
            }
        })
    }

    pub fn pixel(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }
}
