//! Builds the Rhai engine: which parts of the language a script gets, and the hooks that meter it.
//!
//! It starts from a raw engine, which has no way to reach files, the clock or the environment.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use rhai::packages::{
    BasicArrayPackage, BasicMapPackage, BasicMathPackage, CorePackage, LogicPackage, MoreStringPackage,
    Package,
};
use rhai::{Dynamic, Engine, EvalAltResult, FuncRegistration, Module, OptimizationLevel, Position, RhaiFunc};

use super::convert::{Handle, State, to_dynamic};
use crate::base::{Cause, Outcome, Problem, limits};
use crate::script::Runtime;
use crate::script::sandbox::meter::Meter;
use crate::world::Value;

/// One file's settings, carried in the tag of each call into that file.
#[derive(Default)]
pub struct Visible {
    pub file: Option<std::sync::Arc<crate::base::File>>,
    pub settings: BTreeMap<String, Value>,
    /// While the top of a file runs, a level's values hide the file's own `const`s.
    pub hides_variables: bool,
}

thread_local! {
    static LANGUAGE: Rc<Module> = {
        let mut module = Module::new();
        CorePackage::init(&mut module);
        LogicPackage::init(&mut module);
        BasicMathPackage::init(&mut module);
        BasicArrayPackage::init(&mut module);
        BasicMapPackage::init(&mut module);
        MoreStringPackage::init(&mut module);
        // Left lazy, every look-up that misses hashes all of these again.
        module.register_lazy_functions();
        super::maths::register_all(&mut module);
        Rc::new(module)
    };
}

/// An engine that only parses, with the same rules as one that runs.
pub fn parser() -> Engine {
    let mut engine = Engine::new_raw();
    // The optimiser would copy a `const` into later lines before a level could override it.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_max_expr_depths(limits::CODE_NESTING, limits::CODE_NESTING);
    engine.disable_symbol("eval");
    crate::script::diagnose::syntax::size::limit(&mut engine);
    engine
}

/// Rhai's own functions, with nothing added.
pub fn plain() -> Engine {
    let mut engine = parser();
    engine.register_global_module(LANGUAGE.with(Rc::clone));
    engine
}

pub fn build(verbs: &Rc<Module>, meter: &Rc<Meter>, runtime: &Weak<Runtime>) -> Engine {
    let mut engine = plain();
    engine.register_global_module(verbs.clone());
    engine.set_max_call_levels(limits::CALL_DEPTH);
    engine.register_type_with_name::<Handle>("entity");
    engine.register_type_with_name::<State>("state");
    engine.register_type_with_name::<Problem>("error");

    let counter = meter.clone();
    // One of Rhai's operations can take long, so the clock is read more often than for instructions.
    engine.on_progress(move |done| {
        (!counter.count(1) || (done % 64 == 0 && counter.check(0).is_err())).then_some(Dynamic::UNIT)
    });

    let runtime = runtime.clone();
    let print = move |text: &str| runtime.upgrade().map_or((), |runtime| runtime.print(text));
    engine.on_print(print.clone());
    engine.on_debug(move |text, _, _| print(text));

    #[allow(deprecated, reason = "Rhai marks its low-level hooks so; the version is locked")]
    engine.on_var(|name, index, context| {
        let Some(visible) = context.tag().read_lock::<Rc<Visible>>() else { return Ok(None) };
        if index > 0 && !visible.hides_variables {
            return Ok(None);
        }
        // A closure's captured variables have no index either.
        let setting = visible.settings.get(name);
        Ok(setting.filter(|_| visible.hides_variables || !context.scope().contains(name)).map(to_dynamic))
    });
    engine
}

type Native =
    dyn Fn(Option<rhai::NativeCallContext>, &mut [&mut Dynamic]) -> Result<Dynamic, Box<EvalAltResult>>;

/// Adds a function that takes its arguments raw. It may be called on a constant.
pub fn register(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    function: impl Fn(&mut [&mut Dynamic]) -> Result<Dynamic, Box<EvalAltResult>> + 'static,
) {
    let has_context = super::trace::is_on();
    let func: Rc<Native> = match has_context {
        true => Rc::new(move |context, args| super::trace::around(context, || function(args))),
        false => Rc::new(move |_, args| function(args)),
    };
    let function = RhaiFunc::Method { func, has_context, is_pure: true, is_volatile: true };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

/// A pointer to the function of this name, which may be one that Rhai gave to a closure.
pub fn pointer_to(name: &rhai::ImmutableString) -> Outcome<rhai::FnPtr> {
    thread_local!(static BLANK: Option<Rc<rhai::ScriptFuncDef>> = {
        parser().compile("fn blank() {}").ok().and_then(|ast| ast.iter_fn_def().next().cloned())
    });
    let blank = BLANK.with(Clone::clone).ok_or_else(|| Problem::script("a function cannot be named"))?;
    Ok(rhai::ScriptFuncDef { name: name.clone(), ..Rc::unwrap_or_clone(blank) }.into())
}

/// Carries a problem through Rhai. Only a script's own mistakes can be caught with `try`.
pub fn raise<T>(meter: &Meter, outcome: Outcome<T>) -> Result<T, Box<EvalAltResult>> {
    outcome.map_err(|problem| raised(meter, problem))
}

#[cold]
pub fn raised(meter: &Meter, problem: Problem) -> Box<EvalAltResult> {
    if problem.cause != Cause::Script {
        meter.stop(problem.clone());
    }
    EvalAltResult::ErrorRuntime(Dynamic::from(problem), Position::NONE).into()
}
