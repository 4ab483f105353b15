//! Runs Rhai scripts against a world: loading, the verbs that they call, and their limits.

mod call;
mod catalog;
pub mod check;
mod compile;
mod convert;
mod engine;
mod explain;
mod fields;
mod guards;
mod helpers;
mod import;
mod look;
mod maths;
mod meter;
mod names;
mod output;
mod plugin;
mod roles;
mod runtime;
mod settings;
mod source;
mod syntax;
pub mod verbs;

pub use catalog::{Catalog, SetAside};
pub use compile::{Function, Script, outline};
pub use import::{import_name, imports_of};
pub use look::{Look, Pixel, Sprite, glyph};
pub use meter::is_running_script;
pub use output::{Effect, Output};
pub use plugin::stand_ins_for;
pub use roles::{Role, SPAWN, is_host_hook};
pub use runtime::{Runtime, Subject};
pub use source::{GAME, Import, LIBRARY_FOLDER, Origin, Override, Plugin, Source, Word};
