//! The sorts of value that an expression may have.

use std::ops::BitOr;

use crate::world::Value;

/// A set of sorts, then those of an array's items, then those of the items' items.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Type([u16; 3]);

const fn bit(index: u8) -> Type {
    Type([1 << index, 0, 0])
}

/// No value at all: nothing is known yet, or the code never gives one.
pub const NEVER: Type = Type([0; 3]);
pub const ANY: Type = Type([u16::MAX; 3]);
pub const NOTHING: Type = bit(0);
pub const TRUTH: Type = bit(1);
pub const WHOLE: Type = bit(2);
pub const DECIMAL: Type = bit(3);
pub const ARRAY: Type = bit(4);
pub const MAP: Type = bit(5);
pub const ENTITY: Type = bit(6);
pub const STATE: Type = bit(7);
pub const FUNCTION: Type = bit(8);
pub const RANGE: Type = bit(9);
// Text that can only be one of a few names.
pub const KIND: Type = bit(10);
pub const ROLE: Type = bit(11);
pub const TYPE_NAME: Type = bit(12);
pub const OUTCOME: Type = bit(13);
pub const COMMAND: Type = bit(14);
pub const TEXT: Type = Type([0b11_1111 << 10, 0, 0]);
pub const NUMBER: Type = WHOLE.or(DECIMAL);

const WORDS: [(Type, &str); 10] = [
    (NUMBER, "a number"),
    (TEXT, "text"),
    (TRUTH, "true or false"),
    (ARRAY, "an array"),
    (MAP, "a map"),
    (ENTITY, "an entity"),
    (STATE, "a script's state"),
    (FUNCTION, "a function"),
    (RANGE, "a range"),
    (NOTHING, "nothing, `()`"),
];

impl BitOr for Type {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.or(other)
    }
}

impl Type {
    pub const fn or(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1], self.0[2] | other.0[2]])
    }

    /// An array of these.
    pub const fn array(self) -> Self {
        Self([ARRAY.0[0], self.0[0], self.0[1]])
    }

    /// What an index or a `for` loop takes out of it.
    pub fn item(self) -> Self {
        let deeper = if self.0[2] & ARRAY.0[0] != 0 { u16::MAX } else { 0 };
        Self([self.0[1], self.0[2], deeper])
            | WHOLE.when(self.may_be(RANGE))
            | TEXT.when(self.may_be(TEXT))
            | ANY.when(self.may_be(MAP | ENTITY | STATE))
    }

    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { NEVER }
    }

    pub fn may_be(self, other: Self) -> bool {
        self.0[0] & other.0[0] != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1], self.0[2]])
    }

    /// Whether it is certainly one of these.
    pub fn is(self, other: Self) -> bool {
        self.0[0] != 0 && self.0[0] & !other.0[0] == 0
    }

    /// The same, leaving aside that it may be `()`.
    pub fn is_some(self, other: Self) -> bool {
        self.without(NOTHING).is(other)
    }

    /// Whether it is certainly something else, leaving aside that it may be `()`.
    pub fn is_not(self, other: Self) -> bool {
        self.without(NOTHING).0[0] != 0 && !self.may_be(other)
    }

    /// With all that Rhai can compare it to.
    pub fn broad(self) -> Self {
        self | NUMBER.when(self.may_be(NUMBER)) | TEXT.when(self.may_be(TEXT))
    }

    /// With every value that a level could give in its place.
    pub fn widened(self) -> Self {
        match self.is(NOTHING) {
            true => ANY,
            false => Self(self.0.map(|sorts| Self([sorts, 0, 0]).broad().0[0])),
        }
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Nothing => NOTHING,
            Value::Bool(_) => TRUTH,
            Value::Int(_) | Value::Float(_) => NUMBER,
            Value::Text(_) => TEXT,
            Value::Entity(_) => ENTITY,
            Value::Map(_) => MAP,
            Value::Array(items) => items.iter().fold(NEVER, |all, item| all | Self::of(item)).array(),
        }
    }

    /// In a student's words.
    pub fn words(self) -> &'static str {
        WORDS
            .iter()
            .find(|entry| self.is_some(entry.0) || self.is(entry.0))
            .map_or("another sort of value", |entry| entry.1)
    }
}
