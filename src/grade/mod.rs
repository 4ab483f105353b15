//! From a reference script or project to a handout, an autograder and a graded class.
//!
//! `assign` writes an `Assignment`. `grade` reads it, prepares an `Exam` once, and sends that to a
//! worker process for each core. A submission is loaded in place of the reference, so the two are
//! never in one run, and the tests run as loose code that no script can reach.

mod assign;
mod assignment;
mod class;
mod exam;
mod exercise;
mod limits;
mod marking;
mod output;
mod reference;

use std::path::{Path, PathBuf};

pub use assign::{Commission, assign, is_assignment, repack};
pub use marking::workers::{WORKER, work};

use self::assignment::Assignment;
use self::exam::Exam;
use self::marking::workers::mark_all;
use self::output::by_hand::{self, ByHand};
use self::output::gradebook::Gradebook;
use self::output::{results, services};
use crate::base::limits::LEVEL_BYTES;
use crate::base::{Outcome, Problem};
use crate::disk;
use crate::report::Reporter;

/// Where the results of `grade` go.
pub struct Outputs {
    pub csv: Option<PathBuf>,
    /// An export to fill in, which `csv` then gets.
    pub gradebook: Option<PathBuf>,
    pub column: Option<String>,
    pub scale: bool,
    pub json: bool,
    pub feedback: Option<PathBuf>,
    pub gradescope: Option<PathBuf>,
    pub autolab: bool,
}

pub fn grade(folder: &Path, paths: &[PathBuf], outputs: &Outputs, reporter: &mut Reporter) -> Outcome {
    let mut inputs = [paths, outputs.gradebook.as_slice()].concat();
    inputs.extend([ByHand::path_in(folder), assignment::bundle_path(folder)]);
    if let Some(path) = &outputs.csv {
        disk::check_output(path, "a CSV file", &[".csv"], &["name,id,score,"], &inputs)?;
    }
    if let Some(path) = &outputs.gradescope {
        disk::check_output(path, "a file of results", &[".json"], &["{\n  \"score\""], &inputs)?;
    }
    let exam = Assignment::read(folder).and_then(Exam::prepare);
    let is_service = outputs.gradescope.is_some() || outputs.autolab;
    let exam = match exam {
        Err(problem) if is_service => return apologise(folder, problem, outputs, reporter),
        exam => exam?,
    };
    let export =
        outputs.gradebook.as_ref().map(|path| disk::storage().read(path, LEVEL_BYTES)).transpose()?;
    let hints = [&class::files::file_name(folder), exam.bundle().kind.as_str()];
    let gradebook = outputs.gradebook.as_ref().zip(export.as_ref());
    let gradebook = gradebook
        .map(|(path, bytes)| Gradebook::read(path, bytes, outputs.column.as_deref(), &hints))
        .transpose()?;
    let items = &exam.assignment.sheet.by_hand;
    // A mistake in it is told before the wait, and it is read again after, in case it was saved meanwhile.
    let read_by_hand = || (!is_service).then(|| ByHand::read(folder, items)).transpose();
    read_by_hand()?;

    let feedback = outputs.feedback.clone().or_else(|| (!is_service).then(|| folder.join("feedback")));
    let ours: Vec<&Path> = feedback.as_deref().into_iter().chain([folder]).collect();
    let submissions = match is_service {
        true => vec![class::one_student(paths, &exam, &ours)],
        false => class::gather(paths, &exam, &ours)?,
    };
    assign::warn_if_stale(folder, &exam.assignment, reporter);
    let mut rows = mark_all(&exam, submissions);
    let mut by_hand = read_by_hand()?;
    by_hand.iter_mut().for_each(|by_hand| by_hand.apply(&exam, &mut rows));

    // One output that cannot be written does not cost the others.
    let (mut written, mut closing) = (Vec::new(), Vec::new());
    written.extend(
        outputs.gradescope.iter().map(|path| disk::write(path, services::gradescope(&exam, &rows[0]))),
    );
    written.extend(outputs.csv.iter().map(|path| match &gradebook {
        Some(gradebook) => {
            let (bytes, lines) = gradebook.fill(&exam, &rows, outputs.scale, reporter);
            disk::write(path, bytes).map(|()| closing.extend(lines))
        }
        None => disk::write(path, results::csv(&exam, &rows)),
    }));
    written.extend(by_hand.map(ByHand::write));
    written.extend(feedback.iter().map(|folder| output::write_feedback(folder, &exam, &rows)));
    if outputs.json {
        reporter.json(&results::json(&exam, &rows));
        closing.iter().for_each(|line| reporter.aside(&crate::base::text::printable(line)));
    } else if is_service {
        reporter.lines(rows[0].feedback(&exam));
    } else {
        reporter.lines(results::table(&exam, &rows));
        reporter.lines(feedback.map(|folder| format!("Feedback is in {}", folder.display())));
        if rows.iter().any(|row| row.needs_review(&exam)) {
            let what = if items.is_empty() { "" } else { "the points, or " };
            let path = ByHand::path_in(folder);
            reporter.line(format!(
                "To settle a review, fill in {what}`{}` in {}, and grade again",
                by_hand::FINAL,
                path.display()
            ));
        }
        reporter.lines(closing);
    }
    written.into_iter().filter_map(Result::err).for_each(|problem| reporter.error(&problem));
    if outputs.autolab {
        reporter.json(&services::autolab(&exam.assignment.sheet.autolab_problem, rows[0].score(&exam)));
    }
    Ok(())
}

/// A service gets a result even from a broken assignment. Autolab shows a student all that is printed,
/// so there the error is kept back.
fn apologise(folder: &Path, problem: Problem, outputs: &Outputs, reporter: &mut Reporter) -> Outcome {
    let apology = services::apology(&problem);
    outputs
        .gradescope
        .iter()
        .try_for_each(|path| disk::write(path, services::report(0.0, &apology, Vec::new())))?;
    if !outputs.autolab {
        return Err(problem);
    }
    reporter.line(format!("{apology} `popwing grade` without `--autolab` shows why."));
    reporter.json(&services::autolab(&assignment::autolab_problem(folder), 0.0));
    reporter.fail(problem.exit_status());
    Ok(())
}
