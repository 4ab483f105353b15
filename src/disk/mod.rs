//! Real files. Everything that Popwing writes goes through [`write`] or a [`Draft`].

#![allow(dead_code, unused_imports)] // UNTIL-USED

mod output;
mod write;

pub use output::{check_output, is_same_file};
pub use write::{Draft, write};
