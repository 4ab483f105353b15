//! Reads a verb's arguments, and names the one that is wrong.

use rhai::{Array, Dynamic, ImmutableString, Map};

use super::Verb;
use crate::base::color::Color;
use crate::base::{Outcome, Problem, limits};
use crate::script::run::convert::{self, Handle, State};
use crate::script::{Runtime, Subject};
use crate::world::{Cell, KindId, KindSet, Slot, Value};

pub struct Args<'a, 'b> {
    pub(super) verb: &'static Verb,
    pub(super) runtime: &'a Runtime,
    pub(super) values: &'a [&'b mut Dynamic],
}

impl Args<'_, '_> {
    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn raw(&self, index: usize) -> &Dynamic {
        self.values[index]
    }

    #[cold]
    pub fn wrong(&self, index: usize, wanted: &str) -> Problem {
        let param = self.verb.params().nth(index).unwrap_or("");
        let (name, value) = (self.verb.name(), self.raw(index));
        let problem = Problem::script(format!(
            "`{name}` needs {wanted} for `{param}`, but got {}",
            convert::sort_of(value)
        ));
        match value.is_unit() {
            true => problem.fix("a gap or a place off the board gives `()`: check with `!= ()` first"),
            false if value.is_fnptr() && wanted == "text" => problem.fix("put the function's name in quotes"),
            false => problem.fix(format!("it is used as `{}`", self.verb.signature)),
        }
    }

    /// A whole number, which may be written as `3.0`.
    pub fn whole(&self, index: usize) -> Outcome<i64> {
        let value = self.raw(index);
        let exact = |number: &f64| number.fract() == 0.0 && number.abs() < 9e15;
        let whole =
            value.as_int().ok().or_else(|| value.as_float().ok().filter(exact).map(|number| number as i64));
        whole.ok_or_else(|| self.wrong(index, "a whole number"))
    }

    pub fn number(&self, index: usize) -> Outcome<f64> {
        convert::number(self.raw(index))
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

    pub fn text(&self, index: usize) -> Outcome<ImmutableString> {
        self.raw(index)
            .as_immutable_string_ref()
            .map(|text| text.clone())
            .map_err(|_| self.wrong(index, "text"))
    }

    pub fn color(&self, index: usize) -> Outcome<Color> {
        Color::parse(&self.text(index)?)
    }

    pub fn kind(&self, index: usize) -> Outcome<KindId> {
        self.runtime.catalog().kind(&self.text(index)?)
    }

    /// The kinds that a kind's or a role's name stands for.
    pub fn group(&self, index: usize) -> Outcome<&KindSet> {
        self.runtime.catalog().group(&self.text(index)?)
    }

    pub fn entity(&self, index: usize) -> Outcome<Slot> {
        let handle = self.raw(index).read_lock::<Handle>().ok_or_else(|| self.wrong(index, "an entity"))?;
        self.runtime.slot_of(*handle)
    }

    pub fn entities(&self, index: usize) -> Outcome<Vec<Slot>> {
        let slot = |item: &Dynamic| {
            let handle =
                item.read_lock::<Handle>().ok_or_else(|| self.wrong(index, "an array of only entities"))?;
            self.runtime.slot_of(*handle)
        };
        let items = self.array(index)?;
        self.runtime.charge(items.len() / 4)?;
        items.iter().map(slot).collect()
    }

    /// An entity, a script's `this`, or the name of a script that has no entities.
    pub fn subject(&self, index: usize) -> Outcome<Subject> {
        let value = self.raw(index);
        if value.is::<Handle>() || value.is::<State>() {
            return self.runtime.subject_of(value);
        }
        let name = self.text(index).map_err(|_| self.wrong(index, "an entity or the name of a script"))?;
        let kind = self.runtime.catalog().kind(&name)?;
        match self.runtime.catalog().kinds[kind].has_entities {
            true => Err(Problem::script(format!("each `{name}` on the board has its own fields"))
                .fix(format!("pick one from `all(\"{name}\")`"))),
            false => Ok(Subject::State(kind)),
        }
    }

    pub fn array(&self, index: usize) -> Outcome<impl std::ops::Deref<Target = Array>> {
        self.raw(index).read_lock::<Array>().ok_or_else(|| self.wrong(index, "an array"))
    }

    pub fn map(&self, index: usize) -> Outcome<impl std::ops::Deref<Target = Map>> {
        self.raw(index).read_lock::<Map>().ok_or_else(|| self.wrong(index, "a map such as `#{ x: 3 }`"))
    }

    pub fn value(&self, index: usize) -> Outcome<Value> {
        convert::to_value_within(self.raw(index), limits::STEP_MEMORY)
    }
}
