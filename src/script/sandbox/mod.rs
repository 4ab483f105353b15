//! Keeps a script within the limits.

pub mod guards;
pub mod meter;
