//! Draws one moment of a board: backdrop, figures, cursors and animations.

use std::f64::consts::TAU;

use super::lens::Lens;
use super::{Canvas, Ink, Rect, grid, space, sprites, theme};
use crate::base::color;
use crate::picture::{Flight, Hud, Picture, Spark};
use crate::script::Look;

/// The share of a spark's life for which a burst shows.
const BURST_SHARE: f64 = 0.4;

pub fn draw(canvas: &mut Canvas, lens: &Lens, area: Rect, picture: &Picture, hud: &Hud) {
    let backdrop = &picture.scene.backdrop;
    let stands = backdrop.ground.is_some();
    canvas.clipped(area, |canvas| {
        if lens.board.has_cells() {
            grid::backdrop(canvas, lens, area, backdrop);
            if let Some(stand) = picture.scene.launcher.as_ref().filter(|_| picture.flight.is_none()) {
                launcher(canvas, lens, area, stand, hud);
            }
            let cursors = |canvas: &mut Canvas| {
                for (cell, color) in [(hud.picked, theme::KEY), (hud.cursor, theme::ACCENT)] {
                    cell.into_iter().for_each(|cell| grid::cursor(canvas, lens, cell, color, stands));
                }
            };
            // Behind a sprite, the cursor leaves its colours true. A tile would cover it there.
            let is_tiled = picture.scene.figures.iter().any(|figure| {
                figure.look.background.is_some()
                    && [hud.cursor, hud.picked].contains(&Some(figure.body.cell()))
            });
            let is_behind = lens.scale.is_some() && !canvas.mono && !is_tiled;
            if is_behind {
                cursors(canvas);
            }
            canvas.clipped(lens.window, |canvas| grid::figures(canvas, lens, &mut picture.figures(), stands));
            if !is_behind {
                cursors(canvas);
            }
            if backdrop.ruler {
                grid::ruler(canvas, lens, hud.cursor);
            }
            grid::scroll_arrows(canvas, lens);
        } else {
            space::backdrop(canvas, lens, backdrop);
            canvas.clipped(lens.window, |canvas| space::figures(canvas, lens, &mut picture.figures()));
        }
        if let Some((_, body)) = picture.figures().find(|(figure, _)| Some(figure.id) == hud.inspected) {
            let (x, y) = lens.centre(body.x, body.y);
            let reach = if lens.board.has_cells() {
                f64::from(lens.art.0 + 1) / 2.0
            } else {
                (body.radius * lens.pitch.0).min(1e4) + 1.5
            };
            canvas.put((x - reach).round() as i32, (y / 2.0).floor() as i32, '▶', Ink::bold(theme::KEY));
            canvas.put((x + reach).round() as i32, (y / 2.0).floor() as i32, '◀', Ink::bold(theme::KEY));
        }
        if let Some((flight, share)) = picture.flight {
            fly(canvas, lens, area, flight, share, stands);
        }
        canvas.clipped(if stands { area } else { lens.window }, |canvas| {
            picture
                .sparks
                .iter()
                .filter(|(spark, _)| spark.text.is_none())
                .for_each(|(spark, share)| burst(canvas, lens, spark, share / BURST_SHARE));
        });
        picture.sparks.iter().for_each(|(spark, share)| float_text(canvas, lens, area, spark, *share));
    });
}

/// Where a lobbed flight starts: the middle of a cell at the left of the ground.
fn launch_point(lens: &Lens, area: Rect) -> (f64, f64) {
    (f64::from(area.x + 1 + lens.art.0 / 2), f64::from(lens.window.bottom() * 2 - 2 - lens.art.1))
}

/// The chosen menu item waits on a post, if there is room beside the board.
fn launcher(canvas: &mut Canvas, lens: &Lens, area: Rect, stand: &Look, hud: &Hud) {
    let look = hud.menu.get(hud.selected).and_then(|item| item.look.as_ref());
    if let Some(look) = look.filter(|_| lens.scale.is_some() && lens.window.x - area.x > lens.art.0 + 2) {
        let (x, y) = launch_point(lens, area);
        for y in y as i32..lens.window.bottom() * 2 - 2 {
            canvas.pixel(x as i32, y, stand.color);
        }
        flier(canvas, lens, look, (x, y));
    }
}

fn flier(canvas: &mut Canvas, lens: &Lens, look: &Look, (x, y): (f64, f64)) {
    let room = if lens.board.has_cells() { lens.unit() } else { (0.0, 0.0) };
    let fine = sprites::fine(look, room);
    match (lens.scale, sprites::sprite_of(look)) {
        _ if !fine.is_empty() => {
            fine.into_iter().for_each(|sprite| sprites::draw_within(canvas, sprite, look, (x, y), room))
        }
        (Some(scale), Some(sprite)) => {
            let size = sprites::fitted(sprite, scale, lens.art);
            let corner = |middle: f64, size: i32| (middle - f64::from(size - 1) / 2.0).round() as i32;
            sprites::draw(canvas, sprite, look.color, (corner(x, size.0), corner(y, size.1)), size);
        }
        _ => canvas.put(x.round() as i32, (y / 2.0).floor() as i32, look.glyph, Ink::bold(look.color)),
    }
}

fn fly(canvas: &mut Canvas, lens: &Lens, area: Rect, flight: &Flight, share: f64, arcs: bool) {
    let is_lob = flight.path.len() == 1;
    let start = is_lob.then(|| launch_point(lens, area));
    let points: Vec<(f64, f64)> =
        start.into_iter().chain(flight.path.iter().map(|&(x, y)| lens.centre(x, y))).collect();
    let length = |leg: &[(f64, f64)]| libm::hypot(leg[1].0 - leg[0].0, leg[1].1 - leg[0].1).max(1e-9);
    let total: f64 = points.windows(2).map(length).sum();
    let position = |share: f64| {
        let mut left = share * total;
        for leg in points.windows(2) {
            let along = left / length(leg);
            if along <= 1.0 {
                let headroom = (leg[0].1 + leg[1].1) / 2.0 - f64::from(area.y * 2 + lens.art.1 / 2);
                let rise = if arcs || is_lob {
                    (length(leg) * 0.3 + 4.0).min(headroom.max(0.0)) * 4.0 * along * (1.0 - along)
                } else {
                    0.0
                };
                return (
                    leg[0].0 + (leg[1].0 - leg[0].0) * along,
                    leg[0].1 + (leg[1].1 - leg[0].1) * along - rise,
                );
            }
            left -= length(leg);
        }
        points[points.len() - 1]
    };
    for puff in (0..(share * 14.0) as i32).filter(|_| is_lob) {
        let (x, y) = position(f64::from(puff) / 14.0);
        canvas.put(x.round() as i32, (y / 2.0).floor() as i32, '·', color::WHITE);
    }
    flier(canvas, lens, &flight.look, position(share));
}

fn burst(canvas: &mut Canvas, lens: &Lens, spark: &Spark, share: f64) {
    if share >= 1.0 {
        return;
    }
    let (x, y) = lens.centre(spark.x, spark.y);
    let reach = (f64::from(lens.art.0) * 0.8).max(if lens.board.has_cells() { 2.0 } else { 4.0 })
        * (0.3 + 0.7 * share.sqrt());
    let color = color::WHITE.mix(spark.color, (share * 2.5).min(1.0));
    for ray in 0..8 {
        let (sin, cos) = libm::sincos(f64::from(ray) * TAU / 8.0 + 0.3);
        let (x, y) = ((x + cos * reach).round() as i32, (y + sin * reach).round() as i32);
        match lens.scale {
            Some(_) => canvas.pixel(x, y, color),
            None => canvas.put(x, y >> 1, if share < 0.5 { '*' } else { '·' }, color),
        }
    }
}

fn float_text(canvas: &mut Canvas, lens: &Lens, area: Rect, spark: &Spark, share: f64) {
    let Some(text) = &spark.text else { return };
    let (x, y) = lens.centre(spark.x, spark.y);
    // Over a single row it starts above the figure. On a grid that would be another figure's cell.
    let lift =
        if lens.board.height == 1 { f64::from(lens.art.1) / 2.0 + 3.0 + 3.0 * share } else { 1.5 * share };
    let row = ((y - lift) / 2.0).floor() as i32;
    let width = super::canvas::text_width(text).min(area.width);
    let left = x.round() as i32 - width / 2;
    if area.contains(x as i32, (y / 2.0) as i32) {
        let plate = Rect::new(left.clamp(area.x, area.right() - width), row.max(area.y), width, 1);
        if lens.board.height > 1 {
            canvas.fill(plate, theme::PAGE);
        }
        canvas.line(plate, text, Ink::bold(spark.color));
    }
}
