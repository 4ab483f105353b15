//! Adding, finding and removing entities.

use super::{Args, Verb, verb};
use crate::base::Outcome;
use crate::script::{Datum, Runtime, Subject};
use crate::world::{Slot, Value};

pub const VERBS: &[Verb] = &[
    verb(
        "add(kind, fields)",
        "Adds an entity and returns it. `fields` is a map of first values, such as `#{ x: 3, y: 1 }`.",
        add,
    ),
    verb("all(kind_or_role)", "The entities of a kind or a role, oldest first.", |runtime, args| {
        let slots = runtime.world.borrow().slots_of(args.group(0)?);
        runtime.charge_pass()?;
        runtime.handles(slots)
    }),
    verb("count(kind_or_role)", "How many entities `all` would give.", |runtime, args| {
        Ok((runtime.world.borrow().count(args.group(0)?) as i64).into())
    }),
    verb(
        "entity.remove()",
        "Takes it off the board. It stays readable until the step ends. Removing twice does nothing.",
        |runtime, args| find(runtime, args)?.map_or(Ok(()), |slot| runtime.remove(slot)).map(Datum::from),
    ),
    verb("entity.exists()", "False once it has been removed, and for `()`.", |runtime, args| {
        let slot = if args.raw(0).is_nothing() { None } else { find(runtime, args)? };
        Ok(slot.is_some_and(|slot| runtime.world.borrow().entity(slot).exists()).into())
    }),
];

pub(super) const ADD_WORK: usize = 8;

fn add(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    runtime.charge(ADD_WORK)?;
    let kind = runtime.catalog().entity_kind(args.text(0)?)?;
    let slot = {
        let fields = args.map(1)?;
        let values: Outcome<Vec<(&str, Value)>> =
            fields.iter().map(|(name, value)| Ok((name.as_str(), value.to_value()?))).collect();
        runtime.place(kind, values?)?
    };
    runtime.tell(Subject::Entity(slot), "on_add", &[])?;
    Ok(runtime.handle(slot))
}

/// The first argument's entity, where it is no error that it has gone.
fn find(runtime: &Runtime, args: &Args) -> Outcome<Option<Slot>> {
    let Datum::Entity(guess, id) = *args.raw(0) else { return Err(args.wrong(0, "an entity")) };
    Ok(runtime.world.borrow().find(id, guess as Slot))
}

impl Runtime {
    pub(super) fn remove(&self, slot: Slot) -> Outcome {
        let existed = self.world.borrow_mut().remove(slot);
        if existed {
            self.tell(Subject::Entity(slot), "on_remove", &[])?;
        }
        Ok(())
    }

    /// Counts one native pass over all entities.
    pub(super) fn charge_pass(&self) -> Outcome {
        let world = self.world.borrow();
        self.charge(world.population() / 8 + world.vacancies() / 64)
    }
}
