//! One run's scripts together with the world that they act on.

use std::cell::{Cell, OnceCell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicBool, Ordering};

use rhai::Engine;
use rustc_hash::FxHashMap;

use super::engine;
use super::fields::Field;
use crate::base::{File, Outcome, Problem, limits};
use crate::script::load::parse::{Function, Script};
use crate::script::sandbox::meter::Meter;
use crate::script::verbs::{Tester, Verb};
use crate::script::vm::{Memory, Tracing};
use crate::script::{Catalog, Datum, Origin, Output, Override, Source};
use crate::world::{Board, Edit, EntityId, KindId, Layout, Slot, Spot, Value, World};

/// What `this` is in a hook.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Entity(Slot),
    State(KindId),
}

impl Subject {
    #[inline(always)]
    pub fn kind(self, world: &World) -> KindId {
        match self {
            Self::Entity(slot) => world.entity(slot).kind,
            Self::State(kind) => kind,
        }
    }

    #[inline(always)]
    pub fn set(self, world: &mut World, field: usize, value: Value) {
        match self {
            Self::Entity(slot) => world.set_field(slot, field, value),
            Self::State(kind) => world.set_state(kind, field, value),
        }
    }

    pub fn edit(self, world: &mut World, field: usize, path: &[Spot], edit: Edit) {
        let (Self::Entity(owner) | Self::State(owner)) = self;
        world.edit(matches!(self, Self::State(_)), owner, field, path, edit);
    }

    #[inline(always)]
    pub fn fields(self, world: &World) -> &[Value] {
        match self {
            Self::Entity(slot) => &world.entity(slot).fields,
            Self::State(kind) => world.state(kind),
        }
    }
}

static IS_COMPILER_OFF: AtomicBool = AtomicBool::new(false);

/// Leaves every script of this process to Rhai's evaluator, which is the reference.
pub fn switch_compiler_off() {
    IS_COMPILER_OFF.store(true, Ordering::Relaxed);
}

#[cfg(test)]
thread_local!(pub static IS_COMPILER_OFF_HERE: Cell<bool> = const { Cell::new(false) });

fn compiles() -> bool {
    #[cfg(test)]
    if IS_COMPILER_OFF_HERE.get() {
        return false;
    }
    !IS_COMPILER_OFF.load(Ordering::Relaxed)
}

/// No borrow of `world` may be held across a call into a script.
pub struct Runtime {
    pub world: RefCell<World>,
    pub output: Rc<RefCell<Output>>,
    /// The spawn rules that run, in order.
    pub spawn_rules: RefCell<Vec<KindId>>,
    pub tester: Rc<dyn Tester>,
    pub extra_verbs: &'static [Verb],
    pub meter: Rc<Meter>,
    /// Hooks inside each other.
    pub depth: Cell<usize>,
    /// The entities whose `on_change` is running.
    pub watching: RefCell<Vec<Slot>>,
    pub profile: RefCell<Option<super::profile::Profile>>,
    pub diagnosis: crate::script::diagnose::Diagnosis,
    pub(in crate::script) tracing: Tracing,
    /// Whether a profile, a line tracer or `why` is to hear of each call.
    pub(in crate::script) is_watched: Cell<bool>,
    pub(in crate::script) compiles: bool,
    #[allow(clippy::vec_box, reason = "each moves in and out at every hook")]
    pub(in crate::script) memories: RefCell<Vec<Box<Memory>>>,
    /// How many more hooks inside each other the native stack has room for.
    pub(in crate::script) native_room: Cell<usize>,
    /// Rhai's evaluator, for files without `**` and for those with it.
    pub(super) engines: [OnceCell<Engine>; 2],
    pub(super) fields: RefCell<FxHashMap<String, Field>>,
    pub(in crate::script) itself: Weak<Self>,
    catalog: OnceCell<Catalog>,
}

impl Runtime {
    /// Loads scripts, given in search order, over an empty board.
    pub fn load(
        sources: &[Source],
        overrides: &[Override],
        extra_verbs: &'static [Verb],
        tester: Rc<dyn Tester>,
    ) -> Outcome<Rc<Self>> {
        let (meter, output) = (Rc::new(Meter::default()), Rc::default());
        let board = Board { layout: Layout::Grid, width: 1, height: 1 };
        let runtime = Rc::new_cyclic(|weak| Self {
            world: RefCell::new(World::new([].into(), board, 0)),
            tracing: Tracing::default(),
            is_watched: super::trace::is_on().into(),
            compiles: compiles(),
            memories: RefCell::default(),
            native_room: if cfg!(target_family = "wasm") { limits::BROWSER_DEPTH } else { usize::MAX }.into(),
            engines: Default::default(),
            fields: RefCell::default(),
            itself: weak.clone(),
            output,
            spawn_rules: RefCell::default(),
            tester,
            extra_verbs,
            meter,
            profile: RefCell::default(),
            diagnosis: Default::default(),
            depth: Cell::new(0),
            watching: RefCell::default(),
            catalog: OnceCell::new(),
        });
        let catalog = Catalog::load(&runtime, &Rc::downgrade(&runtime), sources, overrides)?;
        runtime.world.replace(World::new(catalog.kinds.clone(), board, 0));
        runtime.catalog.get_or_init(|| catalog);
        super::trace::follow(&runtime);
        Ok(runtime)
    }

    #[inline]
    pub fn loaded(&self) -> Option<&Catalog> {
        self.catalog.get()
    }

    /// The catalog, or the error for a verb that is called from the top of a file.
    #[inline]
    pub fn playing(&self) -> Outcome<&Catalog> {
        self.loaded().ok_or_else(|| {
            Problem::script("the top of a file runs before there is a board, so it cannot use this")
                .fix("move it into a hook, such as `fn on_add()`")
        })
    }

    pub fn catalog(&self) -> &Catalog {
        self.loaded().expect("verbs check that the scripts are loaded")
    }

    /// Runs `work` under the limits. A panic inside Rhai becomes an error.
    pub fn metered<T>(&self, lasts: bool, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let (depth, watching) = (self.depth.get(), self.watching.borrow().len());
        self.meter.begin();
        let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            self.depth.set(depth);
            self.watching.borrow_mut().truncate(watching);
            let reason =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(Problem::script(format!(
                "the script engine could not go on: {}",
                reason.unwrap_or("no reason given")
            )))
        });
        let outcome = outcome.and_then(|value| self.meter.stopped().map_or(Ok(value), Err));
        self.meter.end(lasts);
        outcome
    }

    /// Runs one step. If it fails, the world is as it was before.
    pub fn step<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let outcome = self.metered(true, || {
            self.world.borrow_mut().commit();
            match self.depth.get() {
                0 => self.output.borrow_mut().clear(),
                // A test's prints stay while its commands run.
                _ => self.output.borrow_mut().effects.clear(),
            }
            let value = work()?;
            self.meter.stopped().map_or(Ok(()), Err)?;
            self.world.borrow_mut().commit();
            Ok(value)
        });
        if outcome.is_err() {
            self.world.borrow_mut().roll_back();
            self.output.borrow_mut().effects.clear();
        }
        outcome.map_err(|problem| self.with_cause(problem))
    }

    /// Runs scripts only for their answer. Whatever they change or print is dropped.
    pub fn peek<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        self.world.borrow_mut().commit();
        let output = self.output.take();
        let outcome = self.metered(false, work);
        self.world.borrow_mut().roll_back();
        self.output.replace(output);
        outcome
    }

    /// Counts work that the host does for a script.
    #[inline(always)]
    pub fn charge(&self, work: usize) -> Outcome {
        self.meter.charge(work)
    }

    /// The bytes that the run's steps have left behind, which go with a saved world.
    pub fn kept_bytes(&self) -> &Cell<isize> {
        &self.meter.kept
    }

    #[inline]
    pub fn handle(&self, slot: Slot) -> Datum {
        Datum::Entity(slot as u32, self.world.borrow().entity(slot).id)
    }

    pub fn handles(&self, slots: impl IntoIterator<Item = Slot>) -> Outcome<Datum> {
        let (slots, world) = (slots.into_iter(), self.world.borrow());
        let mut handles = Vec::with_capacity(slots.size_hint().0);
        slots.for_each(|slot| handles.push(Datum::Entity(slot as u32, world.entity(slot).id)));
        drop(world);
        self.charge(handles.len())?;
        Ok(handles.into())
    }

    #[inline]
    pub fn slot_of(&self, guess: u32, id: EntityId) -> Outcome<Slot> {
        self.world.borrow().find(id, guess as Slot).ok_or_else(|| {
            Problem::script(format!("entity {id} was removed in an earlier step"))
                .fix("ask `.exists()` before using an entity that you kept")
        })
    }

    #[inline]
    pub fn subject_of(&self, value: &Datum) -> Outcome<Subject> {
        match *value {
            Datum::Entity(guess, id) => self.slot_of(guess, id).map(Subject::Entity),
            Datum::State(kind) => Ok(Subject::State(kind)),
            _ => Err(Problem::script(format!("this needs an entity, not {}", value.sort()))),
        }
    }

    pub fn call_on(
        &self,
        subject: Subject,
        function: &Function,
        args: impl IntoIterator<Item = Datum>,
    ) -> Outcome<Datum> {
        let script = &self.catalog().scripts[subject.kind(&self.world.borrow())];
        self.call_in(script, subject, function, args)
    }

    /// The same for a function that may be in the game's test file.
    pub fn call_in(
        &self,
        script: &Script,
        subject: Subject,
        function: &Function,
        args: impl IntoIterator<Item = Datum>,
    ) -> Outcome<Datum> {
        let mut this = match subject {
            Subject::Entity(slot) => self.handle(slot),
            Subject::State(kind) => Datum::State(kind),
        };
        self.call_function(script, function, Some(&mut this), args)
    }

    /// Runs a hook if the subject's file has it.
    pub fn hook(&self, subject: Subject, name: &str, args: &[Value]) -> Outcome<Option<Datum>> {
        let script = &self.catalog().scripts[subject.kind(&self.world.borrow())];
        let function = script.function(name, args.len());
        function.map(|function| self.call_on(subject, function, args.iter().map(Datum::from))).transpose()
    }

    /// Runs a hook for what it does. Returns whether the file has it.
    pub fn tell(&self, subject: Subject, name: &str, args: &[Value]) -> Outcome<bool> {
        Ok(self.hook(subject, name, args)?.is_some())
    }

    /// Runs a hook, if the file has it, and reads its answer. Any error points at the hook.
    pub fn ask<T>(
        &self,
        subject: Subject,
        name: &str,
        args: &[Value],
        read: impl FnOnce(Value) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let kind = subject.kind(&self.world.borrow());
        let Some((script, hook)) = self.hook_of(kind, name, args.len())? else { return Ok(None) };
        let answer = self.call_in(script, subject, hook, args.iter().map(Datum::from))?;
        let at_hook = |problem: Problem| problem.at(script.place_of(hook));
        answer.to_value_within(limits::STEP_MEMORY).and_then(read).map(Some).map_err(at_hook)
    }

    /// Calls a test. It has a `this` only in a script without entities.
    pub fn call_test(&self, kind: KindId, script: &Script, test: &Function) -> Outcome {
        let mut this = (!self.catalog().kinds[kind].has_entities).then_some(Datum::State(kind));
        let answer = self.call_function(script, test, this.as_mut(), [])?;
        if matches!(answer, Datum::Bool(false)) { self.judge_false(script, test) } else { Ok(()) }
    }

    pub fn game(&self) -> Subject {
        Subject::State(self.catalog().game)
    }

    /// Runs loose code with the game's helpers in view, and returns its value as `print` shows it.
    pub fn evaluate_line(&self, name: &str, code: &str) -> Outcome<Option<String>> {
        let source = Source::new("", File::new(name, code), Origin::With);
        let (script, game) = (Script::parse(&engine::parser(), &source)?, self.catalog().game);
        let value =
            self.run_loose(&script, self.catalog().scripts[game].visible.clone(), &mut Datum::State(game))?;
        Ok((!value.is_nothing()).then(|| self.describe(&value, limits::VALUE_BYTES)))
    }
}
