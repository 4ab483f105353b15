//! Values of a sort that cannot work where they stand. Most would stop the game when it got there.

use super::Warner;
use crate::script::diagnose::explain;
use crate::script::diagnose::infer::built_in;
use crate::script::diagnose::infer::types::*;
use crate::script::diagnose::tree::{Code, Form};
use crate::script::verbs;

const ARITHMETIC: [&str; 6] = ["+", "-", "*", "/", "%", "**"];
/// Helpers inside each other that an argument is followed through.
const FOLLOWED_CALLS: usize = 3;

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    match code.form() {
        Form::Variable if code.declaration().is_none() => warner.function_as_value(code),
        _ if warner.asks_types(code) => {}
        Form::Call | Form::Method => warner.arguments(code),
        Form::Field => warner.field(code),
        Form::Index => warner.index(code),
        Form::Binary | Form::Assign => warner.operands(code),
        _ => {}
    }
    let is_condition = code.is_part(0, Form::If)
        || code.is_part(0, Form::While)
        || code.parent().is_operator(&["&&", "||"])
        || (code.parent().is(Form::Unary) && code.parent().name() == "!");
    let sorts = warner.of(code);
    if is_condition && sorts.is_not(TRUTH) {
        let found =
            [(NUMBER, "number"), (ARRAY, "array"), (TEXT, "string"), (MAP, "map"), (ENTITY, "entity")];
        if let Some((_, found)) = found.iter().find(|entry| sorts.is_some(entry.0)) {
            let problem = explain::mismatch("bool", found);
            warner.say("type", code, &problem.message, problem.fix.as_deref().unwrap_or(""));
        }
    } else if code.is_part(0, Form::For) && sorts.is_not(ARRAY | RANGE | TEXT) {
        let fix = if sorts.is_some(NUMBER) {
            format!("write `0..{}`", code.brief())
        } else {
            "give it an array, a range or a map's `.keys()`".into()
        };
        warner.say("type", code, &format!("`for` cannot go through {}", sorts.words()), &fix);
    }
}

impl<'a> Warner<'a> {
    fn function_as_value(&mut self, code: Code) {
        let (name, user) = (code.name(), code.parent());
        let is_seen = |function: &Code| {
            self.is_own(*function) || self.analysis.game_trees().any(|game| game.file == function.tree.file)
        };
        let Some(function) = self.analysis.named(name).filter(|code| code.is(Form::Function)).find(is_seen)
        else {
            return;
        };
        let is_passed = match user.form() {
            Form::Method if user.part(0) == code => user.calls(&["call", "curry"]),
            Form::Call | Form::Method => !user.calls(&["expect", "print", "len", "pick"]),
            Form::Let => {
                function.params().len() > 0
                    || user
                        .part(0)
                        .uses()
                        .any(|use_| use_.parent().is_call() && use_.parent().name() != "len")
            }
            Form::Entry | Form::Array | Form::Assign => true,
            _ => {
                !user.is_part(0, Form::Switch)
                    && self.analysis.is_used(code)
                    && matches!(user.form(), Form::Block | Form::Leave | Form::Case)
            }
        };
        if !is_passed {
            let message = format!("`{name}` is a function, and without brackets it is not called");
            let finding = self.say("brackets", code, &message, &format!("write `{}`", function.signature()));
            finding.causes(&["a function", "cannot go through"], code);
            if function.params().len() == 0 {
                finding.replace(code.span(), &format!("{name}()"));
            }
        }
    }

    /// What a call needs for its part at an index, and the name of that parameter.
    fn need(&self, call: Code<'a>, index: usize, depth: usize) -> Option<(Type, &'a str)> {
        let Some(function) = self.analysis.callee(call) else {
            let is_it = |verb: &&verbs::Verb| {
                verb.name() == call.name() && verb.params().count() == call.parts().len()
            };
            let param = verbs::all(self.runtime.extra_verbs).find(is_it)?.params().nth(index)?;
            return Some((built_in::need(param)?, param));
        };
        let param =
            function.get(index + usize::from(call.is(Form::Call))).filter(|param| param.is(Form::Name))?;
        if depth == 0 || self.analysis.asks_types(function) {
            return None;
        }
        let need_of = |read: Code<'a>| match read.parent() {
            user if user.is_operator(&ARITHMETIC[1..]) => Some(NUMBER),
            user if user.is(Form::Assign)
                && user.part(1) == read
                && ["-=", "*=", "/="].contains(&user.name()) =>
            {
                Some(NUMBER)
            }
            user if user.is(Form::Field) && self.runtime.has_field(user.name()) => Some(ENTITY | MAP | STATE),
            user if user.is_call() => {
                Some(self.need(user, user.parts().position(|part| part == read)?, depth - 1)?.0)
            }
            _ => None,
        };
        Some((
            param.uses().take(8).filter(|read| read.reached_by().len() == 1).find_map(need_of)?,
            param.name(),
        ))
    }

    fn arguments(&mut self, call: Code<'a>) {
        if self.analysis.callee(call).is_none() {
            self.own_arguments(call);
        }
        for (index, argument) in call.parts().enumerate().take(8) {
            let sorts = self.of(argument);
            let Some((need, param)) =
                self.need(call, index, FOLLOWED_CALLS).filter(|need| sorts.is_not(need.0))
            else {
                continue;
            };
            let wanted = if need.may_be(ENTITY) { "an entity" } else { need.words() };
            let message =
                format!("`{}` needs {wanted} for `{param}`, but this is {}", call.name(), sorts.words());
            let fix = match self.runtime.has_field(param) {
                true if sorts.is_some(ENTITY) => format!("write `{}.{param}`", argument.brief()),
                _ if sorts.is_some(ENTITY) && need == NUMBER => {
                    format!("use one of its fields, as in `{}.{}`", argument.brief(), self.likely_field())
                }
                _ if sorts.is_some(ENTITY) && need == TEXT => {
                    format!("for the name of its kind, write `{}.kind`", argument.brief())
                }
                _ if need == ARRAY => format!("put it in square brackets: `[{}]`", argument.brief()),
                _ if sorts.is_some(TEXT) && need == NUMBER => "write a number without quotes".to_string(),
                _ => format!("give it {wanted}"),
            };
            let finding = self.say("type", argument, &message, &fix);
            if !sorts.is_some(TEXT) {
                finding.causes(&["needs", "does not work with", "has no"], call);
            }
        }
    }

    /// Calls that Python's functions of the same name would take.
    fn own_arguments(&mut self, call: Code<'a>) {
        let Some(last) = call.parts().next_back() else { return };
        let (subject, is_closure) = (call.part(0), last.is(Form::Closure));
        let answer = self.analysis.result_of(last);
        match (call.name(), call.parts().len()) {
            ("after", 3)
                if (last.is_call() && self.analysis.callee(last).is_some() && !answer.may_be(TEXT))
                    || is_closure =>
            {
                let name = if is_closure { "name" } else { last.name() };
                let fix = format!(
                    "write \"{name}\", for a function with no parameters; keep what it needs in a field"
                );
                let message = if is_closure {
                    "`after` takes a function's name, not a closure".into()
                } else {
                    format!("this calls `{name}` at once, but `after` takes a function's name")
                };
                self.say("type", last, &message, &fix)
                    .causes(&["`after` needs", "cannot be stored", "`this`"], call);
            }
            ("sort" | "sort_by", 2) if is_closure && last.params().len() == 1 => {
                let (item, key) = (last.part(1), last.part(0));
                let keyed = |name: &str| {
                    let mut text = key.text().to_string();
                    item.uses().rev().for_each(|read| {
                        text.replace_range(
                            read.head().start - key.span().start..read.head().end - key.span().start,
                            name,
                        )
                    });
                    if key.is(Form::Binary) { format!("({text})") } else { text }
                };
                let fixed = format!("|a, b| {} - {}", keyed("a"), keyed("b"));
                self.say(
                    "type",
                    last,
                    "`sort` takes a comparison of two items, not a key",
                    &format!("write `{fixed}`"),
                )
                .replace(last.span(), &fixed)
                .causes(&["closure"], call);
            }
            ("filter" | "some" | "all" | "find" | "retain" | "index_of", 2)
                if is_closure && (answer.is_not(TRUTH) || answer.is(NOTHING)) =>
            {
                let message = format!(
                    "`{}` needs true or false for each item, but this gives {}",
                    call.name(),
                    answer.words()
                );
                self.say(
                    "type",
                    last.part(0),
                    &message,
                    "compare it with something, as in `|thing| thing.x > 0`",
                );
            }
            ("remove", 2) if self.of(subject).is_some(ARRAY) && self.of(last).is_not(NUMBER) => {
                let fixed = format!("{}.index_of({})", subject.brief(), last.text());
                let message = "`remove` takes an item's place in the array, not the item";
                self.say("type", last, message, &format!("write `{}.remove({fixed})`", subject.brief()))
                    .causes(&["`remove`"], call);
            }
            _ => {}
        }
    }

    fn field(&mut self, code: Code) {
        let (subject, name) = (code.part(0), code.name());
        let sorts = self.of(subject);
        if sorts.is_not(ENTITY | STATE | MAP) && self.runtime.has_field(name) {
            let fix = match subject.declaration() {
                _ if sorts.is_some(ARRAY) => "pick one item with `[0]`, or go through them with `for`",
                Some(item) if item.is_part(2, Form::For) => {
                    "to get entities, let the loop go through an array of them"
                }
                _ => "only an entity or a map has fields",
            };
            self.say_at(
                "type",
                code.head(),
                &format!(
                    "`{}` is {}, so it has no `{name}`",
                    subject.brief(),
                    if sorts.may_be(NUMBER) { "a number" } else { sorts.words() }
                ),
                fix,
            );
        } else if sorts.is_some(MAP)
            && !code.is_overwritten()
            && crate::script::diagnose::names::is_language_function(name)
            && !self.is_a_key(name)
        {
            self.say_at(
                "brackets",
                code.head(),
                &format!("on a map, `.{name}` reads a key of that name, and gives `()`"),
                &format!("write `{name}()`"),
            )
            .replace(code.head(), &format!("{name}()"));
        }
    }

    pub(super) fn is_a_key(&self, name: &str) -> bool {
        self.analysis
            .named(name)
            .any(|code| matches!(code.form(), Form::Entry | Form::Text) || code.is_overwritten())
    }

    fn index(&mut self, code: Code) {
        let (subject, index) = (self.of(code.part(0)), code.part(1));
        let sorts = self.of(index);
        let (message, fix) = if subject.is_some(MAP) && sorts.is_not(TEXT) {
            let key = if sorts.is_some(ENTITY) {
                format!("{}.id", index.brief())
            } else {
                index.brief().to_string()
            };
            (
                explain::bad_key(sorts.words()).message.clone(),
                format!("turn it into text: `{key}.to_string()`"),
            )
        } else if subject.is_some(ARRAY) && sorts.is_not(WHOLE | RANGE) {
            let fix = match sorts {
                _ if sorts.is_some(DECIMAL) => "turn it into one with `.to_int()`",
                _ if index.declaration().is_some_and(|name| name.is_part(2, Form::For)) => {
                    "the loop's variable is the item itself: use it without `[ ]`"
                }
                _ => "use a place, counted from 0",
            };
            let found = if sorts.is_some(DECIMAL) { "a decimal number" } else { sorts.words() };
            (format!("an array's index must be a whole number, but this is {found}"), fix.to_string())
        } else {
            return;
        };
        let finding = self.say("type", index, &message, &fix);
        if !sorts.is_some(DECIMAL) {
            finding.causes(&["must be"], code);
        }
    }

    fn operands(&mut self, code: Code) {
        let operator = if code.is(Form::Assign) { code.name().trim_end_matches('=') } else { code.name() };
        let [left, right] = [code.part(0), code.part(1)];
        let is_number = |part: Code| self.of(part).is_some(NUMBER);
        let culprit = match [left, right] {
            _ if operator.is_empty() => Some(right).filter(|_| {
                left.is(Form::Field)
                    && self.of(left).is(NUMBER)
                    && (left.name() == self.likely_field()
                        || crate::script::run::fields::RESERVED.contains(&left.name()))
            }),
            _ if operator == ".." || operator == "..=" => {
                code.parts().find(|part| self.of(*part).is_not(WHOLE))
            }
            _ if !ARITHMETIC.contains(&operator) => None,
            [_, number]
                if is_number(number)
                    && !(operator == "+" && code.is(Form::Assign) && self.of(left).may_be(ARRAY)) =>
            {
                Some(left)
            }
            [number, _] if is_number(number) => Some(right),
            _ => code.parts().find(|part| operator != "+" && self.of(*part).is_some(ENTITY)),
        };
        let is_range = operator.starts_with("..");
        let fits = if is_range { WHOLE } else { NUMBER | TEXT.when(operator == "+") };
        let Some(culprit) = culprit.filter(|culprit| self.of(*culprit).is_not(fits)) else { return };
        let sorts = self.of(culprit);
        let (found, fix) = match sorts {
            _ if sorts.is_some(ENTITY) => (
                sorts.words(),
                format!("use one of its fields, as in `{}.{}`", culprit.brief(), self.likely_field()),
            ),
            _ if sorts.is_some(DECIMAL) => {
                ("a decimal number", "turn it into a whole number with `.to_int()`".to_string())
            }
            _ if sorts.is_some(ARRAY) => {
                (sorts.words(), "use its `.len()`, one item such as `[0]`, or a `for` loop".to_string())
            }
            _ if sorts.is_some(TEXT) => (sorts.words(), "write a number without quotes".to_string()),
            _ => (sorts.words(), "give it a number".to_string()),
        };
        self.say(
            "type",
            culprit,
            &format!(
                "`{}` needs a {}number here, but this is {found}",
                code.name(),
                if is_range { "whole " } else { "" }
            ),
            &fix,
        );
    }
}
