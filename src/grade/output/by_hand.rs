//! `by-hand.csv`: the points and comments that a person fills in. Grading adds rows and columns to
//! it, and never changes a cell.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::cells::{self, Table, guarded};
use super::results::Row;
use crate::base::limits::LEVEL_BYTES;
use crate::base::text::grouped;
use crate::base::{Outcome, Problem};
use crate::disk;
use crate::grade::assignment::HandItem;
use crate::grade::exam::Exam;
use crate::grade::limits;

const FILE: &str = "by-hand.csv";
/// The first heading carries the format.
const NAME: &str = "name (format 1)";
const ID: &str = "id";
/// A score that stands in place of all else, and settles a review.
pub const FINAL: &str = "final_score";
const COMMENT: &str = "comment";
pub const HEADINGS: [&str; 4] = ["name", ID, FINAL, COMMENT];

/// What a person has filled in for one student.
#[derive(Debug, Clone, Default)]
pub struct Filled {
    /// For each of the assignment's items.
    pub points: Vec<Option<f64>>,
    pub final_score: Option<f64>,
    pub comment: String,
}

pub struct ByHand {
    path: PathBuf,
    separator: u8,
    /// The headings, then a row for each student.
    rows: Vec<Vec<String>>,
    filled: BTreeMap<(String, String), Filled>,
    has_changed: bool,
}

/// A spreadsheet may drop an id's leading zeros, and the `'` that guards a name.
fn key(name: &str, id: &str) -> (String, String) {
    (name.trim().replace('\'', ""), id.trim_start_matches(['\'', '0']).to_string())
}

impl ByHand {
    pub fn path_in(folder: &Path) -> PathBuf {
        folder.join(FILE)
    }

    pub fn read(folder: &Path, items: &[HandItem]) -> Outcome<Self> {
        let path = Self::path_in(folder);
        let file = path.exists().then(|| disk::read_file(&path, LEVEL_BYTES)).transpose()?;
        let table = Table::read(file.as_ref().map_or("", |file| &file.text).as_bytes());
        let mut rows: Vec<Vec<String>> = (0..table.rows.len()).map(|row| table.row(row)).collect();
        if rows.is_empty() {
            rows.push(vec![NAME.to_string(), ID.to_string()]);
        } else if rows[0].get(..2).is_none_or(|start| start != [NAME, ID]) {
            return Err(Problem::input(format!(
                "`{}` does not start with `{NAME}` and `{ID}`",
                path.display()
            ))
            .fix("put those two columns back; if it names a later format, install a newer Popwing"));
        }
        let mut has_changed = false;
        for heading in items.iter().map(|item| item.name.as_str()).chain([FINAL, COMMENT]) {
            if !rows[0].iter().any(|found| found == heading) {
                let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
                rows[0].resize(widest, String::new());
                rows[0].push(heading.to_string());
                has_changed = file.is_some();
            }
        }
        let mut filled = BTreeMap::new();
        for (index, row) in rows.iter().enumerate().skip(1) {
            let cell = |heading: &str| {
                let column = rows[0].iter().position(|found| found == heading);
                column.and_then(|column| row.get(column)).map_or("", String::as_str)
            };
            let here =
                |what: String| Problem::input(format!("`{}`, row {}: {what}", path.display(), index + 1));
            let number = |heading: &str, most: f64| {
                let written = cell(heading);
                // Where a spreadsheet separates cells with `;`, the comma is its decimal point.
                let text =
                    if table.separator == b',' { written.to_string() } else { written.replace(',', ".") };
                match text.parse::<f64>() {
                    _ if text.is_empty() => Ok(None),
                    Ok(points) if (0.0..=most).contains(&points) => Ok(Some(points)),
                    _ if text.contains(',') => Err(here(format!("`{written}` has a comma"))
                        .fix(format!("write `{}`", text.replace(',', ".")))),
                    _ => {
                        let most = if most < 1000.0 { most.to_string() } else { grouped(most as u64) };
                        Err(here(format!("`{heading}` must be from 0 to {most}, not `{written}`")))
                    }
                }
            };
            let entry = Filled {
                points: items.iter().map(|item| number(&item.name, item.points)).collect::<Outcome<_>>()?,
                final_score: number(FINAL, limits::POINTS)?,
                comment: cell(COMMENT).to_string(),
            };
            if filled.insert(key(cell(NAME), cell(ID)), entry).is_some() && !cell(NAME).is_empty() {
                return Err(here(format!("`{}` has a row already", cell(NAME))).fix("keep one of the two"));
            }
        }
        Ok(Self { path, separator: table.separator, rows, filled, has_changed })
    }

    /// Gives each row its points, and adds the students for whom there is something to fill in.
    pub fn apply(&mut self, exam: &Exam, rows: &mut [Row]) {
        let items = &exam.assignment.sheet.by_hand;
        for row in rows {
            let student = row.student();
            let (name, id) = (student.full_name(), student.id.clone());
            let found = self.filled.get(&key(&name, &id)).cloned();
            if found.is_none() && (!items.is_empty() || row.needs_review(exam)) {
                self.rows.push(vec![guarded(&name), guarded(&id)]);
                self.has_changed = true;
            }
            row.by_hand =
                Some(found.unwrap_or(Filled { points: vec![None; items.len()], ..Filled::default() }));
        }
    }

    pub fn write(mut self) -> Outcome {
        let width = self.rows[0].len();
        self.rows.iter_mut().for_each(|row| row.resize(width.max(row.len()), String::new()));
        if self.has_changed {
            disk::write(&self.path, cells::write(self.separator, &self.rows))
        } else {
            Ok(())
        }
    }
}
