//! Follows one entity through a run, and notes the line of script behind each change to it.
//!
//! While a trace is on, the functions that scripts call are registered with a wrapper that looks
//! at the entity before and after. Scripts loaded at any other time have no wrapper.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rhai::{Dynamic, Module, NativeCallContext};

use super::engine::{Visible, raise, register};
use crate::base::File;
use crate::script::Runtime;
use crate::script::diagnose::names;
use crate::script::load::helpers;
use crate::script::load::parse::Script;
use crate::world::{Body, EntityId, KindId, Value};

/// A call that a script makes.
#[derive(Debug, Clone)]
pub struct Site {
    pub file: Arc<File>,
    pub line: usize,
    pub function: String,
}

pub type Traced = Option<(KindId, Body, Box<[Value]>)>;

struct Trace {
    entity: EntityId,
    runtime: Weak<Runtime>,
    calls: Vec<Site>,
    last: Traced,
    /// Each new state of the entity, and the call that was running.
    seen: Vec<(Option<Site>, Traced)>,
}

thread_local!(static TRACE: RefCell<Option<Trace>> = const { RefCell::new(None) });

/// Traces an entity in the runs that this thread starts, until it is dropped.
pub struct Tracer(());

impl Tracer {
    pub fn start(entity: EntityId) -> Self {
        TRACE.set(Some(Trace {
            entity,
            runtime: Weak::new(),
            calls: Vec::new(),
            last: None,
            seen: Vec::new(),
        }));
        Self(())
    }

    /// The states since the last call, ending with the present one.
    pub fn take(&self) -> Vec<(Option<Site>, Traced)> {
        with_trace(|trace| {
            trace.look();
            std::mem::take(&mut trace.seen)
        })
        .unwrap_or_default()
    }
}

impl Drop for Tracer {
    fn drop(&mut self) {
        TRACE.take();
    }
}

fn with_trace<T>(work: impl FnOnce(&mut Trace) -> T) -> Option<T> {
    TRACE.with_borrow_mut(|trace| trace.as_mut().map(work))
}

pub fn is_on() -> bool {
    with_trace(|_| ()).is_some()
}

pub fn follow(runtime: &Rc<Runtime>) {
    with_trace(|trace| trace.runtime = Rc::downgrade(runtime));
}

pub fn around<T>(context: Option<NativeCallContext>, call: impl FnOnce() -> T) -> T {
    let site = context.and_then(|context| {
        let file = context.tag()?.read_lock::<Rc<Visible>>()?.file.clone()?;
        Some(Site { file, line: context.call_position().line()?, function: context.fn_name().to_string() })
    });
    let Some(site) = site else { return call() };
    enter(site);
    let result = call();
    leave();
    result
}

pub fn enter(site: Site) {
    with_trace(|trace| {
        trace.look();
        trace.calls.push(site);
    });
}

pub fn leave() {
    with_trace(|trace| {
        trace.look();
        trace.calls.pop();
    });
}

impl Trace {
    fn look(&mut self) {
        let Some(runtime) = self.runtime.upgrade() else { return };
        let world = runtime.world.borrow();
        let slot = world.find(self.entity, 0).filter(|&slot| world.entity(slot).exists());
        let now =
            slot.map(|slot| (world.entity(slot).kind, *world.body(slot), world.entity(slot).fields.clone()));
        if now != self.last {
            let game = &runtime.catalog().scripts[runtime.catalog().game];
            self.seen.push((self.responsible(game).cloned(), now.clone()));
            self.last = now;
        }
    }

    /// The innermost call. What the game does inside a helper counts for the kind that called it.
    fn responsible(&self, game: &Script) -> Option<&Site> {
        let is_the_games = |site: &Site| Arc::ptr_eq(&site.file, &game.source.file);
        let caller = self.calls.iter().rfind(|site| !is_the_games(site));
        caller.filter(|site| game.named(&site.function).is_some()).or(self.calls.last())
    }
}

/// The game's helpers as native functions, which unlike their stand-ins know the caller's line.
/// A helper that shares a name with one of Rhai's own has to keep its stand-in, in order to win.
pub fn add_helpers(game: &Script, stand_ins: &mut rhai::AST) -> Module {
    let mut module = Module::new();
    let can_be_native = |name: &str| !names::is_language_function(name) && !is_mixed(game, name);
    stand_ins.retain_functions(|_, _, name, _| !can_be_native(name));
    let shared = game
        .functions
        .iter()
        .enumerate()
        .filter(|(_, function)| helpers::is_helper(function) && can_be_native(&function.name));
    for (index, function) in shared {
        let subjects = usize::from(game.is_method(function));
        register(
            &mut module,
            &function.name,
            &vec![TypeId::of::<Dynamic>(); subjects + function.params.len()],
            move |args| {
                let Some(runtime) = with_trace(|trace| trace.runtime.upgrade()).flatten() else {
                    return Ok(Dynamic::UNIT);
                };
                let (this, rest) = args.split_at_mut(subjects);
                let values = rest.iter().map(|value| value.flatten_clone()).collect();
                raise(
                    &runtime.meter,
                    helpers::call_helper(&runtime, index, this.first_mut().map(|this| &mut **this), values),
                )
            },
        );
    }
    module
}

/// Whether a name is both a method and a plain function, which native functions cannot tell apart.
fn is_mixed(game: &Script, name: &str) -> bool {
    let mut sorts = game
        .functions
        .iter()
        .filter(|function| function.name == name)
        .map(|function| game.is_method(function));
    sorts.next().is_some_and(|first| sorts.any(|other| other != first))
}
