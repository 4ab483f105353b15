//! Play a line at a time, for pipes and screen readers.

use std::io::{BufRead, IsTerminal, Read};

use super::files::{Opened, Whereabouts};
use crate::base::{Cause, Outcome, Problem, limits};
use crate::content::{Request, decode};
use crate::disk::POLL_EVERY;
use crate::picture::plain;
use crate::play::Session;
use crate::play::help::command_lines;
use crate::report::Reporter;
use crate::sim::{Bot, Param, split_commands};
use crate::study::solve;
use crate::world::Status;

/// Bytes in one line of input.
const LINE_BYTES: usize = limits::MB;

const HOST_WORDS: [&str; 6] = [
    "wait N: let N ticks pass",
    "eval CODE: run a line of Rhai",
    "undo: take back the last tick",
    "hint: suggest a command",
    "restart, next: play this level again, or the next one after a win",
    "help, quit",
];

/// Asks for a line. `None` is the end of the input.
pub fn ask(question: &str, reporter: &mut Reporter) -> Outcome<Option<String>> {
    reporter.prompt(question);
    let mut bytes = Vec::new();
    let read = std::io::stdin().lock().take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
    let length = read.map_err(|error| Problem::input(format!("cannot read the input: {}", error.kind())))?;
    if length > LINE_BYTES && !bytes.ends_with(b"\n") {
        return Err(Problem::input(format!(
            "a line of the input is past the limit of {} MB",
            LINE_BYTES / limits::MB
        )));
    }
    // Dropping zeros, and the mark before them, reads the UTF-16 that PowerShell writes.
    bytes.retain(|&byte| byte != 0);
    let bytes = bytes.strip_prefix(b"\xff\xfe").or(bytes.strip_prefix(b"\xfe\xff")).unwrap_or(&bytes);
    let line = decode("the input", bytes)?.text.trim().to_string();
    if bytes.is_empty() || !std::io::stdin().is_terminal() {
        reporter.line(&line);
    }
    Ok((!bytes.is_empty()).then_some(line))
}

pub fn play(opened: Opened, reporter: &mut Reporter) -> Outcome {
    let Opened { session, home, keeps_seed } = opened;
    let mut game = Game { session, home, keeps_seed, reporter };
    let outcome = game.run();
    game.remember();
    game.session.finish().iter().for_each(|warning| reporter.warning(warning));
    outcome
}

struct Game<'a> {
    session: Session,
    home: Option<Whereabouts>,
    keeps_seed: bool,
    reporter: &'a mut Reporter,
}

impl Game<'_> {
    fn run(&mut self) -> Outcome {
        self.introduce();
        while let Some(line) = ask("> ", self.reporter)? {
            self.take_in_saves();
            let waits = self.session.sim().rules().ticks_per_second.is_some() || self.session.has_bot();
            for command in split_commands(if line.is_empty() && waits { "wait" } else { &line }) {
                if !self.obey(command)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn introduce(&mut self) {
        let sim = self.session.sim();
        let program = sim.program();
        self.reporter.line(format!("{} {}, seed {}", program.game, program.level_name(), sim.seed()));
        self.reporter.lines(program.level.about.clone());
        self.session.announcements().iter().for_each(|line| self.reporter.aside(line));
        let commands = sim.commands();
        let usages = commands
            .iter()
            .filter(|command| !command.hidden)
            .map(|command| command.usage(sim.world().board()));
        self.reporter.line(format!(
            "Commands: {}",
            usages.chain(["wait N", "help", "quit"].map(String::from)).collect::<Vec<_>>().join(", ")
        ));
        self.reporter.set_aside(&sim.catalog().set_aside);
        self.show();
    }

    fn take_in_saves(&mut self) {
        // A save counts after two equal readings. Only a person has time to save between lines.
        if let Some(home) = self.home.as_mut().filter(|_| std::io::stdin().is_terminal()) {
            let saved = home.poll(self.session.program()).or_else(|| {
                std::thread::sleep(POLL_EVERY / 4);
                home.poll(self.session.program())
            });
            if let Some((program, problems)) = saved {
                let changed = self.session.reload(program, problems);
                self.reporter.forget();
                self.reporter.lines((!changed.is_empty()).then(|| format!("Reloaded {changed}.")));
                self.session.broken.iter().for_each(|problem| self.reporter.warning(problem));
            }
        }
    }

    fn tell_news(&mut self) {
        self.session.flush();
        self.session.log.take_new().iter().for_each(|line| self.reporter.aside(line));
        let untold = self.session.notices.drain(..).chain(self.session.warnings.drain(..));
        untold.for_each(|warning| self.reporter.warning(&warning));
    }

    fn remember(&mut self) {
        self.home.iter_mut().for_each(|home| home.remember(&mut self.session));
    }

    fn show(&mut self) {
        if self.session.sim().status() != Status::Playing {
            self.remember();
        }
        self.tell_news();
        match plain::report_with_marks(self.session.sim()) {
            Ok(lines) => self.reporter.lines(lines),
            Err(problem) => self.reporter.error(&problem),
        }
        if let Some(next) = self.next_level() {
            self.reporter.line(format!("Type `next` for {}.", next.level));
        }
    }

    /// Returns false to end the game.
    fn obey(&mut self, command: &str) -> Outcome<bool> {
        let word = command.to_lowercase();
        let commands = self.session.sim().commands();
        let own = commands.iter().find(|known| known.name == word);
        let outcome = match (word.as_str(), own) {
            (_, Some(own)) if !own.takes.is_empty() && self.can_play(&word) => {
                let what =
                    if matches!(own.takes[0], Param::Cell | Param::Point) { "Target" } else { "Value" };
                let usage = own.usage(self.session.sim().world().board());
                return self
                    .ask_target(&word, &format!("{what} for {word} ({})? ", usage[word.len()..].trim()));
            }
            ("quit" | "exit" | "q", None) => return Ok(false),
            ("help" | "?", None) => {
                self.reporter.lines(
                    command_lines(self.session.sim(), false).into_iter().chain(HOST_WORDS.map(String::from)),
                );
                return Ok(true);
            }
            ("hint", None) => {
                let search = || {
                    solve::Start::at(self.session.sim())
                        .and_then(|start| solve::hint(&start, &Default::default()))
                };
                match self.session.known_hint().cloned().map_or_else(search, Ok) {
                    Ok(hint) => {
                        self.reporter.line(hint.sentence());
                        self.session.keep_hint(hint);
                    }
                    Err(problem) => self.complain(&problem),
                }
                return Ok(true);
            }
            ("undo", None) => self.session.undo().and_then(|undone| {
                undone.then_some(()).ok_or_else(|| Problem::refused("there is nothing to undo"))
            }),
            ("restart", None) => self.session.restart(self.session.sim().seed()),
            ("next", None) => match self.move_on() {
                Ok(()) => {
                    self.introduce();
                    return Ok(true);
                }
                failed => failed,
            },
            _ => self.play(command),
        };
        match outcome {
            Ok(()) => self.show(),
            Err(problem) => self.complain(&problem),
        }
        Ok(true)
    }

    fn next_level(&self) -> Option<Request> {
        let home = self.home.as_ref().filter(|_| self.session.sim().status() == Status::Won)?;
        home.next_level(self.session.program())
    }

    fn move_on(&mut self) -> Outcome {
        let next = self.next_level();
        let next =
            next.ok_or_else(|| Problem::refused("`next` follows a win, when the game has a later level"))?;
        let opened = Opened::start_with(next, self.session.sim().seed(), self.keeps_seed, None)?;
        let untold = self.session.finish();
        (self.session, self.home) = (opened.session, opened.home);
        self.session.notices.extend(untold);
        Ok(())
    }

    fn can_play(&self, command: &str) -> bool {
        self.session.sim().status() == Status::Playing && self.session.sim().uses_left(command) != Ok(Some(0))
    }

    /// Asks until the game accepts the answer. An empty line gives up.
    fn ask_target(&mut self, command: &str, question: &str) -> Outcome<bool> {
        while let Some(answer) = ask(question, self.reporter)? {
            if answer.is_empty() || answer.eq_ignore_ascii_case("quit") {
                return Ok(answer.is_empty());
            }
            let outcome = self.play(&format!("{command} {answer}"));
            match &outcome {
                Ok(()) => self.show(),
                Err(problem) => self.complain(problem),
            }
            if !outcome.is_err_and(|problem| problem.cause == Cause::Refused) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn play(&mut self, command: &str) -> Outcome {
        self.session
            .play(command, &mut |log| log.take_new().iter().for_each(|line| self.reporter.aside(line)))
    }

    /// A refusal is part of play. Only a script's failure counts for the exit status.
    fn complain(&mut self, problem: &Problem) {
        self.tell_news();
        self.reporter.forget();
        match problem.cause {
            Cause::Refused if problem.message == Bot::NO_MOVE => {
                self.reporter.aside(Bot::NO_MOVE);
                self.show();
            }
            Cause::Refused => self.reporter.aside(&format!("Not played: {}", problem.brief())),
            _ => self.reporter.error(problem),
        }
    }
}
