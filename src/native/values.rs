//! Copies values across the boundary.

use std::any::Any;

use super::abi;
use crate::base::{Outcome, Problem, limits};
use crate::script::library::Item;
use crate::world::{KindId, SharedMap, Value};

/// Owns the text and arrays that a plugin has been shown, until its hook returns.
#[derive(Default)]
pub struct Loans(Vec<Box<dyn Any>>);

impl Loans {
    fn keep<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let pointer = items.as_ptr();
        self.0.push(Box::new(items));
        pointer
    }

    pub fn lend(&mut self, item: &Item) -> abi::Value {
        match item {
            Item::Value(value) => self.value(value),
            Item::State(kind) => abi::Value { sort: abi::STATE, integer: *kind as i64, ..Default::default() },
        }
    }

    fn text(&mut self, text: &str) -> abi::Value {
        let bytes = self.keep([text.as_bytes(), &[0]].concat());
        abi::Value { sort: abi::TEXT, count: text.len(), text: bytes, ..Default::default() }
    }

    fn list(&mut self, sort: u32, items: Vec<abi::Value>) -> abi::Value {
        abi::Value { sort, count: items.len(), items: self.keep(items), ..Default::default() }
    }

    fn value(&mut self, value: &Value) -> abi::Value {
        let plain = |sort, integer, number| abi::Value { sort, integer, number, ..Default::default() };
        match value {
            Value::Nothing => plain(abi::NOTHING, 0, 0.0),
            Value::Bool(truth) => plain(abi::BOOL, i64::from(*truth), 0.0),
            Value::Int(whole) => plain(abi::INTEGER, *whole, *whole as f64),
            Value::Float(number) => plain(abi::NUMBER, 0, *number),
            Value::Entity(id) => plain(abi::ENTITY, *id as i64, 0.0),
            Value::Text(text) => self.text(text),
            Value::Array(items) => {
                let items = items.iter().map(|item| self.value(item)).collect();
                self.list(abi::ARRAY, items)
            }
            Value::Map(map) => {
                let items = map.iter().flat_map(|(key, item)| [self.text(key), self.value(item)]).collect();
                self.list(abi::MAP, items)
            }
        }
    }
}

/// # Safety
/// The pointers in `value` are as the header describes.
pub unsafe fn take(value: &abi::Value) -> Outcome<Item> {
    match value.sort {
        abi::STATE => Ok(Item::State(value.integer as KindId)),
        _ => unsafe { copy(value, 0, &mut limits::STEP_MEMORY.clone()) }.map(Item::Value),
    }
}

unsafe fn copy(value: &abi::Value, depth: usize, room: &mut usize) -> Outcome<Value> {
    let wrong = |what: String| Problem::script(format!("the plugin gave {what}"));
    let bytes = match value.sort {
        abi::TEXT => value.count,
        abi::ARRAY | abi::MAP => value.count.saturating_mul(size_of::<Value>()),
        _ => 0,
    };
    *room = room.checked_sub(bytes).ok_or_else(|| {
        wrong(format!("a value past the memory limit of {} MB in one step", limits::STEP_MEMORY / limits::MB))
    })?;
    Ok(match value.sort {
        abi::NOTHING => Value::Nothing,
        abi::BOOL => Value::Bool(value.integer != 0),
        abi::INTEGER => Value::Int(value.integer),
        abi::NUMBER => Value::Float(value.number),
        abi::ENTITY => Value::Entity(value.integer as _),
        abi::TEXT => String::from_utf8_lossy(unsafe { abi::items(value.text, value.count) }).as_ref().into(),
        abi::ARRAY | abi::MAP if depth >= limits::VALUE_NESTING => {
            return Err(wrong(format!("a value past the nesting limit of {}", limits::VALUE_NESTING)));
        }
        abi::ARRAY | abi::MAP => {
            let items = unsafe { abi::items(value.items, value.count) }.iter();
            let items: Vec<Value> =
                items.map(|item| unsafe { copy(item, depth + 1, room) }).collect::<Outcome<_>>()?;
            if value.sort == abi::ARRAY {
                return Ok(Value::Array(items.into()));
            }
            let entry = |pair: &[Value]| match pair {
                [Value::Text(key), item] => Ok((key.to_string(), item.clone())),
                _ => Err(wrong("a map that is not text keys and values by turns".to_string())),
            };
            Value::Map(SharedMap::new(items.chunks(2).map(entry).collect::<Outcome<_>>()?))
        }
        abi::STATE => return Err(wrong("a script's state inside an array or a map".to_string())),
        other => return Err(wrong(format!("a value of the unknown type {other}"))),
    })
}
