//! Reads the game's settings, and puts a level on the board.

#[cfg(test)]
mod limit_tests;

use std::sync::Arc;

use super::{Contents, Level, Placement, Row, Sim};
use crate::base::color::Color;
use crate::base::text::{grouped, nearest, suggest};
use crate::base::{Cause, Outcome, Place, Problem, gauges, limits};
use crate::script::{self, Catalog, Origin, SPAWN, Subject};
use crate::world::{Board, KindId, Layout, Slot, Value, World};

/// How the board is drawn behind its entities.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Backdrop {
    pub background: Option<Color>,
    /// The colour of a floor under each row, for a game seen from the side.
    pub ground: Option<Color>,
    /// The glyph of the outermost cells.
    pub border: Option<char>,
    pub empty: char,
    /// Whether columns and rows are numbered.
    pub ruler: bool,
    /// The pixels across and down a cell, for a game drawn with sprites.
    pub cell: Option<(usize, usize)>,
}

/// The settings of `game.rhai` that the host reads.
#[derive(Debug, Clone)]
pub struct Rules {
    pub layout: Layout,
    /// `None` for a turn-based game.
    pub ticks_per_second: Option<u32>,
    pub backdrop: Backdrop,
    width: Option<i64>,
    height: Option<i64>,
    legend: Option<Arc<crate::world::Map>>,
}

impl Rules {
    pub(super) fn read(catalog: &Catalog) -> Outcome<Self> {
        let game = &catalog.scripts[catalog.game];
        let layouts = [("grid", Layout::Grid), ("hex", Layout::Hex), ("space", Layout::Space)];
        let is_entry = |entry: &Value| match entry {
            Value::Map(entry) => entry.get("kind").and_then(Value::text).is_some(),
            other => *other == Value::Nothing,
        };
        Ok(Self {
            layout: game.choice_setting("BOARD", &layouts)?.unwrap_or(Layout::Grid),
            ticks_per_second: game
                .whole_setting("TICKS_PER_SECOND", 1..=limits::TICKS_PER_SECOND)?
                .map(|rate| rate as u32),
            width: game.whole_setting("WIDTH", 1..=limits::BOARD_SIZE)?,
            height: game.whole_setting("HEIGHT", 1..=limits::BOARD_SIZE)?,
            legend: game.read_setting("LEGEND", |legend| match legend {
                Value::Map(legend) if legend.values().all(is_entry) => Ok(legend.clone()),
                _ => Err(Problem::script(
                    "`LEGEND` must map each character to `#{ kind: \"name\" }`, or to `()` for a gap",
                )),
            })?,
            backdrop: Backdrop {
                background: game.look.background,
                cell: game.read_setting("CELL", |cell| {
                    let side = 1.0..=limits::SPRITE_SIDE as f64;
                    let size = cell.point().filter(|(x, y)| side.contains(x) && side.contains(y));
                    size.map(|(x, y)| (x as usize, y as usize)).ok_or_else(|| {
                        Problem::script(format!(
                            "`CELL` must be a width and height from 1 to {}, such as [4, 4]",
                            side.end()
                        ))
                    })
                })?,
                ground: game.read_setting("GROUND", |color| Color::parse(&color.label()))?,
                border: game.read_setting("BORDER", script::glyph)?,
                empty: game.read_setting("EMPTY", script::glyph)?.unwrap_or('.'),
                ruler: game.choice_setting("RULER", &[("true", true), ("false", false)])?.unwrap_or(false),
            },
        })
    }
}

impl Sim {
    /// What is wrong with a loaded script, as far as can be told without running it.
    pub fn mistakes(&self, name: &str) -> Outcome<Vec<Problem>> {
        let (kind, script) = self.runtime.script_called(name)?;
        Ok(self.runtime.mistakes(kind, script))
    }

    /// The script of a kind, or a test file of the game.
    pub fn script(&self, name: &str) -> Outcome<&script::Script> {
        Ok(self.runtime.script_called(name)?.1)
    }
}

/// The level's spawn rules, or else the game's, and then any given with `--with`.
pub(super) fn spawn_rules(catalog: &Catalog, level: &Level) -> Outcome<Vec<KindId>> {
    let game = &catalog.scripts[catalog.game];
    let wanted: Vec<(String, Option<Place>)> = match &level.spawn {
        Some(words) => words.iter().map(|word| (word.text.clone(), Some(word.place.clone()))).collect(),
        None => game
            .names_setting("SPAWN")?
            .into_iter()
            .flatten()
            .map(|name| (name, game.place_of_declaration("SPAWN")))
            .collect(),
    };
    let mut rules = Vec::new();
    for (name, place) in wanted.into_iter().filter(|(name, _)| catalog.broken(name).is_none()) {
        let rule = catalog.lookup(&name).filter(|&kind| catalog.members(SPAWN).any(|rule| rule == kind));
        rules.push(rule.ok_or_else(|| {
            let known = catalog.members(SPAWN).map(|rule| &*catalog.kinds[rule].name);
            let cause = if level.spawn.is_some() { Cause::Input } else { Cause::Script };
            Problem::new(cause, format!("there is no spawn rule `{name}`"))
                .at(place)
                .fix(suggest(&name, known))
        })?);
    }
    let given: Vec<KindId> = catalog
        .members(SPAWN)
        .filter(|&rule| catalog.origin(rule) == Origin::With && !rules.contains(&rule))
        .collect();
    rules.extend(given);
    Ok(rules)
}

pub(super) fn fill_board(sim: &Sim) -> Outcome {
    let (runtime, level, rules) = (&sim.runtime, &sim.program.level, &sim.rules);
    let game = &sim.catalog().scripts[sim.catalog().game];
    let size_place = || game.place_of_setting("WIDTH");
    let default_side = if rules.layout == Layout::Space { 600 } else { 1 };
    let board =
        Board::new(rules.layout, rules.width.unwrap_or(default_side), rules.height.unwrap_or(default_side));
    let board = board.map_err(|problem| in_level(problem, level, size_place()))?;
    runtime.world.replace(World::new(sim.catalog().kinds.clone(), board, sim.seed));
    match &level.contents {
        Contents::Blank => {}
        Contents::Lines(rows) => place_rows(sim, rows, true)?,
        Contents::Rows(rows) => place_rows(sim, rows, false)?,
        Contents::Entities(placements) => place_entities(sim, placements)?,
    }
    let outcome = runtime.step(|| {
        let placed: Vec<Slot> = sim.world().slots().collect();
        for slot in placed {
            if sim.world().entity(slot).exists() {
                runtime.tell(Subject::Entity(slot), "on_add", &[])?;
            }
        }
        if level.contents != Contents::Blank {
            runtime.tell(runtime.game(), "on_level", &[])?;
        }
        runtime.tell(runtime.game(), "on_start", &[]).map(drop)
    });
    outcome.map_err(|mut problem| match problem.cause {
        Cause::Refused => {
            // The first word in backticks is most likely the one that is wrong.
            let word = problem.message.split('`').nth(1).unwrap_or("");
            if let Some(aside) = sim.catalog().broken(word) {
                return aside.problem.clone();
            }
            problem.place = Some(level.place_of_word(word));
            problem.because(Cause::Input)
        }
        _ => problem.note("while setting up the level."),
    })
}

/// Puts a problem at a place. It is bad input if that is in the level.
fn in_level(problem: Problem, level: &Level, place: impl Into<Option<Place>>) -> Problem {
    let problem = problem.at(place);
    let is_ours = problem.place.as_ref().is_some_and(|place| Arc::ptr_eq(&place.file, &level.file));
    if is_ours { problem.because(Cause::Input) } else { problem }
}

/// No step is running to count what a level's entities take, and a kind may have many fields.
fn check_memory(held_before: usize) -> Outcome {
    if gauges::held().wrapping_sub(held_before) as isize <= limits::RUN_MEMORY as isize {
        return Ok(());
    }
    let most = limits::RUN_MEMORY / limits::MB;
    Err(Problem::input(format!("the level is past the memory limit of {most} MB for a whole run"))
        .fix("place fewer entities, or give their kinds fewer fields"))
}

fn place_rows(sim: &Sim, mut rows: &[Row], from_text: bool) -> Outcome {
    let (level, rules) = (&sim.program.level, &sim.rules);
    let whole_row = |row: &Row| level.place(row, 0, &row.text);
    let Some(first) = rows.first() else { return Ok(()) };
    if rules.layout == Layout::Space {
        return Err(Problem::input("this game is in open space, which has no rows")
            .at(whole_row(first))
            .fix("write a TOML level with an `[[entity]]` for each thing"));
    }
    let drawn = rules.legend.is_some();
    let cells = |row: &'_ Row| -> Vec<(usize, usize)> {
        let span = |(offset, text): (usize, &str)| (offset, offset + text.len());
        if drawn { row.symbols().map(span).collect() } else { row.words().map(span).collect() }
    };
    let length = |row: &Row| if drawn { row.symbols().count() } else { row.words().count() };
    let stated = stated_size(first).filter(|_| drawn && rows.len() > 1 && !is_drawn(first, rules));
    rows = &rows[usize::from(stated.is_some())..];
    let longest = rows.iter().map(length).max().unwrap_or(0);
    let as_one_row = from_text && !drawn && longest == 1;
    let (width, height) = if as_one_row { (rows.len(), 1) } else { (longest, rows.len()) };
    let board = Board::new(rules.layout, width as i64, height as i64)
        .map_err(|problem| in_level(problem, level, whole_row(first)))?;
    sim.runtime.world.borrow_mut().header.board = board;

    let held_before = gauges::held();
    for (index, row) in rows.iter().enumerate() {
        for (column, (start, end)) in cells(row).into_iter().enumerate() {
            let word = &row.text[start..end];
            let cell = if as_one_row { (index, 0) } else { (column, index) };
            place_cell(sim, word, cell).and_then(|()| check_memory(held_before)).map_err(|problem| {
                let problem = in_level(problem, level, level.place(row, start, word));
                let is_title = from_text
                    && index == 0
                    && rows.len() > 1
                    && problem.cause == Cause::Input
                    && looks_like_a_title(sim, row);
                if is_title { problem.note("if this line is a title, start it with `#`") } else { problem }
            })?;
        }
    }
    let short =
        rows.iter().find(|row| length(row) < longest).filter(|_| drawn && rules.layout == Layout::Grid);
    if let Some(row) = short {
        return Err(Problem::input(format!(
            "this row has {} cells, but the longest has {longest}",
            length(row)
        ))
        .at(whole_row(row))
        .fix("make every row the same length"));
    }
    match stated {
        Some(size) if size != (height, width) => Err(Problem::input(format!(
            "this line gives {} rows and {} columns, but the level has {height} and {width}",
            size.0, size.1
        ))
        .at(whole_row(first))
        .fix("correct it, or leave it out")),
        _ => Ok(()),
    }
}

/// A line such as `9 16`, giving rows and columns.
fn stated_size(row: &Row) -> Option<(usize, usize)> {
    let numbers: Option<Vec<usize>> = row.words().take(3).map(|(_, word)| word.parse().ok()).collect();
    numbers.filter(|numbers| numbers.len() == 2).map(|numbers| (numbers[0], numbers[1]))
}

fn is_drawn(row: &Row, rules: &Rules) -> bool {
    rules.legend.as_ref().is_some_and(|legend| row.symbols().all(|(_, symbol)| legend.contains_key(symbol)))
}

fn looks_like_a_title(sim: &Sim, row: &Row) -> bool {
    let names = || sim.catalog().kinds.iter().map(|kind| &*kind.name);
    let strange = |word: &str| sim.catalog().lookup(word).is_none() && nearest(word, names()).is_none();
    row.words().take(20).any(|(_, word)| word.contains(char::is_alphanumeric) && strange(word))
}

fn place_cell(sim: &Sim, word: &str, (x, y): (usize, usize)) -> Outcome {
    let position = [("x", Value::Int(x as i64)), ("y", Value::Int(y as i64))];
    let Some(legend) = &sim.rules.legend else {
        return if word == "." {
            Ok(())
        } else {
            sim.runtime.place(sim.catalog().entity_kind(word)?, position).map(drop)
        };
    };
    match legend
        .get(word)
        .or_else(|| legend.get(&word.to_lowercase()))
        .or_else(|| legend.get(&word.to_uppercase()))
    {
        Some(Value::Map(entry)) => {
            let kind = sim.catalog().entity_kind(&entry["kind"].label())?;
            let fields = entry
                .iter()
                .filter(|(name, _)| *name != "kind")
                .map(|(name, value)| (name.as_str(), value.clone()));
            sim.runtime.place(kind, fields.chain(position)).map(drop)
        }
        Some(_) => Ok(()),
        None => Err(Problem::input(format!("`{word}` stands for nothing in this game"))
            .fix(suggest("", legend.keys().map(String::as_str)))),
    }
}

fn place_entities(sim: &Sim, placements: &[Placement]) -> Outcome {
    let (level, rules) = (&sim.program.level, &sim.rules);
    if let Some(extra) = placements.get(limits::ENTITIES) {
        let most = grouped(limits::ENTITIES as u64);
        return Err(Problem::input(format!("the level is past the entity limit of {most}"))
            .at(extra.kind.place.clone()));
    }
    let held_before = gauges::held();
    for placement in placements {
        let at_kind = |problem: Problem| in_level(problem, level, placement.kind.place.clone());
        let kind = sim.catalog().entity_kind(&placement.kind.text).map_err(at_kind)?;
        let (mut body, mut fields) = (Default::default(), sim.catalog().kinds[kind].first_values());
        for (name, value) in &placement.values {
            let declared = sim.catalog().kinds[kind].field(&name.text).is_some();
            let field = if declared { name.text.clone() } else { name.text.to_lowercase() };
            let outcome = sim.runtime.give(kind, &mut body, &mut fields, &field, value.clone());
            outcome.map_err(|problem| in_level(problem, level, name.place.clone()))?;
        }
        let mut world = sim.runtime.world.borrow_mut();
        world.add(kind, body, fields).and_then(|_| check_memory(held_before)).map_err(at_kind)?;
        let (board, (x, y)) = (world.board(), body.cell());
        if board.has_cells() && !board.contains((x, y)) {
            // A grid whose size nobody gave grows to hold its entities.
            let grown = Board::new(
                board.layout,
                rules.width.unwrap_or(board.width.max(x + 1)),
                rules.height.unwrap_or(board.height.max(y + 1)),
            );
            world.header.board = grown.map_err(at_kind)?;
            if !world.board().contains((x, y)) {
                let problem = Problem::input(format!(
                    "({x}, {y}) is off the board, which is {} by {}",
                    board.width, board.height
                ));
                return Err(at_kind(problem).fix("columns and rows count from 0"));
            }
        }
    }
    Ok(())
}
