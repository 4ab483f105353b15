//! Comparisons by Rhai's rules: decimals are fuzzy, and unlike types are simply not equal.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::operators::TEXT_PER_INSTRUCTION;
use super::{Machine, Raised};
use crate::base::limits;
use crate::script::Datum;
use crate::script::compile::code::{Label, Switch, Test};

#[inline(always)]
pub fn order_of(is_less: bool, is_more: bool) -> u8 {
    Test::EQUAL - u8::from(is_less) + 2 * u8::from(is_more)
}

/// The order of two values, where it is beyond doubt and cheap to find.
#[inline(always)]
pub fn plain_order(a: &Datum, b: &Datum) -> Option<u8> {
    let (a, b) = match (a, b) {
        (Datum::Int(a), Datum::Int(b)) => return Some(order_of(a < b, a > b)),
        (&Datum::Float(a), &Datum::Float(b)) => (a, b),
        (&Datum::Float(a), &Datum::Int(b)) => (a, b as f64),
        (&Datum::Int(a), &Datum::Float(b)) => (a as f64, b),
        (Datum::Short(a), Datum::Short(b)) => {
            let (a, b) = (a.rank(), b.rank());
            return Some(order_of(a < b, a > b));
        }
        (Datum::Char(a), Datum::Char(b)) => return Some(order_of(a < b, a > b)),
        (Datum::Bool(a), Datum::Bool(b)) => return Some(order_of(a < b, a > b)),
        _ => return None,
    };
    order_of_decimals(a, b)
}

/// The same, and also an order that will do for this test of two entities.
#[inline(never)]
pub fn settled_order(test: Test, a: &Datum, b: &Datum) -> Option<u8> {
    match (a, b) {
        (Datum::Entity(_, a), Datum::Entity(_, b)) if test.allows(Test::LESS) == test.allows(Test::MORE) => {
            Some(order_of(a != b, false))
        }
        _ => plain_order(a, b),
    }
}

#[inline(always)]
pub fn order_of_decimals(a: f64, b: f64) -> Option<u8> {
    // Far wider than Rhai's tolerance. No infinity or NaN passes either test.
    let gap = (a - b).abs();
    (gap > 1e-12 * (1.0 + a.abs() + b.abs()) || gap == 0.0).then(|| order_of(a < b, a > b))
}

fn fuzzy(sign: &str, a: f64, b: f64) -> bool {
    let scale = if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
    // The scale is 0 for NaN beside 0, which Rhai takes as equal.
    let lead = if scale == 0.0 { 0.0 } else { (a - b) / scale };
    match sign {
        "==" => lead.abs() <= f64::EPSILON,
        "!=" => lead.abs() > f64::EPSILON,
        ">" => lead > f64::EPSILON,
        ">=" => lead > -f64::EPSILON,
        "<" => -lead > f64::EPSILON,
        _ => -lead > -f64::EPSILON,
    }
}

fn letters<'a>(value: &'a Datum, buffer: &'a mut [u8; 4]) -> Option<&'a [u8]> {
    match value {
        Datum::Short(short) => Some(short.bytes()),
        Datum::Long(long) => Some(long.as_bytes()),
        Datum::Char(letter) => Some(letter.encode_utf8(buffer).as_bytes()),
        _ => None,
    }
}

impl Machine<'_> {
    /// Whether a comparison jumps.
    pub(super) fn jumps(&self, test: Test, a: &Datum, b: &Datum) -> Raised<bool> {
        let (written, truth, is_swapped) = test.original();
        let (a, b) = if is_swapped { (b, a) } else { (a, b) };
        Ok(self.compare(written, a, b, true)? == truth)
    }

    fn compare(&self, test: Test, a: &Datum, b: &Datum, is_written: bool) -> Raised<bool> {
        let (is_equality, unequal) =
            (test.allows(Test::LESS) == test.allows(Test::MORE), test.sign() == "!=");
        if let Some(order) = plain_order(a, b) {
            return Ok(test.allows(order));
        } else if let (Datum::Entity(_, a), Datum::Entity(_, b), true) = (a, b, is_equality) {
            return Ok((a == b) != unequal);
        } else if let (Some(a), Some(b)) = (a.number(), b.number()) {
            return Ok(fuzzy(test.sign(), a, b));
        } else if let (Some(a), Some(b)) = (letters(a, &mut [0; 4]), letters(b, &mut [0; 4])) {
            self.bill(a.len().min(b.len()) / TEXT_PER_INSTRUCTION)?;
            let order = a.cmp(b);
            return Ok(test.allows(order_of(order == Ordering::Less, order == Ordering::Greater)));
        }
        let (left, right) = (a.type_name(), b.type_name());
        if left != right && !matches!((a, b), (Datum::Foreign(_), Datum::Foreign(_))) {
            if is_written && !(is_equality && (a.is_nothing() || b.is_nothing())) {
                self.runtime.met_unlike(self.now.home.script, self.at(), test.sign(), left, right);
            }
            Ok(unequal)
        } else if a.is_nothing() {
            Ok(test.sign() == "==")
        } else if is_equality && (left == "array" || left == "map") {
            Ok(self.is_equal(a, b)? != unequal)
        } else {
            Ok(matches!(self.ask_native(test.sign(), &mut [a.clone(), b.clone()])?, Datum::Bool(true)))
        }
    }

    /// `a == b`. Parts that are still to be compared wait in a list, so that any depth will do.
    pub(super) fn is_equal(&self, a: &Datum, b: &Datum) -> Raised<bool> {
        let mut waiting = Vec::new();
        let mut is_equal = self.is_equal_so_far(a, b, &mut waiting)?;
        while is_equal && let Some((a, b)) = waiting.pop() {
            is_equal = self.is_equal_so_far(&a, &b, &mut waiting)?;
        }
        Ok(is_equal)
    }

    fn is_equal_so_far(&self, a: &Datum, b: &Datum, waiting: &mut Vec<(Datum, Datum)>) -> Raised<bool> {
        let first = waiting.len();
        let mut may_match = |a: &Datum, b: &Datum| match plain_order(a, b) {
            // A difference settles it, unless an earlier part would have raised an error.
            Some(order) if order == Test::EQUAL || waiting.len() == first => order == Test::EQUAL,
            _ => {
                waiting.push((a.clone(), b.clone()));
                true
            }
        };
        let is_equal = if let (Some(ours), Some(theirs)) = (a.length(), b.length()) {
            self.bill(8 + if ours == theirs { ours } else { 0 })?;
            ours == theirs
                && match (a, b) {
                    (Datum::Array(a), Datum::Array(b)) => {
                        a.iter().zip(b.iter()).all(|(a, b)| may_match(a, b))
                    }
                    _ => (0..ours)
                        .filter_map(|index| a.item(index).zip(b.item(index)))
                        .all(|(a, b)| may_match(&a, &b)),
                }
        } else if let Some((a, b)) = a.map().and_then(|a| Some((a, b.map()?))) {
            self.bill(8 + 2 * a.len())?;
            let mut entries = a.unsorted_keys().iter().zip(&a.cells);
            a.len() == b.len()
                && entries.all(|(key, ours)| b.find(key).is_some_and(|theirs| may_match(ours, theirs)))
        } else {
            return self.compare(Test::IS_EQUAL, a, b, false);
        };
        waiting[first..].reverse();
        Ok(is_equal)
    }

    /// Where a `switch` goes for a value, if one of its cases is that value.
    pub(super) fn case_for(&self, switch: &Switch, value: &Datum) -> Raised<Option<Label>> {
        // No case is larger than this, so a larger value need not be read to the end.
        const LARGEST_CASE: usize = limits::SCRIPT_BYTES * 16;
        if let Some(sort) = switch.sort.filter(|sort| *sort != value.type_name() && !value.is_nothing()) {
            self.runtime.met_unlike(self.now.home.script, self.at(), "switch", value.type_name(), sort);
        }
        if !matches!(value, Datum::Int(_) | Datum::Short(_) | Datum::Char(_)) {
            let (could_match, bytes) = value.could_be_written(LARGEST_CASE);
            self.bill(bytes / 8)?;
            if !could_match {
                return Ok(None);
            }
        }
        let mut hasher = ahash::AHasher::default();
        self.raise(value.export())?.hash(&mut hasher);
        Ok(switch.cases.get(&hasher.finish()).copied())
    }
}
