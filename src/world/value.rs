//! What a field or a setting can hold.

use std::fmt;
use std::sync::Arc;

use super::{EntityId, List, SharedMap};

#[derive(Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    Entity(EntityId),
    Array(List),
    Map(SharedMap),
}

impl Clone for Value {
    /// Numbers come first, since whole arrays of them are copied.
    #[inline]
    fn clone(&self) -> Self {
        #[inline(never)]
        fn held(value: &Value) -> Value {
            match value {
                Value::Text(text) => Value::Text(text.clone()),
                Value::Entity(id) => Value::Entity(*id),
                Value::Array(items) => Value::Array(items.clone()),
                Value::Map(map) => Value::Map(map.clone()),
                _ => Value::Nothing,
            }
        }
        self.scalar().map_or_else(|| held(self), Self::from)
    }
}

/// A value that holds nothing, and so is simply copied.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scalar {
    Bool(bool),
    Int(i64),
    Float(f64),
}

impl From<Scalar> for Value {
    #[inline(always)]
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool(truth) => Self::Bool(truth),
            Scalar::Int(number) => Self::Int(number),
            Scalar::Float(number) => Self::Float(number),
        }
    }
}

impl Value {
    #[inline(always)]
    pub fn scalar(&self) -> Option<Scalar> {
        match *self {
            Self::Int(number) => Some(Scalar::Int(number)),
            Self::Float(number) => Some(Scalar::Float(number)),
            Self::Bool(truth) => Some(Scalar::Bool(truth)),
            _ => None,
        }
    }

    /// It must be a scalar already, so that there is nothing to drop.
    #[inline(always)]
    pub fn put_scalar(&mut self, scalar: Scalar) {
        std::mem::forget(std::mem::replace(self, scalar.into()));
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(n) => Some(n as f64),
            Self::Float(n) => Some(n),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Reads `[x, y]`.
    pub fn point(&self) -> Option<(f64, f64)> {
        let Self::Array(pair) = self else { return None };
        let [x, y] = &pair[..] else { return None };
        x.number().zip(y.number()).filter(|(x, y)| x.is_finite() && y.is_finite())
    }

    /// Equal as a test means it: numbers within 1e-9, whether whole or not.
    pub fn is_close_to(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Array(a), Self::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.is_close_to(b))
            }
            (Self::Map(a), Self::Map(b)) => {
                a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| a.is_close_to(b))
            }
            _ => {
                self == other || self.number().zip(other.number()).is_some_and(|(a, b)| (a - b).abs() <= 1e-9)
            }
        }
    }

    /// What sort of value it is, in a student's words.
    pub fn sort(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing, `()`",
            Self::Bool(_) => "true or false",
            Self::Int(_) | Self::Float(_) => "a number",
            Self::Text(_) => "text",
            Self::Entity(_) => "an entity",
            Self::Array(_) => "an array",
            Self::Map(_) => "a map",
        }
    }

    /// The value as a player reads it: text has no quotes.
    pub fn label(&self) -> String {
        self.text().map_or_else(|| self.to_string(), str::to_string)
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Nothing => serde_json::Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Int(value) => (*value).into(),
            Self::Float(value) => (*value).into(),
            Self::Text(text) => text.as_ref().into(),
            Self::Entity(id) => serde_json::json!({ "$entity": id }),
            Self::Array(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(map) => map.iter().map(|(key, value)| (key.clone(), value.to_json())).collect(),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// Writes the value as it would be written in a script.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("()"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Text(text) => write!(f, "{}", serde_json::Value::from(text.as_ref())),
            Self::Entity(id) => write!(f, "entity {id}"),
            Self::Array(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Map(map) if map.is_empty() => f.write_str("#{}"),
            Self::Map(map) => {
                let pair = |(key, value): (&String, &Self)| {
                    let bare = key.starts_with(|c: char| c.is_ascii_alphabetic())
                        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
                    if bare {
                        format!("{key}: {value}")
                    } else {
                        format!("{}: {value}", Self::from(key.as_str()))
                    }
                };
                write!(f, "#{{ {} }}", map.iter().map(pair).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
