//! The tick, timers and random numbers.

use super::{Args, Verb, verb};
use crate::base::text::nearest;
use crate::base::{Outcome, Problem};
use crate::script::{Datum, Runtime, Script, Subject};
use crate::world::{Owner, Timer};

pub const VERBS: &[Verb] = &[
    verb("now()", "The tick, from 0.", |runtime, _| Ok((runtime.world.borrow().header.tick as i64).into())),
    verb(
        "entity.after(ticks, function)",
        "Sets a timer, as in `this.after(3, \"explode\")`. The function is named in quotes, takes no parameters, and is in the file of that entity. It runs with `this` set, unless the entity has gone. A bird or a spawn rule can use its own `this`.",
        after,
    ),
    verb(
        "random(low, high)",
        "A number from `low` to `high`, both included. It is whole when both are whole.",
        random,
    ),
    verb("pick(array)", "One of the array's items, all equally likely.", |runtime, args| {
        let length = args.raw(0).length().ok_or_else(|| args.wrong(0, "an array"))?;
        if length == 0 {
            return Err(
                Problem::script("`pick` cannot pick from an empty array").fix("check `.is_empty()` first")
            );
        }
        Ok(args.raw(0).item(runtime.world.borrow_mut().header.random.index(length)).unwrap_or_default())
    }),
    verb("shuffled(array)", "A copy of the array in a random order.", |runtime, args| {
        let mut items = args.array(0)?.to_vec();
        runtime.charge(items.len())?;
        let random = &mut runtime.world.borrow_mut().header.random;
        for last in (1..items.len()).rev() {
            items.swap(last, random.index(last + 1));
        }
        Ok(items.into())
    }),
];

fn random(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    let (low, high) = (args.number(0)?, args.number(1)?);
    let whole = args.raw(0).whole().zip(args.raw(1).whole());
    if whole.map_or(low > high, |(low, high)| low > high) {
        return Err(Problem::script(format!(
            "`random` needs the lower number first, but got {low} and {high}"
        )));
    }
    let random = &mut runtime.world.borrow_mut().header.random;
    Ok(match whole {
        Some((low, high)) => random.whole(low, high).into(),
        None => random.float(low, high).into(),
    })
}

fn after(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    let (subject, ticks, function) = (args.subject(0)?, args.whole(1)?, args.text(2)?);
    if ticks < 1 {
        return Err(Problem::script(format!("`after` needs at least 1 tick, not {ticks}")));
    }
    let mut world = runtime.world.borrow_mut();
    let script = &runtime.catalog().scripts[subject.kind(&world)];
    script.check_timer(function)?;
    let owner = match subject {
        Subject::Entity(slot) => Owner::Entity(world.entity(slot).id),
        Subject::State(kind) => Owner::State(kind),
    };
    world.book(ticks as u64, Timer { owner, function: function.into() }).map(Datum::from)
}

impl Script {
    /// Checks that a timer can call the function of this name.
    pub(in crate::script) fn check_timer(&self, name: &str) -> Outcome {
        if self.function(name, 0).is_some() {
            return Ok(());
        }
        let known = self.functions.iter().filter(|known| !known.is_test()).map(|known| known.name.as_str());
        let fix = match nearest(name, known) {
            Some(near) if near == name => {
                "a timer passes no arguments: keep what it needs in a field".to_string()
            }
            Some(near) => format!("did you mean `{near}`?"),
            None => "it must be in the file of what stands before the dot; for your own, write `this.after`"
                .to_string(),
        };
        Err(Problem::script(format!("{} has no `fn {name}()`", self.source.file.name)).fix(fix))
    }
}
