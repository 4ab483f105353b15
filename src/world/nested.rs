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
#[derive(Debug, Clone, Copy)]
pub struct Trail {
    places: [u32; 3],
    length: u8,
}

impl Trail {
    pub(super) const START: Self = Self { places: [0; 3], length: 0 };

    /// `None` if it is full.
    #[inline(always)]
    pub fn push(&mut self, place: usize) -> Option<()> {
        *self.places.get_mut(usize::from(self.length))? = place as u32;
        self.length += 1;
        Some(())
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

    /// The items of an array or a map, unless many would have to be copied. Their sizes must not change.
    #[inline(always)]
    pub fn cheap_items_mut(&mut self) -> Option<&mut [Value]> {
        const FEW: usize = 16;
        let is_own = match self {
            Self::Array(List(list)) => list.is_unique(),
            Self::Map(map) => map.is_unique(),
            _ => return None,
        };
        match self {
            _ if !is_own => self.items_mut(FEW),
            Self::Array(List(list)) => Some(&mut Arc::get_mut(list)?.0),
            Self::Map(map) => Some(&mut Arc::get_mut(map)?.0.cells),
            _ => None,
        }
    }

    #[inline(never)]
    fn items_mut(&mut self, most: usize) -> Option<&mut [Value]> {
        match self {
            Self::Array(List(list)) if list.0.len() <= most => Some(&mut Arc::make_mut(list).0),
            Self::Map(map) if map.len() <= most => Some(&mut Arc::make_mut(map).0.cells),
            _ => None,
        }
    }

    /// The item at the end of a trail that fits this value.
    pub(super) fn item_on(&mut self, trail: &Trail) -> &mut Value {
        trail.places[..trail.length.into()].iter().fold(self, |value, &place| {
            &mut value.items_mut(usize::MAX).expect("the trail fits")[place as usize]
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
