//! Code that is never reached, conditions with only one answer, and loops that run once or for ever.

use super::Warner;
use crate::script::diagnose::tree::{Code, Form};

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    match code.form() {
        Form::Block => warner.sequence(code),
        Form::If => warner.branches(code),
        Form::Switch => warner.cases(code),
        Form::Binary => warner.settled(code),
        Form::While | Form::For => warner.repeats(code),
        _ => {}
    }
}

/// The values of one expression for which a comparison with a literal holds.
#[derive(Clone, Copy)]
struct Test<'a> {
    subject: Code<'a>,
    operator: &'a str,
    value: Code<'a>,
}

impl<'a> Test<'a> {
    fn of(code: Code<'a>) -> Option<Self> {
        let value = code.get(1).filter(|_| code.is_operator(&["==", "!=", "<", "<=", ">", ">="]))?;
        let draws = code.all().any(|inner| inner.calls(&["random", "pick", "pop", "shift"]));
        (value.origin().is_literal() && !draws).then(|| Self {
            subject: code.part(0),
            operator: code.name(),
            value: value.origin(),
        })
    }

    fn holds(self, number: f64) -> bool {
        let value = self.value.number().unwrap_or(0.0);
        match self.operator {
            "==" => number == value,
            "!=" => number != value,
            "<" => number < value,
            "<=" => number <= value,
            ">" => number > value,
            _ => number >= value,
        }
    }

    /// Each pair of answers that the two can give together, if they test the same thing.
    fn answers_with(self, other: Self) -> Option<Vec<(bool, bool)>> {
        if !self.subject.is_like(other.subject) {
            return None;
        } else if let Some((a, b)) = self.value.number().zip(other.value.number()) {
            let samples = [a.min(b) - 1.0, a, (a + b) / 2.0, b, a.max(b) + 1.0];
            return Some(samples.map(|number| (self.holds(number), other.holds(number))).to_vec());
        }
        let [a, b] = [self, other].map(|test| test.operator == "==");
        let is_equality = [self, other].iter().all(|test| ["==", "!="].contains(&test.operator));
        let matching = if self.value.is_like(other.value) { vec![(a, b)] } else { vec![(a, !b), (!a, b)] };
        is_equality.then(|| [matching, vec![(!a, !b)]].concat())
    }
}

impl<'a> Warner<'a> {
    fn sequence(&mut self, block: Code) {
        for (first, second) in block.parts().zip(block.parts().skip(1)) {
            if first.always_leaves() && !second.is(Form::Function) {
                let (word, line) = (first.name(), first.place().line());
                let (message, fix) = match first.form() {
                    Form::While => (
                        format!("this is never reached, because the loop of line {line} has no `break`"),
                        "move it into the loop, or end the loop with `break`".to_string(),
                    ),
                    Form::If | Form::Block => (
                        format!("this is never reached, because every branch from line {line} leaves first"),
                        "move it above them, or remove it".to_string(),
                    ),
                    _ => (
                        format!("this is never reached, because of the `{word}` on line {line}"),
                        format!("move it above the `{word}`, or remove it"),
                    ),
                };
                self.say("unreachable", second, &message, &fix);
                return;
            }
            let is_plain = |code: Code| code.is(Form::Assign) && code.name() == "=";
            if is_plain(first)
                && is_plain(second)
                && first.part(0).is_like(second.part(1))
                && first.part(1).is_like(second.part(0))
            {
                let message = format!(
                    "`{}` has already lost its old value, so this does not swap them",
                    first.part(0).brief()
                );
                self.say(
                    "constant",
                    second,
                    &message,
                    &format!("keep it first, with `let old = {};`", first.part(0).brief()),
                );
            }
        }
        for statement in block.parts().filter(|code| code.is(Form::Assign) && code.name() == "=") {
            if statement.part(0).is_like(statement.part(1)) {
                self.say(
                    "constant",
                    statement,
                    &format!("this gives `{}` the value that it already has", statement.part(0).brief()),
                    "change one side, or remove the line",
                );
            }
        }
    }

    fn branches(&mut self, branch: Code) {
        let (condition, mut earlier) = (branch.part(0), branch);
        while earlier.is_part(2, Form::If) && self.analysis.is_idle(condition) {
            earlier = earlier.parent();
            let answers =
                Test::of(earlier.part(0)).zip(Test::of(condition)).and_then(|(a, b)| a.answers_with(b));
            let is_same = earlier.part(0).is_like(condition)
                && !condition.text().contains("random")
                && !condition.text().contains("pick");
            if is_same || answers.is_some_and(|answers| !answers.contains(&(false, true))) {
                let message = format!(
                    "this branch is never reached, because `{}` on line {} takes all its cases",
                    earlier.part(0).brief(),
                    earlier.place().line()
                );
                self.say(
                    "unreachable",
                    condition,
                    &message,
                    if is_same {
                        "change one of the two conditions"
                    } else {
                        "test for the narrower case first"
                    },
                );
                return;
            }
        }
    }

    fn cases(&mut self, switch: Code) {
        let mut seen = rustc_hash::FxHashSet::default();
        for case in switch.parts().skip(1).filter(|case| case.part(1).is(Form::Nothing)) {
            for pattern in case.parts().skip(2).filter(|pattern| !seen.insert(pattern.text())) {
                self.say(
                    "unreachable",
                    pattern,
                    "an earlier case takes this value, so this one is never reached",
                    "change one of the two, or remove it",
                );
            }
        }
    }

    fn settled(&mut self, code: Code<'a>) {
        let (left, right) = (code.part(0), code.part(1));
        if code.is_operator(&["&&", "||"]) {
            let left = if left.is_operator(&[code.name()]) { left.part(1) } else { left };
            let Some(answers) = Test::of(left).zip(Test::of(right)).and_then(|(a, b)| a.answers_with(b))
            else {
                return;
            };
            let (needed, message, other) = match code.name() {
                "&&" => ((true, true), "these cannot both hold, so this is always false", "||"),
                _ => ((false, false), "one of these must hold, so this is always true", "&&"),
            };
            if !answers.contains(&needed) && self.analysis.is_idle(code) {
                self.say_at("constant", code.head(), message, &format!("did you mean `{other}`?"));
            }
        } else if code.is_operator(&["==", "!=", "<", "<=", ">", ">="])
            && left.is_like(right)
            && !left.is_literal()
            && left.all().all(|inner| !inner.is_call())
        {
            self.say(
                "constant",
                code,
                &format!("this compares `{}` with itself", left.brief()),
                "one side should name something else",
            );
        } else if let Some(test) = Test::of(code) {
            self.counter(test);
        }
    }

    /// A count that starts again before it can get anywhere.
    fn counter(&mut self, test: Test<'a>) {
        let Some(name) =
            test.subject.declaration().filter(|name| name.parent().is(Form::Let) && !name.parent().is_top())
        else {
            return;
        };
        let step = |write: Code| {
            let action = write.parent();
            let is_once =
                write.outermost_loop_without(name).is_none() && write.inside(&[Form::Closure]).is_none();
            let amount = action.get(1).filter(|_| is_once && action.is(Form::Assign))?;
            let (sign, amount) = match action.name() {
                "=" if amount.is(Form::Binary) && amount.part(0).is_like(write) => {
                    (amount.name(), amount.part(1))
                }
                operator => (operator.trim_end_matches('='), amount),
            };
            Some(amount.number()? * [("+", 1.0), ("-", -1.0)].iter().find(|entry| entry.0 == sign)?.1)
        };
        let steps: Option<Vec<f64>> =
            test.subject.reached_by().filter(|write| *write != name).map(step).collect();
        let (Some(start), Some(steps), Some(_)) =
            (name.parent().part(1).number(), steps, test.value.number())
        else {
            return;
        };
        let [low, high] =
            [-1.0, 1.0].map(|sign| start + steps.iter().filter(|step| *step * sign > 0.0).sum::<f64>());
        let goal = test.value.number().unwrap_or(0.0);
        if !steps.is_empty()
            && test.subject.reached_by().any(|write| write == name)
            && !(low..=high).contains(&goal)
        {
            let word = name.name();
            let (when, fix) = match name.inside(&[Form::While, Form::For]) {
                Some(_) => ("each time round the loop", "declare it before the loop".to_string()),
                None => (
                    "at each call",
                    format!(
                        "make it a field: move this line to the top of the file, and write `this.{word}`"
                    ),
                ),
            };
            let message = format!("`{word}` starts again {when}, so it never gets to {}", test.value.brief());
            self.say("constant", name.parent(), &message, &fix);
        }
    }

    fn repeats(&mut self, each: Code<'a>) {
        let (condition, body) = (each.part(0), each.part(1));
        let leaves = |code: Code| code.is(Form::Leave) || code.calls(&["refuse", "blame"]);
        if body.always_leaves()
            && each.name() != "loop"
            && !body.all().any(|code| code.is(Form::Leave) && code.name() == "continue")
        {
            let last = body.all().rfind(|code| leaves(*code)).unwrap_or(body);
            // Refusing the first of some things is a way to refuse if there are any.
            if !matches!(last.name(), "return" | "break") {
                return;
            }
            let message = format!(
                "the loop always ends at its first turn, because every path meets a `{}`",
                last.name()
            );
            self.say("loop", last, &message, "move this below the loop's `}`, or put it inside an `if`");
        }
        let is_local =
            |code: Code| !code.is_call() || code.calls(&["len", "is_empty", "width", "height", "on_board"]);
        let variables: Vec<Code> = condition.all().filter(|code| code.is(Form::Variable)).collect();
        let is_fixed = |read: &Code| {
            read.reached_by().len() > 0
                && read.reached_by().all(|write| {
                    !each.holds(write) && write.inside(&[Form::Closure]).is_none()
                        || write.parent().calls(&["len", "is_empty"])
                })
        };
        let reads_board =
            condition.all().any(|code| matches!(code.form(), Form::Field | Form::This) || !is_local(code));
        let board_stays = || {
            self.analysis.is_idle(condition)
                && !condition.text().contains("random")
                && body.all().all(|code| {
                    code.calls(&["print"])
                        || !code.is_call()
                            && !code.is(Form::Foreign)
                            && code.changes().is_none_or(|target| target.is(Form::Variable))
                })
        };
        if each.name() == "while"
            && !variables.is_empty()
            && variables.iter().all(is_fixed)
            && (!reads_board || board_stays())
            && !body.all().any(leaves)
            && !self.has_finding_in(body)
        {
            let word = variables
                .iter()
                .find(|read| read.declaration().is_some_and(|name| !name.parent().is_setting()))
                .unwrap_or(&variables[0])
                .name();
            let message = "nothing in this loop changes its condition, so once it starts it never ends";
            self.say("loop", condition, message, &format!("change `{word}` inside the loop"))
                .causes(&["limit"], each);
        }
    }
}
