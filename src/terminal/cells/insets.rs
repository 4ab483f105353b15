//! Draws the game's own panels, in a column beside the board and at its scale.

use super::canvas::text_width;
use super::lens::Lens;
use super::{Canvas, Rect, grid, space, theme};
use crate::script::Form;
use crate::sim::Inset;

/// The columns that the panels need, with their frames.
pub fn width(insets: &[Inset], lens: &Lens) -> i32 {
    let inside = |inset: &Inset| {
        let texts = inset.marks.iter().filter(|mark| !mark.is_value).map(|mark| match &mark.look.form {
            Some(Form::Text(text)) => text_width(text),
            _ => 0,
        });
        texts.fold(lens.room_for(inset.board).0.max(text_width(&inset.title) + 2), i32::max)
    };
    insets.iter().map(|inset| inside(inset) + 4).max().unwrap_or(0)
}

pub fn draw(canvas: &mut Canvas, mut column: Rect, insets: &[Inset], lens: &Lens) {
    for inset in insets {
        let frame = column.take_top(lens.room_for(inset.board).1 + 2);
        let inside = canvas.frame(frame, &inset.title, theme::FAINT);
        let (lens, mut marks) =
            (lens.on(inset.board, inside), inset.marks.iter().map(|mark| (mark, mark.body)));
        canvas.clipped(inside, |canvas| match inset.board.has_cells() {
            true => grid::figures(canvas, &lens, &mut marks, false),
            false => space::figures(canvas, &lens, &mut marks),
        });
    }
}
