//! What a file's name says that it is.

use std::path::Path;

use crate::base::text::folded;
use crate::script::LIBRARY_FOLDER;

pub const MANIFEST: &str = "pack.toml";
pub const LEVELS: &str = "levels";
pub const NATIVE: &str = "native";
pub const TEMPLATES: &str = "templates";
/// Folders of scripts that are not kinds: files to import, and files of tests.
pub const SIDE_FOLDERS: [&str; 2] = [LIBRARY_FOLDER, "tests"];
/// The name under which a pack requires a release of Popwing itself.
pub const HOST: &str = "popwing";
/// Characters in a pack's name.
pub const NAME_CHARS: usize = 50;
/// Names that mean something else in a pack, or cannot be a file's on Windows.
const RESERVED: &[&str] =
    &[HOST, LEVELS, NATIVE, SIDE_FOLDERS[0], SIDE_FOLDERS[1], "con", "prn", "aux", "nul"];

/// A file or folder that editors, file managers and build tools leave behind.
pub fn is_junk(name: &str) -> bool {
    const JUNK: [&str; 4] = ["__macosx", "thumbs.db", "desktop.ini", "target"];
    name.starts_with(['.', '~', '#'])
        || name.ends_with('~')
        || JUNK.iter().any(|junk| name.eq_ignore_ascii_case(junk))
}

fn ends_in(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

pub fn is_zip(name: &str) -> bool {
    ends_in(name, &["zip"])
}

pub fn is_page(name: &str) -> bool {
    ends_in(name, &["html", "htm"])
}

pub fn is_library(name: &str) -> bool {
    ends_in(name, &["so", "dylib", "dll"])
}

/// Whether it is a whole pack in one file.
pub fn is_packed(name: &str) -> bool {
    is_zip(name) || is_page(name)
}

pub fn is_manifest(name: &str) -> bool {
    let name = name.to_lowercase();
    name.strip_suffix(".txt").unwrap_or(&name) == MANIFEST
}

/// The kind that a file's name gives, if it is a script.
pub fn kind_of(file_name: &str) -> Option<String> {
    let lower = folded(file_name);
    let stem = lower.strip_suffix(".txt").unwrap_or(&lower).strip_suffix(".rhai")?;
    let is_ours = !stem.is_empty() && !stem.starts_with(['.', '~', '#']) && !stem.ends_with(".d");
    // A kind is typed as one word in commands and levels.
    let in_word = |c: char| !c.is_whitespace() && !c.is_control() && !matches!(c, ',' | ';' | '#' | '"');
    is_ours.then(|| stem.trim().chars().map(|c| if in_word(c) { c } else { '_' }).collect())
}

/// The place in the order, and the name, that a file's name gives, if it is a level.
pub fn level_name(file_name: &str) -> Option<(u64, String)> {
    let lower = folded(file_name);
    let stem = [".toml.txt", ".toml", ".txt"].iter().find_map(|ending| lower.strip_suffix(ending))?;
    if stem.starts_with(['.', '~'])
        || ["pack", "readme", "license"].contains(&stem)
        || kind_of(file_name).is_some()
    {
        return None;
    }
    let numbered = stem.split_once('-').and_then(|(order, name)| Some((order.parse().ok()?, name)));
    let (order, name) = numbered.unwrap_or((u64::MAX, stem));
    Some((order, name.to_string()))
}

/// The nearest thing to `text` that can name a pack: a file name, and one word of a command.
pub fn pack_name(text: &str) -> String {
    let plain = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let name: String = folded(text.trim()).chars().map(plain).take(NAME_CHARS).collect();
    let is_port =
        matches!(name.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    match name.is_empty() || is_junk(&name) || is_port || RESERVED.contains(&name.as_str()) {
        true => format!("{name}_pack"),
        false => name,
    }
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { format!("{folder}{name}") } else { format!("{folder}/{name}") }
}

/// A path's folder and its last part.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
