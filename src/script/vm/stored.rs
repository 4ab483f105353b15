//! Changes one item inside a field where it is, so that the cost is not the field's size.

use rhai::Position;
use smallvec::SmallVec;

use super::fast::offset;
use super::library::clamped;
use super::{Builtin, Machine, Raised};
use crate::base::limits;
use crate::script::compile::code::{Link, Operator, Reg, Step};
use crate::script::run::fields::{Field, Route};
use crate::script::{Datum, Subject};
use crate::world::{Edit, ITEM_BYTES, Key, Spot, Value};

/// Items that are moved along an array in the time of one instruction.
pub const MOVES_PER_INSTRUCTION: usize = 32;

#[derive(Clone, Copy)]
pub enum Change<'a> {
    Assign(Option<Operator>, &'a Datum),
    /// With this many arguments from this register on.
    Call(Builtin, Reg, u8),
}

/// One edit, and what the script gets for it.
struct Plan {
    path: SmallVec<[Spot; 4]>,
    edit: Option<Edit>,
    result: Datum,
    /// Items that have to move along.
    moves: usize,
}

fn spot(container: &Value, index: &Datum) -> Option<Spot> {
    match (container, index) {
        (Value::Array(items), &Datum::Int(index)) => offset(index, items.len()).map(Spot::Index),
        (Value::Map(_), &Datum::Short(short)) => Some(Spot::Key(Key::Short(short))),
        (Value::Map(_), Datum::Long(long)) if long.len() < 256 => Some(Spot::Key(Key::Long(long.clone()))),
        _ => None,
    }
}

fn item<'a>(container: &'a Value, spot: &Spot) -> Option<&'a Value> {
    match (container, spot) {
        (Value::Array(items), Spot::Index(index)) => items.get(*index),
        (Value::Map(map), Spot::Key(key)) => map.find(key),
        _ => None,
    }
}

impl Machine<'_> {
    /// `None` if it takes more than that: a hook, an error, or another sort of change.
    pub(super) fn edit_stored(
        &mut self,
        subject: Subject,
        field: &Field,
        links: &[Link],
        change: Change,
        at: Position,
    ) -> Raised<Option<Datum>> {
        let runtime = self.runtime;
        let world = runtime.world.borrow();
        let Route::Own(places) = &field.route else { return Ok(None) };
        let Some(place) = places[subject.kind(&world)].filter(|place| !place.is_watched) else {
            return Ok(None);
        };
        let Some(Plan { path, edit, result, moves }) =
            self.plan(&subject.fields(&world)[place.index], links, change)
        else {
            return Ok(None);
        };
        drop(world);
        if let Some(edit) = edit {
            let apply = || subject.edit(&mut runtime.world.borrow_mut(), place.index, &path, edit);
            self.watch(&|| format!("set${}", field.name), at, apply);
        }
        self.bill(4 + moves / MOVES_PER_INSTRUCTION).map(|()| Some(result))
    }

    fn plan(&self, whole: &Value, links: &[Link], change: Change) -> Option<Plan> {
        let regs = self.memory.stack[self.now.base as usize..].first_chunk()?;
        let mut plan = Plan { path: SmallVec::new(), edit: None, result: Datum::Nothing, moves: 0 };
        let mut found = Some(whole);
        for link in links {
            let container = found?;
            let spot = match (&link.step, container) {
                (Step::Name(field, _), Value::Map(_)) => Spot::Key(field.key.clone()),
                _ => spot(container, link.index(regs)?)?,
            };
            found = item(container, &spot);
            plan.path.push(spot);
        }
        let mut worked_out;
        let mut into = |spot: Spot| plan.path.push(spot);
        // The item that goes, if any, and the one that comes.
        let (old, new) = match (change, found) {
            (Change::Assign(None, value), old) => (old, Some(value)),
            (Change::Assign(Some(Operator::Add), value), Some(Value::Array(items)))
                if value.length().is_none() =>
            {
                into(Spot::Index(items.len()));
                (None, Some(value))
            }
            (Change::Assign(Some(operator), value), Some(old)) if !links.is_empty() => {
                worked_out = Datum::from(old);
                self.operate(&mut worked_out, operator, value, true).ok()?;
                (Some(old), Some(&worked_out))
            }
            (Change::Call(builtin, first, count), Some(container)) => {
                let length = if let Value::Array(items) = container { Some(items.len()) } else { None };
                let (spot, replaces, new) =
                    match (builtin, &regs[usize::from(first)..][..count.into()], length) {
                        (Builtin::Push, [value], Some(length)) => (Spot::Index(length), false, Some(value)),
                        (Builtin::Insert, [Datum::Int(index), value], Some(length)) => {
                            (Spot::Index(clamped(*index, length)), false, Some(value))
                        }
                        (Builtin::Pop, [], Some(length)) => (Spot::Index(length.checked_sub(1)?), true, None),
                        (Builtin::Shift, [], Some(1..)) => (Spot::Index(0), true, None),
                        (Builtin::Remove, [index], _) => (spot(container, index)?, true, None),
                        (Builtin::Set, [index, value], _) => (spot(container, index)?, true, Some(value)),
                        _ => return None,
                    };
                let old = item(container, &spot).filter(|_| replaces);
                if let (Spot::Index(index), Some(length), false) = (&spot, length, builtin == Builtin::Set) {
                    plan.moves = length - index;
                }
                plan.result = old.filter(|_| new.is_none()).map(Datum::from).unwrap_or_default();
                into(spot);
                (old, new)
            }
            _ => return None,
        };
        plan.edit = match (old, new.map(Datum::to_value).transpose().ok()?) {
            (None, None) => None,
            (Some(_), None) => Some(Edit::Remove),
            (Some(old), Some(new)) if *old == new => None,
            (old, Some(new)) => {
                let key_bytes =
                    if let Some(Spot::Key(key)) = plan.path.last() { key.bytes().len() } else { 0 };
                let others = old.map_or(whole.size().bytes + ITEM_BYTES + key_bytes, |old| {
                    whole.size().bytes - old.size().bytes
                });
                if others + new.size().bytes > limits::VALUE_BYTES
                    || plan.path.len() + new.size().depth > limits::VALUE_NESTING
                {
                    return None;
                }
                Some(if old.is_some() { Edit::Replace(new) } else { Edit::Insert(new) })
            }
        };
        Some(plan)
    }
}
