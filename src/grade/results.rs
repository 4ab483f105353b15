//! A graded submission, and the forms in which it is reported.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value as Json, json};
use unicode_width::UnicodeWidthStr;

use super::class::Submission;
use super::exam::{Check, Exam};
use super::marking::{Event, Mark, Verdict};
use crate::base::Outcome;
use crate::base::text::{counted, printable, printable_char};

const REVIEW: &str = "needs review";

#[derive(Debug)]
pub struct Row {
    submission: Submission,
    /// One for each check of the exam.
    pub marks: Vec<Mark>,
    /// Why no check could be run.
    rejection: Vec<String>,
}

/// Sums without the dust that decimals gather.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.sum::<f64>() * 1e6).round() / 1e6 + 0.0
}

pub fn number(points: f64) -> Json {
    if points.fract() == 0.0 { json!(points as i64) } else { json!(points) }
}

pub fn max_score(exam: &Exam) -> f64 {
    total(exam.checks.iter().map(|check| check.points))
}

fn earned(check: &Check, mark: &Mark) -> f64 {
    if mark.verdict == Verdict::Passed { check.points } else { 0.0 }
}

fn safe(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| line.chars().map(printable_char).collect::<String>())
        .collect::<Vec<_>>()
        .join("\n")
}

impl Row {
    pub fn new(submission: Submission, checks: usize) -> Self {
        let (verdict, rejection) = match &submission.text {
            Ok(_) => (Verdict::Unfinished, Vec::new()),
            Err(problem) => (Verdict::Failed, problem.to_string().lines().map(str::to_string).collect()),
        };
        Self { submission, marks: vec![Mark::new(verdict, ""); checks], rejection }
    }

    pub fn take(&mut self, event: Event) {
        match event {
            Event::Marked(index, mark) => {
                self.marks.iter_mut().skip(index).take(1).for_each(|old| *old = mark.clone())
            }
            Event::Rejected(Mark { verdict, output }) => {
                self.marks.fill(Mark::new(verdict, "Not run, because the file did not load."));
                self.rejection = output;
            }
        }
    }

    pub fn was_stopped(&self) -> bool {
        self.marks.iter().any(|mark| mark.verdict == Verdict::Unfinished)
    }

    fn needs_review(&self) -> bool {
        self.was_stopped() || self.submission.text.is_err()
    }

    fn status(&self) -> &'static str {
        if self.needs_review() { REVIEW } else { "graded" }
    }

    pub fn score(&self, exam: &Exam) -> f64 {
        total(exam.checks.iter().zip(&self.marks).map(|(check, mark)| earned(check, mark)))
    }

    /// What the instructor should know, on one line.
    fn note(&self) -> String {
        let stopped = self.marks.iter().filter(|mark| mark.verdict == Verdict::Unfinished).count();
        let notes = [
            self.submission.student.late.then(|| "late".to_string()),
            self.rejection.first().map(|line| line.trim_start_matches("error: ").to_string()),
            (stopped > 0).then(|| format!("{} stopped by the clock or a crash", counted(stopped, "check"))),
            Some(self.submission.note.clone()).filter(|note| !note.is_empty()),
        ];
        printable(&notes.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }

    /// What the student should know about the whole submission.
    pub fn remarks(&self) -> String {
        let review = self
            .was_stopped()
            .then(|| "Grading did not finish, so this needs review by your instructor.".to_string());
        let file =
            Some(&self.submission.file).filter(|file| !file.is_empty()).map(|file| format!("File: {file}"));
        safe(&file.into_iter().chain(review).chain(self.rejection.clone()).collect::<Vec<_>>())
    }

    pub fn tests<'a>(&'a self, exam: &'a Exam) -> impl Iterator<Item = (&'a Check, Json)> {
        exam.checks.iter().zip(&self.marks).map(|(check, mark)| {
            let status = match mark.verdict {
                Verdict::Passed => "passed",
                Verdict::Failed => "failed",
                Verdict::Unfinished => "unfinished",
            };
            let test = json!({
                "name": check.name,
                "score": number(earned(check, mark)),
                "max_score": number(check.points),
                "status": status,
                "output": safe(&mark.output),
            });
            (check, test)
        })
    }

    pub fn feedback(&self, exam: &Exam) -> Vec<String> {
        let name = &self.submission.student.name;
        let mut lines = vec![format!("{name}: {} of {} points", self.score(exam), max_score(exam))];
        lines.extend(self.remarks().lines().map(str::to_string));
        lines.push(String::new());
        for (check, mark) in exam.checks.iter().zip(&self.marks) {
            let verdict = match mark.verdict {
                Verdict::Passed => "ok  ",
                Verdict::Failed => "FAIL",
                Verdict::Unfinished => "STOP",
            };
            lines.push(format!("{verdict} {} ({} of {})", check.name, earned(check, mark), check.points));
            if mark.verdict != Verdict::Passed && self.rejection.is_empty() {
                lines.extend(mark.output.iter().map(|line| format!("     {line}").trim_end().to_string()));
                lines.push(String::new());
            }
        }
        lines
    }

    pub fn autolab(&self, exam: &Exam) -> Json {
        json!({ "scores": { &exam.assignment.options.autolab_problem: number(self.score(exam)) } })
    }
}

pub fn json(exam: &Exam, rows: &[Row]) -> Json {
    let submission = |row: &Row| {
        let Submission { student, file, .. } = &row.submission;
        let tests = row.tests(exam).map(|(check, mut test)| {
            test["hidden"] = check.is_hidden().into();
            test
        });
        json!({
            "name": student.name,
            "id": student.id,
            "file": file,
            "score": number(row.score(exam)),
            "max_score": number(max_score(exam)),
            "status": row.status(),
            "note": row.note(),
            "output": row.remarks(),
            "tests": tests.collect::<Vec<_>>(),
        })
    };
    json!({ "format": 1, "submissions": rows.iter().map(submission).collect::<Vec<_>>() })
}

pub fn table(exam: &Exam, rows: &[Row]) -> Vec<String> {
    const WIDEST: usize = 40;
    let name = |row: &Row| {
        format!("{} {}", row.submission.student.name, row.submission.student.id).trim().to_string()
    };
    let width = rows.iter().map(|row| name(row).width()).max().unwrap_or(0).min(WIDEST);
    let line = |row: &Row| {
        let (name, review) =
            (name(row), if row.needs_review() { format!("{REVIEW}: ") } else { String::new() });
        let (gap, score) = (width.saturating_sub(name.width()), row.score(exam));
        format!("{name}{:gap$} {score:>5} / {}  {review}{}", "", max_score(exam), row.note())
            .trim_end()
            .to_string()
    };
    let reviews = rows.iter().filter(|row| row.needs_review()).count();
    rows.iter()
        .map(line)
        .chain([format!("{}, {reviews} to review", counted(rows.len(), "submission"))])
        .collect()
}

/// Text that a spreadsheet will not take for a formula, also where it splits cells at `;`.
fn cell(text: &str) -> String {
    let guarded = |part: &str| {
        let bare = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    printable(text).split_inclusive(';').map(guarded).collect()
}

pub fn csv(exam: &Exam, rows: &[Row]) -> Vec<u8> {
    // The byte-order mark is how Excel knows that it is UTF-8.
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let columns = ["name", "id", "score", "max_score", "status", "note", "file"];
    let header =
        columns.into_iter().chain(exam.checks.iter().map(|check| check.name.as_str())).map(cell).collect();
    let record = |row: &Row| {
        let Submission { student, file, .. } = &row.submission;
        let (score, most) = (row.score(exam).to_string(), max_score(exam).to_string());
        let fixed = [&student.name, &student.id, &score, &most, row.status(), &row.note(), file].map(cell);
        let points = exam.checks.iter().zip(&row.marks).map(|(check, mark)| match mark.verdict {
            Verdict::Unfinished => String::new(),
            _ => earned(check, mark).to_string(),
        });
        fixed.into_iter().chain(points).collect::<Vec<_>>()
    };
    for record in std::iter::once(header).chain(rows.iter().map(record)) {
        writer.write_record(record).expect("rows of one length can be written to memory");
    }
    writer.into_inner().expect("memory can be flushed")
}

/// A name that every file system takes, and that stays in its folder.
fn file_stem(row: &Row) -> String {
    const LONGEST: usize = 50;
    let student = &row.submission.student;
    let plain = |c: char| if c.is_alphanumeric() || matches!(c, '-' | ' ' | '(' | ')') { c } else { '_' };
    let name: String = student.name.chars().take(LONGEST).map(plain).collect();
    let id: String = student.id.chars().take(LONGEST / 2).map(plain).collect();
    let device = name.to_lowercase().trim_end_matches(|c: char| c.is_numeric() || c == ' ').to_string();
    let is_reserved = ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str())
        && name.parse::<u64>().is_err();
    if id.is_empty() && !is_reserved { name } else { format!("{name}_{id}") }
}

pub fn write_feedback(folder: &Path, exam: &Exam, rows: &[Row]) -> Outcome {
    let mut taken = BTreeSet::new();
    rows.iter().try_for_each(|row| {
        let stem = file_stem(row);
        let mut names = std::iter::once(stem.clone()).chain((2..).map(|times| format!("{stem} ({times})")));
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        super::write_file(
            &folder.join(format!("{name}.txt")),
            safe(&row.feedback(exam)).trim_end().to_string() + "\n",
        )
    })
}
