//! Changes that nothing will ever see, because they are made to a copy or to the wrong variable.

use super::Warner;
use crate::script::diagnose::infer::types::*;
use crate::script::diagnose::tree::{Code, Form};

const ABOUT_EMPTY: &[&str] = &["there is no item", "is empty", "nothing"];

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    if code.is(Form::Name) && code.function().is_some() {
        if !code.name().starts_with('_') && code.uses().all(|read| read.reached_by().len() > 0) {
            warner.hiding(code);
            warner.lost_changes(code);
        }
    } else if let Some(target) = code.changes().filter(|_| code.is(Form::Method)) {
        warner.changed_result(code, target);
    }
}

impl<'a> Warner<'a> {
    /// Whether this use of a variable only changes the variable's own value.
    fn only_changes(&self, code: Code) -> bool {
        code.change().is_some_and(|change| {
            let is_statement = change.action.parent().is(Form::Block) && self.of(change.action).is(NOTHING);
            let gives_something =
                change.action.is_call() && self.analysis.is_used(change.action) && !is_statement;
            let runs_code =
                change.action.calls(&["for_each"]) || self.analysis.callee(change.action).is_some();
            !gives_something && !runs_code && self.analysis.stays_inside(change.target)
        })
    }

    /// The uses that look at a variable for some other purpose than to change it.
    fn reads(&self, name: Code<'a>) -> Vec<Code<'a>> {
        let feeds_itself = |read: Code| {
            let own = read
                .inside(&[Form::Assign])
                .filter(|assignment| assignment.part(0).declaration() == Some(name));
            own.is_some_and(|assignment| self.analysis.is_idle(assignment.part(1)))
        };
        name.uses().filter(|read| !self.only_changes(*read) && !feeds_itself(*read)).collect()
    }

    fn hiding(&mut self, name: Code<'a>) {
        let (declaration, word) = (name.parent(), name.name());
        if !declaration.is(Form::Let) {
            return;
        }
        let (value, is_unread) = (declaration.part(1), self.reads(name).is_empty());
        let keyword = declaration.head().start..name.span().start;
        let Some(outer) = name
            .declaration()
            .or_else(|| self.tree.declared(word).filter(|top| top.is_setting()).map(|top| top.part(0)))
        else {
            return self.hiding_a_field(name, is_unread);
        };
        let builds_on_it =
            value.all().any(|code| code.is(Form::Variable) && code.declaration() == Some(outer));
        let around = declaration.outermost_loop_without(outer);
        let is_seen_later = |read: Code| {
            read.id > name.id || around.is_some_and(|each| each.is(Form::While) && each.part(0).holds(read))
        };
        let never_changes = outer.uses().all(|read| read.change().is_none());
        let is_placeholder =
            outer.parent().is(Form::Let) && never_changes && outer.parent().part(1).is_literal();
        let is_meant = match outer.uses().any(is_seen_later) {
            _ if outer.parent().is_setting() => false,
            true => {
                is_unread
                    || is_placeholder
                    || (builds_on_it
                        && never_changes
                        && value.is(Form::Binary)
                        && outer.parent().is(Form::Let))
            }
            false => false,
        };
        if is_meant {
            let message = format!(
                "this `let` makes a new `{word}`, and the `{word}` of line {} stays as it was",
                outer.place().line()
            );
            let finding = self.say_at(
                "hidden",
                declaration.head().start..name.span().end,
                &message,
                "leave out `let` to change that one",
            );
            finding.replace(keyword, "").causes(&["limit", "nothing", "by zero"], outer);
            finding.shows_in.extend(around.filter(|each| each.is(Form::While)).map(Code::span));
        }
    }

    fn hiding_a_field(&mut self, name: Code<'a>, is_unread: bool) {
        let (declaration, word) = (name.parent(), name.name());
        let value = declaration.part(1);
        let is_written =
            || self.analysis.named(word).any(|code| code.is(Form::Field) && code.change().is_some());
        let is_own = self.tree.declared(word).is_some() && !name.function().is_some_and(Code::is_test);
        let is_stepped =
            value.is_operator(&["+", "-"]) && value.part(0).name() == word && value.part(1).is_literal();
        let is_changed =
            name.uses().any(|read| self.only_changes(read) && read.outermost_loop_without(name).is_none());
        if is_own && (is_unread || ((is_stepped || is_changed) && !is_written())) {
            let message =
                format!("this `let` makes a new `{word}`, and the field `this.{word}` stays as it was");
            self.say_at(
                "hidden",
                declaration.head().start..name.span().end,
                &message,
                &format!("use `this.{word}`, with no `let`"),
            );
        }
    }

    fn lost_changes(&mut self, name: Code<'a>) {
        let (owner, word, reads) = (name.parent(), name.name(), self.reads(name));
        let changes: Vec<Code> = name.uses().filter(|code| self.only_changes(*code)).collect();
        let Some(&first) = changes.first() else { return self.unused(name, reads.is_empty()) };
        let is_read =
            |change: &Code| reads.iter().any(|read| read.reached_by().any(|write| write == *change));
        let passed = if owner.is(Form::Function) { self.passed_to_be_filled(name, first) } else { None };
        if (changes.iter().any(is_read) && passed.is_none())
            || self.has_finding_in(owner) && owner.is(Form::Let)
        {
            return;
        }
        let source = owner.get(1).filter(|_| owner.is(Form::Let));
        let action = first.change().map_or(first, |change| change.action);
        let is_entity = self.of(name).is_some(ENTITY);
        let (message, fix) = match (owner.form(), source) {
            _ if is_entity && !owner.is(Form::Let) => (
                format!("this only changes the variable `{word}`, and not the entity"),
                format!(
                    "change a field, as in `{word}.{} = ...`, or call `{word}.remove()`",
                    self.likely_field()
                ),
            ),
            (Form::For, _) if self.of(owner.part(0)).is(RANGE) || name.is_part(3, Form::For) => (
                format!("the loop gives `{word}` its next value, so this change is lost"),
                "use a `while` loop, or `range(from, to, step)`".to_string(),
            ),
            (Form::For, _) if owner.part(0).is_call() => (
                format!(
                    "`{word}` is a copy of a value from `{}`, so changing it does nothing",
                    owner.part(0).brief()
                ),
                "go through the entities themselves, and change their fields".to_string(),
            ),
            (Form::For, _) => (
                format!("`{word}` is a copy of an item, so changing it does nothing"),
                format!("write `for i in 0..{0}.len()`, and change `{0}[i]`", owner.part(0).brief()),
            ),
            (Form::Function, _)
                if self
                    .analysis
                    .links(owner)
                    .iter()
                    .any(|call| call.calls(&["trigger"]) && self.analysis.is_used(*call)) =>
            {
                (
                    format!("`{word}` is a copy, so the game does not see this change"),
                    format!("end the hook with `return {word};`"),
                )
            }
            (Form::Function | Form::Closure, _) => (
                format!("`{word}` is a copy of what was passed in, so the caller does not see this change"),
                format!("return `{word}`, and keep the result where the function is called"),
            ),
            (_, Some(source))
                if matches!(source.form(), Form::Field | Form::Index | Form::Variable)
                    && !source.origin().is_literal()
                    || source.is(Form::Variable)
                        && !first.is_overwritten()
                        && self.of(source).is_some(ARRAY | MAP) =>
            {
                (
                    format!("`{word}` is a copy of `{}`, so changing it does nothing", source.brief()),
                    format!("change `{0}` itself, or end with `{0} = {word};`", source.brief()),
                )
            }
            (_, Some(source))
                if source.is_call()
                    && (reads.is_empty() || !first.is_overwritten())
                    && !self.of(source).is(NUMBER) =>
            {
                (
                    format!(
                        "`{word}` is a copy of what `{}` gave, so changing it does nothing",
                        source.brief()
                    ),
                    "change the entities themselves, through their fields or `remove()`".to_string(),
                )
            }
            _ if !reads.is_empty() => return,
            _ if name.inside(&[Form::For, Form::While]).is_some() => (
                format!("`{word}` starts again each time round the loop, and nothing reads it"),
                "declare it before the loop".to_string(),
            ),
            _ => (
                format!("`{word}` is changed, but nothing reads it afterwards"),
                "use it or return it; a value that should last goes in a field".to_string(),
            ),
        };
        let finding = self.say("copy", action, &message, &fix);
        passed.into_iter().for_each(|variable| _ = finding.causes(ABOUT_EMPTY, variable));
    }

    /// A caller's empty array or map that it reads after the call, although only the copy was filled.
    fn passed_to_be_filled(&self, param: Code<'a>, change: Code) -> Option<Code<'a>> {
        let function = param.parent();
        let index = function.params().position(|other| other == param)?;
        let is_empty_after = |call: Code<'a>| {
            let argument = call
                .arguments()
                .nth(index)
                .filter(|_| call.tree.file == self.tree.file && call.name() == function.name())?;
            let (name, start) = (argument.declaration()?, argument.origin());
            let stays_empty = start.is_literal()
                && matches!(start.form(), Form::Array | Form::Map)
                && name.uses().all(|read| read.change().is_none());
            let is_read = |read: Code| read.id > call.id && !read.parent().calls(&[function.name()]);
            (stays_empty && name.uses().any(is_read)).then_some(name)
        };
        self.analysis
            .links(function)
            .into_iter()
            .filter(|_| !change.is_overwritten())
            .find_map(is_empty_after)
    }

    fn unused(&mut self, name: Code, is_unread: bool) {
        let Some(value) = name.parent().get(1).filter(|_| is_unread && name.parent().is(Form::Let)) else {
            return;
        };
        let is_worked_out = matches!(value.form(), Form::Binary | Form::Unary) && !value.is_literal()
            || value.calls(&["filter", "map", "shuffled", "min", "max", "abs"]);
        let is_field_name = value.is_literal() && self.runtime.has_field(name.name());
        if (is_worked_out || is_field_name) && self.analysis.is_idle(value) {
            let fix = match value.all().find(|code| code.is(Form::Field) && !value.calls(&["filter", "map"]))
            {
                Some(field) => format!("to change the field, write `{} = {};`", field.brief(), value.brief()),
                None if is_field_name => format!(
                    "to change a field, say whose it is: `thing.{} = {};`",
                    name.name(),
                    value.brief()
                ),
                None => "use it, or remove the line".to_string(),
            };
            self.say(
                "dropped",
                name,
                &format!("nothing reads `{}`, so this line does nothing", name.name()),
                &fix,
            );
        }
    }

    /// `list().push(item)` changes an array that nothing else holds.
    fn changed_result(&mut self, call: Code, target: Code) {
        let source = target.base();
        let is_plain =
            self.analysis.callee(call).is_none() && !self.analysis.is_used(call) && call.name() != "for_each";
        if source.is_call() && is_plain && self.analysis.stays_inside(target) {
            let message =
                format!("`{}` gives a copy, so `{}` changes nothing that lasts", source.brief(), call.name());
            let fix = match call.name() {
                "sort" | "reverse" => "keep it in a variable first, and use that variable afterwards",
                _ => "change the entities themselves, with `add(...)`, `remove()` or their fields",
            };
            self.say("copy", call, &message, fix);
        }
    }
}
