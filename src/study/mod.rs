//! Check, test, docs, replays, why and solve. Each returns plain data, and a front end shows it.

pub mod check;
pub mod docs;
pub mod editor;
pub mod list;
mod misfit;
pub mod new;
#[cfg(test)]
pub(crate) mod properties;
pub mod replay;
mod selection;
pub mod solve;
pub mod step;
pub mod test;
pub mod why;

pub use selection::{Selected, Selection};
