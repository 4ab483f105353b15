//! From one reference script to a handout, an autograder and a graded class.
//!
//! `assign` writes an `Assignment`. `grade` reads it, prepares an `Exam` once, and sends that to one
//! worker process for each submission. A submission is loaded in place of the reference, so the two
//! are never in one run, and the tests run as loose code that no script can reach.

mod anatomy;
mod assign;
mod assignment;
mod boards;
mod class;
mod elf;
mod exam;
mod files;
mod gradescope;
mod handout;
mod limits;
mod marking;
mod naming;
mod parts;
mod results;
mod shrink;
mod workers;

use std::path::{Path, PathBuf};

pub use assign::{Request, assign, repack};
pub use workers::{WORKER, work};

use self::assignment::Assignment;
use self::exam::Exam;
use self::results::Row;
use crate::base::{Outcome, Problem};
use crate::report::Reporter;

/// Where the results of `grade` go.
pub struct Outputs {
    pub csv: Option<PathBuf>,
    pub json: bool,
    pub feedback: Option<PathBuf>,
    pub gradescope: Option<PathBuf>,
    pub autolab: bool,
}

pub fn grade(folder: &Path, paths: &[PathBuf], outputs: &Outputs, reporter: &mut Reporter) -> Outcome {
    let exam = Assignment::read(folder).and_then(Exam::prepare);
    if let (Err(problem), Some(path)) = (&exam, &outputs.gradescope) {
        write_file(path, gradescope::failure(problem))?;
    }
    let exam = exam?;
    let is_service = outputs.gradescope.is_some() || outputs.autolab;
    let feedback = outputs.feedback.clone().or_else(|| (!is_service).then(|| folder.join("feedback")));
    let ours: Vec<&Path> = feedback.as_deref().into_iter().chain([folder]).collect();
    let submissions = match is_service {
        true => vec![class::one_student(paths, &exam.subject, &ours)],
        false => class::gather(paths, &exam.subject, &ours)?,
    };
    gradescope::warn_if_stale(folder, reporter);
    let rows = workers::mark_all(&exam, submissions);

    // One output that cannot be written does not cost the others.
    let mut written = Vec::new();
    written
        .extend(outputs.gradescope.iter().map(|path| write_file(path, gradescope::results(&exam, &rows[0]))));
    written.extend(outputs.csv.iter().map(|path| write_file(path, results::csv(&exam, &rows))));
    written.extend(feedback.iter().map(|folder| results::write_feedback(folder, &exam, &rows)));
    if outputs.json {
        reporter.json(&results::json(&exam, &rows));
    } else if is_service {
        reporter.lines(rows[0].feedback(&exam));
    } else {
        reporter.lines(results::table(&exam, &rows));
        reporter.lines(feedback.map(|folder| format!("Feedback is in {}", folder.display())));
    }
    if outputs.autolab {
        reporter.json(&Row::autolab(&rows[0], &exam));
    }
    written.into_iter().filter_map(Result::err).for_each(|problem| reporter.error(&problem));
    Ok(())
}

fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Outcome {
    std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
        .and_then(|()| std::fs::write(path, contents))
        .map_err(|error| Problem::unwritable(path, &error))
}
