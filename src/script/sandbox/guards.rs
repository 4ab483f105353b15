//! Stands in front of the few Rhai functions that can wait, or use up memory in one operation.

mod replaced;

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::rc::{Rc, Weak};

use rhai::{Array, Caches, Dynamic, EvalContext, ImmutableString, Map, Module, Scope};

pub use self::replaced::not_a_comparison;
use super::meter::Meter;
use crate::base::{Outcome, Problem, limits};
use crate::script::run::convert::{self, Handle, State};
use crate::script::run::engine::{self, raise, register};
use crate::script::{Datum, Runtime};

/// The bytes that a call is about to allocate.
type Estimate = fn(&[&mut Dynamic]) -> Outcome<usize>;

/// An array's slot, and the block of a short text in it.
const PIECE_BYTES: usize = 64;
/// The most bytes that one byte of text becomes when it is escaped.
const ESCAPE_GROWTH: usize = 6;
/// What native code gets through in the time of one script operation.
const BYTES_PER_OPERATION: usize = 64;

pub fn register_all(module: &mut Module, meter: &Rc<Meter>, runtime: &Weak<Runtime>) {
    let (any, int, letter) = (TypeId::of::<Dynamic>(), TypeId::of::<i64>(), TypeId::of::<char>());
    let (text, array, map) = (TypeId::of::<ImmutableString>(), TypeId::of::<Array>(), TypeId::of::<Map>());

    let plain = Rc::new(engine::plain());
    let mut guard = |name: &'static str, types: &[TypeId], estimate: Estimate| {
        let (meter, plain) = (meter.clone(), plain.clone());
        register(module, name, types, move |args| {
            let bytes = raise(&meter, estimate(args))?;
            raise(&meter, meter.charge(bytes.min(limits::STEP_MEMORY) / BYTES_PER_OPERATION))?;
            if bytes > limits::MB {
                raise(&meter, meter.check(bytes))?;
            }
            let (mut global, mut caches, mut scope) =
                (plain.new_global_runtime_state(), Caches::new(), Scope::new());
            EvalContext::new(&plain, &mut global, &mut caches, &mut scope, None)
                .call_native_fn_raw(name, true, args)
        });
    };
    guard("pad", &[array, int, any], |args| Ok(wanted(args[1]).saturating_mul(weight(args[2], 0)?)));
    guard("to_json", &[map], |args| {
        // This refuses closures, which can hold themselves.
        Datum::import(args[0])?.to_value_within(limits::STEP_MEMORY)?;
        Ok(weight(args[0], 0)?.saturating_mul(ESCAPE_GROWTH))
    });
    for name in ["sort", "sort_desc", "order", "order_desc"] {
        guard(name, &[array], |args| weight(args[0], 0));
    }
    guard("to_chars", &[text], |args| Ok(length(args[0]) * size_of::<Dynamic>()));
    let (range, inclusive) = (TypeId::of::<Range<i64>>(), TypeId::of::<RangeInclusive<i64>>());
    let as_characters: Estimate = |args| Ok(length(args[0]) * size_of::<char>());
    for part in [&[int][..], &[int, int], &[range], &[inclusive]] {
        for name in ["chars", "sub_string", "crop"] {
            guard(name, &[&[text], part].concat(), as_characters);
        }
    }
    guard("chars", &[text], as_characters);
    guard("get$chars", &[text], as_characters);
    guard("split", &[text], |args| Ok(length(args[0]) / 2 * PIECE_BYTES));
    for piece in [text, letter] {
        guard("pad", &[text, int, piece], |args| match args[2].to_string().is_empty() {
            true => Err(Problem::script("`pad` cannot fill with empty text")
                .fix("give it a character, such as \" \"")),
            false => Ok(wanted(args[1]).saturating_mul(size_of::<char>())),
        });
        for name in ["split", "split_rev"] {
            guard(name, &[text, piece], |args| Ok(matches(args) * PIECE_BYTES));
            guard(name, &[text, piece, int], |args| Ok(matches(args).min(wanted(args[2])) * PIECE_BYTES));
        }
        guard("replace", &[text, piece, text], |args| Ok(matches(args).saturating_mul(length(args[2]))));
    }

    replaced::register_all(module, meter, &plain);

    for name in ["debug", "to_debug"] {
        let meter = meter.clone();
        register(module, name, &[text], move |args| {
            raise(&meter, meter.check(length(args[0]) * ESCAPE_GROWTH))?;
            Ok(format!("{:?}", args[0]).into())
        });
    }

    // `take` moves a value for nothing, which would let a loop nest it without counted work.
    let counter = meter.clone();
    register(module, "take", &[any], move |args| {
        let items = weight(args[0], 0).map(|bytes| bytes / size_of::<Dynamic>());
        raise(&counter, items.and_then(|items| counter.charge(items / 16)))?;
        Ok(args[0].take())
    });

    for sort in [int, TypeId::of::<f64>()] {
        let meter = meter.clone();
        register(module, "sleep", &[sort], move |_| {
            let problem =
                Problem::limit("`sleep` is past the sandbox limit: a script cannot wait for the clock");
            raise(&meter, Err(problem.fix("to act later, use `this.after(ticks, \"function\")`")))
        });
    }

    let ours = [TypeId::of::<Handle>(), TypeId::of::<State>(), TypeId::of::<Problem>()];
    for sort in [array, map].into_iter().chain(ours) {
        for name in ["to_string", "to_debug", "debug"] {
            register(module, name, &[sort], |args| Ok(convert::show(args[0]).into()));
        }
        let runtime = runtime.clone();
        register(module, "print", &[sort], move |args| {
            let shown = runtime.upgrade().zip(Datum::import(args[0]).ok());
            Ok(shown
                .map_or("…".into(), |(runtime, value)| runtime.describe(&value, limits::VALUE_BYTES))
                .into())
        });
    }
}

fn wanted(count: &Dynamic) -> usize {
    count.as_int().map_or(0, |count| usize::try_from(count.max(0)).unwrap_or(usize::MAX))
}

fn length(text: &Dynamic) -> usize {
    text.as_immutable_string_ref().map_or(0, |text| text.len())
}

/// How often the second argument occurs in the first.
fn matches(args: &[&mut Dynamic]) -> usize {
    let pattern = args[1].to_string();
    args[0].as_immutable_string_ref().map_or(0, |text| text.matches(&pattern).count())
}

/// Roughly the bytes in a full copy of a value.
fn weight(value: &Dynamic, depth: usize) -> Outcome<usize> {
    let inner = |item: &Dynamic| {
        if depth < limits::VALUE_NESTING { weight(item, depth + 1) } else { Err(convert::too_deep()) }
    };
    let inside: usize = if let Some(items) = value.read_lock::<Array>() {
        PIECE_BYTES + items.iter().map(inner).sum::<Outcome<usize>>()?
    } else if let Some(map) = value.read_lock::<Map>() {
        let entry = |(key, item): (&rhai::Identifier, &Dynamic)| Ok(PIECE_BYTES + key.len() + inner(item)?);
        8 * PIECE_BYTES + map.iter().map(entry).sum::<Outcome<usize>>()?
    } else if let Some(function) = value.read_lock::<rhai::FnPtr>() {
        PIECE_BYTES
            + function.iter_curry().filter(|item| !item.is_shared()).map(inner).sum::<Outcome<usize>>()?
    } else if value.is_variant() {
        2 * PIECE_BYTES
    } else {
        length(value)
    };
    Ok(size_of::<Dynamic>() + inside)
}
