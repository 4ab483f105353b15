//! Draws the opening menu of games and levels.

use super::screen::{key_bar, wrap};
use super::{Canvas, Ink, Rect, board, lens::Lens, theme};
use crate::base::color;
use crate::picture::{Hud, Picture, keys};
use crate::sim::Scene;

const LOGO: [&str; 6] = [
    "###.  .##.  ###.  #...#  #  #..#  .###",
    "#..#  #..#  #..#  #...#  .  ##.#  #...",
    "#..#  #..#  #..#  #.#.#  #  ##.#  #.##",
    "###.  #..#  ###.  #.#.#  #  #.##  #..#",
    "#...  #..#  #...  ##.##  #  #.##  #..#",
    "#...  .##.  #...  #...#  #  #..#  .##.",
];

/// The menu as it stands.
pub struct Shelf<'a> {
    pub games: &'a [String],
    pub levels: &'a [String],
    pub game: usize,
    pub level: usize,
    pub choosing_level: bool,
    pub about: &'a str,
    pub preview: Option<&'a Scene>,
}

/// Where each game and each level was drawn.
#[derive(Default)]
pub struct TitleHotspots {
    pub games: Vec<(Rect, usize)>,
    pub levels: Vec<(Rect, usize)>,
}

pub fn draw_title(canvas: &mut Canvas, shelf: &Shelf) -> TitleHotspots {
    let mut body = canvas.area;
    key_bar(
        canvas,
        body.take_bottom(1),
        &keys(&[("arrows", "choose"), ("Enter", "play"), ("q", "quit")]),
        true,
    );
    if body.height >= 16 {
        logo(canvas, body.take_top(5));
    }
    let about = body.take_bottom(2).inset(1, 0);
    for (row, line) in wrap(shelf.about, about.width).iter().enumerate().take(2) {
        canvas.line(about.row(row as i32), line, theme::TEXT);
    }
    let preview = body.take_right(body.width - 32);
    let levels = body.take_right(body.width * 9 / 17);
    if let Some(scene) = shelf.preview {
        let inside = canvas.frame(preview, "", theme::BAR).inset(-1, 0);
        board::draw(
            canvas,
            &Lens::fit(scene, inside, (0, 0)),
            inside,
            &Picture::still(scene),
            &Hud::default(),
        );
    }
    TitleHotspots {
        games: column(canvas, body, "Games", shelf.games, shelf.game, !shelf.choosing_level),
        levels: column(canvas, levels, "Levels", shelf.levels, shelf.level, shelf.choosing_level),
    }
}

fn logo(canvas: &mut Canvas, area: Rect) {
    let colors = [
        color::RED,
        color::Color(250, 150, 50),
        color::YELLOW,
        color::GREEN,
        color::CYAN,
        color::Color(120, 150, 250),
    ];
    for (y, row) in LOGO.iter().enumerate() {
        for (x, _) in row.char_indices().filter(|(_, pixel)| *pixel == '#') {
            canvas.pixel(area.x + 2 + x as i32, area.y * 2 + 2 + y as i32, colors[y]);
        }
    }
    canvas.line(
        Rect::new(area.x + 44, area.y + 2, area.width - 44, 1),
        "Every rule is a script. Change one:",
        theme::FAINT,
    );
    canvas.line(Rect::new(area.x + 44, area.y + 3, area.width - 44, 1), "popwing new --help", theme::KEY);
}

fn column(
    canvas: &mut Canvas,
    area: Rect,
    title: &str,
    names: &[String],
    chosen: usize,
    has_focus: bool,
) -> Vec<(Rect, usize)> {
    let inside = canvas.frame(area, title, if has_focus { theme::ACCENT } else { theme::FAINT }).inset(-1, 0);
    let shown = inside.height.max(1) as usize;
    let first = chosen / shown * shown;
    let draw = |(index, name): (usize, &String)| {
        let row = inside.row((index - first) as i32);
        match index == chosen {
            true => canvas.line(
                row,
                &format!("▶ {name}"),
                Ink::bold(if has_focus { theme::ACCENT } else { theme::TEXT }),
            ),
            false => canvas.line(row, &format!("  {name}"), theme::FAINT),
        };
        (row, index)
    };
    names.iter().enumerate().skip(first).take(shown).map(draw).collect()
}
