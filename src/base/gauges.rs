//! Measures what this thread has allocated and how long it has computed, for the limits.

use std::sync::OnceLock;
use std::time::Duration;

pub use super::allocator::{allocated, freed, hand_over};

/// Bytes allocated and not freed by this thread. It wraps, so only differences mean anything.
#[inline(always)]
pub fn held() -> usize {
    allocated().wrapping_sub(freed())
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
