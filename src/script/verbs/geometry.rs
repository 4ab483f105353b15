//! Distances, neighbours, ways, collisions and rays.

use super::board::pair;
use super::{Args, Verb, verb};
use crate::base::{Outcome, Problem};
use crate::script::{Datum, Runtime};
use crate::world::{Body, Cell, KindSet, Slot, Table};

pub const VERBS: &[Verb] = &[
    verb(
        "entity.distance_to(target)",
        "From its centre to that of another entity, or to an `[x, y]`. Neighbouring cells are 1 apart.",
        |runtime, args| Ok(runtime.world.borrow().distance(&body(args, 0)?, &body(args, 1)?).into()),
    ),
    verb(
        "entity.angle_to(target)",
        "The direction of another entity or an `[x, y]`, in degrees: 0 is right, 90 up, 180 left and -90 down.",
        |runtime, args| Ok(runtime.world.borrow().angle(&body(args, 0)?, &body(args, 1)?).into()),
    ),
    Verb {
        needs_board: false,
        ..verb(
            "clamp(value, low, high)",
            "The value, or the nearer of the two if it is not between them. It is whole when all three are whole.",
            clamp,
        )
    },
    verb(
        "entity.near(kind_or_role, distance)",
        "The others whose centres are within that distance of its own: nearest first, then oldest.",
        near,
    ),
    verb(
        "entity.nearest(kind_or_role)",
        "The closest other one, the oldest of equals, or `()`.",
        |runtime, args| {
            let mut work = 0;
            let found = runtime.world.borrow().nearest(args.entity(0)?, args.group(1)?, &mut work);
            charge(runtime, work)?;
            Ok(found.map_or(Datum::Nothing, |slot| runtime.handle(slot)))
        },
    ),
    verb(
        "path(from, to, kind_or_role)",
        "A shortest way between two cells, each an `[x, y]` or an entity, that enters no cell with that kind or role in it. It gives the cells without the start and with the goal, or `()` if there is no way.",
        path,
    ),
    verb(
        "hits(kind_or_role, other)",
        "After `move_all`: every `[a, b]` whose circles or boxes overlapped at any moment of that motion, earliest first.",
        |runtime, args| {
            let pair = |(a, b)| Datum::from(vec![runtime.handle(a), runtime.handle(b)]);
            Ok(hits(runtime, args)?.into_iter().map(pair).collect())
        },
    ),
    verb(
        "contacts(kind_or_role, other)",
        "The same pairs as `hits`, each as `#{ a, b, time, normal }`. `time` is when in the motion they met, from 0 to 1. `normal` is the `[dx, dy]`, of length 1, that points straight out of `b` towards `a`.",
        contacts,
    ),
    verb(
        "entity.bounce_off(obstacle)",
        "After `move_all`: if it ran into the other entity, it is put where they met, its velocity is mirrored, and the answer is `true`. It meets nothing that lay further along its way.",
        |runtime, args| {
            let (slot, other) = (args.entity(0)?, args.entity(1)?);
            if runtime.world.borrow().board().has_cells() {
                return Err(Problem::script("`bounce_off` needs open space, and this game is on a grid"));
            }
            let mut world = runtime.world.borrow_mut();
            world.check_size(slot).and_then(|()| world.check_size(other))?;
            Ok(world.bounce(slot, other).into())
        },
    ),
];

/// Native comparisons that cost about one script operation.
const PER_OPERATION: usize = 8;

fn charge(runtime: &Runtime, comparisons: usize) -> Outcome {
    runtime.charge(comparisons.div_ceil(PER_OPERATION))
}

/// An entity's body, or one that stands at an `[x, y]`.
fn body(args: &Args, index: usize) -> Outcome<Body> {
    let value = args.raw(index);
    let part = |axis| value.item(axis)?.number().filter(|part| part.is_finite() && value.length() == Some(2));
    match (value, part(0).zip(part(1))) {
        (Datum::Entity(..), _) => Ok(*args.runtime.world.borrow().body(args.entity(index)?)),
        (_, Some((x, y))) => Ok(Body { x, y, ..Body::default() }),
        _ => Err(args.wrong(index, "an entity or an `[x, y]`")),
    }
}

fn cell(args: &Args, index: usize) -> Outcome<Cell> {
    match body(args, index)? {
        body if body.x.fract() == 0.0 && body.y.fract() == 0.0 => Ok(body.cell()),
        Body { x, y, .. } => Err(Problem::script(format!("[{x}, {y}] is not a cell"))
            .fix("round each number with `round()` or `floor()`")),
    }
}

fn clamp(_: &Runtime, args: &Args) -> Outcome<Datum> {
    let number = |index| args.raw(index).number().filter(|number| !number.is_nan());
    let read = |index| number(index).ok_or_else(|| args.wrong(index, "a number"));
    let (value, low, high) = (read(0)?, read(1)?, read(2)?);
    match [0, 1, 2].map(|index| args.raw(index).whole()) {
        [Some(value), Some(low), Some(high)] if low <= high => Ok(value.clamp(low, high).into()),
        wholes if wholes.contains(&None) && low <= high => Ok(value.clamp(low, high).into()),
        _ => Err(Problem::script(format!("`clamp` needs the lower number first, but got {low} and {high}"))),
    }
}

fn near(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    let (slot, kinds, distance, mut work) = (args.entity(0)?, args.group(1)?, args.number(2)?, 0);
    if distance < 0.0 {
        return Err(Problem::script(format!("`near` needs a distance of 0 or more, not {distance}")));
    }
    let found = runtime.world.borrow().near(slot, kinds, distance, &mut work);
    charge(runtime, work)?;
    runtime.handles(found)
}

fn path(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    /// The search starts by clearing a table with an entry for each cell.
    const CELLS_PER_OPERATION: i64 = 1024;
    args.need_cells()?;
    let (start, goal, blocking) = (cell(args, 0)?, cell(args, 1)?, args.group(2)?);
    let world = runtime.world.borrow();
    let board = world.board();
    runtime.charge((board.width * board.height / CELLS_PER_OPERATION) as usize)?;
    let mut is_blocked = |cell| {
        let slots = world.at(cell);
        runtime.charge(1 + slots.len() / PER_OPERATION)?;
        Ok(slots.iter().any(|&slot| blocking.contains(world.entity(slot).kind)))
    };
    let Some(cells) = board.way(start, goal, &mut is_blocked)? else { return Ok(Datum::Nothing) };
    cells.into_iter().map(|cell| runtime.charge(1).map(|()| pair(cell))).collect()
}

fn hits(runtime: &Runtime, args: &Args) -> Outcome<Vec<(Slot, Slot)>> {
    /// What a script may be given for each pair.
    const PAIR_BYTES: usize = 400;
    runtime.charge_pass()?;
    let world = runtime.world.borrow();
    world.check_sizes()?;
    let hits = world.hits(args.group(0)?, args.group(1)?, runtime.meter.work_left() * PER_OPERATION as u64);
    runtime.charge(hits.work.div_ceil(PER_OPERATION as u64) as usize)?;
    runtime.meter.check(hits.pairs.len() * PAIR_BYTES)?;
    Ok(hits.pairs)
}

fn contacts(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    let world = runtime.world.borrow();
    let describe = |(a, b): (Slot, Slot)| {
        let contact = world.solid(a).contact(&world.solid(b))?;
        let normal = pair(<(f64, f64)>::from(contact.normal));
        let parts = [
            ("a", runtime.handle(a)),
            ("b", runtime.handle(b)),
            ("time", contact.time.into()),
            ("normal", normal),
        ];
        Some(runtime.charge(parts.len()).map(|()| Datum::from(Table::from_iter(parts))))
    };
    hits(runtime, args)?.into_iter().filter_map(describe).collect()
}

/// `ray` in open space.
pub(super) fn beam(runtime: &Runtime, args: &Args, bounces: u64, kinds: Option<&KindSet>) -> Outcome<Datum> {
    const BOUNCE_WORK: usize = 4 * PER_OPERATION;
    let world = runtime.world.borrow();
    let all: KindSet = world.kinds().iter().map(|_| true).collect();
    let line = ([args.number(0)?, args.number(1)?], args.number(2)?, bounces);
    let beam = world.beam(line, kinds.unwrap_or(&all), &mut |work| charge(runtime, work + BOUNCE_WORK))?;
    let point = |point: [f64; 2]| pair(<(f64, f64)>::from(point));
    let parts = [
        ("hit", beam.struck.map_or(Datum::Nothing, |struck| runtime.handle(struck.slot))),
        ("path", beam.path.into_iter().map(point).collect()),
        ("distance", beam.length.into()),
        ("normal", beam.struck.map_or(Datum::Nothing, |struck| point(struck.normal))),
    ];
    Ok(Table::from_iter(parts).into())
}
