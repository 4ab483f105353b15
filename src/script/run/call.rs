//! Calls into a script. Each file runs in frames of its own, so its names stay its own.

use std::rc::Rc;

use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, Expr, GlobalRuntimeState, Scope};

use super::engine::Visible;
use crate::base::text::grouped;
use crate::base::{Outcome, Problem, limits};
use crate::script::diagnose::explain;
use crate::script::load::parse::{Function, Script};
use crate::script::{Datum, Runtime};

/// What Rhai needs for one call. Reusing it keeps the functions that it has already looked up.
pub struct Frame {
    global: GlobalRuntimeState,
    caches: Caches,
    pub scope: Scope<'static>,
}

impl Runtime {
    pub fn new_frame(&self, script: &Script, visible: Rc<Visible>) -> Box<Frame> {
        let mut global = self.engine(script).new_global_runtime_state();
        global.lib.extend(self.loaded().into_iter().flat_map(|catalog| catalog.modules_for(script)));
        global.lib.push(script.ast.shared_lib().clone());
        script.links.add_to(&mut global);
        global.tag = Dynamic::from(visible);
        let mut caches = Caches::new();
        // Rhai drops any cache that was made inside a block, so make one outside.
        caches.push_fn_resolution_cache();
        Box::new(Frame { global, caches, scope: Scope::new() })
    }

    /// Runs statements, and leaves their variables in the frame.
    pub fn run(
        &self,
        script: &Script,
        frame: &mut Frame,
        block: &Expr,
        this: Option<&mut Dynamic>,
    ) -> Outcome<Dynamic> {
        let Frame { global, caches, scope } = frame;
        let mut context = EvalContext::new(self.engine(script), global, caches, scope, this);
        #[allow(deprecated, reason = "Rhai marks its low-level calls so; the version is locked")]
        let result = context.eval_expression_tree_raw(&block.into(), false);
        result.or_else(|error| match *error {
            EvalAltResult::Return(value, _) | EvalAltResult::Exit(value, _) => Ok(value),
            error => Err(explain::failure(self, script, error)),
        })
    }

    pub fn call_function(
        &self,
        script: &Script,
        function: &Function,
        this: Option<&mut Datum>,
        args: impl IntoIterator<Item = Datum>,
    ) -> Outcome<Datum> {
        let mut own = this.as_ref().map(|this| this.export()).transpose()?;
        let args: Vec<Dynamic> = args.into_iter().map(|arg| arg.export()).collect::<Outcome<_>>()?;
        Datum::import(&self.evaluate_function(script, function, own.as_mut(), args)?)
    }

    pub fn evaluate_function(
        &self,
        script: &Script,
        function: &Function,
        this: Option<&mut Dynamic>,
        args: impl IntoIterator<Item = Dynamic>,
    ) -> Outcome<Dynamic> {
        let depth = self.depth.get();
        if depth >= limits::CALL_DEPTH {
            return Err(too_deep("hooks"));
        }
        // An empty hook still costs something, so that a million of them are counted.
        self.meter.charge(HOOK_WORK).map_err(|problem| problem.at(script.place_of(function)))?;
        self.depth.set(depth + 1);
        let idle = script.idle_frames.borrow_mut().pop();
        let mut frame = idle.unwrap_or_else(|| self.new_frame(script, script.visible.clone()));
        for (param, arg) in function.params.iter().zip(args) {
            frame.scope.push_dynamic(param.clone(), arg);
        }
        let run = || self.run(script, &mut frame, script.body(function), this);
        let is_profiled = self.profile.borrow().is_some();
        let result = if is_profiled { self.timed(script, function, run) } else { run() };
        frame.scope.clear();
        script.idle_frames.borrow_mut().push(frame);
        self.depth.set(depth);
        // `print` and Rhai's `sort` can stop the step without raising an error.
        match (result, self.meter.stopped()) {
            (Ok(value), None) => Ok(value.flatten()),
            (Err(problem), _) | (_, Some(problem)) if problem.place.is_some() => Err(problem),
            (Err(problem), _) | (_, Some(problem)) => Err(problem.at(script.place_of(function))),
        }
    }
}

const HOOK_WORK: usize = 4;

pub fn too_deep(what: &str) -> Problem {
    let most = grouped(limits::CALL_DEPTH as u64);
    Problem::limit(format!("the script went past the depth limit of {most} {what} inside each other"))
        .fix("look for a function that calls itself, or hooks that set each other off, without end")
}
