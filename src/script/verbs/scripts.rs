//! Asking about other scripts, and calling their hooks.

use super::{Args, Verb, verb};
use crate::base::text::{a, counted, suggest};
use crate::base::{Outcome, Problem};
use crate::script::{Datum, Origin, Runtime, Script, Subject};
use crate::world::KindId;

pub const VERBS: &[Verb] = &[
    verb(
        "kinds(role)",
        "The names of the role's kinds, sorted. Installed packs are left out unless the level or `--with` names them.",
        |runtime, args| names(runtime, args, false),
    ),
    verb(
        "installed_kinds(role)",
        "The names that `kinds` leaves out, for a game to offer to the player.",
        |runtime, args| names(runtime, args, true),
    ),
    verb(
        "chosen(role)",
        "The name of the role's first kind in search order, so one given with `--with` wins. `()` if there is none.",
        chosen,
    ),
    verb(
        "origin(kind)",
        "Where its file was found: `\"with\"`, `\"level\"`, `\"local\"`, `\"built-in\"` or `\"installed\"`.",
        |runtime, args| Ok(runtime.catalog().origin(args.kind(0)?).name().into()),
    ),
    verb("setting(kind, name)", "A setting of any script, with the level's value if it gives one.", setting),
    verb(
        "state(kind)",
        "The `this` of a script that has no entities, such as `state(\"game\")`.",
        |_, args| {
            Ok(match args.subject(0)? {
                Subject::State(kind) => Datum::State(kind),
                Subject::Entity(_) => args.raw(0).clone(),
            })
        },
    ),
    verb(
        "defines(who, function, count)",
        "Whether the file of an entity or a kind has a function with that many parameters.",
        |runtime, args| {
            let (kind, name) = (kind_of(runtime, args)?, args.text(1)?);
            Ok(runtime.function_of(kind, name, args.whole(2)? as usize)?.is_some().into())
        },
    ),
    verb(
        "trigger(who, function, arguments)",
        "Calls a function in the file of an entity or a named script, with `this` set, and returns its value. It gives `()` if the file has none of that name.",
        trigger,
    ),
    verb(
        "blame(who, message)",
        "Fails the step with an error that points at the file of an entity or a kind.",
        |runtime, args| {
            let script = script_of(runtime, args)?;
            let catalog = runtime.catalog();
            let role = catalog.lookup(&script.source.kind).and_then(|kind| catalog.role_of(kind));
            let hook = role.and_then(|role| role.hooks.iter().find_map(|hook| script.named(&hook.name)));
            Err(Problem::script(args.text(1)?)
                .at(hook.or(script.functions.first()).and_then(|hook| script.place_of(hook))))
        },
    ),
];

fn names(runtime: &Runtime, args: &Args, installed: bool) -> Outcome<Datum> {
    let catalog = runtime.catalog();
    let members = catalog.members(&catalog.role(args.text(0)?)?.name);
    let wanted = members.filter(|&kind| (catalog.origin(kind) == Origin::Installed) == installed);
    let mut names: Vec<&str> = wanted.map(|kind| &*catalog.kinds[kind].name).collect();
    names.sort_unstable();
    runtime.charge(names.len())?;
    Ok(names.into_iter().map(Datum::from).collect())
}

/// A script that has a role but none of its hooks could do nothing, so it is passed over.
fn chosen(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    let catalog = runtime.catalog();
    let role = catalog.role(args.text(0)?)?;
    let members = || catalog.members(&role.name).filter(|&kind| catalog.origin(kind) != Origin::Installed);
    let Some(first) = members().next() else { return Ok(Datum::Nothing) };
    let works =
        |&kind: &KindId| role.has_entities || role.hooks.is_empty() || role.fits(&catalog.scripts[kind]);
    let is_as_wanted =
        |&kind: &KindId| catalog.origin(first) != Origin::With || catalog.origin(kind) == Origin::With;
    match members().find(works).filter(is_as_wanted) {
        Some(kind) => Ok(catalog.kinds[kind].name.as_ref().into()),
        None => {
            let script = &catalog.scripts[first];
            Err(Problem::script(format!(
                "`{}` is {}, but has none of its hooks",
                script.source.kind,
                a(&role.name)
            ))
            .at(script.place_of_declaration("ROLE"))
            .fix(format!("add `fn {}`, or take this line out", role.hooks[0].signature)))
        }
    }
}

fn kind_of(runtime: &Runtime, args: &Args) -> Outcome<KindId> {
    if args.raw(0).text().is_some() {
        args.kind(0)
    } else {
        Ok(args.subject(0)?.kind(&runtime.world.borrow()))
    }
}

fn script_of<'a>(runtime: &'a Runtime, args: &Args) -> Outcome<&'a Script> {
    Ok(&runtime.catalog().scripts[kind_of(runtime, args)?])
}

fn setting(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    let (script, name) = (script_of(runtime, args)?, args.text(1)?);
    let any_case =
        || script.settings.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    match script.settings.get(name).or_else(any_case) {
        Some(value) => Ok(Datum::from(value)),
        // Any kind can be asked for these, whether or not its file sets them.
        None if name.eq_ignore_ascii_case("COLOR") => Ok(script.look.color.hex().into()),
        None if name.eq_ignore_ascii_case("GLYPH") => Ok(script.look.glyph.to_string().into()),
        None if name.eq_ignore_ascii_case("EDGE") => Ok("none".into()),
        None => Err(Problem::script(format!("`{}` has no setting `{name}`", script.source.kind))
            .fix(suggest(name, script.settings.keys().map(String::as_str)))),
    }
}

fn trigger(runtime: &Runtime, args: &Args) -> Outcome<Datum> {
    // A function that has no use for `this` needs no entity.
    if args.raw(0).text().is_some()
        && let Ok(kind) = args.kind(0)
        && runtime.catalog().kinds[kind].has_entities
    {
        let (script, name, values) = (&runtime.catalog().scripts[kind], args.text(1)?, args.array(2)?);
        match script.function(name, values.len()) {
            Some(function) if !script.is_method(function) => {
                return runtime.call_function(script, function, None, values.iter().cloned());
            }
            Some(_) => {}
            None => {
                let wanted = format!("`{name}` with {}", counted(values.len(), "parameter"));
                return Err(Problem::script(format!("{} has no function {wanted}", script.source.file.name)));
            }
        }
    }
    let (subject, name, values) = (args.subject(0)?, args.text(1)?, args.array(2)?);
    let kind = subject.kind(&runtime.world.borrow());
    if let Some((script, function)) = runtime.function_of(kind, name, values.len())? {
        return runtime.call_in(script, subject, function, values.iter().cloned());
    }
    let script = &runtime.catalog().scripts[kind];
    match script.named(name) {
        Some(function) => {
            Err(Problem::script(format!("`{name}` is called with {}", counted(values.len(), "argument")))
                .at(script.place_of(function))
                .fix("give it that many parameters"))
        }
        None => Ok(Datum::Nothing),
    }
}
