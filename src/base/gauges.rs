//! Measures what this thread has allocated and how long it has computed, for the limits.
//!
//! Rhai's own size limits walk a whole array after each change to it, which makes a loop of
//! pushes quadratic, and they do not bound the sum of many values. Counting allocations does.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::{Duration, Instant};

/// Added to the size of each block, so that many tiny blocks count for what they cost.
const BLOCK_OVERHEAD: usize = 48;

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
    static FREED: Cell<usize> = const { Cell::new(0) };
}

/// Bytes allocated by this thread so far. It wraps, so only differences mean anything.
#[inline]
pub fn allocated() -> usize {
    ALLOCATED.get()
}

/// Bytes freed by this thread so far. It wraps too.
pub fn freed() -> usize {
    FREED.get()
}

/// Bytes allocated and not freed by this thread. It wraps too.
pub fn held() -> usize {
    ALLOCATED.get().wrapping_sub(FREED.get())
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: an allocator cannot be written without `unsafe`, and no crate counts by thread.
// Each call goes to `System` unchanged, and the counters neither allocate nor unwind.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get().wrapping_add(layout.size() + BLOCK_OVERHEAD));
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        FREED.set(FREED.get().wrapping_add(layout.size() + BLOCK_OVERHEAD));
        unsafe { System.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // Rhai's text asks for the size that it already has each time something is added to it.
        if size != layout.size() {
            ALLOCATED.set(ALLOCATED.get().wrapping_add(size));
            FREED.set(FREED.get().wrapping_add(layout.size()));
        }
        unsafe { System.realloc(block, layout, size) }
    }
}

/// Counts processor time, so that a busy or sleeping machine does not look like a slow script.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stopwatch {
    started: Option<Instant>,
    /// Read only once a step has lasted a while, because it costs a system call.
    processor_start: Option<Duration>,
}

impl Stopwatch {
    const GRACE: Duration = Duration::from_millis(20);

    /// The time since the first call. Below the step's limit it may be the longer wall time.
    pub fn elapsed(&mut self) -> Duration {
        let wall = self.started.get_or_insert_with(Instant::now).elapsed();
        let is_in_time = wall < Duration::from_millis(super::limits::STEP_MILLISECONDS);
        if wall < Self::GRACE || (is_in_time && self.processor_start.is_some()) {
            return wall;
        }
        match processor_time() {
            Some(now) => Self::GRACE + now.saturating_sub(*self.processor_start.get_or_insert(now)),
            None => wall,
        }
    }
}

#[cfg(unix)]
fn processor_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(unix))]
fn processor_time() -> Option<Duration> {
    None
}
