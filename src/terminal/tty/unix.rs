//! Signals: ending, suspending, and the crash of a native plugin.

use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, kill_current_process_group};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr};
use signal_hook::consts::{
    SIGABRT, SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGQUIT, SIGSEGV, SIGSTOP, SIGTERM, SIGTRAP, SIGTSTP,
};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

use super::{Notice, TAKEN, ask_to_end};

/// The terminal's modes before the program changed them.
static MODES: OnceLock<Termios> = OnceLock::new();

/// What `give_back` writes, for a handler that may not allocate or lock.
const GIVE_BACK: &[u8] = b"\x1b[?2026l\x1b[<1u\x1b[?1004l\x1b[?1006l\x1b[?1015l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[0m\x1b[?25h\x1b[?1049l\
    error: native code crashed. `popwing play --resume` continues the run.\r\n";

pub fn remember_modes() {
    if let Ok(modes) = tcgetattr(stdin()) {
        MODES.get_or_init(|| modes);
    }
}

pub fn watch_signals(notices: Sender<Notice>) -> std::io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let is_heard = match signal {
                SIGTSTP => notices.send(Notice::Suspend).is_ok(),
                _ => ask_to_end(&notices, 128 + signal as u8),
            };
            if !is_heard {
                let _ = emulate_default_handler(signal);
            }
        }
    });
    [SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP].into_iter().for_each(handle_crash);
    Ok(())
}

extern "C" fn on_crash(signal: c_int) {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = rustix::io::write(stdout(), GIVE_BACK);
        if let Some(modes) = MODES.get() {
            let _ = tcsetattr(stdin(), OptionalActions::Now, modes);
        }
    }
    let _ = emulate_default_handler(signal);
}

// SAFETY: signal-hook refuses these signals, so this has to go to the C library. The handler only
// swaps an atomic and makes system calls that are safe in a handler, and then ends the process.
#[allow(unsafe_code)]
fn handle_crash(number: c_int) {
    let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
    action.sa_sigaction = on_crash as extern "C" fn(c_int) as usize;
    // After a stack overflow, only the spare stack that Rust gives each thread has room.
    action.sa_flags = libc::SA_ONSTACK;
    unsafe { libc::sigaction(number, &action, std::ptr::null_mut()) };
}

pub fn has_hung_up() -> bool {
    let mut input = [PollFd::from_borrowed_fd(stdin(), PollFlags::empty())];
    poll(&mut input, Some(&Timespec::default())).is_ok() && input[0].revents().contains(PollFlags::HUP)
}

pub fn suspend_job() {
    let _ = kill_current_process_group(Signal::TSTP);
}

pub fn stop_self() {
    let _ = raise(SIGSTOP);
}
