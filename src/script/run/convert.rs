//! Moves values between scripts, Rhai and the world, and names them in a student's words.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

use super::datum::{Closure, Datum, Shared};
use crate::base::{Outcome, Problem, limits};
use crate::script::sandbox::meter::check_memory;
use crate::world::{EntityId, ITEM_BYTES, KindId, SharedMap, Slot, Table, Value};

/// An entity, as Rhai holds it.
#[derive(Debug, Clone, Copy)]
pub struct Handle {
    pub id: EntityId,
    /// Where it was last seen, which saves a search.
    pub slot: Slot,
}

/// The run-wide fields of a script that has no entities.
#[derive(Debug, Clone, Copy)]
pub struct State(pub KindId);

pub fn to_dynamic(value: &Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Bool(value) => (*value).into(),
        Value::Int(value) => (*value).into(),
        Value::Float(value) => (*value).into(),
        Value::Text(text) => text.as_ref().into(),
        Value::Entity(id) => Dynamic::from(Handle { id: *id, slot: 0 }),
        Value::Array(items) => Dynamic::from_array(items.iter().map(to_dynamic).collect()),
        Value::Map(map) => {
            Dynamic::from_map(map.iter().map(|(key, value)| (key.into(), to_dynamic(value))).collect())
        }
    }
}

/// Checks the limits on the way into a part of a value. Shared parts become many copies.
fn deeper(depth: usize) -> Outcome<usize> {
    check_memory()?;
    if depth < limits::LIBRARY_NESTING { Ok(depth + 1) } else { Err(past_nesting(limits::LIBRARY_NESTING)) }
}

impl Datum {
    /// A copy for Rhai.
    pub fn export(&self) -> Outcome<Dynamic> {
        self.export_at(0)
    }

    fn export_at(&self, depth: usize) -> Outcome<Dynamic> {
        let all = |items: &[Datum]| {
            let depth = deeper(depth)?;
            items.iter().map(|item| item.export_at(depth)).collect::<Outcome<rhai::Array>>()
        };
        Ok(match self {
            Self::Nothing => Dynamic::UNIT,
            Self::Bool(truth) => (*truth).into(),
            Self::Int(number) => (*number).into(),
            Self::Float(number) => (*number).into(),
            Self::Char(letter) => (*letter).into(),
            Self::Entity(slot, id) => Dynamic::from(Handle { id: *id, slot: *slot as Slot }),
            Self::State(kind) => Dynamic::from(State(*kind)),
            Self::Short(short) => short.as_str().into(),
            Self::Long(long) => check_memory().map(|()| long.as_str().into())?,
            Self::Array(items) => all(items)?.into(),
            Self::Map(map) => {
                let keys = map.unsorted_keys().iter().map(|key| key.as_str().into());
                Dynamic::from_map(keys.zip(all(&map.cells)?).collect())
            }
            Self::KeptArray(items) => deeper(depth).map(|_| to_dynamic(&Value::Array(items.clone())))?,
            Self::KeptMap(map) => deeper(depth).map(|_| to_dynamic(&Value::Map(map.clone())))?,
            Self::Closure(closure) => {
                let mut function = super::engine::pointer_to(&closure.name)?;
                function.set_curry(all(&closure.curried)?);
                function.into()
            }
            Self::Shared(shared) => shared.export_at(depth)?,
            Self::Foreign(value) => Dynamic::clone(value),
        })
    }

    /// A copy of one of Rhai's values.
    pub fn import(value: &Dynamic) -> Outcome<Self> {
        Self::import_at(value, 0)
    }

    fn import_at(value: &Dynamic, depth: usize) -> Outcome<Self> {
        Ok(if let Ok(number) = value.as_int() {
            Self::Int(number)
        } else if let Ok(number) = value.as_float() {
            Self::Float(number)
        } else if let Ok(truth) = value.as_bool() {
            Self::Bool(truth)
        } else if value.is_unit() {
            Self::Nothing
        } else if let Ok(letter) = value.as_char() {
            Self::Char(letter)
        } else if let Ok(text) = value.as_immutable_string_ref() {
            check_memory().map(|()| text.as_str().into())?
        } else if let Some(handle) = value.read_lock::<Handle>() {
            Self::Entity(handle.slot as u32, handle.id)
        } else if let Some(state) = value.read_lock::<State>() {
            Self::State(state.0)
        } else if let Some(items) = value.read_lock::<rhai::Array>() {
            let depth = deeper(depth)?;
            items.iter().map(|item| Self::import_at(item, depth)).collect::<Outcome<_>>()?
        } else if let Some(map) = value.read_lock::<rhai::Map>() {
            let (depth, mut table) = (deeper(depth)?, Table::default());
            for (key, item) in map.iter() {
                table.add(key.as_str().into(), Self::import_at(item, depth)?);
            }
            table.into()
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            let depth = deeper(depth)?;
            let curried = function.iter_curry().map(|item| match item.is_shared() {
                true => Ok(Self::Shared(Rc::new(Shared::new(Self::Foreign(Rc::new(item.clone())))))),
                false => Self::import_at(item, depth),
            });
            Self::Closure(Rc::new(Closure::new(function.fn_name().into(), curried.collect::<Outcome<_>>()?)))
        } else {
            Self::Foreign(Rc::new(value.flatten_clone()))
        })
    }

    /// Whether a literal of at most this size could be it, and the bytes that were looked at.
    pub fn could_be_written(&self, most: usize) -> (bool, usize) {
        let (mut waiting, mut bytes) = (vec![self.clone()], 0);
        while let Some(value) = waiting.pop() {
            let before = waiting.len();
            if let Some(items) = value.array() {
                waiting.extend_from_slice(&items);
            } else if let Some(map) = value.map() {
                let keys = map.unsorted_keys().iter().map(|key| key.bytes().len());
                bytes += keys.fold(0, usize::saturating_add).min(most);
                waiting.extend_from_slice(&map.cells);
            }
            bytes += value.bytes().map_or(0, <[u8]>::len) + (waiting.len() - before) * ITEM_BYTES;
            let has_no_literal = match &value {
                Self::Foreign(other) => !other.is::<Range<i64>>() && !other.is::<RangeInclusive<i64>>(),
                other => matches!(other, Self::Entity(..) | Self::State(_) | Self::Closure(_)),
            };
            if bytes >= most || has_no_literal {
                return (false, bytes);
            }
        }
        (true, bytes)
    }

    /// The form in which it is stored in a field or a setting.
    #[inline]
    pub fn to_value(&self) -> Outcome<Value> {
        self.to_value_within(limits::VALUE_BYTES)
    }

    #[inline]
    pub fn to_value_within(&self, bytes: usize) -> Outcome<Value> {
        Reader { limit: bytes, used: 0 }.read(self, 0)
    }
}

impl Shared {
    pub fn new(value: Datum) -> Self {
        Self { value: value.into(), is_lent: false.into() }
    }

    /// Its value, unless that takes more than a look.
    #[inline]
    pub fn own_value(&self) -> Option<Datum> {
        match &*self.value.borrow() {
            Datum::Foreign(_) => None,
            value => (!self.is_lent.get()).then(|| value.clone()),
        }
    }

    pub fn get(&self) -> Outcome<Datum> {
        self.exported().map_or_else(|| Ok(self.value.borrow().clone()), |value| Datum::import(&value))
    }

    /// Moves the value out, until it is `put` back.
    pub fn take(&self) -> Outcome<Datum> {
        self.exported().map_or_else(|| Ok(self.value.take()), |value| Datum::import(&value))
    }

    pub fn put(&self, value: Datum) -> Outcome {
        match self.exported() {
            Some(mut exported) => {
                let value = value.export()?;
                let mut inside = exported.write_lock::<Dynamic>().ok_or_else(|| {
                    Problem::script("a closure uses the variable that its method was called on")
                })?;
                *inside = value;
            }
            None => drop(self.value.replace(value)),
        }
        Ok(())
    }

    /// Rhai's form of the variable, if it has been handed over.
    fn exported(&self) -> Option<Dynamic> {
        match &*self.value.borrow() {
            Datum::Foreign(value) if value.is_shared() => Some(Dynamic::clone(value)),
            _ => None,
        }
    }

    fn export_at(&self, depth: usize) -> Outcome<Dynamic> {
        if let Some(exported) = self.exported() {
            return Ok(exported);
        }
        // It is handed over before its value is, because the value may hold it.
        let mut exported = Dynamic::UNIT.into_shared();
        let value = self.value.replace(Datum::Foreign(Rc::new(exported.clone())));
        let value = value.export_at(depth)?;
        if let Some(mut inside) = exported.write_lock::<Dynamic>() {
            *inside = value;
        }
        Ok(exported)
    }
}

struct Reader {
    limit: usize,
    used: usize,
}

impl Reader {
    #[inline(always)]
    fn take(&mut self, bytes: usize) -> Outcome {
        self.used = self.used.saturating_add(bytes);
        // One verb can be given the same shared text a million times.
        check_memory()?;
        if self.used > self.limit { Err(self.too_large()) } else { Ok(()) }
    }

    #[cold]
    fn too_large(&self) -> Problem {
        Problem::limit(format!("this value is past the size limit of {} MB", self.limit / limits::MB))
            .fix("look for an array or text that keeps growing")
    }

    #[inline(always)]
    fn read(&mut self, value: &Datum, depth: usize) -> Outcome<Value> {
        Ok(match *value {
            Datum::Int(number) => Value::Int(number),
            Datum::Float(number) => Value::Float(number),
            Datum::Bool(truth) => Value::Bool(truth),
            Datum::Nothing => Value::Nothing,
            Datum::Entity(_, id) => Value::Entity(id),
            _ => return self.read_sized(value, depth),
        })
    }

    fn read_all(&mut self, items: &[Datum], depth: usize) -> Outcome<Vec<Value>> {
        self.take(items.len() * ITEM_BYTES)?;
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            match item {
                // The commonest item of an array that goes back into its field.
                Datum::KeptMap(map) if depth + map.size().depth < limits::VALUE_NESTING => {
                    self.take(map.size().bytes)?;
                    values.push(Value::Map(map.clone()));
                }
                _ => values.push(self.read(item, depth + 1)?),
            }
        }
        Ok(values)
    }

    fn read_sized(&mut self, value: &Datum, depth: usize) -> Outcome<Value> {
        if let Some(text) = value.text() {
            self.take(text.len())?;
            return Ok(text.into());
        }
        let kept = match value {
            Datum::Char(letter) => return Ok(Value::from(&*letter.encode_utf8(&mut [0; 4]))),
            _ if depth >= limits::VALUE_NESTING => return Err(too_deep()),
            Datum::Array(items) => return Ok(Value::Array(self.read_all(items, depth)?.into())),
            Datum::Map(map) => {
                self.take(map.unsorted_keys().iter().map(|key| key.bytes().len()).sum())?;
                return Ok(Value::Map(SharedMap::new(map.with(self.read_all(&map.cells, depth)?).into())));
            }
            Datum::KeptArray(items) => Value::Array(items.clone()),
            Datum::KeptMap(map) => Value::Map(map.clone()),
            _ => {
                return Err(Problem::script(format!("{} cannot be stored", value.sort()))
                    .fix("store a number, text, true or false, an entity, an array or a map"));
            }
        };
        // The depth that it knows may be too high, so look inside before refusing it.
        if depth + kept.size().depth > limits::VALUE_NESTING {
            let opened = value.array().map(Datum::Array).or_else(|| value.map().map(Datum::Map));
            return self.read_sized(&opened.unwrap_or_default(), depth);
        }
        self.take(kept.size().bytes).map(|()| kept)
    }
}

pub fn too_deep() -> Problem {
    past_nesting(limits::VALUE_NESTING)
}

fn past_nesting(most: usize) -> Problem {
    let most = crate::base::text::grouped(most as u64);
    Problem::limit(format!("this value is past the nesting limit of {most} arrays or maps inside each other"))
        .fix("look for an array or map that is put inside itself again and again")
}

pub fn number(value: &Dynamic) -> Option<f64> {
    value.as_float().ok().or_else(|| value.as_int().ok().map(|number| number as f64))
}

pub fn sort_of(value: &Dynamic) -> &'static str {
    sort_named(value.type_name())
}

/// A student's words for a type that Rhai or Rust has named.
pub fn sort_named(name: &str) -> &'static str {
    let has = |part: &str| name.contains(part);
    match name.trim() {
        "()" => "nothing, `()`",
        "i64" | "int" | "integer" => "a whole number",
        "f64" | "float" => "a decimal number",
        "number" => "a number",
        "bool" => "true or false",
        "char" => "a character",
        "array" => "an array",
        "map" => "a map",
        "Fn" => "a function",
        _ if has("string") || has("String") => "text",
        _ if has("entity") || has("Handle") => "an entity",
        _ if has("state") || has("State") => "a script's state",
        _ if has("error") || has("Problem") => "an error",
        _ if has("range") || has("Range") => "a range",
        _ => "another sort of value",
    }
}

/// Writes one of Rhai's values as `print` shows it.
pub fn show(value: &Dynamic) -> String {
    Datum::import(value).map_or_else(|_| "…".to_string(), |value| value.show())
}
