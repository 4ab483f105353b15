//! Finds and decodes levels, scripts and packs, and puts a program together.
//!
//! It reads through a [`Storage`] that is handed in. No two of these files import each other.

mod archive;
mod art;
mod companions;
mod decode;
mod detect;
mod files;
mod given;
mod imports;
mod installed;
mod level_file;
mod level_text;
mod level_toml;
mod levels;
mod manifest;
mod memory;
mod names;
mod pack;
pub mod page;
mod plugins;
mod program;
mod record;
mod request;
mod requires;
mod scripts;
mod stock;
mod storage;
mod survey;
pub mod templates;
#[cfg(test)]
mod tests;
mod toml_pieces;
mod tree;
mod vocabulary;

pub use archive::{open_zip, zip_of};
pub use art::{art_kind, lend_stock_art};
pub use decode::decode;
pub use detect::game_of_scripts;
pub use files::Files;
pub use given::Given;
pub use installed::Installed;
pub use level_file::parse_level;
#[cfg(fuzzing)]
pub use level_file::parse_level_in_pieces;
pub use level_toml::KEYS as LEVEL_KEYS;
pub use levels::{LevelEntry, levels_of};
pub use memory::{Memory, Overlay};
pub use names::{
    MANIFEST, NATIVE, SIDE_FOLDERS, TEMPLATES, file_name, is_junk, is_library, is_manifest, is_packed,
    is_zip, kind_of, level_name, pack_name,
};
pub use pack::Pack;
pub use plugins::Loader;
pub use request::{Request, blank_program, offered_program};
pub use scripts::{games, sources_for};
pub use stock::{is_built_in, stock_scripts};
pub use storage::{Storage, Stored};
pub use survey::installing_order;
