//! The playing loop: it takes input, lets ticks pass, notices saves and draws.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::cells::Hotspots;
use super::console::Console;
use super::held::Held;
use super::inspect::Inspector;
use super::{Session, Tty, fresh_seed};
use crate::base::{Cause, Outcome, Problem};
use crate::content::{POLL_EVERY, Request};
use crate::picture::{Hud, Show, Tone};
use crate::sim::{Event, Step};
use crate::study::solve::{self, Hint, Progress};
use crate::world::{Cell, Status};

const FRAME_SECONDS: f64 = 1.0 / 40.0;
/// How long a replay shows each turn of a turn-based game.
const TURN_SECONDS: f64 = 1.2;
/// How long a passing message stays in a real-time game.
const MESSAGE_SECONDS: f64 = 4.0;

pub(super) enum Mode {
    Playing,
    /// Scrolled down by this many lines.
    Help(usize),
    Console,
    Inspecting(Inspector),
}

pub struct Player {
    pub(super) session: Session,
    /// A replay is watched, and takes no commands.
    pub(super) is_replay: bool,
    pub(super) mode: Mode,
    pub(super) paused: bool,
    pub(super) show: Show,
    /// The parts of the screen that change only when the run does.
    pub(super) hud: Hud,
    pub(super) targets: Hotspots,
    pub(super) cursor: Cell,
    /// A command that takes two cells, and the first of them.
    pub(super) picked: Option<(String, Cell)>,
    pub(super) selected: usize,
    pub(super) held: Held,
    /// The command for where the pointer has moved to, played once with the next tick.
    pub(super) pointing: Option<String>,
    pub(super) console: Console,
    pub(super) message: Option<(Tone, String, f64)>,
    /// The last step's failure.
    pub(super) failure: Option<Problem>,
    pub(super) log_rows: usize,
    pub(super) next_level: Option<Request>,
    pub(super) wants_to_leave: bool,
    /// Steps that a rerun did not reach.
    unplayed: Vec<Step>,
    hint: Option<(JoinHandle<Outcome<Hint>>, Arc<Progress>)>,
    /// Whether a restart keeps the seed.
    keeps_seed: bool,
    clock: Instant,
    next_tick: f64,
}

impl Player {
    pub fn new(session: Session, keeps_seed: bool) -> Self {
        let sim = session.sim();
        let mut player = Self {
            is_replay: false,
            mode: Mode::Playing,
            paused: sim.tick() > 0 && sim.rules().ticks_per_second.is_some(),
            show: Show::new(sim.scene()),
            hud: Hud::default(),
            targets: Hotspots::default(),
            cursor: (0, 0),
            picked: None,
            selected: 0,
            held: Held::default(),
            pointing: None,
            console: Console::default(),
            message: None,
            failure: None,
            log_rows: 3,
            next_level: None,
            wants_to_leave: false,
            unplayed: Vec::new(),
            hint: None,
            keeps_seed,
            clock: Instant::now(),
            next_tick: 0.0,
            session,
        };
        player.begin();
        player
    }

    /// Plays a replay from its timeline's position.
    pub fn of_replay(session: Session) -> Self {
        Self { is_replay: true, ..Self::new(session, true) }
    }

    fn begin(&mut self) {
        let board = self.session.sim().world().board();
        self.cursor = if board.height == 1 { (0, 0) } else { (board.width / 2, board.height / 2) };
        self.jump();
        self.next_tick = self.now() + self.tick_seconds();
        let announcements = self.session.sim().program().announcements();
        if !announcements.is_empty() {
            self.say(Tone::Notice, announcements.join(". "));
        }
    }

    pub(super) fn now(&self) -> f64 {
        self.clock.elapsed().as_secs_f64()
    }

    pub(super) fn is_real_time(&self) -> bool {
        self.session.sim().rules().ticks_per_second.is_some()
    }

    fn tick_seconds(&self) -> f64 {
        self.session.sim().rules().ticks_per_second.map_or(TURN_SECONDS, |rate| 1.0 / f64::from(rate))
    }

    pub(super) fn is_in_the_past(&self) -> bool {
        self.session.timeline.position() < self.session.timeline.end()
    }

    fn is_ticking(&self) -> bool {
        let has_more = if self.is_replay {
            self.is_in_the_past()
        } else {
            self.is_real_time() && self.session.sim().status() == Status::Playing
        };
        has_more && !self.paused && matches!(self.mode, Mode::Playing)
    }

    /// Runs until the player leaves, and returns the warnings that are still untold.
    pub fn run(mut self, tty: &mut Tty) -> Vec<Problem> {
        let (mut next_poll, mut next_frame, mut is_stale) = (0.0, 0.0, true);
        while tty.ending.is_none() && !self.wants_to_leave {
            let now = self.now();
            if !self.is_ticking() {
                self.next_tick = now + self.tick_seconds().min(0.3);
            } else if now >= self.next_tick {
                // A slow machine plays slowly, and never in a rush to catch up.
                self.next_tick = (self.next_tick + self.tick_seconds()).max(now + self.tick_seconds() / 2.0);
                self.tick();
                is_stale = true;
            }
            if now >= next_poll {
                next_poll = now + POLL_EVERY.as_secs_f64();
                is_stale |= self.poll();
            }
            is_stale |= self.show.is_moving(now);
            if is_stale && now >= next_frame {
                next_frame = now + FRAME_SECONDS;
                self.show.advance(now);
                is_stale = self.show.is_moving(now);
                let canvas = self.draw(tty.canvas());
                tty.show(canvas);
            }
            let deadlines = [
                Some(next_poll),
                is_stale.then_some(next_frame),
                self.is_ticking().then_some(self.next_tick),
            ];
            let deadline = deadlines.into_iter().flatten().fold(f64::MAX, f64::min);
            let mut wait = Duration::from_secs_f64((deadline - self.now()).max(0.0));
            // Everything that is waiting is taken in, so that input never falls behind a slow game.
            while let Some(event) = tty.next(std::mem::take(&mut wait)) {
                self.handle(event);
                is_stale = true;
                if self.wants_to_leave || self.now() > deadline + FRAME_SECONDS {
                    break;
                }
            }
        }
        self.stop_hint();
        self.session.finish()
    }

    fn tick(&mut self) {
        if self.is_replay {
            return self.step_forward();
        }
        let pointing = self.pointing.take();
        for command in pointing.into_iter().chain(self.held_commands()) {
            self.step(Step::Command(command));
        }
        if !self.paused && self.session.sim().status() == Status::Playing {
            self.step(Step::Tick);
        }
    }

    /// Does the slow chores. Returns whether the screen has changed.
    fn poll(&mut self) -> bool {
        let before = self.message.clone();
        self.session.flush();
        let reloaded = self.session.poll();
        if let Some(changed) = &reloaded {
            self.jump();
            if !changed.is_empty() {
                let replays = if self.session.timeline.position() > 0 {
                    " R plays your commands again, and r restarts."
                } else {
                    ""
                };
                self.say(Tone::Good, format!("Reloaded {changed}.{replays}"));
            }
        }
        if let Some(warning) = self.session.warnings.pop() {
            self.say(Tone::Notice, format!("{}. {}", warning.brief(), warning.notes.join(" ")));
        }
        if let Some((search, _)) = self.hint.take_if(|(search, _)| search.is_finished()) {
            match search.join() {
                Ok(Ok(hint)) => self.give_hint(hint),
                Ok(Err(problem)) => self.fail(problem),
                Err(_) => self.message = None,
            }
        }
        let (now, expires) = (self.now(), self.is_ticking());
        self.message.take_if(|message| expires && now > message.2 + MESSAGE_SECONDS);
        reloaded.is_some() || self.failure.is_some() || self.message != before
    }

    pub(super) fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.message = Some((tone, text.into(), self.now()));
    }

    /// A refusal is a passing message. An error pauses the game and stays on screen.
    pub(super) fn fail(&mut self, problem: Problem) {
        if problem.cause == Cause::Refused {
            let mut text = problem.brief();
            text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            return self.say(Tone::Bad, text);
        }
        self.paused = self.is_real_time() || self.is_replay;
        self.held.clear();
        self.failure = Some(problem);
    }

    pub(super) fn step(&mut self, step: Step) {
        match self.session.step(&step) {
            Ok(()) => {
                self.unplayed.clear();
                self.follow(&step);
            }
            Err(problem) => self.fail(problem),
        }
    }

    fn follow(&mut self, step: &Step) {
        let now = self.now();
        self.show.follow(self.session.sim(), step, now);
        if !self.is_real_time() {
            self.message = None;
        }
        self.changed();
    }

    /// One tick on: the next of the past if there is one, and else a new one.
    pub(super) fn step_forward(&mut self) {
        if !self.is_in_the_past() {
            return if self.is_real_time() && !self.is_replay {
                self.step(Step::Tick)
            } else {
                self.say(Tone::Quiet, "This is the latest tick.")
            };
        }
        let tick = self.session.sim().tick();
        while self.is_in_the_past() && self.session.sim().tick() == tick {
            match self.session.forward() {
                Ok(Some(Event::Step(step))) => {
                    self.follow(&step);
                    if let (Step::Command(command), false) = (&step, self.is_real_time()) {
                        self.point_at(command);
                        self.say(Tone::Notice, command);
                    }
                }
                Ok(_) => self.jump(),
                Err(problem) => return self.fail(problem),
            }
        }
    }

    pub(super) fn seek_tick(&mut self, tick: u64) {
        self.paused = self.is_real_time() || self.is_replay;
        let timeline = &mut self.session.timeline;
        let outcome = timeline.seek(timeline.position_of(tick));
        self.after(outcome);
    }

    /// Shows the run as it now is, and the failure, if any, of what brought it there.
    pub(super) fn after(&mut self, outcome: Outcome) {
        self.message = None;
        self.jump();
        outcome.unwrap_or_else(|problem| self.fail(problem));
    }

    /// Shows the present with no animation.
    fn jump(&mut self) {
        self.show = Show::new(self.session.sim().scene());
        self.changed();
    }

    fn changed(&mut self) {
        self.stop_hint();
        let sim = self.session.sim();
        let chosen = self.hud.menu.get(self.selected).map(|item| item.name.clone());
        self.hud = Hud::of(sim);
        let menu = &self.hud.menu;
        let kept =
            menu.iter().position(|item| Some(&item.name) == chosen.as_ref() && item.uses_left != Some(0));
        let is_given = |item: &crate::picture::MenuItem| {
            sim.catalog()
                .lookup(&item.name)
                .is_some_and(|kind| sim.catalog().origin(kind) == crate::script::Origin::With)
        };
        let given = || menu.iter().position(|item| is_given(item) && item.uses_left != Some(0));
        self.selected = kept
            .or_else(given)
            .or_else(|| menu.iter().position(|item| item.uses_left != Some(0)))
            .unwrap_or(0);
        let board = sim.world().board();
        self.cursor = (self.cursor.0.min(board.width - 1), self.cursor.1.min(board.height - 1));
        self.next_level = (sim.status() == Status::Won).then(|| self.session.next_level()).flatten();
        self.picked.take_if(|(_, cell)| !board.contains(*cell));
        self.failure = None;
        if let Mode::Inspecting(inspector) = &mut self.mode {
            inspector.refresh(&self.session.timeline);
        }
    }

    pub(super) fn restart(&mut self) {
        let seed = if self.keeps_seed { self.session.sim().seed() } else { fresh_seed() };
        let outcome = self.session.restart(seed);
        self.start_over(outcome);
    }

    pub(super) fn go_to_level(&mut self, request: Request) {
        let outcome = self
            .session
            .switch_to(request, if self.keeps_seed { self.session.sim().seed() } else { fresh_seed() });
        self.start_over(outcome);
    }

    fn start_over(&mut self, outcome: Outcome) {
        (self.paused, self.picked, self.message) = (false, None, None);
        self.unplayed.clear();
        self.begin();
        outcome.unwrap_or_else(|problem| self.fail(problem));
    }

    pub(super) fn rerun(&mut self) {
        let outcome = self.session.rerun(&mut self.unplayed);
        self.paused = self.is_real_time();
        let is_whole = outcome.is_ok();
        self.after(outcome);
        if is_whole {
            self.say(Tone::Good, "Played your commands again under the newest scripts.");
        }
    }

    pub(super) fn ask_for_hint(&mut self) {
        if self.is_real_time() {
            return self.say(Tone::Quiet, "Hints are for turn-based games.");
        }
        if let Some(hint) = self.session.known_hint() {
            return self.give_hint(hint.clone());
        }
        match solve::Start::at(self.session.sim()) {
            Ok(start) if self.hint.is_none() => {
                let progress = Arc::new(Progress::default());
                let shared = progress.clone();
                self.hint = Some((std::thread::spawn(move || solve::hint(&start, &shared)), progress));
                self.say(Tone::Notice, "Thinking…");
            }
            Ok(_) => {}
            Err(problem) => self.say(Tone::Quiet, format!("No hints: {}.", problem.message)),
        }
    }

    fn give_hint(&mut self, hint: Hint) {
        hint.command().into_iter().for_each(|command| self.point_at(command));
        self.say(Tone::Notice, hint.sentence());
        self.session.keep_hint(hint);
    }

    /// Whether a hint or an error is on its way or on screen, which a step would clear.
    pub(super) fn is_advising(&self) -> bool {
        self.hint.is_some() || self.failure.is_some() || self.session.known_hint().is_some()
    }

    fn stop_hint(&mut self) {
        if let Some((_, progress)) = self.hint.take() {
            progress.cancelled.store(true, Ordering::Relaxed);
        }
    }
}
