//! Everything that `grade` writes.

pub mod by_hand;
pub mod cells;
pub mod gradebook;
pub mod results;
pub mod services;

use std::collections::BTreeSet;
use std::path::Path;

use self::results::Row;
use super::class::Student;
use super::exam::Exam;
use crate::base::Outcome;
use crate::disk;

/// A name that every file system takes, and that stays in its folder.
fn file_stem(student: &Student) -> String {
    const LONGEST: usize = 50;
    let plain = |c: char| if c.is_alphanumeric() || matches!(c, '-' | ' ' | '(' | ')') { c } else { '_' };
    let name: String = student.full_name().chars().take(LONGEST).map(plain).collect();
    let id: String = student.id.chars().take(LONGEST / 2).map(plain).collect();
    let device = name.to_lowercase().trim_end_matches(|c: char| c.is_numeric() || c == ' ').to_string();
    let is_reserved = ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str())
        && name.parse::<u64>().is_err();
    if id.is_empty() && !is_reserved { name } else { format!("{name}_{id}") }
}

pub fn write_feedback(folder: &Path, exam: &Exam, rows: &[Row]) -> Outcome {
    // A name that is found inside another's folder must not take the file of the student who has it.
    let (own, inside): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| row.student().within.is_empty());
    let (mut taken, mut outcome) = (BTreeSet::new(), Ok(()));
    for row in own.into_iter().chain(inside) {
        let stem = file_stem(row.student());
        let mut names = std::iter::once(stem.clone()).chain((2..).map(|times| format!("{stem} ({times})")));
        let path =
            folder.join(names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default() + ".txt");
        let text = results::safe(&row.feedback(exam)).trim_end().to_string() + "\n";
        outcome = outcome.and(replace_feedback(&path, &text));
    }
    outcome
}

/// `--feedback` may name a folder that holds other text files, such as levels.
fn replace_feedback(path: &Path, text: &str) -> Outcome {
    let old = path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
    if old == text.as_bytes() {
        return Ok(());
    }
    if !String::from_utf8_lossy(&old).lines().next().is_some_and(|line| line.ends_with(" points")) {
        disk::check_output(path, "feedback", &[], &[], &[])?;
    }
    disk::write(path, text)
}
