//! A grid of character cells. Drawing outside the clip is ignored, so no size can make it fail.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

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
    /// The rest of its grapheme, such as an accent or a skin tone, in UTF-8 and padded with zeros.
    tail: [u8; TAIL_BYTES],
    pub ink: Ink,
    pub paper: Color,
    /// Shown in reverse video when there is no colour.
    pub marked: bool,
}

/// Enough for the longest emoji. A longer grapheme is shown by its first character.
const TAIL_BYTES: usize = 31;

impl fmt::Display for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tail = self.tail.split(|byte| *byte == 0).next().and_then(|tail| str::from_utf8(tail).ok());
        write!(f, "{}{}", self.symbol, tail.unwrap_or(""))
    }
}

impl Character {
    /// The symbol of the cell that a wide character spills into.
    pub const COVERED: char = '\0';
    /// In colour, the ink is the upper pixel and the paper the lower.
    pub const PIXELS: char = '▀';

    fn blank(paper: Color) -> Self {
        Self { symbol: ' ', tail: [0; TAIL_BYTES], ink: theme::TEXT.into(), paper, marked: false }
    }

    /// Whether it is several characters, whose width terminals disagree on.
    pub fn is_joined(&self) -> bool {
        self.tail[0] != 0
    }

    fn clear(&mut self) {
        (self.symbol, self.tail) = (' ', [0; TAIL_BYTES]);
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
    let width = if text.is_ascii() { text.len() } else { text.graphemes(true).map(columns).sum() };
    width.min(i32::MAX as usize / 4) as i32
}

fn columns(grapheme: &str) -> usize {
    grapheme.width().min(2)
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
            self.cells[index - 1..=index].iter_mut().for_each(Character::clear);
        } else if self.cells.get(index + 1).is_some_and(|next| next.symbol == Character::COVERED) {
            self.cells[index..=index + 1].iter_mut().for_each(Character::clear);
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
            *cell =
                Character { symbol, ink: ink.into(), marked: cell.marked, ..Character::blank(cell.upper()) };
        }
    }

    /// Returns the column after the text.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, ink: impl Into<Ink>) -> i32 {
        let ink = ink.into();
        let text: String = text.chars().map(printable_char).collect();
        for grapheme in text.graphemes(true) {
            let (width, mut rest) = (columns(grapheme) as i32, grapheme.chars());
            let fits = width > 0 && self.clip.contains(x, y) && self.clip.contains(x + width - 1, y);
            if let Some(symbol) = rest.next().filter(|_| fits) {
                self.put(x, y, symbol, ink);
                if width == 2 {
                    self.put(x + 1, y, Character::COVERED, ink);
                }
                let (tail, cell) =
                    (rest.as_str().as_bytes(), &mut self.cells[(y * self.area.width + x) as usize]);
                cell.tail.get_mut(..tail.len()).into_iter().for_each(|room| room.copy_from_slice(tail));
            }
            x += width;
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
            cell.clear();
            cell.symbol = HALVES[if color.brightness() >= LIT { lit | bit } else { lit & !bit }];
        } else {
            let (upper, lower) = if is_lower { (cell.upper(), color) } else { (color, cell.paper) };
            *cell = if upper == lower {
                Character::blank(lower)
            } else {
                Character { symbol: Character::PIXELS, ink: upper.into(), ..Character::blank(lower) }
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
