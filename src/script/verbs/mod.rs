//! The functions that the host gives to scripts.
//!
//! Each is one row of a table, which is also what the reference and the error messages read.

mod args;
mod board;
mod effects;
mod entities;
mod game;
mod geometry;
mod grid;
mod numbers;
mod scripts;
mod tick;

use std::any::TypeId;
use std::rc::Weak;
use std::sync::LazyLock;

pub use args::Args;
use rhai::{Dynamic, Module};
use rustc_hash::FxHashMap;

use super::run::engine::{raise, register};
use super::{Datum, Runtime};
use crate::base::Outcome;
use crate::world::Value;

type Run = fn(&Runtime, &Args) -> Outcome<Datum>;

pub struct Verb {
    /// As a script writes it: `add(kind, fields)` or `entity.remove()`.
    pub signature: &'static str,
    pub doc: &'static str,
    run: Run,
    /// False for one that the top of a file can use too.
    needs_board: bool,
}

/// Does what the verbs of tests ask for. Commands are known only above this layer.
pub trait Tester {
    fn play(&self, runtime: &Runtime, commands: &str) -> Outcome;
    fn expect_refused(&self, runtime: &Runtime, command: &str) -> Outcome;
    fn expect(&self, actual: Value, wanted: Value) -> Outcome;
}

#[cfg(test)]
impl Tester for () {
    fn play(&self, _: &Runtime, _: &str) -> Outcome {
        unreachable!("it is given no verbs")
    }
    fn expect_refused(&self, _: &Runtime, _: &str) -> Outcome {
        unreachable!("it is given no verbs")
    }
    fn expect(&self, _: Value, _: Value) -> Outcome {
        unreachable!("it is given no verbs")
    }
}

pub const fn verb(signature: &'static str, doc: &'static str, run: Run) -> Verb {
    Verb { signature, doc, run, needs_board: true }
}

/// The verbs under their headings in the reference.
pub const SECTIONS: &[(&str, &[Verb])] = &[
    ("Entities", entities::VERBS),
    ("The board", board::VERBS),
    ("Groups, lines, gravity and rays", grid::VERBS),
    ("Distances, ways and collisions", geometry::VERBS),
    ("Time and chance", numbers::VERBS),
    ("Other scripts", scripts::VERBS),
    ("Score and outcome", game::VERBS),
    ("The parts of a tick", tick::VERBS),
    ("Animation and sound", effects::VERBS),
];

pub fn all(extra: &'static [Verb]) -> impl Iterator<Item = &'static Verb> {
    SECTIONS.iter().flat_map(|section| section.1).chain(extra)
}

impl Runtime {
    fn verbs_named(&self, name: &str) -> impl Iterator<Item = &'static Verb> {
        static BY_NAME: LazyLock<FxHashMap<&str, Vec<&Verb>>> = LazyLock::new(|| {
            let mut verbs: FxHashMap<&str, Vec<&Verb>> = FxHashMap::default();
            all(&[]).for_each(|verb| verbs.entry(verb.name()).or_default().push(verb));
            verbs
        });
        let extra = self
            .extra_verbs
            .iter()
            .filter(move |verb| verb.signature.starts_with(name) && verb.name() == name);
        BY_NAME.get(name).into_iter().flatten().copied().chain(extra)
    }

    /// `count` includes what stands before the dot.
    pub(super) fn verb(&self, name: &str, count: usize) -> Option<&'static Verb> {
        self.verbs_named(name).find(|verb| verb.params().count() == count)
    }

    pub(super) fn has_verb(&self, name: &str) -> bool {
        self.verbs_named(name).next().is_some()
    }
}

impl Verb {
    fn head(&self) -> (Option<&'static str>, &'static str) {
        let head = self.signature.split('(').next().unwrap_or("");
        head.split_once('.').map_or((None, head), |(subject, name)| (Some(subject), name))
    }

    pub fn name(&self) -> &'static str {
        self.head().1
    }

    #[inline(always)]
    pub(super) fn call(&'static self, runtime: &Runtime, values: &[Datum]) -> Outcome<Datum> {
        if self.needs_board {
            runtime.playing()?;
        }
        runtime.charge(VERB_WORK)?;
        (self.run)(runtime, &Args { verb: self, runtime, values })
    }

    /// The parameters' names, starting with the one before the dot.
    pub fn params(&self) -> impl Iterator<Item = &'static str> + use<> {
        let inside = self.signature.split(['(', ')']).nth(1).unwrap_or("");
        self.head().0.into_iter().chain(inside.split(", ").filter(|param| !param.is_empty()))
    }
}

/// What a verb costs before any work that it counts by itself.
const VERB_WORK: usize = 2;

/// Every parameter takes any value, so that the verb itself can say what is wrong with it.
pub fn register_all(module: &mut Module, runtime: &Weak<Runtime>, extra: &'static [Verb]) {
    for verb in all(extra) {
        let runtime = runtime.clone();
        let types: Vec<TypeId> = verb.params().map(|_| TypeId::of::<Dynamic>()).collect();
        register(module, verb.name(), &types, move |values| {
            let Some(runtime) = runtime.upgrade() else { return Ok(Dynamic::UNIT) };
            let values: Outcome<Vec<Datum>> = values.iter().map(|value| Datum::import(value)).collect();
            raise(&runtime.meter, values.and_then(|values| verb.call(&runtime, &values)?.export()))
        });
    }
}
