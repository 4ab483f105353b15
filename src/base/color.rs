//! Colours as scripts name them.

use super::text::suggest;
use super::{Outcome, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color(pub u8, pub u8, pub u8);

pub const BLACK: Color = Color(20, 20, 28);
pub const WHITE: Color = Color(240, 240, 240);
pub const GRAY: Color = Color(140, 146, 160);
pub const RED: Color = Color(235, 70, 65);
pub const YELLOW: Color = Color(250, 215, 70);
pub const GREEN: Color = Color(110, 205, 80);
pub const CYAN: Color = Color(85, 215, 225);

/// Each colour's name, and the letter that stands for it in a sprite.
pub const NAMED: [(&str, char, Color); 13] = [
    ("black", 'k', BLACK),
    ("white", 'w', WHITE),
    ("gray", 's', GRAY),
    ("red", 'r', RED),
    ("orange", 'o', Color(250, 150, 50)),
    ("yellow", 'y', YELLOW),
    ("green", 'g', GREEN),
    ("cyan", 'c', CYAN),
    ("blue", 'b', Color(80, 145, 250)),
    ("purple", 'v', Color(170, 110, 240)),
    ("magenta", 'm', Color(230, 85, 210)),
    ("pink", 'p', Color(255, 150, 190)),
    ("brown", 'n', Color(150, 100, 60)),
];

impl Color {
    /// Reads a name in any letter case, or `#rrggbb`.
    pub fn parse(text: &str) -> Outcome<Self> {
        let name = if text.eq_ignore_ascii_case("grey") { "gray" } else { text };
        if let Some(named) = NAMED.iter().find(|named| named.0.eq_ignore_ascii_case(name)) {
            return Ok(named.2);
        }
        let digits = text.strip_prefix('#').filter(|d| d.len() == 6 && !d.starts_with('+'));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(rgb) => Ok(Self((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)),
            None => Err(Problem::script(format!("there is no colour `{text}`"))
                .fix(suggest(text, NAMED.iter().map(|named| named.0).chain(["#rrggbb"])))),
        }
    }

    /// This colour moved `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        let blend = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share).round() as u8;
        Self(blend(self.0, other.0), blend(self.1, other.1), blend(self.2, other.2))
    }

    /// From -1 for black to 1 for white. A shadow grows richer as it darkens, where a mix turns grey.
    pub fn shade(self, share: f64) -> Self {
        if share >= 0.0 {
            return self.mix(Self(255, 255, 255), share);
        }
        let darker = |part: u8| {
            (libm::pow(f64::from(part) / 255.0, 1.0 - 2.0 * share) * (1.0 + share) * 255.0).round() as u8
        };
        Self(darker(self.0), darker(self.1), darker(self.2))
    }

    /// From 0 for black to 255 for white.
    pub fn brightness(self) -> u32 {
        (u32::from(self.0) * 3 + u32::from(self.1) * 6 + u32::from(self.2)) / 10
    }

    pub fn hex(self) -> String {
        format!("#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
