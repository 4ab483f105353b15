//! Ctrl-Break and the closing of the console. Ctrl-C comes as a key.

use super::{INTERRUPTED, end_now};

// SAFETY: this is the function's signature in the Windows API.
#[allow(unsafe_code)]
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
}

/// Windows calls this on a thread of its own, so it may do anything.
extern "system" fn on_event(_event: u32) -> i32 {
    end_now(INTERRUPTED)
}

pub fn watch_events() {
    SetConsoleCtrlHandler(on_event, 1);
}
