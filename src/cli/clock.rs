//! The clock that the command line hands to the core.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Switches the time limit on, unless `POPWING_CLOCK` is `off`.
pub fn start() {
    if std::env::var_os("POPWING_CLOCK").is_none_or(|choice| choice != "off") {
        crate::base::gauges::set_clock(thread_time);
    }
}

/// Processor time, so that a busy or sleeping machine does not look like a slow script. Reading it
/// costs a system call, so the wall clock stands in between readings.
fn thread_time() -> Duration {
    const FRESH: Duration = Duration::from_millis(2);
    thread_local!(static READING: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) });
    let now = Instant::now();
    let guess = READING.get().map(|(at, time)| (now - at, time + (now - at)));
    match guess {
        Some((age, time)) if age < FRESH => time,
        _ => {
            let time = processor_time().or(guess.map(|guess| guess.1)).unwrap_or_default();
            READING.set(Some((now, time)));
            time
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
