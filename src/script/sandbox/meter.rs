//! Counts a step's work and memory over all its hooks, and stops it at a limit.
//!
//! A stop is sticky: every later operation fails too, so `try` cannot outlast it.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crate::base::gauges;
use crate::base::limits::{self, INSTRUCTIONS_PER_OPERATION as PER_OPERATION, MB};
use crate::base::text::grouped;
use crate::base::{Cause, Outcome, Problem};

/// Instructions between looks at the stack and the clock.
const CHECK_EVERY: u64 = 8_000;
const MOST_INSTRUCTIONS: u64 = limits::STEP_WORK * PER_OPERATION;
/// Bytes allocated between looks at the memory held.
const CHECK_BYTES: usize = 64 * 1024;

thread_local! {
    static RUNNING: Cell<u32> = const { Cell::new(0) };
    /// What this thread held when its outermost step began.
    static HELD_BEFORE: Cell<usize> = const { Cell::new(0) };
}

/// Fails once the running step holds too much. It is for native loops that have no meter to hand.
#[inline]
pub fn check_memory() -> Outcome {
    #[cold]
    fn refuse(held: isize) -> Outcome {
        Usage { held, ..Usage::default() }.passed_limit().filter(|_| is_running_script()).map_or(Ok(()), Err)
    }
    let held = gauges::held().wrapping_sub(HELD_BEFORE.try_with(Cell::get).unwrap_or(0)) as isize;
    if held <= limits::STEP_MEMORY as isize { Ok(()) } else { refuse(held) }
}

/// True while a step runs on this thread. A panic in it is caught and reported as an error.
pub fn is_running_script() -> bool {
    RUNNING.get() > 0
}

#[derive(Default)]
pub struct Meter {
    /// Steps inside each other. The commands of a test share its budget.
    depth: Cell<u32>,
    /// In instructions.
    work: Cell<u64>,
    next_check: Cell<u64>,
    allocated_at_check: Cell<usize>,
    allocated_at_start: Cell<usize>,
    held_at_start: Cell<usize>,
    stack_at_start: Cell<usize>,
    /// Read at the first check, so that a short step never looks at the clock.
    started: Cell<Option<Duration>>,
    /// Bytes that the steps of this run have left behind.
    pub kept: Cell<isize>,
    /// The same over undone steps, tests and drawing too, less what the host has freed between
    /// them. A closure that holds itself is never freed, whatever becomes of its step.
    unfreed: Cell<isize>,
    freed_at_end: Cell<usize>,
    stop: RefCell<Option<Problem>>,
}

/// What a step has used so far.
#[derive(Default)]
struct Usage {
    work: u64,
    held: isize,
    /// By the steps before it.
    kept: isize,
    copied: usize,
    stack: usize,
    time: Duration,
}

impl Usage {
    fn passed_limit(&self) -> Option<Problem> {
        const LOOP: &str = "look for a loop that never ends";
        const GROWTH: &str = "look for an array or text that keeps growing";
        let past = |limit: String, fix: &str| {
            Some(Problem::limit(format!("the script went past the {limit}")).fix(fix))
        };
        if self.work > limits::STEP_WORK {
            past(format!("work limit of {} operations in one step", grouped(limits::STEP_WORK)), LOOP)
        } else if self.held > limits::STEP_MEMORY as isize {
            past(format!("memory limit of {} MB in one step", limits::STEP_MEMORY / MB), GROWTH)
        } else if self.held.saturating_add(self.kept) > limits::RUN_MEMORY as isize {
            past(format!("memory limit of {} MB for a whole run", limits::RUN_MEMORY / MB), GROWTH)
        } else if self.copied > limits::STEP_COPYING {
            let fix = "look for a loop that never ends, or that copies a large array each time round";
            past(
                format!("copying limit of {} MB in one step", grouped((limits::STEP_COPYING / MB) as u64)),
                fix,
            )
        } else if self.stack > limits::STEP_STACK {
            let fix = "look for calls or arrays that go inside each other without end";
            past(format!("stack limit of {} MB", limits::STEP_STACK / MB), fix)
        } else if self.time > Duration::from_millis(limits::STEP_MILLISECONDS) {
            let limit = format!("time limit of {} ms for one step", grouped(limits::STEP_MILLISECONDS));
            past(limit, LOOP).map(|problem| problem.because(Cause::Clock))
        } else {
            None
        }
    }
}

fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

impl Meter {
    pub fn begin(&self) {
        if RUNNING.replace(RUNNING.get() + 1) == 0 {
            HELD_BEFORE.set(gauges::held());
        }
        if self.depth.replace(self.depth.get() + 1) == 0 {
            let freed = gauges::freed().wrapping_sub(self.freed_at_end.get());
            self.unfreed.set(self.unfreed.get().saturating_sub_unsigned(freed).max(0));
            self.work.set(0);
            self.next_check.set(CHECK_EVERY);
            self.allocated_at_start.set(gauges::allocated());
            self.allocated_at_check.set(gauges::allocated());
            self.held_at_start.set(gauges::held());
            self.stack_at_start.set(stack_address());
            self.started.take();
        }
    }

    /// Ends a step. What it still holds counts against the run if it `lasts`.
    pub fn end(&self, lasts: bool) {
        RUNNING.set(RUNNING.get() - 1);
        self.depth.set(self.depth.get() - 1);
        self.stop.take();
        if self.depth.get() == 0 {
            self.kept.set(self.kept.get() + if lasts { self.held() } else { 0 });
            self.unfreed.set(self.unfreed.get() + self.held());
            self.freed_at_end.set(gauges::freed());
        }
    }

    fn held(&self) -> isize {
        gauges::held().wrapping_sub(self.held_at_start.get()) as isize
    }

    pub fn work_left(&self) -> u64 {
        MOST_INSTRUCTIONS.saturating_sub(self.work.get()) / PER_OPERATION
    }

    /// Counts work. Returns false once the step has to stop.
    #[inline(always)]
    pub fn count(&self, work: u64) -> bool {
        self.count_instructions(work.saturating_mul(PER_OPERATION))
    }

    /// Counts instructions, and leaves the limits to the next count.
    #[inline(always)]
    pub fn add_instructions(&self, instructions: u64) {
        self.work.set(self.work.get().saturating_add(instructions));
    }

    pub fn refund_instructions(&self, instructions: u64) {
        self.work.set(self.work.get().saturating_sub(instructions));
    }

    /// Counts what a walk through a value costs.
    #[inline]
    pub fn bill(&self, instructions: usize) -> Outcome {
        if self.count_instructions(instructions as u64) { Ok(()) } else { self.check(0) }
    }

    /// Fails if the step has no room for what is about to be allocated at once.
    #[inline]
    pub fn make_room(&self, bytes: usize) -> Outcome {
        if bytes > MB { self.check(bytes) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn count_instructions(&self, instructions: u64) -> bool {
        let total = self.work.get().saturating_add(instructions);
        self.work.set(total);
        let fresh_bytes = gauges::allocated().wrapping_sub(self.allocated_at_check.get());
        (total < self.next_check.get() && fresh_bytes < CHECK_BYTES) || self.check(0).is_ok()
    }

    /// Counts the work of a native loop.
    #[inline(always)]
    pub fn charge(&self, work: usize) -> Outcome {
        if self.count(work as u64) { Ok(()) } else { self.check(0) }
    }

    /// Fails if the step has stopped, is past a limit, or has no room for `wanted` more bytes.
    #[cold]
    pub fn check(&self, wanted: usize) -> Outcome {
        if let Some(problem) = self.stopped().or_else(|| self.usage(wanted).passed_limit()) {
            return Err(self.stop(problem));
        }
        self.next_check.set((self.work.get() + CHECK_EVERY).min(MOST_INSTRUCTIONS + 1));
        self.allocated_at_check.set(gauges::allocated());
        Ok(())
    }

    fn usage(&self, wanted: usize) -> Usage {
        let now = gauges::time();
        let started = self.started.get().unwrap_or(now);
        self.started.set(Some(started));
        Usage {
            work: self.work.get().div_ceil(PER_OPERATION),
            held: self.held().saturating_add_unsigned(wanted),
            kept: self.kept.get().max(self.unfreed.get()),
            copied: gauges::allocated().wrapping_sub(self.allocated_at_start.get()),
            stack: self.stack_at_start.get().abs_diff(stack_address()),
            time: now.saturating_sub(started),
        }
    }

    /// Stops the step for this reason, unless it has stopped already.
    pub fn stop(&self, problem: Problem) -> Problem {
        self.next_check.set(0);
        self.stop.borrow_mut().get_or_insert(problem).clone()
    }

    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.next_check.get() == 0 && self.stop.borrow().is_some()
    }

    pub fn stopped(&self) -> Option<Problem> {
        self.stop.borrow().clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_falls_one_past_its_value() {
        let usages = |past: usize| {
            let none = Usage::default;
            [
                ("work limit", Usage { work: limits::STEP_WORK + past as u64, ..none() }),
                ("64 MB in one step", Usage { held: (limits::STEP_MEMORY + past) as isize, ..none() }),
                ("a whole run", Usage { kept: limits::RUN_MEMORY as isize, held: past as isize, ..none() }),
                ("copying limit", Usage { copied: limits::STEP_COPYING + past, ..none() }),
                ("stack limit", Usage { stack: limits::STEP_STACK + past, ..none() }),
                (
                    "time limit",
                    Usage { time: Duration::from_millis(limits::STEP_MILLISECONDS + past as u64), ..none() },
                ),
            ]
        };
        for ((name, at), (_, past)) in usages(0).into_iter().zip(usages(1)) {
            assert_eq!(at.passed_limit(), None, "{name}");
            assert!(past.passed_limit().is_some_and(|problem| problem.message.contains(name)), "{name}");
        }
    }

    #[test]
    fn work_stops_at_the_exact_operation_and_stays_stopped() {
        let meter = Meter::default();
        meter.begin();
        assert!(meter.count(limits::STEP_WORK - 1) && meter.count(1));
        assert!(!meter.count(1) && !meter.count(0));
        meter.end(true);
        meter.begin();
        assert!(meter.count(1));
        meter.end(true);
    }

    #[test]
    fn an_answer_that_the_host_drops_is_not_held_against_the_run() {
        let meter = Meter::default();
        for _ in 0..2 * limits::RUN_MEMORY / limits::STEP_MEMORY {
            meter.begin();
            let answer = std::hint::black_box(Vec::<u8>::with_capacity(limits::STEP_MEMORY - MB));
            assert_eq!(meter.check(0), Ok(()));
            meter.end(false);
            drop(answer);
        }
    }
}
