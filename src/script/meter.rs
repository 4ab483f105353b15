//! Counts a step's work and memory over all its hooks, and stops it at a limit.
//!
//! A stop is sticky: every later operation fails too, so `try` cannot outlast it.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crate::base::gauges::{self, Stopwatch};
use crate::base::limits::{self, MB};
use crate::base::text::grouped;
use crate::base::{Cause, Outcome, Problem};

/// Operations between looks at the stack and the clock.
const CHECK_EVERY: u64 = 64;
/// Bytes allocated between looks at the memory held.
const CHECK_BYTES: usize = 64 * 1024;

thread_local!(static RUNNING: Cell<u32> = const { Cell::new(0) });

/// True while a step runs on this thread. A panic in it is caught and reported as an error.
pub fn is_running_script() -> bool {
    RUNNING.get() > 0
}

#[derive(Default)]
pub struct Meter {
    /// Steps inside each other. The commands of a test share its budget.
    depth: Cell<u32>,
    work: Cell<u64>,
    next_check: Cell<u64>,
    allocated_at_check: Cell<usize>,
    allocated_at_start: Cell<usize>,
    held_at_start: Cell<usize>,
    stack_at_start: Cell<usize>,
    stopwatch: Cell<Stopwatch>,
    /// Bytes that the steps of this run have left behind.
    pub kept: Cell<isize>,
    stop: RefCell<Option<Problem>>,
}

fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

impl Meter {
    pub fn begin(&self) {
        RUNNING.set(RUNNING.get() + 1);
        if self.depth.replace(self.depth.get() + 1) == 0 {
            self.work.set(0);
            self.next_check.set(CHECK_EVERY);
            self.allocated_at_start.set(gauges::allocated());
            self.allocated_at_check.set(gauges::allocated());
            self.held_at_start.set(gauges::held());
            self.stack_at_start.set(stack_address());
            self.stopwatch.take();
        }
    }

    /// Ends a step. What it still holds counts against the run if it `lasts`.
    pub fn end(&self, lasts: bool) {
        RUNNING.set(RUNNING.get() - 1);
        self.depth.set(self.depth.get() - 1);
        self.stop.take();
        if self.depth.get() == 0 && lasts {
            self.kept.set(self.kept.get() + self.held());
        }
    }

    fn held(&self) -> isize {
        gauges::held().wrapping_sub(self.held_at_start.get()) as isize
    }

    pub fn work_left(&self) -> u64 {
        limits::STEP_WORK.saturating_sub(self.work.get())
    }

    /// Counts work. Returns false once the step has to stop.
    #[inline]
    pub fn count(&self, work: u64) -> bool {
        let total = self.work.get().saturating_add(work);
        self.work.set(total);
        let fresh_bytes = gauges::allocated().wrapping_sub(self.allocated_at_check.get());
        (total < self.next_check.get() && fresh_bytes < CHECK_BYTES) || self.check(0).is_ok()
    }

    /// Counts the work of a native loop.
    #[inline]
    pub fn charge(&self, work: usize) -> Outcome {
        if self.count(work as u64) { Ok(()) } else { self.check(0) }
    }

    /// Fails if the step has stopped, is past a limit, or has no room for `wanted` more bytes.
    #[cold]
    pub fn check(&self, wanted: usize) -> Outcome {
        if let Some(problem) = self.stopped().or_else(|| self.passed_limit(wanted)) {
            return Err(self.stop(problem));
        }
        self.next_check.set((self.work.get() + CHECK_EVERY).min(limits::STEP_WORK + 1));
        self.allocated_at_check.set(gauges::allocated());
        Ok(())
    }

    fn passed_limit(&self, wanted: usize) -> Option<Problem> {
        const LOOP: &str = "look for a loop that never ends";
        const GROWTH: &str = "look for an array or text that keeps growing";
        let held = self.held().saturating_add_unsigned(wanted);
        let copied = gauges::allocated().wrapping_sub(self.allocated_at_start.get());
        let past = |limit: String, fix: &str| {
            Some(Problem::limit(format!("the script went past the {limit}")).fix(fix))
        };
        if self.work.get() > limits::STEP_WORK {
            past(format!("work limit of {} operations in one step", grouped(limits::STEP_WORK)), LOOP)
        } else if held > limits::STEP_MEMORY as isize {
            past(format!("memory limit of {} MB in one step", limits::STEP_MEMORY / MB), GROWTH)
        } else if held.saturating_add(self.kept.get()) > limits::RUN_MEMORY as isize {
            past(format!("memory limit of {} MB for a whole run", limits::RUN_MEMORY / MB), GROWTH)
        } else if copied > limits::STEP_COPYING {
            let fix = "look for a loop that never ends, or that copies a large array each time round";
            past(
                format!("copying limit of {} MB in one step", grouped((limits::STEP_COPYING / MB) as u64)),
                fix,
            )
        } else if self.stack_at_start.get().abs_diff(stack_address()) > limits::STEP_STACK {
            let fix = "look for calls or arrays that go inside each other without end";
            past(format!("stack limit of {} MB", limits::STEP_STACK / MB), fix)
        } else {
            let mut stopwatch = self.stopwatch.get();
            let late = stopwatch.elapsed() > Duration::from_millis(limits::STEP_MILLISECONDS);
            self.stopwatch.set(stopwatch);
            let limit = || format!("time limit of {} ms for one step", grouped(limits::STEP_MILLISECONDS));
            if late { past(limit(), LOOP).map(|problem| problem.because(Cause::Clock)) } else { None }
        }
    }

    /// Stops the step for this reason, unless it has stopped already.
    pub fn stop(&self, problem: Problem) -> Problem {
        self.next_check.set(0);
        self.stop.borrow_mut().get_or_insert(problem).clone()
    }

    pub fn stopped(&self) -> Option<Problem> {
        self.stop.borrow().clone()
    }
}
