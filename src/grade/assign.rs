//! Makes an assignment from a reference. Nothing is written until all of it has been checked.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::anatomy::{self, Anatomy};
use super::assignment::{self, Assignment, CATCHES, Kept, PRIVATE, RANDOM_BOARDS, SHEET, Snapshot};
use super::exam::{Exam, Subject, Task, own_script};
use super::gradescope::{self, ZIP};
use super::marking::{self, Verdict, is_right};
use super::parts::Part;
use super::{boards, files, handout, limits, results, write_file};
use crate::base::limits::{SCRIPT_BYTES, STEP_WORK};
use crate::base::text::{choices, counted};
use crate::base::{Cause, Outcome, Problem};
use crate::content::{self, Given};
use crate::report::Reporter;
use crate::script::{GAME, Source};
use crate::sim::Level;
use crate::study::test;

const HANDOUT: &str = "handout";

pub struct Request {
    pub reference: PathBuf,
    pub folder: PathBuf,
    pub wrong: Vec<PathBuf>,
    pub with: Vec<PathBuf>,
    pub game: Option<String>,
    pub level: Option<PathBuf>,
    pub binary: Option<PathBuf>,
}

pub fn assign(request: &Request, reporter: &mut Reporter) -> Outcome {
    let (given, mut assignment) = gather(request, reporter)?;
    let earlier = earlier_assignment(&request.folder, &assignment.snapshot)?;
    let binary = match gradescope::binary(request.binary.as_deref()) {
        Err(problem) if request.binary.is_some() => return Err(problem),
        binary => binary,
    };
    assignment.options = earlier.as_ref().map(|earlier| earlier.options.clone()).unwrap_or_default();

    let reference = assignment.reference.clone();
    let sim = assignment.snapshot.start(&reference, Level::blank())?;
    let subject = Subject::of(&sim, &assignment.snapshot.kind)?;
    let anatomy = Anatomy::new(&reference, &subject);
    let role = sim.catalog().role_of(sim.catalog().kind(&subject.kind)?);
    let starter = handout::starter(&anatomy, &own_script(&sim, &subject.kind)?.settings, role);
    let level = handout::level(request.level.as_deref(), &assignment.snapshot, &subject, &given)?;
    let with_starter = |problem: Problem| problem.note("while trying the starter.");
    assignment.snapshot.start(&starter, content::parse_level(&level)?).map_err(with_starter)?;

    if assignment.options.work == limits::WORK && !is_light(&assignment, &anatomy) {
        assignment.options.work = STEP_WORK;
    }
    assignment.points = first_points(&assignment, &anatomy, &starter, reporter)?;
    for (name, points) in &mut assignment.points {
        let kept = earlier.iter().flat_map(|earlier| &earlier.points).find(|line| line.0 == *name);
        *points = kept.map_or(*points, |line| line.1);
    }
    let mut exam = Exam::prepare(assignment)?;
    review(&exam, &starter, &request.wrong, reporter)?;
    leave_out_answers(&mut exam, &starter, reporter);

    let extras = exam.snapshot().scripts.iter().filter(|kept| kept.given);
    let mut files: BTreeMap<String, String> = BTreeMap::new();
    // A game of one's own, or a pack, is for the instructor to share whole.
    if given.game.is_none() && given.packs.is_empty() {
        files.extend(
            extras
                .filter(|kept| is_word(&kept.kind))
                .map(|kept| (format!("{}.rhai", kept.kind), kept.text.clone())),
        );
    }
    let level_name = if level.name.to_lowercase().ends_with(".toml") { "level.toml" } else { "level.txt" };
    let readme =
        handout::readme(&exam, &anatomy.help, level_name, &files.keys().cloned().collect::<Vec<_>>());
    files.extend([("README.md".to_string(), readme), (level_name.to_string(), level.text.clone())]);
    files.insert(exam.snapshot().file_name(), starter);
    exam.assignment.snapshot.handout = write_handout(&request.folder, &files, earlier.as_ref(), reporter)?;
    write_private(&request.folder, &exam, earlier.as_ref(), reporter)?;
    write_zip(&request.folder, &exam.assignment, binary, reporter)
}

/// Brings the zip up to date with an assignment that has been edited.
pub fn repack(folder: &Path, binary: Option<&Path>, reporter: &mut Reporter) -> Outcome {
    let exam = Exam::prepare(Assignment::read(folder)?)?;
    write_zip(folder, &exam.assignment, Ok(gradescope::binary(binary)?), reporter)
}

fn is_word(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

/// Reads the scripts, and checks that the reference passes its own tests.
fn gather(request: &Request, reporter: &mut Reporter) -> Outcome<(Given, Assignment)> {
    let given = crate::disk::given()
        .with_scripts(&[std::slice::from_ref(&request.reference), &request.with].concat())?;
    let name = request.reference.display();
    let is_ours = |source: &&Source| {
        Some(&source.kind) == content::kind_of(&files::file_name(&request.reference)).as_ref()
    };
    let reference =
        given.sources.first().filter(is_ours).filter(|source| is_word(&source.kind) && source.kind != GAME);
    let reference = reference.ok_or_else(|| {
        Problem::input(format!("`{name}` cannot be a reference"))
            .fix("it is one script other than game.rhai, named with letters, digits, `_` and `-` as students' files will be")
    })?;
    if !reference.imports.is_empty() {
        return Err(Problem::input(format!("`{name}` imports another file"))
            .fix("students hand in one file, so keep the reference in one too"));
    }
    let program = content::blank_program(&given, request.game.as_deref())?;
    let results = test::run_kind(program.clone(), &reference.kind)?;
    let failed: Vec<_> =
        results.iter().filter_map(|result| Some((&result.name, result.failure.as_ref()?))).collect();
    for (test, failure) in &failed {
        reporter.aside(&format!("FAIL {test}\n{}\n", failure.lines().join("\n")));
    }
    if !failed.is_empty() {
        return Err(Problem::script(format!("the reference fails {} of its own tests", failed.len()))
            .fix("nothing was written"));
    }

    let is_kept = |source: &&Source| source.kind != reference.kind;
    let scripts = program.sources.iter().filter(is_kept).map(Kept::new).collect::<Outcome<_>>()?;
    let mut wrong = BTreeMap::new();
    for path in &request.wrong {
        let (stem, file) =
            (content::kind_of(&files::file_name(path)), crate::disk::read_file(path, SCRIPT_BYTES)?);
        let stem = stem.filter(|stem| is_word(stem)).ok_or_else(|| {
            Problem::input(format!("`{}` cannot be a faulty script", path.display()))
                .fix("name it with letters, digits, `_` and `-`, and end it in `.rhai`")
        })?;
        let mut names = std::iter::once(format!("{CATCHES}{stem}"))
            .chain((2..).map(|times| format!("{CATCHES}{stem}_{times}")));
        wrong.insert(names.find(|name| !wrong.contains_key(name)).unwrap_or_default(), file.text.clone());
    }
    let snapshot = Snapshot::new(program.game.clone(), reference.kind.clone(), scripts);
    let reference = Kept::new(reference)?.text;
    Ok((given, Assignment { snapshot, reference, wrong, options: Default::default(), points: Vec::new() }))
}

/// The assignment that is already in the folder. Anything else in the way is left alone.
fn earlier_assignment(folder: &Path, snapshot: &Snapshot) -> Outcome<Option<Assignment>> {
    let in_the_way = |what: String| Problem::input(what).fix("choose another folder with `-o`");
    if !folder.join(PRIVATE).join(SHEET).exists() {
        let taken =
            [HANDOUT, PRIVATE, ZIP].map(|name| folder.join(name)).into_iter().find(|path| path.exists());
        return taken
            .map_or(Ok(None), |path| Err(in_the_way(format!("`{}` is already there", path.display()))));
    }
    match Assignment::read(folder)? {
        earlier if earlier.snapshot.kind == snapshot.kind => Ok(Some(earlier)),
        earlier => Err(in_the_way(format!(
            "`{}` holds the assignment for {}",
            folder.display(),
            earlier.snapshot.file_name()
        ))),
    }
}

/// Whether the reference does its tests and boards in a small part of the usual work limit.
fn is_light(assignment: &Assignment, anatomy: &Anatomy) -> bool {
    let tests = anatomy.find(Part::is_test).into_iter().map(|test| anatomy.parts[test].name);
    let mut probe = assignment.clone();
    probe.points = tests.chain([RANDOM_BOARDS]).map(|name| (name.to_string(), 0.0)).collect();
    // A sample is enough, with such a margin.
    probe.options.boards = probe.options.boards.div_ceil(10);
    probe.options.work = limits::WORK / limits::WORK_MARGIN;
    !Exam::prepare(probe).is_err_and(|problem| problem.cause == Cause::Limit)
}

/// One point for each test and each faulty script, and as much as all the tests for the boards.
fn first_points(
    assignment: &Assignment,
    anatomy: &Anatomy,
    starter: &str,
    reporter: &mut Reporter,
) -> Outcome<Vec<(String, f64)>> {
    let mut points = Vec::new();
    for test in anatomy.find(Part::is_test) {
        let name = anatomy.parts[test].name;
        if let Some(secret) = anatomy.secret_of(test).filter(|_| !anatomy::is_named_hidden(name)) {
            let problem = Problem::script(format!(
                "`{name}` is hidden, because it calls `{secret}`, which students must not see"
            ));
            reporter.warning(
                &problem
                    .fix(format!("it runs your `{secret}`; to run the student's, call it with `trigger`")),
            );
        }
        points.push((name.to_string(), 1.0));
    }
    match why_no_boards(assignment, anatomy, starter)? {
        None => points.push((RANDOM_BOARDS.to_string(), points.len().max(1) as f64)),
        Some(why) if points.is_empty() => {
            return Err(Problem::script(format!(
                "there is nothing to grade: the reference has no tests, and {why}"
            ))
            .fix("add functions whose names start with `test_`"));
        }
        Some(why) => reporter.line(format!("It is graded by its tests alone, because {why}.")),
    }
    Ok(points.into_iter().chain(assignment.wrong.keys().map(|name| (name.clone(), 1.0))).collect())
}

fn why_no_boards(assignment: &Assignment, anatomy: &Anatomy, starter: &str) -> Outcome<Option<&'static str>> {
    let Assignment { snapshot, reference, options, .. } = assignment;
    let mut sim = snapshot.start(reference, Level::blank())?;
    let boards = boards::draw(&mut sim, &snapshot.kind, options)?;
    let mut empty = snapshot.start(starter, Level::blank())?;
    let (rules, subject) = (own_script(&sim, GAME)?, Subject::of(&sim, &snapshot.kind)?);
    let mentions_chance = anatomy.mentions_chance(&Anatomy::new(&rules.source.file.text, &subject));
    // A game may draw by itself, as when it refills a board. A reference that names no such verb
    // is taken to draw only if it mostly does so where the starter does not.
    let mut drawing = boards.iter().filter(|board| board.drew);
    let draws = match mentions_chance {
        true => drawing.next().is_some(),
        false => drawing.filter(|board| board.is_certain_for(&mut empty)).count() * 2 > boards.len(),
    };
    Ok(match () {
        () if boards.is_empty() => Some("the game has no random boards on which the reference works"),
        () if draws => Some("the reference draws random numbers"),
        () if boards.iter().all(|board| board.compare(&mut empty).is_none()) => {
            Some("the game's random boards cannot tell the reference from the empty starter")
        }
        () => None,
    })
}

/// Warns of points that come free, and of points that cannot be had.
fn review(exam: &Exam, starter: &str, paths: &[PathBuf], reporter: &mut Reporter) -> Outcome {
    let marks = exam.checks.iter().zip(marking::verdicts(exam, starter));
    for (check, _) in marks.filter(|(check, verdict)| *verdict == Verdict::Passed && check.points > 0.0) {
        let why = if matches!(check.task, Task::Catch) {
            "with the tests that it comes with"
        } else {
            "before any work is done"
        };
        let problem = Problem::script(format!("the empty starter passes `{}`, {why}", check.name));
        reporter.warning(&problem.fix(format!("make it harder, or give it 0 points in {SHEET}")));
    }
    for path in paths {
        let (file, name) = (crate::disk::read_file(path, SCRIPT_BYTES)?, path.display());
        marking::load(exam, &file.text)
            .map_err(|problem| problem.note(format!("in the faulty script `{name}`.")))?;
        if is_right(exam, &file.text) {
            let problem = Problem::script(format!("`{name}` passes all of your own checks"));
            reporter.warning(&problem.fix("make sure that it is faulty, and add a test that shows it"));
        }
    }
    Ok(())
}

/// A stock script that is a right answer under another name could be called with `trigger`.
fn leave_out_answers(exam: &mut Exam, starter: &str, reporter: &mut Reporter) {
    if is_right(exam, starter) {
        return;
    }
    let others = exam
        .snapshot()
        .scripts
        .iter()
        .filter(|kept| kept.kind != GAME && exam.subject.is_answered_by(&kept.text));
    let answers: Vec<String> =
        others.filter(|kept| is_right(exam, &kept.text)).map(|kept| kept.kind.clone()).collect();
    if answers.is_empty() {
        return;
    }
    let mut without = exam.assignment.clone();
    without.snapshot.scripts.retain(|kept| !answers.contains(&kept.kind));
    let problem = Problem::script(format!("the game's own {} is a right answer too", choices(&answers)));
    reporter.warning(&match Exam::prepare(without) {
        Ok(smaller) => {
            *exam = smaller;
            problem.note("it is left out when grading, so that a submission cannot call it.")
        }
        Err(_) => problem.note("the reference needs it, so a submission can call it too."),
    });
}

fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Writes the files that have not been edited, and returns the digests to remember.
fn write_handout(
    folder: &Path,
    files: &BTreeMap<String, String>,
    earlier: Option<&Assignment>,
    reporter: &mut Reporter,
) -> Outcome<BTreeMap<String, String>> {
    let folder = folder.join(HANDOUT);
    let on_disk = |name: &str| std::fs::read(folder.join(name)).ok().map(|bytes| digest(&bytes));
    let digests: BTreeMap<String, String> =
        files.iter().map(|(name, text)| (name.clone(), digest(text.as_bytes()))).collect();
    let before = earlier.map(|earlier| earlier.snapshot.handout.clone()).unwrap_or_default();
    for name in crate::disk::names_in(&folder).iter().filter(|name| !files.contains_key(*name)) {
        if before.get(name).is_some_and(|old| on_disk(name).as_ref() == Some(old)) {
            let _ = std::fs::remove_file(folder.join(name));
        }
    }
    for (name, text) in files {
        match on_disk(name) {
            Some(found) if Some(&found) != before.get(name) && found != digests[name] => {
                let problem = Problem::input(format!(
                    "`{}` has been edited, so it is left as it is",
                    folder.join(name).display()
                ));
                reporter.warning(&problem.fix("delete it to have it written again"));
            }
            _ => write_file(&folder.join(name), text)?,
        }
    }
    reporter.line(format!("Wrote {}, for students", folder.display()));
    Ok(digests)
}

fn write_private(
    folder: &Path,
    exam: &Exam,
    earlier: Option<&Assignment>,
    reporter: &mut Reporter,
) -> Outcome {
    let folder = folder.join(PRIVATE);
    exam.assignment.files().iter().try_for_each(|(name, text)| write_file(&folder.join(name), text))?;
    for name in earlier.iter().flat_map(|earlier| earlier.wrong.keys()) {
        if !exam.assignment.wrong.contains_key(name) {
            let problem = Problem::input(format!("`{name}` is no longer graded"));
            let path = folder.join(assignment::wrong_path(name));
            reporter.warning(&problem.fix(format!("to keep it, add `--wrong {}`", path.display())));
        }
    }
    let (checks, points) = (counted(exam.checks.len(), "check"), results::max_score(exam));
    reporter.line(format!("Wrote {}, with {checks} worth {points} in all", folder.join(SHEET).display()));
    Ok(())
}

fn write_zip(
    folder: &Path,
    assignment: &Assignment,
    binary: Outcome<Vec<u8>>,
    reporter: &mut Reporter,
) -> Outcome {
    let path = folder.join(ZIP);
    match binary {
        Ok(binary) => {
            write_file(&path, gradescope::autograder(assignment, &binary)?)?;
            reporter.line(format!("Wrote {}, for Gradescope", path.display()));
        }
        Err(problem) => {
            reporter.warning(&problem.note(format!("{ZIP} was not written. Only Gradescope needs it.")))
        }
    }
    Ok(())
}
