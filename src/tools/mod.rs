//! The commands that work without a live screen.

pub mod check;
pub mod grade;
pub mod list;
pub mod new;
pub mod packs;
pub mod report;
pub mod targets;
pub mod test;
