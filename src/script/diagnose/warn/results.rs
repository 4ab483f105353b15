//! Results that nothing uses, and uses of a result that is not there.

use super::Warner;
use crate::script::diagnose::infer::types::*;
use crate::script::diagnose::tree::{Code, Form, MUTATING};

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    let is_value = code.is_literal()
        || matches!(
            code.form(),
            Form::Binary
                | Form::Unary
                | Form::Variable
                | Form::Field
                | Form::Index
                | Form::Call
                | Form::Method
                | Form::Template
                | Form::Array
                | Form::Map
                | Form::Closure
        );
    if !is_value || code.is(Form::Nothing) {
    } else if !warner.analysis.is_used(code) {
        warner.dropped(code);
    } else if code.is_call() && warner.of(code).is(NOTHING) {
        warner.gives_nothing(code);
    }
}

/// The function whose result this is, if it is the last thing that the function does.
pub fn returned_from(mut code: Code) -> Option<Code> {
    loop {
        let parent = code.parent();
        match parent.form() {
            Form::Function | Form::Closure => return Some(parent),
            Form::Leave if parent.name() == "return" => {
                return parent.inside(&[Form::Function, Form::Closure]);
            }
            Form::Block if parent != code && parent.parts().next_back() == Some(code) => {}
            Form::If | Form::Switch if parent.part(0) != code => {}
            Form::Case if parent.part(0) == code => {}
            _ => return None,
        }
        code = parent;
    }
}

impl<'a> Warner<'a> {
    fn dropped(&mut self, code: Code<'a>) {
        let (owner, callee) = (returned_from(code), self.analysis.callee(code));
        let has_semicolon =
            self.tree.file.text[code.span().end..].starts_with(';') && !code.parent().is(Form::Leave);
        let is_elsewhere =
            callee.is_some_and(|function| self.has_finding_in(function) || self.of(code).is(NOTHING));
        let is_idle =
            self.analysis.is_idle(code) || (code.is(Form::Binary) && !code.is_operator(&["&&", "||", "??"]));
        let rest = self.tree.file.text[code.span().end..].trim_start_matches(' ');
        if !is_idle || is_elsewhere || rest.starts_with("//=") || code.inside(&[Form::Try]).is_some() {
            return;
        }
        let is_test = code.function().is_some_and(Code::is_test);
        let field =
            code.get(0).filter(|left| matches!(left.form(), Form::Field | Form::Variable | Form::Index));
        let (fix, operator) = match (code.name(), field) {
            ("==", _) if is_test => {
                (format!("write `expect({}, {});`", code.part(0).brief(), code.part(1).brief()), None)
            }
            _ if is_test && self.of(code).is(TRUTH) => {
                (format!("write `expect({}, true);`", code.brief()), None)
            }
            ("==", Some(_)) if code.is(Form::Binary) => {
                ("to give it that value, write `=`".to_string(), Some("=".to_string()))
            }
            (operator @ ("+" | "-" | "*" | "/" | "%"), Some(left)) if code.is(Form::Binary) => (
                format!("to change it, write `{} {operator}= {};`", left.brief(), code.part(1).brief()),
                Some(format!("{operator}=")),
            ),
            _ if code.is_call()
                && callee
                    .is_none_or(|_| field.is_some_and(|left| self.of(left).is(self.of(code).broad())))
                && field.is_some() =>
            {
                (format!("keep it, as in `{} = {};`", code.part(0).brief(), code.brief()), None)
            }
            _ if code.is_call() => (format!("keep it, as in `let result = {};`", code.brief()), None),
            _ if code.function().is_some_and(|function| self.analysis.is_used(function)) => {
                ("to give it as the answer, write `return` before it".to_string(), None)
            }
            _ => ("give it to a field or a variable with `=`, or remove it".to_string(), None),
        };
        let is_hook = owner.is_some_and(|owner| self.is_hook(owner));
        let (name, message) = match owner {
            Some(hook) if is_hook && !has_semicolon => {
                ("result", format!("nothing reads what `{}` returns, so this changes nothing", hook.name()))
            }
            // A helper may offer a result that these callers do not need.
            Some(_) if !is_hook && !is_test && !has_semicolon => return,
            _ if code.is_call() => {
                ("dropped", format!("`{}` only gives a result, and this line drops it", code.name()))
            }
            _ => ("dropped", "this is worked out and then dropped, so it changes nothing".to_string()),
        };
        let is_returned = code.parent().is(Form::Leave);
        let fix = if name == "result" && operator.is_none() {
            "change a field or call a function here; a bare `return;` leaves the hook"
        } else {
            &fix
        };
        let finding = self.say(name, code, &message, fix);
        if let Some(operator) = operator.filter(|_| !is_returned && code.part(1).is_literal()) {
            finding.replace(code.head(), &operator);
        }
    }

    fn gives_nothing(&mut self, call: Code<'a>) {
        let (name, user) = (call.name(), call.parent());
        let is_passed_on = returned_from(call).is_some_and(|owner| {
            !user.is(Form::Leave) || owner.is(Form::Closure) || !MUTATING.contains(&name)
        });
        let is_asked = user.is_operator(&["??"])
            || (user.parts().any(|part| part.is(Form::Nothing)) && !user.is(Form::Let));
        if is_passed_on || is_asked || matches!(user.form(), Form::Case | Form::Try) {
            return;
        }
        let symptoms = &["nothing", "cannot go through"];
        let Some(function) = self.analysis.callee(call) else {
            let (message, fix) = match call.changes() {
                Some(subject) if subject.base().is_call() => (
                    format!("`{name}` changes a value in place, and gives `()`"),
                    format!(
                        "write `let list = {};`, then `list.{name}({});` on its own line, and use `list`",
                        subject.brief(),
                        if call.parts().len() > 1 { "..." } else { "" }
                    ),
                ),
                Some(subject) => (
                    format!("`{name}` changes `{}` in place, and gives `()`", subject.brief()),
                    format!("write `{};` on its own line, and then use `{}`", call.brief(), subject.brief()),
                ),
                None => (
                    format!("`{name}` gives no value, only `()`"),
                    "call it on a line of its own".to_string(),
                ),
            };
            self.say_at("nothing", call.head(), &message, &fix).causes(symptoms, call);
            return;
        };
        // An empty function is still to be written.
        if function.part(0).parts().len() > 0 {
            let is_own = function.tree.file == self.tree.file;
            let fix = if is_own {
                format!("end `{name}` with `return` and the value")
            } else {
                "call it on a line of its own".to_string()
            };
            self.say_at("nothing", call.head(), &format!("`{name}` returns no value, so this is `()`"), &fix)
                .causes(symptoms, call);
        }
    }
}
