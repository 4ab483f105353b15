//! The module's exports, as `studio/src/core/worker.ts` uses them.

// This is the boundary with JavaScript. No pointer is followed here: the page only gets addresses.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::time::Duration;

use super::Studio;

#[link(wasm_import_module = "popwing")]
unsafe extern "C" {
    /// Milliseconds, from any start.
    safe fn now() -> f64;
}

thread_local! {
    static STUDIO: RefCell<Studio> = {
        crate::base::gauges::set_clock(|| Duration::from_secs_f64(now() / 1000.0));
        RefCell::default()
    };
    /// Holds the request, and then the answer.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn popwing_request(length: usize) -> *mut u8 {
    MESSAGE.set(vec![0; length]);
    popwing_answer()
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn popwing_call() -> usize {
    let _spares = crate::base::Spares::keep();
    let answer = STUDIO.with_borrow_mut(|studio| studio.answer(&MESSAGE.take()));
    MESSAGE.set(answer.into_bytes());
    MESSAGE.with_borrow(Vec::len)
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn popwing_answer() -> *mut u8 {
    MESSAGE.with_borrow_mut(Vec::as_mut_ptr)
}
