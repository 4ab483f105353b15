//! `game.test.rhai`: a game's tests, their helpers and its boards for grading.
//!
//! It sees all of `game.rhai`, and every kind sees its helpers. Play seldom needs it, so only the
//! heads of its functions are read up front, and it is parsed when one is first called.

use std::cell::OnceCell;
use std::rc::Weak;

use super::helpers::Head;
use super::parse::{Function, Script};
use super::roles::{ENTITY_HOOKS, Hook, Role};
use super::settings::KIND_SETTINGS;
use crate::base::Outcome;
use crate::script::diagnose::syntax::tokens::{self, Token};
use crate::script::run::engine;
use crate::script::{Origin, Runtime, Source};
use crate::world::KindId;

/// The name of the file, as a kind's would be.
pub const TEST_FILE: &str = "game.test";

/// The game's hooks that it may hold.
const GRADING_HOOKS: [&str; 2] = ["observe", "random_board"];

pub struct TestFile {
    pub source: Source,
    /// The functions that kinds can call.
    pub helpers: Vec<Head>,
    script: OnceCell<Outcome<Script>>,
    runtime: Weak<Runtime>,
}

impl TestFile {
    /// `None` for any other file, and for one of this name that is written as a kind.
    pub fn recognise(source: &Source, roles: &[Role], runtime: &Weak<Runtime>) -> Option<Self> {
        if source.kind.rsplit('/').next() != Some(TEST_FILE)
            || source.origin == Origin::Installed
            || source.plugin.is_some()
        {
            return None;
        }
        let tokens = tokens::split(&source.file.text);
        let mut heads = heads(&tokens);
        let entity_hooks = Hook::list(ENTITY_HOOKS);
        let mut hooks = roles.iter().flat_map(|role| &role.hooks).chain(&entity_hooks);
        if heads.is_empty()
            || declares_a_kind(&tokens)
            || hooks.any(|hook| heads.iter().any(|head| head.name == hook.name))
        {
            return None;
        }
        heads.retain(Head::is_helper);
        Some(Self {
            source: source.clone(),
            helpers: heads,
            script: OnceCell::new(),
            runtime: runtime.clone(),
        })
    }

    pub fn helper(&self, name: &str, params: usize) -> Option<&Head> {
        self.helpers.iter().find(|head| head.name == name && head.params.len() == params)
    }

    pub fn script(&self, runtime: &Runtime) -> Outcome<&Script> {
        let load = || {
            let mut script = Script::parse(&engine::parser(), &self.source)?;
            runtime.link(&self.runtime, &mut script, &self.source)?;
            let catalog = runtime.playing()?;
            runtime.evaluate_beside(&mut script, &catalog.scripts[catalog.game])?;
            Ok(script)
        };
        self.script.get_or_init(load).as_ref().map_err(Clone::clone)
    }
}

fn heads(tokens: &[Token]) -> Vec<Head> {
    let mut heads: Vec<Head> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (token.text, &tokens[index + 1..]) {
            ("fn", [name, open, rest @ ..]) if name.is_name() && open.text == "(" => {
                let params = rest.iter().take_while(|token| token.is_name() || token.text == ",");
                heads.push(Head {
                    name: name.text.to_string(),
                    params: params.filter(|token| token.is_name()).map(|token| token.text.into()).collect(),
                    is_private: index > 0 && tokens[index - 1].text == "private",
                    is_method: false,
                });
            }
            ("this", _) => heads.last_mut().into_iter().for_each(|head| head.is_method = true),
            _ => {}
        }
    }
    heads
}

/// Whether the top of the file has a field, or a setting that the host reads from kinds.
fn declares_a_kind(tokens: &[Token]) -> bool {
    let mut depth = 0;
    tokens.windows(2).any(|pair| {
        match pair[0].text {
            "{" | "#{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
        let is_setting = || pair[1].text != "API" && KIND_SETTINGS.contains(&pair[1].text);
        depth <= 0 && (pair[0].text == "let" || (pair[0].text == "const" && is_setting()))
    })
}

impl Runtime {
    /// The script of this name, which may be a test file, and the kind that is its `this`.
    pub fn script_called(&self, name: &str) -> Outcome<(KindId, &Script)> {
        let catalog = self.catalog();
        match catalog.test_files.iter().find(|file| file.source.is_called(name)) {
            Some(file) => Ok((catalog.game, file.script(self)?)),
            None => catalog.kind(name).map(|kind| (kind, &catalog.scripts[kind])),
        }
    }

    /// A function of a kind's file. For the game, it may instead be a helper in a test file.
    pub fn function_of(
        &self,
        kind: KindId,
        name: &str,
        params: usize,
    ) -> Outcome<Option<(&Script, &Function)>> {
        let catalog = self.catalog();
        let mut script = &catalog.scripts[kind];
        if kind == catalog.game
            && script.function(name, params).is_none()
            && let Some(file) = catalog.test_files.iter().find(|file| file.helper(name, params).is_some())
        {
            script = file.script(self)?;
        }
        Ok(script.function(name, params).map(|function| (script, function)))
    }

    /// The same for a function that the host calls, of which a test file holds only those for grading.
    pub fn hook_of(&self, kind: KindId, name: &str, params: usize) -> Outcome<Option<(&Script, &Function)>> {
        let script = &self.catalog().scripts[kind];
        match script.function(name, params) {
            None if GRADING_HOOKS.contains(&name) => self.function_of(kind, name, params),
            function => Ok(function.map(|function| (script, function))),
        }
    }
}
