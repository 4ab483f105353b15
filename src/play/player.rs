//! A live game: it takes input, lets ticks pass, and keeps what is on screen in step with the run.

use super::console::Console;
use super::held::Held;
use super::hints::{self, Thinking};
use super::inspect::Inspector;
use super::{Input, Session, Stepper};
use crate::base::{Cause, Outcome, Problem};
use crate::picture::{Hud, MenuItem, Show, Tone};
use crate::script::Origin;
use crate::sim::{Program, Step};
use crate::study::solve::Start;
use crate::world::{Cell, Random, Status};

/// How long a replay shows each turn of a turn-based game.
const TURN_SECONDS: f64 = 1.2;
/// The least time between a bot's turns. It also waits for each animation.
const BOT_TURN_SECONDS: f64 = 0.3;
/// The longest wait for the first tick after a pause.
const RESUME_SECONDS: f64 = 0.3;
/// How long a passing message stays in a real-time game.
const MESSAGE_SECONDS: f64 = 4.0;
/// Seeds that the game picks are short, so as to be easy to read off the screen and type again.
const SEEDS: i64 = 100_000;

pub(super) enum Mode {
    Playing,
    /// Scrolled down by this many lines.
    Help(usize),
    Console,
    Inspecting(Inspector),
    Stepping(Box<Stepper>),
}

/// What the player has asked for that only a front end can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    Leave,
    /// Answered with [`Player::go_to`].
    NextLevel,
}

pub struct Player {
    pub session: Session,
    /// The name of the level that is offered after a win. The front end knows it.
    pub next_level: Option<String>,
    pub wish: Option<Wish>,
    /// Starts the search for a hint. Unless this is replaced, each update searches a slice.
    pub think: fn(Start) -> Thinking,
    pub show: Show,
    pub(super) mode: Mode,
    pub(super) paused: bool,
    /// The parts of the screen that change only when the run does.
    pub(super) hud: Hud,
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
    /// Warnings that the player has put away, by their words.
    pub(super) dismissed: Vec<String>,
    pub(super) log_rows: usize,
    pub(super) thinking: Option<Thinking>,
    /// Where a restart's seed comes from. Without it, a restart keeps the seed.
    seeds: Option<Random>,
    pub(super) now: f64,
    next_tick: f64,
    /// Whether anything on screen has changed since the last update.
    is_stale: bool,
}

impl Player {
    /// A restart keeps the seed, until [`Player::vary_seeds`]. A run that is under way starts paused.
    pub fn new(session: Session, now: f64) -> Self {
        let sim = session.sim();
        let mut player = Self {
            next_level: None,
            wish: None,
            think: hints::in_slices,
            mode: Mode::Playing,
            paused: sim.tick() > 0 && sim.rules().ticks_per_second.is_some(),
            show: Show::new(sim.scene()),
            hud: Hud::default(),
            cursor: (0, 0),
            picked: None,
            selected: 0,
            held: Held::default(),
            pointing: None,
            console: Console::default(),
            message: None,
            failure: None,
            dismissed: Vec::new(),
            log_rows: 3,
            thinking: None,
            seeds: None,
            now,
            next_tick: now,
            is_stale: true,
            session,
        };
        player.begin();
        player
    }

    /// A seed for a run that nobody gave one, from any number that is hard to foresee.
    pub fn seed_from(chance: u64) -> u64 {
        chance % SEEDS as u64
    }

    /// Gives each restart a new seed.
    pub fn vary_seeds(&mut self, chance: u64) {
        self.seeds = Some(Random::new(chance));
    }

    /// The seed for a restart, or for the next level.
    pub fn next_seed(&mut self) -> u64 {
        self.seeds.as_mut().map_or(self.session.sim().seed(), |seeds| seeds.whole(0, SEEDS - 1) as u64)
    }

    /// Says that the front end reports the release of every key, so that none need be guessed.
    pub fn expect_releases(&mut self) {
        self.held.expect_all_releases();
    }

    pub fn input(&mut self, input: Input, now: f64) {
        self.pass_time(now);
        match input {
            Input::Press(key) => self.press(key),
            Input::Release(key) => key.name().into_iter().for_each(|name| self.held.release(&name)),
            Input::Pointer(pointer) => self.point(pointer),
            Input::Blur => self.held.clear(),
            Input::Act(action) => self.act(action),
        }
        self.is_stale = true;
    }

    /// Lets time pass, by one tick at most. Returns whether there is anything new to draw.
    pub fn update(&mut self, now: f64) -> bool {
        self.is_stale |= self.show.is_moving(self.now);
        self.pass_time(now);
        if self.is_ticking() && now >= self.next_tick {
            // A slow machine plays slowly, and never in a rush to catch up.
            self.next_tick = (self.next_tick + self.tick_seconds()).max(now + self.tick_seconds() / 2.0);
            self.tick();
        }
        self.think_on();
        if let Some(notice) = self.session.notices.pop() {
            self.say(Tone::Notice, format!("{}. {}", notice.brief(), notice.notes.join(" ")));
        }
        let expires = self.is_ticking();
        self.is_stale |= self.message.take_if(|said| expires && now > said.2 + MESSAGE_SECONDS).is_some();
        self.show.advance(now);
        std::mem::take(&mut self.is_stale)
    }

    /// When the next update is due, which is at once while anything moves. `None` if only input
    /// can change anything.
    pub fn next_update(&self) -> Option<f64> {
        let is_busy =
            self.show.is_moving(self.now) || self.thinking.is_some() || !self.session.notices.is_empty();
        if is_busy || self.is_stale { Some(self.now) } else { self.next_tick() }
    }

    pub fn next_tick(&self) -> Option<f64> {
        self.is_ticking().then_some(self.next_tick)
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Takes in saved files, as [`Session::reload`] does.
    pub fn reload(&mut self, program: Option<Program>, problems: Vec<Problem>) {
        let changed = self.session.reload(program, problems);
        if matches!(self.mode, Mode::Stepping(_)) {
            self.mode = Mode::Playing;
        }
        self.jump();
        if !changed.is_empty() {
            let has_past = self.session.timeline.position() > 0;
            let replays = if has_past { " R plays your commands again, and r restarts." } else { "" };
            self.say(Tone::Good, format!("Reloaded {changed}.{replays}"));
        }
    }

    /// Moves on to another run, or shows why it could not start. Returns the one that is left.
    pub fn go_to(&mut self, session: Outcome<Session>) -> Option<Session> {
        let session = session.map_err(|problem| self.fail(problem)).ok()?;
        let left = std::mem::replace(&mut self.session, session);
        self.next_level = None;
        self.start_over();
        Some(left)
    }

    pub(super) fn start_over(&mut self) {
        (self.paused, self.picked, self.message) = (false, None, None);
        self.begin();
    }

    fn begin(&mut self) {
        let board = self.session.sim().world().board();
        self.cursor = if board.height == 1 { (0, 0) } else { (board.width / 2, board.height / 2) };
        self.jump();
        self.next_tick = self.now + self.tick_seconds();
        let announcements = self.session.announcements();
        if !announcements.is_empty() {
            self.say(Tone::Notice, announcements.join(". "));
        }
    }

    fn pass_time(&mut self, now: f64) {
        self.now = now;
        if !self.is_ticking() {
            self.next_tick = now + self.tick_seconds().min(RESUME_SECONDS);
        }
    }

    pub(super) fn is_real_time(&self) -> bool {
        self.session.sim().rules().ticks_per_second.is_some()
    }

    /// Whether the run goes on by itself, and so can be paused.
    pub(super) fn runs_by_itself(&self) -> bool {
        self.is_real_time() || self.session.is_replay() || self.session.has_bot()
    }

    fn tick_seconds(&self) -> f64 {
        let turn = if self.session.has_bot() { BOT_TURN_SECONDS } else { TURN_SECONDS };
        self.session.sim().rules().ticks_per_second.map_or(turn, |rate| 1.0 / f64::from(rate))
    }

    fn is_ticking(&self) -> bool {
        let has_more = match self.session.is_replay() {
            true => self.session.is_in_the_past(),
            false => self.runs_by_itself() && self.session.sim().status() == Status::Playing,
        };
        has_more && !self.paused && matches!(self.mode, Mode::Playing)
    }

    fn tick(&mut self) {
        if self.session.is_replay() {
            return self.step_forward();
        }
        let pointing = self.pointing.take();
        for command in pointing.into_iter().chain(self.held_commands()) {
            self.step(Step::Command(command));
        }
        let is_mid_turn = !self.is_real_time() && self.show.is_telling_story(self.now);
        if !self.paused && !is_mid_turn && self.session.sim().status() == Status::Playing {
            self.take_tick();
        }
    }

    /// A new tick, which a bot plays if there is one.
    pub(super) fn take_tick(&mut self) {
        if !self.session.has_bot() {
            return self.step(Step::Tick);
        }
        let until = self.session.sim().tick() + 1;
        loop {
            match self.session.let_bot_step(until) {
                Ok(Some(step)) => self.follow_and_tell(&step),
                Ok(None) => return,
                Err(problem) => {
                    self.paused = true;
                    return self.fail(problem);
                }
            }
        }
    }

    /// Animates a step that somebody else chose, and in a turn-based game shows which.
    pub(super) fn follow_and_tell(&mut self, step: &Step) {
        self.follow(step);
        if let (Step::Command(command), false) = (step, self.is_real_time()) {
            self.point_at(command);
            self.say(Tone::Notice, crate::base::text::printable(command));
        }
    }

    pub(super) fn say(&mut self, tone: Tone, text: impl Into<String>) {
        (self.message, self.is_stale) = (Some((tone, text.into(), self.now)), true);
    }

    /// A refusal is a passing message. An error pauses the game and stays on screen.
    pub(super) fn fail(&mut self, problem: Problem) {
        if problem.cause == Cause::Refused {
            let mut text = problem.brief();
            text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            return self.say(Tone::Bad, text);
        }
        self.paused = self.runs_by_itself();
        self.held.clear();
        (self.failure, self.is_stale) = (Some(problem), true);
    }

    pub(super) fn step(&mut self, step: Step) {
        match self.session.step(&step) {
            Ok(()) => self.follow(&step),
            Err(problem) => self.fail(problem),
        }
    }

    /// Animates the step that the run has just taken.
    fn follow(&mut self, step: &Step) {
        self.show.follow(self.session.sim(), step, self.now);
        if !self.is_real_time() {
            self.message = None;
        }
        self.changed();
    }

    /// Shows the run as it now is, and the failure, if any, of what brought it there.
    pub(super) fn after(&mut self, outcome: Outcome) {
        self.message = None;
        self.jump();
        outcome.unwrap_or_else(|problem| self.fail(problem));
    }

    /// Shows the present with no animation.
    pub(super) fn jump(&mut self) {
        self.show = Show::new(self.session.sim().scene());
        self.changed();
    }

    fn changed(&mut self) {
        let sim = self.session.sim();
        let chosen = self.hud.menu.get(self.selected).map(|item| item.name.clone());
        self.hud = Hud::of(sim);
        let first = |is_wanted: &dyn Fn(&MenuItem) -> bool| {
            self.hud.menu.iter().position(|item| is_wanted(item) && item.uses_left != Some(0))
        };
        let origin =
            |item: &MenuItem| sim.catalog().lookup(&item.name).map(|kind| sim.catalog().origin(kind));
        self.selected = first(&|item| Some(&item.name) == chosen.as_ref())
            .or_else(|| first(&|item| origin(item) == Some(Origin::With)))
            .or_else(|| first(&|_| true))
            .unwrap_or(0);
        let board = sim.world().board();
        self.cursor = (self.cursor.0.min(board.width - 1), self.cursor.1.min(board.height - 1));
        self.picked.take_if(|(_, cell)| !board.contains(*cell));
        (self.failure, self.thinking, self.is_stale) = (None, None, true);
        if let Mode::Inspecting(inspector) = &mut self.mode {
            inspector.refresh(&self.session.timeline);
        }
    }
}
