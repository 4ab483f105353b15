//! Real files. Everything that Popwing writes goes through [`write`] or a [`Draft`].

#![allow(dead_code, unused_imports)] // UNTIL-USED

#[allow(dead_code)] // UNTIL-USED
mod carried;
mod output;
mod write;

#[allow(unused_imports)] // UNTIL-USED
pub use carried::{linux_binary, studio_page};
pub use output::{check_output, is_same_file};
pub use write::{Draft, write};
