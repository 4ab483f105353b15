//! What to draw at a moment, in board coordinates. It knows no screen and reads no clock.

mod hud;
mod json;
pub mod plain;
mod show;
#[cfg(test)]
pub(crate) mod tests;

pub use hud::{Hud, KeyHelp, MenuItem, Panel, Tone, keys};
pub use json::Gallery;
pub use show::{Flight, Picture, Show, Spark};
