//! One command or one tick, as a transaction.

use super::{Driver, Sim, command};
use crate::base::text::grouped;
use crate::base::{Cause, Outcome, Problem, limits};
use crate::script::Runtime;
use crate::world::{Status, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// A command of the game, or `eval` and a line of Rhai.
    Command(String),
    Tick,
}

fn first_word(command: &str) -> (&str, &str) {
    let command = command.trim();
    command.split_once(char::is_whitespace).map_or((command, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Splits text at `;` and line ends. `eval` takes the rest of its line, and `#` starts a comment.
pub fn split_commands(text: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    for mut line in text.split(['\n', '\r']) {
        while !line.trim().is_empty() {
            let is_eval = first_word(line).0.eq_ignore_ascii_case("eval");
            let end = if is_eval { None } else { line.find([';', '#']) };
            let (command, rest) = line.split_at(end.unwrap_or(line.len()));
            commands.extend(Some(command.trim()).filter(|command| !command.is_empty()));
            line = rest.strip_prefix(';').unwrap_or("");
        }
    }
    commands
}

impl Step {
    /// Whether it runs a line of Rhai.
    pub fn is_eval(&self) -> bool {
        matches!(self, Self::Command(command) if first_word(command).0.eq_ignore_ascii_case("eval"))
    }
}

/// The steps that a command stands for: itself, or for `wait` a number of ticks.
pub struct Steps {
    pub step: Step,
    pub left: u64,
}

impl Steps {
    pub fn of(command: &str) -> Outcome<Self> {
        let (word, rest) = first_word(command);
        if !word.eq_ignore_ascii_case("wait") {
            return Ok(Self { step: Step::Command(command.trim().to_string()), left: 1 });
        }
        match if rest.is_empty() { Ok(1) } else { rest.parse() } {
            Ok(ticks) if ticks <= limits::WAIT_TICKS => Ok(Self { step: Step::Tick, left: ticks }),
            Ok(_) => Err(Problem::refused(format!(
                "this is past the wait limit of {} ticks",
                grouped(limits::WAIT_TICKS)
            ))
            .fix("wait several times")),
            Err(_) => Err(Problem::refused(format!("`{rest}` is not a number of ticks"))
                .fix("write, for example, `wait 10`")),
        }
    }

    /// The next step to take. Waiting ends with the game.
    pub fn next(&mut self, status: Status) -> Option<&Step> {
        self.left = self.left.checked_sub(1)?;
        (self.step != Step::Tick || status == Status::Playing).then_some(&self.step)
    }
}

impl Sim {
    /// Plays one command, shows `look` the result, and takes it back. What `look` sees is not yet
    /// committed, so a copy of it needs `World::commit_copy`.
    pub fn attempt<T>(&mut self, command: &str, look: impl FnOnce(&Self) -> T) -> Outcome<T> {
        let Steps { step, left } = Steps::of(command)?;
        if left != 1 {
            let before = self.snapshot();
            let seen = self.play(command, |_, _, _| {}).map(|()| look(self));
            self.swap(before);
            return seen;
        }
        let (runtime, kept) = (&self.runtime, self.runtime.kept_bytes().get());
        runtime.world.borrow_mut().commit();
        runtime.output.borrow_mut().clear();
        let seen = runtime.metered(true, || perform(runtime, &self.driver, &step)).map(|()| look(self));
        runtime.world.borrow_mut().roll_back();
        runtime.kept_bytes().set(kept);
        seen.map_err(|problem| undone(runtime, &step, problem))
    }
}

impl Driver {
    pub(super) fn take(&self, runtime: &Runtime, step: &Step) -> Outcome {
        runtime.step(|| perform(runtime, self, step)).map_err(|problem| undone(runtime, step, problem))
    }
}

fn perform(runtime: &Runtime, driver: &Driver, step: &Step) -> Outcome {
    driver.in_step.set(true);
    let outcome = match step {
        Step::Command(command) => act(runtime, driver, command),
        Step::Tick => still_playing(runtime).and_then(|()| tick(runtime, || Ok(()))),
    };
    driver.in_step.set(false);
    outcome
}

/// Says which step a problem undid.
fn undone(runtime: &Runtime, step: &Step, mut problem: Problem) -> Problem {
    match step {
        _ if problem.cause == Cause::Refused => {
            problem.place = None;
            problem
        }
        // A broken file's error was found before this step, and reads the same everywhere.
        _ if runtime.catalog().set_aside.iter().any(|aside| aside.problem == problem) => problem,
        Step::Command(command) => problem.note(format!("while playing `{command}`. The command was undone.")),
        Step::Tick => {
            problem.note(format!("in tick {}. The tick was undone.", runtime.world.borrow().header.tick + 1))
        }
    }
}

fn still_playing(runtime: &Runtime) -> Outcome {
    match runtime.world.borrow().header.status {
        Status::Playing => Ok(()),
        ended => Err(Problem::refused(format!("the game is already {}", ended.name()))),
    }
}

fn act(runtime: &Runtime, driver: &Driver, line: &str) -> Outcome {
    let (word, rest) = first_word(line);
    let name = crate::base::text::folded(word);
    if name == "eval" {
        return evaluate(runtime, driver, rest);
    }
    let commands = driver.commands.borrow().clone();
    let by_alias = || {
        runtime
            .catalog()
            .lookup(&name)
            .and_then(|kind| commands.iter().find(|command| command.kind == Some(kind)))
    };
    let command = commands.iter().find(|command| command.name == name).or_else(by_alias);
    let command = command.ok_or_else(|| command::unknown(word, &commands, runtime.catalog()))?;
    still_playing(runtime)?;
    let words: Vec<&str> =
        rest.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect();
    let arguments = command.arguments(&words, runtime.world.borrow().board())?;
    let args = [command.name.as_str().into(), Value::Array(arguments.into())];
    let answer = || match runtime.tell(runtime.game(), "on_command", &args)? {
        true => Ok(()),
        false => Err(Problem::script("the game lists commands but does not answer them")
            .fix("add `fn on_command(name, args)` to game.rhai")),
    };
    if command.free || driver.real_time.get() { answer() } else { tick(runtime, answer) }
}

/// A line that only looks is no turn. One that changes something is, so that the rules get to answer.
fn evaluate(runtime: &Runtime, driver: &Driver, code: &str) -> Outcome {
    let score = runtime.world.borrow().header.score;
    runtime
        .evaluate_line("console", code)?
        .map_or(Ok(()), |value| runtime.output.borrow_mut().print(&value))?;
    let has_changed = runtime.world.borrow().has_changes() || runtime.world.borrow().header.score != score;
    let is_a_turn = has_changed && !driver.real_time.get() && still_playing(runtime).is_ok();
    if is_a_turn { tick(runtime, || Ok(())) } else { Ok(()) }
}

fn tick(runtime: &Runtime, action: impl FnOnce() -> Outcome) -> Outcome {
    runtime.world.borrow_mut().header.tick += 1;
    action()?;
    if runtime.tell(runtime.game(), "on_tick", &[])? { Ok(()) } else { runtime.default_tick() }
}
