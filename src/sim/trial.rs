//! Tries a script on set-ups that the game generates, for grading.
//!
//! The game's `observe()` is read after every call, command and tick, so a change that comes a
//! tick late shows even if the board ends the same.

use std::fmt;

use super::testing::must_play;
use super::{Sim, Step, Steps, split_commands};
use crate::base::{Outcome, Problem};
use crate::script::Runtime;
use crate::world::{Random, Status, Value};

const PLAY: &str = "play";

/// A call to one of the game's helpers or to a verb, as a test would make it.
#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    pub name: String,
    pub args: Vec<Value>,
}

impl Call {
    /// Reads an array of `[name, arguments...]`.
    pub fn read_all(calls: &Value) -> Outcome<Vec<Self>> {
        let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let read = |call: &Value| {
            let Value::Array(parts) = call else { return None };
            let (name, args) = parts.split_first()?;
            Some(Self { name: name.text().filter(is_name)?.to_string(), args: args.to_vec() })
        };
        let calls = match calls {
            Value::Array(calls) => calls.iter().map(read).collect(),
            Value::Nothing => Some(Vec::new()),
            _ => None,
        };
        calls.ok_or_else(|| {
            Problem::script("`random_board` must return an array of calls")
                .fix("write each as a name and its arguments, such as `[\"play\", \"wait 3\"]`")
        })
    }

    pub fn write_all(calls: &[Self]) -> Value {
        let write = |call: &Self| {
            Value::Array(std::iter::once(call.name.as_str().into()).chain(call.args.clone()).collect())
        };
        Value::Array(calls.iter().map(write).collect())
    }

    fn commands(&self) -> Option<Vec<&str>> {
        match &self.args[..] {
            [Value::Text(text)] if self.name == PLAY => Some(split_commands(text)),
            _ => None,
        }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let args: Vec<String> = self.args.iter().map(Value::to_string).collect();
        write!(f, "{}({});", self.name, args.join(", "))
    }
}

/// How far a trial came.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reached {
    call: usize,
    command: usize,
    ticks: u64,
}

impl Reached {
    /// The calls that lead up to it, and no further.
    pub fn cut(self, calls: &[Call]) -> Vec<Call> {
        let mut kept: Vec<Call> = calls.iter().take(self.call + 1).cloned().collect();
        if let Some(last) = kept.last_mut()
            && let Some(mut commands) = last.commands()
        {
            let wait = format!("wait {}", self.ticks);
            commands.truncate(self.command + 1);
            if let Some(command) = commands.last_mut().filter(|_| self.ticks > 0) {
                *command = &wait;
            }
            let separator =
                if commands.iter().any(|command| command.starts_with("eval")) { "\n" } else { "; " };
            last.args = vec![commands.join(separator).as_str().into()];
        }
        kept
    }
}

pub struct Trial {
    pub outcome: Outcome,
    pub reached: Reached,
    /// Whether any script drew a random number.
    pub drew: bool,
}

impl Sim {
    /// The game's board for a kind and a seed. It is empty if the game has none.
    pub fn random_board(&mut self, kind: &str, seed: u64) -> Outcome<Vec<Call>> {
        let fresh = self.snapshot();
        self.runtime.world.borrow_mut().header.random = Random::new(seed);
        let calls = self.ask("random_board", &[kind.into()], |calls| Call::read_all(&calls));
        self.restore(&fresh);
        calls.map(Option::unwrap_or_default)
    }

    /// Makes the calls as one test, and puts the board back. `see` gets each observation, and
    /// says whether to go on.
    pub fn trial(&mut self, calls: &[Call], budget: u64, mut see: impl FnMut(Value) -> bool) -> Trial {
        let fresh = self.snapshot();
        let mut reached = Reached::default();
        let outcome = self.as_test_within(budget, |runtime| replay(runtime, calls, &mut reached, &mut see));
        let drew = self.world().header.random != fresh.world.header.random;
        self.restore(&fresh);
        Trial { outcome: outcome.map_err(|failure| failure.problem), reached, drew }
    }
}

fn replay(
    runtime: &Runtime,
    calls: &[Call],
    at: &mut Reached,
    see: &mut dyn FnMut(Value) -> bool,
) -> Outcome {
    let mut look = || match runtime.ask(runtime.game(), "observe", &[], Ok)? {
        Some(seen) => Ok(see(seen)),
        None => Err(Problem::script("the game has no `fn observe()`")),
    };
    for (index, call) in calls.iter().enumerate() {
        *at = Reached { call: index, ..Reached::default() };
        let Some(commands) = call.commands() else {
            make(runtime, call)?;
            if look()? {
                continue;
            }
            return Ok(());
        };
        for (index, command) in commands.into_iter().enumerate() {
            (at.command, at.ticks) = (index, 0);
            // Ticks after the end are observed too, so that every trial has as many observations.
            let mut steps = Steps::of(command)?;
            while let Some(step) = steps.next(Status::Playing) {
                at.ticks += u64::from(*step == Step::Tick);
                must_play(runtime, if *step == Step::Tick { "wait" } else { command })?;
                if !look()? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// A helper is called directly, which saves parsing the call for each board of each submission.
fn make(runtime: &Runtime, call: &Call) -> Outcome {
    let game = &runtime.catalog().scripts[runtime.catalog().game];
    match game.function(&call.name, call.args.len()) {
        Some(function) if !function.is_private && !function.is_test() && !call.name.starts_with("on_") => {
            runtime.tell(runtime.game(), &call.name, &call.args).map(drop)
        }
        _ => runtime.evaluate_line("random board", &call.to_string()).map(drop),
    }
}
