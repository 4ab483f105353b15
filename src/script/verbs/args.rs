//! Reads a verb's arguments, and names the one that is wrong.

use std::rc::Rc;

use super::Verb;
use crate::base::color::Color;
use crate::base::{Outcome, Problem, limits};
use crate::script::run::datum::{Array, Map};
use crate::script::{Datum, Runtime, Subject};
use crate::world::{Cell, KindId, KindSet, Slot, Value};

pub struct Args<'a> {
    pub(super) verb: &'static Verb,
    pub(super) runtime: &'a Runtime,
    pub(super) values: &'a [Datum],
}

impl Args<'_> {
    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn raw(&self, index: usize) -> &Datum {
        &self.values[index]
    }

    #[cold]
    pub fn wrong(&self, index: usize, wanted: &str) -> Problem {
        let param = self.verb.params().nth(index).unwrap_or("");
        let (name, value) = (self.verb.name(), self.raw(index));
        let problem =
            Problem::script(format!("`{name}` needs {wanted} for `{param}`, but got {}", value.sort()));
        match value.is_nothing() {
            true => problem.fix("a gap or a place off the board gives `()`: check with `!= ()` first"),
            false if matches!(value, Datum::Closure(_)) && wanted == "text" => {
                problem.fix("put the function's name in quotes")
            }
            false => problem.fix(format!("it is used as `{}`", self.verb.signature)),
        }
    }

    /// A whole number, which may be written as `3.0`.
    pub fn whole(&self, index: usize) -> Outcome<i64> {
        let value = self.raw(index);
        let exact = |number: &f64| number.fract() == 0.0 && number.abs() < 9e15;
        let whole = value.whole().or_else(|| value.number().filter(exact).map(|number| number as i64));
        whole.ok_or_else(|| self.wrong(index, "a whole number"))
    }

    pub fn number(&self, index: usize) -> Outcome<f64> {
        self.raw(index)
            .number()
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.wrong(index, "a finite number"))
    }

    /// This argument and the next, as a cell.
    pub fn cell(&self, index: usize) -> Outcome<Cell> {
        self.need_cells()?;
        Ok((self.whole(index)?, self.whole(index + 1)?))
    }

    pub fn need_cells(&self) -> Outcome {
        match self.runtime.world.borrow().board().has_cells() {
            true => Ok(()),
            false => Err(Problem::script(format!(
                "`{}` needs a grid, and this game is in open space",
                self.verb.name()
            ))),
        }
    }

    pub fn text(&self, index: usize) -> Outcome<&str> {
        self.raw(index).text().ok_or_else(|| self.wrong(index, "text"))
    }

    pub fn color(&self, index: usize) -> Outcome<Color> {
        Color::parse(self.text(index)?)
    }

    pub fn kind(&self, index: usize) -> Outcome<KindId> {
        self.runtime.catalog().kind(self.text(index)?)
    }

    /// The kinds that a kind's or a role's name stands for.
    pub fn group(&self, index: usize) -> Outcome<&KindSet> {
        self.runtime.catalog().group(self.text(index)?)
    }

    pub fn entity(&self, index: usize) -> Outcome<Slot> {
        let Datum::Entity(guess, id) = *self.raw(index) else { return Err(self.wrong(index, "an entity")) };
        self.runtime.slot_of(guess, id)
    }

    pub fn entities(&self, index: usize) -> Outcome<Vec<Slot>> {
        let slot = |item: &Datum| match *item {
            Datum::Entity(guess, id) => self.runtime.slot_of(guess, id),
            _ => Err(self.wrong(index, "an array of only entities")),
        };
        let items = self.array(index)?;
        self.runtime.charge(items.len() / 4)?;
        items.iter().map(slot).collect()
    }

    /// An entity, a script's `this`, or the name of a script that has no entities.
    pub fn subject(&self, index: usize) -> Outcome<Subject> {
        let value = self.raw(index);
        if matches!(value, Datum::Entity(..) | Datum::State(_)) {
            return self.runtime.subject_of(value);
        }
        let name = self.text(index).map_err(|_| self.wrong(index, "an entity or the name of a script"))?;
        let kind = self.runtime.catalog().kind(name)?;
        match self.runtime.catalog().kinds[kind].has_entities {
            true => Err(Problem::script(format!("each `{name}` on the board has its own fields"))
                .fix(format!("pick one from `all(\"{name}\")`"))),
            false => Ok(Subject::State(kind)),
        }
    }

    pub fn array(&self, index: usize) -> Outcome<Rc<Array>> {
        self.raw(index).array().ok_or_else(|| self.wrong(index, "an array"))
    }

    pub fn map(&self, index: usize) -> Outcome<Rc<Map>> {
        self.raw(index).map().ok_or_else(|| self.wrong(index, "a map such as `#{ x: 3 }`"))
    }

    pub fn value(&self, index: usize) -> Outcome<Value> {
        self.raw(index).to_value_within(limits::STEP_MEMORY)
    }
}
