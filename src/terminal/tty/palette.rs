//! Copies a canvas into ratatui's buffer, in the colours that the terminal has.

use ratatui::buffer::Buffer;
use ratatui::style::{Color as Shown, Modifier};

use crate::base::color::Color;
use crate::view::{Canvas, Cell};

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
            Self::Indexed => Shown::Indexed(nearest_index(color)),
            Self::Full => Shown::Rgb(color.0, color.1, color.2),
        }
    }

    pub fn paint(self, canvas: &Canvas, buffer: &mut Buffer) {
        let mut last_paper: Option<(Color, Shown)> = None;
        for (y, row) in canvas.rows().enumerate() {
            for (x, cell) in row.iter().enumerate().filter(|(_, cell)| cell.symbol != Cell::COVERED) {
                // The window may have shrunk since the canvas was made.
                let Some(shown) = buffer.cell_mut((x as u16, y as u16)) else { continue };
                let paper = last_paper
                    .filter(|last| last.0 == cell.paper)
                    .unwrap_or_else(|| (cell.paper, self.shown(cell.paper)));
                shown.bg = last_paper.insert(paper).1;
                shown.modifier.set(Modifier::REVERSED, cell.marked && self == Self::None);
                if cell.symbol != ' ' {
                    shown.set_char(cell.symbol).fg = self.shown(cell.ink.color);
                    shown.modifier.set(Modifier::BOLD, cell.ink.bold);
                }
            }
        }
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
