//! Calls into a script, compiled if it can be, and turns what it raises into a problem.

use std::rc::Rc;

use rhai::EvalAltResult;

use super::engine::Visible;
use super::evaluator::Variables;
use crate::base::text::grouped;
use crate::base::{Outcome, Problem, limits};
use crate::script::compile::{Home, Unit};
use crate::script::diagnose::explain;
use crate::script::load::parse::{Function, Script};
use crate::script::vm::{self, Error};
use crate::script::{Datum, Runtime, Subject};
use crate::world::Slot;

pub const HOOK_WORK: usize = 4;

impl Runtime {
    #[inline]
    pub fn call_function(
        &self,
        script: &Script,
        function: &Function,
        this: Option<&mut Datum>,
        args: impl IntoIterator<Item = Datum>,
    ) -> Outcome<Datum> {
        let args = &mut args.into_iter();
        match self.is_watched.get() {
            true => self.timed(script, function, this, args),
            false => self.enter(script, function, this, args),
        }
    }

    pub(super) fn enter(
        &self,
        script: &Script,
        function: &Function,
        this: Option<&mut Datum>,
        args: &mut dyn Iterator<Item = Datum>,
    ) -> Outcome<Datum> {
        let depth = self.depth.get();
        if depth >= limits::CALL_DEPTH {
            return Err(too_deep("hooks"));
        }
        let _room = self.room(1)?;
        // An empty hook still costs something, so that a million of them are counted.
        self.meter.charge(HOOK_WORK).map_err(|problem| problem.at(script.place_of(function)))?;
        self.depth.set(depth + 1);
        let home = script.home(self);
        let result = match home.code(self, function.index, this.is_some()) {
            Ok(code) => vm::run(self, home, code, this, args),
            Err(_) => {
                let mut variables = function.params.iter().cloned().zip(args).collect();
                self.evaluate_block(home, script.body(function), this, &mut variables, false)
            }
        };
        self.depth.set(depth);
        match result {
            // `print` and Rhai's `sort` can stop the step without raising an error.
            Ok(value) if !self.meter.is_stopped() => Ok(value),
            Ok(_) => self.meter.check(0).map(Datum::from),
            Err(error) => self.explain(script, error),
        }
        .map_err(|problem| self.problem_of(script, function, problem))
    }

    /// Calls a hook of one kind for each of these entities that is still there.
    pub fn call_on_each(&self, script: &Script, function: &Function, mut slots: &[Slot]) -> Outcome {
        let (home, depth) = (script.home(self), self.depth.get());
        let is_plain = !self.is_watched.get() && depth < limits::CALL_DEPTH;
        let code = home.code(self, function.index, true).ok().filter(|_| is_plain);
        while let Some((&slot, others)) = slots.split_first() {
            slots = others;
            if !self.world.borrow().entity(slot).is_here() {
                continue;
            }
            let Some(code) = code else {
                self.call_in(script, Subject::Entity(slot), function, [])?;
                continue;
            };
            let _room = self.room(1)?;
            self.meter.charge(HOOK_WORK).map_err(|problem| problem.at(script.place_of(function)))?;
            self.depth.set(depth + 1);
            let (outcome, left) = vm::run_each(self, home, code, self.handle(slot), others);
            self.depth.set(depth);
            // After an `exit()` the other entities still have their turn.
            slots = &others[others.len() - left..];
            let outcome = outcome.or_else(|error| self.explain(script, error).map(drop));
            outcome.map_err(|problem| self.problem_of(script, function, problem))?;
        }
        Ok(())
    }

    /// Finds a problem a place: its own, that of the step's stop, or else the function's.
    #[cold]
    pub fn problem_of(&self, script: &Script, function: &Function, problem: Problem) -> Problem {
        match self.meter.stopped() {
            Some(stop) if problem.place.is_none() && stop.place.is_some() => stop,
            _ if problem.place.is_none() => problem.at(script.place_of(function)),
            _ => problem,
        }
    }

    #[cold]
    #[allow(clippy::boxed_local, reason = "Rhai's errors come boxed")]
    fn explain(&self, script: &Script, error: Error) -> Outcome<Datum> {
        match *error {
            EvalAltResult::Exit(value, _) => Datum::import(&value),
            error => Err(explain::failure(self, script, error)),
        }
    }

    /// Runs the top of a file, and returns its variables in the order of their declarations.
    pub fn declarations(&self, script: &Script, visible: Rc<Visible>) -> Outcome<Variables> {
        let (unit, mut variables) = (Unit::new(script, visible), Variables::new());
        let home = Home { script, unit: &unit };
        let outcome = match home.top(self, true) {
            Ok(code) => vm::run(self, home, &code, None, &mut std::iter::empty()).inspect(|values| {
                variables
                    .extend(code.declared.iter().cloned().zip((0..).map_while(|index| values.item(index))));
            }),
            Err(_) => self.evaluate_block(home, &script.top(), None, &mut variables, true),
        };
        outcome.or_else(|error| self.explain(script, error)).map(|_| variables)
    }

    /// Runs loose code for its value.
    pub(super) fn run_loose(
        &self,
        script: &Script,
        visible: Rc<Visible>,
        this: &mut Datum,
    ) -> Outcome<Datum> {
        let unit = Unit::new(script, visible);
        let home = Home { script, unit: &unit };
        let outcome = match home.top(self, false) {
            Ok(code) => vm::run(self, home, &code, Some(this), &mut std::iter::empty()),
            Err(_) => self.evaluate_block(home, &script.top(), Some(this), &mut Variables::new(), false),
        };
        outcome.or_else(|error| self.explain(script, error))
    }
}

pub fn too_deep(what: &str) -> Problem {
    past_depth(format!("{} {what} inside each other", grouped(limits::CALL_DEPTH as u64)))
}

#[cold]
pub fn out_of_room() -> Problem {
    past_depth(format!("{} hooks inside each other that a browser has room for", limits::BROWSER_DEPTH))
}

fn past_depth(limit: String) -> Problem {
    Problem::limit(format!("the script went past the depth limit of {limit}"))
        .fix("look for a function that calls itself, or hooks that set each other off, without end")
}
