//! The common functions of arrays and maps.

use super::{Builtin, clamped};
use crate::base::limits;
use crate::script::Datum;
use crate::script::compile::code::Test;
use crate::script::vm::compare::plain_order;
use crate::script::vm::fast::{self, Found, offset};
use crate::script::vm::stored::MOVES_PER_INSTRUCTION;
use crate::script::vm::{Machine, Raised};
use crate::world::{Key, Table};

/// A negative count is none.
fn count(number: i64) -> usize {
    usize::try_from(number.max(0)).unwrap_or(usize::MAX)
}

impl Machine<'_> {
    pub(super) fn of_array(
        &mut self,
        builtin: Builtin,
        array: &mut Datum,
        args: &mut [Datum],
    ) -> Raised<Option<Datum>> {
        let length = array.length().unwrap_or(0);
        Ok(Some(match (builtin, &*args) {
            (Builtin::Len, []) => Datum::Int(length as i64),
            (Builtin::IsEmpty, []) => Datum::Bool(length == 0),
            (Builtin::Get, &[Datum::Int(index)]) => array.item(clamped(index, length)).unwrap_or_default(),
            (Builtin::Contains, [wanted]) => self.position(array, wanted)?.is_some().into(),
            // Given text, Rhai's `index_of` may call the function of that name.
            (Builtin::IndexOf, [wanted])
                if !matches!(wanted, Datum::Closure(_)) && wanted.bytes().is_none() =>
            {
                Datum::Int(self.position(array, wanted)?.map_or(-1, |index| index as i64))
            }
            (Builtin::Extract, [Datum::Int(start), most @ ..]) if most.len() < 2 => {
                let Some(most) = most.first().map_or(Some(i64::MAX), Datum::whole) else { return Ok(None) };
                (clamped(*start, length)..length)
                    .take(count(most))
                    .map(|index| array.item(index).unwrap_or_default())
                    .collect()
            }
            (Builtin::Clear, []) => {
                *array = Vec::new().into();
                Datum::Nothing
            }
            _ if builtin.changes() => return self.change_array(builtin, array, args),
            _ => return Ok(None),
        }))
    }

    fn change_array(
        &mut self,
        builtin: Builtin,
        array: &mut Datum,
        args: &mut [Datum],
    ) -> Raised<Option<Datum>> {
        let Some(items) = array.items_mut() else { return Ok(None) };
        let (length, mut result) = (items.len(), Datum::Nothing);
        let mut moves = 0;
        match (builtin, args) {
            (Builtin::Push, [item]) => items.push(item.take()),
            (Builtin::Pop, []) => result = items.pop().unwrap_or_default(),
            (Builtin::Append, [more]) => {
                let Some(more) = more.array() else { return Ok(None) };
                items.extend_from_slice(&more);
            }
            (Builtin::Set, [Datum::Int(index), item]) => {
                items.get_mut(clamped(*index, length)).into_iter().for_each(|old| *old = item.take());
            }
            (Builtin::Insert, [Datum::Int(index), item]) => {
                moves = length - clamped(*index, length);
                items.insert(length - moves, item.take());
            }
            (Builtin::Shift, []) if length > 0 => (moves, result) = (length, items.remove(0)),
            (Builtin::Shift, []) => {}
            (Builtin::Remove, [Datum::Int(index)]) => {
                if let Some(index) = offset(*index, length) {
                    (moves, result) = (length - index, items.remove(index));
                }
            }
            (Builtin::Truncate, [Datum::Int(most)]) => items.truncate(count(*most)),
            (Builtin::Reverse, []) => {
                moves = 2 * length;
                items.reverse();
            }
            (Builtin::Pad, [Datum::Int(least), item]) => {
                let added = count(*least).saturating_sub(length);
                self.raise(self.runtime.meter.make_room(added.saturating_mul(size_of::<Datum>())))?;
                items.resize(length + added, item.take());
            }
            (Builtin::Sort | Builtin::SortDesc, []) => {
                // Mixed types are an error, and NaN has no order, so Rhai gets those.
                let is_plain = |item: &Datum| match (item, &items[0]) {
                    (Datum::Float(number), Datum::Float(_)) => !number.is_nan(),
                    (Datum::Int(_), Datum::Int(_)) => true,
                    _ => {
                        item.bytes().is_some_and(|text| text.len() < limits::LINE_CHARS)
                            && items[0].bytes().is_some()
                    }
                };
                if !items.iter().all(is_plain) {
                    return Ok(None);
                }
                self.bill(length * length.max(1).ilog2() as usize / 4)?;
                items.sort_by(|a, b| {
                    let order = match (a, b) {
                        (Datum::Int(a), Datum::Int(b)) => a.cmp(b),
                        (Datum::Float(a), Datum::Float(b)) => {
                            a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)
                        }
                        _ => a.bytes().cmp(&b.bytes()),
                    };
                    if builtin == Builtin::Sort { order } else { order.reverse() }
                });
            }
            _ => return Ok(None),
        }
        self.runtime.meter.add_instructions((moves / MOVES_PER_INSTRUCTION) as u64);
        Ok(Some(result))
    }

    fn position(&self, array: &Datum, wanted: &Datum) -> Raised<Option<usize>> {
        let is_wanted = |item: &Datum| match plain_order(item, wanted) {
            Some(order) => Ok(order == Test::EQUAL),
            None => self.is_equal(item, wanted),
        };
        let (mut found, length) = (None, array.length().unwrap_or(0));
        for index in 0..length {
            let is_it = match array {
                Datum::Array(items) => is_wanted(&items[index])?,
                _ => is_wanted(&array.item(index).unwrap_or_default())?,
            };
            if is_it {
                found = Some(index);
                break;
            }
        }
        self.bill(found.unwrap_or(length)).map(|()| found)
    }

    pub(super) fn of_map(
        &mut self,
        builtin: Builtin,
        map: &mut Datum,
        args: &mut [Datum],
    ) -> Raised<Option<Datum>> {
        let key = match args.first() {
            Some(&Datum::Short(short)) => Some(Key::Short(short)),
            Some(Datum::Long(long)) => Some(self.bill(long.len() / 32).map(|()| Key::Long(long.clone()))?),
            _ => None,
        };
        let (length, has_key) = match (&*map, &key) {
            (Datum::Map(map), _) => (
                map.len(),
                builtin == Builtin::Contains && key.as_ref().is_some_and(|key| map.place(key).is_some()),
            ),
            (Datum::KeptMap(map), _) => (
                map.len(),
                builtin == Builtin::Contains && key.as_ref().is_some_and(|key| map.place(key).is_some()),
            ),
            _ => return Ok(None),
        };
        Ok(Some(match (builtin, key, args) {
            (Builtin::Len, _, []) => Datum::Int(length as i64),
            (Builtin::IsEmpty, _, []) => Datum::Bool(length == 0),
            (Builtin::Contains, Some(_), [_]) => has_key.into(),
            (Builtin::Get, Some(key), [_]) => {
                fast::entry(Found::Live(map), &key).map(Found::datum).unwrap_or_default()
            }
            (Builtin::Keys | Builtin::Values, _, []) => {
                let Some(map) = map.map() else { return Ok(None) };
                self.bill(2 * length)?;
                match builtin {
                    Builtin::Keys => map.sorted_keys().cloned().map(Datum::from).collect(),
                    _ => map.values().cloned().collect(),
                }
            }
            (Builtin::Set, Some(key), [_, value]) => {
                map.entries_mut().map(|map| map.insert(key, value.take()));
                Datum::Nothing
            }
            (Builtin::Remove, Some(key), [_]) => {
                map.entries_mut().and_then(|map| map.remove(&key)).unwrap_or_default()
            }
            (Builtin::Clear, _, []) => {
                *map = Table::default().into();
                Datum::Nothing
            }
            _ => return Ok(None),
        }))
    }
}
