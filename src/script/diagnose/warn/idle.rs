//! Functions, settings and tests that can have no effect.

use super::Warner;
use crate::base::text::{a, choices, nearest};
use crate::script::SPAWN;
use crate::script::diagnose::infer::Analysis;
use crate::script::diagnose::tree::{Code, Form};
use crate::script::load::roles::{ENTITY_HOOKS, Hook};
use crate::script::load::settings::{GAME_SETTINGS, KIND_SETTINGS};
use crate::world::Kind;

const TEST_VERBS: [&str; 3] = ["play", "expect", "expect_refused"];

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
        Form::Function if code.is_test() => warner.test(code),
        Form::Function if warner.is_hook(code) => warner.hook(code),
        Form::Function => warner.uncalled(code),
        Form::Let if code.is_top() => warner.unread(code),
        Form::Method if code.name() == "after" => warner.needs_verb(code, "a timer", "tick_entities"),
        Form::Field if ["dx", "dy"].contains(&code.name()) && code.change().is_some() => warner.speed(code),
        Form::Call
            if warner.analysis.calls_built_in(code, &["expect"])
                && code.parts().len() == 2
                && code.part(0).is_like(code.part(1)) =>
        {
            warner.say(
                "test",
                code,
                "this compares a value with itself, so it cannot fail",
                "write the value that you expect as the second argument",
            );
        }
        _ => {}
    }
}

/// Whether a test holds anything that checks a result.
pub fn may_fail(analysis: &Analysis, test: Code) -> bool {
    let checks = |code: Code| {
        code.calls(&TEST_VERBS[1..])
            || code.is(Form::Foreign)
            || (code.is(Form::Leave) && code.name() == "throw")
    };
    let is_own = |function: &Code| function.tree.file == test.tree.file;
    let expects =
        |function: &Code| function.all().any(|code| checks(code) && (is_own(function) || code.is_call()));
    analysis.reached_from(vec![test]).iter().any(expects)
}

fn squashed(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

impl<'a> Warner<'a> {
    fn kind(&self) -> Option<&'a Kind> {
        Some(&self.runtime.catalog().kinds[self.analysis.kind_of(self.tree)?])
    }

    fn is_game(&self) -> bool {
        self.analysis.game_trees().any(|game| game.file == self.tree.file)
    }

    /// The hooks that this file can have.
    fn hooks(&self) -> Vec<Hook> {
        self.analysis.kind_of(self.tree).map_or(Vec::new(), |kind| self.runtime.catalog().hooks_of(kind))
    }

    pub(super) fn is_hook(&self, function: Code) -> bool {
        function.is(Form::Function) && self.hooks().iter().any(|hook| hook.name == function.name())
    }

    fn test(&mut self, test: Code<'a>) {
        if test.part(0).parts().len() > 0 && !may_fail(self.analysis, test) && !self.has_finding_in(test) {
            self.say_at(
                "test",
                test.head(),
                "this test has no `expect`, so it checks nothing",
                "end it with `expect(actual, wanted);`",
            );
        }
    }

    fn hook(&mut self, hook: Code<'a>) {
        let is_own = |function: &Code| function.tree.file == self.tree.file;
        let is_for_tests = |call: &Code| {
            let inner = self
                .analysis
                .callee(*call)
                .filter(|helper| !is_own(helper))
                .map_or(Vec::new(), |helper| self.analysis.reached_from(vec![helper]));
            let is_verb = |code: Code| self.analysis.calls_built_in(code, &TEST_VERBS);
            is_verb(*call) || inner.iter().any(|helper| !is_own(helper) && helper.all().any(is_verb))
        };
        let functions: Vec<Code> =
            self.analysis.reached_from(vec![hook]).into_iter().filter(is_own).collect();
        let calls: Vec<Code> = functions
            .iter()
            .flat_map(|function| function.all())
            .filter(|code| code.is_call())
            .filter(is_for_tests)
            .collect();
        for call in calls {
            let message =
                format!("`{}` only works in a test, but the hook `{}` runs this", call.name(), hook.name());
            self.say_at(
                "test",
                call.head(),
                &message,
                "in a hook, change the entities directly; a test's name starts with `test_`",
            );
        }
        match hook.name() {
            "look" => {
                let changes = |code: &Code| code.changes().is_some_and(|target| target.base().is(Form::This));
                if let Some(change) = hook.all().find(changes) {
                    self.say(
                        "result",
                        change,
                        "`look` cannot change the game, so this is undone at once",
                        "return a map such as `#{ color: \"red\" }`, and change fields in another hook",
                    );
                }
            }
            "on_tick" if !self.is_game() => self.needs_verb(hook, "`on_tick`", "tick_entities"),
            "on_spawn" => self.needs_verb(hook, "a spawn rule", "run_spawn_rules"),
            _ => self.applied_twice(hook),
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
        let answers = !self.analysis.result_of(hook).is(crate::script::diagnose::infer::types::NOTHING);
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
        let has_tick = self
            .analysis
            .game_trees()
            .flat_map(|game| game.functions())
            .any(|function| function.name() == "on_tick");
        has_tick && self.analysis.mentions(verb) == 0
    }

    fn needs_verb(&mut self, code: Code, what: &str, verb: &str) {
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
        let is_read =
            |code: Code| code.is(Form::Field) && code.name() == field.name() && code.change().is_none();
        let is_entity = self.of(field.part(0)).is_some(crate::script::diagnose::infer::types::ENTITY);
        if is_entity
            && self.lacks_verb("move_all")
            && !self.analysis.trees().any(|tree| tree.all().any(is_read))
        {
            let message =
                format!("`{}` moves nothing here, because this game never calls `move_all()`", field.name());
            self.say(
                "unused",
                field,
                &message,
                &format!(
                    "change `{}` itself, or add `move_all();` to the game's `on_tick`",
                    &field.name()[1..]
                ),
            );
        }
    }

    fn uncalled(&mut self, function: Code<'a>) {
        let (name, hooks) = (function.name(), self.hooks());
        let is_named = |code: Code| {
            code != function && !function.holds(code) && code.name() == name && !code.is(Form::Function)
        };
        let is_role_hook =
            self.runtime.catalog().roles.iter().flat_map(|role| &role.hooks).any(|hook| hook.name == name);
        let is_called = match is_role_hook || crate::script::is_host_hook(name) {
            true => {
                self.tree.all().any(is_named)
                    || (is_role_hook && self.is_game())
                    || self.analysis.links(function).iter().any(|call| !is_role_hook && call.name() == name)
            }
            false => self.analysis.mentions(name) > function.all().filter(|code| code.name() == name).count(),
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
        let free: Vec<&str> = hooks
            .iter()
            .map(|hook| hook.name.as_str())
            .filter(|hook| self.tree.functions().iter().all(|other| other.name() != *hook))
            .collect();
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
                    || self.tree.functions().into_iter().any(|other| self.is_hook(other)))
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

    /// A setting or a field that nothing reads, and that is nearly one that the host or the role does.
    fn unread(&mut self, declaration: Code<'a>) {
        let (name, Some(kind)) = (declaration.part(0), self.kind()) else { return };
        let (word, upper) = (name.name(), name.name().to_uppercase());
        let (own, others) =
            if self.is_game() { (GAME_SETTINGS, KIND_SETTINGS) } else { (KIND_SETTINGS, GAME_SETTINGS) };
        let role = self.runtime.catalog().roles.iter().find(|role| Some(&role.name) == kind.role.as_ref());
        let fields: Vec<&str> = role.iter().flat_map(|role| role.fields.keys().map(String::as_str)).collect();
        let is_mentioned = self.tree.all().any(|code| code != name && code.name() == word);
        let is_shared = |tree: &crate::script::diagnose::tree::Tree| {
            tree.all().any(|code| {
                matches!(code.form(), Form::Text | Form::Field | Form::Foreign | Form::Entry)
                    && code.name() == word
            })
        };
        let is_host = declaration.is_setting() && own.contains(&word);
        let (message, fix) = match word {
            "EDGE" if is_host => return self.needs_verb(name, "`EDGE`", "apply_edges"),
            "EVERY" if is_host && !is_mentioned && kind.role.as_deref() != Some(SPAWN) => (
                "`EVERY` only spaces out a spawn rule's `on_spawn`".to_string(),
                "in `on_tick`, write `if now() % EVERY == 0 { ... }`".to_string(),
            ),
            _ if is_host || is_mentioned || (fields.contains(&word) && !declaration.is_setting()) => return,
            _ if fields.contains(&&*word.to_lowercase())
                && self.tree.declared(&word.to_lowercase()).is_none_or(Code::is_setting) =>
            {
                let field = word.to_lowercase();
                (
                    format!("`{word}` does not set the field `{field}`"),
                    format!("write `let {field} = {};`", declaration.part(1).brief()),
                )
            }
            _ if !declaration.is_setting()
                && own.contains(&&*upper.replace("COLOUR", "COLOR"))
                && !self.tree.all().any(|code| code.is(Form::Entry) && code.name() == word)
                && self.analysis.mentions(word) < 2 + self.times_as_key(word) =>
            {
                (
                    format!("nothing reads the field `{word}`"),
                    format!("write `const {} = ...;`", upper.replace("COLOUR", "COLOR")),
                )
            }
            _ if self.analysis.trees().any(is_shared) => return,
            _ if declaration.is_setting() && others.contains(&word) => {
                let place = if self.is_game() { "a kind's own file" } else { "game.rhai" };
                (format!("`{word}` has no effect in this file"), format!("move it to {place}"))
            }
            // A file with an empty function is still being written, and a game's settings are for others too.
            _ if self.is_game()
                || self.tree.functions().iter().any(|function| function.part(0).parts().len() == 0)
                || kind.role.is_none()
                || word.starts_with('_') =>
            {
                return;
            }
            _ => {
                let known =
                    own.iter().copied().filter(|_| declaration.is_setting()).chain(fields.iter().copied());
                let fix = match nearest(word, known) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if fields.is_empty() || declaration.is_setting() => {
                        "use it in a hook, or remove it".to_string()
                    }
                    None => format!("use it in a hook, or set {}, which the game reads", choices(&fields)),
                };
                (format!("nothing reads `{word}`"), fix)
            }
        };
        self.say("unused", name, &message, &fix);
    }

    fn times_as_key(&self, word: &str) -> usize {
        self.analysis
            .trees()
            .flat_map(|tree| tree.all())
            .filter(|code| code.is(Form::Entry) && code.name() == word)
            .count()
    }
}
