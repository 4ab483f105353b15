//! Calls scripts, and connects them to the world.

pub mod call;
pub mod convert;
pub mod datum;
pub mod engine;
pub mod evaluator;
pub mod fields;
pub mod maths;
pub mod output;
pub mod plugin;
pub mod profile;
pub mod runtime;
pub mod show;
pub mod sound;
pub mod trace;
