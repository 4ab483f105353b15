//! Checks that a call has a function to go to, and that the function can take what it is given.

use rhai::{Expr, FnCallExpr, Position};

use super::Checker;
use super::fields::text_of;
use super::sort::Sort;
use crate::base::Problem;
use crate::base::text::suggest;
use crate::script::diagnose::names::{self, Call};
use crate::script::load::settings::KIND_SETTINGS;
use crate::script::run::convert::sort_named;
use crate::script::run::fields::{RESERVED, missing};
use crate::script::verbs::{self, Verb};

/// What a verb needs for a parameter of each name.
const PARAMETERS: &[(&[&str], Sort, &str)] = &[
    (&["x", "y", "low", "high", "points", "ticks", "width", "height"], Sort::Number, "a number"),
    (
        &["kind", "kind_or_role", "role", "color", "function", "reason", "command", "commands"],
        Sort::Text,
        "text",
    ),
    (&["array", "entities", "arguments", "path"], Sort::Array, "an array"),
    (&["fields"], Sort::Map, "a map such as `#{ x: 3 }`"),
    (&["entity"], Sort::Own, "an entity"),
];

/// Verbs that hand back a value which a script made.
const RELAYING: [&str; 4] = ["pick", "shuffled", "setting", "trigger"];
/// Methods that pass each item to a closure as an argument, and so give it no `this`.
const ITEM_BY_ITEM: [&str; 10] =
    ["map", "filter", "some", "all", "find", "reduce", "retain", "drain", "sort", "index_of"];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl Checker<'_> {
    pub(super) fn call(&mut self, call: &FnCallExpr, subject: Option<Sort>, position: Position) -> Sort {
        let name = call.name.as_str();
        let mut sorts: Vec<Sort> = subject.into_iter().collect();
        for argument in &call.args {
            let is_closure =
                subject.is_some() && ITEM_BY_ITEM.contains(&name) && self.closure(argument, false);
            sorts.push(if is_closure { Sort::Unknown } else { self.expression(argument) });
        }
        if !call.namespace.is_empty() || names::KEYWORD_FUNCTIONS.contains(&name) {
            return Sort::Unknown;
        } else if let ([left, right], true) = (&call.args[..], COMPARISONS.contains(&name)) {
            self.compared_kind(left, right);
            return self.comparison(name, [sorts[0], sorts[1]], position);
        } else if call.op_token.is_some() {
            return self.apply(name, &sorts, position);
        }
        let shape = Call { name, count: sorts.len(), is_method: subject.is_some() };
        let same = self.callables.get(name).map_or(&[][..], Vec::as_slice);
        let fitting: Vec<_> = same.iter().filter(|callable| callable.fits(&shape)).collect();
        let verb = verbs::all(self.runtime.extra_verbs)
            .find(|verb| verb.name() == name && verb.params().count() == sorts.len());
        if fitting.iter().any(|callable| callable.is_script) {
            return self.script_call(&shape, position);
        } else if let Some(verb) = verb {
            // Rhai's own function of the same name, such as `remove`, wins for its own sorts.
            let is_alone = fitting.len() == 1;
            if is_alone {
                self.verb_call(verb, &sorts, &call.args, position);
            }
            return if !is_alone || RELAYING.contains(&name) { Sort::Unknown } else { Sort::FromGame };
        } else if fitting.iter().any(|callable| callable.written.is_some()) {
            return Sort::Unknown;
        } else if !fitting.is_empty() {
            return self.apply(name, &sorts, position);
        }
        // A map can hold a function under any name.
        let may_be_key =
            subject == Some(Sort::Map) || (subject == Some(Sort::Unknown) && self.keys.contains(name));
        if !(may_be_key && (same.is_empty() || self.keys.contains(name))) {
            self.report(position, |checker, _| {
                names::failed_call(checker.runtime, checker.script, &shape, &[])
            });
        }
        Sort::Unknown
    }

    /// One of Rhai's own operators or functions.
    pub(super) fn apply(&mut self, name: &str, sorts: &[Sort], position: Position) -> Sort {
        self.sample(name, sorts).unwrap_or_else(|| {
            let words: Vec<&str> = sorts.iter().filter_map(|sort| sort.name()).map(sort_named).collect();
            self.report(position, |_, _| names::wrong_sorts(name, &words));
            Sort::Unknown
        })
    }

    /// Rhai compares values of different sorts without complaint, and always with the same answer.
    fn comparison(&mut self, name: &str, sorts: [Sort; 2], position: Position) -> Sort {
        if let [Some(left), Some(right)] = sorts.map(|sort| sort.broad().name())
            && left != right
        {
            let (left, right) = (sort_named(left), sort_named(right));
            let fix = match sorts[0] {
                Sort::Truth => "join two comparisons with `&&`, as in `1 < x && x < 5`",
                _ => "compare values of one sort; a number has no quotes",
            };
            self.report(position, |_, _| {
                Problem::script(format!("`{name}` cannot compare {left} with {right}")).fix(fix)
            });
        }
        Sort::Truth
    }

    fn script_call(&mut self, call: &Call, position: Position) -> Sort {
        let catalog = self.runtime.catalog();
        let params = call.count - usize::from(call.is_method);
        let is_own = self.script.function(call.name, params).is_some();
        let shared = || self.runtime.function_of(catalog.game, call.name, params).ok().flatten();
        let owner = if is_own { None } else { shared() }.map_or(self.script, |(owner, _)| owner);
        let function = owner.function(call.name, params);
        if !call.is_method && function.is_some_and(|function| owner.is_method(function)) {
            self.report(position, |_, place| match is_own {
                true => names::helper_without_this(place.cloned()),
                false => names::method_without_subject(place.cloned()),
            });
        }
        if is_own { Sort::Unknown } else { Sort::FromGame }
    }

    fn verb_call(&mut self, verb: &Verb, sorts: &[Sort], arguments: &[Expr], position: Position) {
        let params: Vec<&str> = verb.params().collect();
        for (param, sort) in params.iter().zip(sorts) {
            let need = PARAMETERS.iter().find(|need| need.0.contains(param));
            // These two also take an entity or a script's name in place of the other.
            let is_lenient = ["after", "setting", "state"].contains(&verb.name()) && *param == params[0];
            if let (Some((_, wanted, words)), Some(found)) = (need, sort.name())
                && sort.broad() != *wanted
                && !is_lenient
            {
                let message =
                    format!("`{}` needs {words} for `{param}`, but got {}", verb.name(), sort_named(found));
                self.require(
                    position,
                    Err(Problem::script(message).fix(format!("it is used as `{}`", verb.signature))),
                );
            }
        }
        for (param, argument) in params[params.len() - arguments.len()..].iter().zip(arguments) {
            match (verb.name(), *param, text_of(argument)) {
                ("add", "kind", Some(name)) if self.runtime.catalog().broken(name).is_none() => {
                    self.require(argument.position(), self.runtime.catalog().entity_kind(name).map(drop));
                }
                _ => self.named_argument(param, argument),
            }
        }
        let catalog = self.runtime.catalog();
        let kind = arguments.first().and_then(text_of).and_then(|name| catalog.lookup(name));
        match (verb.name(), kind, arguments) {
            ("add", Some(kind), [_, Expr::Map(map, _)]) => {
                let is_known =
                    |name: &str| RESERVED.contains(&name) || catalog.kinds[kind].field(name).is_some();
                for (key, _) in map.0.iter().filter(|entry| !is_known(&entry.0.name)) {
                    self.report(key.pos, |checker, _| missing(checker.runtime, kind, &key.name));
                }
            }
            ("setting", Some(kind), [_, Expr::StringConstant(name, at)]) => {
                let script = &catalog.scripts[kind];
                let own = || script.settings.keys().map(String::as_str);
                if !own().chain(KIND_SETTINGS.iter().copied()).any(|known| known.eq_ignore_ascii_case(name)) {
                    let problem =
                        Problem::script(format!("`{}` has no setting `{name}`", script.source.kind));
                    self.require(*at, Err(problem.fix(suggest(name, own()))));
                }
            }
            ("after", _, [_, Expr::StringConstant(name, at)]) if sorts[0] == Sort::Own => {
                self.require(*at, self.script.check_timer(name));
            }
            _ => {}
        }
    }
}
