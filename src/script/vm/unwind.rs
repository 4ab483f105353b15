//! Carries an error up through the frames, as Rhai's evaluator would, until a `try` takes it.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{AST, Dynamic, Engine, EvalAltResult, Position, Scope};

use super::{Entered, Error, Machine, Raised, placed};
use crate::base::Problem;
use crate::script::compile::code::{Guard, Op};
use crate::script::diagnose::explain;
use crate::script::load::helpers;
use crate::script::run::engine::raised;
use crate::script::{Datum, Function, Script};

/// An error in a register, while its `catch` runs.
type Caught = Rc<RefCell<Option<Error>>>;

/// The value that `catch` gets for an error. Rhai builds it only inside a real `catch`.
fn as_value(caught: &Caught) -> Dynamic {
    thread_local!(static CATCHER: Option<(Engine, AST)> = {
        let mut engine = Engine::new_raw();
        engine.register_fn("fail", |caught: Caught| caught.take().map_or(Ok(()), Err::<(), Error>));
        let ast = engine.compile("try { fail(caught) } catch (error) { value = error; throw; }");
        ast.ok().map(|ast| (engine, ast))
    });
    let has_no_place = caught.borrow().as_ref().is_some_and(|error| error.position().is_none());
    let mut scope = Scope::new();
    scope.push("caught", caught.clone()).push("value", ());
    CATCHER.with(|catcher| {
        caught.replace(
            catcher.as_ref().and_then(|(engine, ast)| engine.run_ast_with_scope(&mut scope, ast).err()),
        )
    });
    let mut value = scope.get("value").cloned().unwrap_or_default();
    if has_no_place && let Ok(mut map) = value.as_map_mut() {
        map.retain(|key, _| key != "line" && key != "position");
    }
    value
}

impl Machine<'_> {
    /// Returns once the code can go on.
    #[cold]
    pub(super) fn unwind(&mut self, mut error: Error) -> Raised {
        loop {
            let (code, failed) = (self.now.code, self.now.next.saturating_sub(1) as usize);
            let is_stopped = self.runtime.meter.stopped().is_some();
            if !is_stopped && matches!(code.ops[failed], Op::Invoke(..) | Op::Verb(..) | Op::Call(..)) {
                self.take_back_subject()?;
            }
            for guard in code.guards.iter().filter(|guard| guard.covers.contains(&failed) && !is_stopped) {
                match self.offer(guard, error) {
                    Some(unhandled) => error = unhandled,
                    None => return Ok(()),
                }
            }
            self.regs()[1..code.registers].iter_mut().for_each(Datum::release);
            let left = self.now;
            let Some(caller) = self.callers.pop() else { return Err(error) };
            self.now = caller;
            error = match left.entered {
                Entered::AsHelper | Entered::AsImport => {
                    self.runtime.depth.set(self.runtime.depth.get() - 1);
                    if let EvalAltResult::Exit(value, _) = &*error {
                        *self.reg(left.result) = self.raise(Datum::import(value))?;
                        return Ok(());
                    }
                    let (script, index) = (left.home.script, code.definition.unwrap_or(0));
                    let problem = explain::failure(self.runtime, script, *error);
                    let problem = self.runtime.problem_of(script, script.definition(index), problem);
                    self.handed_back(problem, script, script.definition(index), left.entered)
                }
                _ if error.is_system_exception() || matches!(*error, EvalAltResult::Exit(..)) => {
                    error.set_position(self.at());
                    error
                }
                _ => {
                    EvalAltResult::ErrorInFunctionCall(code.name.to_string(), String::new(), error, self.at())
                        .into()
                }
            };
            if left.entered == Entered::AsCallback {
                error = placed(self.abandon_job(left.base, error), self.at());
            }
        }
    }

    /// The variable that lent its value to the failed call gets it back.
    fn take_back_subject(&mut self) -> Raised {
        let code = self.now.code;
        match code.ops.get(self.now.next as usize) {
            Some(&Op::Restore(to, from)) => *self.reg(to) = self.reg(from).take(),
            Some(&Op::Close(from, path)) => {
                self.now.next += 1;
                self.close(from, &code.paths[usize::from(path)], false)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the error back, unless the guard catches it.
    fn offer(&mut self, guard: &Guard, error: Error) -> Option<Error> {
        match (guard.catch, &*error) {
            (Some(label), _) if error.is_catchable() => {
                let thrown = if let EvalAltResult::ErrorRuntime(value, _) = error.unwrap_inner() {
                    Some(value.clone())
                } else {
                    None
                };
                let caught: Caught = Rc::new(RefCell::new(Some(error)));
                let value = thrown.unwrap_or_else(|| as_value(&caught));
                self.runtime.meter.add_instructions(100);
                *self.reg(guard.error + 1) = Datum::import(&value).unwrap_or_default();
                *self.reg(guard.error) = Datum::Foreign(Rc::new(Dynamic::from(caught)));
                self.now.next = label.into();
                None
            }
            (None, EvalAltResult::ErrorRuntime(value, at)) if value.is_unit() => {
                let at: Position = *at;
                let Datum::Foreign(caught) = self.reg(guard.error).take() else { return Some(error) };
                let mut first =
                    caught.read_lock::<Caught>().and_then(|caught| caught.take()).unwrap_or(error);
                first.set_position(at);
                Some(first)
            }
            _ => Some(error),
        }
    }

    /// The error for a problem in another file's function, as its caller sees it.
    pub(super) fn handed_back(
        &self,
        problem: Problem,
        script: &Script,
        function: &Function,
        entered: Entered,
    ) -> Error {
        let is_helper = entered == Entered::AsHelper;
        let problem = if is_helper { helpers::blame_caller(script, function, problem) } else { problem };
        let error = raised(&self.runtime.meter, problem);
        match is_helper {
            true => EvalAltResult::ErrorInFunctionCall(
                function.name.to_string(),
                helpers::STAND_INS.into(),
                error,
                self.at(),
            )
            .into(),
            false => placed(error, self.at()),
        }
    }
}
