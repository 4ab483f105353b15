//! The things that a name can stand for, each with its help and where it is defined.

use serde::Serialize;

use super::Document;
use crate::base::{Place, color};
use crate::script::tree::{Code, Form, Tree};
use crate::script::{Catalog, GAME, GAME_SETTINGS, Hook, Role, is_host_hook, verbs};
use crate::sim::{Sim, TEST_VERBS};
use crate::study::docs::{doc_comment, host};

#[derive(Debug, Clone, Serialize)]
pub struct Symbol {
    pub label: String,
    /// `variable`, `field`, `setting`, `function`, `hook`, `kind`, `color`, `keyword` or `text`.
    pub sort: &'static str,
    /// As a script writes it.
    pub usage: String,
    pub doc: String,
    pub insert: String,
    #[serde(skip)]
    pub place: Option<Place>,
}

impl Symbol {
    /// Its label is the last name before any `(` or `=`.
    pub fn new(sort: &'static str, usage: impl Into<String>, doc: impl Into<String>) -> Self {
        let usage: String = usage.into();
        let head = usage.split(['(', '=']).next().unwrap_or("").trim();
        let label = head.rsplit(['.', ' ']).next().unwrap_or(head).to_string();
        let insert = match sort {
            "hook" => usage.trim_start_matches("fn ").to_string(),
            "function" if usage.ends_with("()") => format!("{label}()"),
            _ => label.clone(),
        };
        Self { label, sort, usage, doc: doc.into(), insert, place: None }
    }

    /// A word that stands as it is, whatever is in it.
    pub fn word(sort: &'static str, word: &str, doc: &str) -> Self {
        let word = word.to_string();
        Self {
            label: word.clone(),
            sort,
            usage: word.clone(),
            doc: doc.to_string(),
            insert: word,
            place: None,
        }
    }

    pub fn at(self, place: impl Into<Option<Place>>) -> Self {
        Self { place: place.into(), ..self }
    }

    pub fn is_method(&self) -> bool {
        self.usage.split('(').next().is_some_and(|head| head.contains('.'))
    }
}

pub fn words(sort: &'static str, words: &[&str]) -> Vec<Symbol> {
    words.iter().map(|word| Symbol::word(sort, word, "")).collect()
}

fn table(sort: &'static str, lead: &str, rows: &[(&str, &str)]) -> Vec<Symbol> {
    rows.iter().map(|(usage, doc)| Symbol::new(sort, format!("{lead}{usage}"), *doc)).collect()
}

pub fn colors() -> Vec<Symbol> {
    color::NAMED.iter().map(|named| Symbol::word("color", named.0, &named.2.hex())).collect()
}

/// The verbs, and the best known of Rhai's own functions.
pub fn built_in() -> Vec<Symbol> {
    let verbs = verbs::all(TEST_VERBS).map(|verb| Symbol::new("function", verb.signature, verb.doc));
    verbs.chain(table("function", "", host::LANGUAGE)).collect()
}

pub fn function(code: Code) -> Symbol {
    let subject = if code.all().any(|inner| inner.is(Form::This)) { "this." } else { "" };
    Symbol::new("function", format!("{subject}{}", code.signature()), doc_comment(Some(code.place())))
        .at(code.place())
}

/// A top-level `let` or `const`.
pub fn declaration(code: Code) -> Symbol {
    let (name, sort) = (code.part(0), if code.is_setting() { "setting" } else { "field" });
    let usage = format!("{} {} = {}", code.name(), name.name(), code.part(1).brief());
    Symbol::new(sort, usage, doc_comment(Some(name.place()))).at(name.place())
}

pub fn declarations(tree: &Tree, settings: bool) -> Vec<Symbol> {
    tree.root()
        .parts()
        .filter(|part| part.is(Form::Let) && part.is_setting() == settings)
        .map(declaration)
        .collect()
}

/// The functions that other files may call.
pub fn shared(tree: &Tree) -> Vec<Symbol> {
    let is_shared = |code: &Code| !code.is_private() && !code.is_test() && !code.name().starts_with("on_");
    tree.functions().into_iter().filter(is_shared).map(function).collect()
}

impl Document {
    pub(super) fn catalog(&self) -> Option<&Catalog> {
        self.sim.as_ref().map(Sim::catalog)
    }

    pub(super) fn own_kind(&self) -> Option<usize> {
        self.analysis()?.kind_of(self.tree()?)
    }

    fn is_game(&self) -> bool {
        self.file
            .name
            .rsplit(['/', '\\'])
            .next()
            .and_then(crate::content::kind_of)
            .is_some_and(|kind| kind == GAME)
    }

    pub(super) fn tree_of(&self, kind: usize) -> Option<&Tree> {
        self.analysis()?.tree(&self.catalog()?.scripts[kind].source.file)
    }

    pub(super) fn kinds(&self, only_entities: bool) -> Vec<Symbol> {
        let Some(catalog) = self.catalog() else { return Vec::new() };
        let all = catalog
            .kinds
            .iter()
            .zip(&catalog.scripts)
            .filter(|(kind, _)| kind.has_entities || !only_entities);
        all.map(|(kind, script)| {
            let role = kind.role.as_ref().map_or(String::new(), |role| format!(" ({role})"));
            let symbol = Symbol::word("kind", &kind.name, &script.help().join(" "));
            Symbol {
                usage: format!("{}{role}", kind.name),
                ..symbol.at(Place::new(&script.source.file, 0..0))
            }
        })
        .collect()
    }

    fn place_in_roles(&self, text: &str) -> Option<Place> {
        let roles = self.tree_of(self.catalog()?.game)?.declared("ROLES")?;
        roles.all().find(|code| code.name() == text).map(Code::place)
    }

    pub(super) fn roles(&self) -> Vec<Symbol> {
        let roles = self.catalog().into_iter().flat_map(|catalog| &catalog.roles);
        roles
            .map(|role| Symbol::word("kind", &role.name, &role.help).at(self.place_in_roles(&role.name)))
            .collect()
    }

    /// The fields of one kind, or of every kind that can stand on the board.
    pub(super) fn fields(&self, only: Option<usize>) -> Vec<Symbol> {
        let mut fields = Vec::new();
        let kinds = self.catalog().into_iter().flat_map(|catalog| catalog.kinds.iter().enumerate());
        for (id, kind) in kinds.filter(|(id, kind)| only.map_or(kind.has_entities, |only| only == *id)) {
            let role = self.catalog().and_then(|catalog| catalog.role_of(id));
            for (name, first) in role.iter().flat_map(|role| &role.fields) {
                let usage = format!("{}.{name}", kind.role.as_deref().unwrap_or("entity"));
                let doc =
                    format!("A field that starts as `{first}`, unless the kind has its own `let {name}`.");
                fields.push(Symbol::new("field", usage, doc).at(self.place_in_roles(name)));
            }
            fields.extend(self.tree_of(id).map_or(Vec::new(), |tree| declarations(tree, false)));
        }
        let has_body =
            only.zip(self.catalog()).is_none_or(|(kind, catalog)| catalog.kinds[kind].has_entities);
        fields.extend(
            table("field", "", host::FIELDS)
                .into_iter()
                .filter(|field| has_body || ["kind", "role"].contains(&&*field.label)),
        );
        fields
    }

    pub(super) fn host_settings(&self, of_game: bool) -> Vec<Symbol> {
        let mut settings =
            table("setting", "const ", if of_game { host::GAME_SETTINGS } else { host::SETTINGS });
        settings.extend(
            GAME_SETTINGS
                .iter()
                .filter(|_| of_game)
                .map(|name| Symbol::new("setting", format!("const {name}"), "")),
        );
        settings
    }

    pub(super) fn own_host_settings(&self) -> Vec<Symbol> {
        self.host_settings(self.is_game())
    }

    /// The hooks that this file could have.
    pub(super) fn hooks(&self) -> Vec<Symbol> {
        if self.is_game() {
            let undocumented = Role::of_game()
                .hooks
                .into_iter()
                .map(|hook| Symbol::new("hook", format!("fn {}", hook.signature), ""));
            return table("hook", "fn ", host::GAME_HOOKS).into_iter().chain(undocumented).collect();
        }
        let own = self.own_kind().zip(self.catalog()).and_then(|(kind, catalog)| catalog.role_of(kind));
        let roles = self
            .catalog()
            .into_iter()
            .flat_map(|catalog| &catalog.roles)
            .filter(|role| own.is_none_or(|own| own.name == role.name));
        let mut hooks = Vec::new();
        for role in roles {
            let symbol = |hook: &Hook| {
                Symbol::new("hook", format!("fn {}", hook.signature), &role.help)
                    .at(self.place_in_roles(&hook.signature))
            };
            hooks.extend(role.hooks.iter().filter(|hook| !is_host_hook(&hook.name)).map(symbol));
        }
        let fits = |hook: &Symbol| {
            own.is_none_or(|role| {
                role.hooks.iter().any(|own| own.name == hook.label)
                    || (role.has_entities && hook.label != "on_spawn")
            })
        };
        hooks.extend(table("hook", "fn ", host::HOOKS).into_iter().filter(fits));
        hooks
    }

    /// Its own functions, the game's helpers, and the built-in ones.
    pub(super) fn functions(&self) -> Vec<Symbol> {
        let own = self
            .tree()
            .map_or(Vec::new(), Tree::functions)
            .into_iter()
            .filter(|code| !code.is_test())
            .map(function);
        let helpers = self.analysis().into_iter().flat_map(|analysis| analysis.game_trees()).flat_map(shared);
        let helpers = helpers.filter(|helper| !is_host_hook(&helper.label) || !helper.doc.is_empty());
        let as_entity =
            |helper: Symbol| Symbol { usage: helper.usage.replacen("this.", "entity.", 1), ..helper };
        own.chain(helpers.map(as_entity)).chain(built_in()).collect()
    }
}
