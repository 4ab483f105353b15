//! Explains a name that leads nowhere, and a call that fits no function.
//!
//! Running a script and checking it both end up here, so they say the same.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::foreign::{FOREIGN_FUNCTIONS, FOREIGN_WORDS, advice};
use crate::base::text::{self, choices, counted, nearest};
use crate::base::{Place, Problem};
use crate::script::load::helpers;
use crate::script::load::parse::Script;
use crate::script::load::roles::ENTITY_HOOKS;
use crate::script::{Function, GAME, Hook, Role, Runtime, is_host_hook, verbs};

pub struct Call<'a> {
    pub name: &'a str,
    /// The arguments, counting the one before the dot.
    pub count: usize,
    pub is_method: bool,
}

/// What Rhai handles by itself, with no registered function.
pub const KEYWORD_FUNCTIONS: [&str; 7] =
    ["type_of", "Fn", "call", "curry", "is_shared", "is_def_fn", "is_def_var"];

/// The name and number of parameters of each of Rhai's own functions.
fn with_language<T>(read: impl FnOnce(&BTreeSet<(String, usize)>) -> T) -> T {
    thread_local!(static FUNCTIONS: OnceCell<BTreeSet<(String, usize)>> = const { OnceCell::new() });
    let list = || {
        let describe =
            |info: rhai::FuncInfo| Some((info.metadata.name.to_string(), info.metadata.num_params));
        crate::script::run::engine::plain().collect_fn_metadata(None, describe, true).into_iter().collect()
    };
    FUNCTIONS.with(|functions| read(functions.get_or_init(list)))
}

pub fn is_language_function(name: &str) -> bool {
    with_language(|functions| functions.iter().any(|function| function.0 == name))
}

/// A function that a script could call.
pub struct Callable {
    pub name: String,
    /// How it is written, where that is known.
    pub written: Option<String>,
    params: usize,
    /// A script's function takes what stands before the dot as `this`, not as a parameter.
    pub is_script: bool,
}

impl Callable {
    pub fn fits(&self, call: &Call) -> bool {
        self.params + usize::from(self.is_script && call.is_method) == call.count
    }
}

impl Runtime {
    pub fn callables(&self, script: &Script) -> Vec<Callable> {
        let game = self
            .loaded()
            .map(|catalog| &catalog.scripts[catalog.game])
            .filter(|_| script.source.kind != GAME);
        let sees_all = self.loaded().is_some_and(|catalog| catalog.is_test_file(script));
        let helpers = game.iter().flat_map(|game| &game.functions);
        let helpers = helpers.filter(|function| sees_all || helpers::is_helper(function));
        let mut all: Vec<Callable> = (script.functions.iter().chain(helpers))
            .map(|function| Callable {
                name: function.name.to_string(),
                written: Some(function.signature()),
                params: function.params.len(),
                is_script: true,
            })
            .collect();
        all.extend(game.iter().flat_map(|_| self.catalog().test_helpers()).map(|head| Callable {
            name: head.name.clone(),
            written: Some(head.signature()),
            params: head.params.len(),
            is_script: true,
        }));
        all.extend(verbs::all(self.extra_verbs).map(|verb| Callable {
            name: verb.name().to_string(),
            written: Some(verb.signature.to_string()),
            params: verb.params().count(),
            is_script: false,
        }));
        with_language(|functions| {
            all.extend(functions.iter().map(|(name, params)| Callable {
                name: name.clone(),
                written: None,
                params: *params,
                is_script: false,
            }));
        });
        all
    }

    /// A fix that lists what can be done to an entity in this game.
    pub fn entity_methods(&self) -> String {
        let game = self.loaded().map(|catalog| &catalog.scripts[catalog.game]);
        let helpers = game.iter().flat_map(|game| {
            let is_offered = |function: &&Function| {
                helpers::is_helper(function) && !is_host_hook(&function.name) && game.is_method(function)
            };
            game.functions.iter().filter(is_offered).map(Function::signature)
        });
        let methods: Vec<String> = helpers.chain(["remove()".to_string()]).collect();
        format!("change one of its fields, or call {}", choices(&methods))
    }

    pub fn has_function(&self, script: &Script, name: &str) -> bool {
        self.callables(script).iter().any(|callable| callable.name == name)
    }

    fn acts_on_this(&self, script: &Script, callable: &Callable) -> bool {
        let (name, params) = (&callable.name, callable.params);
        let shared = self.loaded().and_then(|catalog| self.function_of(catalog.game, name, params).ok()?);
        std::iter::once(script)
            .chain(shared.map(|(owner, _)| owner))
            .any(|owner| owner.function(name, params).is_some_and(|function| owner.is_method(function)))
    }
}

/// Whether Rhai gives this property to arrays, text or numbers.
pub fn is_language_property(name: &str) -> bool {
    with_language(|functions| functions.contains(&(format!("get${name}"), 1)))
}

/// Tells a wrong name from a wrong number of arguments, and both from a wrong sort of argument.
pub fn failed_call(runtime: &Runtime, script: &Script, call: &Call, sorts: &[&str]) -> Problem {
    let name = call.name;
    if name.starts_with("anon$") {
        return Problem::script(
            "a closure only works in the file that made it, and with its own number of arguments",
        );
    }
    if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return wrong_sorts(name, sorts);
    }
    let callables = runtime.callables(script);
    let same: Vec<&Callable> = callables.iter().filter(|callable| callable.name == name).collect();
    if same.is_empty() {
        let game = runtime.loaded().map(|catalog| &catalog.scripts[catalog.game]);
        if game.and_then(|game| game.named(name)).is_some_and(|function| function.is_private) {
            return Problem::script(format!(
                "`{name}` is private to game.rhai, so other files cannot call it"
            ))
            .fix("write your own function, or take `private` off that one");
        }
        let problem = Problem::script(format!("there is no function `{name}`"));
        let known = |ours: bool| {
            callables
                .iter()
                .filter(move |callable| callable.written.is_some() == ours)
                .map(|callable| callable.name.as_str())
        };
        let near = nearest(name, known(true))
            .or_else(|| nearest(name, known(false).filter(|name| !name.contains('$'))));
        return match (advice(FOREIGN_FUNCTIONS, name), near) {
            (Some(fix), _) => problem.fix(fix),
            _ if runtime.loaded().is_none() => {
                problem.fix("the top of a file cannot use the game's functions: move this into a hook")
            }
            _ if call.is_method && runtime.has_field(name) => {
                problem.fix(format!("`{name}` is a field: leave out the brackets"))
            }
            _ if script.settings.contains_key(name) => {
                problem.fix(format!("`{name}` is a setting: leave out the brackets"))
            }
            (_, Some(near)) => problem.fix(format!("did you mean `{near}`?")),
            _ if call.is_method && sorts.first().is_none_or(|sort| *sort == "an entity") => problem
                .fix(format!("for an entity, {}; `popwing docs` lists the rest", runtime.entity_methods())),
            _ => problem.fix("`popwing docs` lists the functions"),
        };
    }
    if same.iter().any(|callable| callable.fits(call)) {
        return wrong_sorts(name, sorts);
    }
    let given = call.count - usize::from(call.is_method).min(call.count);
    let problem = Problem::script(format!("`{name}` does not take {}", counted(given, "argument")));
    let written: Vec<&str> = same.iter().filter_map(|callable| callable.written.as_deref()).collect();
    match name {
        _ if !call.is_method
            && same.iter().any(|callable| {
                callable.is_script
                    && callable.params + 1 == call.count
                    && runtime.acts_on_this(script, callable)
            }) =>
        {
            problem.fix(format!("put the first one before a dot: `thing.{}`", written[0]))
        }
        "min" | "max" if call.count == 1 => problem.fix(format!(
            "it takes two numbers; for an array, write `list.reduce(|a, b| {name}(a, b), list[0])`"
        )),
        "round" => problem.fix("for two places, write `round(x * 100.0) / 100.0`"),
        "pop" => problem.fix("to take out the item at a place, write `list.remove(index)`"),
        "count" if call.is_method => problem.fix("write `list.filter(|item| item == value).len()`"),
        "get" => problem.fix("for a default, write `map[key] ?? value`"),
        "range" => problem.fix("write `0..count`"),
        "print" => problem.fix("join the parts into one text, as in print(`x is ${x}`)"),
        _ if written.iter().any(|form| form.ends_with("(kind, fields)")) => {
            problem.fix(format!("the fields go in one map: `{name}(\"kind\", #{{ x: 3, y: 1 }})`"))
        }
        _ if written.is_empty() => {
            let counts: BTreeSet<usize> = same
                .iter()
                .map(|callable| callable.params.saturating_sub(usize::from(call.is_method)))
                .collect();
            problem.fix(format!(
                "give it {}",
                counts.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ")
            ))
        }
        _ => problem.fix(format!("write {}", choices(&written))),
    }
}

pub fn wrong_sorts(name: &str, sorts: &[&str]) -> Problem {
    let problem = Problem::script(format!("`{name}` does not work with {}", sorts.join(" and ")));
    let has = |part: &str| sorts.iter().any(|sort| sort.contains(part));
    if sorts.len() > 1
        && sorts[0] == "a map"
        && !has("text")
        && ["contains", "get", "set", "remove"].contains(&name)
    {
        super::explain::bad_key(sorts[1])
    } else if name == "remove" && sorts.first() == Some(&"an array") {
        problem.fix("it takes an item's place: write `list.remove(list.index_of(item))`")
    } else if name == "*"
        && (has("array") || has("text"))
        && sorts.get(1) == Some(&"a whole number")
        && !has("text")
    {
        problem.fix("to repeat an item, start with `[]` and call `list.pad(count, item)`")
    } else if name == "!" && !has("entity") && !has("nothing") {
        problem.fix("`!` takes only the next value: write `!(a == b)`, or compare with `== 0`")
    } else if name == "!" {
        problem.fix("to ask whether it is missing, write `thing == ()`")
    } else if ["min", "max"].contains(&name) && has("function") {
        problem.fix("it takes no key: write `list.sort(|a, b| a.x - b.x);`, and take `list[0]` or `list[-1]`")
    } else if name == "append" {
        problem.fix("to add one item, write `list.push(item)`")
    } else if name == "int" {
        problem.fix("write `parse_int(text)`")
    } else if has("nothing") {
        problem.fix("a gap, or a function that returns no value, gives `()`: check with `!= ()` first")
    } else if has("entity") {
        problem.fix("use one of the entity's fields, as in `thing.x`")
    } else if has("text") && (has("number") || sorts.len() == 1) {
        problem.fix("write a number without quotes")
    } else if has("decimal") {
        problem.fix("turn a decimal into a whole number with `.to_int()`")
    } else if has("array") {
        problem.fix("pick one item with `[0]`, or go through them with `for`")
    } else {
        problem.fix("`print(type_of(value))` shows what a value is")
    }
}

impl Runtime {
    pub fn has_field(&self, name: &str) -> bool {
        crate::script::run::fields::RESERVED.contains(&name)
            || self
                .loaded()
                .is_some_and(|catalog| catalog.kinds.iter().any(|kind| kind.field(name).is_some()))
    }
}

pub fn unknown_variable(runtime: &Runtime, script: &Script, name: &str, place: Option<&Place>) -> Problem {
    if let Some(fix) = advice(FOREIGN_WORDS, name) {
        return Problem::script(format!("Rhai has no `{name}`")).fix(fix);
    }
    let kind =
        runtime.loaded().and_then(|catalog| Some(&catalog.kinds[catalog.lookup(&script.source.kind)?]));
    let reserved =
        kind.is_some_and(|kind| kind.has_entities) && crate::script::run::fields::RESERVED.contains(&name);
    if reserved || kind.is_some_and(|kind| kind.field(name).is_some()) {
        return Problem::script(format!("`{name}` is a field, so it needs `this.` before it"))
            .fix(format!("write `this.{name}`"));
    }
    let problem = Problem::script(format!("there is no variable or setting `{name}`"));
    let after = place.map_or("", |place| place.file.text[place.span.end..].trim_start());
    let locals = place.map(|place| variables_before(script, place)).unwrap_or_default();
    let settings = script
        .declarations
        .iter()
        .filter(|declaration| declaration.is_setting)
        .map(|declaration| declaration.name.as_str());
    let near = nearest(name, locals.iter().copied().chain(settings).filter(|known| *known != name));
    let here = place.and_then(|place| script.function_around(place));
    let owner = script.functions.iter().find(|function| {
        let end = script.place(function.span.1);
        end.is_some_and(|end| variables_before(script, &end).contains(&name)) && !function.is_test()
    });
    let assigned = after.starts_with('=') && !after.starts_with("==");
    match near {
        _ if locals.contains(&name) => {
            problem.fix("a variable lasts only until the `}` of its block: declare it before that block")
        }
        _ if !assigned
            && place.is_some()
            && owner.is_some()
            && (near.is_none() || here.is_none())
            && !runtime.has_field(name) =>
        {
            let owner = owner.map_or("", |owner| owner.name.as_str());
            match here {
                Some(here) if here.name == owner => {
                    problem.fix("it is declared further down: move its `let` above this line")
                }
                Some(here) => Problem::script(format!(
                    "`{name}` belongs to `{owner}`, so `{}` cannot see it",
                    here.name
                ))
                .fix(format!("add `{name}` to the parameters of `{}`, and pass it in", here.name)),
                None => Problem::script(format!("this line is outside `{owner}`, so it has no `{name}`"))
                    .fix(format!("move it above the `}}` that ends `{owner}`")),
            }
        }
        _ if assigned
            && place.is_some_and(|place| script.function_around(place).is_none())
            && name == name.to_uppercase() =>
        {
            problem.fix(format!("a setting needs `const`: `const {name} = ...;`"))
        }
        Some(near) if !assigned || (name.len() > 3 && locals.contains(&near)) => {
            problem.fix(format!("did you mean `{near}`?"))
        }
        _ if runtime.has_field(name)
            && !(assigned && crate::script::run::fields::RESERVED.contains(&name)) =>
        {
            problem.fix(format!("for an entity's field, say whose it is: `thing.{name}`"))
        }
        _ if assigned => problem.fix(format!("a new variable needs `let`: `let {name} = ...;`")),
        _ if runtime.loaded().is_some_and(|catalog| catalog.lookup(name).is_some())
            || crate::base::color::Color::parse(name).is_ok() =>
        {
            problem.fix(format!("a name needs quotes: \"{name}\""))
        }
        _ if name == "score" && after.starts_with(['+', '-']) => {
            problem.fix("to change it, call `add_score(points)`")
        }
        _ if runtime.has_function(script, name) => {
            problem.fix(format!("to call the function, add brackets: `{name}()`"))
        }
        _ => problem.fix(format!("declare it first: `let {name} = ...;`")),
    }
}

/// The parameters of the function around a place, and the variables that it has declared so far.
fn variables_before<'a>(script: &'a Script, place: &Place) -> Vec<&'a str> {
    let function = script.function_around(place);
    let start = function.and_then(|function| script.place(function.span.0)).map_or(0, |body| body.span.start);
    let code = script.source.file.text.get(start..place.span.start).unwrap_or("");
    let words: Vec<&str> = text::words(code).collect();
    let declared =
        words.windows(2).filter(|pair| ["let", "const", "for"].contains(&pair[0])).map(|pair| pair[1]);
    function
        .iter()
        .flat_map(|function| function.params.iter().map(|param| param.as_str()))
        .chain(declared)
        .collect()
}

pub fn unbound_this(script: &Script, place: Option<&Place>) -> Problem {
    let problem = Problem::script("`this` is not set here");
    let in_closure = place.is_some_and(|place| script.is_in_closure(place));
    match place.and_then(|place| script.function_around(place)) {
        _ if in_closure => {
            problem.fix("a closure has no `this`: write `let me = this;` before it, and use `me`")
        }
        Some(function) if function.is_test() => {
            problem.fix("a test has no `this`: get an entity from the board, or use `state(kind)`")
        }
        Some(function) => problem.fix(format!("call the helper with a dot: `this.{}`", function.signature())),
        None => problem.fix("the top of a file has no `this`: move this line into a hook"),
    }
}

pub fn helper_without_this(call: Option<Place>) -> Problem {
    let name = call.as_ref().map_or("helper", Place::text).to_string();
    Problem::script(format!("`{name}` uses `this`, so it needs `this.` before it"))
        .fix(format!("write `this.{name}(...)`"))
        .at(call)
}

pub fn method_without_subject(place: Option<Place>) -> Problem {
    let name = place.as_ref().map_or("this", Place::text).to_string();
    Problem::script(format!("`{name}` needs something to act on"))
        .fix(format!("call it with a dot, as in `this.{name}(...)`"))
        .at(place)
}

impl crate::script::Catalog {
    /// The hooks that a kind, or the game, can have.
    pub fn hooks_of(&self, kind: crate::world::KindId) -> Vec<Hook> {
        if kind == self.game {
            return Role::of_game().hooks;
        }
        let of_entities = Hook::list(if self.kinds[kind].has_entities { ENTITY_HOOKS } else { &[] });
        [self.role_of(kind).map_or(Vec::new(), |role| role.hooks.clone()), of_entities].concat()
    }
}
