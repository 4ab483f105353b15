//! The native loops from which a game builds its tick.

use super::{Verb, verb};
use crate::base::{Outcome, Problem};
use crate::script::{Datum, Runtime, Subject};
use crate::world::{Owner, Value};

pub const VERBS: &[Verb] = &[
    verb(
        "tick_entities()",
        "Runs the timers that are due, then each entity's `on_tick`, oldest first.",
        |runtime, _| runtime.tick_entities().map(Datum::from),
    ),
    verb("move_all()", "Adds each entity's `dx` and `dy` to its position.", |runtime, _| {
        runtime.move_all().map(Datum::from)
    }),
    verb(
        "apply_edges()",
        "Wraps, bounces or removes each entity at the board's edge, as its `EDGE` says.",
        |runtime, _| runtime.apply_edges().map(Datum::from),
    ),
    verb(
        "remove_dead()",
        "Removes the entities whose role has a `life` field that is 0 or less, until none is left.",
        |runtime, _| runtime.remove_dead().map(Datum::from),
    ),
    verb(
        "run_spawn_rules()",
        "Calls `on_spawn` in each of the level's spawn rules whose `EVERY` divides the tick.",
        |runtime, _| runtime.run_spawn_rules().map(Datum::from),
    ),
];

impl Runtime {
    /// The tick of a game that defines no `on_tick`.
    pub fn default_tick(&self) -> Outcome {
        self.tick_entities()?;
        self.move_all()?;
        self.apply_edges()?;
        self.remove_dead()?;
        self.run_spawn_rules()
    }

    fn tick_entities(&self) -> Outcome {
        let next_timer = || self.world.borrow_mut().take_due_timer();
        while let Some(timer) = next_timer() {
            let subject = match timer.owner {
                Owner::State(kind) => Some(Subject::State(kind)),
                Owner::Entity(id) => {
                    let world = self.world.borrow();
                    world.find(id, 0).filter(|&slot| world.entity(slot).exists()).map(Subject::Entity)
                }
            };
            let note = |problem: Problem| {
                problem.note(format!("in `{}`, called by a timer that was set earlier.", timer.function))
            };
            subject.map(|subject| self.tell(subject, &timer.function, &[])).transpose().map_err(note)?;
        }
        let slots = self.world.borrow().slots_of(&self.catalog().ticking);
        let mut rest = &slots[..];
        while let Some(&first) = rest.first() {
            let world = self.world.borrow();
            let kind = world.entity(first).kind;
            let alike;
            (alike, rest) =
                rest.split_at(rest.iter().take_while(|&&slot| world.entity(slot).kind == kind).count());
            drop(world);
            let script = &self.catalog().scripts[kind];
            script.function("on_tick", 0).map(|hook| self.call_on_each(script, hook, alike)).transpose()?;
        }
        Ok(())
    }

    fn move_all(&self) -> Outcome {
        self.charge_pass()?;
        self.world.borrow_mut().move_all();
        Ok(())
    }

    fn apply_edges(&self) -> Outcome {
        self.charge_pass()?;
        self.world.borrow().check_sizes()?;
        let leaving = self.world.borrow_mut().apply_edges();
        leaving.into_iter().try_for_each(|slot| self.remove(slot))
    }

    fn remove_dead(&self) -> Outcome {
        loop {
            let dead = self.world.borrow().dead_slots();
            if dead.is_empty() {
                return Ok(());
            }
            self.charge_pass()?;
            for slot in dead {
                // An earlier `on_remove` may have revived it.
                let revived = self.world.borrow().entity(slot).is_here();
                if !revived {
                    self.remove(slot)?;
                }
            }
        }
    }

    fn run_spawn_rules(&self) -> Outcome {
        let tick = self.world.borrow().header.tick;
        for &rule in self.spawn_rules.borrow().iter() {
            let every = match self.catalog().scripts[rule].settings.get("EVERY") {
                Some(Value::Int(every)) => *every as u64,
                _ => 1,
            };
            if tick.is_multiple_of(every) {
                self.tell(Subject::State(rule), "on_spawn", &[])?;
            }
        }
        Ok(())
    }
}
