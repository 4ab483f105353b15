//! How a kind is drawn, read from its settings or from its `look()` hook.

use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use crate::base::color::{self, Color};
use crate::base::text::{is_unsafe, printable, suggest};
use crate::base::{Outcome, Problem, limits};
use crate::world::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pixel {
    Clear,
    Own,
    Lighter,
    Darker,
    Fixed(Color),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sprite {
    pub width: usize,
    pub height: usize,
    pixels: Vec<Pixel>,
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

    fn pixel_for(letter: char) -> Outcome<Pixel> {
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

#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    pub glyph: char,
    pub color: Color,
    pub background: Option<Color>,
    pub sprite: Option<Arc<Sprite>>,
    /// An outline for open space, in radii from the centre, pointing right with y down.
    pub shape: Option<Arc<[(f64, f64)]>>,
    /// Degrees counter-clockwise by which the shape is turned.
    pub angle: f64,
    pub label: Option<Arc<str>>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            glyph: '?',
            color: color::WHITE,
            background: None,
            sprite: None,
            shape: None,
            angle: 0.0,
            label: None,
        }
    }
}

impl Look {
    /// The settings that give a kind its look.
    pub const SETTINGS: [&str; 5] = ["GLYPH", "COLOR", "BACKGROUND", "SPRITE", "SHAPE"];

    /// A kind with no `GLYPH` is drawn as the first letter of its name.
    pub fn for_name(name: &str) -> Self {
        let short = name.rsplit('/').next().unwrap_or(name);
        Self { glyph: short.chars().find(|&c| is_glyph(c)).unwrap_or('?'), ..Self::default() }
    }

    /// Sets one part. `key` is in lower case, and `()` takes an optional part away.
    pub fn set(&mut self, key: &str, value: &Value) -> Outcome {
        let wrong = |sort: &str| Problem::script(format!("the {key} must be {sort}, not {}", value.sort()));
        let color = || Color::parse(value.text().ok_or_else(|| wrong("text, such as \"red\""))?);
        match (key, value) {
            ("background", Value::Nothing) => self.background = None,
            ("sprite", Value::Nothing) => self.sprite = None,
            ("shape", Value::Nothing) => self.shape = None,
            ("label", Value::Nothing) => self.label = None,
            ("glyph", _) => self.glyph = glyph(value)?,
            ("color", _) => self.color = color()?,
            ("background", _) => self.background = Some(color()?),
            ("label", _) => self.label = Some(printable(&value.label()).into()),
            ("angle", _) => {
                self.angle =
                    value.number().filter(|angle| angle.is_finite()).ok_or_else(|| wrong("a number"))?
            }
            ("sprite", Value::Array(rows)) => {
                let rows: Option<Vec<&str>> = rows.iter().map(Value::text).collect();
                let rows = rows
                    .ok_or_else(|| Problem::script("each row of a sprite must be text, such as \".##.\""))?;
                self.sprite = Some(Arc::new(Sprite::parse(&rows)?)).filter(|sprite| sprite.width > 0);
            }
            ("shape", Value::Array(corners)) => self.shape = Some(shape(corners)?),
            ("sprite" | "shape", _) => return Err(wrong("an array")),
            _ => {
                let keys = ["glyph", "color", "background", "sprite", "shape", "angle", "label"];
                return Err(Problem::script(format!("a look has no `{key}`")).fix(suggest(key, keys)));
            }
        }
        Ok(())
    }
}

fn is_glyph(c: char) -> bool {
    !is_unsafe(c) && c.width() == Some(1)
}

pub fn glyph(value: &Value) -> Outcome<char> {
    let text = value.label();
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (Some(glyph), None) if is_glyph(glyph) => Ok(glyph),
        _ => Err(Problem::script(format!("`{text}` cannot be a glyph"))
            .fix("use one narrow character, such as \"@\"; an emoji takes two cells")),
    }
}

fn shape(corners: &[Value]) -> Outcome<Arc<[(f64, f64)]>> {
    if corners.len() > limits::SHAPE_CORNERS {
        return Err(Problem::script(format!(
            "this shape is past the limit of {} corners",
            limits::SHAPE_CORNERS
        )));
    }
    let corners: Option<Arc<[(f64, f64)]>> = corners.iter().map(Value::point).collect();
    corners.ok_or_else(|| Problem::script("each corner of a shape must be two numbers, such as [1, -0.5]"))
}
