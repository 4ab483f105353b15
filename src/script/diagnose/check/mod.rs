//! Finds mistakes in a script without running it.
//!
//! It follows the syntax tree with what little is certain about each value, and says nothing
//! where it cannot be sure: a false alarm would stop a working pack from being shared.

mod calls;
mod fields;
mod sort;
mod walk;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use rhai::{Engine, Position, ScriptFuncDef};

use self::sort::Sort;
use super::names::Callable;
use crate::base::{Ordered, Place, Problem, limits};
use crate::script::Runtime;
use crate::script::load::parse::{Function, Script};
use crate::script::load::roles::Hook;
use crate::script::run::engine;
use crate::world::KindId;

struct Checker<'a> {
    runtime: &'a Runtime,
    kind: KindId,
    script: &'a Script,
    callables: HashMap<String, Vec<Callable>>,
    /// The functions of the file by name, among which are its closures.
    definitions: HashMap<&'a str, &'a Rc<ScriptFuncDef>>,
    /// The names that a map may have as keys.
    keys: BTreeSet<&'a str>,
    /// The variables that are given a new value somewhere, and so may change their sort.
    reassigned: BTreeSet<&'a str>,
    /// A function called as `name!()` sees its caller's variables.
    shares_variables: bool,
    /// Tries Rhai's own functions on sample values.
    sampler: Engine,
    samples: HashMap<String, Option<Sort>>,
    function: Option<&'a Function>,
    /// `None` where there is no `this`.
    this: Option<Sort>,
    variables: Vec<(String, Sort)>,
    problems: Vec<Problem>,
}

impl Runtime {
    /// The mistakes in a loaded script's code, in the order of the file.
    pub fn mistakes(&self, kind: KindId, script: &Script) -> Vec<Problem> {
        let mut checker = Checker::new(self, kind, script);
        checker.statements(script.ast.statements());
        for function in &script.functions {
            checker.function = Some(function);
            checker.this = checker.this_in(function);
            let sort = if checker.is_hook(function) { Sort::FromGame } else { Sort::Unknown };
            checker.variables = function.params.iter().map(|param| (param.to_string(), sort)).collect();
            checker.expression(script.body(function));
        }
        checker.problems.order_by_key(|problem| problem.place.as_ref().map(|place| place.span.start));
        checker.problems.into_iter().map(|problem| self.with_cause(problem)).collect()
    }
}

impl<'a> Checker<'a> {
    fn new(runtime: &'a Runtime, kind: KindId, script: &'a Script) -> Self {
        let mut callables: HashMap<String, Vec<Callable>> = HashMap::new();
        for callable in runtime.callables(script) {
            callables.entry(callable.name.clone()).or_default().push(callable);
        }
        let tokens = super::syntax::tokens::split(&script.source.file.text);
        let is_assignment =
            |text: &str| text.ends_with('=') && !matches!(text, "==" | "!=" | "<=" | ">=" | "..=");
        let reassigned = tokens
            .windows(3)
            .filter(|three| is_assignment(three[2].text) && !matches!(three[0].text, "let" | "const" | "."))
            .map(|three| three[1].text);
        Self {
            runtime,
            kind,
            script,
            callables,
            definitions: script
                .ast
                .iter_fn_def()
                .map(|function| (function.name.as_str(), function))
                .collect(),
            keys: fields::keys(runtime.catalog()),
            reassigned: reassigned.collect(),
            shares_variables: tokens
                .windows(3)
                .any(|three| three[0].is_name() && three[1].text == "!" && three[2].text == "("),
            sampler: engine::plain(),
            samples: HashMap::new(),
            function: None,
            this: None,
            variables: Vec::new(),
            problems: Vec::new(),
        }
    }

    fn is_hook(&self, function: &Function) -> bool {
        let catalog = self.runtime.catalog();
        let fits = |hook: &Hook| hook.name == function.name.as_str() && hook.params == function.params.len();
        (self.kind != catalog.game || function.name.starts_with("on_"))
            && catalog.hooks_of(self.kind).iter().any(fits)
    }

    fn this_in(&self, function: &Function) -> Option<Sort> {
        match function.is_test() {
            true if self.runtime.catalog().kinds[self.kind].has_entities => None,
            _ if function.is_test() || self.is_hook(function) => Some(Sort::Own),
            _ => Some(Sort::Unknown),
        }
    }

    /// Notes a mistake. It is only put into words if there is room for it.
    fn report(&mut self, position: Position, describe: impl FnOnce(&Self, Option<&Place>) -> Problem) {
        if self.problems.len() < limits::REPORTED_MISTAKES {
            let place = self.script.place(position).map(|place| super::explain::past_dot(&place));
            let problem = describe(self, place.as_ref()).at(place);
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
    }
}
