//! Small things that every layer shares: errors, limits, colours and safe text.

pub mod color;
pub mod gauges;
pub mod limits;
mod problem;
pub mod text;

pub use problem::{Cause, File, Outcome, Place, Problem};
