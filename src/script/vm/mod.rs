//! Runs compiled code.
//!
//! Calls between scripts' functions are frames on the heap. `sprint` runs the common case of each
//! instruction, and leaves all else to `step`. Whatever is rare, and most errors, `bridge` asks of
//! Rhai, so that it comes out as Rhai's evaluator has it.

mod bridge;
mod callbacks;
mod calls;
mod compare;
mod fast;
mod fast_write;
mod frequent;
mod keyed_sort;
mod library;
mod lines;
mod loops;
mod operators;
mod places;
mod sprint;
mod step;
mod stored;
#[cfg(test)]
mod tests;
mod unwind;

use std::sync::Weak;

pub use library::Builtin;
#[cfg(test)]
use lines::Call;
pub use lines::{Line, Listener, Tracing};
use rhai::{EvalAltResult, Position};

use super::compile::Home;
use super::compile::code::{Code, Entry, Op, REGISTERS, Reg, Src};
use super::run::engine::raised;
use super::{Datum, Runtime};
use crate::base::{Outcome, Problem};
use crate::world::Slot;

pub type Error = Box<EvalAltResult>;
pub type Raised<T = ()> = Result<T, Error>;
type Registers = [Datum; REGISTERS];

/// What an instruction counts as when `sprint` cannot run it.
const STEP_COST: u64 = 4;

/// How a frame was entered, which decides how it is left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entered {
    ByHost,
    ByCall,
    AsHelper,
    AsImport,
    /// By `map`, `sort` or the like, which runs it again for the next item.
    AsCallback,
}

#[derive(Clone, Copy)]
struct Frame<'a> {
    code: &'a Code,
    home: Home<'a>,
    /// The instruction after the one that is running.
    next: u32,
    /// Where its registers start on the stack.
    base: u32,
    /// Calls inside each other since the last hook or helper.
    level: u16,
    /// The statement that it is in, while lines are traced.
    line: Entry,
    /// The caller's register for its result.
    result: Reg,
    entered: Entered,
}

/// A machine's memory, which is kept for the next one.
#[derive(Default)]
pub struct Memory {
    stack: Vec<Datum>,
    opened: Vec<places::Opened>,
    jobs: Vec<callbacks::Job>,
    /// The last long text that was found to be ASCII, and so can be indexed without a walk.
    ascii: Weak<String>,
    spare_frames: Vec<Frame<'static>>,
}

struct Machine<'a> {
    runtime: &'a Runtime,
    memory: &'a mut Memory,
    now: Frame<'a>,
    callers: Vec<Frame<'a>>,
    /// The entities for which the host's frame is still to run.
    turns: std::slice::Iter<'a, Slot>,
}

/// Why `sprint` stopped.
enum Pause {
    Done(Datum),
    At(Op),
    /// It is time to look at the meter.
    Metering,
    Failed(Error),
}

/// Runs code to its end. `this` is lent to it, and comes back as the code left it.
#[inline]
pub fn run(
    runtime: &Runtime,
    home: Home,
    code: &Code,
    mut this: Option<&mut Datum>,
    args: &mut dyn Iterator<Item = Datum>,
) -> Raised<Datum> {
    with_machine(runtime, home, code, &[], |machine| {
        let regs = window(&mut machine.memory.stack, 0);
        if let Some(this) = this.as_deref_mut() {
            std::mem::swap(&mut regs[0], this);
        }
        args.zip(&mut regs[1..]).for_each(|(arg, register)| register.set(arg));
        let result = machine.run();
        if let Some(this) = this {
            std::mem::swap(&mut machine.memory.stack[0], this);
        }
        result
    })
}

/// Runs a hook for the first entity, and then for each of the others that is still there.
/// Returns how many of those had not had their turn.
pub fn run_each(
    runtime: &Runtime,
    home: Home,
    code: &Code,
    first: Datum,
    others: &[Slot],
) -> (Raised, usize) {
    let mut left = 0;
    let outcome = with_machine(runtime, home, code, others, |machine| {
        machine.memory.stack[0].set(first);
        let outcome = machine.run().map(drop);
        left = machine.turns.len();
        outcome
    });
    (outcome, left)
}

#[inline(always)]
fn with_machine<T>(
    runtime: &Runtime,
    home: Home,
    code: &Code,
    turns: &[Slot],
    work: impl FnOnce(&mut Machine) -> Raised<T>,
) -> Raised<T> {
    let mut memory = runtime.memories.borrow_mut().pop().unwrap_or_else(Memory::for_one_frame);
    let now = Frame { code, home, next: 0, base: 0, level: 0, line: 0, result: 0, entered: Entered::ByHost };
    let mut machine = Machine { runtime, memory: &mut memory, now, callers: Vec::new(), turns: turns.iter() };
    let result = work(&mut machine);
    if machine.callers.capacity() > 0 {
        machine.memory.spare_frames = recycled(machine.callers);
    }
    memory.stack[0].release();
    if result.is_err() {
        memory.opened.clear();
        memory.jobs.clear();
        memory.stack.iter_mut().for_each(Datum::release);
    }
    if memory.stack.len() <= Memory::KEPT {
        runtime.memories.borrow_mut().push(memory);
    }
    result
}

/// An empty list in the same allocation.
fn recycled<'a>(mut frames: Vec<Frame>) -> Vec<Frame<'a>> {
    frames.clear();
    frames.into_iter().map(|_| unreachable!()).collect()
}

impl Memory {
    /// The most registers that are kept after a deep recursion.
    const KEPT: usize = 64 * REGISTERS;

    #[cold]
    fn for_one_frame() -> Box<Self> {
        Box::new(Self { stack: vec![Datum::Nothing; REGISTERS], ..Self::default() })
    }
}

/// A frame's registers. As there are always 256, no register number needs a check.
#[inline(always)]
fn window(stack: &mut [Datum], base: u32) -> &mut Registers {
    stack[base as usize..].first_chunk_mut().expect("a frame is entered with room for its registers")
}

/// A register's value, moved out if nothing else needs it.
#[inline(always)]
fn fetch(regs: &mut Registers, from: Src) -> Datum {
    let register = &mut regs[usize::from(from.reg)];
    match *register {
        Datum::Int(number) => Datum::Int(number),
        _ if from.is_last => register.take(),
        _ => register.clone(),
    }
}

/// Gives an error its place, unless it has one.
#[cold]
fn placed(mut error: Error, at: Position) -> Error {
    if error.position().is_none() {
        error.set_position(at);
    }
    error
}

impl<'a> Machine<'a> {
    #[inline(never)]
    fn run(&mut self) -> Raised<Datum> {
        loop {
            let outcome = match self.sprint() {
                Pause::Done(value) => return Ok(value),
                Pause::At(op) => match op {
                    Op::Verb(to, base, site) => {
                        self.call_verb(to, base, &self.now.code.sites[usize::from(site)])
                    }
                    Op::SetField(path, value) => {
                        self.assign_field(&self.now.code.paths[usize::from(path)], value)
                    }
                    op => self.step(op),
                }
                .and_then(|()| self.meter(self.now.next.saturating_sub(1))),
                Pause::Metering => self.meter(self.now.next),
                Pause::Failed(error) => Err(error),
            };
            if let Err(error) = outcome {
                self.unwind(error)?;
            }
        }
    }

    #[inline(always)]
    fn meter(&self, instruction: u32) -> Raised {
        match self.runtime.meter.count_instructions(STEP_COST) {
            true => Ok(()),
            false => Err(self.stopped(instruction)),
        }
    }

    #[cold]
    fn stopped(&self, instruction: u32) -> Error {
        let at = self.now.code.positions[instruction as usize..].iter().find(|at| !at.is_none());
        EvalAltResult::ErrorTerminated(().into(), at.copied().unwrap_or(Position::NONE)).into()
    }

    #[inline(always)]
    fn regs(&mut self) -> &mut Registers {
        window(&mut self.memory.stack, self.now.base)
    }

    #[inline(always)]
    fn reg(&mut self, reg: Reg) -> &mut Datum {
        &mut self.memory.stack[self.now.base as usize + usize::from(reg)]
    }

    fn fetch(&mut self, from: Src) -> Datum {
        fetch(self.regs(), from)
    }

    /// Where the running instruction is in its file.
    fn at(&self) -> Position {
        self.now.code.positions[self.now.next.saturating_sub(1) as usize]
    }

    #[inline]
    fn raise<T>(&self, outcome: Outcome<T>) -> Raised<T> {
        outcome.map_err(|problem| self.raised(problem, self.at()))
    }

    #[inline]
    fn raise_at<T>(&self, outcome: Outcome<T>, at: Position) -> Raised<T> {
        outcome.map_err(|problem| self.raised(problem, at))
    }

    #[cold]
    fn raised(&self, problem: Problem, at: Position) -> Error {
        placed(raised(&self.runtime.meter, problem), at)
    }

    /// Counts the work of an instruction that walks a value.
    fn bill(&self, instructions: usize) -> Raised {
        self.raise(self.runtime.meter.bill(instructions))
    }

    /// Suspends the running frame, to go on at `next`. The new one's arguments are in place already.
    #[inline(always)]
    fn push(&mut self, next: u32, frame: Frame<'a>) {
        if self.callers.len() == self.callers.capacity()
            || self.memory.stack.len() < frame.base as usize + REGISTERS
        {
            self.grow(frame.base as usize);
        }
        self.callers.push(Frame { next, ..self.now });
        self.now = frame;
    }

    #[cold]
    fn grow(&mut self, base: usize) {
        if self.callers.capacity() == 0 {
            self.callers = recycled(std::mem::take(&mut self.memory.spare_frames));
        }
        if self.memory.stack.len() < base + REGISTERS {
            self.memory.stack.resize(base + 2 * REGISTERS, Datum::Nothing);
        }
    }

    /// Goes back to the caller, with the result of the frame that is left.
    #[inline(always)]
    fn pop(&mut self, value: Datum) {
        let (value, result, left) =
            (std::mem::ManuallyDrop::new(value), self.now.result, self.callers.len() - 1);
        self.now = self.callers[left];
        self.callers.truncate(left);
        self.reg(result).set(std::mem::ManuallyDrop::into_inner(value));
    }
}
