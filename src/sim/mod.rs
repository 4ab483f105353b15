//! A run: scripts, a level and a seed, moved on by commands and ticks and by nothing else.

mod bot;
mod command;
mod fingerprint;
mod level;
mod scene;
mod setup;
pub mod sight;
mod state;
mod step;
mod testing;
mod timeline;
pub mod trial;
mod warnings;

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

pub use bot::Bot;
pub use command::{Button, Command, Param};
pub use fingerprint::{Detail, differences, fingerprint, named_fields};
pub use level::{Contents, Level, Placement, Row};
pub use scene::{Figure, Inset, Scene, UNDRAWN};
pub use setup::{Backdrop, Rules};
pub use step::{Step, Steps, split_commands};
pub use testing::{TEST_VERBS, TestFailure};
pub use timeline::{Event, Timeline};

use crate::base::{Outcome, Problem};
use crate::script::{Catalog, Output, Runtime, Source};
use crate::world::{Status, Value, World};

/// Everything that a run is made from, apart from its seed and commands.
#[derive(Debug, Clone, PartialEq)]
pub struct Program {
    pub game: String,
    /// In search order, one for each name.
    pub sources: Vec<Source>,
    pub level: Level,
}

impl Program {
    /// The level's title, or else its file's name without any number or ending.
    pub fn level_name(&self) -> String {
        let file = self.level.file.name.rsplit(['/', '\\']).next().unwrap_or("");
        let stem = file.split('.').next().unwrap_or(file);
        let short = stem
            .split_once('-')
            .filter(|(order, _)| order.parse::<u64>().is_ok())
            .map_or(stem, |(_, name)| name);
        self.level.title.clone().unwrap_or_else(|| crate::base::text::printable(short))
    }
}

/// Plays commands, for a sim and for the verbs of its tests.
#[derive(Default)]
struct Driver {
    commands: RefCell<Rc<[Command]>>,
    real_time: Cell<bool>,
    in_step: Cell<bool>,
    test: RefCell<Option<testing::TestLog>>,
}

/// A run's state at one moment. It can go to another thread, and into any sim of the same program.
#[derive(Debug, Clone)]
pub struct Snapshot {
    pub world: World,
    kept_bytes: isize,
}

pub struct Sim {
    program: Arc<Program>,
    seed: u64,
    rules: Rules,
    runtime: Rc<Runtime>,
    driver: Rc<Driver>,
}

impl Sim {
    /// Loads the scripts and sets up the level.
    pub fn start(program: Arc<Program>, seed: u64) -> Outcome<Self> {
        let mut sim = Self::load(program, seed)?;
        sim.set_up()?;
        Ok(sim)
    }

    /// Puts the level on the board, as it is at tick 0.
    pub fn set_up(&mut self) -> Outcome {
        self.fill_board()?;
        self.read_commands()
    }

    /// The part of setting up that is a step of the run.
    pub fn fill_board(&mut self) -> Outcome {
        self.runtime.kept_bytes().set(0);
        setup::fill_board(self)
    }

    /// Loads the scripts, and leaves the board empty.
    pub fn load(program: Arc<Program>, seed: u64) -> Outcome<Self> {
        let driver = Rc::new(Driver::default());
        let runtime = Runtime::load(&program.sources, &program.level.overrides, TEST_VERBS, driver.clone())?;
        let rules = Rules::read(runtime.catalog())?;
        driver.real_time.set(rules.ticks_per_second.is_some());
        runtime.spawn_rules.replace(setup::spawn_rules(runtime.catalog(), &program.level)?);
        Ok(Self { program, seed, rules, runtime, driver })
    }

    /// This run, as it stands, under other scripts or settings.
    pub fn under(&self, program: Arc<Program>) -> Outcome<Self> {
        let sim = Self::load(program, self.seed)?;
        if sim.rules.layout != self.rules.layout {
            return Err(
                Problem::script("the board has changed its layout").fix("restart to play on the new one")
            );
        }
        sim.runtime.world.replace(self.world().under(sim.catalog().kinds.clone()));
        sim.read_commands()?;
        Ok(sim)
    }

    /// Asks the game for its commands, which it is taken to keep until the scripts change.
    pub fn read_commands(&self) -> Outcome {
        let runtime = &self.runtime;
        let read = |answer| command::read_all(&answer, self.catalog());
        let commands = runtime.peek(|| runtime.ask(runtime.game(), "commands", &[], read))?;
        self.driver.commands.replace(commands.unwrap_or_default().into());
        Ok(())
    }

    /// Takes one step. If it fails, nothing has changed.
    pub fn step(&mut self, step: &Step) -> Outcome {
        self.driver.take(&self.runtime, step)
    }

    /// Plays one command, which for `wait` is many steps. `after` sees each step, taken or failed.
    pub fn play(&mut self, command: &str, mut after: impl FnMut(&Self, &Step, bool)) -> Outcome {
        let mut steps = Steps::of(command)?;
        while let Some(step) = steps.next(self.status()) {
            let outcome = self.step(step);
            after(self, step, outcome.is_ok());
            outcome?;
        }
        Ok(())
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn catalog(&self) -> &Catalog {
        self.runtime.catalog()
    }

    pub fn commands(&self) -> Rc<[Command]> {
        self.driver.commands.borrow().clone()
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.runtime.world.borrow()
    }

    pub fn status(&self) -> Status {
        self.world().header.status
    }

    pub fn tick(&self) -> u64 {
        self.world().header.tick
    }

    /// What the last step printed and showed.
    pub fn output(&self) -> Ref<'_, Output> {
        self.runtime.output.borrow()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { world: self.world().clone(), kept_bytes: self.runtime.kept_bytes().get() }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.swap(snapshot.clone());
    }

    /// Takes on a state, and returns the one that it had.
    pub fn swap(&mut self, snapshot: Snapshot) -> Snapshot {
        Snapshot {
            world: self.runtime.world.replace(snapshot.world),
            kept_bytes: self.runtime.kept_bytes().replace(snapshot.kept_bytes),
        }
    }

    pub fn start_profile(&self) {
        self.runtime.start_profile();
    }

    /// What each script function has cost since `start_profile`, the costliest first.
    pub fn costs(&self) -> Vec<crate::script::Cost> {
        self.runtime.costs()
    }

    /// A line for each function that is not compiled, with the reason.
    pub fn uncompiled(&self) -> Vec<String> {
        self.runtime.all_uncompiled()
    }

    /// Call it before `set_up`, since code that is compiled earlier reports no lines.
    pub fn trace_lines(&self, listener: crate::script::Listener) {
        self.runtime.trace_lines(listener);
    }

    pub fn has_spawn_rules(&self) -> bool {
        !self.runtime.spawn_rules.borrow().is_empty()
    }

    /// From 1 to 3 for a win, on a level that has a par.
    pub fn stars(&self) -> Option<usize> {
        let par = self
            .program
            .level
            .par
            .filter(|_| self.status() == Status::Won && self.rules.ticks_per_second.is_none())?;
        Some(match self.tick().saturating_sub(par.into()) {
            0 => 3,
            1 | 2 => 2,
            _ => 1,
        })
    }

    /// Asks one of the game's hooks, if it has it, and leaves the run as it was.
    pub fn ask<T>(
        &self,
        hook: &str,
        args: &[Value],
        read: impl FnOnce(Value) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        self.runtime.peek(|| self.runtime.ask(self.runtime.game(), hook, args, read))
    }

    /// The commands that the game says can be played now.
    pub fn legal_commands(&self) -> Outcome<Option<Vec<String>>> {
        self.ask("legal_commands", &[], scene::lines)
    }
}
