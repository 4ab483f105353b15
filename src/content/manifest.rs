//! Reads `pack.toml`. Every key is optional.

use std::sync::Arc;

use semver::{Version, VersionReq};

use super::level_toml::TomlReader;
use super::names::{NAME_CHARS, pack_name};
use crate::base::text::{folded, printable, suggest};
use crate::base::{File, Outcome, Problem};
use crate::script::Word;

const FORMAT: i64 = 1;
const KEYS: &[&str] = &["format", "name", "version", "description", "authors", "game", "requires"];
#[derive(Debug, Clone)]
pub struct Manifest {
    pub name: Option<String>,
    pub version: Version,
    pub description: String,
    pub authors: Vec<String>,
    /// The game that it extends.
    pub game: Option<Word>,
    pub requires: Vec<(Word, VersionReq)>,
}

impl Default for Manifest {
    fn default() -> Self {
        let version = Version::new(0, 0, 0);
        Self {
            name: None,
            version,
            description: String::new(),
            authors: Vec::new(),
            game: None,
            requires: Vec::new(),
        }
    }
}

fn checked_name(word: Word) -> Outcome<String> {
    let name = pack_name(&word.text);
    if name == folded(&word.text) {
        return Ok(name);
    }
    Err(Problem::input(format!("`{}` cannot be a pack's name", word.text))
        .at(word.place)
        .fix(format!("use up to {NAME_CHARS} letters, digits, `_` and `-`, as in `{name}`")))
}

pub fn parse(file: &Arc<File>) -> Outcome<Manifest> {
    let reader = TomlReader::new(file);
    let document = reader.document()?;
    let entries = reader.entries(&document)?;
    reader.check_format(&entries, "pack", FORMAT)?;
    let mut manifest = Manifest::default();
    for (key, item) in entries {
        match key.text.to_lowercase().as_str() {
            "format" => {}
            "name" => manifest.name = Some(checked_name(reader.word(&key, item)?)?),
            "version" => {
                let wrong = || reader.wrong(&key, item, "three numbers in quotes, such as \"1.0.0\"");
                manifest.version =
                    reader.word(&key, item).ok().and_then(|word| word.text.parse().ok()).ok_or_else(wrong)?;
            }
            "description" => manifest.description = printable(&reader.word(&key, item)?.text),
            "authors" => {
                manifest.authors =
                    reader.words(&key, item)?.iter().map(|word| printable(&word.text)).collect()
            }
            "game" => manifest.game = Some(reader.word(&key, item)?),
            "requires" => {
                for (name, item) in reader.table(&key, item, "a table: start it with `[requires]`")? {
                    let wrong =
                        || reader.wrong(&name, item, "a range of versions in quotes, such as \">=1.2, <2\"");
                    let range = reader
                        .word(&name, item)
                        .ok()
                        .and_then(|word| word.text.parse().ok())
                        .ok_or_else(wrong)?;
                    manifest.requires.push((name, range));
                }
            }
            other => {
                return Err(Problem::input(format!("a pack has no key `{}`", key.text))
                    .fix(suggest(other, KEYS.iter().copied()))
                    .at(key.place));
            }
        }
    }
    Ok(manifest)
}
