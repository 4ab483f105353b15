//! A script that plays. Only its commands are part of the run, as a person's would be.
//!
//! It sees the board and cannot change it. Its fields and random numbers are kept here, apart from
//! the run's, so a replay never has to ask it.

use std::collections::VecDeque;

use super::{Sim, Step, Steps, split_commands};
use crate::base::text::grouped;
use crate::base::{Cause, Outcome, Place, Problem, limits};
use crate::script::{Catalog, Origin, Role, Subject};
use crate::world::{KindId, Random, Status, Value};

const BOT_HOOK: &str = Role::BOT_HOOK;

pub struct Bot {
    kind: KindId,
    fields: Vec<Value>,
    random: Random,
    /// What is left of its last answer.
    waiting: VecDeque<Steps>,
    /// A tick, and the commands that it has played in it.
    spent: (u64, usize),
    /// What it has printed. The caller takes these.
    pub printed: Vec<String>,
}

impl Catalog {
    /// The bots that were given with `--with`. The first one plays.
    fn bots(&self) -> impl Iterator<Item = KindId> {
        (0..self.kinds.len()).filter(|&kind| {
            self.origin(kind) == Origin::With
                && self.kinds[kind].role.is_some()
                && self.role_of(kind).is_none()
                && self.scripts[kind].function(BOT_HOOK, 0).is_some()
        })
    }

    pub fn has_bot(&self) -> bool {
        self.bots().next().is_some()
    }

    /// Says who is playing, if it is not the user.
    pub fn bot_announcement(&self) -> Option<String> {
        let mut names =
            self.bots().map(|kind| crate::base::text::printable(&self.scripts[kind].source.file.name));
        let (first, others) = (names.next()?, names.collect::<Vec<_>>().join(", "));
        Some(match others.is_empty() {
            true => format!("The bot in {first} is playing"),
            false => format!("The bot in {first} is playing. Only one can, so none of these is: {others}"),
        })
    }
}

/// Reads text, an array of text, or nothing.
fn read_commands(answer: Value) -> Outcome<VecDeque<Steps>> {
    let parts = match &answer {
        Value::Nothing => &[],
        Value::Array(parts) => &parts[..],
        single => std::slice::from_ref(single),
    };
    let mut commands = VecDeque::new();
    for part in parts {
        let text = part.text().ok_or_else(|| {
            Problem::script(format!("`{BOT_HOOK}` must return a command as text, not {}", part.sort()))
                .fix("return one of `legal_commands()`, an array of them, or `()` for none")
        })?;
        for command in split_commands(text) {
            let steps = Steps::of(command).map_err(|problem| problem.because(Cause::Script))?;
            if steps.step.is_eval() {
                return Err(
                    Problem::script("a bot cannot use `eval`").fix("return one of the game's commands")
                );
            }
            commands.extend((steps.left > 0).then_some(steps));
        }
    }
    Ok(commands)
}

impl Bot {
    pub const NO_MOVE: &str = "The bot has no move.";

    /// The run's bot, as it is before its first answer.
    pub fn of(sim: &Sim) -> Option<Self> {
        sim.catalog().bots().next().map(|kind| Self {
            kind,
            fields: sim.world().state(kind).to_vec(),
            random: Random::new(!sim.seed() ^ sim.tick()),
            waiting: VecDeque::new(),
            spent: (0, 0),
            printed: Vec::new(),
        })
    }

    /// The next step on the way to the tick `until`. There is none once the game has ended, or
    /// when the bot has no move in a turn-based game.
    pub fn next_step(&mut self, sim: &Sim, until: u64) -> Outcome<Option<Step>> {
        if sim.status() != Status::Playing || sim.tick() >= until {
            return Ok(None);
        }
        if self.waiting.is_empty() {
            self.waiting = self.ask(sim)?;
            let ends_waiting = self.waiting.back().is_some_and(|last| last.step == Step::Tick);
            if sim.rules().ticks_per_second.is_some() && !ends_waiting {
                self.waiting.push_back(Steps::of("wait")?);
            }
        }
        let step = self.waiting.front_mut().and_then(|steps| steps.next(Status::Playing).cloned());
        if self.waiting.front().is_some_and(|steps| steps.left == 0) {
            self.waiting.pop_front();
        }
        let earlier = if self.spent.0 == sim.tick() { self.spent.1 } else { 0 };
        self.spent = (sim.tick(), earlier + usize::from(matches!(step, Some(Step::Command(_)))));
        if self.spent.1 > limits::BOT_COMMANDS {
            let most = grouped(limits::BOT_COMMANDS as u64);
            (self.waiting, self.spent) = Default::default();
            return Err(Problem::limit(format!(
                "the bot went past the limit of {most} commands in one tick"
            ))
            .at(self.place(sim))
            .fix("return a command that takes a turn"));
        }
        Ok(step)
    }

    /// Words the failure of one of its steps, and drops the rest of that answer.
    pub fn failed(&mut self, sim: &Sim, step: &Step, problem: Problem) -> Problem {
        self.waiting.clear();
        match step {
            Step::Command(command) if problem.cause == Cause::Refused => {
                Problem::script(format!("the bot chose `{command}`, which was refused"))
                    .at(self.place(sim))
                    .fix(problem.brief())
            }
            _ => problem,
        }
    }

    fn place(&self, sim: &Sim) -> Option<Place> {
        let script = &sim.catalog().scripts[self.kind];
        script.place_of(script.function(BOT_HOOK, 0)?)
    }

    fn ask(&mut self, sim: &Sim) -> Outcome<VecDeque<Steps>> {
        let runtime = &sim.runtime;
        let answer = runtime.peek(|| {
            {
                let mut world = runtime.world.borrow_mut();
                world.header.random = self.random.clone();
                for (field, value) in self.fields.iter().enumerate() {
                    world.set_state(self.kind, field, value.clone());
                }
            }
            let answer = runtime.ask(Subject::State(self.kind), BOT_HOOK, &[], read_commands);
            self.printed.append(&mut runtime.output.borrow_mut().printed);
            let (commands, world) = (answer?.unwrap_or_default(), runtime.world.borrow());
            (self.fields, self.random) = (world.state(self.kind).to_vec(), world.header.random.clone());
            Ok(commands)
        });
        answer.map_err(|problem| {
            let cause = if problem.cause == Cause::Refused { Cause::Script } else { problem.cause };
            problem.because(cause).note("while the bot was choosing.")
        })
    }
}
