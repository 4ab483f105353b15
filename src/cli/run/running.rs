//! Takes the steps of `popwing run`, and prints, records and traces each.

use super::print_frame;
use crate::base::Outcome;
use crate::base::text::grouped;
use crate::disk::Recorder;
use crate::play::Tape;
use crate::report::Reporter;
use crate::sim::{Bot, Event, Sim, Step, Steps};
use crate::study::step::{Scope, TRACE_LINES, Trace};
use crate::world::Status;

/// Ticks that a bot is given to end the game, unless `--ticks` says otherwise.
const BOT_TICKS: u64 = 10_000;

/// Whose lines a trace follows.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Followed {
    Own,
    All,
}

impl From<Followed> for Scope {
    fn from(followed: Followed) -> Self {
        match followed {
            Followed::Own => Self::Own,
            Followed::All => Self::All,
        }
    }
}

pub struct Running<'a> {
    pub sim: Sim,
    pub reporter: &'a mut Reporter,
    pub recorder: Option<Recorder>,
    /// Whether each tick's board is printed.
    pub draws: bool,
    bot: Option<Bot>,
    /// The last step's trace, and the lines that may still be printed.
    tracing: Option<(Trace, usize)>,
}

impl<'a> Running<'a> {
    pub fn new(sim: Sim, reporter: &'a mut Reporter) -> Self {
        Self { bot: Bot::of(&sim), sim, reporter, recorder: None, draws: false, tracing: None }
    }

    /// Prints the trace of the setting up, and from now on that of each step.
    pub fn trace(&mut self, scope: Scope) -> Outcome {
        let trace = Trace::of_set_up(self.sim.program(), self.sim.seed(), scope)?;
        self.reporter.lines(trace.gap_note());
        self.tracing = Some((trace, TRACE_LINES));
        self.print_trace();
        Ok(())
    }

    fn print_trace(&mut self) {
        let Some((trace, left)) = self.tracing.as_mut().filter(|(trace, _)| !trace.halts.is_empty()) else {
            return;
        };
        self.reporter.lines(trace.lines(*left).into_iter().chain([String::new()]));
        match left.checked_sub(trace.line_count()).filter(|_| !trace.is_cut) {
            Some(rest) => *left = rest,
            None => {
                let count = TRACE_LINES - *left + trace.line_count().min(*left);
                self.reporter.line(format!("{}\n", Trace::cut_note(count)));
                self.tracing = None;
            }
        }
    }

    /// Says so if there was nothing to trace.
    pub fn end_trace(&mut self) {
        if let Some((trace, TRACE_LINES)) = &self.tracing
            && trace.scope() == Scope::Own
        {
            self.reporter.aside("No line of your own files ran. `--trace=all` follows the game's too.");
        }
    }

    /// A bot plays in place of waiting.
    pub fn play(&mut self, command: &str) -> Outcome {
        let mut steps = Steps::of(command)?;
        if steps.step == Step::Tick && self.bot.is_some() {
            return self.let_bot_play(self.sim.tick() + steps.left);
        }
        while let Some(step) = steps.next(self.sim.status()) {
            self.take(step)?;
        }
        Ok(())
    }

    /// Lets a bot, if there is one, play to the end.
    pub fn play_out(&mut self) -> Outcome {
        let until = self.sim.tick() + BOT_TICKS;
        self.let_bot_play(until)?;
        if self.sim.tick() == until && self.sim.status() == Status::Playing {
            self.reporter.aside(&format!(
                "The bot was stopped after {} ticks. `--ticks N` gives it more.",
                grouped(BOT_TICKS)
            ));
        }
        Ok(())
    }

    fn let_bot_play(&mut self, until: u64) -> Outcome {
        let Some(mut bot) = self.bot.take() else { return Ok(()) };
        loop {
            let next = bot.next_step(&self.sim, until);
            bot.printed.drain(..).for_each(|line| self.reporter.aside(&line));
            let Some(step) = next? else { break };
            self.take(&step).map_err(|problem| bot.failed(&self.sim, &step, problem))?;
        }
        if self.sim.tick() < until && self.sim.status() == Status::Playing {
            self.reporter.aside(Bot::NO_MOVE);
        }
        self.bot = Some(bot);
        Ok(())
    }

    fn take(&mut self, step: &Step) -> Outcome {
        if let Some((trace, _)) = &mut self.tracing {
            trace.turn_to(&self.sim, vec![step.clone()])?;
            self.print_trace();
        }
        let tick = self.sim.tick();
        let outcome = self.sim.step(step);
        self.reporter.prints(&self.sim);
        outcome?;
        if let Some(Err(problem)) =
            self.recorder.as_mut().map(|recorder| recorder.add(&Event::Step(step.clone()), &self.sim))
        {
            self.reporter.error(&problem);
            self.recorder = None;
        }
        // After one error in drawing, the rest of the frames would only repeat it.
        if self.draws && self.sim.tick() != tick {
            self.draws = print_frame(&self.sim, self.reporter);
        }
        Ok(())
    }
}
