//! Checks the names after a dot, and the names in quotes that stand for kinds and colours.

use std::collections::BTreeSet;

use rhai::{Expr, Position};

use super::Checker;
use super::sort::Sort;
use crate::base::color::Color;
use crate::base::text::{nearest, suggest};
use crate::base::{Outcome, Problem};
use crate::script::diagnose::syntax::tokens::{self, Class};
use crate::script::diagnose::{explain, names};
use crate::script::run::fields::{RESERVED, missing};
use crate::script::{Catalog, Look};

/// The parts of the map that `catch` is given.
const ERROR_KEYS: [&str; 5] = ["error", "message", "line", "position", "source"];
/// The parts of the maps that `contacts` and `ray` give.
const VERB_KEYS: [&str; 8] = ["a", "b", "time", "normal", "hit", "cells", "path", "distance"];

/// Every name that some script writes as a map's key or in quotes, or that the game assigns to.
pub fn keys(catalog: &Catalog) -> BTreeSet<&str> {
    let mut keys = BTreeSet::from(ERROR_KEYS);
    keys.extend(VERB_KEYS);
    for (kind, script) in catalog.scripts.iter().enumerate() {
        let beside = catalog.test_files.iter().filter(|_| kind == catalog.game).map(|file| &file.source.file);
        let files = std::iter::once(&script.source.file)
            .chain(beside)
            .chain(script.source.imports.iter().map(|import| &import.file));
        for pair in files
            .map(|file| tokens::split(&file.text))
            .flat_map(|all| all.clone().into_iter().zip(all.into_iter().skip(1)))
        {
            if pair.0.class == Class::Text
                || pair.1.text == ":"
                || (kind == catalog.game && pair.1.text == "=")
            {
                keys.insert(pair.0.text.trim_matches(['"', '`']));
            }
        }
    }
    keys
}

pub fn text_of(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::StringConstant(text, _) => Some(text),
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn field(&mut self, subject: Sort, name: &str, position: Position) -> Sort {
        let catalog = self.runtime.catalog();
        let own = &catalog.kinds[self.kind];
        let reserved = if own.has_entities { &RESERVED[..] } else { &RESERVED[1..3] };
        match (subject, subject.name()) {
            _ if names::is_language_property(name) && subject != Sort::Own => {}
            (Sort::Map, _) => {}
            (Sort::Own, _) if own.field(name).is_none() && !reserved.contains(&name) => {
                self.report(position, |checker, _| missing(checker.runtime, checker.kind, name));
            }
            (_, Some(sort)) => self.report(position, |_, _| explain::no_such_field(name, sort)),
            _ if self.runtime.has_field(name) => {
                let is_life =
                    catalog.kinds.iter().any(|kind| kind.life.is_some() && kind.life == kind.field(name));
                let is_number = is_life || RESERVED[3..].contains(&name);
                // A map may have a key of the same name.
                let is_entity = subject == Sort::Own
                    || (subject == Sort::FromGame && self.kind != catalog.game && is_life);
                return if is_number && is_entity { Sort::Number } else { Sort::Unknown };
            }
            _ if self.keys.contains(name) || catalog.lookup(name).is_some() => {}
            _ => self.strange_field(subject, name, position),
        }
        Sort::Unknown
    }

    /// A name that no kind declares and no map is written with.
    fn strange_field(&mut self, subject: Sort, name: &str, position: Position) {
        let kinds = &self.runtime.catalog().kinds;
        let fields =
            || kinds.iter().flat_map(|kind| kind.fields.iter().map(|field| &*field.0)).chain(RESERVED);
        let near = nearest(name, fields());
        // Anything else could be a map that is filled as the script runs.
        let makes_maps = || self.script.source.file.text.contains("#{");
        if subject != Sort::FromGame && (near.is_none() || makes_maps()) {
            return;
        }
        let owner = near.and_then(|near| kinds.iter().position(|kind| kind.field(near).is_some()));
        self.report(position, |checker, _| {
            let fix = match near {
                _ if checker.callables.contains_key(name) => {
                    format!("`{name}` is a function: write `{name}()`")
                }
                None if explain::LENGTH_WORDS.contains(&name) => "use `.len()`".to_string(),
                _ => suggest(name, fields().collect::<BTreeSet<_>>()),
            };
            owner
                .map_or_else(
                    || Problem::script(format!("no entity has a field `{name}`")),
                    |owner| missing(checker.runtime, owner, name),
                )
                .fix(fix)
        });
    }

    /// One entry of a map. Those that `look` returns name colours.
    pub(super) fn entry(&mut self, key: &str, value: &Expr) {
        let in_look = self.function.is_some_and(|function| function.name == "look" && self.is_hook(function));
        if let Some(text) =
            text_of(value).filter(|_| in_look && ["color", "background", "glyph"].contains(&key))
        {
            self.require(value.position(), Look::default().set(key, &text.into()));
        }
    }

    /// Text that is given to a verb, by the name of its parameter.
    pub(super) fn named_argument(&mut self, param: &str, argument: &Expr) {
        let (catalog, Some(text)) = (self.runtime.catalog(), text_of(argument)) else { return };
        let outcome = match param {
            "kind" => catalog.kind(text).map(drop),
            "kind_or_role" => catalog.group(text).map(drop),
            "role" => catalog.role(text).map(drop),
            "color" => Color::parse(text).map(drop),
            _ => Ok(()),
        };
        self.require(argument.position(), outcome);
    }

    /// `thing.kind == "name"` is quietly false for a misspelt name.
    pub(super) fn compared_kind(&mut self, left: &Expr, right: &Expr) {
        let Expr::Dot(link, ..) = left else { return };
        let is_kind = matches!(&link.rhs, Expr::Property(name, _) if name.2 == "kind");
        let (catalog, Some(text)) = (self.runtime.catalog(), text_of(right).filter(|_| is_kind)) else {
            return;
        };
        let names = || catalog.kinds.iter().map(|kind| &*kind.name);
        if catalog.broken(text).is_none()
            && nearest(text, names()).is_some_and(|near| near != text && near.len().abs_diff(text.len()) < 2)
        {
            let problem =
                Problem::script(format!("no entity's kind is ever `{text}`")).fix(suggest(text, names()));
            self.require(right.position(), Err(problem));
        }
    }

    pub(super) fn require(&mut self, position: Position, outcome: Outcome) {
        if let Err(problem) = outcome {
            self.report(position, |_, _| problem);
        }
    }
}
