//! The file of won levels, stars and best scores.

use std::path::PathBuf;

use super::{home, read_file, write};
use crate::base::{Outcome, limits};
use crate::play::{Achievements, Best};

/// Bytes in the file, which has room for over 50,000 levels. A larger one counts as damaged.
const ACHIEVEMENT_BYTES: usize = 8 * limits::MB;

fn path() -> Option<PathBuf> {
    home().map(|home| home.join("achievements.json"))
}

fn read_at(path: &std::path::Path) -> Outcome<Achievements> {
    read_file(path, ACHIEVEMENT_BYTES)
        .map_or_else(|_| Ok(Achievements::default()), |file| Achievements::read(&file.text))
}

/// Nothing, if the file is missing or cannot be understood.
pub fn achievements() -> Achievements {
    path().and_then(|path| read_at(&path).ok()).unwrap_or_default()
}

/// The file is read again first, because another window may have added to it.
pub fn achieve(level: &str, best: Best) -> Outcome {
    let Some(path) = path() else { return Ok(()) };
    let mut achievements = read_at(&path)?;
    if achievements.note(level, best) { write(&path, achievements.text()) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_up_to_its_limit() {
        let folder = tempfile::tempdir().unwrap();
        let (path, text) = (folder.path().join("file"), r#"{"format": 1, "levels": {"a": {"won": true}}}"#);
        for (size, levels) in [(ACHIEVEMENT_BYTES, 1), (ACHIEVEMENT_BYTES + 1, 0)] {
            std::fs::write(&path, " ".repeat(size - text.len()) + text).unwrap();
            assert_eq!(read_at(&path).unwrap().levels.len(), levels);
        }
    }
}
