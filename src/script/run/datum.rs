//! A value as a running script holds it, in 16 bytes.
//!
//! Arrays and maps are shared until one of their holders changes them. One that is read from a
//! field stays in the field's form, as `Kept`, so reading it copies nothing.

use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, ImmutableString};

use crate::world::{EntityId, Key, KindId, List, SharedMap, Short, Table, Value};

#[derive(Clone, Default)]
pub enum Datum {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Char(char),
    /// The slot where it was last seen, which saves a search, and its id.
    Entity(u32, EntityId),
    /// The run-wide fields of a script that has no entities.
    State(KindId),
    Short(Short),
    /// Text that is too long to be `Short`.
    Long(Arc<String>),
    Array(Rc<Array>),
    Map(Rc<Map>),
    KeptArray(List),
    KeptMap(SharedMap),
    Closure(Rc<Closure>),
    /// A variable that a closure shares. No expression has this as its value.
    Shared(Rc<Shared>),
    /// Anything that only Rhai's library knows, such as a range.
    Foreign(Rc<Dynamic>),
}

#[derive(Clone, Default)]
pub struct Array(pub Vec<Datum>);

#[derive(Clone, Default)]
pub struct Map(pub Table<Datum>);

/// A function by name, and its first arguments. As in Rhai, the file that calls it looks it up.
#[derive(Clone)]
pub struct Closure {
    pub name: ImmutableString,
    pub curried: Array,
    /// The number of the script in which it was last found, and its place there.
    pub found: Cell<(u64, usize)>,
}

impl Closure {
    pub fn new(name: ImmutableString, curried: Vec<Datum>) -> Self {
        Self { name, curried: Array(curried), found: Cell::default() }
    }

    pub fn named(name: ImmutableString) -> Datum {
        Datum::Closure(Rc::new(Self::new(name, Vec::new())))
    }
}

#[derive(Default)]
pub struct Shared {
    /// Once Rhai has seen the variable, this is a `Foreign` that holds Rhai's shared form of it.
    pub value: RefCell<Datum>,
    /// True while one of its methods runs.
    pub is_lent: Cell<bool>,
}

impl Datum {
    /// Whether it can be overwritten without being dropped.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        use Datum::*;
        matches!(self, Nothing | Bool(_) | Int(_) | Float(_) | Char(_) | Entity(..) | State(_) | Short(_))
    }

    /// Assigns, with no call unless there is something to free.
    #[inline(always)]
    pub fn set(&mut self, value: Self) {
        // A value that could be dropped while unwinding would have to live in memory.
        let value = std::mem::ManuallyDrop::new(value);
        self.release();
        std::mem::forget(std::mem::replace(self, std::mem::ManuallyDrop::into_inner(value)));
    }

    /// `*self = from.clone()`, without a stop in memory for the commonest values.
    #[inline(always)]
    pub fn copy(&mut self, from: &Self) {
        match *from {
            Self::Int(number) => self.set(Self::Int(number)),
            Self::Entity(slot, id) => self.set(Self::Entity(slot, id)),
            Self::Map(ref map) => self.set(Self::Map(map.clone())),
            _ => self.set(from.clone()),
        }
    }

    /// `*self = from.into()`, in the same way.
    #[inline(always)]
    pub fn copy_kept(&mut self, from: &Value) {
        match *from {
            Value::Int(number) => self.set(Self::Int(number)),
            Value::Map(ref map) => self.set(Self::KeptMap(map.clone())),
            _ => self.set(from.into()),
        }
    }

    /// Lets go of whatever it holds.
    #[inline(always)]
    pub fn release(&mut self) {
        if !self.is_plain() {
            self.free();
        }
    }

    #[cold]
    #[inline(never)]
    fn free(&mut self) {
        match self.take() {
            Self::Array(array) => Array::recycle(array),
            Self::Map(map) => drop(map),
            Self::KeptMap(map) => drop(map),
            other => drop(other),
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::Nothing)
    }

    #[inline(always)]
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    #[inline(always)]
    pub fn whole(&self) -> Option<i64> {
        if let Self::Int(number) = *self { Some(number) } else { None }
    }

    #[inline(always)]
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Float(number) => Some(number),
            Self::Int(number) => Some(number as f64),
            _ => None,
        }
    }

    #[inline]
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Short(short) => Some(short.as_str()),
            Self::Long(long) => Some(long),
            _ => None,
        }
    }

    /// A text's bytes, which are cheaper to get than the text.
    #[inline]
    pub fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Short(short) => Some(short.bytes()),
            Self::Long(long) => Some(long.as_bytes()),
            _ => None,
        }
    }

    /// Whether it is the very same value, as far as that shows without a walk.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::KeptArray(ours), Self::KeptArray(theirs)) => ours.is(theirs),
            (Self::KeptMap(ours), Self::KeptMap(theirs)) => SharedMap::ptr_eq(ours, theirs),
            (Self::Int(ours), Self::Int(theirs)) => ours == theirs,
            (Self::Float(ours), Self::Float(theirs)) => ours.to_bits() == theirs.to_bits(),
            (Self::Bool(ours), Self::Bool(theirs)) => ours == theirs,
            (Self::Char(ours), Self::Char(theirs)) => ours == theirs,
            (Self::Entity(_, ours), Self::Entity(_, theirs)) => ours == theirs,
            (Self::Nothing, Self::Nothing) => true,
            _ => self.bytes().is_some() && self.bytes() == other.bytes(),
        }
    }

    /// An array's items, for changing. They are copied first if anything else holds them.
    pub fn items_mut(&mut self) -> Option<&mut Vec<Datum>> {
        if let Self::KeptArray(_) = self {
            *self = Self::Array(self.array()?);
        }
        if let Self::Array(items) = self { Some(&mut Rc::make_mut(items).0) } else { None }
    }

    /// The same for a map.
    pub fn entries_mut(&mut self) -> Option<&mut Table<Datum>> {
        if let Self::KeptMap(_) = self {
            *self = Self::Map(self.map()?);
        }
        if let Self::Map(map) = self { Some(&mut Rc::make_mut(map).0) } else { None }
    }

    /// An array's items. A kept array is copied, one level deep.
    pub fn array(&self) -> Option<Rc<Array>> {
        match self {
            Self::Array(items) => Some(items.clone()),
            Self::KeptArray(items) => Some(Rc::new(Array(items.iter().map(Self::from).collect()))),
            _ => None,
        }
    }

    /// A map's entries. A kept map is copied, one level deep.
    pub fn map(&self) -> Option<Rc<Map>> {
        match self {
            Self::Map(map) => Some(map.clone()),
            Self::KeptMap(map) => Some(Rc::new(Map(map.with(map.cells.iter().map(Self::from).collect())))),
            _ => None,
        }
    }

    /// How many items an array has.
    #[inline(always)]
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Array(items) => Some(items.0.len()),
            Self::KeptArray(items) => Some(items.len()),
            _ => None,
        }
    }

    /// One item of an array.
    #[inline]
    pub fn item(&self, index: usize) -> Option<Self> {
        match self {
            Self::Array(items) => items.0.get(index).cloned(),
            Self::KeptArray(items) => items.get(index).map(Self::from),
            _ => None,
        }
    }

    /// As `type_of` gives it.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Nothing | Self::Shared(_) => "()",
            Self::Bool(_) => "bool",
            Self::Int(_) => "i64",
            Self::Float(_) => "f64",
            Self::Char(_) => "char",
            Self::Entity(..) => "entity",
            Self::State(_) => "state",
            Self::Short(_) | Self::Long(_) => "string",
            Self::Array(_) | Self::KeptArray(_) => "array",
            Self::Map(_) | Self::KeptMap(_) => "map",
            Self::Closure(_) => "Fn",
            Self::Foreign(value) => value.type_name(),
        }
    }

    /// What sort of value it is, in a student's words.
    pub fn sort(&self) -> &'static str {
        super::convert::sort_named(self.type_name())
    }
}

impl From<&Value> for Datum {
    #[inline]
    fn from(value: &Value) -> Self {
        match value {
            Value::Nothing => Self::Nothing,
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Int(number) => Self::Int(*number),
            Value::Float(number) => Self::Float(*number),
            Value::Text(text) => Self::from(&**text),
            // Until an entity is removed, ids and slots run in step.
            Value::Entity(id) => Self::Entity(id.wrapping_sub(1) as u32, *id),
            Value::Array(items) => Self::KeptArray(items.clone()),
            Value::Map(map) => Self::KeptMap(map.clone()),
        }
    }
}

macro_rules! datum_from {
    ($($source:ty: |$value:pat_param| $datum:expr;)*) => {$(
        impl From<$source> for Datum {
            #[inline]
            fn from($value: $source) -> Self {
                $datum
            }
        }
    )*};
}

datum_from! {
    (): |()| Self::Nothing;
    bool: |truth| Self::Bool(truth);
    i64: |number| Self::Int(number);
    f64: |number| Self::Float(number);
    &str: |text| Key::from(text).into();
    String: |text| Short::new(&text).map_or_else(|| Self::Long(Arc::new(text)), Self::Short);
    Key: |key| match key {
        Key::Short(short) => Self::Short(short),
        Key::Long(long) => Self::Long(long),
    };
    Vec<Datum>: |items| Self::Array(Rc::new(Array(items)));
    Table<Datum>: |table| Self::Map(Rc::new(Map(table)));
}

impl FromIterator<Datum> for Datum {
    fn from_iter<I: IntoIterator<Item = Datum>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

thread_local!(static SPARE: RefCell<Vec<Rc<Array>>> = const { RefCell::new(Vec::new()) });

impl Array {
    /// Small arrays such as `[x, y]` come and go so often that some are kept for use again.
    const SMALL: usize = 4;
    const SPARES: usize = 64;

    /// An empty array that nothing else holds.
    #[inline]
    pub fn fresh() -> Rc<Self> {
        SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten().unwrap_or_default()
    }

    #[inline(always)]
    fn recycle(mut array: Rc<Self>) {
        if let Some(items) = Rc::get_mut(&mut array).filter(|items| items.capacity() <= Self::SMALL)
            && items.iter().all(Datum::is_plain)
        {
            while let Some(item) = items.pop() {
                std::mem::forget(item);
            }
            let _ = SPARE.try_with(|spare| {
                let mut spare = spare.borrow_mut();
                if spare.len() < Self::SPARES {
                    spare.push(array);
                }
            });
        }
    }

    /// Adds values, and leaves behind only those that hold nothing.
    #[inline(always)]
    pub fn move_in(&mut self, values: &mut [Datum]) {
        if self.0.capacity() == 0 && values.len() > 1 {
            self.0.reserve_exact(values.len());
        }
        for value in values {
            match *value {
                Datum::Int(number) => self.0.push(Datum::Int(number)),
                Datum::Float(number) => self.0.push(Datum::Float(number)),
                _ if value.is_plain() => self.0.push(value.clone()),
                _ => self.0.push(value.take()),
            }
        }
    }
}

impl Deref for Array {
    type Target = Vec<Datum>;
    #[inline(always)]
    fn deref(&self) -> &Vec<Datum> {
        &self.0
    }
}

impl DerefMut for Array {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<Datum> {
        &mut self.0
    }
}

impl Deref for Map {
    type Target = Table<Datum>;
    #[inline(always)]
    fn deref(&self) -> &Table<Datum> {
        &self.0
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        release(&mut self.0);
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        release(&mut self.0.cells);
    }
}

/// Frees items. Those that lie deep wait in a list, so that no value is too deep to drop.
fn release(items: &mut Vec<Datum>) {
    const AT_ONCE: usize = 16;
    thread_local! {
        static DEPTH: Cell<usize> = const { Cell::new(0) };
        static WAITING: RefCell<Vec<Vec<Datum>>> = const { RefCell::new(Vec::new()) };
    }
    if items.iter().all(Datum::is_plain) {
        return;
    }
    let depth = DEPTH.get();
    if depth >= AT_ONCE {
        return WAITING.with_borrow_mut(|waiting| waiting.push(std::mem::take(items)));
    }
    DEPTH.set(depth + 1);
    items.clear();
    while depth == 0
        && let Some(deep) = WAITING.try_with(|waiting| waiting.borrow_mut().pop()).ok().flatten()
    {
        drop(deep);
    }
    DEPTH.set(depth);
}
