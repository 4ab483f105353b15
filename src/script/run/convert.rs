//! Moves values between Rhai and the world, and names them in a student's words.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use crate::base::{Outcome, Problem, limits};
use crate::world::{EntityId, KindId, Slot, Value};

/// An entity, as a script holds it.
#[derive(Debug, Clone, Copy)]
pub struct Handle {
    pub id: EntityId,
    /// Where it was last seen, which saves a search.
    pub slot: Slot,
}

/// The run-wide fields of a script that has no entities.
#[derive(Debug, Clone, Copy)]
pub struct State(pub KindId);

const ITEM_BYTES: usize = 16;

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

/// A value that is to be stored in a field or a setting.
#[inline]
pub fn to_value(value: &Dynamic) -> Outcome<Value> {
    match value.as_int() {
        Ok(number) => Ok(Value::Int(number)),
        Err(_) => to_value_within(value, limits::VALUE_BYTES),
    }
}

pub fn to_value_within(value: &Dynamic, bytes: usize) -> Outcome<Value> {
    Reader { limit: bytes, used: 0 }.read(value, 0)
}

struct Reader {
    limit: usize,
    used: usize,
}

impl Reader {
    fn take(&mut self, bytes: usize) -> Outcome {
        self.used += bytes;
        // One verb can be given the same shared text a million times.
        crate::script::sandbox::meter::check_memory()?;
        if self.used > self.limit {
            let most = self.limit / limits::MB;
            return Err(Problem::limit(format!("this value is past the size limit of {most} MB"))
                .fix("look for an array or text that keeps growing"));
        }
        Ok(())
    }

    fn read(&mut self, value: &Dynamic, depth: usize) -> Outcome<Value> {
        if let Ok(number) = value.as_int() {
            Ok(Value::Int(number))
        } else if let Ok(number) = value.as_float() {
            Ok(Value::Float(number))
        } else if let Ok(truth) = value.as_bool() {
            Ok(Value::Bool(truth))
        } else if value.is_unit() {
            Ok(Value::Nothing)
        } else if let Ok(letter) = value.as_char() {
            Ok(Value::Text(letter.to_string().into()))
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.take(text.len())?;
            Ok(Value::Text(text.as_str().into()))
        } else if let Some(handle) = value.read_lock::<Handle>() {
            Ok(Value::Entity(handle.id))
        } else if depth >= limits::VALUE_NESTING {
            Err(too_deep())
        } else if let Some(items) = value.read_lock::<Array>() {
            self.take(items.len() * ITEM_BYTES)?;
            let items: Outcome<Vec<Value>> = items.iter().map(|item| self.read(item, depth + 1)).collect();
            Ok(Value::Array(items?.into()))
        } else if let Some(map) = value.read_lock::<Map>() {
            let mut values = BTreeMap::new();
            for (key, item) in map.iter() {
                self.take(ITEM_BYTES + key.len())?;
                values.insert(key.to_string(), self.read(item, depth + 1)?);
            }
            Ok(Value::Map(Arc::new(values)))
        } else {
            Err(Problem::script(format!("{} cannot be stored", sort_of(value)))
                .fix("store a number, text, true or false, an entity, an array or a map"))
        }
    }
}

pub fn too_deep() -> Problem {
    Problem::limit(format!(
        "this value is past the nesting limit of {} arrays or maps inside each other",
        limits::VALUE_NESTING
    ))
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

/// Writes a value as `print` shows it, giving up with `…` at a size or depth that nobody reads.
pub fn show(value: &Dynamic) -> String {
    let mut text = String::new();
    match crate::script::sandbox::meter::check_memory() {
        Ok(()) => show_into(&mut text, value, 0),
        Err(_) => text.push('…'),
    }
    text
}

fn show_into(text: &mut String, value: &Dynamic, depth: usize) {
    let mut list = |open: &str, items: &mut dyn Iterator<Item = (Option<&str>, &Dynamic)>, close: char| {
        text.push_str(open);
        for (index, (key, item)) in items.enumerate() {
            text.push_str(if index > 0 { ", " } else { "" });
            if text.len() > limits::VALUE_BYTES || depth >= limits::VALUE_NESTING {
                text.push('…');
                break;
            }
            text.extend(key.map(|key| format!("{key:?}: ")));
            show_into(text, item, depth + 1);
        }
        text.push(close);
    };
    if let Some(items) = value.read_lock::<Array>() {
        list("[", &mut items.iter().map(|item| (None, item)), ']');
    } else if let Some(map) = value.read_lock::<Map>() {
        list("#{", &mut map.iter().map(|(key, item)| (Some(key.as_str()), item)), '}');
    } else if let Some(handle) = value.read_lock::<Handle>() {
        let _ = write!(text, "entity {}", handle.id);
    } else if let Some(problem) = value.read_lock::<Problem>() {
        text.push_str(&problem.message);
    } else if value.is_fnptr() || value.is::<State>() {
        text.push_str(sort_of(value));
    } else if depth == 0 && value.is_string() {
        let _ = write!(text, "{value}");
    } else if let Ok(long) = value.as_immutable_string_ref()
        && let Some((end, _)) = long.char_indices().nth(limits::VALUE_BYTES)
    {
        let _ = write!(text, "{:?}…", &long[..end]);
    } else {
        let _ = write!(text, "{value:?}");
    }
}
