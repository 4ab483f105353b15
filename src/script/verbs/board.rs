//! The board's size, and what stands where on a grid.

use super::{Args, Verb, verb};
use crate::base::Outcome;
use crate::script::{Datum, Runtime};
use crate::world::{Board, Reach, Slot, Status};

pub const VERBS: &[Verb] = &[
    verb("width()", "The board's width.", |runtime, _| Ok(runtime.world.borrow().board().width.into())),
    verb("height()", "The board's height.", |runtime, _| Ok(runtime.world.borrow().board().height.into())),
    verb("on_board(x, y)", "Whether a cell, or a point in open space, is on the board.", |runtime, args| {
        let cell = (args.number(0)?.floor() as i64, args.number(1)?.floor() as i64);
        Ok(runtime.world.borrow().board().contains(cell).into())
    }),
    verb("at(x, y)", "The oldest entity in a cell, or `()`.", at),
    verb("at(x, y, kind_or_role)", "The oldest entity of a kind or a role in a cell, or `()`.", at),
    verb(
        "entity.neighbors()",
        "The entities in the cells that share a side with its own: right, left, down, up. On a hexagonal grid there are six cells.",
        |runtime, args| next_to(runtime, args, Reach::Sides),
    ),
    verb(
        "entity.around()",
        "The same as `neighbors`, and then the entities in the four cells at its corners. A hexagonal grid has no such cells.",
        |runtime, args| next_to(runtime, args, Reach::Corners),
    ),
    verb("empty_cells()", "Each cell with no entity in it, as `[x, y]`, in reading order.", empty_cells),
    verb(
        "reading_order(entities)",
        "The entities sorted from top to bottom, then from left to right.",
        |runtime, args| {
            let mut slots = args.entities(0)?;
            let world = runtime.world.borrow();
            let place = |slot: Slot| (world.body(slot).y, world.body(slot).x);
            slots.sort_by(|&a, &b| place(a).0.total_cmp(&place(b).0).then(place(a).1.total_cmp(&place(b).1)));
            runtime.handles(slots)
        },
    ),
    verb(
        "misplaced(kind_or_role)",
        "Its entities that are off the grid, or in a cell that an older one of them holds.",
        |runtime, args| {
            args.need_cells()?;
            let world = runtime.world.borrow();
            runtime.charge(world.population())?;
            runtime.handles(world.misplaced(args.group(0)?))
        },
    ),
    verb("resize_board(width, height)", "Changes the board's size. Entities stay where they are.", resize),
    verb(
        "clear_board()",
        "Removes every entity without running `on_remove`, and reopens a game that has ended.",
        |runtime, _| {
            runtime.charge_pass()?;
            let mut world = runtime.world.borrow_mut();
            for slot in world.slots().collect::<Vec<Slot>>() {
                world.remove(slot);
            }
            world.header.status = Status::Playing;
            Ok(Datum::Nothing)
        },
    ),
];

fn at(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    let group = if args.count() > 2 { Some(args.group(2)?) } else { None };
    let cell = args.cell(0)?;
    let world = runtime.world.borrow();
    let slots = world.at(cell);
    let found =
        slots.iter().position(|&slot| group.is_none_or(|group| group.contains(world.entity(slot).kind)));
    runtime.charge(found.unwrap_or(slots.len()) / 8)?;
    Ok(found.map_or(Datum::Nothing, |index| runtime.handle(slots[index])))
}

fn next_to(runtime: &Runtime, args: &Args, reach: Reach) -> Outcome<Datum> {
    args.need_cells()?;
    let slot = args.entity(0)?;
    let world = runtime.world.borrow();
    let cells = world.board().next_to(world.body(slot).cell(), reach);
    runtime.handles(cells.flat_map(|cell| world.at(cell)).copied())
}

fn empty_cells(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    args.need_cells()?;
    let world = runtime.world.borrow();
    let mut empty = Vec::new();
    for cell in world.board().cells() {
        runtime.charge(1)?;
        if world.at(cell).is_empty() {
            empty.push(pair(cell));
        }
    }
    Ok(empty.into())
}

/// An `[x, y]` for a script.
pub(super) fn pair<T: Into<Datum>>((x, y): (T, T)) -> Datum {
    Datum::from(vec![x.into(), y.into()])
}

fn resize(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    let (width, height) = (args.whole(0)?, args.whole(1)?);
    let board = &mut runtime.world.borrow_mut().header.board;
    *board = Board::new(board.layout, width, height)?;
    Ok(Datum::Nothing)
}
