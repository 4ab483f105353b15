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

/// The closest of xterm's 6x6x6 cube and its 24 greys.
fn nearest_index(Color(red, green, blue): Color) -> u8 {
    const LEVELS: [i32; 6] = [0, 95, 135, 175, 215, 255];
    let parts = [red, green, blue].map(i32::from);
    let steps = parts.map(|part| if part < 48 { 0 } else { ((part - 35) / 40).max(1) });
    let grey_step = ((parts.iter().sum::<i32>() / 3 - 3) / 10).clamp(0, 23);
    let error =
        |shown: [i32; 3]| parts.iter().zip(shown).map(|(part, shown)| (part - shown).pow(2)).sum::<i32>();
    match error(steps.map(|step| LEVELS[step as usize])) <= error([8 + 10 * grey_step; 3]) {
        true => (16 + 36 * steps[0] + 6 * steps[1] + steps[2]) as u8,
        false => (232 + grey_step) as u8,
    }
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
    }
}
