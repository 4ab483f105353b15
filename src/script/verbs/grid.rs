//! The native loops of puzzle games: flood fill, lines, gravity and rays.

use super::board::pair;
use super::entities::ADD_WORK;
use super::{Args, Verb, verb};
use crate::base::text::suggest;
use crate::base::{Outcome, Problem};
use crate::script::{Datum, Runtime, Subject};
use crate::world::{KindId, Reach, Slot, Table, Value, World};

pub const VERBS: &[Verb] = &[
    verb(
        "flood(entities, like)",
        "The entities, and all that are joined to them by `neighbors` with the fields in `like`, nearest first. `like` is a map such as `#{ color: \"red\" }`, and may name a `kind` or a `role`.",
        |runtime, args| flood(runtime, args, Reach::Sides),
    ),
    verb(
        "flood_around(entities, like)",
        "The same as `flood`, but it also spreads across corners, as `around` does.",
        |runtime, args| flood(runtime, args, Reach::Corners),
    ),
    verb(
        "runs(entities, field, length)",
        "Each unbroken line of at least `length` entities with the same value in a field, if it holds one of these entities. It gives an array of arrays: rows, then columns or a hexagonal grid's slants. `field` may be `\"kind\"`, and `()` matches nothing.",
        runs,
    ),
    verb(
        "fall(kind_or_role)",
        "Drops its entities as far down their columns as they can go, past any cell that holds something else. Those above the board come in. Returns the ones that moved.",
        fall,
    ),
    verb(
        "refill(kinds)",
        "Stacks a new entity above the board for each empty cell in its column, ready for `fall`, and returns them. Each one's kind is picked from an array of names.",
        refill,
    ),
    verb(
        "ray(x, y, degrees, bounces)",
        "Follows a line from the centre of a cell: 0 degrees is right and 90 is up. It may bounce that many times off the left and right walls. Returns `#{ hit, cells, path }`: the entity that stopped it or `()` at an edge, the empty cells that it crossed, and points half a cell apart for `marks` or `show_flight`. In open space it starts at a point, passes out of anything that it starts in, and returns `#{ hit, path, distance, normal }`, where `path` has its start, bounces and end.",
        ray,
    ),
    verb("ray(x, y, degrees, bounces, kind_or_role)", "The same, but only that kind or role stops it.", ray),
];

/// One field that entities are compared by, found once for every kind.
enum Trait {
    /// The value that all the entities of each kind share.
    OfKind(Vec<Value>),
    /// Its place in each kind that has it.
    Field(Vec<Option<usize>>),
}

impl Trait {
    fn named(runtime: &Runtime, name: &str) -> Outcome<Self> {
        let kinds = &runtime.catalog().kinds;
        runtime.charge(kinds.len() / 4)?;
        let placeable = || kinds.iter().filter(|kind| kind.has_entities);
        Ok(match name {
            "kind" => Self::OfKind(kinds.iter().map(|kind| Value::Text(kind.name.clone())).collect()),
            "role" => Self::OfKind(
                kinds.iter().map(|kind| kind.role.clone().map_or(Value::Nothing, Value::Text)).collect(),
            ),
            _ if placeable().any(|kind| kind.field(name).is_some()) => {
                Self::Field(kinds.iter().map(|kind| kind.field(name)).collect())
            }
            _ => {
                let known = placeable().flat_map(|kind| &kind.fields).map(|field| &*field.0);
                return Err(Problem::script(format!("no entity has a field `{name}` to match by"))
                    .fix(suggest(name, known.chain(["kind", "role"]))));
            }
        })
    }

    fn of<'a>(&'a self, world: &'a World, slot: Slot) -> Option<&'a Value> {
        let entity = world.entity(slot);
        match self {
            Self::OfKind(values) => Some(&values[entity.kind]),
            Self::Field(places) => places[entity.kind].map(|place| &entity.fields[place]),
        }
    }
}

/// An entry of `like`. A misspelt kind or role is an error, where it would else just match nothing.
fn wanted(runtime: &Runtime, name: &str, value: &Datum) -> Outcome<(Trait, Value)> {
    let (catalog, value) = (runtime.catalog(), value.to_value()?);
    let value = match (name, value.text()) {
        ("kind", Some(kind)) => Value::Text(catalog.kinds[catalog.kind(kind)?].name.clone()),
        ("role", Some(role)) => Value::Text(catalog.role(role)?.name.clone()),
        _ => value,
    };
    Ok((Trait::named(runtime, name)?, value))
}

fn flood(runtime: &Runtime, args: &Args, reach: Reach) -> Outcome<Datum> {
    args.need_cells()?;
    let starts = args.entities(0)?;
    let like: Vec<(Trait, Value)> =
        args.map(1)?.iter().map(|(name, value)| wanted(runtime, name, value)).collect::<Outcome<_>>()?;
    let world = runtime.world.borrow();
    let joins = |slot| {
        runtime.charge(1 + like.len())?;
        Ok(like.iter().all(|(field, value)| field.of(&world, slot).is_some_and(|own| own.is_close_to(value))))
    };
    runtime.handles(world.flood(&starts, reach, joins)?)
}

fn runs(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    args.need_cells()?;
    let (through, field) = (args.entities(0)?, Trait::named(runtime, args.text(1)?)?);
    let length = usize::try_from(args.whole(2)?).unwrap_or(0);
    let world = runtime.world.borrow();
    let alike = |a, b| {
        runtime.charge(1)?;
        let values = field.of(&world, a).zip(field.of(&world, b));
        Ok(values.is_some_and(|(a, b)| *a != Value::Nothing && a.is_close_to(b)))
    };
    let lines = world.runs(&through, length, alike)?.into_iter().map(|line| runtime.handles(line));
    lines.collect()
}

fn fall(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    args.need_cells()?;
    runtime.charge(runtime.world.borrow().population())?;
    let kinds = args.group(0)?;
    let moved = runtime.world.borrow_mut().fall(kinds);
    runtime.handles(moved)
}

fn refill(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    args.need_cells()?;
    let wrong = || args.wrong(0, "an array of one or more kinds' names");
    let kind = |name: &Datum| {
        runtime.charge(1)?;
        runtime.catalog().entity_kind(name.text().ok_or_else(wrong)?)
    };
    let kinds: Vec<KindId> = args.array(0).map_err(|_| wrong())?.iter().map(kind).collect::<Outcome<_>>()?;
    if kinds.is_empty() {
        return Err(Problem::script("`refill` cannot pick a kind from an empty array"));
    }
    let board = runtime.world.borrow().board();
    runtime.charge((board.width * board.height) as usize)?;
    let mut added = Vec::new();
    for column in 0..board.width {
        let places = runtime.world.borrow().refill_places(column);
        for (x, y) in places {
            runtime.charge(ADD_WORK)?;
            let kind = kinds[runtime.world.borrow_mut().header.random.index(kinds.len())];
            let slot = runtime.place(kind, [("x", Value::Int(x)), ("y", Value::Int(y))])?;
            runtime.tell(Subject::Entity(slot), "on_add", &[])?;
            added.push(slot);
        }
    }
    runtime.handles(added)
}

fn ray(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    /// The distance between two points of the path, in cells.
    const SPACING: f64 = 0.5;
    const STRETCH_WORK: usize = 4;
    let bounces =
        u64::try_from(args.whole(3)?).map_err(|_| Problem::script("`ray` needs 0 or more for `bounces`"))?;
    let kinds = if args.count() > 4 { Some(args.group(4)?) } else { None };
    let world = runtime.world.borrow();
    if !world.board().has_cells() {
        return super::geometry::beam(runtime, args, bounces, kinds);
    }
    let (start, degrees) = (args.cell(0)?, args.number(2)?);
    let stops = |slot: &&Slot| kinds.is_none_or(|kinds| kinds.contains(world.entity(**slot).kind));
    if !world.board().contains(start) {
        let (x, y) = start;
        return Err(Problem::script(format!("a ray cannot start at {x} {y}, which is off the board")));
    }
    let (mut hit, mut cells, mut path) = (Datum::Nothing, Vec::new(), Vec::new());
    let (mut cell, mut to_next_point) = (start, 0.0);
    for stretch in world.board().ray(start, degrees, bounces) {
        runtime.charge(STRETCH_WORK)?;
        if std::mem::replace(&mut cell, stretch.cell) != stretch.cell {
            runtime.charge(kinds.map_or(0, |_| world.at(cell).len() / 8))?;
            if let Some(&slot) = world.at(cell).iter().find(stops) {
                hit = runtime.handle(slot);
                break;
            }
            cells.push(pair(cell));
        }
        while to_next_point <= stretch.length {
            path.push(pair(stretch.point(to_next_point)));
            to_next_point += SPACING;
        }
        to_next_point -= stretch.length;
    }
    let parts = [("hit", hit), ("cells", cells.into()), ("path", path.into())];
    Ok(Table::from_iter(parts).into())
}
