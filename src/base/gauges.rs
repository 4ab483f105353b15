//! Measures what this thread has allocated and how long it has computed, for the limits.
//!
//! Rhai's own size limits walk a whole array after each change to it, which makes a loop of
//! pushes quadratic, and they do not bound the sum of many values. Counting allocations does.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::OnceLock;
use std::time::Duration;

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

/// Counts bytes as freed, because their new owner has a budget for them and may be another thread.
pub fn hand_over(bytes: usize) {
    FREED.set(FREED.get().wrapping_add(bytes));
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

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Hands the core its clock: the calling thread's processor time, or the nearest thing to it.
/// Without one, time stands still, and only the counted limits stop a script.
pub fn set_clock(clock: fn() -> Duration) {
    CLOCK.get_or_init(|| clock);
}

/// Only differences mean anything, and a later reading can be a little lower.
pub fn time() -> Duration {
    CLOCK.get().map_or(Duration::ZERO, |clock| clock())
}
