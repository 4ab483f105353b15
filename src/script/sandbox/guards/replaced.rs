//! Takes the place of Rhai functions that would carry on after a limit has stopped the step.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{
    Array, Caches, Dynamic, Engine, EvalAltResult, EvalContext, FnPtr, FuncRegistration, ImmutableString,
    Module, NativeCallContext, RhaiFunc, Scope,
};

use crate::base::{Ordered, Problem};
use crate::script::run::convert::sort_of;
use crate::script::run::engine::{raise, register};
use crate::script::sandbox::meter::Meter;

type Answer<T> = Result<T, Box<EvalAltResult>>;

/// What one byte of JSON can grow to: `{"":0},` is a whole map.
const JSON_GROWTH: usize = 200;

const FUNCTION_LIST: &str = "get_fn_metadata_list";

pub fn register_all(module: &mut Module, meter: &Rc<Meter>, plain: &Rc<Engine>) {
    let types = [TypeId::of::<ImmutableString>(), TypeId::of::<i64>()];
    for count in 0..=types.len() {
        let plain = plain.clone();
        let func = Rc::new(move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
            context
                .map_or(Ok(Array::new()), |context| sorted_functions(&plain, &context, args))
                .map(Dynamic::from_array)
        });
        let function = RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true };
        FuncRegistration::new(FUNCTION_LIST).set_into_module_raw(module, &types[..count], function);
    }

    // Rhai's own sort ignores errors in the comparison, misspelt names too.
    for name in ["sort", "sort_by"] {
        let meter = meter.clone();
        let sort = move |context: NativeCallContext, items: &mut Array, compare: FnPtr| -> Answer<()> {
            *items = sorted(&context, &meter, items, &compare)?;
            Ok(())
        };
        FuncRegistration::new(name).with_purity(false).set_into_module(module, sort);
    }
    for name in ["order", "order_by"] {
        let meter = meter.clone();
        let order = move |context: NativeCallContext, items: &mut Array, compare: FnPtr| -> Answer<Array> {
            sorted(&context, &meter, items, &compare)
        };
        FuncRegistration::new(name).with_purity(true).set_into_module(module, order);
    }

    // Rhai's own `parse_json` runs the text as code.
    let meter = meter.clone();
    register(module, "parse_json", &[TypeId::of::<ImmutableString>()], move |args| {
        let text = args[0].to_string();
        raise(&meter, meter.check(text.len().saturating_mul(JSON_GROWTH)))?;
        let parsed = serde_json::from_str(&text)
            .map_err(|error| Problem::script(format!("this is not JSON: {error}")));
        raise(&meter, parsed).map(from_json)
    });
}

/// A stable merge sort that stops at the first error, and takes any comparison, even a random one.
fn sorted(context: &NativeCallContext, meter: &Meter, items: &[Dynamic], compare: &FnPtr) -> Answer<Array> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let mut left = sorted(context, meter, left, compare)?.into_iter().peekable();
    let mut right = sorted(context, meter, right, compare)?.into_iter().peekable();
    let mut merged = Array::with_capacity(items.len());
    while let (Some(earlier), Some(later)) = (left.peek(), right.peek()) {
        let answer = compare.call_raw(context, None, [later.clone(), earlier.clone()])?;
        let overtakes = answer
            .as_bool()
            .ok()
            .or_else(|| crate::script::run::convert::number(&answer).map(|sign| sign < 0.0));
        let overtakes = overtakes.ok_or_else(|| not_a_comparison(sort_of(&answer)));
        merged.extend(if raise(meter, overtakes)? { right.next() } else { left.next() });
    }
    merged.extend(left.chain(right));
    Ok(merged)
}

pub fn not_a_comparison(sort: &str) -> Problem {
    Problem::script(format!("a comparison for sorting must give a number, not {sort}"))
        .fix("write, for example, `|a, b| a.x - b.x`")
}

/// Rhai lists a file's functions in the order of their hashes, which differs between builds.
fn sorted_functions(plain: &Engine, context: &NativeCallContext, args: &mut [&mut Dynamic]) -> Answer<Array> {
    let (mut global, mut caches, mut scope) =
        (context.global_runtime_state().clone(), Caches::new(), Scope::new());
    let mut inner = EvalContext::new(plain, &mut global, &mut caches, &mut scope, None);
    let mut functions =
        inner.call_native_fn_raw(FUNCTION_LIST, false, args)?.into_array().unwrap_or_default();
    functions.order_by_key(|function| {
        let part = |key| function.as_map_ref().ok().and_then(|map| map.get(key).map(Dynamic::to_string));
        [part("name"), part("params"), Some(function.to_string())]
    });
    Ok(functions)
}

fn from_json(json: serde_json::Value) -> Dynamic {
    use serde_json::Value as Json;
    match json {
        Json::Null => Dynamic::UNIT,
        Json::Bool(truth) => truth.into(),
        Json::Number(number) => {
            number.as_i64().map_or(number.as_f64().unwrap_or(f64::NAN).into(), Into::into)
        }
        Json::String(text) => text.into(),
        Json::Array(items) => Dynamic::from_array(items.into_iter().map(from_json).collect()),
        Json::Object(map) => {
            Dynamic::from_map(map.into_iter().map(|(key, item)| (key.into(), from_json(item))).collect())
        }
    }
}
