//! Writes a canvas to the terminal, in the colours that it has.

use std::io::Write;

use crossterm::style::{Attribute, Color as Shown, SetAttribute, SetBackgroundColor, SetForegroundColor};
use crossterm::{cursor, queue};

use crate::base::color::Color;
use crate::terminal::cells::{Canvas, Character};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    None,
    Indexed,
    Full,
}

impl Palette {
    pub fn of_environment() -> Self {
        let variable = |name: &str| std::env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            Self::None
        } else if cfg!(windows) || ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str()) {
            Self::Full
        } else {
            Self::Indexed
        }
    }

    fn shown(self, color: Color) -> Shown {
        match self {
            Self::None => Shown::Reset,
            Self::Indexed => Shown::AnsiValue(nearest_index(color)),
            Self::Full => Shown::Rgb { r: color.0, g: color.1, b: color.2 },
        }
    }

    /// Writes the cells that differ from `before`, which is what the screen holds.
    pub fn paint(
        self,
        canvas: &Canvas,
        before: Option<&Canvas>,
        out: &mut impl Write,
    ) -> std::io::Result<()> {
        let mut old_rows = before.into_iter().flat_map(Canvas::rows);
        let mut pen = None;
        for (y, row) in canvas.rows().enumerate() {
            let old = old_rows.next().unwrap_or_default();
            let mut cursor_x = None;
            for (x, cell) in row.iter().enumerate() {
                if cell.symbol == Character::COVERED || old.get(x) == Some(cell) {
                    continue;
                }
                if cursor_x != Some(x) {
                    queue!(out, cursor::MoveTo(x as u16, y as u16))?;
                }
                self.change_pen(pen.replace(cell), cell, out)?;
                write!(out, "{cell}")?;
                cursor_x = (!cell.is_joined()).then_some(x + 1);
            }
        }
        queue!(out, SetAttribute(Attribute::Reset))
    }

    fn change_pen(
        self,
        mut last: Option<&Character>,
        cell: &Character,
        out: &mut impl Write,
    ) -> std::io::Result<()> {
        let style = |cell: &Character| (cell.ink.bold, cell.marked && self == Self::None);
        if last.map(style) != Some(style(cell)) {
            last = None;
            let (bold, reversed) = style(cell);
            for (wanted, attribute) in
                [(true, Attribute::Reset), (bold, Attribute::Bold), (reversed, Attribute::Reverse)]
            {
                if wanted {
                    queue!(out, SetAttribute(attribute))?;
                }
            }
        }
        if self != Self::None && last.is_none_or(|last| last.ink.color != cell.ink.color) {
            queue!(out, SetForegroundColor(self.shown(cell.ink.color)))?;
        }
        if self != Self::None && last.is_none_or(|last| last.paper != cell.paper) {
            queue!(out, SetBackgroundColor(self.shown(cell.paper)))?;
        }
        Ok(())
    }
}

/// The closest of xterm's 6x6x6 cube and its 24 greys. The cube has few dark colours, so grey is
/// nearest to many of them; a clearly tinted colour keeps a tint all the same.
fn nearest_index(Color(red, green, blue): Color) -> u8 {
    const LEVELS: [i32; 6] = [0, 95, 135, 175, 215, 255];
    const TINTED: u8 = 45;
    let parts = [red, green, blue].map(i32::from);
    let below = parts.map(|part| LEVELS.iter().rposition(|level| *level <= part).unwrap_or(0).min(4));
    let cube = (0..8).map(|corner| {
        let steps = [0, 1, 2].map(|axis| below[axis] + (corner >> axis & 1));
        (16 + 36 * steps[0] + 6 * steps[1] + steps[2], steps.map(|step| LEVELS[step]))
    });
    let grey_step = ((parts.iter().sum::<i32>() / 3 - 3) / 10).clamp(0, 23);
    let is_tinted = red.max(green).max(blue) - red.min(green).min(blue) >= TINTED;
    let candidates = cube.chain([(232 + grey_step as usize, [8 + 10 * grey_step; 3])]);
    let error = |shown: &[i32; 3]| {
        let [r, g, b] = [0, 1, 2].map(|axis| shown[axis] - parts[axis]);
        r * r + g * g + b * b + (r - g).pow(2) + (g - b).pow(2)
    };
    let allowed = candidates.filter(|(_, shown)| !is_tinted || *shown != [shown[0]; 3]);
    allowed.min_by_key(|(_, shown)| error(shown)).map_or(16, |best| best.0 as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_map_to_their_nearest_of_256() {
        let colors = [
            Color(0, 0, 0),
            Color(255, 0, 0),
            Color(95, 135, 175),
            Color(128, 128, 128),
            Color(255, 255, 255),
        ];
        assert_eq!(colors.map(nearest_index), [16, 196, 67, 244, 231]);
        assert_eq!(nearest_index(Color(29, 53, 87)), 17);
    }
}
