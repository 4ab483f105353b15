//! The roles that a game declares, and how a file comes to have one.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::parse::Script;
use crate::base::text::{a, choices, nearest, suggest};
use crate::base::{Outcome, Problem};
use crate::script::GAME;
use crate::script::diagnose::syntax::tokens;
use crate::world::Value;

pub const SPAWN: &str = "spawn";
const SPAWN_HOOK: &str = "on_spawn()";

/// Hooks that any entity may define.
pub const ENTITY_HOOKS: &[&str] = &["on_add()", "on_tick()", "on_remove()", "look()"];

pub const GAME_HOOKS: &[&str] = &[
    "on_start()",
    "on_level()",
    "on_command(name, args)",
    "on_tick()",
    "on_change(entity, field, value)",
    "commands()",
    "uses_left(name)",
    "legal_commands()",
    "player_hint()",
    "random_board(kind)",
    "random_board(kind, sizes)",
    "observe()",
    "status()",
    "describe()",
    "marks()",
];

/// Whether the host calls a function of this name in every game.
pub fn is_host_hook(name: &str) -> bool {
    ENTITY_HOOKS
        .iter()
        .chain(GAME_HOOKS)
        .chain(&[SPAWN_HOOK])
        .chain(&[Role::BOT_HOOK])
        .any(|hook| hook.split('(').next() == Some(name))
}

#[derive(Debug, Clone)]
pub struct Hook {
    pub name: String,
    pub params: usize,
    /// As it is written after `fn`.
    pub signature: String,
}

impl Hook {
    fn parse(signature: &str) -> Outcome<Self> {
        let parts = signature.trim().strip_suffix(')').and_then(|text| text.split_once('('));
        let (name, params) = parts.ok_or_else(|| {
            Problem::script(format!("`{signature}` is not a hook"))
                .fix("write it with its parameters, as in \"on_touch(other)\"")
        })?;
        let params = params.split(',').filter(|param| !param.trim().is_empty()).count();
        Ok(Self { name: name.trim().to_string(), params, signature: signature.trim().to_string() })
    }

    pub fn list(signatures: &[&str]) -> Vec<Self> {
        signatures.iter().filter_map(|signature| Self::parse(signature).ok()).collect()
    }
}

#[derive(Debug, Clone, Default)]
pub struct Role {
    pub name: Arc<str>,
    pub help: String,
    pub hooks: Vec<Hook>,
    pub has_entities: bool,
    pub fields: BTreeMap<String, Value>,
    pub settings: BTreeMap<String, Value>,
    /// Fields whose changes go through the game's `on_change`.
    pub watch: Vec<String>,
    pub life: Option<String>,
    /// What is drawn beside the entity: text before, a field, and text after.
    pub label: Option<[String; 3]>,
}

impl Role {
    /// The function that makes a file a bot.
    pub const BOT_HOOK: &str = "bot_command";

    fn parse(name: &str, spec: &Value) -> Outcome<Self> {
        const KEYS: [&str; 8] = ["help", "hooks", "entities", "fields", "settings", "watch", "life", "label"];
        let wrong =
            |key: &str, sort: &str| Problem::script(format!("`{key}` of the role `{name}` must be {sort}"));
        let Value::Map(spec) = spec else {
            return Err(Problem::script(format!("the role `{name}` must be a map")));
        };
        let mut role = Self { name: name.into(), has_entities: true, ..Self::default() };
        for (key, value) in spec.iter() {
            let text = |value: &Value| value.text().map(str::to_string).ok_or_else(|| wrong(key, "text"));
            match (key.as_str(), value) {
                ("help", _) => role.help = text(value)?,
                ("life", _) => role.life = Some(text(value)?),
                ("label", _) => {
                    let template = text(value)?;
                    let parts: Vec<String> = template.split(['{', '}']).map(str::to_string).collect();
                    role.label =
                        Some(parts.try_into().map_err(|_| {
                            wrong(key, "text with one field in braces, such as \"{size} kg\"")
                        })?);
                }
                ("entities", Value::Bool(has)) => role.has_entities = *has,
                ("fields", Value::Map(map)) => {
                    role.fields = map.iter().map(|(name, value)| (name.clone(), value.clone())).collect()
                }
                ("settings", Value::Map(map)) => {
                    role.settings = map.iter().map(|(name, value)| (name.clone(), value.clone())).collect()
                }
                ("watch", Value::Array(items)) => {
                    role.watch = items.iter().map(text).collect::<Outcome<_>>()?
                }
                ("hooks", Value::Array(items)) => {
                    role.hooks =
                        items.iter().map(|item| Hook::parse(&text(item)?)).collect::<Outcome<_>>()?;
                }
                ("entities", _) => return Err(wrong(key, "true or false")),
                ("fields" | "settings", _) => return Err(wrong(key, "a map")),
                ("watch" | "hooks", _) => return Err(wrong(key, "an array")),
                _ => return Err(Problem::script(format!("a role has no `{key}`")).fix(suggest(key, KEYS))),
            }
        }
        let mut named = role.watch.iter().chain(&role.life).chain(role.label.iter().map(|label| &label[1]));
        if let Some(field) = named.find(|field| !role.fields.contains_key(*field)) {
            return Err(Problem::script(format!("the role `{name}` has no field `{field}`"))
                .fix("add it to the role's `fields`"));
        }
        Ok(role)
    }

    fn built_in(name: &str, help: &str, hooks: &[&str]) -> Self {
        Self { name: name.into(), help: help.to_string(), hooks: Hook::list(hooks), ..Self::default() }
    }

    pub fn of_game() -> Self {
        Self::built_in(GAME, "The rules of a game.", GAME_HOOKS)
    }

    /// A bot's role, if the file has its hook. It is none of the game's, so a game may have a kind
    /// or a role of the same name.
    pub fn of_bot(script: &Script) -> Outcome<Option<Self>> {
        let role = Self::built_in("bot", "Plays the game.", &[&format!("{}()", Self::BOT_HOOK)]);
        role.fits(script).then(|| check_hooks(script, &role.hooks, true).map(|()| role)).transpose()
    }

    /// Whether the file defines one of this role's hooks.
    pub fn fits(&self, script: &Script) -> bool {
        self.hooks.iter().any(|hook| script.named(&hook.name).is_some())
    }
}

/// The roles in a game's `ROLES`, then the spawn rule's, which every game has.
pub fn declared(game: &Script) -> Outcome<Vec<Role>> {
    let roles: Outcome<Vec<Role>> = match game.settings.get("ROLES") {
        Some(Value::Map(roles)) => roles.iter().map(|(name, spec)| Role::parse(name, spec)).collect(),
        Some(other) => Err(Problem::script(format!("`ROLES` must be a map, not {}", other.sort()))),
        None => Ok(Vec::new()),
    };
    let mut roles = roles.map_err(|problem| problem.at(game.place_of_declaration("ROLES")))?;
    if let Some(role) = roles.iter().find(|role| [GAME, SPAWN].contains(&&*role.name)) {
        let problem = Problem::script(format!("the role `{}` belongs to the host", role.name));
        return Err(problem.at(game.place_of_declaration("ROLES")).fix("give yours another name"));
    }
    roles.push(Role::built_in(SPAWN, "Adds entities as the game goes on.", &[SPAWN_HOOK]));
    Ok(roles)
}

/// The role that a file takes, if any. Its hooks must be spelt and declared as the game has them.
pub fn role_of<'a>(script: &Script, roles: &'a [Role]) -> Outcome<Option<&'a Role>> {
    let role = match script.settings.get("ROLE") {
        Some(name) => {
            let name = name.label();
            let found = roles.iter().find(|role| role.name.eq_ignore_ascii_case(&name));
            Some(found.ok_or_else(|| {
                Problem::script(format!("this game has no role `{name}`"))
                    .at(script.place_of_declaration("ROLE"))
                    .fix(suggest(&name, roles.iter().map(|role| &*role.name)))
            })?)
        }
        None => {
            let mut fitting = roles.iter().filter(|role| role.fits(script));
            let role = fitting.next();
            if let (Some(first), Some(second)) = (role, fitting.next()) {
                let hook = second.hooks.iter().find_map(|hook| script.named(&hook.name));
                return Err(Problem::script(format!(
                    "this file has the hooks of {} and of {}",
                    a(&first.name),
                    a(&second.name)
                ))
                .at(hook.and_then(|hook| script.place_of(hook)))
                .fix(format!("give each its own file, or choose with `const ROLE = \"{}\";`", first.name)));
            }
            role
        }
    };
    let candidates = role.map_or(roles, std::slice::from_ref);
    let mut hooks: Vec<Hook> = candidates.iter().flat_map(|role| role.hooks.clone()).collect();
    if role.is_none_or(|role| role.has_entities) {
        hooks.extend(Hook::list(ENTITY_HOOKS));
    }
    check_hooks(script, &hooks, role.is_some_and(|role| role.fits(script)))?;
    Ok(role)
}

/// Finds a hook with the wrong parameters, or a function that nothing calls and is nearly a hook.
pub fn check_hooks(script: &Script, hooks: &[Hook], has_main_hook: bool) -> Outcome {
    let mentions = LazyCell::new(|| mentions(script));
    for function in &script.functions {
        let name = function.name.as_str();
        let same: Vec<&Hook> = hooks.iter().filter(|hook| hook.name == name).collect();
        if same.is_empty() {
            let suspect = !function.is_test() && (!has_main_hook || name.starts_with("on_"));
            let meant = suspect.then(|| nearest(name, hooks.iter().map(|hook| hook.name.as_str()))).flatten();
            if let Some(meant) = meant.filter(|_| mentions.get(name).is_none_or(|count| *count < 2)) {
                return Err(Problem::script(format!("`{name}` is not a hook, so nothing would call it"))
                    .at(script.place_of(function))
                    .fix(format!("did you mean `{meant}`?")));
            }
        } else if !same.iter().any(|hook| script.function(name, hook.params).is_some()) {
            let right: Vec<String> = same.iter().map(|hook| format!("fn {}", hook.signature)).collect();
            let has_self = function.params.iter().any(|param| param == "self");
            let aside = if has_self { ", and use `this` in place of `self`" } else { "" };
            return Err(Problem::script(format!("the hook `{name}` has the wrong parameters"))
                .at(script.place_of(function))
                .fix(format!("write {}{aside}", choices(&right))));
        }
    }
    Ok(())
}

/// How often each word stands outside comments, alone or in quotes.
pub fn mentions(script: &Script) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    for token in tokens::split(&script.source.file.text) {
        *counts.entry(token.text.trim_matches(['"', '`'])).or_default() += 1;
    }
    counts
}
