//! Draws a square or hexagonal grid: its backdrop, numbers and figures.

use super::canvas::text_width;
use super::dots::Dots;
use super::lens::Lens;
use super::{Canvas, Ink, Rect, forms, sprites, theme};
use crate::base::color::{self, Color};
use crate::script::Look;
use crate::sim::{Backdrop, Figure};
use crate::world::{Body, Cell};

pub fn backdrop(canvas: &mut Canvas, lens: &Lens, area: Rect, backdrop: &Backdrop) {
    let field = backdrop.background.unwrap_or(theme::FIELD);
    let (columns, rows) = lens.visible();
    if let Some(ground) = backdrop.ground {
        sky(canvas, area, field);
        for y in rows.clone() {
            let floor = lens.rect((0, y)).bottom();
            let span = if y == lens.board.height - 1 { area } else { lens.window };
            let strip = Rect::new(span.x, floor, span.width, 1).within(Rect {
                width: span.width,
                x: span.x,
                ..lens.window
            });
            canvas.fill(strip, ground);
            if canvas.mono {
                canvas.clipped(strip, |canvas| {
                    canvas.text(strip.x, strip.y, &"▔".repeat(strip.width as usize), ground)
                });
            }
        }
        canvas.fill(
            Rect::new(area.x, lens.window.bottom(), area.width, area.bottom() - lens.window.bottom()),
            ground.mix(color::BLACK, 0.6),
        );
        return;
    }
    canvas.fill(lens.window, field);
    canvas.clipped(lens.window, |canvas| {
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let rect = lens.rect((x, y));
            let is_edge = x == 0 || y == 0 || x == lens.board.width - 1 || y == lens.board.height - 1;
            match backdrop.border.filter(|_| is_edge) {
                Some(glyph) if canvas.mono || lens.scale.is_none() => {
                    canvas.put(
                        rect.x + (rect.width - 1) / 2,
                        rect.y + (rect.height - 1) / 2,
                        glyph,
                        theme::FAINT,
                    );
                }
                Some(_) => {
                    canvas.fill(rect, field.mix(color::GRAY, if (x + y) % 2 == 0 { 0.2 } else { 0.28 }))
                }
                None if lens.scale.is_none() => {
                    let glyph = if backdrop.empty == '.' { '·' } else { backdrop.empty };
                    canvas.put(
                        rect.x + (rect.width - 1) / 2,
                        rect.y + (rect.height - 1) / 2,
                        glyph,
                        field.mix(color::GRAY, 0.4),
                    );
                }
                None => {}
            }
        }
    });
}

/// Lighter towards the horizon, with a few clouds.
fn sky(canvas: &mut Canvas, area: Rect, color: Color) {
    let shade =
        |row: i32| color.mix(Color(120, 170, 220), 0.4 * f64::from(row) / f64::from(area.height.max(1)));
    for row in 0..area.height {
        canvas.fill(area.row(row), shade(row));
    }
    for (index, x) in (area.x + 7..area.right()).step_by(27).enumerate() {
        let row = 1 + index as i32 % 2 * 2;
        let (y, cloud) = ((area.y + row) * 2, shade(row).mix(color::WHITE, 0.13));
        for puff in [Rect::new(x + 3, y - 1, 4, 1), Rect::new(x + 1, y, 9, 1), Rect::new(x, y + 1, 12, 1)] {
            canvas.wash(puff, cloud);
        }
    }
}

pub fn ruler(canvas: &mut Canvas, lens: &Lens, cursor: Option<Cell>) {
    let (columns, rows) = lens.visible();
    let ink = |is_cursor: bool| if is_cursor { Ink::bold(theme::ACCENT) } else { theme::FAINT.into() };
    let digits = (lens.board.width - 1).to_string().len() as i32;
    let every = [1, 2, 5, 10].into_iter().find(|every| every * lens.art.0 > digits).unwrap_or(10);
    let below = Rect::new(lens.window.x, lens.window.bottom(), lens.window.width, 1);
    for x in columns.filter(|x| x % i64::from(every) == 0) {
        let (rect, number) = (lens.rect((x, 0)), x.to_string());
        let left = rect.x + (rect.width - text_width(&number)).max(0) / 2;
        if left >= below.x && left + text_width(&number) <= below.right() {
            canvas.text(left, below.y, &number, ink(cursor.is_some_and(|cursor| cursor.0 == x)));
        }
    }
    for y in rows.filter(|_| lens.board.height > 1) {
        let (rect, number) = (lens.rect((0, y)), y.to_string());
        let row = rect.y + (rect.height - 1) / 2;
        if (lens.window.y..lens.window.bottom()).contains(&row) {
            canvas.text(
                lens.window.x - 1 - text_width(&number),
                row,
                &number,
                ink(cursor.is_some_and(|cursor| cursor.1 == y)),
            );
        }
    }
}

/// Arrows on the sides where the board goes on.
pub fn scroll_arrows(canvas: &mut Canvas, lens: &Lens) {
    let (window, first, last) =
        (lens.window, lens.rect((0, 0)), lens.rect((lens.board.width - 1, lens.board.height - 1)));
    let (middle_x, middle_y) = (window.x + window.width / 2, window.y + (window.height - 1) / 2);
    let arrows = [
        (first.x < window.x, window.x, middle_y, '◀'),
        (last.right() > window.right(), window.right() - 1, middle_y, '▶'),
        (first.y < window.y, middle_x, window.y, '▲'),
        (last.bottom() > window.bottom(), middle_x, window.bottom() - 1, '▼'),
    ];
    for (_, x, y, arrow) in arrows.into_iter().filter(|arrow| arrow.0) {
        canvas.put(x, y, arrow, Ink::bold(theme::ACCENT));
    }
}

pub fn figures(
    canvas: &mut Canvas,
    lens: &Lens,
    figures: &mut dyn Iterator<Item = (&Figure, Body)>,
    stands: bool,
) {
    let mut dots = Dots::new(lens.window);
    for (drawn, body) in figures {
        match drawn.look.form {
            Some(_) => forms::draw(canvas, &mut dots, lens, &drawn.look, &body),
            None => dots.flush(canvas),
        }
        figure(canvas, lens, drawn, &body, stands);
    }
    dots.flush(canvas);
}

fn figure(canvas: &mut Canvas, lens: &Lens, figure: &Figure, body: &Body, stands: bool) {
    let (left, top) = lens.corner(body.x, body.y);
    let (width, height) = lens.art;
    if Rect::new(left, (top >> 1) - 1, width, height / 2 + 3).within(canvas.clip()).width == 0 {
        return;
    }
    if figure.look.form.is_some() {
        // It has been drawn, but for its label.
    } else if figure.id == 0 && figure.look.sprite.is_none() && figure.look.background.is_none() {
        let (x, y) = lens.centre(body.x, body.y);
        canvas.put(x.round() as i32, (y / 2.0).floor() as i32, figure.look.glyph, figure.look.color);
    } else {
        look(canvas, lens, &figure.look, (left, top), stands);
    }
    if let Some(label) = &figure.label {
        // In a narrow cell the end of a label, which is its number, matters most.
        let mut shown: &str = label;
        while text_width(shown) > width - 1 && shown.starts_with(|c: char| !c.is_ascii_digit()) {
            shown = &shown[shown.chars().next().map_or(0, char::len_utf8)..];
        }
        canvas.centred(
            Rect::new(left, (top + height + 1) >> 1, width, 1),
            shown,
            Ink::bold(forms::label_color(figure)),
        );
    }
}

/// Draws a look in the cell whose top left pixel is given. One that `stands` rests on the bottom.
pub fn look(canvas: &mut Canvas, lens: &Lens, look: &Look, (left, top): (i32, i32), stands: bool) {
    let (width, height) = lens.art;
    // A tile with room to spare leaves a line between itself and the next.
    let gap = i32::from(height > 2 && look.sprite.as_ref().and(lens.scale).is_none());
    if let Some(background) = look.background {
        let top = if height != 2 { top } else { (top + 1) & !1 };
        canvas.wash(Rect::new(left, top, width - gap, height - gap), background);
    }
    let glyph_at = (left + (width - gap - 1) / 2, (top + (height - gap) / 2 - i32::from(height == 4)) >> 1);
    let sprite = sprites::sprite_of(look).filter(|_| look.sprite.is_some() || look.background.is_none());
    let room = (f64::from(width), f64::from(height));
    let middle = (f64::from(left) + room.0 / 2.0, f64::from(top) + room.1 / 2.0);
    let fine = sprites::fine(look, room);
    match (lens.scale, sprite) {
        _ if !fine.is_empty() => {
            for sprite in fine {
                let scale = (width / sprite.width as i32).min(height / sprite.height as i32);
                let size = (f64::from(sprite.width as i32 * scale), f64::from(sprite.height as i32 * scale));
                let sunk = if stands { (room.1 - size.1) / 2.0 } else { 0.0 };
                sprites::stretch(canvas, sprite, look, (middle.0, middle.1 + sunk), size);
            }
        }
        // Half a character has no room for a glyph.
        (Some(_), _) if height == 1 && look.sprite.is_none() => {
            sprites::stamp(canvas, middle, room, 0.0, &|_, _| Some(look.background.unwrap_or(look.color)))
        }
        (Some(scale), Some(sprite)) if look.sprite.is_some() && look.angle != 0.0 => {
            let (across, down) = sprites::fitted(sprite, scale, lens.art);
            sprites::stretch(canvas, sprite, look, middle, (across.into(), down.into()));
        }
        (Some(scale), Some(sprite)) => {
            let scale = if look.sprite.is_some() { scale } else { f64::INFINITY };
            let size = sprites::fitted(sprite, scale, (width - gap, height));
            let at = (left + (width - size.0) / 2, top + (height - size.1) / if stands { 1 } else { 2 });
            sprites::draw(canvas, sprite, look.color, at, size);
            if look.sprite.is_none() {
                canvas.put(
                    at.0 + (size.0 - 1) / 2,
                    (at.1 + size.1 / 2) >> 1,
                    look.glyph,
                    Ink::bold(color::BLACK),
                );
            }
        }
        _ => canvas.put(glyph_at.0, glyph_at.1, look.glyph, Ink::bold(look.color)),
    }
}

pub fn cursor(canvas: &mut Canvas, lens: &Lens, cell: Cell, color: Color, from_above: bool) {
    let rect = lens.rect(cell);
    if from_above && lens.board.height == 1 {
        canvas.put(rect.x + (rect.width - 1) / 2, rect.y - 1, '▼', Ink::bold(color));
        return canvas.highlight(Rect::new(rect.x, rect.bottom(), rect.width, 1), color, 0.35);
    }
    canvas.highlight(rect, color, 0.45);
    if rect.width >= 3 && rect.height == 1 {
        canvas.put(rect.x, rect.y, '[', Ink::bold(color::WHITE));
        canvas.put(rect.right() - 1, rect.y, ']', Ink::bold(color::WHITE));
    }
}
