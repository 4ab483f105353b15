//! Draws the stepper: the code beside the board, and under them the variables and the calls.

use super::canvas::text_width;
use super::lens::Lens;
use super::screen::{key_bar, wrap};
use super::{Canvas, Ink, Rect, board, theme};
use crate::base::text::printable;
use crate::picture::{Hud, Picture, keys};
use crate::play::Stepper;
use crate::study::step::{Halt, Scope};

/// The code gets this many columns, if that leaves the board two fifths of the window.
const CODE_COLUMNS: i32 = 90;

type InkedLine = (String, Ink);

pub fn draw_stepper(canvas: &mut Canvas, stepper: &Stepper) {
    let mut body = canvas.area;
    header(canvas, body.take_top(1), stepper);
    let scope = if stepper.trace.scope() == Scope::Own { "all files" } else { "own files" };
    let mut help = keys(&[("Esc", "close"), ("← →", "line"), ("↑ ↓", "over calls"), ("a", scope)]);
    help.extend(stepper.position.map(|_| ("[ ]".to_string(), "command or tick".to_string())));
    help.extend(keys(&[("Home End", "ends")]));
    key_bar(canvas, body.take_bottom(1), &help, true);
    let (remark, ink) = remark(stepper);
    let lines = wrap(&remark, body.width - 2);
    let rows = body.take_bottom((lines.len() as i32).clamp(1, 3)).inset(1, 0);
    write(canvas, rows, &lines.into_iter().map(|line| (line, ink)).collect::<Vec<_>>());

    let mut below = body.take_bottom((body.height * 2 / 5).min(14));
    let right = body.width - (body.width * 3 / 5).min(CODE_COLUMNS);
    let (picture, calls) = (body.take_right(right), below.take_right(right));
    let inside = canvas.frame(picture, "Board", theme::FAINT).inset(-1, 0);
    let focus = stepper.scene.figures.first().map_or((0, 0), |figure| figure.body.cell());
    let lens = Lens::fit(&stepper.scene, inside, focus);
    board::draw(canvas, &lens, inside, &Picture::still(&stepper.scene), &Hud::default());
    code(canvas, body, stepper);
    let inside = canvas.frame(below, "Variables", theme::FAINT);
    write(canvas, inside, &variables(stepper, inside));
    let inside = canvas.frame(calls, "Calls", theme::FAINT);
    write(canvas, inside, &calls_and_prints(stepper, inside.height as usize));
}

fn write(canvas: &mut Canvas, area: Rect, rows: &[InkedLine]) {
    for (index, (text, ink)) in rows.iter().take(area.height.max(0) as usize).enumerate() {
        canvas.line(area.row(index as i32), text, *ink);
    }
}

fn header(canvas: &mut Canvas, row: Rect, stepper: &Stepper) {
    canvas.fill(row, theme::BAR);
    let count = stepper.trace.halts.len();
    let facts = format!("Score {}   Line {} of {count}", stepper.scene.score, (stepper.index + 1).min(count));
    let mut rest = row.inset(1, 0);
    canvas.line(rest.take_right(text_width(&facts)), &facts, Ink::bold(theme::TEXT));
    rest.take_right(1);
    canvas.line(rest, &printable(&format!("Stepping · {}", stepper.trace.title)), Ink::bold(theme::ACCENT));
}

fn remark(stepper: &Stepper) -> InkedLine {
    let trace = &stepper.trace;
    let is_last = stepper.index + 1 >= trace.halts.len();
    match (trace.note(), &trace.failure) {
        (Some(note), _) if trace.halts.is_empty() && trace.scope() == Scope::Own => {
            (format!("{note} Press a for the game's too."), theme::ACCENT.into())
        }
        (_, Some(problem)) if is_last && !trace.is_cut => {
            (format!("Stopped: {}", problem.brief()), Ink::bold(theme::BAD))
        }
        (Some(note), _) => (printable(&note), theme::ACCENT.into()),
        _ if stepper.halt().is_some_and(|halt| halt.is_end) => {
            ("All has run. This is the board at the end.".into(), theme::GOOD.into())
        }
        _ => ("The marked line runs next.".into(), theme::FAINT.into()),
    }
}

fn code(canvas: &mut Canvas, area: Rect, stepper: &Stepper) {
    let inside = canvas
        .frame(area, &printable(&stepper.halt().map_or("Code".into(), Halt::site)), theme::ACCENT)
        .inset(-1, 0);
    let Some((halt, file)) = stepper.halt().and_then(|halt| Some((halt, stepper.trace.file(&halt.file)?)))
    else {
        return;
    };
    let height = inside.height.max(0) as usize;
    let first = halt.line.saturating_sub(height + 1);
    let digits = (halt.line + height).to_string().len();
    // Each row has its line's number. A long line takes several.
    let mut rows: Vec<(usize, String)> = Vec::new();
    for (index, line) in file.text.lines().enumerate().skip(first).take(2 * height + 1) {
        let line = printable(&line.replace('\t', "    "));
        let indent = line.len() - line.trim_start_matches(' ').len();
        // Half the indent keeps the shape, and leaves more room for the words.
        let margin = (indent / 2).min(inside.width as usize / 3);
        for (part, text) in
            wrap(&line[indent..], inside.width - (digits + margin) as i32 - 4).iter().enumerate()
        {
            let mark = if part == 0 && index + 1 == halt.line && !halt.is_end { '▶' } else { ' ' };
            let (number, more) =
                if part == 0 { ((index + 1).to_string(), "") } else { (String::new(), "  ") };
            rows.push((index + 1, format!("{mark}{number:>digits$} {:margin$}{more}{text}", "")));
        }
    }
    let here = rows.iter().position(|row| row.0 == halt.line).unwrap_or(0);
    let top = here.saturating_sub(height / 2).min(rows.len().saturating_sub(height));
    for (index, (number, text)) in rows.iter().skip(top).take(height).enumerate() {
        let (row, is_here) = (inside.row(index as i32), *number == halt.line && !halt.is_end);
        let is_comment = text.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with("//");
        let ink = if is_comment { theme::FAINT.into() } else { Ink { color: theme::TEXT, bold: is_here } };
        canvas.line(row, text, ink);
        if is_here && !canvas.mono {
            canvas.highlight(row, theme::ACCENT, 0.2);
        }
    }
}

/// The innermost call's. Those that the last line changed stand out, and are never crowded out.
fn variables(stepper: &Stepper, area: Rect) -> Vec<InkedLine> {
    let Some(halt) = stepper.halt() else { return Vec::new() };
    let earlier = stepper.trace.halts[..stepper.index].last().filter(|earlier| halt.goes_on_from(earlier));
    let mut entries: Vec<(String, bool)> = (halt.variables().iter())
        .map(|binding| {
            let is_new = earlier.is_some_and(|earlier| !earlier.variables().contains(binding));
            (format!("{} = {}", binding.name, binding.value), is_new)
        })
        .collect();
    let room = area.height.max(1) as usize;
    let hidden = if entries.len() > room { entries.len() + 1 - room } else { 0 };
    for _ in 0..hidden {
        entries.remove(entries.iter().position(|entry| !entry.1).unwrap_or(0));
    }
    let mut spare = room.saturating_sub(entries.len() + usize::from(hidden > 0));
    let mut rows: Vec<InkedLine> = Vec::new();
    rows.extend((hidden > 0).then(|| (format!("… {hidden} more"), theme::FAINT.into())));
    for (text, is_new) in entries {
        let ink = if is_new { Ink::bold(theme::ACCENT) } else { theme::TEXT.into() };
        let lines = wrap(&text, area.width - 2);
        let whole = spare.min(lines.len().saturating_sub(1));
        spare -= whole;
        let parts = lines[..whole].iter().cloned().chain([lines[whole..].join(" ")]);
        rows.extend(
            parts
                .enumerate()
                .map(|(index, part)| (format!("{}{part}", if index > 0 { "  " } else { "" }), ink)),
        );
    }
    rows
}

fn calls_and_prints(stepper: &Stepper, room: usize) -> Vec<InkedLine> {
    let Some(halt) = stepper.halt() else { return Vec::new() };
    let printed = stepper.trace.halts[..=stepper.index].iter().flat_map(|halt| &halt.printed);
    let most = room.saturating_sub(halt.calls.len()).max(room / 3);
    let prints: Vec<InkedLine> =
        printed.rev().take(most).map(|line| (format!("printed: {line}"), theme::KEY.into())).collect();
    let ink = |index: usize| if index == 0 { theme::TEXT } else { theme::FAINT };
    let calls = halt
        .calls
        .iter()
        .rev()
        .enumerate()
        .map(|(index, call)| (printable(&call.heading()), ink(index).into()));
    calls.take(room - prints.len()).chain(prints.into_iter().rev()).collect()
}
