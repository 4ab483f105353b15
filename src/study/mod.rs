//! The commands that work without a live screen.

pub mod check;
pub mod docs;
pub mod list;
pub mod new;
pub mod packs;
#[cfg(test)]
pub(crate) mod properties;
pub mod replay;
pub mod solve;
pub mod targets;
pub mod test;
pub mod why;
