//! A board as lines of text, for pipes, screen readers and test reports.

use crate::base::text::counted;
use crate::base::{Outcome, limits};
use crate::script::Form;
use crate::sim::{Backdrop, Figure, Scene, Sim};
use crate::world::{Board, Layout, Status};

/// The board in the game's own words if it has any, and else as glyphs or a list.
pub fn board(sim: &Sim) -> Outcome<Vec<String>> {
    match sim.description()? {
        Some(lines) => Ok(lines),
        None => checked_scene(sim).map(|scene| picture(&scene, false)),
    }
}

/// A scene, where an error in a drawing hook is a failure.
pub fn checked_scene(sim: &Sim) -> Outcome<Scene> {
    let mut scene = sim.scene();
    scene.problem.take().map_or(Ok(scene), Err)
}

/// The board, then the score and the game's status items, then how it ended.
pub fn report(sim: &Sim) -> Outcome<Vec<String>> {
    report_of(sim, false)
}

/// The same for someone who is playing, and so needs marks such as an aiming line.
pub fn report_with_marks(sim: &Sim) -> Outcome<Vec<String>> {
    report_of(sim, true)
}

fn report_of(sim: &Sim, has_marks: bool) -> Outcome<Vec<String>> {
    let scene = checked_scene(sim)?;
    let mut lines = sim.description()?.unwrap_or_else(|| picture(&scene, has_marks));
    let tick = sim.rules().ticks_per_second.map(|_| format!("Tick {}", scene.tick));
    let score = (tick.is_some() || scene.score != 0).then(|| format!("Score {}", scene.score));
    let items: Vec<String> = tick.into_iter().chain(score).chain(scene.notes).collect();
    lines.extend((!items.is_empty()).then(|| items.join(", ")));
    lines.extend(ending(sim));
    Ok(lines)
}

/// How the game ended, in its own words if it gave any.
pub fn ending(sim: &Sim) -> Option<String> {
    let usual = match sim.status() {
        Status::Playing => return None,
        Status::Won => "You win!",
        Status::Lost => "You lose.",
    };
    Some(sim.world().header.ending.as_deref().unwrap_or(usual).to_string())
}

fn picture(scene: &Scene, has_marks: bool) -> Vec<String> {
    let shows =
        |figure: &&Figure| figure.id != 0 || figure.is_value || (has_marks && figure.look.form.is_none());
    let mut lines = match scene.board.has_cells() {
        true => glyphs(scene.board, scene.backdrop, &mut scene.drawn().filter(shows)),
        false => scene.figures.iter().map(describe).collect(),
    };
    lines.extend(texts(&scene.marks));
    for inset in &scene.insets {
        let said = texts(&inset.marks);
        let said = if said.is_empty() && !inset.board.has_cells() {
            counted(inset.marks.len(), "mark")
        } else {
            said.join(", ")
        };
        lines.push(format!("{}: {said}", inset.title).trim_end().to_string());
        let mut cells =
            inset.marks.iter().filter(|mark| mark.is_value || mark.look.form.is_none()).peekable();
        if inset.board.has_cells()
            && cells.peek().is_some()
            && inset.board.width * inset.board.height <= limits::BOARD_SIZE
        {
            lines.extend(glyphs(
                inset.board,
                Backdrop { border: None, ruler: false, ..scene.backdrop },
                &mut cells,
            ));
        }
    }
    lines
}

/// What the text marks say. Lines, boxes and discs are left out.
fn texts(marks: &[Figure]) -> Vec<String> {
    let text = |mark: &Figure| match &mark.look.form {
        Some(Form::Text(text)) if !mark.is_value => Some(text.to_string()),
        _ => None,
    };
    marks.iter().filter_map(text).collect()
}

fn describe(figure: &Figure) -> String {
    let short = |number: f64| (number * 10.0).round() / 10.0 + 0.0;
    let body = &figure.body;
    let size = match figure.look.form {
        Some(Form::Box(width, height)) => format!("{} by {}", short(width), short(height)),
        _ => format!("radius {}", short(body.radius)),
    };
    let mut line = format!("{} at {} {}, {size}", figure.kind, short(body.x), short(body.y));
    if (short(body.dx), short(body.dy)) != (0.0, 0.0) {
        line.push_str(&format!(", moving {} {}", short(body.dx), short(body.dy)));
    }
    line.extend(figure.look.shape.as_ref().map(|_| format!(", facing {}", short(figure.look.angle))));
    line.extend(figure.label.as_ref().map(|label| format!(", {label}")));
    line
}

fn glyphs(board: Board, backdrop: Backdrop, figures: &mut dyn Iterator<Item = &Figure>) -> Vec<String> {
    let (width, height) = (board.width as usize, board.height as usize);
    let is_edge = |index: usize| {
        index < width
            || index >= width * (height - 1)
            || index.is_multiple_of(width)
            || index % width == width - 1
    };
    let mut cells: Vec<char> = (0..width * height)
        .map(|index| backdrop.border.filter(|_| is_edge(index)).unwrap_or(backdrop.empty))
        .collect();
    for figure in figures {
        // A mark may lie between cells.
        let (x, y) = (figure.body.x.round() as i64, figure.body.y.round() as i64);
        if board.contains((x, y)) {
            cells[y as usize * width + x as usize] = figure.look.glyph;
        }
    }
    let digits = |count: usize| (count - 1).to_string().len();
    let is_hex = board.layout == Layout::Hex;
    let spacing = match (backdrop.ruler, is_hex) {
        (true, true) => (digits(width) + 1).next_multiple_of(2),
        (true, false) => digits(width) + 1,
        (false, _) => 1 + usize::from(is_hex),
    };
    let margin = if backdrop.ruler { digits(height) } else { 0 };
    let ruler = backdrop.ruler.then(|| {
        format!("{:margin$}{}", "", (0..width).map(|x| format!("{x:>spacing$}")).collect::<String>())
    });
    let rows = cells.chunks(width).enumerate().map(|(y, row)| {
        let number = if backdrop.ruler { y.to_string() } else { String::new() };
        let shift = if is_hex && y % 2 == 1 { spacing / 2 } else { 0 };
        format!(
            "{number:>margin$}{:shift$}{}",
            "",
            row.iter().map(|glyph| format!("{glyph:>spacing$}")).collect::<String>()
        )
    });
    ruler.into_iter().chain(rows).collect()
}
