//! Names in quotes that match nothing: kinds, roles, types, outcomes, commands, keys and functions.

use super::{TYPE_NAMES, Warner};
use crate::base::color::Color;
use crate::base::text::{nearest, suggest};
use crate::script::diagnose::infer::types::*;
use crate::script::diagnose::tree::{Code, Form};

/// What Python and others call Rhai's types.
const FOREIGN_TYPES: [(&str, &str); 9] = [
    ("int", "i64"),
    ("integer", "i64"),
    ("number", "i64"),
    ("float", "f64"),
    ("str", "string"),
    ("text", "string"),
    ("list", "array"),
    ("dict", "map"),
    ("boolean", "bool"),
];

/// The most names that one is held against in search of a slip, which bounds the work.
const COMPARED_NAMES: usize = 1_000;

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    if code.is(Form::Text) {
        if let Some(other) = compared_with(code) {
            warner.compared_name(code, other);
        } else if code.parent().get(1) == Some(code)
            && warner.analysis.calls_built_in(code.parent(), &["trigger"])
        {
            warner.triggered(code);
        } else if code.is_part(1, Form::Index) && !code.parent().is_overwritten() {
            warner.key(code, code.parent().part(0));
        }
    } else if code.is(Form::Field) && !code.is_overwritten() {
        warner.key(code, code.part(0));
    } else if code.is(Form::Variable) && code.origin().is(Form::Text) {
        compared_with(code)
            .filter(|other| warner.of(*other).is_some(KIND))
            .into_iter()
            .for_each(|other| warner.compared_name(code.origin(), other));
    }
}

/// What some text is tested against.
fn compared_with(text: Code) -> Option<Code> {
    let user = text.parent();
    match user.form() {
        Form::Binary if user.is_operator(&["==", "!="]) => user.parts().find(|part| *part != text),
        Form::Case if user.part(0) != text => Some(user.parent().part(0)),
        Form::Array if user.parent().is_operator(&["in", "!in"]) => Some(user.parent().part(0)),
        Form::Array if user.parent().calls(&["contains"]) => user.parent().get(1),
        _ => None,
    }
}

impl<'a> Warner<'a> {
    fn compared_name(&mut self, text: Code, other: Code) {
        let (catalog, sorts, name) = (self.runtime.catalog(), self.of(other), text.name());
        let is_kind =
            sorts.is_some(KIND) || (other.is(Form::Field) && other.name() == "kind" && sorts.may_be(ENTITY));
        let kinds = || {
            catalog
                .kinds
                .iter()
                .filter(|kind| kind.has_entities || !other.is(Form::Field))
                .map(|kind| &*kind.name)
        };
        let (what, known): (&str, Vec<&str>) = match sorts {
            _ if is_kind
                && (catalog.broken(name).is_some()
                    || (!sorts.is_some(KIND)
                        && self
                            .analysis
                            .named("kind")
                            .any(|code| code.is(Form::Entry) && self.is_own(code)))) =>
            {
                return;
            }
            _ if is_kind => ("no kind is called", kinds().collect()),
            _ if sorts.is_some(ROLE) => {
                ("no role is called", catalog.roles.iter().map(|role| &*role.name).collect())
            }
            _ if sorts.is_some(TYPE_NAME) => {
                ("`type_of` never gives", [&TYPE_NAMES[..], &["error"]].concat())
            }
            _ if sorts.is_some(OUTCOME) => ("`outcome()` never gives", vec!["playing", "won", "lost"]),
            _ if sorts.is_some(COMMAND) && catalog.lookup(name).is_none() && !self.calls_on_command() => {
                ("`commands()` lists no", self.command_names())
            }
            _ => return self.lone_text(text),
        };
        if known.contains(&name) || known.is_empty() {
            return;
        }
        let foreign = FOREIGN_TYPES
            .iter()
            .find(|entry| sorts.is_some(TYPE_NAME) && entry.0 == name)
            .map(|entry| entry.1);
        let alias = catalog
            .lookup(name)
            .map(|kind| &*catalog.kinds[kind].name)
            .filter(|kind| is_kind && known.contains(kind));
        let meant = foreign.or(alias).or_else(|| nearest(name, known.iter().copied()));
        let belonging = self.belonging(name, other).filter(|_| is_kind || sorts.is_some(COMMAND));
        let (fix, meant) = match meant {
            _ if is_kind && catalog.role(name).is_ok() => {
                (format!("`{name}` is a role: compare `.role` with it"), None)
            }
            _ if !is_kind && catalog.lookup(name).is_some() && !sorts.is_some(COMMAND) => {
                (format!("`{name}` is a kind: compare `.kind` with it"), None)
            }
            _ if belonging.is_some() && alias.is_none() => (belonging.unwrap_or_default(), None),
            Some(meant) => (format!("did you mean `{meant}`?"), Some(meant)),
            None => (suggest(name, known), None),
        };
        let finding = self.say("name", text, &format!("{what} `{name}`, so this never matches"), &fix);
        meant.into_iter().for_each(|meant| _ = finding.replace(text.span(), &format!("\"{meant}\"")));
    }

    fn calls_on_command(&self) -> bool {
        self.analysis.named("on_command").any(|code| code.is_call())
    }

    /// Where some text does belong, if it is a key of a command, the value of a field, or a kind's colour.
    fn belonging(&self, name: &str, other: Code) -> Option<String> {
        let entries = || {
            self.analysis
                .named(name)
                .filter(|code| code.is(Form::Text))
                .filter_map(|text| text.inside(&[Form::Entry]))
        };
        if self.of(other).is_some(COMMAND) {
            let command = entries()
                .find(|entry| entry.name() == "keys")?
                .parent()
                .parts()
                .find(|entry| entry.name() == "name")?;
            return Some(format!(
                "`{name}` is a key, and the hook gets its command's name: write {}",
                command.part(0).brief()
            ));
        }
        let catalog = self.runtime.catalog();
        let color = Color::parse(name).ok();
        let field = entries()
            .map(Code::name)
            .chain(color.map(|_| "color"))
            .find(|field| *field != "kind" && self.runtime.has_field(field));
        let is_so_coloured = |kind: &usize| {
            catalog.kinds[*kind].has_entities && Some(catalog.scripts[*kind].look.color) == color
        };
        let coloured = || {
            Some(format!(
                "the {name} kind is called `{}`",
                catalog.kinds[(0..catalog.kinds.len()).find(is_so_coloured)?].name
            ))
        };
        field
            .map(|field| format!("`{name}` is a value of the field `{field}`: compare `.{field}` with it"))
            .or_else(coloured)
    }

    /// Nothing, if `commands()` works out any of them.
    fn command_names(&self) -> Vec<&'a str> {
        let entries = self.analysis.named("name").filter(|code| code.is(Form::Entry) && self.is_own(*code));
        entries
            .map(|entry| Some(entry.part(0)).filter(|name| name.is(Form::Text)).map(Code::name))
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    /// Text that is only ever tested for, when the program stores some that is nearly the same.
    fn lone_text(&mut self, text: Code) {
        let name = text.name();
        if !(3..40).contains(&name.len()) || self.analysis.mentions(name) > 4 {
            return;
        }
        let is_stored = |code: &Code| code.is(Form::Text) && compared_with(*code).is_none();
        let all =
            || self.analysis.trees().flat_map(|tree| tree.all()).filter(is_stored).map(Code::name).collect();
        let stored = self.stored_texts.get_or_init(all);
        if stored.contains(name) || self.runtime.catalog().kinds.iter().any(|kind| *kind.name == *name) {
            return;
        }
        let is_slip = |other: &&str| {
            other.len() > 2
                && other.len().abs_diff(name.len()) <= 1
                && strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase())
                    <= usize::from(name.len() > 3)
        };
        if let Some(meant) = stored.iter().copied().take(COMPARED_NAMES).find(is_slip) {
            self.say(
                "name",
                text,
                &format!("nothing is ever given the text \"{name}\""),
                &format!("did you mean \"{meant}\"?"),
            );
        }
    }

    fn triggered(&mut self, text: Code) {
        let roles = &self.runtime.catalog().roles;
        let is_hook = roles.iter().flat_map(|role| &role.hooks).any(|hook| hook.name == text.name());
        if !self.analysis.links(text.parent()).is_empty() {
            return;
        }
        let names: Vec<&str> =
            self.analysis.trees().flat_map(|tree| tree.functions()).map(Code::name).collect();
        // A game may offer a hook that no kind has yet.
        let is_offer = self.analysis.game_trees().any(|game| game.file == self.tree.file)
            && nearest(text.name(), names.iter().copied()).is_none();
        if !is_hook && !is_offer && !crate::script::is_host_hook(text.name()) && !names.contains(&text.name())
        {
            let message = format!("no script has a function `{}`, so this does nothing", text.name());
            self.say("name", text, &message, &suggest(text.name(), names));
        }
    }

    /// A map gives `()` for a key that it lacks.
    fn key(&mut self, key: Code, map: Code) {
        if !self.of(map).is_some(MAP) || self.analysis.mentions(key.name()) > 2 {
            return;
        }
        let is_written = |code: Code| {
            code != key && (matches!(code.form(), Form::Entry | Form::Text) || code.is_overwritten())
        };
        let is_indexed = |code: Code| code.is_part(0, Form::Index) && code.parent().is_overwritten();
        if self.analysis.named(key.name()).any(is_written)
            || self.analysis.named(map.name()).take(COMPARED_NAMES).any(is_indexed)
        {
            return;
        }
        let keys =
            self.tree.all().take(10 * COMPARED_NAMES).filter(|code| code.is(Form::Entry)).map(Code::name);
        if let Some(meant) = nearest(key.name(), keys) {
            self.say_at(
                "name",
                key.head(),
                &format!("no map has a key `{}`, so this gives `()`", key.name()),
                &format!("did you mean `{meant}`?"),
            )
            .causes(&["nothing"], key);
        }
    }
}
