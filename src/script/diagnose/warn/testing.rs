//! Tests that check nothing, and the verbs for tests where no test runs.

use super::Warner;
use crate::script::diagnose::infer::Analysis;
use crate::script::diagnose::tree::{Code, Form};

pub const TEST_VERBS: [&str; 3] = ["play", "expect", "expect_refused"];

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    if code.is_test() {
        warner.test(code);
    } else if warner.is_hook(code) {
        warner.playing_in(code);
    } else if warner.analysis.calls_built_in(code, &["expect"])
        && code.parts().len() == 2
        && code.part(0).is_like(code.part(1))
    {
        let fix = "write the value that you expect as the second argument";
        warner.say("test", code, "this compares a value with itself, so it cannot fail", fix);
    }
}

/// Whether a test holds anything that checks a result.
pub fn may_fail(analysis: &Analysis, test: Code) -> bool {
    let checks = |code: Code| {
        code.calls(&TEST_VERBS[1..])
            || code.is(Form::Foreign)
            || (code.is(Form::Leave) && code.name() == "throw")
    };
    let is_own = |function: &Code| function.tree.file == test.tree.file;
    let expects =
        |function: &Code| function.all().any(|code| checks(code) && (is_own(function) || code.is_call()));
    analysis.reached_from(vec![test]).iter().any(expects)
}

impl<'a> Warner<'a> {
    fn test(&mut self, test: Code<'a>) {
        if test.part(0).parts().len() > 0 && !may_fail(self.analysis, test) && !self.has_finding_in(test) {
            self.say_at(
                "test",
                test.head(),
                "this test has no `expect`, so it checks nothing",
                "end it with `expect(actual, wanted);`",
            );
        }
    }

    fn playing_in(&mut self, hook: Code<'a>) {
        let is_verb = |code: Code| self.analysis.calls_built_in(code, &TEST_VERBS);
        let (own, helpers): (Vec<Code>, Vec<Code>) =
            self.analysis.reached_from(vec![hook]).into_iter().partition(|function| self.is_own(*function));
        let plays = |helper: &Code| {
            self.analysis
                .reached_from(vec![*helper])
                .iter()
                .any(|inner| !self.is_own(*inner) && inner.all().any(is_verb))
        };
        let playing: Vec<Code> = helpers.into_iter().filter(plays).collect();
        let is_for_tests = |call: &Code| {
            is_verb(*call) || self.analysis.callee(*call).is_some_and(|helper| playing.contains(&helper))
        };
        let calls: Vec<Code> = own.iter().flat_map(|function| function.all()).filter(is_for_tests).collect();
        for call in calls {
            let message =
                format!("`{}` only works in a test, but the hook `{}` runs this", call.name(), hook.name());
            self.say_at(
                "test",
                call.head(),
                &message,
                "in a hook, change the entities directly; a test's name starts with `test_`",
            );
        }
    }
}
