//! Lays out the playing screen: bars, board, menu and panels.

use super::canvas::text_width;
use super::lens::Lens;
use super::{Canvas, Ink, Rect, board, insets, theme};
use crate::picture::{Hud, KeyHelp, MenuItem, Panel, Picture, Tone};

const SIDE_COLUMNS: i32 = 32;
/// Rows that panels leave to the board, as long as they fit in the rest.
const BOARD_ROWS: i32 = 7;

/// Where things were drawn, for the mouse.
#[derive(Debug, Clone, Default)]
pub struct Hotspots {
    board: Option<(Rect, Lens)>,
    menu: Vec<(Rect, usize)>,
}

impl Hotspots {
    fn lens(&self, column: i32, row: i32) -> Option<&Lens> {
        self.board.as_ref().filter(|(area, _)| area.contains(column, row)).map(|(_, lens)| lens)
    }

    pub fn point(&self, column: i32, row: i32) -> Option<(f64, f64)> {
        Some(self.lens(column, row)?.point(column, row))
    }

    pub fn scrolls(&self) -> bool {
        self.board.as_ref().is_some_and(|(_, lens)| lens.scrolls)
    }

    pub fn menu_item(&self, column: i32, row: i32) -> Option<usize> {
        self.menu.iter().find(|(area, _)| area.contains(column, row)).map(|(_, index)| *index)
    }
}

pub fn draw(canvas: &mut Canvas, picture: &Picture, hud: &Hud) -> Hotspots {
    let mut body = canvas.area;
    header(canvas, body.take_top(1), picture, hud);
    key_bar(canvas, body.take_bottom(1), &hud.host_keys, true);
    if !hud.game_keys.is_empty() {
        key_bar(canvas, body.take_bottom(1), &hud.game_keys, false);
    }
    let (tone, message) = &hud.message;
    let lines = wrap(message, body.width - 2);
    // A long message covers the bottom of the body for a while, so the board does not jump.
    let message_row = body.take_bottom(1);
    let mut targets = Hotspots::default();
    match &hud.page {
        Some(page) => panel(canvas, body, page),
        None => {
            for shown in hud.panels.iter().rev() {
                let rows = panel_lines(shown, body.width - 4).len() as i32 + 2;
                let room = if shown.tone == Tone::Bad { body.height - 3 } else { body.height - BOARD_ROWS };
                panel(canvas, body.take_bottom(rows.min(room)), shown);
            }
            targets = play_area(canvas, body, picture, hud);
        }
    }
    for (up, line) in lines.iter().take(3).rev().enumerate() {
        let row = Rect { y: message_row.y - up as i32, ..message_row };
        canvas.fill(row, theme::PAGE);
        canvas.line(row.inset(1, 0), line, Ink { color: tone.color(), bold: *tone != Tone::Quiet });
    }
    targets
}

fn header(canvas: &mut Canvas, row: Rect, picture: &Picture, hud: &Hud) {
    let scene = picture.scene;
    canvas.fill(row, theme::BAR);
    let (facts, seed) = (hud.bar(scene).join("   "), format!("seed {}", hud.seed));
    let mut rest = row.inset(1, 0);
    if rest.width > text_width(&hud.title) + text_width(&facts) + text_width(&seed) + 4 {
        canvas.line(rest.take_right(text_width(&seed)), &seed, theme::FAINT);
        rest.take_right(3);
    }
    canvas.line(rest.take_right(text_width(&facts)), &facts, Ink::bold(theme::TEXT));
    rest.take_right(1);
    canvas.line(rest, &hud.title, Ink::bold(theme::ACCENT));
}

/// As many whole entries as fit.
pub fn key_bar(canvas: &mut Canvas, row: Rect, keys: &[KeyHelp], is_last: bool) {
    canvas.fill(row, if is_last { theme::BAR } else { theme::PAGE });
    let mut x = row.x + 1;
    for (key, does) in keys.iter().filter(|_| row.height > 0) {
        if x + text_width(key) + 1 + text_width(does) > row.right() {
            break;
        }
        x = canvas.text(x, row.y, key, Ink::bold(theme::KEY));
        x = canvas.text(x + 1, row.y, does, if is_last { theme::FAINT } else { theme::TEXT }) + 2;
    }
}

pub fn wrap(text: &str, width: i32) -> Vec<String> {
    textwrap::wrap(text, width.max(1) as usize).into_iter().map(Into::into).collect()
}

fn panel_lines(panel: &Panel, width: i32) -> Vec<String> {
    panel.lines.iter().flat_map(|line| wrap(line, width)).collect()
}

fn panel(canvas: &mut Canvas, area: Rect, panel: &Panel) {
    let inside = canvas.frame(area, &panel.title, panel.tone.color());
    for (index, line) in panel_lines(panel, inside.width).iter().take(inside.height as usize).enumerate() {
        let ink =
            if index == 0 && panel.tone == Tone::Bad { Ink::bold(theme::BAD) } else { theme::TEXT.into() };
        canvas.line(inside.row(index as i32), line, ink);
    }
}

fn play_area(canvas: &mut Canvas, body: Rect, picture: &Picture, hud: &Hud) -> Hotspots {
    let fit = |area: Rect| Lens::fit(picture.scene, area, hud.focus);
    let (mut area, mut menu) = (body, Vec::new());
    if !hud.menu.is_empty() {
        let (mut above, mut beside) = (body, body);
        let below = above.take_bottom(
            (hud.menu.len() as i32).min((body.height - BOARD_ROWS - 3).clamp(body.height.min(1), 9)),
        );
        let side = beside.take_right(SIDE_COLUMNS);
        let is_beside = picture.scene.board.height > 1 && fit(beside).quality() > fit(above).quality();
        area = if is_beside { beside } else { above };
        menu = list(canvas, if is_beside { side } else { below }, &hud.menu, Some(hud.selected), is_beside);
    } else if !hud.legend.is_empty() && body.width - fit(body).window.width >= SIDE_COLUMNS + 2 {
        let mut both = body.centred(fit(body).window.width + 2 + SIDE_COLUMNS, body.height);
        list(canvas, both.take_right(SIDE_COLUMNS).inset(0, 1), &hud.legend, None, true);
        area = both;
    }
    let panels = &picture.scene.insets;
    let mut side = area.take_right(insets::width(panels, &fit(area)).min(area.width / 2));
    let lens = fit(area);
    board::draw(canvas, &lens, area, picture, hud);
    if picture.scene.backdrop.ground.is_none() || !lens.board.has_cells() {
        let width = insets::width(panels, &lens).min(side.width);
        side = Rect::new(
            side.x.min(lens.window.right() + 2),
            lens.window.y,
            width,
            area.bottom() - lens.window.y,
        );
    }
    insets::draw(canvas, side, panels, &lens);
    if let Some(banner) = &hud.banner {
        let width =
            banner.lines.iter().chain([&banner.title]).map(|line| text_width(line)).max().unwrap_or(0) + 8;
        let frame = area.centred(width, banner.lines.len() as i32 + 3);
        // Beside the board or else near the top, where it hides least of how the game ended.
        let is_beside = area.right() - lens.window.right() >= width - 4
            && panels.is_empty()
            && picture.scene.backdrop.ground.is_none();
        let frame = match is_beside {
            true => Rect::new(area.right() - (width - 4), frame.y, width - 4, frame.height),
            false => Rect { y: area.y + (frame.y - area.y) / 3, ..frame },
        };
        let inside = canvas.frame(frame, "", banner.tone.color());
        canvas.centred(inside.row(0), &banner.title, Ink::bold(banner.tone.color()));
        for (index, line) in banner.lines.iter().enumerate() {
            canvas.centred(
                inside.row(index as i32 + 1),
                line,
                if line.starts_with('★') { theme::ACCENT } else { theme::TEXT },
            );
        }
    }
    Hotspots { board: Some((area, lens)), menu }
}

/// Draws a menu, or with nothing selected a legend. A `tall` one has each help under its name.
fn list(
    canvas: &mut Canvas,
    area: Rect,
    items: &[MenuItem],
    selected: Option<usize>,
    tall: bool,
) -> Vec<(Rect, usize)> {
    let rows_each = if tall { (area.height / items.len().max(1) as i32).clamp(2, 4) } else { 1 };
    let shown = (area.height / rows_each).max(1) as usize;
    let first = selected.unwrap_or(0) / shown * shown;
    let name_width = items.iter().map(|item| text_width(&item.name)).max().unwrap_or(0).min(20);
    let counts = items.iter().any(|item| item.uses_left.is_some());
    let (mut rest, mut drawn) = (area, Vec::new());
    for (index, item) in items.iter().enumerate().skip(first).take(shown) {
        let entry = rest.take_top(rows_each);
        let is_spent = item.uses_left == Some(0);
        let ink = |color| if is_spent { theme::FAINT.mix(theme::PAGE, 0.4).into() } else { Ink::bold(color) };
        let color = item.look.as_ref().map_or(theme::TEXT, |look| {
            look.color.mix(theme::TEXT, if look.color.brightness() < 70 { 0.6 } else { 0.0 })
        });
        canvas.clipped(entry, |canvas| {
            let lead = match selected {
                Some(selected) => format!(
                    "{}{}",
                    if index == selected { '▶' } else { ' ' },
                    if index < 9 { (index + 1).to_string() } else { " ".into() }
                ),
                None => format!(" {}", item.look.as_ref().map_or(' ', |look| look.glyph)),
            };
            let x = canvas.text(
                entry.x + 1,
                entry.y,
                &lead,
                ink(if selected.is_some() { theme::KEY } else { color }),
            ) + 1;
            canvas.line(Rect::new(x, entry.y, name_width, 1), &item.name, ink(color));
            let mut x = x + name_width + 1;
            if selected.is_some() {
                canvas.text(
                    x,
                    entry.y,
                    &item.uses_left.map_or("∞".to_string(), |uses| format!("×{uses}")),
                    ink(theme::TEXT),
                );
                x += if counts { 4 } else { 2 };
            }
            let help = if tall {
                Rect::new(entry.x + 4, entry.y + 1, entry.width - 4, rows_each - 1)
            } else {
                Rect::new(x, entry.y, entry.right() - x, 1)
            };
            let lines = wrap(&item.help, help.width);
            for row in 0..help.height.min(lines.len() as i32) {
                let text = if row == help.height - 1 {
                    lines[row as usize..].join(" ")
                } else {
                    lines[row as usize].clone()
                };
                canvas.line(
                    help.row(row),
                    &text,
                    if Some(index) == selected { theme::TEXT } else { theme::FAINT },
                );
            }
        });
        if Some(index) == selected && !canvas.mono {
            canvas.highlight(entry, theme::KEY, 0.14);
        }
        drawn.push((entry, index));
    }
    for (more, y, arrow) in [(first > 0, area.y, '▲'), (first + shown < items.len(), area.bottom() - 1, '▼')]
    {
        if more {
            canvas.clipped(area, |canvas| canvas.put(area.x, y, arrow, theme::KEY));
        }
    }
    drawn
}
