//! Reads scripts as text: which parts are the answer, which are tests, and what can be made of them.

pub mod anatomy;
pub mod disguise;
mod lift;
pub mod mutants;
pub mod parts;
mod starter;

pub use lift::Settings;
