//! The tick, timers and random numbers.

use rhai::Dynamic;

use super::{Args, Verb, verb};
use crate::base::text::suggest;
use crate::base::{Outcome, Problem};
use crate::script::{Runtime, Subject};
use crate::world::{Owner, Timer};

pub const VERBS: &[Verb] = &[
    verb("now()", "The tick, from 0.", |runtime, _| Ok((runtime.world.borrow().header.tick as i64).into())),
    verb(
        "entity.after(ticks, function)",
        "Calls the function of that name in the entity's file, that many ticks from now, if the entity still exists. It works on any `this`.",
        after,
    ),
    verb(
        "random(low, high)",
        "A number from `low` to `high`, both included. It is whole when both are whole.",
        random,
    ),
    verb("pick(array)", "One of the array's items, all equally likely.", |runtime, args| {
        let items = args.array(0)?;
        if items.is_empty() {
            return Err(
                Problem::script("`pick` cannot pick from an empty array").fix("check `.is_empty()` first")
            );
        }
        Ok(items[runtime.world.borrow_mut().header.random.index(items.len())].clone())
    }),
    verb("shuffled(array)", "A copy of the array in a random order.", |runtime, args| {
        let mut items = args.array(0)?.clone();
        runtime.charge(items.len())?;
        let random = &mut runtime.world.borrow_mut().header.random;
        for last in (1..items.len()).rev() {
            items.swap(last, random.index(last + 1));
        }
        Ok(items.into())
    }),
];

fn random(runtime: &Runtime, args: &Args) -> Outcome<Dynamic> {
    let (low, high) = (args.number(0)?, args.number(1)?);
    let whole = args.raw(0).as_int().ok().zip(args.raw(1).as_int().ok());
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

fn after(runtime: &Runtime, args: &Args) -> Outcome<Dynamic> {
    let (subject, ticks, function) = (args.subject(0)?, args.whole(1)?, args.text(2)?);
    if ticks < 1 {
        return Err(Problem::script(format!("`after` needs at least 1 tick, not {ticks}")));
    }
    let mut world = runtime.world.borrow_mut();
    let script = &runtime.catalog().scripts[subject.kind(&world)];
    if script.function(&function, 0).is_none() {
        let known = script.functions.iter().filter(|known| known.params.is_empty() && !known.is_test());
        return Err(Problem::script(format!("{} has no `fn {function}()`", script.source.file.name))
            .fix(suggest(&function, known.map(|known| known.name.as_str()))));
    }
    let owner = match subject {
        Subject::Entity(slot) => Owner::Entity(world.entity(slot).id),
        Subject::State(kind) => Owner::State(kind),
    };
    world.book(ticks as u64, Timer { owner, function: function.as_str().into() }).map(Dynamic::from)
}
