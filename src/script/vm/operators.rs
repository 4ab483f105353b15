//! Arithmetic, and `+` on text and arrays.

use std::fmt::Write;
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult};
use smallvec::SmallVec;

use super::{Machine, Raised};
use crate::script::Datum;
use crate::script::compile::code::{Form, Operator, Reg, Src};
use crate::world::Short;

/// Bytes of text that are copied, searched or compared in the time of one instruction.
pub const TEXT_PER_INSTRUCTION: usize = 128;

/// `None` for an overflow or a division by zero, and for anything but numbers.
#[inline(always)]
pub fn with_numbers(operator: Operator, a: &Datum, b: &Datum) -> Option<Datum> {
    match (a, b) {
        (&Datum::Int(a), &Datum::Int(b)) => with_wholes(operator, a, b).map(Datum::Int),
        _ => with_decimals(operator, a.number()?, b.number()?).map(Datum::Float),
    }
}

#[inline(always)]
pub fn with_wholes(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Sub => a.checked_sub(b),
        _ => rarer_with_whole(operator, a, b),
    }
}

#[inline(always)]
pub fn with_decimals(operator: Operator, a: f64, b: f64) -> Option<f64> {
    match operator {
        Operator::Add => Some(a + b),
        Operator::Sub => Some(a - b),
        _ => rarer_with_decimals(operator, a, b),
    }
}

#[inline(never)]
fn rarer_with_decimals(operator: Operator, a: f64, b: f64) -> Option<f64> {
    match operator {
        Operator::Mul => Some(a * b),
        Operator::Div => Some(a / b),
        Operator::Rem => Some(a % b),
        Operator::Pow => Some(libm::pow(a, b)),
        _ => None,
    }
}

#[inline(never)]
fn rarer_with_whole(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Mul => a.checked_mul(b),
        Operator::Div => a.checked_div(b),
        Operator::Rem => a.checked_rem(b),
        Operator::Pow => a.checked_pow(b.try_into().ok()?),
        Operator::And => Some(a & b),
        Operator::Or => Some(a | b),
        Operator::Xor => Some(a ^ b),
        Operator::Left => a.checked_shl(b.try_into().ok()?),
        Operator::Right => a.checked_shr(b.try_into().ok()?),
        _ => None,
    }
}

/// Text that is being put together, in place while it is short.
#[derive(Default)]
pub struct Draft(SmallVec<[u8; 64]>);

impl Write for Draft {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

impl Draft {
    fn whole(&mut self, number: i64) {
        let (mut digits, mut at, mut rest) = ([b'-'; 20], 20, number.unsigned_abs());
        while at == digits.len() || rest > 0 {
            at -= 1;
            (digits[at], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        digits[at - usize::from(number < 0)..].iter().for_each(|&digit| self.0.push(digit));
    }

    pub fn finish(self) -> Datum {
        let short =
            (self.0.len() <= Short::MOST).then(|| std::str::from_utf8(&self.0).ok().and_then(Short::new));
        match short.flatten() {
            Some(short) => Datum::Short(short),
            None => Datum::Long(Arc::new(String::from_utf8(self.0.into_vec()).unwrap_or_default())),
        }
    }
}

impl Machine<'_> {
    /// Adds a value as `to_string` writes it.
    pub(super) fn write(&self, draft: &mut Draft, value: &Datum) -> Raised {
        let _ = match value {
            Datum::Short(short) => {
                short.bytes().iter().for_each(|&byte| draft.0.push(byte));
                Ok(())
            }
            Datum::Int(number) => {
                draft.whole(*number);
                Ok(())
            }
            Datum::Nothing => Ok(()),
            Datum::Long(long) => {
                self.bill(long.len() / TEXT_PER_INSTRUCTION)?;
                draft.write_str(long)
            }
            Datum::Char(letter) => draft.write_char(*letter),
            Datum::Bool(truth) => write!(draft, "{truth}"),
            Datum::Float(number) => self.bill(8).map(|()| write!(draft, "{}", Dynamic::from(*number)))?,
            Datum::Closure(_) | Datum::Foreign(_) => {
                draft.write_str(self.ask_native("to_string", &mut [value.clone()])?.text().unwrap_or(""))
            }
            _ => {
                let shown = value.show();
                self.bill(shown.len())?;
                draft.write_str(&shown)
            }
        };
        Ok(())
    }

    pub(super) fn arithmetic(
        &mut self,
        to: Reg,
        a: Src,
        mut b: Datum,
        form: Form,
        operator: Operator,
    ) -> Raised {
        let is_in_place = a.is_last || a.reg == to;
        let mut left = if is_in_place { self.reg(a.reg).take() } else { self.reg(a.reg).clone() };
        let outcome = match form {
            Form::Swapped => self.operate(&mut b, operator, &left, false),
            _ => self.operate(&mut left, operator, &b, form == Form::Update),
        };
        match outcome {
            Ok(()) => self.reg(to).set(if form == Form::Swapped { b } else { left }),
            Err(_) if is_in_place => self.reg(a.reg).set(left),
            Err(_) => {}
        }
        outcome
    }

    /// Puts `a operator b` in `a`, or leaves it as it was.
    pub(super) fn operate(&self, a: &mut Datum, operator: Operator, b: &Datum, is_update: bool) -> Raised {
        let is_text = |value: &Datum| matches!(value, Datum::Short(_) | Datum::Long(_));
        if let Some(result) = with_numbers(operator, a, b) {
            *a = result;
        } else if operator != Operator::Add {
            return self.ask_operator(a, operator, b, is_update);
        } else if a.length().is_some() && (is_update || b.length().is_some()) {
            let more = b.array();
            self.raise(self.runtime.meter.make_room(b.length().unwrap_or(0) * size_of::<Datum>()))?;
            match (a.items_mut(), more) {
                (Some(items), Some(more)) => items.extend_from_slice(&more),
                (Some(items), None) => items.push(b.clone()),
                (None, _) => {}
            }
        } else if let Datum::Long(text) = a {
            let mut draft = Draft::default();
            self.write(&mut draft, b)?;
            Arc::make_mut(text).push_str(std::str::from_utf8(&draft.0).unwrap_or_default());
        } else if is_text(a) || is_text(b) || matches!((&*a, b), (Datum::Char(_), Datum::Char(_))) {
            if is_update && matches!(a, Datum::Char(_)) && b.text() == Some("") {
                return Ok(());
            }
            let mut draft = Draft::default();
            self.write(&mut draft, a)?;
            self.write(&mut draft, b)?;
            *a = draft.finish();
        } else {
            return self.ask_operator(a, operator, b, is_update);
        }
        Ok(())
    }

    pub(super) fn negate(&mut self, value: Datum) -> Raised<Datum> {
        match value {
            Datum::Int(_) => Err(EvalAltResult::ErrorArithmetic("integer overflow".into(), self.at()).into()),
            value => self.ask_native("-", &mut [value]),
        }
    }
}
