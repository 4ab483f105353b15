//! Makes a native plugin look like scripts.
//!
//! Each native function gets a one-line stand-in written in Rhai. Roles, settings, fields, checks
//! and limits then need no second form, and a script's own calls pay nothing for plugins.

use std::any::TypeId;
use std::fmt::Write;
use std::ops::Range;
use std::rc::{Rc, Weak};

use rhai::{Array, Dynamic, EvalAltResult, FuncRegistration, Module, NativeCallContext, RhaiFunc};

use super::convert::{State, to_dynamic};
use super::engine::{Visible, raise};
use crate::base::text::suggest;
use crate::base::{Outcome, Problem, limits};
use crate::script::library::{self, HostError, Item, Library, PluginHost, Service};
use crate::script::{Datum, Plugin, Runtime};

/// The name under which stand-ins see their library.
pub const MODULE: &str = "plugin";

/// What a request to the host costs before any work that it counts by itself.
const REQUEST_WORK: usize = 2;

type Raised<T> = Result<T, Box<EvalAltResult>>;

/// The Rhai text of some of a library's functions. Only a kind's hooks have a `this`.
pub fn stand_ins_for(library: &Library, functions: Range<usize>, are_hooks: bool) -> String {
    let mut text = String::new();
    for (index, function) in functions.clone().zip(&library.functions[functions]) {
        let this = if are_hooks && !function.name.starts_with("test_") { "this" } else { "()" };
        let (name, params) = (&function.name, function.param_names.join(", "));
        let comma = if params.is_empty() { "" } else { ", " };
        let _ = writeln!(text, "fn {name}({params}) {{ {MODULE}::run({index}, [{this}{comma}{params}]) }}");
    }
    text
}

pub fn module(runtime: &Weak<Runtime>, plugin: &Plugin) -> Outcome<Module> {
    let library = library::loaded(&plugin.sha256).ok_or_else(|| {
        Problem::script(format!("the plugin `{}` is not loaded", plugin.name))
            .fix("give its library with `--with`")
    })?;
    let runtime = runtime.clone();
    let func = Rc::new(move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
        let (Some(runtime), Some(context)) = (runtime.upgrade(), context) else { return Ok(Dynamic::UNIT) };
        let host = Host { runtime: &runtime, context };
        let function = args[0].as_int().ok().and_then(|index| library.functions.get(index as usize));
        let missing = || Problem::script(format!("the plugin `{}` has no such function", library.name));
        let function = host.raise(function.ok_or_else(missing))?;
        let values: Outcome<Vec<Item>> =
            args[1].as_array_ref().iter().flat_map(|all| all.iter()).map(item).collect();
        let answer = function.run(&host, &host.raise(values)?).map_err(|error| error.0)?;
        host.raise(host.dynamic(answer))
    });
    let mut module = Module::new();
    FuncRegistration::new("run").set_into_module_raw(
        &mut module,
        [TypeId::of::<i64>(), TypeId::of::<Array>()],
        RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true },
    );
    module.build_index();
    Ok(module)
}

fn item(value: &Dynamic) -> Outcome<Item> {
    match value.read_lock::<State>() {
        Some(state) => Ok(Item::State(state.0)),
        None => Datum::import(value)?.to_value_within(limits::STEP_MEMORY).map(Item::Value),
    }
}

/// Answers a plugin from the frame of its stand-in, so that it sees what a script there would.
struct Host<'a> {
    runtime: &'a Runtime,
    context: NativeCallContext<'a>,
}

impl Host<'_> {
    fn raise<T>(&self, outcome: Outcome<T>) -> Raised<T> {
        raise(&self.runtime.meter, outcome)
    }

    fn dynamic(&self, item: Item) -> Outcome<Dynamic> {
        match item {
            Item::Value(value) => Ok(to_dynamic(&value)),
            Item::State(kind) => match self.runtime.playing()?.kinds.get(kind) {
                Some(known) if !known.has_entities => Ok(Dynamic::from(State(kind))),
                _ => Err(Problem::script("the plugin gave a state that the host never gave to it")),
            },
        }
    }

    fn subject(&self, item: Item) -> Outcome<crate::script::Subject> {
        self.runtime.playing()?;
        self.runtime.subject_of(&Datum::import(&self.dynamic(item)?)?)
    }

    fn setting(&self, name: &str) -> Outcome<Dynamic> {
        let visible = self.context.tag().and_then(|tag| tag.read_lock::<Rc<Visible>>());
        let settings = || visible.iter().flat_map(|visible| &visible.settings);
        settings().find(|setting| setting.0 == name).map(|setting| to_dynamic(setting.1)).ok_or_else(|| {
            let mut names: Vec<&str> = settings().map(|setting| setting.0.as_str()).collect();
            names.sort_unstable();
            Problem::script(format!("there is no setting `{name}`")).fix(suggest(name, names))
        })
    }

    fn answer(&self, request: Service) -> Raised<Item> {
        let runtime = self.runtime;
        self.raise(runtime.charge(REQUEST_WORK))?;
        let answer = match request {
            Service::Get(subject, field) => {
                self.subject(subject).and_then(|it| runtime.get_field(it, field)?.export())
            }
            Service::Set(subject, field, value) => self
                .subject(subject)
                .and_then(|it| runtime.set_field(it, field, &Datum::import(&self.dynamic(value)?)?))
                .map(Dynamic::from),
            Service::Setting(name) => self.setting(name),
            Service::Call { name, args, is_method } => {
                let mut args: Vec<Dynamic> =
                    self.raise(args.into_iter().map(|arg| self.dynamic(arg)).collect())?;
                let mut args: Vec<&mut Dynamic> = args.iter_mut().collect();
                Ok(self.context.call_fn_raw(name, is_method, is_method, &mut args)?)
            }
        };
        self.raise(answer.and_then(|answer| item(&answer)))
    }
}

impl PluginHost for Host<'_> {
    fn serve(&self, service: Service) -> Result<Item, HostError> {
        self.answer(service).map_err(HostError)
    }

    fn error(&self, problem: Problem) -> HostError {
        HostError(EvalAltResult::ErrorRuntime(Dynamic::from(problem), rhai::Position::NONE).into())
    }
}
