//! Follows a path of fields and items by reference, where that takes no copy, hook or error.
//!
//! Each function gives up, having changed nothing, at anything out of the ordinary.

use super::Registers;
use crate::script::compile::code::{Link, Path, Step};
use crate::script::run::fields::{Part, Route};
use crate::script::{Datum, Subject};
use crate::world::{Key, Short, Value, World};

/// What a path has led to.
#[derive(Clone, Copy)]
pub enum Found<'a> {
    Live(&'a Datum),
    Kept(&'a Value),
    Int(i64),
    Float(f64),
}

static NOTHING: Value = Value::Nothing;

impl Found<'_> {
    #[inline]
    pub fn datum(self) -> Datum {
        match self {
            Self::Live(value) => value.clone(),
            Self::Kept(value) => value.into(),
            Self::Int(number) => Datum::Int(number),
            Self::Float(number) => Datum::Float(number),
        }
    }

    #[inline(always)]
    pub fn subject(self, world: &World) -> Option<Subject> {
        match self {
            Self::Live(&Datum::Entity(guess, id)) => world.find(id, guess as usize).map(Subject::Entity),
            Self::Live(&Datum::State(kind)) => Some(Subject::State(kind)),
            Self::Kept(&Value::Entity(id)) => {
                world.find(id, id.wrapping_sub(1) as usize).map(Subject::Entity)
            }
            _ => None,
        }
    }
}

/// Where an index is in an array. A negative one counts from the end.
#[inline(always)]
pub fn offset(index: i64, length: usize) -> Option<usize> {
    let offset = if index < 0 { index + length as i64 } else { index };
    ((offset as u64) < length as u64).then_some(offset as usize)
}

#[inline(always)]
pub fn nth(from: Found<'_>, index: i64) -> Option<Found<'_>> {
    match from {
        Found::Live(Datum::Array(items)) => Some(Found::Live(&items[offset(index, items.len())?])),
        Found::Live(Datum::KeptArray(items)) | Found::Kept(Value::Array(items)) => {
            Some(Found::Kept(&items[offset(index, items.len())?]))
        }
        _ => None,
    }
}

pub fn entry<'a>(from: Found<'a>, key: &Key) -> Option<Found<'a>> {
    match from {
        Found::Live(Datum::Map(map)) => Some(map.find(key).map_or(Found::Kept(&NOTHING), Found::Live)),
        Found::Live(Datum::KeptMap(map)) | Found::Kept(Value::Map(map)) => {
            Some(Found::Kept(map.find(key).unwrap_or(&NOTHING)))
        }
        _ => None,
    }
}

#[inline(never)]
fn short_entry<'a>(from: Found<'a>, key: &Short) -> Option<Found<'a>> {
    let found = match from {
        Found::Live(Datum::Map(map)) => map.place_of_short(key).map(|place| Found::Live(&map.cells[place])),
        Found::Live(Datum::KeptMap(map)) | Found::Kept(Value::Map(map)) => {
            map.place_of_short(key).map(|place| Found::Kept(&map.cells[place]))
        }
        _ => return None,
    };
    found.or(Some(Found::Kept(&NOTHING)))
}

#[inline(always)]
pub fn item<'a>(from: Found<'a>, index: &Datum) -> Option<Found<'a>> {
    match *index {
        Datum::Int(index) => nth(from, index),
        Datum::Short(ref key) => short_entry(from, key),
        _ => None,
    }
}

#[inline(always)]
pub fn part(from: Found, part: Part, world: &World) -> Option<Found<'static>> {
    let Subject::Entity(slot) = from.subject(world)? else { return None };
    let number = part.get(world.body(slot));
    Some(if world.board().has_cells() { Found::Int(number as i64) } else { Found::Float(number) })
}

#[inline(always)]
pub fn named<'a>(from: Found<'a>, link: &'a Link, world: &'a World) -> Option<Found<'a>> {
    let Step::Name(field, _) = &link.step else { return None };
    let Some(subject) = from.subject(world) else { return entry(from, &field.key) };
    match (&field.route, subject) {
        (Route::Own(places), _) => {
            Some(Found::Kept(&subject.fields(world)[places[subject.kind(world)]?.index]))
        }
        (Route::Body(which), _) => part(from, *which, world),
        (Route::Id, Subject::Entity(slot)) => Some(Found::Int(world.entity(slot).id as i64)),
        (Route::OfKind(values), _) => Some(Found::Live(&values[subject.kind(world)])),
        (Route::Id, Subject::State(_)) => None,
    }
}

impl Link {
    /// The index, or the name as text.
    #[inline(always)]
    pub(super) fn key<'a>(&'a self, regs: &'a Registers) -> &'a Datum {
        self.reg.map_or(&self.fixed, |reg| &regs[usize::from(reg)])
    }

    #[inline(always)]
    pub(super) fn index<'a>(&'a self, regs: &'a Registers) -> Option<&'a Datum> {
        match &self.step {
            Step::Index(reg) => Some(&regs[usize::from(*reg)]),
            Step::Fixed(index) => Some(index),
            Step::Name(..) => None,
        }
    }
}

pub fn follow<'a>(from: Found<'a>, link: &'a Link, regs: &Registers, world: &'a World) -> Option<Found<'a>> {
    match link.index(regs) {
        Some(index) => item(from, index),
        None => named(from, link, world),
    }
}

/// The field that a link names, if the entity is where it was last seen.
#[inline(always)]
fn own_field<'a>(owner: &Datum, link: &Link, world: &'a World) -> Option<&'a Value> {
    let (kind, fields) = match *owner {
        Datum::Entity(slot, id) => world.guessed(slot, id).map(|entity| (entity.kind, &entity.fields[..]))?,
        Datum::State(kind) => (kind, world.state(kind)),
        _ => return None,
    };
    fields.get(link.places.get(kind)?.as_ref()?.index)
}

#[inline(never)]
fn follow_anything<'a>(from: Found<'a>, link: &'a Link, world: &'a World) -> Option<Found<'a>> {
    named(from, link, world)
}

#[inline(always)]
pub fn property<'a>(owner: &'a Datum, link: &'a Link, world: &'a World) -> Option<Found<'a>> {
    let found = match (owner, &link.fixed) {
        (Datum::Map(map), Datum::Short(key)) => {
            map.place_near(key, &link.hint).map(|place| Found::Live(&map.cells[place]))
        }
        (Datum::KeptMap(map), Datum::Short(key)) => {
            map.place_near(key, &link.hint).map(|place| Found::Kept(&map.cells[place]))
        }
        _ => own_field(owner, link, world).map(Found::Kept),
    };
    found.or_else(|| follow_anything(Found::Live(owner), link, world))
}

/// A path leads through the script's own values, and from a field on only through kept ones.
#[inline(always)]
pub fn read<'a>(path: &'a Path, regs: &'a Registers, world: &'a World) -> Option<Found<'a>> {
    let (mut links, mut live) = (path.links.iter(), &regs[usize::from(path.root.reg)]);
    let mut link = links.next()?;
    let last = |from, link, links: std::slice::Iter<Link>| {
        (links.len() == 0).then(|| follow_anything(from, link, world))?
    };
    let mut kept = loop {
        live = match (live, link.key(regs)) {
            (Datum::Array(items), &Datum::Int(index)) => &items[offset(index, items.len())?],
            (Datum::KeptArray(items), &Datum::Int(index)) => break &items[offset(index, items.len())?],
            (Datum::Map(map), Datum::Short(key)) => &map.cells[map.place_near(key, &link.hint)?],
            (Datum::KeptMap(map), Datum::Short(key)) => break &map.cells[map.place_near(key, &link.hint)?],
            _ => match own_field(live, link, world) {
                Some(field) => break field,
                None => return last(Found::Live(live), link, links),
            },
        };
        let Some(next) = links.next() else { return Some(Found::Live(live)) };
        link = next;
    };
    while let Some(link) = links.next() {
        kept = match (kept, link.key(regs)) {
            (Value::Array(items), &Datum::Int(index)) => &items[offset(index, items.len())?],
            (Value::Map(map), Datum::Short(key)) => {
                map.place_near(key, &link.hint).map_or(&NOTHING, |place| &map.cells[place])
            }
            _ => return last(Found::Kept(kept), link, links),
        };
    }
    Some(Found::Kept(kept))
}
