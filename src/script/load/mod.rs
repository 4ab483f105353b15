//! Turns sources into scripts with settings, roles and imports.

pub mod art;
pub mod catalog;
pub mod helpers;
pub mod import;
pub mod kind_names;
pub mod library;
pub mod look;
mod loose;
pub mod parse;
pub mod roles;
pub mod settings;
pub mod source;
pub mod sprite;
pub mod test_file;
