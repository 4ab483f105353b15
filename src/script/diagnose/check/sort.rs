//! What is certain about a value, and whether Rhai's own functions take it.

use rhai::{Dynamic, EvalAltResult};

use super::Checker;
use crate::world::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Unknown,
    /// Made by the host or the game, so it has only the fields that they know.
    FromGame,
    /// The `this` of one of the file's hooks.
    Own,
    Whole,
    Decimal,
    /// Whole or decimal.
    Number,
    Text,
    Truth,
    Array,
    Map,
}

impl Sort {
    /// A level may give a setting another value, but only of the same sort.
    pub fn of_setting(value: &Value) -> Self {
        match value {
            Value::Int(_) | Value::Float(_) => Self::Number,
            Value::Text(_) => Self::Text,
            Value::Bool(_) => Self::Truth,
            Value::Array(_) => Self::Array,
            Value::Map(_) => Self::Map,
            Value::Nothing | Value::Entity(_) => Self::Unknown,
        }
    }

    fn of_result(value: &Dynamic) -> Self {
        match value {
            _ if value.is_int() || value.is_float() => Self::Number,
            _ if value.is_string() => Self::Text,
            _ if value.is_bool() => Self::Truth,
            _ if value.is_array() => Self::Array,
            _ => Self::Unknown,
        }
    }

    /// Rhai's name for its type, if that is certain.
    pub fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::Whole => "i64",
            Self::Decimal => "f64",
            Self::Number => "number",
            Self::Text => "string",
            Self::Truth => "bool",
            Self::Array => "array",
            Self::Map => "map",
            Self::Unknown | Self::FromGame | Self::Own => return None,
        })
    }

    /// Without the difference between whole and decimal.
    pub fn broad(self) -> Self {
        if matches!(self, Self::Whole | Self::Decimal) { Self::Number } else { self }
    }

    fn samples(self) -> &'static [&'static str] {
        match self {
            Self::Whole => &["1"],
            Self::Decimal => &["1.0"],
            Self::Number => &["1", "1.0"],
            Self::Text => &["\"1\""],
            Self::Truth => &["true"],
            Self::Array => &["[1]"],
            Self::Map => &["#{}"],
            Self::Unknown | Self::FromGame | Self::Own => &[],
        }
    }
}

/// More arguments than any of Rhai's own functions takes.
const MOST_SAMPLED: usize = 4;
/// Functions that could wait or hang on a sample, where no meter watches.
const NOT_SAMPLED: [&str; 3] = ["sleep", "exit", "parse_json"];

impl Checker<'_> {
    /// The sort that one of Rhai's operators or functions gives, or `None` if it cannot take these.
    pub(super) fn sample(&mut self, name: &str, sorts: &[Sort]) -> Option<Sort> {
        if sorts.len() > MOST_SAMPLED
            || NOT_SAMPLED.contains(&name)
            || sorts.iter().any(|sort| sort.name().is_none())
        {
            return Some(Sort::Unknown);
        }
        let is_operator = !name.starts_with(char::is_alphabetic);
        let mut lists: Vec<Vec<&str>> = vec![Vec::new()];
        for sort in sorts {
            let longer = |list: &Vec<&'static str>| {
                sort.samples().iter().map(|sample| [&list[..], &[*sample]].concat()).collect::<Vec<_>>()
            };
            lists = lists.iter().flat_map(longer).collect();
        }
        lists.iter().find_map(|list| {
            let code = match list[..] {
                [left, right] if is_operator => format!("let a = {left}; a {name} {right}"),
                _ => format!("{name}({})", list.join(", ")),
            };
            *self.samples.entry(code).or_insert_with_key(|code| match self.sampler.eval::<Dynamic>(code) {
                Ok(value) if is_operator || name == "len" => Some(Sort::of_result(&value)),
                Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => None,
                _ => Some(Sort::Unknown),
            })
        })
    }
}
