//! Live play: the real terminal, its keys and its clock.

pub mod cells;
mod console;
mod controls;
mod display;
mod held;
mod help;
mod inspect;
mod menu;
pub mod plain;
mod player;
mod reload;
mod session;
mod tty;

use std::io::IsTerminal;

pub use menu::menu;
pub use player::Player;
pub use session::{Session, fresh_seed};
pub use tty::Tty;

/// Whether there is a screen to draw on and a keyboard to read.
pub fn is_interactive() -> bool {
    std::io::stdin().is_terminal()
        && std::io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
