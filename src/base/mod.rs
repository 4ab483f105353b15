//! Small things that every layer shares: errors, limits, colours and safe text.

mod allocator;
pub mod color;
pub mod gauges;
pub mod limits;
mod order;
mod problem;
pub mod text;

pub use allocator::Spares;
pub use order::Ordered;
pub use problem::{Cause, File, Outcome, Place, Problem};
