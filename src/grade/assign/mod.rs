//! Makes an assignment from a reference. Nothing is written until all of it has been checked.

mod audit;
mod autograder;
mod elf;
mod gather;
mod handout;
mod review;
mod save;

use std::path::{Path, PathBuf};

pub use autograder::warn_if_stale;

use self::autograder::{Grader, ZIP};
use self::save::{HANDOUT, Saving};
use super::assignment::{self, Assignment, Bundle, PRIVATE, SHEET};
use super::exam::Exam;
use super::limits;
use crate::base::limits::STEP_WORK;
use crate::base::{Outcome, Problem};
use crate::disk;
use crate::report::Reporter;

/// What `assign` is asked to make.
pub struct Commission {
    /// A script, or a project's folder.
    pub reference: PathBuf,
    pub folder: PathBuf,
    pub wrong: Vec<PathBuf>,
    pub with: Vec<PathBuf>,
    pub game: Option<String>,
    pub level: Option<PathBuf>,
    pub binary: Option<PathBuf>,
    pub audit: bool,
}

pub fn is_assignment(folder: &Path) -> bool {
    assignment::private_folder(folder).is_some()
}

pub fn assign(commission: &Commission, reporter: &mut Reporter) -> Outcome {
    let (given, mut assignment) = gather::gather(commission, reporter)?;
    let earlier = earlier_assignment(&commission.folder, &assignment.bundle)?;
    let grader = Grader::find(commission.binary.as_deref())?;
    assignment.sheet = earlier.as_ref().map(|earlier| earlier.sheet.clone()).unwrap_or_default();

    let mut exam = Exam::survey(assignment)?;
    review::describe(&exam, reporter);
    if exam.work() == limits::WORK && !review::is_light(&exam) {
        exam.assignment.sheet.work = STEP_WORK;
    }
    exam.checks = review::first_checks(&exam, reporter)?;
    for check in &mut exam.checks {
        let kept = exam.assignment.sheet.points.iter().find(|line| line.0 == check.name);
        check.points = kept.map_or(check.points, |line| line.1);
    }
    exam.assignment.sheet.points =
        exam.checks.iter().map(|check| (check.name.clone(), check.points)).collect();
    let mut exam = exam.finish()?;
    review::warn_of_free_and_lost_points(&exam, reporter)?;
    review::leave_out_answers(&mut exam, reporter);

    let files = handout::files(commission, &exam, &given)?;
    let mut saving = Saving::new(&commission.folder);
    let before = earlier.as_ref().map(|earlier| earlier.bundle.handout.clone()).unwrap_or_default();
    exam.assignment.bundle.handout = saving.handout(&exam, files, &before, reporter)?;
    saving.private(&exam, earlier.as_ref(), reporter)?;
    saving.autograders(&exam, grader, reporter)?;
    saving.commit(reporter)?;
    if commission.audit {
        reporter.flush();
        reporter.lines(audit::audit(&exam));
    }
    Ok(())
}

/// Brings the handout's points and the autograders up to date with an assignment that has been edited.
pub fn repack(folder: &Path, binary: Option<&Path>, reporter: &mut Reporter) -> Outcome {
    let mut exam = Exam::prepare(Assignment::read(folder)?)?;
    let (grader, mut saving) = (Grader::find(binary)?, Saving::new(folder));
    let (before, files) = (exam.bundle().handout.clone(), saving.files_in_handout(exam.bundle()));
    if !files.is_empty() {
        let mut digests = saving.handout(&exam, files, &before, reporter)?;
        // A file that was edited stays so.
        digests.extend(before.into_iter().filter(|(name, _)| !handout::is_derived(name, &exam)));
        exam.assignment.bundle.handout = digests;
        saving.add(&assignment::bundle_path(folder), exam.bundle().text().as_bytes())?;
    }
    saving.autograders(&exam, grader, reporter)?;
    saving.commit(reporter)
}

/// A failed `assign` may leave empty folders.
fn holds_a_file(path: &Path) -> bool {
    match path.is_dir() && !path.is_symlink() {
        true => {
            disk::names_in(path).iter().any(|name| !name.starts_with('.') && holds_a_file(&path.join(name)))
        }
        false => path.exists(),
    }
}

/// The assignment that is already in the folder. Anything else in the way is left alone.
fn earlier_assignment(folder: &Path, bundle: &Bundle) -> Outcome<Option<Assignment>> {
    let in_the_way = |what: String| Problem::input(what).fix("choose another folder with `-o`");
    if !folder.join(PRIVATE).join(SHEET).exists() {
        let paths = [HANDOUT, PRIVATE, ZIP, autograder::AUTOLAB].map(|name| folder.join(name));
        let taken = paths.into_iter().find(|path| holds_a_file(path));
        return taken
            .map_or(Ok(None), |path| Err(in_the_way(format!("`{}` is already there", path.display()))));
    }
    match Assignment::read(folder)? {
        earlier if earlier.bundle.title() == bundle.title() => Ok(Some(earlier)),
        earlier => Err(in_the_way(format!(
            "`{}` holds the assignment for {}",
            folder.display(),
            earlier.bundle.title()
        ))),
    }
}
