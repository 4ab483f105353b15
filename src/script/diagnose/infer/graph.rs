//! Joins each call to the functions that it may reach.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, Key, built_in};
use crate::base::text::words;
use crate::script::diagnose::tree::{Code, Form};
use crate::script::{Catalog, is_host_hook};

/// The host's hooks whose result it does not read.
const TOLD: &str = "on_add on_tick on_remove on_spawn on_start on_level on_command";

/// The name that a call gives to `trigger` in quotes.
pub fn triggered<'a>(call: Code<'a>) -> Option<&'a str> {
    call.get(1).filter(|name| call.calls(&["trigger"]) && name.is(Form::Text)).map(Code::name)
}

pub fn connect(analysis: &mut Analysis, catalog: Option<&Catalog>) {
    let Analysis { units, facts, mentions, heads, .. } = analysis;
    let mut functions: FxHashMap<&str, Vec<Key>> = FxHashMap::default();
    let mut own: FxHashMap<(usize, &str, usize), usize> = FxHashMap::default();
    let mut named_loosely = FxHashSet::default();
    for (number, unit) in units.iter().enumerate() {
        for code in unit.tree.all() {
            let is_triggered = code.is(Form::Text) && code.parent().calls(&["trigger", "defines"]);
            match code.form() {
                Form::Function => {
                    functions.entry(code.name()).or_default().push((number, code.id));
                    own.insert((number, code.name(), code.params().len()), code.id);
                }
                Form::Variable if code.declaration().is_none() => drop(named_loosely.insert(code.name())),
                Form::Foreign => drop(named_loosely.insert(code.name())),
                Form::Text if !is_triggered => drop(named_loosely.insert(code.name())),
                _ => {}
            }
            if code.has_word_for_head() && !code.is(Form::Case) {
                heads.entry(code.name().to_string()).or_default().push((number, code.id));
            }
            // A sentence in quotes names nothing, but a hook's signature or a label's field does.
            let is_sentence = code.is(Form::Text) && code.function().is_some() && code.name().contains(' ');
            for word in words(code.name()).filter(|_| !is_sentence && !code.is(Form::Case)) {
                match mentions.get_mut(word) {
                    Some(count) => *count += 1,
                    None => drop(mentions.insert(word.to_string(), 1)),
                }
            }
        }
    }
    let games: Vec<usize> = (0..units.len()).filter(|&number| units[number].is_game).collect();
    for (number, unit) in units.iter().enumerate() {
        for call in unit.tree.all().filter(|code| code.is_call()) {
            let within = |file: usize| Some((file, *own.get(&(file, call.name(), call.arguments().len()))?));
            let is_shared = |&(file, id): &Key| unit.is_game || !units[file].tree.code(id).is_private();
            let shared = || games.iter().filter_map(|&game| within(game)).find(is_shared);
            let targets: Vec<Key> = match within(number).or_else(shared) {
                Some(function) => vec![function],
                None => triggered(call).and_then(|name| functions.get(name)).cloned().unwrap_or_default(),
            };
            targets.iter().for_each(|&(file, id)| facts[file][id].links.push((number, call.id)));
            let own = &mut facts[number][call.id];
            if targets.is_empty() {
                own.fixed = built_in::fixed_result(call.name());
                own.acts = !built_in::is_question(call.name()) && call.changes().is_none();
            }
            own.links = targets;
        }
    }
    let is_role_hook = |name: &str| {
        catalog
            .iter()
            .flat_map(|catalog| &catalog.roles)
            .flat_map(|role| &role.hooks)
            .any(|hook| hook.name == name)
    };
    for (number, unit) in units.iter().enumerate() {
        for function in unit.tree.functions() {
            let (name, facts) = (function.name(), &mut facts[number][function.id]);
            let is_offered =
                (unit.is_game || unit.kind.is_none()) && !function.is_private() && !is_role_hook(name);
            facts.escapes = is_host_hook(name)
                || is_offered
                || facts.links.is_empty()
                || (named_loosely.contains(name) && !is_role_hook(name));
            let replaces = |code: Code| code.change().is_some_and(|change| !change.target.is(Form::Field));
            facts.changes_this = function.all().any(|code| code.is(Form::This) && replaces(code));
            facts.asks_types = function.all().any(|code| code.calls(&["type_of"]));
            facts.is_used = facts.escapes && !function.is_test() && !built_in::is_listed(TOLD, name);
        }
    }
}
