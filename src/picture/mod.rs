//! What to draw at a moment, in board coordinates. It knows no screen and reads no clock.

mod hud;
pub mod plain;
mod show;

pub use hud::{Hud, KeyHelp, MenuItem, Panel, Tone, keys};
pub use show::{Flight, Picture, Show, Spark};
