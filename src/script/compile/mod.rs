//! Compiles Rhai's syntax tree to the instructions in `code`, one function at a time.
//!
//! A function is compiled at its first call, when fields, settings, helpers and verbs are known.
//! One that uses something rare is left to Rhai's evaluator, which is also the reference.

mod builder;
mod call;
mod chain;
pub mod code;
#[cfg(test)]
mod differential;
mod expression;
mod statement;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rhai::Position;

use self::builder::Builder;
use self::code::Code;
use super::run::engine::Visible;
use super::run::evaluator::Frame;
use super::{Runtime, Script};

/// Why some code is left to Rhai.
#[derive(Debug, Clone)]
pub struct Fallback {
    pub reason: String,
    pub at: Position,
}

type Built<T = ()> = Result<T, Fallback>;

/// A file's functions, as compiled under one set of settings.
pub struct Unit {
    pub visible: Rc<Visible>,
    #[allow(clippy::vec_box, reason = "a frame is large, and moves in and out at every call")]
    pub idle_frames: RefCell<Vec<Box<Frame>>>,
    /// Two for each definition: without a `this`, and with one.
    codes: Box<[OnceCell<Built<Box<Code>>>]>,
    /// How many of a closure's parameters are captured variables, once that has been seen.
    captures: Box<[Cell<Option<usize>>]>,
}

/// Code that is being run or compiled belongs to a file, and to one of its units.
#[derive(Clone, Copy)]
pub struct Home<'a> {
    pub script: &'a Script,
    pub unit: &'a Unit,
}

/// Where a unit keeps a definition's code.
pub fn place_in_unit(definition: usize, has_this: bool) -> usize {
    definition * 2 + usize::from(has_this)
}

impl Unit {
    pub fn new(script: &Script, visible: Rc<Visible>) -> Self {
        let count = script.definition_count();
        Self {
            visible,
            idle_frames: RefCell::default(),
            codes: (0..count * 2).map(|_| OnceCell::new()).collect(),
            captures: vec![Cell::new(None); count].into(),
        }
    }

    /// The code at a place, if it has been compiled.
    #[inline(always)]
    pub fn ready(&self, place: usize) -> Option<&Code> {
        self.codes[place].get()?.as_deref().ok()
    }
}

impl<'a> Home<'a> {
    #[inline]
    pub fn code(
        self,
        runtime: &Runtime,
        definition: usize,
        has_this: bool,
    ) -> Result<&'a Code, &'a Fallback> {
        let compile = || Builder::build(runtime, self, has_this, &|builder| builder.function(definition));
        self.unit.codes[place_in_unit(definition, has_this)].get_or_init(compile).as_deref()
    }

    /// The statements outside functions. If it `declares`, their variables are its result.
    pub fn top(self, runtime: &Runtime, declares: bool) -> Built<Box<Code>> {
        Builder::build(runtime, self, !declares, &|builder| builder.top(declares))
    }
}

impl Runtime {
    /// Compiles all of a file. Returns a line for each part that is left to Rhai.
    pub fn uncompiled(&self, script: &Script) -> Vec<String> {
        let home = script.home(self);
        let line = |name: &str, fallback: &Fallback| {
            let line = fallback.at.line().map_or(String::new(), |line| format!(":{line}"));
            format!("{}{line} {name}: {}", script.source.file.name, fallback.reason)
        };
        let functions =
            (0..script.definition_count()).map(|index| script.definition(index)).filter_map(|function| {
                let name = if function.is_closure() { "a closure" } else { &function.name };
                Some(line(name, home.code(self, function.index, true).err()?))
            });
        let top = home.top(self, true).err().map(|fallback| line("the top of the file", &fallback));
        let mut lines: Vec<String> = top.into_iter().chain(functions).collect();
        lines.sort();
        lines
    }
}
