//! Arrays and maps as fields hold them. Each knows its size, so one item changes without a walk.

use std::fmt;
use std::ops::Deref;

use triomphe::Arc;

use super::{Key, Table, Value};

/// What an item counts towards a value's size, besides what it holds.
pub const ITEM_BYTES: usize = 16;

#[derive(Debug, Clone, Copy, Default)]
pub struct Size {
    pub bytes: usize,
    /// Arrays and maps inside each other. It does not fall again when a deep item is taken out.
    pub depth: usize,
}

impl Size {
    fn of(items: &[Value], key_bytes: usize) -> Self {
        let mut size = Self { bytes: items.len() * ITEM_BYTES + key_bytes, depth: 1 };
        for item in items {
            size.swap(0, item.size());
        }
        size
    }

    /// Counts an item in the place of some bytes.
    fn swap(&mut self, old_bytes: usize, item: Self) {
        self.bytes = (self.bytes - old_bytes).saturating_add(item.bytes);
        self.depth = self.depth.max(item.depth + 1);
    }
}

#[derive(Clone)]
pub struct List(Arc<(Vec<Value>, Size)>);

#[derive(Clone)]
pub struct Map(Table<Value>, Size);

pub type SharedMap = Arc<Map>;

/// Where an item is in an array or a map.
#[derive(Debug, Clone)]
pub enum Spot {
    Index(usize),
    Key(Key),
}

/// The way to an item that is not deep, as places among the items of arrays and the cells of maps.
/// It is one number, so that it stays in a register: each place plus 1, the last in the lowest bits.
#[derive(Debug, Clone, Copy)]
pub struct Trail(u64);

impl Trail {
    pub(super) const START: Self = Self(0);
    const BITS: u32 = 21;
    const MASK: u64 = (1 << Self::BITS) - 1;

    /// `None` if it has three places already, or this one is too large.
    #[inline(always)]
    pub fn push(&mut self, place: usize) -> Option<()> {
        let fits = self.0 >> (2 * Self::BITS) == 0 && (place as u64) < Self::MASK;
        fits.then(|| self.0 = self.0 << Self::BITS | (place as u64 + 1))
    }

    fn places(self) -> impl Iterator<Item = usize> {
        (0..3)
            .rev()
            .filter_map(move |step| ((self.0 >> (step * Self::BITS) & Self::MASK) as usize).checked_sub(1))
    }
}

/// A change to one item.
#[derive(Debug)]
pub enum Edit {
    Replace(Value),
    Insert(Value),
    /// Into a map, at the place among its cells from which it was removed.
    PutBack(Value, usize),
    Remove,
}

impl Value {
    #[inline]
    pub fn size(&self) -> Size {
        match self {
            Self::Text(text) => Size { bytes: text.len(), depth: 0 },
            Self::Array(items) => items.0.1,
            Self::Map(map) => map.1,
            _ => Size::default(),
        }
    }

    /// One item of an array or a map, at the place that a function picks, unless many would have to be
    /// copied. Its size must not change.
    #[inline(always)]
    pub fn cheap_item_mut(
        &mut self,
        in_array: impl FnOnce(usize) -> Option<usize>,
        in_map: impl FnOnce(&Map) -> Option<usize>,
    ) -> Option<(usize, &mut Value)> {
        match self {
            Self::Array(List(list)) => {
                let items = &mut cheaply_owned(list, |list| list.0.len())?.0;
                in_array(items.len()).and_then(|place| Some((place, items.get_mut(place)?)))
            }
            Self::Map(map) => {
                let map = cheaply_owned(map, |map| map.len())?;
                in_map(map).and_then(|place| Some((place, map.0.cells.get_mut(place)?)))
            }
            _ => None,
        }
    }

    /// The item at the end of a trail that fits this value.
    pub(super) fn item_on(&mut self, trail: Trail) -> &mut Value {
        trail.places().fold(self, |value, place| match value {
            Self::Array(List(list)) => &mut Arc::make_mut(list).0[place],
            Self::Map(map) => &mut Arc::make_mut(map).0.cells[place],
            _ => unreachable!("the trail fits"),
        })
    }

    /// Changes the item at the end of a path that fits this value. Returns the edit that undoes it.
    pub(super) fn edit(&mut self, path: &[Spot], edit: Edit) -> Edit {
        let (item, size) = match (self, &path[0]) {
            (Self::Array(list), &Spot::Index(index)) => {
                let (items, size) = Arc::make_mut(&mut list.0);
                match edit {
                    Edit::Insert(value) if path.len() == 1 => {
                        size.swap(0, value.size());
                        size.bytes += ITEM_BYTES;
                        items.insert(index, value);
                        return Edit::Remove;
                    }
                    Edit::Remove if path.len() == 1 => {
                        size.bytes -= ITEM_BYTES + items[index].size().bytes;
                        return Edit::Insert(items.remove(index));
                    }
                    _ => (items.get_mut(index), size),
                }
            }
            (Self::Map(map), Spot::Key(key)) => {
                let Map(table, size) = Arc::make_mut(map);
                match edit {
                    Edit::Insert(value) if path.len() == 1 => {
                        size.swap(0, value.size());
                        size.bytes += ITEM_BYTES + key.bytes().len();
                        table.add(key.clone(), value);
                        return Edit::Remove;
                    }
                    Edit::Remove if path.len() == 1 => {
                        let (place, old) = table.place(key).zip(table.remove(key)).expect("the path fits");
                        size.bytes -= ITEM_BYTES + key.bytes().len() + old.size().bytes;
                        return Edit::PutBack(old, place);
                    }
                    Edit::PutBack(value, place) if path.len() == 1 => {
                        size.swap(0, value.size());
                        size.bytes += ITEM_BYTES + key.bytes().len();
                        table.put_back(key.clone(), value, place);
                        return Edit::Remove;
                    }
                    _ => (table.place(key).map(|place| &mut table.cells[place]), size),
                }
            }
            _ => unreachable!("the path fits"),
        };
        let item = item.expect("the path fits");
        let old_bytes = item.size().bytes;
        let undo = match edit {
            Edit::Replace(value) if path.len() == 1 => Edit::Replace(std::mem::replace(item, value)),
            edit => item.edit(&path[1..], edit),
        };
        size.swap(old_bytes, item.size());
        undo
    }
}

#[inline(always)]
fn cheaply_owned<T: Clone>(shared: &mut Arc<T>, length: impl FnOnce(&T) -> usize) -> Option<&mut T> {
    const FEW: usize = 16;
    #[cold]
    fn copied<T: Clone>(shared: &mut Arc<T>) -> &mut T {
        Arc::make_mut(shared)
    }
    match shared.is_unique() {
        true => Arc::get_mut(shared),
        false if length(shared) <= FEW => Some(copied(shared)),
        false => None,
    }
}

impl List {
    /// Whether the two share their items.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for List {
    type Target = [Value];
    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.0.0
    }
}

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> Self {
        let size = Size::of(&items, 0);
        Self(Arc::new((items, size)))
    }
}

impl<const N: usize> From<[Value; N]> for List {
    fn from(items: [Value; N]) -> Self {
        Vec::from(items).into()
    }
}

impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || **self == **other
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl Map {
    #[inline(always)]
    pub fn size(&self) -> Size {
        self.1
    }
}

impl Deref for Map {
    type Target = Table<Value>;
    #[inline(always)]
    fn deref(&self) -> &Table<Value> {
        &self.0
    }
}

impl From<Table<Value>> for Map {
    fn from(table: Table<Value>) -> Self {
        let size = Size::of(&table.cells, table.unsorted_keys().iter().map(|key| key.bytes().len()).sum());
        Self(table, size)
    }
}

impl FromIterator<(String, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(entries: I) -> Self {
        Table::from_iter(entries).into()
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        let mut entries = self.unsorted_keys().iter().zip(&self.cells);
        std::ptr::eq(self, other)
            || (self.len() == other.len() && entries.all(|(key, value)| other.find(key) == Some(value)))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trail_holds_three_places_up_to_its_largest() {
        let (mut trail, largest) = (Trail::START, Trail::MASK as usize - 1);
        assert_eq!(trail.push(largest + 1), None);
        assert_eq!([0, largest, 0, 0].map(|place| trail.push(place).is_some()), [true, true, true, false]);
        assert_eq!(Vec::from_iter(trail.places()), [0, largest, 0]);
    }
}
