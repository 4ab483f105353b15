//! Draws the opening menu of games and levels.

use super::canvas::text_width;
use super::screen::{key_bar, wrap};
use super::{Canvas, Ink, Rect, board, lens::Lens, theme};
use crate::base::color;
use crate::picture::{Hud, Picture, keys};
use crate::play::Best;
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
    /// Beside each game, how many of its levels are won.
    pub tallies: &'a [String],
    /// For each level.
    pub bests: &'a [Best],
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
    let preview = body.take_right(body.width - 35);
    let levels = body.take_right(body.width * 18 / 35);
    if let Some(scene) = shelf.preview {
        let record = shelf.bests.get(shelf.level).map_or(String::new(), |best| best.words());
        let inside = canvas
            .frame(preview, &record, if record.is_empty() { theme::BAR } else { theme::FAINT })
            .inset(-1, 0);
        board::draw(
            canvas,
            &Lens::fit(scene, inside, (0, 0)),
            inside,
            &Picture::still(scene),
            &Hud::default(),
        );
    }
    let badges: Vec<String> = shelf.bests.iter().map(|best| best.badge()).collect();
    TitleHotspots {
        games: column(canvas, body, "Games", (shelf.games, shelf.tallies), shelf.game, !shelf.choosing_level),
        levels: column(canvas, levels, "Levels", (shelf.levels, &badges), shelf.level, shelf.choosing_level),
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
    (names, badges): (&[String], &[String]),
    chosen: usize,
    has_focus: bool,
) -> Vec<(Rect, usize)> {
    let inside = canvas.frame(area, title, if has_focus { theme::ACCENT } else { theme::FAINT }).inset(-1, 0);
    let shown = inside.height.max(1) as usize;
    let first = chosen / shown * shown;
    let draw = |(index, name): (usize, &String)| {
        let whole = inside.row((index - first) as i32);
        let (mut row, badge) = (whole, badges.get(index).map_or("", String::as_str));
        canvas.line(
            row.take_right(text_width(badge)),
            badge,
            if badge.contains('★') { theme::ACCENT } else { theme::GOOD },
        );
        match index == chosen {
            true => canvas.line(
                row,
                &format!("▶ {name}"),
                Ink::bold(if has_focus { theme::ACCENT } else { theme::TEXT }),
            ),
            false => canvas.line(row, &format!("  {name}"), theme::FAINT),
        };
        (whole, index)
    };
    names.iter().enumerate().skip(first).take(shown).map(draw).collect()
}
