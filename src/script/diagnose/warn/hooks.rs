//! Hooks that nothing calls, that the game never runs, or that answer in the wrong way.

use super::Warner;
use super::results::returned_from;
use super::testing::TEST_VERBS;
use crate::base::text::{a, choices, nearest, suggest};
use crate::script::Look;
use crate::script::diagnose::infer::types::*;
use crate::script::diagnose::tree::{Code, Form};
use crate::script::load::roles::{ENTITY_HOOKS, Hook};

/// What other game libraries call a hook.
const FOREIGN_HOOKS: [(&str, &[&str]); 5] = [
    ("on_tick", &["update", "step", "frame", "move", "loop"]),
    ("on_add", &["init", "setup", "create", "start", "ready"]),
    ("on_start", &["init", "setup", "main"]),
    ("on_remove", &["destroy", "death", "die", "delete"]),
    ("look", &["draw", "render"]),
];

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    match code.form() {
        Form::Function if code.is_test() => {}
        Form::Function if warner.is_hook(code) => warner.hook(code),
        Form::Function => warner.uncalled(code),
        Form::Method if code.name() == "after" => warner.needs_verb(code, "a timer", "tick_entities"),
        Form::Field if ["dx", "dy"].contains(&code.name()) && code.change().is_some() => warner.speed(code),
        _ => {}
    }
}

fn squashed(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

impl<'a> Warner<'a> {
    fn hook(&mut self, hook: Code<'a>) {
        match hook.name() {
            "look" | "status" | "marks" | "describe" | "commands" | "legal_commands" => self.question(hook),
            "on_tick" if !self.is_game() => self.needs_verb(hook, "`on_tick`", "tick_entities"),
            "on_spawn" => self.needs_verb(hook, "a spawn rule", "run_spawn_rules"),
            _ => self.applied_twice(hook),
        }
    }

    /// A hook that is only asked for its answer.
    fn question(&mut self, hook: Code<'a>) {
        let (name, answer) = (hook.name(), self.analysis.result_of(hook));
        let (wanted, example) =
            if name == "look" { (MAP, "a map such as `#{ color: \"red\" }`") } else { (ARRAY, "an array") };
        let changes = |code: &Code| code.changes().is_some_and(|target| target.base().is(Form::This));
        if let Some(change) = hook.all().find(changes) {
            let message = format!("`{name}` cannot change the game, so this is undone at once");
            self.say(
                "result",
                change,
                &message,
                &format!("return {example}, and change fields in another hook"),
            );
        } else if (answer.is(NOTHING) || answer.is_not(wanted | TEXT.when(name != "look")))
            && hook.part(0).parts().len() > 0
            && !self.has_finding_in(hook)
        {
            let message = format!("`{name}` is only asked for its answer, and it gives {}", answer.words());
            self.say_at("result", hook.head(), &message, &format!("end it with {example}"));
        }
        let keys = || Look::KEYS.into_iter().chain(Look::FORMS);
        let is_look =
            |code: &Code| name == "look" && code.is(Form::Map) && returned_from(*code) == Some(hook);
        for key in hook
            .all()
            .filter(is_look)
            .flat_map(Code::parts)
            .filter(|key| keys().all(|known| known != key.name()))
        {
            self.say_at(
                "name",
                key.head(),
                &format!("a look has no `{}`", key.name()),
                &suggest(key.name(), keys()),
            );
        }
    }

    /// A hook that is asked about a change, and makes that change itself instead of answering.
    fn applied_twice(&mut self, hook: Code<'a>) {
        let is_asked = |call: &Code| {
            call.function().is_some_and(|caller| caller.name() == "on_change") && self.analysis.is_used(*call)
        };
        let is_watched = |name: &str| {
            self.runtime.catalog().roles.iter().any(|role| role.watch.iter().any(|field| field == name))
        };
        let applies = |code: &Code| {
            let is_param = |inner: Code| inner.declaration().is_some_and(|name| name.parent() == hook);
            let subtracts = code.name() == "-=" || code.all().any(|inner| inner.is_operator(&["-"]));
            code.is(Form::Assign)
                && subtracts
                && is_watched(code.part(0).name())
                && code.part(0).base().is(Form::This)
                && code.part(1).all().any(is_param)
        };
        let answers = !self.analysis.result_of(hook).is(NOTHING);
        if let Some(change) =
            hook.all().find(applies).filter(|_| !answers && self.analysis.links(hook).iter().any(is_asked))
        {
            let message = format!(
                "the game changes `{}` after `{}`, so this comes on top of that",
                change.part(0).name(),
                hook.name()
            );
            self.say("result", change, &message, "return the amount, and leave the field to the game");
        }
    }

    /// Whether the game's tick, if it has its own, leaves a verb out.
    fn lacks_verb(&self, verb: &str) -> bool {
        let is_the_games = |code: Code| {
            code.is(Form::Function) && self.analysis.game_trees().any(|game| game.file == code.tree.file)
        };
        self.analysis.mentions(verb) == 0 && self.analysis.named("on_tick").any(is_the_games)
    }

    pub(super) fn needs_verb(&mut self, code: Code, what: &str, verb: &str) {
        let is_triggered = code.is(Form::Function) && !self.analysis.links(code).is_empty();
        if self.lacks_verb(verb) && !is_triggered {
            let message =
                format!("{what} never runs, because the game's own `on_tick` does not call `{verb}()`");
            self.say_at(
                "unused",
                code.head(),
                &message,
                &format!("add `{verb}();` to `on_tick` in game.rhai"),
            );
        }
    }

    fn speed(&mut self, field: Code) {
        let name = field.name();
        if self.of(field.part(0)).is_some(ENTITY) && self.lacks_verb("move_all") && !self.reads_field(name) {
            let message = format!("`{name}` moves nothing here, because this game never calls `move_all()`");
            let fix = format!("change `{}` itself, or add `move_all();` to the game's `on_tick`", &name[1..]);
            self.say("unused", field, &message, &fix);
        }
    }

    fn uncalled(&mut self, function: Code<'a>) {
        let (name, hooks) = (function.name(), self.hooks.clone());
        let is_named = |code: Code| self.is_own(code) && !function.holds(code) && !code.is(Form::Function);
        let is_role_hook =
            self.runtime.catalog().roles.iter().flat_map(|role| &role.hooks).any(|hook| hook.name == name);
        let is_called = match is_role_hook || crate::script::is_host_hook(name) {
            true => {
                self.analysis.named(name).any(is_named)
                    || (is_role_hook && self.is_game())
                    || self.analysis.links(function).iter().any(|call| !is_role_hook && call.name() == name)
            }
            false => self.analysis.named(name).any(|code| match code.form() {
                _ if self.is_own(code) && function.holds(code) => false,
                Form::Call | Form::Method => {
                    self.analysis.callee(code).is_none_or(|callee| self.is_own(callee))
                }
                Form::Variable => code.declaration().is_none(),
                form => matches!(form, Form::Text | Form::Foreign),
            }),
        };
        if is_called || name.starts_with('_') && !name.starts_with("__") {
            return;
        }
        // The grader calls these in an assignment's reference.
        if ["observe", "random_board", "random_arguments"].contains(&name) {
            return;
        }
        let plain = squashed(name);
        let bare = plain.strip_prefix("on").unwrap_or(&plain);
        let free: Vec<&str> =
            hooks.iter().map(|hook| hook.name.as_str()).filter(|hook| !self.defines(hook)).collect();
        let is_meant = |hook: &&str| {
            let same = squashed(hook);
            same == plain
                || same.strip_prefix("on").unwrap_or(&same) == bare
                || FOREIGN_HOOKS.iter().any(|entry| entry.0 == *hook && entry.1.contains(&bare))
        };
        let is_helper = self.is_game() && !function.is_private();
        let looks_like_hook =
            name.starts_with("on_") || (name.starts_with("on") && name[2..].starts_with(char::is_uppercase));
        let meant = free.iter().copied().find(is_meant).filter(|hook| {
            !is_helper || looks_like_hook || !self.has_doc(function) || squashed(hook) == plain
        });
        let meant = meant.or_else(|| {
            nearest(name, free.iter().copied())
                .filter(|hook| looks_like_hook || strsim::osa_distance(name, hook) <= 1)
        });
        let expects = function.all().any(|code| code.calls(&TEST_VERBS[1..])) && function.params().len() == 0;
        if (plain.starts_with("test") && function.params().len() == 0) || (expects && !self.has_doc(function))
        {
            let rest = name
                .get(4..)
                .filter(|_| plain.starts_with("test"))
                .unwrap_or(name.trim_end_matches("_test"))
                .trim_start_matches('_');
            let fixed =
                format!("test_{}", if rest.is_empty() { "it".to_string() } else { rest.to_lowercase() });
            let message = format!("`{name}` is never run, because a test's name starts with `test_`");
            self.say_at("uncalled", function.head(), &message, &format!("call it `{fixed}`"))
                .replace(function.head(), &fixed);
        } else if let Some(meant) = meant {
            self.say_at(
                "uncalled",
                function.head(),
                &format!("`{name}` is not a hook, so nothing calls it"),
                &format!("did you mean `{meant}`?"),
            )
            .replace(function.head(), meant);
        } else if let Some(kind) = self.kind().filter(|kind| {
            !is_helper
                && (kind.role.is_some()
                    || looks_like_hook
                    || hooks.iter().any(|hook| self.defines(&hook.name)))
                || looks_like_hook
        }) {
            let signatures: Vec<&str> = hooks.iter().map(|hook| hook.signature.as_str()).collect();
            let (message, fix) = match kind.role.as_deref() {
                Some(role)
                    if !kind.has_entities
                        && !self.is_game()
                        && Hook::list(ENTITY_HOOKS).iter().any(|hook| hook.name == name) =>
                {
                    (
                        format!("{} is not on the board, so nothing calls its `{name}`", a(role)),
                        format!(
                            "its hook is {}; for later, use `this.after(ticks, \"name\")`",
                            choices(&signatures)
                        ),
                    )
                }
                _ if looks_like_hook || is_role_hook => (
                    format!("`{name}` is not a hook of this file, so nothing calls it"),
                    format!("its hooks are {}", choices(&signatures)),
                ),
                _ => (format!("nothing calls `{name}`"), "call it from a hook, or remove it".to_string()),
            };
            self.say_at("uncalled", function.head(), &message, &fix);
        }
    }

    fn has_doc(&self, code: Code) -> bool {
        self.tree.file.text[..code.span().start]
            .trim_end()
            .lines()
            .next_back()
            .is_some_and(|line| line.trim_start().starts_with("///"))
    }
}
