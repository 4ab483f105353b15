//! Tells the two forms of a level apart.

use std::sync::Arc;

use super::names::kind_of;
use super::{level_text, level_toml};
use crate::base::{File, Outcome, Problem};
use crate::sim::Level;

/// Reads a level as TOML if its name or its first line says so, and as text if not.
pub fn parse_level(file: &Arc<File>) -> Outcome<Level> {
    let name = file.name.to_lowercase();
    if kind_of(name.rsplit(['/', '\\']).next().unwrap_or("")).is_some() {
        return Err(Problem::input(format!("`{}` is a script, not a level", file.name))
            .fix(format!("name a level or a game, and add `--with {}`", file.name)));
    }
    let mut lines = file.text.lines().map(|line| line.split('#').next().unwrap_or("").trim());
    // A row drawn with letters and `=` is no key.
    let is_key = |(key, value): (&str, &str)| {
        let is_word = !key.trim().is_empty() && key.trim().chars().all(char::is_alphabetic);
        is_word
            && (level_toml::KEYS.contains(&&*key.trim().to_lowercase())
                || value.trim().starts_with(['"', '[']))
    };
    let has_key =
        lines.find(|line| !line.is_empty()).and_then(|line| line.split_once('=')).is_some_and(is_key);
    if name.ends_with(".toml") || name.ends_with(".toml.txt") || has_key {
        level_toml::parse(file)
    } else {
        level_text::parse(file)
    }
}

/// Reads a TOML level of any size in the way that a large one is read.
#[cfg(fuzzing)]
pub fn parse_level_in_pieces(file: &Arc<File>) -> Outcome<Level> {
    level_toml::parse_in_pieces(file, &super::toml_pieces::entity_pieces(file)?)
}
