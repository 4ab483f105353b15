//! Code that does one thing in Python and quietly another here, and slips in the usual loops.

use super::Warner;
use crate::script::diagnose::infer::types::*;
use crate::script::diagnose::tree::{Code, Form};

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    match (code.form(), code.name()) {
        (Form::Method, "append" | "remove")
            if code.parts().len() == 2 && warner.analysis.callee(code).is_none() =>
        {
            warner.list_method(code)
        }
        (Form::Call, _) => warner.cell_from_the_end(code),
        (Form::Binary, "%") => warner.wrapping(code),
        (Form::Assign, "+=") => warner.added_twice(code),
        (Form::Assign, "=") => {
            warner.overwritten_total(code);
            warner.other_sort(code);
        }
        (Form::For, _) => warner.other_entity(code),
        _ => {}
    }
}

impl<'a> Warner<'a> {
    fn list_method(&mut self, call: Code) {
        let (list, argument) = (call.part(0), call.part(1));
        let source = argument.origin();
        let looped = source.declaration().filter(|name| name.is_part(2, Form::For)).map(|name| name.parent());
        let owner = looped.or(Some(source)
            .filter(|code| code.is(Form::Index) || code.calls(&["pick"]) && code.parts().len() == 1));
        if call.name() == "append" && argument.is(Form::Array) && argument.parts().len() > 0 {
            let message = "`append` adds each item of this array by itself, as Python's `extend` does";
            self.say_at(
                "python",
                call.head(),
                message,
                "to add it as one item, write `push`; to add each, write `+=`",
            );
        } else if call.name() == "remove"
            && owner.is_some_and(|owner| owner.part(0).is_like(list))
            && !self.of(list).may_be(MAP)
        {
            let fix = format!("write `{0}.remove({0}.index_of({1}))`", list.brief(), argument.brief());
            self.say("python", argument, "`remove` takes an item's place in the array, not the item", &fix);
        }
    }

    fn cell_from_the_end(&mut self, call: Code) {
        let is_look_up = self.of(call).is(ENTITY | NOTHING)
            && self.of(call).may_be(NOTHING)
            && self.of(call).may_be(ENTITY);
        let is_x = |function: Code| function.get(1).is_some_and(|param| param.name() == "x");
        let is_cell = self.analysis.callee(call).map_or(call.name() == "at", is_x);
        let is_in_test = call.function().is_some_and(Code::is_test);
        let Some(x) = call.get(0).filter(|_| is_look_up && is_cell && !is_in_test) else { return };
        if (x.is_literal() && x.number() < Some(0.0)) || (x.calls(&["width"]) && x.parts().len() == 0) {
            self.say(
                "range",
                x,
                "this column is off the board, so the answer is always `()`",
                "the last column is `width() - 1`",
            )
            .causes(&["nothing"], call);
        }
    }

    fn wrapping(&mut self, code: Code) {
        let (left, size) = (code.part(0), code.part(1));
        let is_place =
            |place: Code| place.origin().is(Form::Field) && ["x", "y"].contains(&place.origin().name());
        if left.is_operator(&["-"])
            && is_place(left.part(0))
            && size.origin().calls(&["width", "height", "len"])
            && !code.parent().is_operator(&["+", "=="])
        {
            let fix =
                format!("write `({} + {1}) % {1}`", left.brief().trim_matches(['(', ')']), size.brief());
            self.say("python", code, "`%` keeps a minus sign, so this does not wrap round below 0", &fix);
        }
    }

    fn added_twice(&mut self, code: Code) {
        let (target, value) = (code.part(0), code.part(1));
        if value.is_operator(&["+", "-"]) && value.part(0).is_like(target) {
            let message = format!("`+=` already adds to `{}`, so this counts it twice", target.brief());
            self.say(
                "backwards",
                code,
                &message,
                &format!("write `{} {}= {};`", target.brief(), value.name(), value.part(1).brief()),
            );
        }
    }

    /// `total = item` at each turn of a loop, for a total that starts as 0 and is read afterwards.
    fn overwritten_total(&mut self, code: Code) {
        let (each, Some(name)) = (code.parent().parent(), code.part(0).declaration()) else { return };
        if !each.is(Form::For) || !name.parent().is(Form::Let) || each.holds(name) || name.uses().len() > 16 {
            return;
        }
        let is_alone = name.uses().filter(|read| each.holds(*read)).count() == 1
            && !each.all().any(|inner| inner.is(Form::Leave));
        if is_alone
            && name.parent().part(1).text() == "0"
            && self.of(code.part(1)).is_some(NUMBER)
            && !name.name().contains("last")
        {
            let message =
                format!("each turn of the loop replaces `{}`, so only the last one counts", name.name());
            self.say_at("loop", code.head(), &message, "to add them up, write `+=`");
        }
    }

    /// A flag or a count that is given text, or a flag that is given a number.
    fn other_sort(&mut self, code: Code) {
        let (field, value) = (code.part(0), code.part(1));
        if !field.is(Form::Field) || !value.is_literal() || !self.of(field.part(0)).is_some(ENTITY | STATE) {
            return;
        }
        let firsts = self
            .runtime
            .catalog()
            .kinds
            .iter()
            .filter_map(|kind| Some(&kind.fields[kind.field(field.name())?].1));
        let (first, given) = (firsts.fold(NEVER, |all, first| all | Type::of(first)), self.of(value));
        if (first.is(TRUTH) || first.is(NUMBER)) && given.is(TEXT | TRUTH | NUMBER) && !given.may_be(first) {
            let message =
                format!("`{}` holds {}, but this is {}", field.name(), first.words(), given.words());
            let fix = if first.is(TRUTH) {
                "write `true` or `false`, without quotes"
            } else {
                "write a number, without quotes"
            };
            self.say("type", value, &message, fix);
        }
    }

    /// A loop through entities that never looks at them, and changes another at each turn.
    fn other_entity(&mut self, each: Code) {
        let item = each.part(2);
        if item.uses().len() > 0
            || item.name().starts_with('_')
            || each.parts().len() > 3
            || !self.of(item).is(ENTITY)
        {
            return;
        }
        let is_changed = |code: &Code| {
            let is_outer =
                code.declaration().is_some_and(|name| !each.holds(name)) && code.is(Form::Variable);
            let is_acted_on = code.is_part(0, Form::Method) && !self.analysis.is_idle(code.parent());
            is_outer && self.of(*code).is_some(ENTITY) && (code.change().is_some() || is_acted_on)
        };
        if let Some(other) = each.part(1).all().find(is_changed) {
            let message = format!(
                "this loop never uses `{}`, and changes `{}` at each turn",
                item.name(),
                other.name()
            );
            self.say("loop", other, &message, &format!("did you mean `{}`?", item.name()));
        }
    }
}
