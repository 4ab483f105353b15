//! Assigns through a path, where that takes no copy, hook or error.
//!
//! Each function gives up, having changed nothing, at anything out of the ordinary.

use std::rc::Rc;

use super::Registers;
use super::fast::{Found, offset};
use super::operators::{with_decimals, with_wholes};
use crate::script::compile::code::{Link, Operator, Path, Src, Step};
use crate::script::run::fields::Route;
use crate::script::{Datum, Subject};
use crate::world::{Key, Scalar, Value, World};

#[inline(always)]
fn scalar(value: &Datum) -> Option<Scalar> {
    match *value {
        Datum::Int(number) => Some(Scalar::Int(number)),
        Datum::Float(number) => Some(Scalar::Float(number)),
        Datum::Bool(truth) => Some(Scalar::Bool(truth)),
        _ => None,
    }
}

/// What an assignment stores in the place of `old`.
#[inline(always)]
fn updated(old: Scalar, operator: Option<Operator>, value: &Datum) -> Option<Scalar> {
    let Some(operator) = operator else { return scalar(value) };
    match (old, value) {
        (Scalar::Int(old), &Datum::Int(number)) => with_wholes(operator, old, number).map(Scalar::Int),
        (Scalar::Int(old), _) => with_decimals(operator, old as f64, value.number()?).map(Scalar::Float),
        (Scalar::Float(old), _) => with_decimals(operator, old, value.number()?).map(Scalar::Float),
        (Scalar::Bool(_), _) => None,
    }
}

/// Makes an assignment, and gives the scalar that it replaced, unless that was the same.
#[inline(always)]
fn update(place: &mut Value, operator: Option<Operator>, value: &Datum) -> Option<Option<Scalar>> {
    match (place, value) {
        (Value::Int(old), &Datum::Int(number)) => {
            let new =
                if let Some(operator) = operator { with_wholes(operator, *old, number)? } else { number };
            Some(if new == *old { None } else { Some(Scalar::Int(std::mem::replace(old, new))) })
        }
        (Value::Float(old), &Datum::Float(number)) => {
            let new =
                if let Some(operator) = operator { with_decimals(operator, *old, number)? } else { number };
            Some(if new == *old { None } else { Some(Scalar::Float(std::mem::replace(old, new))) })
        }
        (place, _) => {
            let old = place.scalar()?;
            let new = updated(old, operator, value)?;
            if new == old {
                return Some(None);
            }
            place.put_scalar(new);
            Some(Some(old))
        }
    }
}

/// For a path with one name, such as `this.energy`.
#[inline(never)]
pub fn write_field(path: &Path, from: Src, regs: &mut Registers, world: &mut World) -> bool {
    let (link, value) = (&path.links[0], &regs[usize::from(from.reg)]);
    match regs[usize::from(path.root.reg)] {
        Datum::Entity(guess, id) => world
            .find(id, guess as usize)
            .and_then(|slot| set_field(Subject::Entity(slot), link, path.operator, value, world))
            .is_some(),
        Datum::State(kind) => set_field(Subject::State(kind), link, path.operator, value, world).is_some(),
        _ => write(path, from, regs, world),
    }
}

#[inline(always)]
fn set_field(
    subject: Subject,
    link: &Link,
    operator: Option<Operator>,
    value: &Datum,
    world: &mut World,
) -> Option<()> {
    let Some(place) = link.places.get(subject.kind(world)) else {
        return set_part(subject, link, operator, value, world);
    };
    let place = place.filter(|place| place.is_inert)?;
    // The commonest cases stand apart, so that each is compiled for its types.
    match (&subject.fields(world)[place.index], operator, value) {
        (&Value::Int(old), Some(Operator::Add), &Datum::Int(more)) => {
            store(subject, place.index, Scalar::Int(old), Scalar::Int(old.checked_add(more)?), world);
        }
        (&Value::Int(old), Some(Operator::Sub), &Datum::Int(less)) => {
            store(subject, place.index, Scalar::Int(old), Scalar::Int(old.checked_sub(less)?), world);
        }
        (old, ..) => {
            let old = old.scalar()?;
            store(subject, place.index, old, updated(old, operator, value)?, world);
        }
    }
    Some(())
}

#[inline(always)]
fn store(subject: Subject, field: usize, old: Scalar, new: Scalar, world: &mut World) {
    match subject {
        _ if new == old => {}
        Subject::Entity(slot) => world.set_scalar(slot, field, old, new),
        Subject::State(kind) => world.set_state(kind, field, new.into()),
    }
}

#[inline(never)]
fn set_part(
    subject: Subject,
    link: &Link,
    operator: Option<Operator>,
    value: &Datum,
    world: &mut World,
) -> Option<()> {
    let (Step::Name(field, _), Subject::Entity(slot)) = (&link.step, subject) else { return None };
    let Route::Body(part) = field.route else { return None };
    let (old, has_cells) = (part.get(world.body(slot)), world.board().has_cells());
    let number =
        match updated(if has_cells { Scalar::Int(old as i64) } else { Scalar::Float(old) }, operator, value)?
        {
            Scalar::Int(number) => number as f64,
            Scalar::Float(number) if !has_cells => number,
            _ => return None,
        };
    let number = part.plain(number)?;
    world.change_body(slot, |body| *part.of(body) = number);
    Some(())
}

#[inline(never)]
pub fn write(path: &Path, from: Src, regs: &mut Registers, world: &mut World) -> bool {
    let (root, from) = (usize::from(path.root.reg), (usize::from(from.reg), from.is_last));
    if let Some(subject) = Found::Live(&regs[root]).subject(world) {
        return write_inside(subject, &path.links, path.operator, &regs[from.0], regs, world).is_some();
    } else if path.links.is_empty() || root == from.0 {
        return false;
    }
    // The root is set aside, so that the indexes can be read while it changes.
    let mut whole = std::mem::ManuallyDrop::new(regs[root].take());
    let is_done = write_into(&mut whole, path, from, regs, world).is_some();
    std::mem::swap(&mut regs[root], &mut whole);
    is_done
}

/// For a number inside a field.
#[inline(always)]
fn write_inside(
    subject: Subject,
    links: &[Link],
    operator: Option<Operator>,
    value: &Datum,
    regs: &Registers,
    world: &mut World,
) -> Option<()> {
    let (first, rest) = links.split_first()?;
    let field = first.places.get(subject.kind(world))?.filter(|place| place.is_inert)?;
    let (Subject::Entity(owner) | Subject::State(owner)) = subject;
    world.edit_scalar(
        (matches!(subject, Subject::State(_)), owner, field.index),
        #[inline(always)]
        |mut place, mut trail| {
            for link in rest {
                let key = link.key(regs);
                let index;
                (index, place) = place.cheap_item_mut(
                    #[inline(always)]
                    |length| offset(key.whole()?, length),
                    #[inline(always)]
                    |map| if let Datum::Short(key) = key { map.place_near(key, &link.hint) } else { None },
                )?;
                if let Some(trail) = &mut trail {
                    trail.push(index)?;
                }
            }
            Some(place)
        },
        #[inline(always)]
        |place| update(place, operator, value),
    )
}

#[inline(always)]
fn write_into(
    mut place: &mut Datum,
    path: &Path,
    (from, is_last): (usize, bool),
    regs: &mut Registers,
    world: &mut World,
) -> Option<()> {
    /// A longer map could take long to grow.
    const GROWING: usize = 10_000;
    for (depth, link) in path.links.iter().enumerate() {
        place = match (place, link.key(regs)) {
            (Datum::Array(items), &Datum::Int(index)) => {
                let index = offset(index, items.len())?;
                &mut Rc::get_mut(items)?[index]
            }
            (Datum::Map(map), Datum::Short(key)) => {
                let map = &mut Rc::get_mut(map)?.0;
                let index = match map.place_near(key, &link.hint) {
                    Some(index) => index,
                    None if depth + 1 == path.links.len()
                        && path.operator.is_none()
                        && map.len() < GROWING
                        && map.owns_its_keys() =>
                    {
                        map.add(Key::Short(*key), Datum::Nothing);
                        map.len() - 1
                    }
                    None => return None,
                };
                &mut map.cells[index]
            }
            (owner, _) if depth + 1 == path.links.len() => {
                return set_field(
                    Found::Live(owner).subject(world)?,
                    link,
                    path.operator,
                    &regs[from],
                    world,
                );
            }
            _ => return None,
        };
    }
    let value = &mut regs[from];
    match path
        .operator
        .map_or(Some(scalar(value)), |_| updated(scalar(place)?, path.operator, value).map(Some))?
    {
        Some(Scalar::Int(number)) => place.set(Datum::Int(number)),
        Some(Scalar::Float(number)) => place.set(Datum::Float(number)),
        Some(Scalar::Bool(truth)) => place.set(Datum::Bool(truth)),
        None if is_last => place.set(value.take()),
        None => place.set(value.clone()),
    }
    Some(())
}
