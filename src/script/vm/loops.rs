//! `for` through anything but an array or a written range.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::packages::{BasicIteratorPackage, BasicStringPackage, Package};
use rhai::{Dynamic, Engine, EvalAltResult, GlobalRuntimeState, Module};

use super::{Machine, Raised, placed};
use crate::script::Datum;
use crate::script::compile::code::Reg;

type Items = Rc<RefCell<Box<dyn Iterator<Item = Raised<Dynamic>>>>>;

thread_local! {
    /// Rhai gives out an iterator only from an imported module.
    static ITERATORS: GlobalRuntimeState = {
        let mut module = Module::new();
        BasicIteratorPackage::init(&mut module);
        BasicStringPackage::init(&mut module);
        module.build_index();
        let mut global = Engine::new_raw().new_global_runtime_state();
        global.push_import("", module);
        global
    };
}

impl Machine<'_> {
    /// A whole number as the cursor means that `sprint` takes the steps.
    pub(super) fn start_loop(&mut self, state: Reg) -> Raised {
        let (source, cursor) = match self.reg(state).take() {
            text @ (Datum::Short(_) | Datum::Long(_)) => (text, Datum::State(0)),
            Datum::Foreign(value) => {
                let until = value.read_lock::<Range<i64>>().map(|range| range.clone());
                let through = || {
                    let range = value.read_lock::<RangeInclusive<i64>>()?;
                    Some(*range.start()..range.end().checked_add(1)?)
                };
                match until.or_else(through) {
                    Some(range) => (Datum::Int(range.end), Datum::Int(range.start)),
                    None => (self.iterator(Dynamic::clone(&value))?, Datum::Nothing),
                }
            }
            _ => return Err(EvalAltResult::ErrorFor(self.at()).into()),
        };
        self.reg(state).set(source);
        self.reg(state + 1).set(cursor);
        Ok(())
    }

    fn iterator(&self, value: Dynamic) -> Raised<Datum> {
        let items = ITERATORS.with(|global| global.get_iter(value.type_id()).map(|iterate| iterate(value)));
        let items: Items = Rc::new(items.ok_or_else(|| EvalAltResult::ErrorFor(self.at()))?.into());
        Ok(Datum::Foreign(Rc::new(Dynamic::from(items))))
    }

    pub(super) fn next_item(&mut self, state: Reg) -> Raised<Option<Datum>> {
        let item = match &mut self.regs()[usize::from(state)..] {
            // The cursor in a text is a count of bytes.
            [text, Datum::State(at), ..] => {
                let letter = text.text().and_then(|text| text[*at..].chars().next());
                *at += letter.map_or(0, char::len_utf8);
                return Ok(letter.map(Datum::Char));
            }
            [Datum::Foreign(items), ..] => {
                items.read_lock::<Items>().and_then(|items| items.borrow_mut().next())
            }
            _ => None,
        };
        let item = item.transpose().map_err(|error| placed(error, self.at()))?;
        self.raise(item.as_ref().map(Datum::import).transpose())
    }
}
