//! Follows a path of fields and items by reference, where that takes no copy, hook or error.
//!
//! Each function gives up, having changed nothing, at anything out of the ordinary.

use std::rc::Rc;

use super::operators::with_numbers;
use super::{Registers, fetch};
use crate::script::compile::code::{Link, Operator, Path, Src, Step};
use crate::script::run::fields::{Field, Part, Route};
use crate::script::{Datum, Subject};
use crate::world::{Key, Value, World};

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

#[inline(always)]
pub fn entry<'a>(from: Found<'a>, key: &Key) -> Option<Found<'a>> {
    match from {
        Found::Live(Datum::Map(map)) => Some(map.find(key).map_or(Found::Kept(&NOTHING), Found::Live)),
        Found::Live(Datum::KeptMap(map)) | Found::Kept(Value::Map(map)) => {
            Some(Found::Kept(map.find(key).unwrap_or(&NOTHING)))
        }
        _ => None,
    }
}

#[inline(always)]
pub fn item<'a>(from: Found<'a>, index: &Datum) -> Option<Found<'a>> {
    match *index {
        Datum::Int(index) => nth(from, index),
        Datum::Short(key) => entry(from, &Key::Short(key)),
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
    #[inline(always)]
    pub(super) fn index<'a>(&'a self, regs: &'a Registers) -> Option<&'a Datum> {
        match &self.step {
            Step::Index(reg) => Some(&regs[usize::from(*reg)]),
            Step::Fixed(index) => Some(index),
            Step::Name(..) => None,
        }
    }
}

#[inline(always)]
pub fn follow<'a>(from: Found<'a>, link: &'a Link, regs: &Registers, world: &'a World) -> Option<Found<'a>> {
    match link.index(regs) {
        Some(index) => item(from, index),
        None => named(from, link, world),
    }
}

#[inline(always)]
pub fn read<'a>(path: &'a Path, regs: &'a Registers, world: &'a World) -> Option<Found<'a>> {
    let mut found = Found::Live(&regs[usize::from(path.root.reg)]);
    if path.links.is_empty() {
        return None;
    }
    for link in &path.links {
        found = follow(found, link, regs, world)?;
    }
    Some(found)
}

/// Assigns through arrays and maps that nobody else holds, or gives a field a plain value.
#[inline(never)]
pub fn write(path: &Path, from: Src, regs: &mut Registers, world: &mut World) -> bool {
    let root = usize::from(path.root.reg);
    if let (Some(subject), [link]) = (Found::Live(&regs[root]).subject(world), &path.links[..]) {
        return set_field(subject, link, path.operator, &regs[usize::from(from.reg)], world).is_some();
    } else if !matches!(regs[root], Datum::Array(_) | Datum::Map(_)) || path.links.is_empty() {
        return false;
    }
    let mut value = fetch(regs, from);
    let mut whole = regs[root].take();
    let is_done = write_into(&mut whole, path, &mut value, regs, world).is_some();
    regs[root].set(whole);
    if !is_done && from.is_last {
        regs[usize::from(from.reg)].set(value);
    } else {
        value.discard();
    }
    is_done
}

#[inline(always)]
fn write_into(
    mut place: &mut Datum,
    path: &Path,
    value: &mut Datum,
    regs: &Registers,
    world: &mut World,
) -> Option<()> {
    for (depth, link) in path.links.iter().enumerate() {
        place = match place {
            Datum::Array(items) => {
                let index = offset(link.index(regs)?.whole()?, items.len())?;
                &mut Rc::get_mut(items)?[index]
            }
            Datum::Map(map) => {
                let index = match (&link.step, link.index(regs)) {
                    (Step::Name(field, _), _) => map.place(&field.key)?,
                    (_, Some(&Datum::Short(key))) => map.place(&Key::Short(key))?,
                    _ => return None,
                };
                &mut Rc::get_mut(map)?.0.cells[index]
            }
            owner if depth + 1 == path.links.len() => {
                return set_field(Found::Live(owner).subject(world)?, link, path.operator, value, world);
            }
            _ => return None,
        };
    }
    match path.operator {
        Some(operator) => place.set(with_numbers(operator, place, value)?),
        None => place.set(value.take()),
    }
    Some(())
}

#[inline(always)]
fn set_field(
    subject: Subject,
    link: &Link,
    operator: Option<Operator>,
    value: &Datum,
    world: &mut World,
) -> Option<()> {
    let Step::Name(Field { route, .. }, _) = &link.step else { return None };
    let updated = |old: Found| match (operator, old) {
        (None, _) => match *value {
            Datum::Int(number) => Some(Found::Int(number)),
            Datum::Float(number) => Some(Found::Float(number)),
            _ => Some(Found::Live(value)),
        },
        (Some(operator), Found::Int(old) | Found::Kept(&Value::Int(old))) => {
            number(operator, Datum::Int(old), value)
        }
        (Some(operator), Found::Float(old) | Found::Kept(&Value::Float(old))) => {
            number(operator, Datum::Float(old), value)
        }
        _ => None,
    };
    match (route, subject) {
        (Route::Body(part), Subject::Entity(slot)) => {
            let (mut body, has_cells) = (*world.body(slot), world.board().has_cells());
            let old = part.get(&body);
            let number = match updated(if has_cells { Found::Int(old as i64) } else { Found::Float(old) })? {
                Found::Int(number) => number as f64,
                Found::Float(number) if !has_cells => number,
                _ => return None,
            };
            part.put_if_plain(&mut body, number)?;
            world.set_body(slot, body);
        }
        (Route::Own(places), _) => {
            let place = places[subject.kind(world)].filter(|place| !place.is_watched)?;
            let old = &subject.fields(world)[place.index];
            let new = match (updated(Found::Kept(old))?, old) {
                (Found::Int(new), &Value::Int(old)) if new == old => return Some(()),
                (Found::Float(new), &Value::Float(old)) if new == old => return Some(()),
                (Found::Live(&Datum::Bool(new)), &Value::Bool(old)) if new == old => return Some(()),
                (Found::Int(new), _) => Value::Int(new),
                (Found::Float(new), _) if !place.is_life || new.is_finite() => Value::Float(new),
                (Found::Live(&Datum::Bool(new)), _) if !place.is_life => Value::Bool(new),
                _ => return None,
            };
            subject.set(world, place.index, new);
        }
        _ => return None,
    }
    Some(())
}

#[inline(always)]
fn number(operator: Operator, old: Datum, value: &Datum) -> Option<Found<'static>> {
    let result = std::mem::ManuallyDrop::new(with_numbers(operator, &old, value));
    old.discard();
    match *result {
        Some(Datum::Int(number)) => Some(Found::Int(number)),
        Some(Datum::Float(number)) => Some(Found::Float(number)),
        _ => None,
    }
}
