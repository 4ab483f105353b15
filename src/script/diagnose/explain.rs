//! Turns an error from a running script into a sentence that a student can act on.

use rhai::EvalAltResult as Error;
use rhai::Position;

use super::names::{self, Call};
use crate::base::text::counted;
use crate::base::{Place, Problem};
use crate::script::Runtime;
use crate::script::load::helpers;
use crate::script::load::parse::Script;
use crate::script::run::call::too_deep;
use crate::script::run::convert::{self, sort_named};

pub fn failure(runtime: &Runtime, script: &Script, mut error: Error) -> Problem {
    // Find the innermost error, and the innermost position that is in this file.
    let (mut position, mut in_stand_in) = (Position::NONE, false);
    let mut innermost_call = None;
    loop {
        if !in_stand_in {
            position = error.position().or_else(position);
        }
        match error {
            Error::ErrorInFunctionCall(name, source, inner, at) => {
                innermost_call = Some((name, at));
                in_stand_in = source == helpers::STAND_INS;
                error = *inner;
            }
            _ => break,
        }
    }
    let place = script.place(position);
    let own_call = innermost_call.and_then(|(name, at)| {
        script.place(at).filter(|call| call.text() == name && script.named(&name).is_some())
    });
    match error {
        Error::ErrorUnboundThis(_) if in_stand_in => names::method_without_subject(place),
        Error::ErrorUnboundThis(_) if own_call.is_some() => names::helper_without_this(own_call),
        error => {
            let problem = describe(runtime, script, error, place.as_ref());
            let place = place.map(|place| on_culprit(past_dot(&place), &problem));
            problem.at(place)
        }
    }
}

/// Rhai puts some errors on the dot before a name.
pub fn past_dot(place: &Place) -> Place {
    if place.text() == "." { Place::at(&place.file, place.line(), place.column() + 1) } else { place.clone() }
}

/// Moves from a verb to the name on its line that it did not know.
fn on_culprit(place: Place, problem: &Problem) -> Place {
    let is_about_a_name = ["there is no ", "has no "].iter().any(|words| problem.message.contains(words));
    let Some(name) =
        problem.message.rsplit('`').nth(1).filter(|name| is_about_a_name && *name != place.text())
    else {
        return place;
    };
    let rest = &place.file.text[place.span.start..place.line_span().end];
    let name = name.trim_start_matches("fn ").trim_end_matches("()");
    match rest.contains(&format!("{name}:")) {
        true => place.narrow(name),
        false => place.narrow(&format!("\"{name}\"")),
    }
}

fn describe(runtime: &Runtime, script: &Script, error: Error, place: Option<&Place>) -> Problem {
    match error {
        Error::ErrorRuntime(value, _) => match value.read_lock::<Problem>() {
            Some(problem) => problem.clone(),
            None if value.is_unit() => Problem::script("the script threw an error"),
            None => Problem::script(convert::show(&value)),
        },
        Error::ErrorTerminated(..) => {
            runtime.meter.stopped().unwrap_or_else(|| Problem::script("the script was stopped"))
        }
        Error::ErrorStackOverflow(_) => too_deep("calls"),
        Error::ErrorVariableNotFound(name, _) => names::unknown_variable(runtime, script, &name, place),
        Error::ErrorFunctionNotFound(text, _) if text.ends_with("cannot be sorted") => {
            Problem::script("`sort` on its own needs only whole numbers, only decimals or only text")
                .fix("say how to compare two items, as in `list.sort(|a, b| a.x - b.x)`")
        }
        Error::ErrorFunctionNotFound(signature, _) => {
            let (name, sorts) = signature.split_once(" (").unwrap_or((&signature, ")"));
            let sorts = sorts.strip_suffix(')').unwrap_or(sorts);
            let sorts: Vec<&str> =
                sorts.split(", ").filter(|sort| !sort.is_empty()).map(sort_named).collect();
            let is_method =
                place.is_some_and(|place| place.file.text[..place.span.start].trim_end().ends_with('.'));
            names::failed_call(runtime, script, &Call { name, count: sorts.len(), is_method }, &sorts)
        }
        Error::ErrorUnboundThis(_) => names::unbound_this(script, place),
        Error::ErrorDotExpr(text, _) => {
            let mut quoted = text.split('\'').skip(1).step_by(2);
            no_such_field(quoted.next().unwrap_or(""), quoted.next().unwrap_or(""))
        }
        Error::ErrorPropertyNotFound(name, _) => Problem::script(format!("this map has no `{name}`")),
        Error::ErrorArrayBounds(length, index, _) => out_of_range("array", "item", length, index),
        Error::ErrorStringBounds(length, index, _) => out_of_range("text", "character", length, index),
        Error::ErrorIndexingType(sorts, _) => {
            let sort = sort_named(sorts.split(" [").next().unwrap_or(""));
            Problem::script(format!("{sort} has no items to pick with `[ ]`"))
                .fix("only an array, a map or text has items")
        }
        Error::ErrorBitFieldBounds(..) => Problem::script("a number has no items to pick with `[ ]`")
            .fix("only an array, a map or text has items"),
        Error::ErrorIndexNotFound(index, _) => {
            Problem::script(format!("there is no item {}", convert::show(&index)))
        }
        Error::ErrorDataTooLarge(..) => Problem::limit("this value is past the size limit")
            .fix("look for an array or text that keeps growing"),
        Error::LoopBreak(..) => {
            Problem::script("this only works inside a loop").fix("to leave a function, write `return;`")
        }
        Error::ErrorMismatchDataType(wanted, found, _)
            if sort_named(&wanted) == "text"
                && place.is_some_and(|place| place.file.text[place.line_span()].contains('[')) =>
        {
            bad_key(sort_named(&found))
        }
        Error::ErrorMismatchDataType(wanted, found, _) | Error::ErrorMismatchOutputType(wanted, found, _) => {
            mismatch(&wanted, &found)
        }
        Error::ErrorFor(_) => {
            not_iterable().note("`sort` and `reverse` change an array in place, and give `()`.")
        }
        Error::ErrorAssignmentToConstant(name, _) => changed_setting(&name),
        Error::ErrorNonPureMethodCallOnConstant(name, _) => {
            Problem::script(format!("`{name}` would change a setting"))
                .fix("copy it first with `let`, and change the copy")
        }
        Error::ErrorArithmetic(text, _) if text.contains("by zero") => {
            Problem::script("this divides by zero").fix("check that the number after `/` or `%` is not 0")
        }
        Error::ErrorArithmetic(text, _) if text.to_lowercase().contains("overflow") => {
            Problem::script("this number is too large to hold").fix("look for a value that keeps growing")
        }
        Error::ErrorArithmetic(text, _) => {
            Problem::script(format!("this cannot be worked out: {}", text.to_lowercase()))
                .fix("print the values just before this line")
        }
        Error::ErrorDataRace(..) => {
            Problem::script("a closure uses the variable that its method was called on")
                .fix("keep what stands before the dot in a variable of its own, or use a `for` loop")
        }
        Error::ErrorModuleNotFound(name, _) => Problem::script(format!("nothing is imported as `{name}`"))
            .fix(format!("at the top of the file, write `import \"{name}\" as {name};`")),
        mut other => Problem::script(other.clear_position().to_string()),
    }
}

pub fn mismatch(wanted: &str, found: &str) -> Problem {
    let problem =
        Problem::script(format!("this must be {}, but it is {}", sort_named(wanted), sort_named(found)));
    problem.fix(match (wanted, found) {
        ("bool", "i64" | "f64" | "number") => "compare it with something, as in `count > 0`",
        ("bool", "array" | "map" | "string") => "ask `!thing.is_empty()`",
        ("bool", _) => "to ask whether it is there, write `thing != ()`",
        ("i64", "f64") => "turn it into one with `.to_int()`",
        _ => "`print(type_of(value))` shows what a value is",
    })
}

pub fn bad_key(found: &str) -> Problem {
    Problem::script(format!("a map's key must be text, but this is {found}"))
        .fix("turn it into text, as in `number.to_string()`; for an entity, use its `id`")
}

pub fn not_iterable() -> Problem {
    Problem::script("`for` cannot go through this")
        .fix("give it an array, a range such as `0..3`, or a map's `.keys()`")
}

pub fn changed_setting(name: &str) -> Problem {
    Problem::script(format!("`{name}` is a setting, so it cannot change"))
        .fix("for a value that changes, declare a field with `let` and use it through `this.`")
}

/// What other languages call `len`.
pub const LENGTH_WORDS: [&str; 3] = ["length", "size", "count"];

pub fn no_such_field(name: &str, sort: &str) -> Problem {
    match sort {
        "()" => Problem::script(format!("there is nothing here, so it has no `{name}`"))
            .fix("a gap or a place off the board gives `()`: check with `if thing != ()` first"),
        "array" if LENGTH_WORDS.contains(&name) => {
            Problem::script(format!("an array has no `{name}`")).fix("use `.len()`")
        }
        "array" => Problem::script(format!("an array has no `{name}`"))
            .fix("pick one item with `[0]`, or go through them with `for`"),
        _ => Problem::script(format!("{} has no field `{name}`", sort_named(sort)))
            .fix("only an entity or a map has fields: look at what stands before the dot"),
    }
}

fn out_of_range(whole: &str, part: &str, length: usize, index: i64) -> Problem {
    let problem = Problem::script(format!(
        "there is no {part} {index}, because the {whole} has {}",
        counted(length, part)
    ));
    match length {
        0 => problem.fix("check `.is_empty()` first"),
        _ => problem.fix(format!("counting starts at 0, so the last is {}", length - 1)),
    }
}
