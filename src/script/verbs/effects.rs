//! Animations and sounds. They are played after the step, and never change the game.

use super::{Args, Verb, verb};
use crate::base::Outcome;
use crate::base::text::printable;
use crate::script::run::sound;
use crate::script::{Datum, Effect, Runtime};
use crate::world::Short;

pub const VERBS: &[Verb] = &[
    verb(
        "show_step()",
        "Shows the board as it is now before what the step does next. Entities glide from one such picture to the next.",
        |runtime, _| {
            runtime.charge_pass()?;
            runtime.output.borrow_mut().picture(&runtime.world.borrow());
            Ok(Datum::Nothing)
        },
    ),
    verb(
        "show_flight(kind, path)",
        "Shows a kind flying along an array of `[x, y]` points. With one point, it is lobbed there from the left.",
        flight,
    ),
    verb("show_burst(x, y, color)", "Shows sparks flying out.", |runtime, args| {
        show(runtime, Effect::Burst { x: args.number(0)?, y: args.number(1)?, color: args.color(2)? })
    }),
    verb("show_text(x, y, text, color)", "Shows a few words floating up.", |runtime, args| {
        let text = match (args.raw(2).text(), args.raw(2).whole().and_then(Short::of_whole)) {
            (Some(text), _) => printable(text),
            (_, Some(digits)) => digits.as_str().to_string(),
            _ => printable(&args.value(2)?.label()),
        };
        show(runtime, Effect::Text { x: args.number(0)?, y: args.number(1)?, text, color: args.color(3)? })
    }),
    verb(
        "sound(sound)",
        "Plays `\"click\"`, `\"pop\"`, `\"hit\"`, `\"bounce\"`, `\"shoot\"`, `\"launch\"`, `\"jump\"`, `\"coin\"`, `\"power\"`, `\"boom\"`, `\"win\"` or `\"lose\"`, or notes such as `[\"C4\", \"-\", [\"G4\", 0.5]]`. The studio plays it, and a terminal is silent.",
        |runtime, args| {
            let named = args.raw(0).bytes().and_then(sound::named);
            show(runtime, Effect::Sound(named.map_or_else(|| sound::read(&args.value(0)?, None), Ok)?))
        },
    ),
    verb(
        "sound(sound, voice)",
        "The same in the voice `\"square\"`, `\"sine\"`, `\"triangle\"`, `\"saw\"` or `\"noise\"`.",
        |runtime, args| show(runtime, Effect::Sound(sound::read(&args.value(0)?, Some(args.text(1)?))?)),
    ),
];

fn show(runtime: &Runtime, effect: Effect) -> Outcome<Datum> {
    runtime.output.borrow_mut().show(effect);
    Ok(Datum::Nothing)
}

fn flight(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    let (points, count) = (args.raw(1), args.raw(1).length().unwrap_or(0));
    let point = |index| {
        let pair = points.item(index).filter(|pair| pair.length() == Some(2))?;
        let part = |index| pair.item(index)?.number().filter(|number| number.is_finite());
        part(0).zip(part(1))
    };
    let mut path = Vec::with_capacity(count);
    while let Some(point) = point(path.len()) {
        path.push(point);
    }
    if path.is_empty() || path.len() < count {
        // A value that could not be stored has an error of its own.
        args.value(1)?;
        return Err(args.wrong(1, "an array of `[x, y]` points"));
    }
    show(runtime, Effect::Flight { kind: args.kind(0)?, path })
}
