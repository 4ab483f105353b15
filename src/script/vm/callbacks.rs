//! `map`, `filter`, `sort` and the like, which call a closure for each item.
//!
//! The closure gets one frame. Each time that it returns, its job gives it the next item.

use std::rc::Rc;

use rhai::{EvalAltResult, Position};

use super::library::Sorter;
use super::{Builtin, Entered, Error, Machine, Raised, placed};
use crate::base::Problem;
use crate::script::Datum;
use crate::script::compile::code::{REGISTERS, Reg, Site};
use crate::script::diagnose::names::is_language_function;
use crate::script::run::datum::Closure;

pub struct Job {
    builtin: Builtin,
    closure: Rc<Closure>,
    /// The array's place on the stack.
    subject: usize,
    /// How the closure takes each item, and whether it takes the item's index too.
    as_this: bool,
    with_index: bool,
    /// How many items have been answered for.
    done: usize,
    /// How many of them stay in the array, for `retain` and `drain`.
    staying: usize,
    gathered: Vec<Datum>,
    /// What `reduce` has so far.
    total: Datum,
    sorter: Option<Box<Sorter>>,
}

/// An error as it comes out of one of Rhai's own functions.
fn inside(name: &str, error: Error) -> Error {
    match name {
        "sort" | "sort_by" | "order" | "order_by" => error,
        "find" => inside("index_of", error),
        _ => EvalAltResult::ErrorInFunctionCall(name.into(), String::new(), error, Position::NONE).into(),
    }
}

impl Machine<'_> {
    /// Returns false if this is no such call, or one for Rhai to make.
    pub(super) fn start_job(&mut self, builtin: Builtin, to: Reg, base: Reg, site: &Site) -> Raised<bool> {
        let is_reduce = matches!(builtin, Builtin::Reduce | Builtin::ReduceRev);
        let is_sort = matches!(builtin, Builtin::Sort | Builtin::SortBy | Builtin::Order | Builtin::OrderBy);
        let fits = site.count == 1 || (is_reduce && site.count == 2);
        let (Some(length), true) = (self.reg(base).length(), fits && builtin.has_job()) else {
            return Ok(false);
        };
        let Datum::Closure(closure) = self.reg(base + 1).clone() else { return Ok(false) };
        let name = closure.name.as_str();
        // Rhai tries a closure with the item as `this`, then with the item, and then with its index too.
        let shapes: &[(bool, bool)] = match builtin {
            _ if is_sort => &[(false, true)],
            Builtin::ForEach => &[(true, false), (true, true)],
            _ => &[(true, false), (false, false), (false, true)],
        };
        let found = shapes.iter().find_map(|&(as_this, with_index)| {
            let count = usize::from(is_reduce) + usize::from(!as_this) + usize::from(with_index);
            self.has_definition(&closure, count)
                .then(|| (self.code_of(&closure, count, as_this), as_this, with_index))
        });
        let is_ambiguous =
            || !name.starts_with("anon$") && (is_language_function(name) || self.runtime.has_verb(name));
        let above = usize::from(base) + 1 + usize::from(site.count);
        let Some((Some(code), as_this, with_index)) = found.filter(|_| !is_ambiguous() && above < REGISTERS)
        else {
            return Ok(false);
        };
        let total = if site.count == 2 { self.reg(base + 2).take() } else { Datum::Nothing };
        self.reg(base + 1).release();
        if (as_this || matches!(builtin, Builtin::Retain | Builtin::Drain)) && length > 0 {
            self.reg(base).items_mut();
        } else if is_sort && let Some(items) = self.reg(base).array() {
            *self.reg(base) = Datum::Array(items);
        }
        if is_sort
            && closure.curried.is_empty()
            && let Some(sorted) = self.sorted_by_key(base, code)?
        {
            let is_in_place = builtin.changes();
            *self.reg(if is_in_place { base } else { to }) = sorted;
            if is_in_place {
                *self.reg(to) = Datum::Nothing;
            }
            return Ok(true);
        }
        let (subject, sorter) =
            (self.now.base as usize + usize::from(base), is_sort.then(|| Sorter::new(length).into()));
        let gathered = Vec::with_capacity(if builtin == Builtin::Map { length } else { 0 });
        let mut job = Job {
            builtin,
            closure,
            subject,
            as_this,
            with_index,
            done: 0,
            staying: 0,
            gathered,
            total,
            sorter,
        };
        if length < 1 + usize::from(is_sort) {
            let result = job.finish(&mut self.memory.stack);
            *self.reg(to) = result;
            return Ok(true);
        }
        let entered = self.enter(code, to, above as Reg, Entered::AsCallback);
        entered.map_err(|error| placed(inside(&site.name, error), self.at()))?;
        job.give_next(&mut self.memory.stack, self.now.base as usize);
        self.memory.jobs.push(job);
        Ok(true)
    }

    fn has_definition(&self, closure: &Closure, count: usize) -> bool {
        let (script, count) = (self.now.home.script, closure.curried.len() + count);
        match closure.found.get() {
            (number, index) if number == script.number => script.definition(index).params.len() == count,
            _ => match script.closure_named(&closure.name) {
                Some(index) => script.definition(index).params.len() == count,
                None => script.function(&closure.name, count).is_some(),
            },
        }
    }

    /// Takes the closure's answer, and either starts it again or goes back to the job's caller.
    #[inline(never)]
    pub(super) fn answer(&mut self, answer: Datum) -> Raised {
        let (stack, base) = (&mut self.memory.stack[..], self.now.base as usize);
        let job = self.memory.jobs.last_mut().expect("a callback has a job");
        let result = match job.take(answer, stack, base) {
            Ok(None) if job.give_next(stack, base) => {
                self.now.next = 0;
                return Ok(());
            }
            Ok(early) => Ok(early.unwrap_or_else(|| job.finish(stack))),
            Err(problem) => Err(problem),
        };
        self.memory.jobs.pop();
        match result {
            Ok(result) => self.pop(result),
            Err(problem) => {
                self.now = self.callers.pop().expect("a callback has a caller");
                return self.raise(Err(problem));
            }
        }
        Ok(())
    }

    /// Leaves the array whole after an error in the closure, whose frame was at `base`.
    pub(super) fn abandon_job(&mut self, base: u32, error: Error) -> Error {
        let mut job = self.memory.jobs.pop().expect("a callback has a job");
        job.take_back_item(&mut self.memory.stack, base as usize);
        if job.sorter.is_none() {
            job.finish(&mut self.memory.stack);
        }
        inside(job.builtin.name(), error)
    }
}

impl Job {
    fn index(&self, stack: &[Datum]) -> Option<usize> {
        let left = stack[self.subject].length()?.checked_sub(self.done + 1)?;
        Some(if self.builtin == Builtin::ReduceRev { left } else { self.done })
    }

    /// Fills the closure's registers. Returns false if there is nothing left to ask.
    #[inline(always)]
    fn give_next(&mut self, stack: &mut [Datum], base: usize) -> bool {
        let index = self.index(stack);
        let (below, regs) = stack.split_at_mut(base);
        let (subject, first) = (&mut below[self.subject], 1 + self.closure.curried.len());
        if let (Some(sorter), Datum::Array(items)) = (&mut self.sorter, &*subject) {
            let Some((later, earlier)) = sorter.question() else { return false };
            regs[first].copy(&items[later]);
            regs[first + 1].copy(&items[earlier]);
        } else {
            let (Some(index), mut next) = (index, first) else { return false };
            if matches!(self.builtin, Builtin::Reduce | Builtin::ReduceRev) {
                regs[next].set(self.total.take());
                next += 1;
            }
            if self.as_this {
                regs[0].set(subject.items_mut().map(|items| items[index].take()).unwrap_or_default());
            } else {
                match &*subject {
                    Datum::Array(items) => regs[next].copy(&items[index]),
                    Datum::KeptArray(items) => regs[next].copy_kept(&items[index]),
                    _ => regs[next].set(Datum::Nothing),
                }
                next += 1;
            }
            if self.with_index {
                regs[next].set(Datum::Int(index as i64));
            }
        }
        for (index, captured) in self.closure.curried.iter().enumerate() {
            regs[1 + index].set(captured.clone());
        }
        true
    }

    #[inline(always)]
    fn take_back_item(&self, stack: &mut [Datum], base: usize) {
        if self.as_this
            && let Some(index) = self.index(stack)
        {
            let item = stack[base].take();
            stack[self.subject]
                .items_mut()
                .into_iter()
                .zip([item])
                .for_each(|(items, item)| items[index] = item);
        }
    }

    /// Returns the job's result, if this answer settles it.
    #[inline(always)]
    fn take(&mut self, answer: Datum, stack: &mut [Datum], base: usize) -> Result<Option<Datum>, Problem> {
        if let Some(sorter) = &mut self.sorter {
            sorter.answer(match answer {
                Datum::Bool(truth) => truth,
                Datum::Int(sign) => sign < 0,
                Datum::Float(sign) => sign < 0.0,
                other => return Err(crate::script::sandbox::guards::not_a_comparison(other.sort())),
            });
            return Ok(None);
        }
        self.take_back_item(stack, base);
        let (index, subject) = (self.done, &mut stack[self.subject]);
        let is_true = matches!(answer, Datum::Bool(true));
        self.done += 1;
        match self.builtin {
            Builtin::Map => self.gathered.push(answer),
            Builtin::Filter if is_true => {
                self.gathered.push(Datum::Nothing);
                match (&*subject, self.gathered.last_mut()) {
                    (Datum::Array(items), Some(last)) => last.copy(&items[index]),
                    (Datum::KeptArray(items), Some(last)) => last.copy_kept(&items[index]),
                    _ => unreachable!("the closure was given this item"),
                }
            }
            Builtin::Reduce | Builtin::ReduceRev => self.total.set(answer),
            Builtin::Some if is_true => return Ok(Some(true.into())),
            Builtin::All if !is_true => return Ok(Some(false.into())),
            Builtin::Find if is_true => return Ok(subject.item(index)),
            Builtin::IndexOf if is_true => return Ok(Some(Datum::Int(index as i64))),
            Builtin::FindMap if !answer.is_nothing() => return Ok(Some(answer)),
            Builtin::Retain | Builtin::Drain => match subject.items_mut() {
                Some(items) if is_true == (self.builtin == Builtin::Retain) => {
                    items.swap(self.staying, index);
                    self.staying += 1;
                }
                items => self.gathered.extend(items.map(|items| items[index].take())),
            },
            _ => {}
        }
        Ok(None)
    }

    fn finish(&mut self, stack: &mut [Datum]) -> Datum {
        let subject = &mut stack[self.subject];
        if let Some(sorter) = &self.sorter
            && let Some(items) = subject.array()
        {
            let sorted: Datum = sorter.order().map(|index| items[index].clone()).collect();
            return match self.builtin {
                Builtin::Order | Builtin::OrderBy => sorted,
                _ => {
                    *subject = sorted;
                    Datum::Nothing
                }
            };
        } else if matches!(self.builtin, Builtin::Retain | Builtin::Drain)
            && self.done > 0
            && let Some(items) = subject.items_mut()
        {
            items.drain(self.staying..self.done);
        }
        match self.builtin {
            Builtin::Map | Builtin::Filter | Builtin::Retain | Builtin::Drain => {
                std::mem::take(&mut self.gathered).into()
            }
            Builtin::Some => false.into(),
            Builtin::All => true.into(),
            Builtin::IndexOf => Datum::Int(-1),
            _ => self.total.take(),
        }
    }
}
