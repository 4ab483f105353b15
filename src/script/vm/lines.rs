//! Tells a listener of each line as it is reached, and `why` of each call that may change an entity.
//!
//! Only code that is compiled while there is a listener has the instructions for it.

use std::cell::RefCell;
use std::sync::Arc;

use rhai::{ImmutableString, Position};

use super::{Frame, Machine};
use crate::base::File;
use crate::script::compile::code::{Entry, Op};
use crate::script::run::trace::{self, Site};
use crate::script::{Datum, Runtime};
use crate::world::EntityId;

/// Characters that are shown of a variable.
const SHOWN: usize = 200;

pub type Listener = Box<dyn FnMut(&Runtime, &Line)>;

#[derive(Default)]
pub struct Tracing {
    listener: RefCell<Option<Listener>>,
    /// The frames that wait for a verb or a helper, outermost first.
    waiting: RefCell<Vec<Held>>,
}

#[derive(Clone)]
struct Held {
    function: ImmutableString,
    file: Arc<File>,
    line: usize,
    variables: Vec<(ImmutableString, Datum)>,
}

/// A statement that is about to run.
pub struct Line<'a> {
    machine: &'a Machine<'a>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    /// Empty for a line from the console, and `closure` for a closure.
    pub function: String,
    pub file: Arc<File>,
    pub line: usize,
    /// `this`, and then the rest in the order of their declarations.
    pub variables: Vec<Variable>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub text: String,
    pub entity: Option<EntityId>,
}

impl Runtime {
    /// Call it before any hook has run. A later listener takes the place of an earlier one.
    /// A function that is left to Rhai's evaluator reports no lines.
    pub fn trace_lines(&self, listener: Listener) {
        self.tracing.listener.replace(Some(listener));
        self.is_watched.set(true);
    }

    pub(in crate::script) fn traces_lines(&self) -> bool {
        self.tracing.listener.try_borrow().map_or(true, |listener| listener.is_some())
    }
}

impl Line<'_> {
    pub fn file(&self) -> &Arc<File> {
        &self.machine.now.home.script.source.file
    }

    pub fn number(&self) -> usize {
        self.machine.now.code.lines[usize::from(self.machine.now.line)].line
    }

    /// How many calls are under way, this one included.
    pub fn depth(&self) -> usize {
        self.machine.runtime.tracing.waiting.borrow().len() + self.machine.callers.len() + 1
    }

    /// The innermost calls, ending with this line's own.
    pub fn stack(&self, most_calls: usize) -> Vec<Call> {
        let (machine, runtime) = (self.machine, self.machine.runtime);
        let waiting = runtime.tracing.waiting.borrow();
        let own = machine.callers.iter().chain([&machine.now]).rev().map(|frame| machine.held(frame));
        let variable = |(name, value): &(ImmutableString, Datum)| Variable {
            name: name.to_string(),
            text: match value.text() {
                Some(text) => format!("{:?}", text.chars().take(SHOWN).collect::<String>()),
                None => runtime.describe(value, SHOWN),
            },
            entity: if let Datum::Entity(_, id) = value { Some(*id) } else { None },
        };
        let call = |held: Held| Call {
            function: if held.function.starts_with("anon$") { "closure" } else { &held.function }.to_string(),
            variables: held.variables.iter().map(variable).collect(),
            file: held.file,
            line: held.line,
        };
        let mut calls: Vec<Call> =
            own.chain(waiting.iter().rev().cloned()).take(most_calls).map(call).collect();
        calls.reverse();
        calls
    }
}

impl Machine<'_> {
    pub(super) fn reach_line(&mut self, line: Entry) {
        self.now.line = line;
        // A traced run must not meet the work limit sooner.
        self.runtime.meter.refund_instructions(super::STEP_COST + 1);
        if let Ok(mut listener) = self.runtime.tracing.listener.try_borrow_mut()
            && let Some(listener) = listener.as_mut()
        {
            listener(self.runtime, &Line { machine: self });
        }
    }

    fn held(&self, frame: &Frame) -> Held {
        let statement = frame.code.lines.get(usize::from(frame.line));
        let value = |reg: u8| {
            // A variable whose method is running has lent its value to that call.
            let reg = match frame.code.ops.get(frame.next as usize) {
                Some(&Op::Restore(variable, lent)) if variable == reg => lent,
                _ => reg,
            };
            match &self.memory.stack[frame.base as usize + usize::from(reg)] {
                Datum::Shared(shared) => shared.get().unwrap_or_default(),
                plain => plain.clone(),
            }
        };
        let variables = statement.iter().flat_map(|statement| &statement.variables);
        Held {
            function: frame.code.name.clone(),
            file: frame.home.script.source.file.clone(),
            line: statement.map_or(0, |statement| statement.line),
            variables: variables.map(|(name, reg)| (name.clone(), value(*reg))).collect(),
        }
    }

    /// Makes a call that leaves this machine.
    #[inline(always)]
    pub(super) fn watch<T>(&self, name: &dyn Fn() -> String, at: Position, call: impl FnOnce() -> T) -> T {
        let waiting = self.runtime.is_watched.get().then(|| self.before_watched(name, at));
        let result = call();
        if let Some(waiting) = waiting {
            self.runtime.tracing.waiting.borrow_mut().truncate(waiting);
            trace::leave();
        }
        result
    }

    #[cold]
    fn before_watched(&self, name: &dyn Fn() -> String, at: Position) -> usize {
        if trace::is_on() {
            let file = self.now.home.script.source.file.clone();
            trace::enter(Site { file, line: at.line().unwrap_or(0), function: name() });
        }
        let mut waiting = self.runtime.tracing.waiting.borrow_mut();
        let before = waiting.len();
        if self.runtime.traces_lines() {
            waiting.extend(self.callers.iter().chain([&self.now]).map(|frame| self.held(frame)));
        }
        before
    }
}
