//! Puts a level on the board.

use std::sync::Arc;

use super::legend::Legend;
use crate::base::text::{grouped, nearest};
use crate::base::{Cause, Outcome, Place, Problem, gauges, limits};
use crate::script::Subject;
use crate::sim::{Contents, Level, Placement, Row, Sim};
use crate::world::{Board, Layout, Slot, Value, World};

pub fn fill_board(sim: &Sim) -> Outcome {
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
        Contents::Lines(rows) => match &rules.legend {
            Some(legend) => place_rows(sim, &legend.rows_of(&level.file)?, true)?,
            None => place_rows(sim, rows, true)?,
        },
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
    let Some(first) = rows.first() else {
        return if from_text { Err(Level::empty(&level.file)) } else { Ok(()) };
    };
    if rules.layout == Layout::Space {
        return Err(Problem::input("this game is in open space, which has no rows")
            .at(whole_row(first))
            .fix("write a TOML level with an `[[entity]]` for each thing"));
    }
    let (legend, drawn) = (rules.legend.as_ref(), rules.legend.is_some());
    let length = |row: &Row| cells_of(row, legend).count();
    let is_drawn = |row: &Row| legend.is_some_and(|legend| legend.strangers(&row.text).is_empty());
    let stated = stated_size(first).filter(|_| drawn && rows.len() > 1 && !is_drawn(first));
    rows = &rows[usize::from(stated.is_some())..];
    let longest = rows.iter().map(length).max().unwrap_or(0);
    if longest == 0 {
        return Err(Level::empty(&level.file));
    }
    let as_one_row = from_text && !drawn && longest == 1;
    let (width, height) = if as_one_row { (rows.len(), 1) } else { (longest, rows.len()) };
    let board = Board::new(rules.layout, width as i64, height as i64)
        .map_err(|problem| in_level(problem, level, whole_row(first)))?;
    sim.runtime.world.borrow_mut().header.board = board;

    let (held_before, filler) = (gauges::held(), legend.filter(|legend| legend.has(' ')));
    for (index, row) in rows.iter().enumerate() {
        let filling = std::iter::repeat_n((row.text.len(), " "), filler.map_or(0, |_| longest - length(row)));
        for (column, (start, word)) in cells_of(row, legend).chain(filling).enumerate() {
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
    let short = rows
        .iter()
        .find(|row| length(row) < longest)
        .filter(|_| drawn && filler.is_none() && rules.layout == Layout::Grid);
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

/// The word or character of each cell, and its offset.
fn cells_of<'a>(row: &'a Row, legend: Option<&'a Legend>) -> Box<dyn Iterator<Item = (usize, &'a str)> + 'a> {
    match legend {
        Some(legend) => {
            Box::new(legend.cells(&row.text).map(|(at, c)| (at, &row.text[at..at + c.len_utf8()])))
        }
        None => Box::new(row.words()),
    }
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
    for entity in legend.entities(word.chars().next().unwrap_or(' '))? {
        let Value::Map(entity) = entity else { continue };
        let kind = sim.catalog().entity_kind(entity.get("kind").and_then(Value::text).unwrap_or(""))?;
        let fields = entity.iter().map(|(name, value)| (&**name, value.clone()));
        sim.runtime.place(kind, fields.filter(|field| field.0 != "kind").chain(position.clone()))?;
    }
    Ok(())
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
