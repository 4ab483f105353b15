//! Comparisons that Rhai answers without complaint, and always in the same way.

use super::Warner;
use crate::base::Problem;
use crate::script::diagnose::infer::types::*;
use crate::script::diagnose::tree::{Code, Form};

pub const TYPE_NAMES: [&str; 13] = [
    "i64", "f64", "string", "char", "bool", "array", "map", "entity", "state", "()", "Fn", "range", "range=",
];

const ORDERINGS: [&str; 4] = ["<", "<=", ">", ">="];

/// The warning for two sorts, in a student's words, that are never equal.
pub fn unlike(operator: &str, left: &str, right: &str) -> Problem {
    let has = |word: &str| left.contains(word) || right.contains(word);
    let message = match operator {
        "switch" => format!("this `switch` is on {left}, so a case that is {right} never matches"),
        "!=" => format!("`!=` compares {left} with {right}, so it is always true"),
        _ => format!("`{operator}` compares {left} with {right}, so it is always false"),
    };
    Problem::warn("unlike", message).fix(match () {
        () if operator == "switch" && has("decimal") && has("whole") => {
            "switch on `value.to_int()`, or use `if`"
        }
        () if has("nothing") => {
            "a gap, or a function that returns no value, gives `()`: check with `!= ()` first"
        }
        () if has("entity") && has("text") => "compare its `.kind` with the name",
        () if has("entity") && has("true or") => "to ask whether it is there, compare it with `()`",
        () if has("entity") => "compare one of the entity's fields",
        () if has("array") => "compare its `.len()`, or one item such as `[0]`",
        () if has("function") => "add `()` to call the function",
        () if has("text") && has("true or") => "write `true` and `false` without quotes",
        () if has("text") => "write a number without quotes, or read text with `parse_int`",
        () if has("true or") => "`true` and `false` are not numbers: compare values of one sort",
        () => "compare values of one sort",
    })
}

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    if code.is_operator(&["==", "!="]) || code.is_operator(&ORDERINGS) {
        warner.comparison(code);
    } else if code.is_operator(&["in", "!in"]) {
        warner.membership(code.part(0), code.part(1));
    } else if warner.analysis.calls_built_in(code, &["contains", "index_of"]) && code.parts().len() == 2 {
        warner.membership(code.part(1), code.part(0));
    } else if code.is(Form::Switch) {
        warner.switch(code);
    }
}

fn are_unlike(left: Type, right: Type) -> bool {
    left.is_not(right.broad().without(NOTHING)) && right.is_not(left.broad().without(NOTHING))
}

impl<'a> Warner<'a> {
    fn comparison(&mut self, code: Code) {
        let (mut left, mut right) = (self.of(code.part(0)), self.of(code.part(1)));
        let is_ordering = code.is_operator(&ORDERINGS);
        // A variable that starts as a number and is then given an entity.
        let mixed = |part: &Code| {
            part.is(Form::Variable)
                && self.of(*part).is_some(ENTITY | NUMBER)
                && self.of(*part).may_be(ENTITY)
        };
        let entity = code
            .parts()
            .find(|part| self.of(*part).is_some(ENTITY))
            .or(code.parts().find(mixed).filter(|_| is_ordering));
        if entity == Some(code.part(0)) {
            left = ENTITY;
        } else if entity.is_some() {
            right = ENTITY;
        }
        let never_nothing = |a: Type, b: Code| a.is(ARRAY) && b.is(Form::Nothing) && code.part(0).is_call();
        if self.asks_types(code) {
        } else if are_unlike(left, right) {
            let problem = unlike(code.name(), left.words(), right.words());
            let other = code.parts().find(|part| Some(*part) != entity);
            let field = match other {
                _ if (left | right).may_be(TEXT) => Some("kind"),
                Some(other) if other.is(Form::Field) => Some(other.name()),
                _ => Some(self.likely_field()).filter(|_| (left | right).may_be(NUMBER)),
            };
            let is_gap_test = !is_ordering
                && other.and_then(Code::number) == Some(0.0)
                && entity.is_some_and(|entity| self.of(entity).may_be(NOTHING));
            let fix = match entity.zip(field) {
                _ if is_gap_test => "to ask whether it is there, compare it with `()`".to_string(),
                Some((entity, _)) if !self.of(entity).is_some(ENTITY) => format!(
                    "`{}` holds a number at first and an entity later: keep each in its own variable",
                    entity.brief()
                ),
                Some((entity, field)) => {
                    format!("compare one of its fields, as in `{}.{field}`", entity.brief())
                }
                None => problem.fix.clone().unwrap_or_default(),
            };
            self.say("unlike", code, &problem.message, &fix);
        } else if is_ordering && left == ENTITY && right.is_some(ENTITY) {
            let fix =
                format!("compare a field of each, as in `{}.{}`", code.part(0).brief(), self.likely_field());
            self.say("unlike", code, &format!("`{}` cannot compare two entities", code.name()), &fix);
        } else if never_nothing(left, code.part(1)) {
            self.say("unlike", code, "an array is never `()`, even when it is empty", "ask `.is_empty()`");
        } else if left.is(NUMBER | ARRAY)
            && code.part(1).is(Form::Nothing)
            && code.part(0).is(Form::Index)
            && code.part(0).base().is_call()
        {
            let message = format!("`{}` is never `()`", code.part(0).brief());
            self.say("unlike", code, &message, "compare it with a number");
        } else {
            self.whole_against_fraction(code);
        }
    }

    fn whole_against_fraction(&mut self, code: Code) {
        let (left, right) = (code.part(0), code.part(1));
        if !self.of(left).is(WHOLE) || right.number().is_none_or(|number| number.fract() == 0.0) {
        } else if left.origin().calls(&["random"]) {
            self.say(
                "unlike",
                left.origin(),
                "with whole ends, `random` gives only whole numbers",
                "write both ends as decimals, as in `random(0.0, 1.0)`",
            );
        } else if code.is_operator(&["==", "!="]) {
            let message =
                format!("`{}` is a whole number, so it never equals {}", left.brief(), right.brief());
            self.say("unlike", code, &message, "to keep a fraction, divide by a decimal such as `2.0`");
        }
    }

    fn membership(&mut self, item: Code, list: Code) {
        let (sorts, items) = (self.of(item), self.of(list).item());
        if self.of(list).is_some(MAP) && sorts.is_not(TEXT) {
            let problem = crate::script::diagnose::explain::bad_key(sorts.words());
            self.say("type", item, &problem.message, problem.fix.as_deref().unwrap_or(""));
        } else if self.of(list).is_some(ARRAY)
            && !sorts.may_be(FUNCTION)
            && are_unlike(sorts, items)
            && !self.asks_types(item)
        {
            let message = format!(
                "this looks for {} in an array where each item is {}, so it finds none",
                sorts.words(),
                items.words()
            );
            let fix = match () {
                () if sorts.is_some(ENTITY) => format!(
                    "look for one of its fields, as in `{}.{}`",
                    item.brief(),
                    if items.may_be(TEXT) { "kind" } else { self.likely_field() }
                ),
                () if items.is_some(ENTITY) => format!(
                    "ask about a field, as in `{}.some(|thing| thing.{} == {})`",
                    list.brief(),
                    if sorts.may_be(TEXT) { "kind" } else { self.likely_field() },
                    item.brief()
                ),
                () => "look for a value of the same sort as the items".to_string(),
            };
            self.say("unlike", item.parent(), &message, &fix);
        }
    }

    fn switch(&mut self, switch: Code) {
        let subject = self.of(switch.part(0));
        let patterns: Vec<Code> = switch.parts().skip(1).flat_map(|case| case.parts().skip(2)).collect();
        let source = switch.part(0).origin();
        let looped = source.declaration().filter(|name| name.is_part(2, Form::For)).map(|name| name.parent());
        let is_letter = looped
            .or(Some(source).filter(|code| code.is(Form::Index)))
            .is_some_and(|from| self.of(from.part(0)).is(TEXT));
        if let Some(&pattern) = patterns.iter().find(|pattern| is_letter && pattern.text().starts_with('"')) {
            let (problem, letter) =
                (unlike("switch", "a character", "text"), format!("'{}'", pattern.name()));
            self.say(
                "unlike",
                pattern,
                &problem.message,
                &format!("write each case in single quotes: {letter}"),
            );
            return;
        }
        let words = |sorts: Type| match sorts {
            _ if sorts.is_some(WHOLE) => "a whole number",
            _ if sorts.is_some(DECIMAL) => "a decimal number",
            _ => sorts.words(),
        };
        for pattern in patterns.into_iter().filter(|pattern| !pattern.is(Form::Nothing)) {
            let sorts = if self.of(pattern).is(RANGE) { NUMBER } else { self.of(pattern) };
            if subject.is_not(sorts) && !self.asks_types(switch) {
                let problem = unlike("switch", words(subject), words(sorts));
                let fix = problem
                    .fix
                    .as_deref()
                    .unwrap_or("")
                    .replace("`value.", &format!("`{}.", switch.part(0).brief()));
                self.say("unlike", pattern, &problem.message, &fix);
                return;
            }
        }
    }
}
