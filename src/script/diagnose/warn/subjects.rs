//! A method on the wrong subject, and a field that cannot be given a value.

use super::Warner;
use crate::script::diagnose::infer::types::*;
use crate::script::diagnose::tree::{Code, Form, MUTATING};
use crate::script::verbs;

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    if code.is(Form::Method) && !warner.asks_types(code) {
        warner.subject(code);
    } else if code.is(Form::Field) && code.is_part(0, Form::Assign) {
        warner.fixed_field(code);
    }
}

impl<'a> Warner<'a> {
    /// Whether a method treats what stands before its dot as one entity.
    fn is_for_an_entity(&self, call: Code) -> bool {
        let is_verb = |call: Code| {
            let is_it = |verb: &verbs::Verb| {
                verb.name() == call.name() && verb.params().count() == call.parts().len()
            };
            verbs::all(self.runtime.extra_verbs)
                .any(|verb| is_it(verb) && verb.signature.starts_with("entity."))
        };
        let is_used_so = |user: Code| {
            (user.is(Form::Field) && self.runtime.has_field(user.name()))
                || (user.is(Form::Method) && is_verb(user))
        };
        match self.analysis.callee(call) {
            Some(function) => {
                !self.analysis.asks_types(function)
                    && function.all().any(|code| {
                        code.is(Form::This) && code.parent().get(0) == Some(code) && is_used_so(code.parent())
                    })
            }
            None => is_verb(call),
        }
    }

    fn subject(&mut self, call: Code<'a>) {
        let (subject, name) = (call.part(0), call.name());
        let sorts = self.of(subject);
        let is_for_lists = (MUTATING.contains(&name) && name != "remove")
            || ["len", "is_empty", "filter", "map"].contains(&name);
        let (message, fix) = if sorts.is_not(ENTITY | STATE | MAP) && self.is_for_an_entity(call) {
            let is_list = sorts.is_some(ARRAY) && sorts.item().may_be(ENTITY);
            let found = if sorts.may_be(NUMBER) { "a number" } else { sorts.words() };
            let fix = match is_list {
                true => format!(
                    "write `for each in {} {{ each.{}; }}`",
                    subject.brief(),
                    call.text().get(call.head().start - call.span().start..).unwrap_or(name)
                ),
                false => "put the entity itself before the dot".to_string(),
            };
            (format!("`{name}` acts on one entity, but `{}` is {found}", subject.brief()), fix)
        } else if sorts.is_some(ENTITY) && is_for_lists && self.analysis.callee(call).is_none() {
            (
                format!("`{name}` is for arrays, but `{}` is an entity", subject.brief()),
                self.runtime.entity_methods(),
            )
        } else {
            return;
        };
        self.say("type", call, &message, &fix)
            .causes(&["needs an entity", "does not work with", "has no"], call);
    }

    fn fixed_field(&mut self, field: Code) {
        if !["kind", "role", "id"].contains(&field.name()) || !self.of(field.part(0)).is_some(ENTITY) {
            return;
        }
        let (entity, value) = (field.part(0).brief(), field.parent().part(1).brief());
        let fix = match field.name() {
            "kind" => {
                format!("write `{entity}.remove();` and `add({value}, #{{ x: {entity}.x, y: {entity}.y }});`")
            }
            _ => "keep what should change in a field of your own".to_string(),
        };
        self.say("type", field, &format!("`{}` cannot be changed", field.name()), &fix)
            .causes(&["cannot be changed"], field);
    }
}
