//! Tries a script on set-ups that the game generates, for grading.
//!
//! The board is looked at after every call, command and tick, so a change that comes a
//! tick late shows even if the board ends the same.

use std::fmt;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::fingerprint::{Detail, hash};
use super::sight::Sight;
use super::{Sim, Step, Steps, TestFailure, split_commands};
use crate::base::{Outcome, Problem, limits};
use crate::script::{Datum, Script};
use crate::world::{KindId, Random, Status, Value, World};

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
        write!(f, "{}({})", self.name, args.join(", "))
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

/// What a trial compares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Focus {
    /// What `observe()` gives.
    Observed,
    /// That, the score, the outcome, and each entity's kind and place.
    Everything,
    /// The same, and what the `look()` of the kind under test changes.
    Looks,
    /// What each call returns.
    Answers,
}

/// How the trials of one kind are run in one sim.
pub struct Rig {
    /// Functions that come before the game's, and that no script can reach.
    own: Option<Script>,
    kind: Option<KindId>,
    /// The operations that one trial may use.
    pub budget: u64,
    /// Whether the board is drawn at each look, to find a drawing hook that fails.
    pub draws: bool,
    /// Whether a sight notes the state that it is of. That is sound if `observe` asks no script anything.
    pub keeps_states: bool,
    /// A hash of them all, because a state's hash has only the values of fields.
    field_names: u64,
}

impl Sim {
    pub fn rig(&self, kind: &str, code: &str, budget: u64) -> Outcome<Rig> {
        let own = (!code.is_empty()).then(|| self.runtime.load_loose("grader", code)).transpose()?;
        let kind = self.catalog().lookup(kind);
        let draws = kind.is_some_and(|kind| {
            kind == self.catalog().game || self.catalog().scripts[kind].function("look", 0).is_some()
        });
        let names = self.catalog().kinds.iter().flat_map(|kind| &kind.fields).map(|field| &*field.0);
        let field_names = FxBuildHasher.hash_one(names.collect::<Vec<&str>>());
        Ok(Rig { own, kind, budget, draws, keeps_states: false, field_names })
    }

    /// What a generator of the rig's or the game's gives for a seed: the first of the `arguments` that
    /// it takes as many of. It gives `()` if there is no such function.
    pub fn generate(&mut self, rig: &Rig, name: &str, arguments: &[Value], seed: u64) -> Outcome<Value> {
        let fresh = self.snapshot();
        self.runtime.world.borrow_mut().header.random = Random::new(seed);
        let forms = || (0..=arguments.len()).rev().map(|count| &arguments[..count]);
        let generated = self.runtime.peek(|| {
            let own = forms().find_map(|args| self.ask_own(rig, name, args).transpose());
            let games =
                || forms().find_map(|args| self.runtime.ask(self.runtime.game(), name, args, Ok).transpose());
            own.or_else(games).unwrap_or(Ok(Value::Nothing))
        });
        self.restore(&fresh);
        generated
    }

    /// Makes the calls as one test, and puts the board back. `see` gets each sight, and says whether
    /// to go on. `known` are the sights of another script on the same calls.
    pub fn trial(
        &mut self,
        rig: &Rig,
        focus: Focus,
        calls: &[Call],
        known: &[Sight],
        see: &mut dyn FnMut(&Sight) -> bool,
    ) -> Trial {
        let fresh = self.snapshot();
        let mut reached = Reached::default();
        let mut known = known.iter();
        let mut look = |answer| {
            // Another script left this very state, so there is no need to look at it again.
            let same = known.next().filter(|known| known.state.is_some_and(|state| state == self.state(rig)));
            match same {
                Some(same) if !rig.draws && focus != Focus::Looks => Ok(see(same)),
                _ => Ok(see(&self.sight(rig, focus, answer, same)?)),
            }
        };
        let outcome = self.as_test_within(rig.budget, |_| self.replay(rig, calls, &mut reached, &mut look));
        let drew = self.world().header.random != fresh.world.header.random;
        self.restore(&fresh);
        Trial { outcome: outcome.map_err(|failure| failure.problem), reached, drew }
    }

    /// Runs loose code as a test, and returns the boards from before its last commands and at its end.
    pub fn boards_of_test(
        &mut self,
        name: &str,
        code: &str,
        budget: u64,
    ) -> Result<Vec<World>, Box<TestFailure>> {
        let (fresh, mut boards) = (self.snapshot(), Vec::new());
        let outcome = self.as_test_within(budget, |runtime| {
            runtime.evaluate_line(name, code)?;
            boards.extend(self.driver.board_before());
            Ok(())
        });
        boards.push(self.swap(fresh).world);
        outcome.map(|()| boards)
    }

    /// Why one of the boards cannot be drawn, if the rig's kind has a say in that.
    pub fn drawing_problem(&self, rig: &Rig, boards: &[World]) -> Option<Problem> {
        boards.iter().filter(|_| rig.draws).find_map(|world| self.visiting(world, Self::scene).problem)
    }

    fn replay(
        &self,
        rig: &Rig,
        calls: &[Call],
        at: &mut Reached,
        look: &mut dyn FnMut(Value) -> Outcome<bool>,
    ) -> Outcome {
        for (index, call) in calls.iter().enumerate() {
            *at = Reached { call: index, ..Reached::default() };
            let Some(commands) = call.commands() else {
                if look(self.make(rig, call)?)? {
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
                    self.driver
                        .must_play(&self.runtime, if *step == Step::Tick { "wait" } else { command })?;
                    if !look(Value::Nothing)? {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn state(&self, rig: &Rig) -> u64 {
        hash(&self.world(), Detail { tick: true, ids: true }) as u64 ^ rig.field_names
    }

    fn sight(&self, rig: &Rig, focus: Focus, answer: Value, same: Option<&Sight>) -> Outcome<Sight> {
        if focus == Focus::Answers {
            return Ok(Sight::of(answer, None));
        }
        let before = rig.keeps_states.then(|| self.state(rig));
        let observed = match same
            .map_or_else(|| self.ask_own(rig, "observe", &[]), |same| Ok(Some(same.observed().clone())))?
        {
            None => self.runtime.ask(self.runtime.game(), "observe", &[], Ok)?,
            own => own,
        };
        let state = before.filter(|&before| before == self.state(rig));
        let scene = rig.draws.then(|| self.scene());
        if let Some(problem) = scene.as_ref().and_then(|scene| scene.problem.clone()) {
            return Err(problem);
        }
        match (focus, observed) {
            (Focus::Observed, None) => Err(Problem::script("the game has no `fn observe()`")),
            (Focus::Observed, Some(observed)) => Ok(Sight::of(observed, state)),
            (_, observed) => {
                let drawn = scene.as_ref().zip(rig.kind).filter(|_| focus == Focus::Looks);
                Ok(Sight::of(observed.unwrap_or_default(), state).with_board(self, drawn))
            }
        }
    }

    fn ask_own(&self, rig: &Rig, name: &str, args: &[Value]) -> Outcome<Option<Value>> {
        let found = rig.own.as_ref().and_then(|own| Some((own, own.function(name, args.len())?)));
        let Some((own, function)) = found else { return Ok(None) };
        let mut this = rig.kind.filter(|&kind| !self.catalog().kinds[kind].has_entities).map(Datum::State);
        let answer =
            self.runtime.call_function(own, function, this.as_mut(), args.iter().map(Datum::from))?;
        answer.to_value_within(limits::STEP_MEMORY).map(Some)
    }

    /// A helper is called directly, which saves parsing the call for each board of each submission.
    fn make(&self, rig: &Rig, call: &Call) -> Outcome<Value> {
        if let Some(answer) = self.ask_own(rig, &call.name, &call.args)? {
            return Ok(answer);
        }
        let runtime = &self.runtime;
        match runtime.function_of(runtime.catalog().game, &call.name, call.args.len())? {
            Some((script, function))
                if !function.is_private && !function.is_test() && !call.name.starts_with("on_") =>
            {
                let answer =
                    runtime.call_in(script, runtime.game(), function, call.args.iter().map(Datum::from))?;
                Ok(answer.to_value_within(limits::STEP_MEMORY).unwrap_or_default())
            }
            _ => runtime.evaluate_line("random board", &format!("{call};")).map(|_| Value::Nothing),
        }
    }
}
