//! Finds mistakes, and words them for a student.

mod cause;
pub mod check;
pub mod explain;
mod foreign;
pub mod infer;
mod met;
pub mod names;
pub mod syntax;
pub mod tree;
mod warn;

pub use met::{Diagnosis, is_heard};
pub use warn::TYPE_NAMES;
