//! Fits a board into part of the screen, and maps between the two.
//!
//! Screen positions here are in pixels: one to a column and two to a row, which is about square.

use super::Rect;
use crate::base::limits;
use crate::sim::Scene;
use crate::world::{Board, Cell, Layout};

/// Columns and rows of one cell drawn as a glyph, from the roomiest down.
const TILES: [(i32, i32); 5] = [(6, 3), (4, 2), (3, 1), (2, 1), (1, 1)];
const SPRITE_SCALES: [f64; 4] = [3.0, 2.0, 1.0, 0.5];
/// A sprite any smaller than this is less clear than its glyph.
const SMALLEST_SPRITE: i32 = 4;
const FINE_SIDE: f64 = limits::SPRITE_SIDE as f64;
/// Positions are kept within this of the screen, so that sums of them cannot overflow.
const FAR: f64 = 1e8;

#[derive(Debug, Clone, Copy)]
pub struct Lens {
    pub board: Board,
    /// The columns and rows in which the board shows.
    pub window: Rect,
    /// Where the board's top left corner is, which is outside the window when it scrolls.
    origin: (i32, i32),
    /// Pixels from one cell to the next, or in one unit of open space.
    pub pitch: (f64, f64),
    /// The pixels of a cell that its picture fills. Its label goes under them.
    pub art: (i32, i32),
    /// The scale of sprites, or `None` when cells are drawn as glyphs.
    pub scale: Option<f64>,
    pub scrolls: bool,
}

impl Lens {
    /// Chooses the largest drawing that fits. If none does, the board scrolls to keep `focus` in view.
    pub fn fit(scene: &Scene, area: Rect, focus: Cell) -> Self {
        let (board, backdrop) = (scene.board, scene.backdrop);
        if !board.has_cells() {
            let pitch = (f64::from(area.width) / board.width as f64)
                .min(f64::from(area.height * 2) / board.height as f64)
                .max(1e-9);
            let window = area.centred(
                (board.width as f64 * pitch).round() as i32,
                (board.height as f64 * pitch / 2.0).round() as i32,
            );
            return Self {
                board,
                window,
                origin: (window.x, window.y * 2),
                pitch: (pitch, pitch),
                art: (1, 1),
                scale: None,
                scrolls: false,
            };
        }
        let has_labels =
            backdrop.ground.is_some() || scene.figures.iter().any(|figure| figure.label.is_some());
        let label_rows = i32::from(has_labels);
        let mut room = area;
        if backdrop.ruler {
            room.take_bottom(1);
            let margin = if board.height > 1 { (board.height - 1).to_string().len() as i32 + 1 } else { 0 };
            room = Rect::new(room.x + margin, room.y, room.width - margin, room.height);
        }
        let is_hex = board.layout == Layout::Hex;
        // From here on the height of a cell is in pixels, so that two cells can share a row.
        let size = |columns: i32, pixels: i32| {
            (
                board.width * i64::from(columns) + i64::from(is_hex) * i64::from((columns + 1) / 2),
                (board.height * i64::from(pixels + 2 * label_rows) + 1) / 2,
            )
        };
        let sprites = backdrop.cell.into_iter().flat_map(|(width, height)| {
            let scaled = move |scale: f64| {
                (
                    (width as f64 * scale).ceil() as i32,
                    if height == 1 && !has_labels {
                        scale as i32
                    } else {
                        2 * (height as f64 * scale / 2.0).ceil() as i32
                    },
                    Some(scale),
                )
            };
            // Art takes more room than any sprite, and is first if the game has some.
            let for_art = (FINE_SIDE / width.min(height) as f64).ceil();
            let scales =
                (scene.scenery.is_some() && for_art > SPRITE_SCALES[0]).then_some(for_art).into_iter();
            scales.chain(SPRITE_SCALES).map(scaled).filter(|(columns, pixels, scale)| {
                *scale >= Some(1.0) || *columns.min(pixels) >= SMALLEST_SPRITE
            })
        });
        let narrowest = if has_labels { 3 } else { 1 + i32::from(is_hex) };
        let tiles = TILES.iter().filter(|tile| {
            tile.0 >= narrowest && (!is_hex || tile.0 % 2 == 0) && (backdrop.cell.is_none() || tile.1 == 1)
        });
        let choices: Vec<(i32, i32, Option<f64>)> =
            sprites.chain(tiles.map(|tile| (tile.0, tile.1 * 2, None))).collect();
        let fits = |&&(columns, pixels, scale): &&(i32, i32, Option<f64>)| {
            let (width, height) = size(columns, pixels);
            // A game seen from the side keeps some sky before its sprites grow.
            let sky = if backdrop.ground.is_some() && scale > Some(1.0) { 3 } else { 0 };
            width <= i64::from(room.width) && height + sky <= i64::from(room.height)
        };
        let fitting = choices.iter().find(fits);
        let scrolling = choices.iter().find(|choice| {
            choice.2 == Some(0.5) && board.height == 1 && size(1, choice.1).1 <= i64::from(room.height)
        });
        // Cells of a single pixel show more of a scrolling board than glyphs would.
        let smallest = choices.iter().find(|choice| choice.1 == 1 && choice.0 <= 2);
        let (columns, pixels, scale) =
            fitting.or(scrolling).or(smallest).copied().unwrap_or((narrowest.max(2), 2, None));

        let (width, height) = size(columns, pixels);
        let start = |first: i32, room: i32, whole: i64, pitch: i32, focus: i64| -> i32 {
            let spare = i64::from(room) - whole;
            if spare >= 0 {
                return first + (spare / 2) as i32;
            }
            // It scrolls by half a screen at a time, so that it holds still under the mouse.
            let shown = i64::from(room / pitch).max(1);
            let leap = (shown / 2).max(1);
            let skipped = (focus / leap * leap - shown / 4).max(focus + 1 - shown) * i64::from(pitch);
            first - skipped.clamp(0, -spare) as i32
        };
        let left = start(room.x, room.width, width, columns, focus.0);
        let top = match backdrop.ground {
            Some(_) if height <= i64::from(room.height) => room.bottom() - height as i32,
            _ if pixels == 1 => start(room.y, room.height, height, 1, focus.1 / 2),
            _ => start(room.y, room.height, height, pixels / 2 + label_rows, focus.1),
        };
        Self {
            board,
            window: Rect::new(left, top, width as i32, height as i32).within(room),
            origin: (left, top * 2),
            pitch: (columns.into(), (pixels + 2 * label_rows).into()),
            art: (columns, pixels),
            scale,
            scrolls: fitting.is_none(),
        }
    }

    /// How well the board shows, for choosing between layouts.
    pub fn quality(&self) -> (bool, i32) {
        (!self.scrolls, self.art.0 * self.art.1)
    }

    /// How far right a row of a hexagonal grid sits, in cells. It blends between rows.
    fn shift(&self, y: f64) -> f64 {
        if self.board.layout == Layout::Hex { 0.5 * (1.0 - (y.rem_euclid(2.0) - 1.0).abs()) } else { 0.0 }
    }

    /// The top left of a cell, or a point in open space.
    pub fn exact(&self, x: f64, y: f64) -> (f64, f64) {
        let across = f64::from(self.origin.0) + (x + self.shift(y)) * self.pitch.0;
        (across.clamp(-FAR, FAR), (f64::from(self.origin.1) + y * self.pitch.1).clamp(-FAR, FAR))
    }

    pub fn corner(&self, x: f64, y: f64) -> (i32, i32) {
        let (x, y) = self.exact(x, y);
        (x.round() as i32, y.round() as i32)
    }

    /// The middle of a cell's picture.
    pub fn centre(&self, x: f64, y: f64) -> (f64, f64) {
        let (x, y) = self.exact(x, y);
        if self.board.has_cells() {
            (x + f64::from(self.art.0 - 1) / 2.0, y + f64::from(self.art.1 - 1) / 2.0)
        } else {
            (x, y)
        }
    }

    /// The same, where a pixel reaches from one whole number to the next.
    pub fn middle(&self, x: f64, y: f64) -> (f64, f64) {
        let ((x, y), edge) = (self.centre(x, y), if self.board.has_cells() { 0.5 } else { 0.0 });
        (x + edge, y + edge)
    }

    /// The pixels that a length of 1 takes, across and down.
    pub fn unit(&self) -> (f64, f64) {
        if self.board.has_cells() { (self.art.0.into(), self.art.1.into()) } else { self.pitch }
    }

    /// The columns and rows that another board takes at this scale.
    pub fn room_for(&self, board: Board) -> (i32, i32) {
        let side = |units: i64, pitch: f64| (units as f64 * pitch).ceil().min(FAR) as i32;
        (side(board.width, self.pitch.0), side(board.height, self.pitch.1 / 2.0))
    }

    /// Another board at this scale, in the middle of an area.
    pub fn on(&self, board: Board, area: Rect) -> Self {
        let (columns, rows) = self.room_for(board);
        let corner = area.centred(columns, rows);
        Self { board, window: area, origin: (corner.x, corner.y * 2), scrolls: false, ..*self }
    }

    /// The columns and rows of a cell's picture.
    pub fn rect(&self, (x, y): Cell) -> Rect {
        let (left, top) = self.corner(x as f64, y as f64);
        Rect::new(left, top >> 1, self.art.0, (self.art.1 / 2).max(1))
    }

    /// The point of the board under a column and row. On a grid, a cell's middle is a whole number.
    pub fn point(&self, column: i32, row: i32) -> (f64, f64) {
        let middle = if self.board.has_cells() { 0.5 } else { 0.0 };
        let y = (f64::from(row * 2 - self.origin.1) + 1.0) / self.pitch.1 - middle;
        ((f64::from(column - self.origin.0) + 0.5) / self.pitch.0 - middle - self.shift(y), y)
    }

    /// The columns and rows of the grid that show.
    pub fn visible(&self) -> (std::ops::Range<i64>, std::ops::Range<i64>) {
        let (first, last) =
            (self.point(self.window.x, self.window.y), self.point(self.window.right(), self.window.bottom()));
        let range = |first: f64, last: f64, size: i64| (first as i64 - 1).max(0)..(last as i64 + 2).min(size);
        (range(first.0, last.0, self.board.width), range(first.1, last.1, self.board.height))
    }
}
