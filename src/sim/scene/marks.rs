//! Reads what the game's `marks()` draws: on the board, in panels beside it, and as grids of values.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::looks::{Wardrobe, part};
use super::{Figure, by_layer};
use crate::base::color::Color;
use crate::base::text::{grouped, printable};
use crate::base::{Outcome, Problem, limits};
use crate::script::{self, Form, Look};
use crate::world::{Board, Body, Layout, Value};

/// The keys that a mark has and a look has not.
const MARK_KEYS: [&str; 7] = ["x", "y", "radius", "panel", "launcher", "grid", "legend"];
/// The values that leave a cell of a grid empty, unless its legend has them.
const BLANKS: [&str; 6] = ["()", "0", "false", "", " ", "."];

/// A panel beside the board: a board of its own, just large enough for its marks.
#[derive(Debug, Clone)]
pub struct Inset {
    pub title: String,
    pub board: Board,
    /// From the back to the front.
    pub marks: Vec<Figure>,
}

#[derive(Default)]
pub struct Marks {
    pub on_board: Vec<Figure>,
    pub insets: Vec<Inset>,
    pub launcher: Option<Rc<Look>>,
}

/// The marks of the board or of one panel, and the corners of all that they cover.
#[derive(Default)]
struct Sheet {
    title: String,
    marks: Vec<Figure>,
    corners: Vec<(f64, f64)>,
}

struct Reader<'a> {
    board: Board,
    wardrobe: &'a Wardrobe<'a>,
    kind: Arc<str>,
    cells: usize,
}

pub fn read(answer: &Value, board: Board, wardrobe: &Wardrobe) -> Outcome<Marks> {
    let marks = match answer {
        Value::Array(marks) => marks,
        Value::Nothing => return Ok(Marks::default()),
        _ => {
            return Err(Problem::script(format!(
                "`marks` must return an array of maps, not {}",
                answer.sort()
            )));
        }
    };
    let mut reader = Reader { board, wardrobe, kind: "mark".into(), cells: 0 };
    let (mut own, mut panels, mut launcher) = (Sheet::default(), Vec::<Sheet>::new(), None);
    for mark in marks.iter() {
        let look = reader.look(&Look::for_name("·"), mark, &MARK_KEYS)?;
        match (part(mark, "launcher"), part(mark, "panel")) {
            (None | Some(Value::Bool(false)), None) => reader.add(&mut own, mark, look)?,
            (None | Some(Value::Bool(false)), Some(title)) => {
                reader.add(panel(&mut panels, title)?, mark, look)?
            }
            (Some(Value::Bool(true)), None) if board.has_cells() => launcher = Some(Rc::new(look)),
            _ => {
                return Err(Problem::script(
                    "`launcher` must be true or false, on a grid and outside any panel",
                ));
            }
        }
    }
    Ok(Marks {
        on_board: own.marks,
        insets: panels.into_iter().map(|panel| panel.inset(board)).collect(),
        launcher,
    })
}

fn panel<'a>(panels: &'a mut Vec<Sheet>, title: &Value) -> Outcome<&'a mut Sheet> {
    let title = printable(&title.label());
    let index = panels.iter().position(|panel| panel.title == title).unwrap_or(panels.len());
    if index == limits::PANELS {
        return Err(Problem::script(format!("these marks are past the limit of {} panels", limits::PANELS)));
    }
    if index == panels.len() {
        panels.push(Sheet { title, ..Sheet::default() });
    }
    Ok(&mut panels[index])
}

impl Reader<'_> {
    fn look(&self, look: &Look, changes: &Value, other: &[&str]) -> Outcome<Look> {
        self.wardrobe.dress(self.wardrobe.catalog.game, look, changes, other)
    }

    fn figure(&self, body: Body, look: Rc<Look>) -> Figure {
        Figure { id: 0, kind: self.kind.clone(), body, label: look.label.clone(), look, is_value: false }
    }

    fn add(&mut self, sheet: &mut Sheet, mark: &Value, look: Look) -> Outcome {
        let number =
            |key| part(mark, key).and_then(Value::number).filter(|number| number.is_finite()).unwrap_or(0.0);
        let body = Body { x: number("x"), y: number("y"), radius: number("radius"), ..Body::default() };
        if let Some(rows) = part(mark, "grid") {
            return self.add_grid(sheet, body, &look, rows, part(mark, "legend"));
        }
        let around = |across: f64, down: f64| vec![(-across / 2.0, -down / 2.0), (across / 2.0, down / 2.0)];
        let offsets = match &look.form {
            Some(Form::Box(width, height)) => around(*width, *height),
            Some(Form::Disc(radius)) => around(radius * 2.0, radius * 2.0),
            Some(Form::Line(points)) => points.to_vec(),
            Some(Form::Text(_)) => around(0.0, look.text_height(self.board)),
            _ if self.board.has_cells() => around(1.0, 1.0),
            _ => {
                let side = look.side(body.radius, self.board);
                around(side, side)
            }
        };
        sheet.corners.extend(offsets.into_iter().map(|(x, y)| (body.x + x, body.y + y)));
        sheet.marks.push(self.figure(body, Rc::new(look)));
        Ok(())
    }

    fn add_grid(
        &mut self,
        sheet: &mut Sheet,
        first: Body,
        look: &Look,
        rows: &Value,
        legend: Option<&Value>,
    ) -> Outcome {
        let wrong = || Problem::script("a grid must be an array of rows, each of them text or an array");
        let Value::Array(rows) = rows else { return Err(wrong()) };
        if legend.is_some_and(|legend| !matches!(legend, Value::Map(_))) {
            return Err(Problem::script("a legend must be a map such as `#{ \"#\": \"red\" }`"));
        }
        let side = look.size.unwrap_or(Look::usual_side(self.board));
        let mut looks: FxHashMap<String, Option<Rc<Look>>> = FxHashMap::default();
        sheet.corners.push((first.x - side / 2.0, first.y - side / 2.0));
        for (y, row) in rows.iter().enumerate() {
            let values: &mut dyn Iterator<Item = String> = match row {
                Value::Array(values) => &mut values.iter().map(Value::label),
                _ => &mut row.text().ok_or_else(wrong)?.chars().map(String::from),
            };
            let (y, mut width) = (first.y + y as f64 * side, 0.0);
            for value in values {
                if !looks.contains_key(&value) {
                    looks.insert(value.clone(), self.cell_look(look, side, &value, legend)?.map(Rc::new));
                }
                if let Some(look) = &looks[&value] {
                    self.cells += 1;
                    if self.cells > limits::DRAWN_CELLS {
                        let most = grouped(limits::DRAWN_CELLS as u64);
                        return Err(Problem::script(format!(
                            "these grids are past the limit of {most} drawn cells"
                        )));
                    }
                    let body = Body { x: first.x + width * side, y, radius: side / 2.0, ..first };
                    sheet.marks.push(Figure { is_value: true, ..self.figure(body, look.clone()) });
                }
                width += 1.0;
            }
            sheet.corners.push((first.x + (width - 0.5) * side, y + side / 2.0));
        }
        Ok(())
    }

    /// How a value is drawn: as its legend says, or else as the colour that it names, or as itself.
    fn cell_look(
        &self,
        grid: &Look,
        side: f64,
        value: &str,
        legend: Option<&Value>,
    ) -> Outcome<Option<Look>> {
        let glyph = script::glyph(&value.into()).ok();
        let plain =
            Look { glyph: glyph.unwrap_or('#'), has_glyph: true, size: None, label: None, ..grid.clone() };
        let tile = |color| Look { color, form: Some(Form::Tile(side)), ..plain.clone() };
        let entry = match legend {
            Some(Value::Map(legend)) => legend.get(value),
            _ => None,
        };
        Ok(match entry {
            Some(Value::Nothing) => None,
            Some(entry @ Value::Map(_)) => Some(self.look(&plain, entry, &[])?),
            Some(color) => Some(tile(Color::parse(&color.label())?)),
            None if BLANKS.contains(&value) => None,
            None if value == "true" => Some(tile(grid.color)),
            None if glyph.is_some() && self.board.has_cells() => Some(plain),
            None => Some(match Color::parse(value) {
                Ok(color) => tile(color),
                Err(_) => {
                    let height = side * (1.4 / value.chars().count() as f64).min(0.6);
                    Look { form: Some(Form::Text(printable(value).into())), size: Some(height), ..plain }
                }
            }),
        })
    }
}

impl Sheet {
    fn inset(self, board: Board) -> Inset {
        // The first cell, or the first point, and how many there are from there.
        let span = |part: fn(&(f64, f64)) -> f64| {
            let low = self.corners.iter().map(part).reduce(f64::min).unwrap_or(0.0);
            let high = self.corners.iter().map(part).reduce(f64::max).unwrap_or(0.0);
            let (first, end) =
                if board.has_cells() { ((low + 0.5).floor(), high + 0.5) } else { (low, high) };
            (first, ((end - first).ceil() as i64).clamp(1, board.width.max(board.height).max(8)))
        };
        let ((left, width), (top, height)) = (span(|corner| corner.0), span(|corner| corner.1));
        let moved = |index: usize| {
            let mark = &self.marks[index];
            Figure { body: Body { x: mark.body.x - left, y: mark.body.y - top, ..mark.body }, ..mark.clone() }
        };
        let layout = if board.has_cells() { Layout::Grid } else { Layout::Space };
        let marks = by_layer(&[&self.marks]).into_iter().map(moved).collect();
        Inset { title: self.title, board: Board { layout, width, height }, marks }
    }
}
