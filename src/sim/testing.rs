//! Runs a script's `test_*` functions, and the verbs that they use.

use super::{Driver, Sim, Steps, split_commands};
use crate::base::text::grouped;
use crate::base::{Cause, Outcome, Problem, limits};
use crate::script::verbs::{Tester, Verb, verb};
use crate::script::{Datum, Runtime};
use crate::world::{Value, World};

pub const TEST_VERBS: &[Verb] = &[
    verb(
        "play(commands)",
        "Plays commands such as `\"left; wait 3\"`. A refusal fails the test.",
        |runtime, args| runtime.tester.play(runtime, args.text(0)?).map(Datum::from),
    ),
    verb(
        "expect(actual, wanted)",
        "Fails the test unless the two are equal. Numbers may differ by 1e-9, and 20 equals 20.0.",
        |runtime, args| runtime.tester.expect(args.value(0)?, args.value(1)?).map(Datum::from),
    ),
    verb(
        "expect_refused(command)",
        "Fails the test unless the game refuses the command.",
        |runtime, args| runtime.tester.expect_refused(runtime, args.text(0)?).map(Datum::from),
    ),
];

/// What a test has done since it last set up the board.
#[derive(Debug, Default)]
pub struct TestLog {
    pub before: Option<World>,
    pub commands: Vec<String>,
    /// What was wanted and what was found, when `expect` failed.
    pub mismatch: Option<(Value, Value)>,
}

#[derive(Debug)]
pub struct TestFailure {
    pub problem: Problem,
    pub log: TestLog,
}

impl Sim {
    /// Runs one test of a kind or a test file from the board as it stands, and then puts the board back.
    pub fn run_test(&mut self, name: &str, test: &str) -> Result<(), Box<TestFailure>> {
        let fresh = self.snapshot();
        let outcome = self.as_test(|runtime| {
            let (kind, script) = runtime.script_called(name)?;
            let wrong_shape = || {
                let problem = Problem::script(format!("`{test}` must be a function with no parameters"));
                problem.at(script.named(test).and_then(|function| script.place_of(function)))
            };
            runtime.call_test(kind, script, script.function(test, 0).ok_or_else(wrong_shape)?)
        });
        self.restore(&fresh);
        outcome
    }

    /// Runs loose code as a test, and then puts the board back. The code is no kind, so no script
    /// can see it or take over its functions.
    pub fn run_loose_test(&mut self, name: &str, code: &str, budget: u64) -> Result<(), Box<TestFailure>> {
        let fresh = self.snapshot();
        let outcome = self.as_test_within(budget, |runtime| runtime.evaluate_line(name, code).map(drop));
        self.restore(&fresh);
        outcome
    }

    /// Runs `work` as a test that may use only `budget` operations.
    pub(super) fn as_test_within(
        &self,
        budget: u64,
        work: impl FnOnce(&Runtime) -> Outcome,
    ) -> Result<(), Box<TestFailure>> {
        let spare = limits::STEP_WORK.saturating_sub(budget) as usize;
        self.as_test(|runtime| runtime.charge(spare).and_then(|()| work(runtime))).map_err(|mut failure| {
            let limit = |most: u64, unit: &str| format!("{} operations in one {unit}", grouped(most));
            let message = &mut failure.problem.message;
            *message = message.replace(&limit(limits::STEP_WORK, "step"), &limit(budget, "test"));
            failure
        })
    }

    /// Runs `work` as one test, under one budget, and leaves the board as the test left it.
    fn as_test(&self, work: impl FnOnce(&Runtime) -> Outcome) -> Result<(), Box<TestFailure>> {
        let runtime = &self.runtime;
        self.driver.test.replace(Some(TestLog::default()));
        let outcome = runtime.step(|| work(runtime));
        let log = self.driver.test.take().unwrap_or_default();
        self.driver.in_step.set(false);
        outcome.map_err(|problem| Box::new(TestFailure { problem, log }))
    }
}

/// What a tick costs the test that waits for it, so that a loop of empty ticks is counted.
const STEP_WORK: usize = 16;

impl Driver {
    /// The board from before the running test's last commands.
    pub(super) fn board_before(&self) -> Option<World> {
        self.test.borrow_mut().as_mut()?.before.take()
    }

    fn note_command(&self, runtime: &Runtime, verb: &str, command: &str) -> Outcome {
        let mut test = self.test.borrow_mut();
        let Some(log) = test.as_mut().filter(|_| !self.in_step.get()) else {
            return Err(Problem::script(format!("`{verb}` only works in a test"))
                .fix("use it in a function whose name starts with `test_`"));
        };
        let world = runtime.world.borrow();
        if log.before.is_none() || world.has_changes() {
            runtime.charge(world.population() / 4)?;
            *log = TestLog { before: Some(world.clone()), ..TestLog::default() };
        }
        log.commands.push(command.to_string());
        Ok(())
    }

    fn play_one(&self, runtime: &Runtime, command: &str) -> Outcome {
        let (mut steps, status) = (Steps::of(command)?, || runtime.world.borrow().header.status);
        while let Some(step) = steps.next(status()) {
            runtime.charge(STEP_WORK)?;
            self.take(runtime, step)?;
        }
        Ok(())
    }

    /// Plays one command, where a refusal is a mistake.
    pub(super) fn must_play(&self, runtime: &Runtime, command: &str) -> Outcome {
        self.play_one(runtime, command).map_err(|problem| match problem.cause {
            Cause::Refused => Problem::script(format!("`{command}` was refused: {}", problem.brief())),
            _ => problem,
        })
    }
}

impl Tester for Driver {
    fn play(&self, runtime: &Runtime, commands: &str) -> Outcome {
        for command in split_commands(commands) {
            self.note_command(runtime, "play", command)?;
            self.must_play(runtime, command)?;
        }
        Ok(())
    }

    fn expect_refused(&self, runtime: &Runtime, command: &str) -> Outcome {
        self.note_command(runtime, "expect_refused", command)?;
        match self.play_one(runtime, command) {
            Ok(()) => {
                Err(Problem::script(format!("`{command}` should have been refused, but it was played")))
            }
            Err(problem) if problem.cause == Cause::Refused => Ok(()),
            Err(problem) => Err(problem),
        }
    }

    fn expect(&self, actual: Value, wanted: Value) -> Outcome {
        if actual.is_close_to(&wanted) {
            return Ok(());
        }
        let problem = Problem::script(format!("wanted {wanted} but got {actual}"));
        if let Some(log) = self.test.borrow_mut().as_mut() {
            log.mismatch = Some((wanted, actual));
        }
        Err(problem)
    }
}
