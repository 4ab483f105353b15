//! What could stand at a place in a script.

use super::Document;
use super::symbols::{self, Symbol, colors, words};
use crate::script::tokens::{self, Class, KEYWORDS};
use crate::script::tree::{Code, Form, Tree};
use crate::script::types::*;
use crate::script::{Look, TYPE_NAMES, import_name};

impl Document {
    /// The symbols for the word that starts at a byte.
    pub(super) fn script_offers(&self, tree: &Tree, start: usize) -> Vec<Symbol> {
        let all = tokens::with_comments(&self.file.text);
        let before = &all[..all.partition_point(|token| token.start < start)];
        let back = |steps: usize| before.len().checked_sub(steps).map_or("", |at| before[at].text);
        let Some(last) = before.last() else { return self.loose_names(tree, start) };
        let is_inside = start < last.span().end;
        let is_open_text =
            start == last.span().end && (last.text.len() == 1 || !last.text.ends_with(['"', '`']));
        match (last.class, last.text) {
            (Class::Comment, text) if is_inside || (start == last.span().end && text.starts_with("//")) => {
                Vec::new()
            }
            (Class::Text, _) if is_inside || is_open_text => {
                let text = tree.all().find(|code| code.is(Form::Text) && code.head().start == last.start);
                text.map_or(Vec::new(), |text| self.texts(tree, text))
            }
            (_, "." | "?.") => {
                let is_member = |code: &Code| {
                    matches!(code.form(), Form::Field | Form::Method)
                        && (code.part(0).span().end..code.head().start).contains(&last.start)
                };
                tree.all().find(is_member).map_or(Vec::new(), |member| self.members(tree, member.part(0)))
            }
            (_, "::") => self.imported(tree, back(2)).map_or(Vec::new(), |other| {
                [symbols::shared(other), symbols::declarations(other, true)].concat()
            }),
            (_, "fn") => self.hooks(),
            (_, "const") => self.own_host_settings(),
            (_, "#{" | ",") if self.map_at(tree, start).is_some() => {
                self.map_at(tree, start).map_or(Vec::new(), |map| self.keys(map))
            }
            _ => self.loose_names(tree, start),
        }
    }

    /// The map in which a key would start at a byte.
    fn map_at<'a>(&self, tree: &'a Tree, start: usize) -> Option<Code<'a>> {
        let end = self.file.text[..start].trim_end().len();
        let is_in_value =
            |map: &Code| map.parts().any(|entry| entry.span().start < end && end <= entry.span().end);
        tree.all()
            .find(|code| {
                code.is(Form::Map)
                    && code.span().start < end
                    && end <= code.span().end
                    && !(end == code.span().end && code.text().ends_with('}'))
            })
            .filter(|map| !is_in_value(map))
    }

    fn keys(&self, map: Code) -> Vec<Symbol> {
        match map.function().map(Code::name) {
            _ if map.parent().is_call() && map.parent().arguments().len() > 1 => {
                let kind = self.catalog().and_then(|catalog| catalog.lookup(map.parent().part(0).name()));
                self.fields(kind)
                    .into_iter()
                    .filter(|field| !["id", "role"].contains(&&*field.label))
                    .collect()
            }
            Some("look" | "marks") => words("field", &Look::KEYS),
            Some("commands") => {
                words("field", &["name", "help", "takes", "keys", "mouse", "hold", "free", "hidden"])
            }
            _ => Vec::new(),
        }
    }

    fn imported(&self, tree: &Tree, alias: &str) -> Option<&Tree> {
        let import = tree.root().parts().find(|part| part.is(Form::Import) && part.name() == alias)?;
        let name = import_name("", import.part(0).name());
        let source = &self.catalog()?.scripts[self.own_kind()?].source;
        self.analysis()?.tree(&source.imports.iter().find(|import| import.name == name)?.file)
    }

    fn loose_names(&self, tree: &Tree, start: usize) -> Vec<Symbol> {
        let Some(analysis) = self.analysis() else { return Vec::new() };
        let here = tree.at(start);
        let variable = |name: Code| {
            let doc = match analysis.type_of(name).words() {
                "another sort of value" => String::new(),
                words => format!("It holds {words}."),
            };
            Symbol::word("variable", name.name(), &doc).at(name.place())
        };
        let locals =
            Some(here).filter(|code| code.is(Form::Name)).into_iter().chain(here.names_in_scope(start));
        let mut symbols: Vec<Symbol> =
            locals.filter(|name| name.function().is_some()).map(variable).collect();
        symbols.extend(symbols::declarations(tree, true));
        if here.function().is_none() && !here.is(Form::Function) {
            symbols.extend(symbols::declarations(tree, false));
        }
        symbols.extend(self.functions().into_iter().filter(|function| !function.is_method()));
        symbols.extend(words("keyword", &[KEYWORDS, &["this", "true", "false"]].concat()));
        symbols
    }

    fn members(&self, tree: &Tree, subject: Code) -> Vec<Symbol> {
        let known = self.analysis().map_or(ANY, |analysis| analysis.type_of(subject)).without(NOTHING);
        let sorts = if known.may_be(ANY) { known } else { ANY };
        let is_own = subject.is(Form::This)
            && (sorts != ANY
                || self
                    .own_kind()
                    .is_none_or(|kind| self.catalog().is_some_and(|catalog| kind != catalog.game)));
        let named = || {
            self.catalog()?
                .lookup(subject.origin().get(0).filter(|_| subject.origin().calls(&["state", "add"]))?.name())
        };
        let mut symbols = Vec::new();
        if is_own {
            symbols.extend(symbols::declarations(tree, false));
        }
        if sorts.may_be(ENTITY | STATE) {
            symbols.extend(self.fields(if is_own { self.own_kind() } else { named() }));
        }
        if sorts.is(MAP) {
            let keys = tree.all().filter(|code| code.is(Form::Entry) && code.function().is_some());
            symbols.extend(keys.map(|key| Symbol::word("field", key.name(), "").at(key.place())));
        }
        let fits = |function: &Symbol| match function.usage.split('.').next().unwrap_or("") {
            "this" => sorts.may_be(ENTITY | STATE),
            "entity" => sorts.may_be(ENTITY) || (function.label == "after" && sorts.may_be(STATE)),
            "array" => {
                sorts.may_be(ARRAY)
                    || (["len", "contains"].contains(&&*function.label) && sorts.may_be(TEXT | MAP))
            }
            "text" => sorts.may_be(TEXT),
            "map" => sorts.may_be(MAP),
            "number" => sorts.may_be(NUMBER),
            _ => function.usage.ends_with("(number)") && sorts.is(NUMBER),
        };
        symbols.extend(self.functions().into_iter().filter(fits));
        symbols
    }

    /// What could stand between quotes.
    fn texts(&self, tree: &Tree, text: Code) -> Vec<Symbol> {
        let item = if text.parent().is(Form::Array) { text.parent() } else { text };
        let user = item.parent();
        let compared = match user.form() {
            Form::Binary => user.parts().find(|part| *part != item),
            Form::Case => Some(user.parent().part(0)),
            _ => None,
        };
        let sorts = compared.zip(self.analysis()).map_or(NEVER, |(other, analysis)| analysis.type_of(other));
        let purpose = match user.form() {
            _ if sorts.is_some(TYPE_NAME) => return words("text", &TYPE_NAMES),
            _ if sorts.is_some(OUTCOME) => return words("text", &["playing", "won", "lost"]),
            _ if sorts.is_some(KIND) => "kind".to_string(),
            _ if sorts.is_some(COMMAND) => "command".to_string(),
            Form::Call | Form::Method => {
                let index = user.arguments().position(|argument| argument == item).unwrap_or(0);
                let forms = self
                    .forms(user.name())
                    .into_iter()
                    .filter(|form| form.params.len() >= user.arguments().len());
                forms.filter_map(|form| form.params.get(index).cloned()).next().unwrap_or_default()
            }
            Form::Assign => user.part(0).name().to_string(),
            _ => compared.map_or(text.owner_name(), |other| other.name()).to_lowercase(),
        };
        match purpose.as_str() {
            "kind" | "kinds" | "who" | "row" | "spawn" | "layer" | "special" => self.kinds(purpose == "row"),
            "kind_or_role" | "other" => [self.roles(), self.kinds(true)].concat(),
            "role" => self.roles(),
            "background" | "ground" => colors(),
            _ if purpose.ends_with("color") => colors(),
            "edge" => words("text", &["wrap", "bounce", "remove", "none"]),
            "board" => words("text", &["grid", "hex", "space"]),
            "field" => self.fields(None),
            "function" => {
                let own = tree.functions().into_iter().filter(|code| !code.is_test()).map(symbols::function);
                own.chain(self.hooks())
                    .map(|function| Symbol { insert: function.label.clone(), ..function })
                    .collect()
            }
            "name" if user.calls(&["setting"]) => {
                let kind = self.catalog().and_then(|catalog| catalog.lookup(user.part(0).name()));
                [
                    kind.and_then(|kind| self.tree_of(kind))
                        .map_or(Vec::new(), |other| symbols::declarations(other, true)),
                    self.host_settings(false),
                ]
                .concat()
            }
            "command" | "commands" => {
                let commands =
                    self.sim.as_ref().map(|sim| (sim.read_commands(), sim.commands()).1).unwrap_or_default();
                let known = commands.iter().map(|command| Symbol::word("text", &command.name, &command.help));
                known.chain([Symbol::word("text", "wait", "Lets ticks pass, as in `wait 3`.")]).collect()
            }
            _ => Vec::new(),
        }
    }
}
