//! A run that someone is playing: its past, its log and its recordings. It has no screen.

use std::sync::Arc;

use super::{Best, Log, Recording, Tape, reload};
use crate::base::{Cause, Outcome, Problem};
use crate::sim::{Bot, Event, Program, Sim, Step, Steps, Timeline};
use crate::study::replay::Replay;
use crate::study::solve::Hint;
use crate::world::Status;

pub struct Session {
    pub timeline: Timeline,
    /// What is wrong with the files as they are saved now.
    pub broken: Vec<Problem>,
    /// Likely mistakes in the user's own scripts, which play all the same.
    pub warnings: Vec<Problem>,
    pub log: Log,
    /// Things to tell the player once, such as a recording that cannot be written.
    pub notices: Vec<Problem>,
    /// `None` for a replay. A front end that saves to tapes may drop it.
    pub recording: Option<Recording>,
    /// Each must be added while the run is at its start.
    pub tapes: Vec<Box<dyn Tape>>,
    /// The newest good scripts. Play goes on under these, also after a rewind to older ones.
    latest: Arc<Program>,
    /// The last hint, and the position that it is for.
    hint: Option<(usize, Hint)>,
    /// Steps that a rerun did not reach.
    unplayed: Vec<Step>,
    /// The best of the runs that have ended or were given up.
    earned: Best,
    is_replay: bool,
    /// Whether a bot has been in this run.
    is_bots: bool,
    failed: Option<Step>,
    /// The bot, and the tick that it had reached. It starts afresh when the run goes back.
    bot: Option<(Bot, u64)>,
}

impl Session {
    /// A replay that is only watched, from its timeline's position.
    pub fn watching(timeline: Timeline) -> Self {
        let sim = timeline.sim();
        Self {
            broken: sim.catalog().set_aside.iter().map(|aside| aside.problem.clone()).collect(),
            latest: sim.program().clone(),
            timeline,
            warnings: Vec::new(),
            log: Log::default(),
            notices: Vec::new(),
            recording: None,
            tapes: Vec::new(),
            hint: None,
            unplayed: Vec::new(),
            earned: Best::default(),
            is_replay: true,
            is_bots: false,
            failed: None,
            bot: None,
        }
    }

    pub fn start(program: Arc<Program>, seed: u64) -> Outcome<Self> {
        let mut session = Self::watching(Timeline::new(Sim::start(program, seed)?));
        session.notices.extend(session.sim().cautions());
        (session.recording, session.is_replay) = (Some(Recording::new(session.sim())), false);
        session.warnings = session.sim().warnings();
        session.keep_output();
        Ok(session)
    }

    /// Goes on from the end of a recording, whole or cut off.
    pub fn resume(replay: &Replay) -> Outcome<Self> {
        let mut session = Self::start(replay.program.clone(), replay.seed)?;
        session.retrace(replay);
        Ok(session)
    }

    /// Takes the steps of a recording that starts as this run does.
    pub fn retrace(&mut self, replay: &Replay) {
        if let Err(problem) = replay.entries.iter().try_for_each(|entry| self.push(entry.event.clone())) {
            self.notices.push(problem.note("the run goes on from before this."));
        }
        if !Arc::ptr_eq(&self.latest, self.sim().program()) {
            (self.latest, self.warnings) = (self.sim().program().clone(), self.sim().warnings());
        }
    }

    pub fn sim(&self) -> &Sim {
        self.timeline.sim()
    }

    /// The newest scripts and level that load.
    pub fn program(&self) -> &Arc<Program> {
        &self.latest
    }

    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    pub fn has_bot(&self) -> bool {
        !self.is_replay && self.sim().catalog().has_bot()
    }

    /// What a player should be told at the start.
    pub fn announcements(&self) -> Vec<String> {
        let bot = self.sim().catalog().bot_announcement().filter(|_| !self.is_replay);
        self.sim().program().announcements().into_iter().chain(bot).collect()
    }

    pub fn is_in_the_past(&self) -> bool {
        self.timeline.position() < self.timeline.end()
    }

    /// The best of this session's runs so far. One with a bot, or a line of Rhai, does not count.
    pub fn best(&self) -> Best {
        let is_aid = |event: &Event| matches!(event, Event::Step(step) if step.is_eval());
        match self.is_replay || self.is_bots || self.timeline.past().any(is_aid) {
            true => self.earned,
            false => self.earned.or_better(Best::of(self.sim())),
        }
    }

    /// The step that failed last, for [`super::Player::trace_failure`].
    pub(super) fn failed_step(&self) -> Option<&Step> {
        self.failed.as_ref()
    }

    fn keep_output(&mut self) {
        self.log.add(&self.timeline.sim().output().printed);
        for warning in self.sim().take_warnings() {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    /// A tape that fails is dropped with a notice, and play goes on.
    fn write(&mut self, write: &dyn Fn(&mut dyn Tape, &Sim) -> Outcome) {
        let (sim, notices) = (self.timeline.sim(), &mut self.notices);
        self.tapes.retain_mut(|tape| {
            write(&mut **tape, sim)
                .map_err(|problem| notices.push(problem.note("this run is not being saved there.")))
                .is_ok()
        });
    }

    fn cut_recordings(&mut self, position: usize) {
        self.recording.iter_mut().for_each(|recording| recording.cut(position));
        self.write(&|tape, _| tape.cut(position));
    }

    fn push(&mut self, event: Event) -> Outcome {
        let position = self.timeline.position();
        self.is_bots |= self.has_bot();
        self.bot.take_if(|(_, tick)| *tick > self.timeline.sim().tick() || matches!(event, Event::Reload(_)));
        let outcome = self.timeline.push(event.clone());
        self.failed = None;
        if let Event::Step(step) = &event {
            self.keep_output();
            self.failed = outcome.is_err().then(|| step.clone());
        }
        outcome?;
        self.hint = match (self.hint.take(), &event) {
            (Some((at, hint)), Event::Step(Step::Command(command))) if at == position => {
                hint.after(command).map(|rest| (at + 1, rest))
            }
            _ => None,
        };
        self.cut_recordings(position);
        self.recording.iter_mut().for_each(|recording| recording.add(&event, self.timeline.sim()));
        self.write(&|tape, sim| tape.add(&event, sim));
        if self.sim().status() != Status::Playing {
            self.earned = self.best();
        }
        Ok(())
    }

    /// The hint for here, if one was found earlier.
    pub fn known_hint(&self) -> Option<&Hint> {
        self.hint.as_ref().filter(|hint| hint.0 == self.timeline.position()).map(|hint| &hint.1)
    }

    pub fn keep_hint(&mut self, hint: Hint) {
        self.hint = Some((self.timeline.position(), hint));
    }

    fn catch_up(&mut self) -> Outcome {
        if Arc::ptr_eq(self.sim().program(), &self.latest) {
            Ok(())
        } else {
            self.push(Event::Reload(self.latest.clone()))
        }
    }

    /// Plays on from here, under the newest scripts.
    pub fn step(&mut self, step: &Step) -> Outcome {
        self.catch_up()?;
        self.push(Event::Step(step.clone()))?;
        self.unplayed.clear();
        Ok(())
    }

    /// Plays one command, which for `wait` is many steps. `after` gets the log after each.
    /// A bot plays in place of waiting.
    pub fn play(&mut self, command: &str, after: &mut dyn FnMut(&mut Log)) -> Outcome {
        let mut steps = Steps::of(command)?;
        if steps.step == Step::Tick && self.has_bot() {
            let until = self.sim().tick() + steps.left;
            while self.let_bot_step(until)?.is_some() {
                after(&mut self.log);
            }
            return Ok(());
        }
        while let Some(step) = steps.next(self.sim().status()) {
            self.step(step)?;
            after(&mut self.log);
        }
        Ok(())
    }

    /// Takes the bot's next step on the way to the tick `until`, and returns it. Having no move
    /// counts as a refusal.
    pub(super) fn let_bot_step(&mut self, until: u64) -> Outcome<Option<Step>> {
        self.failed = None;
        self.catch_up()?;
        let kept = self.bot.take().filter(|(_, tick)| *tick <= self.sim().tick()).map(|(bot, _)| bot);
        let Some(mut bot) = kept.or_else(|| Bot::of(self.sim())) else { return Ok(None) };
        let next = bot.next_step(self.sim(), until);
        self.log.add(&std::mem::take(&mut bot.printed));
        let outcome = next.and_then(|next| match next {
            Some(step) => match self.step(&step) {
                Ok(()) => Ok(Some(step)),
                Err(problem) => Err(bot.failed(self.sim(), &step, problem)),
            },
            None if self.sim().tick() < until && self.sim().status() == Status::Playing => {
                Err(Problem::refused(Bot::NO_MOVE))
            }
            None => Ok(None),
        });
        self.bot = Some((bot, self.sim().tick()));
        outcome
    }

    /// Takes the next event of the past again, and returns it.
    pub(super) fn forward(&mut self) -> Outcome<Option<Event>> {
        let event = self.timeline.event(self.timeline.position()).cloned();
        self.timeline.seek(self.timeline.position() + 1)?;
        if matches!(event, Some(Event::Step(_))) {
            self.keep_output();
        }
        Ok(event)
    }

    /// Takes back the last tick. Returns false if there was none.
    pub fn undo(&mut self) -> Outcome<bool> {
        let Some(tick) = self.sim().tick().checked_sub(1) else { return Ok(false) };
        let position = self.timeline.position_of(tick);
        self.timeline.seek(position)?;
        self.timeline.cut();
        self.cut_recordings(position);
        self.catch_up().map(|()| true)
    }

    pub fn restart(&mut self, seed: u64) -> Outcome {
        let sim = Sim::start(self.latest.clone(), seed)?;
        self.earned = self.best();
        self.recording = self.recording.as_ref().map(|_| Recording::new(&sim));
        self.tapes.iter_mut().for_each(|tape| tape.start_again(&sim));
        self.timeline = Timeline::new(sim);
        self.log.clear();
        (self.hint, self.bot, self.is_bots) = (None, None, false);
        self.unplayed.clear();
        self.keep_output();
        Ok(())
    }

    /// Restarts and plays the same steps under the newest scripts. It stops at one that fails,
    /// and keeps the rest for the next try.
    pub(super) fn rerun(&mut self) -> Outcome {
        let step_of = |event: &Event| if let Event::Step(step) = event { Some(step.clone()) } else { None };
        let steps: Vec<Step> =
            self.timeline.past().filter_map(step_of).chain(self.unplayed.iter().cloned()).collect();
        self.restart(self.sim().seed())?;
        for (index, step) in steps.iter().enumerate() {
            if let Err(problem) = self.step(step) {
                self.unplayed = steps[index..].to_vec();
                return Err(match step {
                    Step::Command(command) if problem.cause == Cause::Refused => Problem::refused(format!(
                        "Played again up to `{command}`, which is now refused: {}",
                        problem.brief()
                    )),
                    _ => problem,
                });
            }
        }
        Ok(())
    }

    /// Takes in the files as they now are, and keeps the run. `program` is what could be read of
    /// them, and `problems` why the rest could not. A file that does not load keeps its last good
    /// version. Returns what changed, which is empty if only the errors did.
    pub fn reload(&mut self, program: Option<Program>, problems: Vec<Problem>) -> String {
        self.broken = problems;
        let Some(program) = program else { return String::new() };
        let program = reload::mended(program, &self.latest, &mut self.broken);
        let before = std::mem::replace(&mut self.latest, program);
        if Arc::ptr_eq(&before, &self.latest) {
            return String::new();
        }
        // With nothing played yet there is nothing to keep, and a changed level shows at once.
        let is_fresh = self.unplayed.is_empty()
            && (0..self.timeline.end())
                .all(|index| !matches!(self.timeline.event(index), Some(Event::Step(_))));
        let outcome = match is_fresh {
            true => self.restart(self.sim().seed()).map(|()| self.sim().warnings()),
            false => Sim::start(self.latest.clone(), self.sim().seed()).and_then(|sim| {
                if self.is_in_the_past() { Ok(()) } else { self.catch_up() }.map(|()| sim.warnings())
            }),
        };
        match outcome {
            Ok(warnings) => {
                self.warnings = warnings;
                reload::changes(&before, &self.latest)
            }
            Err(problem) => {
                self.latest = before;
                if !self.broken.contains(&problem) {
                    self.broken.push(problem);
                }
                String::new()
            }
        }
    }

    pub fn flush(&mut self) {
        self.write(&|tape, _| tape.flush());
    }

    /// Closes the tapes, and returns the notices that are still untold.
    pub fn finish(&mut self) -> Vec<Problem> {
        self.notices.extend(self.tapes.drain(..).filter_map(|mut tape| tape.finish().err()));
        std::mem::take(&mut self.notices)
    }
}
