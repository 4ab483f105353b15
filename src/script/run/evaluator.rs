//! Runs code in Rhai's own evaluator. Each file has frames of its own, so its names stay its own.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{
    Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, GlobalRuntimeState, ImmutableString, Module,
    Scope,
};

use super::engine;
use crate::base::{Outcome, limits};
use crate::script::compile::Home;
use crate::script::load::helpers;
use crate::script::sandbox::guards;
use crate::script::vm::Raised;
use crate::script::{Datum, Runtime, Script, verbs};

/// What Rhai needs for one call. Reusing it keeps the functions that it has already looked up.
pub struct Frame {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

/// Holds a share of the native stack until it is dropped.
pub struct Room<'a>(&'a Cell<usize>, usize);

impl Drop for Room<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() + self.1);
    }
}

pub type Variables = Vec<(ImmutableString, Datum)>;

impl Runtime {
    /// Built when first needed, which for most runs is never.
    fn engine(&self, script: &Script) -> &Engine {
        let uses_power = script.uses_power();
        self.engines[usize::from(uses_power)].get_or_init(|| {
            let mut module = Module::new();
            guards::register_all(&mut module, &self.meter, &self.itself);
            helpers::register_all(&mut module, &self.itself);
            verbs::register_all(&mut module, &self.itself, self.extra_verbs);
            let mut engine = engine::build(&Rc::new(module), &self.meter, &self.itself);
            // Rhai's fast `**` calls the platform's `pow`.
            engine.set_fast_operators(!uses_power);
            engine
        })
    }

    fn new_frame(&self, home: Home) -> Box<Frame> {
        let script = home.script;
        let mut global = self.engine(script).new_global_runtime_state();
        global.lib.extend(self.loaded().into_iter().flat_map(|catalog| catalog.modules_for(self, script)));
        global.lib.push(script.ast.shared_lib().clone());
        script.links.add_to(&mut global);
        global.tag = Dynamic::from(home.unit.visible.clone());
        let mut caches = Caches::new();
        // Rhai drops any cache that was made inside a block, so make one outside.
        caches.push_fn_resolution_cache();
        Box::new(Frame { global, caches, scope: Scope::new() })
    }

    /// `level` is how many calls of the file are under way already.
    pub fn with_frame(
        &self,
        home: Home,
        level: usize,
        this: Option<&mut Dynamic>,
        work: &mut dyn FnMut(&mut EvalContext) -> Raised<Dynamic>,
    ) -> Raised<Dynamic> {
        let idle = home.unit.idle_frames.borrow_mut().pop();
        let mut frame = idle.unwrap_or_else(|| self.new_frame(home));
        let Frame { global, caches, scope } = &mut *frame;
        global.level = limits::CALL_DEPTH - (limits::CALL_DEPTH - level).min(limits::UNCOMPILED_DEPTH);
        let outcome = work(&mut EvalContext::new(self.engine(home.script), global, caches, scope, this));
        frame.scope.clear();
        home.unit.idle_frames.borrow_mut().push(frame);
        outcome
    }

    #[inline(always)]
    pub fn room(&self, share: usize) -> Outcome<Room<'_>> {
        let left = self.native_room.get().checked_sub(share).ok_or_else(super::call::out_of_room)?;
        self.native_room.set(left);
        Ok(Room(&self.native_room, share))
    }

    /// Rhai's evaluator takes far more of the native stack than the machine does.
    pub fn room_for_rhai(&self) -> Outcome<Room<'_>> {
        self.room(limits::UNCOMPILED_SHARE)
    }

    /// Runs statements that start with some variables, and leaves them all there if `keeps_them`.
    #[cold]
    pub(super) fn evaluate_block(
        &self,
        home: Home,
        block: &Expr,
        this: Option<&mut Datum>,
        variables: &mut Variables,
        keeps_them: bool,
    ) -> Raised<Datum> {
        fn raise<T>(runtime: &Runtime, outcome: Outcome<T>) -> Raised<T> {
            engine::raise(&runtime.meter, outcome)
        }
        let _room = raise(self, self.room_for_rhai())?;
        let mut own = raise(self, this.as_ref().map(|this| this.export()).transpose())?;
        let outcome = self.with_frame(home, 0, own.as_mut(), &mut |context| {
            for (name, value) in variables.drain(..) {
                context.scope_mut().push_dynamic(name, raise(self, value.export())?);
            }
            #[allow(deprecated, reason = "Rhai marks its low-level calls so; the version is locked")]
            let value =
                context.eval_expression_tree_raw(&block.into(), false).or_else(|error| match *error {
                    EvalAltResult::Return(value, _) | EvalAltResult::Exit(value, _) => Ok(value),
                    _ => Err(error),
                })?;
            for (name, _, value) in context.scope().iter_raw().filter(|_| keeps_them) {
                variables.push((name.into(), raise(self, Datum::import(value))?));
            }
            variables.reverse();
            Ok(value)
        });
        if let Some((this, own)) = this.zip(own) {
            *this = raise(self, Datum::import(&own))?;
        }
        raise(self, Datum::import(&outcome?))
    }
}
