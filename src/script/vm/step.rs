//! Runs one instruction in full, when `sprint` could not.

use std::any::type_name;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{EvalAltResult, Position};

use super::operators::Draft;
use super::{Error, Machine, Raised};
use crate::script::Datum;
use crate::script::compile::code::{Op, Operator, Reg};
use crate::script::run::convert::{Handle, State};
use crate::script::run::datum::{Array, Closure, Shared};

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn step(&mut self, op: Op) -> Raised {
        let code = self.now.code;
        let constant = |entry: u16| &code.constants[usize::from(entry)];
        let path = |entry: u16| &code.paths[usize::from(entry)];
        let site = |entry: u16| &code.sites[usize::from(entry)];
        let operator = match op {
            Op::Sub(..) | Op::SubK(..) | Op::SubWhole(..) => Operator::Sub,
            Op::Mul(..) | Op::MulK(..) => Operator::Mul,
            Op::Div(..) | Op::DivK(..) => Operator::Div,
            Op::Rem(..) | Op::RemK(..) => Operator::Rem,
            Op::Binary(.., operator) => operator,
            _ => Operator::Add,
        };
        let (to, value) = match op {
            Op::Add(to, a, b, form)
            | Op::Sub(to, a, b, form)
            | Op::Mul(to, a, b, form)
            | Op::Div(to, a, b, form)
            | Op::Rem(to, a, b, form)
            | Op::Binary(to, a, b, form, _) => {
                let b = self.fetch(b);
                return self.arithmetic(to, a, b, form, operator);
            }
            Op::AddK(to, a, k, form)
            | Op::SubK(to, a, k, form)
            | Op::MulK(to, a, k, form)
            | Op::DivK(to, a, k, form)
            | Op::RemK(to, a, k, form) => return self.arithmetic(to, a, constant(k).clone(), form, operator),
            Op::AddWhole(to, a, number, form) | Op::SubWhole(to, a, number, form) => {
                return self.arithmetic(to, a, Datum::Int(number.into()), form, operator);
            }
            Op::Negate(to, a) => {
                let value = self.fetch(a);
                (to, self.negate(value)?)
            }
            Op::Ends(first, operator) => {
                let (mut from, end) = (self.reg(first).clone(), self.reg(first + 1).clone());
                return self.operate(&mut from, operator, &end, false);
            }
            Op::Within(to, first, operator) => (to, self.within(first, operator)?),

            Op::JumpIf(test, a, b, label) => {
                let (a, b) = (self.fetch(a), self.fetch(b));
                return self.jumps(test, &a, &b).map(|jumps| self.jump_if(jumps, label));
            }
            Op::JumpIfK(test, a, k, label) => {
                let a = self.fetch(a);
                return self.jumps(test, &a, constant(k)).map(|jumps| self.jump_if(jumps, label));
            }
            Op::JumpIfWhole(test, a, number, label) => {
                let a = self.fetch(a);
                return self
                    .jumps(test, &a, &Datum::Int(number.into()))
                    .map(|jumps| self.jump_if(jumps, label));
            }
            Op::JumpBool(a, _, is_negated, _) => {
                let value = self.fetch(a);
                let negated =
                    if is_negated { self.ask_native("!", &mut [value.clone()]).err() } else { None };
                return Err(negated.unwrap_or_else(|| mismatch("bool", &value, self.at())));
            }
            Op::Switch(subject, switch) => {
                let subject = self.reg(subject).clone();
                let case = self.case_for(&code.switches[usize::from(switch)], &subject)?;
                self.jump_if(case.is_some(), case.unwrap_or(0));
                return Ok(());
            }
            Op::JumpOutside(subject, k, includes_end, label) => {
                let (subject, from, end) = (&*self.reg(subject), constant(k), constant(k + 1));
                let is_inside = match (subject.whole(), from.whole(), end.whole(), subject.number()) {
                    (Some(it), Some(from), Some(end), _) => {
                        from <= it && (it < end || (includes_end && it == end))
                    }
                    (.., it) => {
                        it.is_some()
                            && from.number() <= it
                            && (it < end.number() || (includes_end && it == end.number()))
                    }
                };
                self.jump_if(!is_inside, label);
                return Ok(());
            }
            Op::Count(state, operator, label) => {
                let (mut range, end) = (self.reg(state + 1).take(), self.reg(state).take());
                self.operate(&mut range, operator, &end, false)?;
                self.reg(state).set(range);
                return self.start_loop(state).map(|()| self.jump_if(true, label));
            }
            Op::Iterate(state, label) => return self.start_loop(state).map(|()| self.jump_if(true, label)),
            Op::Next(to, state, label) => {
                let Some(item) = self.next_item(state)? else { return Ok(()) };
                self.jump_if(true, label);
                (to, item)
            }

            Op::Text(to, first, count) => {
                let (mut draft, start) = (Draft::default(), self.now.base as usize + usize::from(first));
                for part in start..start + usize::from(count) {
                    self.write(&mut draft, &self.memory.stack[part])?;
                    self.memory.stack[part].release();
                }
                (to, draft.finish())
            }
            Op::Closure(to, first, count, k) => {
                let Datum::Closure(bare) = constant(k) else { unreachable!("the constant is a closure") };
                let curried = Array(self.row(first, count.into()));
                (
                    to,
                    Datum::Closure(Rc::new(Closure {
                        curried,
                        name: bare.name.clone(),
                        found: bare.found.clone(),
                    })),
                )
            }
            Op::Share(variable) => match self.reg(variable).take() {
                shared @ Datum::Shared(_) => (variable, shared),
                plain => (variable, Datum::Shared(Rc::new(Shared::new(plain)))),
            },
            Op::Unshare(to, from) => {
                let variable = self.reg(from).clone();
                (to, self.unshared(variable)?)
            }

            Op::Read(to, k)
            | Op::Cell(to, .., k)
            | Op::FieldItem(to, .., k)
            | Op::FieldCell(to, .., k)
            | Op::Item(to, .., k)
            | Op::ItemAt(to, .., k)
            | Op::Property(to, _, k)
            | Op::Body(to, .., k) => (to, self.read(path(k))?),
            Op::Write(k, value)
            | Op::SetField(k, value)
            | Op::SetItem(.., value, k)
            | Op::Assign(k, value) => {
                let value = self.fetch(value);
                return self.assign(path(k), value);
            }
            Op::Open(to, k) => return self.open(to, path(k)),
            Op::Close(from, k) => return self.close(from, path(k), true),

            Op::Invoke(to, base, k) | Op::Verb(to, base, k) | Op::Call(to, base, k, _) => {
                return self.invoke(to, base, site(k));
            }
            Op::Library(to, subject, rest, k) | Op::Has(to, subject, rest, k) => {
                (to, self.library(subject, rest, site(k))?)
            }
            Op::Length(to, subject, k) | Op::Maths(to, subject, _, k) => {
                (to, self.library(subject, subject, site(k))?)
            }
            Op::Push(to, reg, item, k) => {
                let subject = crate::script::compile::code::Src { reg, is_last: false };
                (to, self.library(subject, item, site(k))?)
            }
            Op::Throw(value) => {
                let value = self.fetch(value);
                return Err(EvalAltResult::ErrorRuntime(self.raise(value.export())?, self.at()).into());
            }
            Op::NoThis => return Err(EvalAltResult::ErrorUnboundThis(self.at()).into()),
            Op::Line(line) => {
                self.reach_line(line);
                return Ok(());
            }
            Op::Move(..)
            | Op::Load(..)
            | Op::Whole(..)
            | Op::Array(..)
            | Op::Map(..)
            | Op::Clear(_)
            | Op::Restore(..)
            | Op::Jump(_)
            | Op::JumpNothing(..)
            | Op::Return(..) => {
                unreachable!("`sprint` always finishes {op:?}")
            }
        };
        self.reg(to).set(value);
        Ok(())
    }

    fn jump_if(&mut self, jumps: bool, label: u16) {
        if jumps {
            self.now.next = label.into();
        }
    }

    /// Moves the values out of a row of registers.
    pub(super) fn row(&mut self, first: Reg, count: usize) -> Vec<Datum> {
        self.regs()[usize::from(first)..][..count].iter_mut().map(Datum::take).collect()
    }

    fn within(&mut self, first: Reg, operator: Operator) -> Raised<Datum> {
        let [mut range, end, item] = [0, 1, 2].map(|index| self.reg(first + index).take());
        self.operate(&mut range, operator, &end, false)?;
        self.ask_native("contains", &mut [range, item])
    }
}

#[cold]
pub fn mismatch(wanted: &str, found: &Datum, at: Position) -> Error {
    // Rhai gives Rust's name for the type, except where it wanted a function.
    let found = match (found, found.type_name()) {
        (_, name) if wanted == "Fn" && name == type_name::<Range<i64>>() => "range",
        (_, name) if wanted == "Fn" && name == type_name::<RangeInclusive<i64>>() => "range=",
        (Datum::Entity(..), _) if wanted != "Fn" => type_name::<Handle>(),
        (Datum::State(_), _) if wanted != "Fn" => type_name::<State>(),
        (_, name) => name,
    };
    EvalAltResult::ErrorMismatchDataType(wanted.into(), found.into(), at).into()
}
