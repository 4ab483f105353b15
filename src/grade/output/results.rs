//! A graded submission, and the forms in which it is reported.

use serde_json::{Value as Json, json};
use unicode_width::UnicodeWidthStr;

use super::by_hand::Filled;
use super::cells::{self, guarded};
use crate::base::text::{counted, printable, printable_char};
use crate::grade::assignment::HandItem;
use crate::grade::class::{Student, Submission};
use crate::grade::exam::{Check, Exam};
use crate::grade::marking::{Event, Mark, Verdict};

const REVIEW: &str = "needs review";

#[derive(Debug)]
pub struct Row {
    submission: Submission,
    /// One for each check of the exam.
    pub marks: Vec<Mark>,
    /// It is `None` where a service keeps such points itself.
    pub by_hand: Option<Filled>,
    /// Why scripts could not be run, in lines for each.
    rejections: Vec<Vec<String>>,
}

/// A sum without the dust that decimals gather.
pub fn tidy(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

pub fn number(points: f64) -> Json {
    if points.fract() == 0.0 { json!(points as i64) } else { json!(points) }
}

pub fn max_score(exam: &Exam, with_by_hand: bool) -> f64 {
    let items = exam.assignment.sheet.by_hand.iter().filter(|item| with_by_hand && !item.is_extra);
    tidy(exam.checks.iter().map(|check| check.points).chain(items.map(|item| item.points)).sum())
}

/// A share is rounded down, so that only a pass earns all of the points.
fn earned(check: &Check, mark: &Mark) -> f64 {
    match mark.verdict {
        Verdict::Passed => check.points,
        _ => tidy(check.points * mark.share * 100.0).floor() / 100.0,
    }
}

pub fn safe(lines: &[String]) -> String {
    let lines: Vec<String> = lines.iter().map(|line| line.chars().map(printable_char).collect()).collect();
    lines.join("\n")
}

impl Row {
    pub fn new(submission: Submission, checks: usize) -> Self {
        let (verdict, rejections) = match &submission.texts {
            Ok(_) => (Verdict::Unfinished, Vec::new()),
            Err(problem) => {
                (Verdict::Failed, vec![problem.to_string().lines().map(str::to_string).collect()])
            }
        };
        Self { submission, marks: vec![Mark::new(verdict, ""); checks], by_hand: None, rejections }
    }

    pub fn take(&mut self, exam: &Exam, event: Event) {
        match event {
            Event::Marked(index, mark) => {
                self.marks.iter_mut().skip(index).take(1).for_each(|old| *old = mark.clone())
            }
            Event::Rejected(exercise, Mark { verdict, output, .. }) => {
                let own =
                    self.marks.iter_mut().zip(&exam.checks).filter(|(_, check)| check.exercise == exercise);
                own.for_each(|(mark, _)| *mark = Mark::new(verdict, NOT_RUN));
                self.rejections.extend((!self.rejections.contains(&output)).then_some(output));
            }
            Event::Noted(note) => {
                self.submission.notes.extend((!self.submission.notes.contains(&note)).then_some(note))
            }
        }
    }

    pub fn student(&self) -> &Student {
        &self.submission.student
    }

    pub fn was_stopped(&self) -> bool {
        self.marks.iter().any(|mark| mark.verdict == Verdict::Unfinished)
    }

    fn final_score(&self) -> Option<f64> {
        self.by_hand.as_ref()?.final_score
    }

    fn hand_points<'a>(&'a self, exam: &'a Exam) -> impl Iterator<Item = (&'a HandItem, Option<f64>)> {
        exam.assignment
            .sheet
            .by_hand
            .iter()
            .zip(self.by_hand.iter().flat_map(|filled| filled.points.iter().copied()))
    }

    /// What is in doubt about the files that were graded.
    fn doubts(&self, exam: &Exam) -> Vec<String> {
        let is_lost = |(check, mark): (&Check, &Mark)| mark.verdict != Verdict::Passed && !check.is_catch();
        let suspicion =
            self.submission.suspicion.clone().filter(|_| exam.checks.iter().zip(&self.marks).any(is_lost));
        self.submission.doubts.iter().cloned().chain(suspicion).collect()
    }

    fn unfilled<'a>(&'a self, exam: &'a Exam) -> impl Iterator<Item = &'a str> {
        self.hand_points(exam)
            .filter(|(item, points)| points.is_none() && !item.is_extra)
            .map(|(item, _)| item.name.as_str())
    }

    pub fn needs_review(&self, exam: &Exam) -> bool {
        let is_open = self.was_stopped() || self.submission.texts.is_err() || !self.doubts(exam).is_empty();
        self.final_score().is_none() && (is_open || self.unfilled(exam).next().is_some())
    }

    fn status(&self, exam: &Exam) -> &'static str {
        if self.needs_review(exam) { REVIEW } else { "graded" }
    }

    pub fn score(&self, exam: &Exam) -> f64 {
        let checks = exam.checks.iter().zip(&self.marks).map(|(check, mark)| earned(check, mark));
        self.final_score()
            .unwrap_or(tidy(checks.chain(self.hand_points(exam).filter_map(|line| line.1)).sum()))
    }

    fn max_score(&self, exam: &Exam) -> f64 {
        max_score(exam, self.by_hand.is_some())
    }

    /// What the instructor should know, on one line.
    fn note(&self, exam: &Exam) -> String {
        let stopped = self.marks.iter().filter(|mark| mark.verdict == Verdict::Unfinished).count();
        let mut notes: Vec<String> = self.student().late.then(|| "late".to_string()).into_iter().collect();
        let firsts = self.rejections.iter().filter_map(|lines| lines.first());
        notes.extend(firsts.map(|line| line.trim_start_matches("error: ").to_string()));
        notes.extend(
            (stopped > 0).then(|| format!("{} stopped by the clock or a crash", counted(stopped, "check"))),
        );
        notes.extend(self.doubts(exam).into_iter().chain(self.submission.notes.iter().cloned()));
        match self.final_score() {
            Some(_) => notes.push("the score was set by hand".to_string()),
            None => notes.extend(self.unfilled(exam).map(|name| format!("`{name}` is not filled in"))),
        }
        printable(&notes.join("; "))
    }

    /// What the student should know about the whole submission.
    pub fn remarks(&self, exam: &Exam) -> String {
        let Submission { graded, passed_over, notes, .. } = &self.submission;
        let listed = |heading: &str, names: &[String]| {
            (!names.is_empty()).then(|| printable(&format!("{heading}: {}", names.join(", "))))
        };
        let mut lines: Vec<String> =
            listed(if graded.len() > 1 { "Files" } else { "File" }, graded).into_iter().collect();
        lines.extend(listed("Not graded", passed_over));
        lines.extend(
            notes.iter().filter(|note| note.starts_with("did not")).map(|note| format!("You {note}.")),
        );
        if self.final_score().is_some() {
            lines.push("Your instructor set the score.".to_string());
        } else {
            lines.extend(
                self.doubts(exam)
                    .iter()
                    .map(|doubt| format!("This needs review by your instructor: {doubt}.")),
            );
            lines.extend(
                self.was_stopped()
                    .then(|| "Grading did not finish, so this needs review by your instructor.".to_string()),
            );
        }
        lines.extend(self.by_hand.iter().flat_map(|filled| filled.comment.lines()).map(str::to_string));
        safe(&[lines, self.rejections.concat()].concat())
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
        let name = self.student().full_name();
        let mut lines = vec![format!("{name}: {} of {} points", self.score(exam), self.max_score(exam))];
        lines.extend(self.remarks(exam).lines().map(str::to_string));
        lines.push(String::new());
        for (check, mark) in exam.checks.iter().zip(&self.marks) {
            let verdict = match mark.verdict {
                Verdict::Passed => "ok  ",
                Verdict::Failed => "FAIL",
                Verdict::Unfinished => "STOP",
            };
            lines.push(format!("{verdict} {} ({} of {})", check.name, earned(check, mark), check.points));
            if mark.verdict != Verdict::Passed && mark.output.first().is_some_and(|line| line != NOT_RUN) {
                lines.extend(mark.output.iter().map(|line| format!("     {line}").trim_end().to_string()));
                lines.push(String::new());
            }
        }
        for (item, points) in
            self.hand_points(exam).filter(|(item, points)| points.is_some() || !item.is_extra)
        {
            let points = points.map_or("not marked yet,".to_string(), |points| points.to_string());
            let extra = if item.is_extra { ", extra credit" } else { "" };
            lines.push(format!("     {} ({points} of {}{extra})", item.name, item.points));
        }
        lines
    }
}

const NOT_RUN: &str = "Not run, because the file did not load.";

pub fn json(exam: &Exam, rows: &[Row]) -> Json {
    let submission = |row: &Row| {
        let tests = row.tests(exam).map(|(check, mut test)| {
            test["hidden"] = check.is_hidden().into();
            test
        });
        let by_hand = row.hand_points(exam).map(|(item, points)| {
            json!({ "name": item.name, "score": points.map(number), "max_score": number(item.points), "extra": item.is_extra })
        });
        json!({
            "name": row.student().full_name(),
            "id": row.student().id,
            "file": row.submission.graded.join(", "),
            "score": number(row.score(exam)),
            "max_score": number(row.max_score(exam)),
            "status": row.status(exam),
            "note": row.note(exam),
            "output": row.remarks(exam),
            "tests": tests.collect::<Vec<_>>(),
            "by_hand": by_hand.collect::<Vec<_>>(),
        })
    };
    json!({ "format": 1, "submissions": rows.iter().map(submission).collect::<Vec<_>>() })
}

pub fn table(exam: &Exam, rows: &[Row]) -> Vec<String> {
    const WIDEST: usize = 40;
    let width = rows.iter().map(|row| row.student().to_string().width()).max().unwrap_or(0).min(WIDEST);
    let line = |row: &Row| {
        let name = row.student().to_string();
        let review = if row.needs_review(exam) { format!("{REVIEW}: ") } else { String::new() };
        let (gap, score) = (width.saturating_sub(name.width()), row.score(exam));
        let line =
            format!("{name}{:gap$} {score:>5} / {}  {review}{}", "", row.max_score(exam), row.note(exam));
        line.trim_end().to_string()
    };
    let reviews = rows.iter().filter(|row| row.needs_review(exam)).count();
    rows.iter()
        .map(line)
        .chain([format!("{}, {reviews} to review", counted(rows.len(), "submission"))])
        .collect()
}

pub fn csv(exam: &Exam, rows: &[Row]) -> Vec<u8> {
    let columns = ["name", "id", "score", "max_score", "status", "note", "file"].into_iter();
    let checks = exam.checks.iter().map(|check| check.name.as_str());
    let items = exam.assignment.sheet.by_hand.iter().map(|item| item.name.as_str());
    let record = |row: &Row| {
        let (score, most) = (row.score(exam).to_string(), row.max_score(exam).to_string());
        let (student, files) = (row.student(), row.submission.graded.join(", "));
        let fixed =
            [&student.full_name(), &student.id, &score, &most, row.status(exam), &row.note(exam), &files];
        let points = exam
            .checks
            .iter()
            .zip(&row.marks)
            .map(|(check, mark)| (mark.verdict != Verdict::Unfinished).then(|| earned(check, mark)));
        let points = points.chain(row.hand_points(exam).map(|line| line.1));
        fixed
            .map(guarded)
            .into_iter()
            .chain(points.map(|points| points.map(|points| points.to_string()).unwrap_or_default()))
            .collect()
    };
    let header = columns.chain(checks).chain(items).map(guarded).collect();
    cells::write(b',', &std::iter::once(header).chain(rows.iter().map(record)).collect::<Vec<_>>())
}
