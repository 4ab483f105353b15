//! A grid of character cells. Drawing outside the clip is ignored, so no size can make it fail.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme;
use crate::base::color::Color;
use crate::base::text::printable_char;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        x >= self.x && x < self.right() && y >= self.y && y < self.bottom()
    }

    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    pub fn row(self, index: i32) -> Self {
        Self::new(self.x, self.y + index, self.width, 1).within(self)
    }

    pub fn inset(self, across: i32, down: i32) -> Self {
        Self::new(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)
    }

    /// A rectangle of at most this size in the middle of this one.
    pub fn centred(self, width: i32, height: i32) -> Self {
        let (width, height) = (width.min(self.width), height.min(self.height));
        Self::new(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)
    }

    // The `take_` functions cut a strip off one side and return it.

    pub fn take_top(&mut self, rows: i32) -> Self {
        let strip = Self::new(self.x, self.y, self.width, rows.min(self.height));
        (self.y, self.height) = (strip.bottom(), self.height - strip.height);
        strip
    }

    pub fn take_bottom(&mut self, rows: i32) -> Self {
        let rows = rows.clamp(0, self.height);
        self.height -= rows;
        Self::new(self.x, self.bottom(), self.width, rows)
    }

    pub fn take_right(&mut self, columns: i32) -> Self {
        let columns = columns.clamp(0, self.width);
        self.width -= columns;
        Self::new(self.right(), self.y, columns, self.height)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ink {
    pub color: Color,
    pub bold: bool,
}

impl Ink {
    pub fn bold(color: Color) -> Self {
        Self { color, bold: true }
    }
}

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        Self { color, bold: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Character {
    pub symbol: char,
    pub ink: Ink,
    pub paper: Color,
    /// Shown in reverse video when there is no colour.
    pub marked: bool,
}

impl Character {
    /// The symbol of the cell that a wide character spills into.
    pub const COVERED: char = '\0';
    /// In colour, the ink is the upper pixel and the paper the lower.
    pub const PIXELS: char = '▀';

    fn blank(paper: Color) -> Self {
        Self { symbol: ' ', ink: theme::TEXT.into(), paper, marked: false }
    }

    fn upper(&self) -> Color {
        if self.symbol == Self::PIXELS { self.ink.color } else { self.paper }
    }
}

/// The character for each choice of lit upper (1) and lower (2) halves.
const HALVES: [char; 4] = [' ', '▀', '▄', '█'];
/// Without colour, a pixel darker than this is off.
const LIT: u32 = 70;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Canvas {
    pub area: Rect,
    /// Whether it will be shown without colour.
    pub mono: bool,
    clip: Rect,
    cells: Vec<Character>,
}

pub fn text_width(text: &str) -> i32 {
    text.width().min(i32::MAX as usize / 4) as i32
}

impl Canvas {
    pub fn new(width: u16, height: u16, mono: bool) -> Self {
        let area = Rect::new(0, 0, width.into(), height.into());
        Self {
            area,
            mono,
            clip: area,
            cells: vec![Character::blank(theme::PAGE); usize::from(width) * usize::from(height)],
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Character]> {
        self.cells.chunks(self.area.width.max(1) as usize)
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    pub fn clipped<T>(&mut self, clip: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = clip.within(outer);
        let drawn = draw(self);
        self.clip = outer;
        drawn
    }

    /// A cell that is about to be drawn over. A wide character that shares it is cleared.
    fn cell(&mut self, x: i32, y: i32) -> Option<&mut Character> {
        if !self.clip.contains(x, y) {
            return None;
        }
        let index = (y * self.area.width + x) as usize;
        if self.cells[index].symbol == Character::COVERED {
            (self.cells[index - 1].symbol, self.cells[index].symbol) = (' ', ' ');
        } else if self.cells.get(index + 1).is_some_and(|next| next.symbol == Character::COVERED) {
            (self.cells[index].symbol, self.cells[index + 1].symbol) = (' ', ' ');
        }
        Some(&mut self.cells[index])
    }

    fn each(&mut self, area: Rect, mut change: impl FnMut(&mut Character)) {
        let area = area.within(self.clip);
        for y in area.y..area.bottom() {
            let start = (y * self.area.width + area.x) as usize;
            self.cells.iter_mut().skip(start).take(area.width as usize).for_each(&mut change);
        }
    }

    pub fn fill(&mut self, area: Rect, paper: Color) {
        let area = area.within(self.clip);
        for y in (area.y..area.bottom()).filter(|_| area.width > 0) {
            self.cell(area.x, y);
            self.cell(area.right() - 1, y);
        }
        self.each(area, |cell| *cell = Character::blank(paper));
    }

    /// Makes an area stand out, as the cursor does.
    pub fn highlight(&mut self, area: Rect, color: Color, share: f64) {
        self.each(area, |cell| {
            cell.paper = cell.paper.mix(color, share);
            if cell.symbol == Character::PIXELS {
                cell.ink.color = cell.ink.color.mix(color, share);
            }
            cell.marked = true;
        });
    }

    /// Draws one narrow character on whatever paper is there.
    pub fn put(&mut self, x: i32, y: i32, symbol: char, ink: impl Into<Ink>) {
        if let Some(cell) = self.cell(x, y) {
            *cell = Character { symbol, ink: ink.into(), paper: cell.upper(), marked: cell.marked };
        }
    }

    /// Returns the column after the text.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, ink: impl Into<Ink>) -> i32 {
        let ink = ink.into();
        for symbol in text.chars().map(printable_char) {
            match symbol.width() {
                Some(1) => self.put(x, y, symbol, ink),
                Some(2) if self.clip.contains(x, y) && self.clip.contains(x + 1, y) => {
                    self.put(x, y, symbol, ink);
                    self.put(x + 1, y, Character::COVERED, ink);
                }
                _ => {}
            }
            x += symbol.width().unwrap_or(0) as i32;
        }
        x
    }

    /// Draws text in one row, ending in `…` if it does not fit.
    pub fn line(&mut self, row: Rect, text: &str, ink: impl Into<Ink>) -> i32 {
        let ink = ink.into();
        self.clipped(row, |canvas| {
            let end = canvas.text(row.x, row.y, text, ink);
            if end > row.right() {
                canvas.put(row.right() - 1, row.y, '…', ink);
            }
            end.min(row.right())
        })
    }

    pub fn centred(&mut self, row: Rect, text: &str, ink: impl Into<Ink>) {
        self.line(row.centred(text_width(text), 1), text, ink);
    }

    /// Draws one pixel of a picture. Each row of cells holds two rows of pixels.
    pub fn pixel(&mut self, x: i32, y: i32, color: Color) {
        let (mono, is_lower) = (self.mono, y & 1 == 1);
        let Some(cell) = self.cell(x, y >> 1) else { return };
        if mono {
            let (lit, bit) = (HALVES.iter().position(|half| *half == cell.symbol).unwrap_or(0), 1 << (y & 1));
            cell.symbol = HALVES[if color.brightness() >= LIT { lit | bit } else { lit & !bit }];
        } else {
            let (upper, lower) = if is_lower { (cell.upper(), color) } else { (color, cell.paper) };
            *cell = if upper == lower {
                Character::blank(lower)
            } else {
                Character { symbol: Character::PIXELS, ink: upper.into(), paper: lower, marked: false }
            };
        }
    }

    /// Colours pixels that are only background, and so are left out when there is no colour.
    pub fn wash(&mut self, pixels: Rect, color: Color) {
        let clip = Rect::new(self.clip.x, self.clip.y * 2, self.clip.width, self.clip.height * 2);
        let pixels = if self.mono { Rect::default() } else { pixels.within(clip) };
        for y in pixels.y..pixels.bottom() {
            for x in pixels.x..pixels.right() {
                self.pixel(x, y, color);
            }
        }
    }

    /// Draws a rounded box with a title, and returns the space inside.
    pub fn frame(&mut self, area: Rect, title: &str, color: Color) -> Rect {
        self.fill(area, theme::PAGE);
        self.clipped(area, |canvas| {
            let across = "─".repeat((area.width - 2).max(0) as usize);
            for y in area.y + 1..area.bottom() - 1 {
                canvas.put(area.x, y, '│', color);
                canvas.put(area.right() - 1, y, '│', color);
            }
            canvas.text(area.x, area.bottom() - 1, &format!("╰{across}╯"), color);
            canvas.text(area.x, area.y, &format!("╭{across}╮"), color);
            if !title.is_empty() {
                canvas.line(area.inset(2, 0).row(0), &format!(" {title} "), Ink::bold(color));
            }
        });
        area.inset(2, 1)
    }
}
