//! Arithmetic and ranges that mean something else than they do in Python or on paper.

use super::Warner;
use crate::script::diagnose::infer::types::*;
use crate::script::diagnose::tree::{Code, Form};

/// The most places that a value is traced back to at each step, which bounds the work.
const SOURCES: usize = 8;

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    match (code.form(), code.name()) {
        (Form::Binary, "/") => warner.division(code),
        (Form::Binary, "^") => warner.caret(code),
        (Form::Binary, "**") => warner.negative_base(code),
        (Form::Binary, ".." | "..=") => warner.range(code),
        (Form::Call, "range") if code.parts().len() == 2 => warner.range(code),
        (Form::Index, _) => warner.past_the_end(code),
        (Form::For, _) => warner.index_first(code),
        (Form::Call | Form::Method, "sin" | "cos" | "tan") => warner.degrees(code),
        _ => {}
    }
}

/// The array whose length this is.
fn length_of(code: Code) -> Option<Code> {
    let code = code.origin();
    code.get(0).filter(|_| code.name() == "len" && (code.is_call() || code.is(Form::Field)))
}

impl<'a> Warner<'a> {
    fn division(&mut self, code: Code) {
        let (left, right, user) = (code.part(0), code.part(1), code.parent());
        let is_whole = |part: Code| self.of(part).is(WHOLE) || part.origin().is(Form::Whole);
        if !is_whole(left) || !is_whole(right) {
            return;
        }
        let other = user.parts().find(|part| *part != code);
        let is_scaled = user.is_operator(&["*"]) || (user.is(Form::Assign) && user.name() == "*=");
        let is_rounded = self.analysis.calls_built_in(user, &["to_float", "round", "ceiling"]);
        let is_fraction = user.is(Form::Binary)
            && !is_scaled
            && other.is_some_and(|other| {
                other.is(Form::Decimal) && other.number().is_some_and(|n| n.fract() != 0.0)
            })
            && user.is_operator(&["<", "<=", ">", ">=", "=="]);
        let message = match left.number().zip(right.number()) {
            Some((a, b)) if b == 0.0 || a % b == 0.0 => return,
            Some((a, b))
                if (a.abs() < b.abs() && left.is_literal())
                    || (is_scaled && left.is_literal())
                    || is_rounded =>
            {
                format!(
                    "`{}` is {}, because whole numbers divide to a whole number",
                    code.brief(),
                    (a / b) as i64
                )
            }
            _ if is_rounded || is_fraction || (is_scaled && other.and_then(Code::number) == Some(100.0)) => {
                "whole numbers divide to a whole number, so the fraction is lost here".to_string()
            }
            _ => return,
        };
        let decimal = if right.is(Form::Whole) {
            format!("{}.0", right.name())
        } else {
            format!("{}.to_float()", right.text())
        };
        let fix = format!("write `{} / {decimal}`", left.brief());
        self.say("division", code, &message, &fix).replace(right.span(), &decimal);
    }

    fn caret(&mut self, code: Code) {
        let is_bits = |inner: Code| {
            inner.is_operator(&["&", "|", "<<", ">>"])
                || inner.name().starts_with("0x")
                || inner.name().starts_with("0b")
        };
        let is_toggle =
            code.part(1).number() == Some(1.0) || code.parts().any(|part| self.of(part).is(TRUTH));
        let has_number = code.all().any(|inner| inner.number().is_some());
        if has_number && !is_toggle && !*self.works_on_bits.get_or_init(|| self.tree.all().any(is_bits)) {
            self.say_at(
                "power",
                code.head(),
                "`^` is not a power: it mixes the bits of two numbers",
                "write `**`",
            )
            .replace(code.head(), "**")
            .causes(&["`^`"], code);
        }
    }

    fn negative_base(&mut self, code: Code) {
        let base = code.part(0);
        let is_odd = code.part(1).number().is_some_and(|power| power % 2.0 == 1.0);
        if base.is(Form::Unary) && base.text().starts_with('-') && !is_odd {
            let (plain, power) = (base.part(0).text(), code.part(1).text());
            let message = format!("Rhai reads this as `({}) ** {power}`, and Python does not", base.brief());
            self.say(
                "power",
                code,
                &message,
                &format!("write `-({plain} ** {power})`, or put `{}` in brackets", base.brief()),
            );
        }
    }

    fn range(&mut self, code: Code) {
        let (from, to) = (code.part(0), code.part(1));
        if code.parent().is_part(0, Form::For)
            && code.parent().is(Form::Array)
            && code.parent().parts().len() == 1
        {
            let (list, message) = (code.parent(), "this array holds one range, so the loop runs once");
            self.say("range", list, message, "leave out the square brackets")
                .replace(list.span(), code.text())
                .causes(&["range"], list);
        }
        // A count or a place is never below 0.
        let is_size = |inner: Code| {
            inner.calls(&["len", "width", "height", "count"])
                || (inner.is(Form::Field) && ["len", "x", "y"].contains(&inner.name()))
        };
        let start = if from.origin().is_operator(&["-", "+"]) { from.origin().part(0) } else { from };
        let counts_down = match (from.number(), to.number()) {
            (Some(from), Some(to)) => from > to,
            (None, Some(to)) => to <= 0.0 && is_size(start.origin()) && code.is_part(0, Form::For),
            _ => {
                to.is_operator(&["-"])
                    && to.part(1).number() > Some(0.0)
                    && (to.part(0).is_like(from)
                        || (from.is_operator(&["+"]) && from.part(0).is_like(to.part(0))))
            }
        };
        if counts_down && !code.is_part(1, Form::Index) && !code.parent().calls(&["extract"]) {
            let (first, last) = (from.brief(), to.brief());
            let end = to.number().map_or(format!("{last} - 1"), |last| (last - 1.0).to_string());
            let fix = format!(
                "to count down to {last}, write `range({first}, {end}, -1)`, which stops before its end"
            );
            self.say("range", code, "a range only counts up, so this one is empty", &fix);
        }
    }

    /// An index that can be the array's length.
    fn past_the_end(&mut self, code: Code) {
        let (list, index) = (code.part(0), code.part(1).origin());
        let looped = index.declaration().filter(|name| name.is_part(2, Form::For)).map(|name| name.parent());
        let is_guarded =
            |each: Code| code.inside(&[Form::If, Form::Try]).is_some_and(|guard| each.holds(guard));
        let (culprit, last, fix) = match looped {
            Some(each) if each.part(0).is_operator(&["..="]) && !is_guarded(each) => {
                (each.part(0), each.part(0).part(1), "write `..`, which stops before its end")
            }
            _ if index.calls(&["random"]) && index.parts().len() == 2 => {
                (index, index.part(1), "`random` includes both ends: subtract 1, or write `pick(array)`")
            }
            _ => (code.part(1), code.part(1), "counting starts at 0, so subtract 1"),
        };
        let is_length = (last.is_call() || last.is(Form::Field))
            && length_of(last).is_some_and(|other| other.is_like(list));
        if is_length {
            self.say(
                "range",
                culprit,
                &format!("this goes one past the last item of `{}`", list.brief()),
                fix,
            )
            .causes(&["there is no item"], code);
        }
    }

    fn index_first(&mut self, each: Code) {
        let is_index = |name: Code| ["i", "j", "idx", "index"].contains(&name.name());
        if let Some(second) = each.get(3).filter(|second| is_index(each.part(2)) && !is_index(*second)) {
            let span = each.part(2).span().start..second.span().end;
            let swapped = format!("{}, {}", second.name(), each.part(2).name());
            self.say_at(
                "order",
                span.clone(),
                "the item comes first here, and its index second",
                &format!("write `for ({swapped}) in`"),
            )
            .replace(span, &swapped)
            .causes(&["whole number", "entity"], each);
        }
    }

    /// Whether a value comes from numbers such as 90 or 360, with nothing on the way that makes it radians.
    fn is_in_degrees(&self, code: Code<'a>, depth: usize) -> bool {
        let is = |part: Code<'a>| depth > 0 && self.is_in_degrees(part, depth - 1);
        let is_turn =
            |part: Code| part.number().is_some_and(|n| [90.0, 180.0, 270.0, 359.0, 360.0].contains(&n));
        let is_scale =
            |part: Code| part.calls(&["PI", "to_radians"]) || part.number().is_some_and(|n| n.fract() != 0.0);
        if let Some(number) = code.number() {
            return number.abs() >= 15.0 && number % 5.0 == 0.0;
        }
        match (code.form(), code.name()) {
            (Form::Variable, _) => code.declaration().is_some_and(|name| {
                let owner = name.parent();
                let converts =
                    |read: Code| read.change().is_some_and(|change| change.action.all().any(is_scale));
                let passed = |call: Code<'a>| {
                    call.arguments().zip(owner.params()).any(|(given, param)| param == name && is(given))
                };
                !name.uses().take(SOURCES).any(converts)
                    && match owner.form() {
                        Form::Let => {
                            is(owner.part(1))
                                || name
                                    .uses()
                                    .take(SOURCES)
                                    .any(|read| read.is_part(0, Form::Assign) && is(read.parent().part(1)))
                        }
                        Form::For => name.is_part(2, Form::For) && is(owner.part(0)),
                        Form::Function => self.analysis.links(owner).into_iter().take(SOURCES).any(passed),
                        _ => false,
                    }
            }),
            (Form::Field, name) if name.contains("angle") => {
                let writes = self.analysis.named(name).take(4 * SOURCES);
                writes
                    .filter(|write| {
                        write.is_part(0, Form::Assign)
                            || (write.is(Form::Name)
                                && write.parent().is_top()
                                && write.parent().is(Form::Let))
                    })
                    .any(|write| is(write.parent().part(1)))
            }
            (Form::Binary, ".." | "..=" | "%") | (Form::Call, "range" | "random") => {
                code.get(1).is_some_and(is_turn)
            }
            (Form::Binary, "/") => code.part(0).all().any(is_turn) && !code.all().any(is_scale),
            (Form::Binary, "+" | "-" | "*") => !code.all().any(is_scale) && code.parts().any(is),
            (Form::Array | Form::Unary, _) | (Form::Call | Form::Method, "to_float" | "pick") => {
                code.parts().take(SOURCES).any(is)
            }
            _ => code.calls(&["to_degrees"]),
        }
    }

    fn degrees(&mut self, call: Code<'a>) {
        let angle = call.get(0).filter(|angle| self.is_in_degrees(*angle, 4));
        if let Some(angle) = angle.filter(|_| self.analysis.callee(call).is_none()) {
            let radians = format!("to_radians({})", angle.text());
            self.say(
                "degrees",
                angle,
                &format!("`{}` takes radians, and this looks like degrees", call.name()),
                &format!("write `{radians}`"),
            )
            .replace(angle.span(), &radians);
        }
    }
}
