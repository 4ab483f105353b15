//! Finds mistakes, and words them for a student.

pub mod check;
pub mod explain;
pub mod names;
pub mod syntax;
