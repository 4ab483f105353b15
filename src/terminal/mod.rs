//! Live play: the real terminal, its keys and its clock.

pub mod cells;
mod events;
mod files;
mod live;
mod menu;
pub mod plain;
mod stepping;
mod tty;

use std::io::IsTerminal;

pub use files::Opened;
pub use menu::menu;
pub use stepping::step_through;
pub use tty::Tty;

use crate::base::Outcome;
use crate::report::Reporter;

/// Plays or watches a run on the whole screen.
pub fn play(opened: Opened, reporter: &mut Reporter) -> Outcome {
    let mut tty = Tty::open()?;
    let warnings = live::play(opened, &mut tty);
    reporter.fail(tty.close());
    warnings.iter().for_each(|warning| reporter.warning(warning));
    Ok(())
}

/// Whether there is a screen to draw on and a keyboard to read.
pub fn is_interactive() -> bool {
    std::io::stdin().is_terminal()
        && std::io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
