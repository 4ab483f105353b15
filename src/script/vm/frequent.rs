//! Instructions that `sprint` runs out of line: they build a small value, or are rarer.

use std::rc::Rc;
use std::sync::Arc;

use super::operators::with_numbers;
use super::{Builtin, Registers};
use crate::script::Datum;
use crate::script::compile::code::{Callee, Code, Form, Op, Operator, Reg, Site, Src};
use crate::script::run::datum::Array;
use crate::world::Short;

/// The most items that `shift` moves without being counted.
const SHORT_QUEUE: usize = 256;

/// Returns false, having changed nothing, if it takes more.
#[inline(never)]
pub fn run(op: &Op, code: &Code, regs: &mut Registers) -> bool {
    try_to_run(op, code, regs).is_some()
}

#[inline(always)]
fn try_to_run(op: &Op, code: &Code, regs: &mut Registers) -> Option<()> {
    macro_rules! r {
        ($reg:expr) => {
            regs[usize::from($reg)]
        };
    }
    match *op {
        Op::Add(to, a, b, form) => append(to, a, short(&r![b.reg])?, form, regs)?,
        Op::AddK(to, a, k, form) => append(to, a, short(&code.constants[usize::from(k)])?, form, regs)?,
        Op::Binary(to, a, b, _, operator) => {
            let result = with_numbers(operator, &r![a.reg], &r![b.reg])?;
            r![to].set(result);
        }
        Op::Within(to, first, operator) => {
            let (from, end, item) = (r![first].whole()?, r![first + 1].whole()?, r![first + 2].whole()?);
            r![to].set(Datum::Bool(
                from <= item && (item < end || (operator == Operator::Through && item == end)),
            ));
        }
        Op::Array(to, first, count) => {
            let mut array = Array::fresh();
            Rc::get_mut(&mut array)?.move_in(&mut regs[usize::from(first)..][..count.into()]);
            r![to].set(Datum::Array(array));
        }
        Op::Map(to, first, keys) => {
            let Datum::Map(keys) = &code.constants[usize::from(keys)] else { return None };
            let mut cells = Array(Vec::with_capacity(keys.len()));
            cells.move_in(&mut regs[usize::from(first)..][..keys.len()]);
            r![to].set(keys.with(std::mem::take(&mut cells.0)).into());
        }
        Op::Text(to, first, count) => {
            let mut parts = regs[usize::from(first)..][..count.into()].iter();
            let text = parts.try_fold(Short::EMPTY, |text, part| text.joined(&short(part)?))?;
            r![to].set(Datum::Short(text));
        }
        Op::Unshare(to, from) => {
            let Datum::Shared(shared) = &r![from] else { return None };
            let value = shared.own_value()?;
            r![to].set(value);
        }
        Op::Push(to, array, item, _) => {
            let [Datum::Array(items), from] =
                regs.get_disjoint_mut([array.into(), usize::from(item.reg)]).ok()?
            else {
                return None;
            };
            let items = Rc::get_mut(items)?;
            match item.is_last || from.is_plain() {
                true => items.move_in(std::slice::from_mut(from)),
                false => items.push(from.clone()),
            }
            r![to].set(Datum::Nothing);
        }
        Op::Maths(to, number, builtin, _) => {
            let result = builtin.of_number(&r![number.reg])?;
            r![to].set(result);
        }
        Op::Length(to, subject, site) => library(to, subject, subject, &code.sites[usize::from(site)], regs)?,
        Op::Has(to, subject, rest, site) | Op::Library(to, subject, rest, site) => {
            library(to, subject, rest, &code.sites[usize::from(site)], regs)?;
        }
        _ => return None,
    }
    Some(())
}

/// A value as `to_string` writes it, if that is short and simple.
#[inline(always)]
fn short(value: &Datum) -> Option<Short> {
    match *value {
        Datum::Short(short) => Some(short),
        Datum::Int(number) => Short::of_whole(number),
        Datum::Char(letter) => Short::new(letter.encode_utf8(&mut [0; 4])),
        _ => None,
    }
}

#[inline(always)]
fn append(to: Reg, a: Src, more: Short, form: Form, regs: &mut Registers) -> Option<()> {
    match &mut regs[usize::from(a.reg)] {
        _ if form == Form::Swapped => return None,
        Datum::Short(text) => {
            let text = text.joined(&more)?;
            regs[usize::from(to)].set(Datum::Short(text));
        }
        Datum::Long(text) if a.reg == to => Arc::get_mut(text)?.push_str(more.as_str()),
        _ => return None,
    }
    Some(())
}

#[inline(always)]
fn library(to: Reg, subject: Src, rest: Src, site: &Site, regs: &mut Registers) -> Option<()> {
    let Callee::Library(builtin) = site.callee else { return None };
    let (value, other) = (&regs[usize::from(subject.reg)], &regs[usize::from(rest.reg)]);
    let result = match (builtin, site.count - u8::from(!site.is_method), value) {
        (Builtin::Len, 0, Datum::Short(text)) if text.bytes().is_ascii() => {
            Datum::Int(text.bytes().len() as i64)
        }
        (Builtin::Len, 0, _) => Datum::Int(value.length()? as i64),
        (Builtin::IsEmpty, 0, _) => Datum::Bool(value.length()? == 0),
        (Builtin::TypeOf, 0, Datum::Int(_)) => Datum::Short(const { Short::written("i64") }),
        (Builtin::TypeOf, 0, _) if value.is_plain() => value.type_name().into(),
        (Builtin::Contains, 1, Datum::Map(_) | Datum::KeptMap(_)) => {
            let Datum::Short(key) = other else { return None };
            Datum::Bool(match value {
                // A closure that the map holds under this name would be called instead.
                Datum::Map(map) if !site.is_method || map.find(&site.key).is_none() => {
                    map.place_of_short(key).is_some()
                }
                Datum::KeptMap(map) => map.place_of_short(key).is_some(),
                _ => return None,
            })
        }
        (Builtin::Pop | Builtin::Shift, 0, _) if !site.is_constant => {
            let Datum::Array(items) = &mut regs[usize::from(subject.reg)] else { return None };
            let items = Rc::get_mut(items)?;
            match builtin {
                Builtin::Pop => items.pop()?,
                _ => (1..SHORT_QUEUE).contains(&items.len()).then(|| items.remove(0))?,
            }
        }
        (_, 1, _) => builtin.of_two_numbers(value, other)?,
        _ => return None,
    };
    if subject.is_last {
        regs[usize::from(subject.reg)].release();
    }
    regs[usize::from(to)].set(result);
    Some(())
}
