//! Decides an assignment's first points, and warns of those that come free or cannot be had.

use crate::base::text::choices;
use crate::base::{Cause, Outcome, Problem};
use crate::grade::assignment::{CATCHES, RANDOM_BOARDS, SHEET, Texts};
use crate::grade::exam::{Check, Exam, Task};
use crate::grade::limits;
use crate::grade::marking::boards::Boards;
use crate::grade::marking::{Loaded, Marker, Verdict, is_right};
use crate::grade::reference::anatomy::{Anatomy, RANDOM_ARGUMENTS, RANDOM_BOARD};
use crate::grade::reference::parts::{GIVEN, Sort, TASK};
use crate::report::Reporter;
use crate::script::{GAME, TEST_FILE};

/// Says what students write, so that a function on the wrong side is seen at once.
pub fn describe(exam: &Exam, reporter: &mut Reporter) {
    let anatomy = exam.anatomy();
    for own in &exam.exercises {
        let (file, starter) = (own.file_name(), own.starter.as_deref().unwrap_or(""));
        let quoted =
            |names: &[&str]| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        let parts = crate::grade::reference::parts::split(starter).list;
        let whole = parts
            .iter()
            .filter(|part| part.sort == Sort::Function && !part.is_test() && !own.asks_for(part.name));
        let whole: Vec<&str> = whole.map(|part| part.name).collect();
        let written: Vec<&str> = own.signatures.iter().map(String::as_str).collect();
        let task = if written.is_empty() {
            "have no function to write".to_string()
        } else {
            format!("write {}", quoted(&written))
        };
        reporter.line(match (own.starter.is_some(), own.is_fixed, whole.is_empty()) {
            (false, ..) => format!("{file} is not handed out."),
            (_, true, _) => format!("{file} is given."),
            (.., true) => format!("In {file}, students {task}."),
            _ => format!("In {file}, students {task}, and are given {}.", quoted(&whole)),
        });
    }
    for index in anatomy.find(&|_, part| part.sort == Sort::Function && !part.is_test()) {
        let name = anatomy.parts[index].name;
        if name.to_lowercase().starts_with("test_") || anatomy.parts[index].is_named_hidden() {
            reporter.warning(
                &Problem::script(format!("`{name}` is not a test, so it is not graded"))
                    .fix("start its name with `test_`"),
            );
        }
    }
    for index in anatomy.find(&|index, part| part.marker == Some(TASK) && !anatomy.written.contains(&index)) {
        let problem = Problem::script(format!("`{TASK}` has no effect on `{}`", anatomy.parts[index].name));
        reporter.warning(&problem.fix("put it above an ordinary function, in a file that is not given"));
    }
}

fn test_lines(exam: &Exam, anatomy: &Anatomy, file: &str) -> Vec<(String, f64)> {
    let tests = anatomy.tests().into_iter().filter(|&test| anatomy.file_of(test).name == file);
    tests.map(|test| (exam.assignment.check_name(file, anatomy.parts[test].name), 1.0)).collect()
}

/// Whether the reference does its tests and boards in a small part of the usual work limit.
pub fn is_light(exam: &Exam) -> bool {
    let mut probe = exam.clone();
    // A sample is enough, with such a margin.
    probe.assignment.sheet.boards = probe.assignment.sheet.boards.div_ceil(10);
    probe.assignment.sheet.work = limits::WORK / limits::WORK_MARGIN;
    let (anatomy, is_limit) = (probe.anatomy(), |problem: Problem| problem.cause == Cause::Limit);
    probe.exercises.iter().all(|own| {
        let boards = [RANDOM_BOARDS, RANDOM_ARGUMENTS]
            .map(|name| vec![(probe.assignment.check_name(&own.kind, name), 0.0)]);
        let boards = boards.into_iter().filter(|_| !own.is_fixed);
        !boards
            .chain([test_lines(&probe, &anatomy, &own.kind)])
            .any(|lines| probe.checks_for(&lines).is_err_and(is_limit))
    })
}

/// One point for each test and each faulty script, and as much as a script's tests for its boards.
pub fn first_checks(exam: &Exam, reporter: &mut Reporter) -> Outcome<Vec<Check>> {
    let (anatomy, mut checks, mut last_why) = (exam.anatomy(), Vec::new(), "");
    for test in anatomy.tests().into_iter().filter(|&test| !anatomy.parts[test].is_named_hidden()) {
        if let Some(secret) = anatomy.secret_of(test) {
            let name = anatomy.parts[test].name;
            let problem = Problem::script(format!(
                "`{name}` is hidden, because it calls `{secret}`, which students must not see"
            ));
            reporter.warning(&problem.fix(format!(
                "it runs your `{secret}`; put `{TASK}` above that to have students write it, or `{GIVEN}` to hand it out"
            )));
        }
    }
    for (index, own) in exam.exercises.iter().enumerate() {
        let mut tests = exam.checks_for(&test_lines(exam, &anatomy, &own.kind))?;
        // The tests of a given file are its own affair, unless they need the student's work.
        if own.is_fixed
            && let Ok(mut starter) = Loaded::new(exam, &exam.complete(&Texts::new()), index)
        {
            tests.retain(|check| !starter.passes(exam, check));
        }
        let points = tests.len().max(1) as f64;
        checks.extend(tests);
        if own.is_fixed || own.starter.is_none() {
            continue;
        }
        let has_own =
            |name| anatomy.lookup(&own.kind, name).iter().any(|&at| anatomy.file_of(at).name == own.kind);
        let mut sim = exam.start(&exam.assignment.reference, index)?;
        let mut tried = Vec::new();
        for (line, of_arguments) in [(RANDOM_BOARDS, false), (RANDOM_ARGUMENTS, true)] {
            if of_arguments && !has_own(RANDOM_ARGUMENTS) {
                continue;
            }
            let boards = Boards::draw(exam, &anatomy, index, &mut sim, of_arguments)?;
            let why = why_not(exam, &anatomy, index, &boards)?;
            match why {
                None => {
                    let name = exam.assignment.check_name(&own.kind, line);
                    checks.push(Check { name, points, exercise: index, task: Task::Boards(boards) });
                }
                Some(why) if of_arguments || has_own(RANDOM_BOARD) => {
                    let generator = if of_arguments { RANDOM_ARGUMENTS } else { RANDOM_BOARD };
                    reporter.warning(&Problem::script(format!(
                        "`{generator}` in {} is not used, because {why}",
                        own.file_name()
                    )));
                }
                Some(_) => {}
            }
            tried.push(why);
        }
        if let Some(why) = tried.into_iter().collect::<Option<Vec<_>>>().map(|whys| whys[0]) {
            let who = if exam.bundle().is_project() { own.file_name() } else { "It".to_string() };
            if checks.iter().any(|check| check.exercise == index) {
                reporter.line(format!("{who} is graded by its tests alone, because {why}."));
            }
            last_why = why;
        }
    }
    if checks.is_empty() {
        let and = if last_why.is_empty() { String::new() } else { format!(", and {last_why}") };
        return Err(Problem::script(format!("there is nothing to grade: the reference has no tests{and}"))
            .fix("add functions whose names start with `test_`"));
    }
    let faulty: Vec<(String, f64)> = exam.assignment.wrong.keys().map(|name| (name.clone(), 1.0)).collect();
    Ok([checks, exam.checks_for(&faulty)?].concat())
}

fn why_not(exam: &Exam, anatomy: &Anatomy, index: usize, boards: &Boards) -> Outcome<Option<&'static str>> {
    let own = &exam.exercises[index];
    let texts = exam.reference_with(&own.kind, own.starter.as_deref().unwrap_or(""));
    let mut empty =
        Loaded::new(exam, &texts, index).map_err(|problem| problem.note("while trying the starter."))?;
    // A game may draw by itself, as when it refills a board. A reference that names no such verb
    // is taken to draw only if it mostly does so where the starter does not.
    let mut drawing = boards.cases.iter().filter(|case| case.drew);
    let draws = match anatomy.mentions_chance(&own.kind, exam.bundle()) {
        true => drawing.next().is_some(),
        false => drawing.filter(|case| boards.is_certain(case, &mut empty)).count() * 2 > boards.cases.len(),
    };
    Ok(match () {
        () if boards.is_empty() => Some("the game has no random boards on which the reference works"),
        () if draws => Some("the reference draws random numbers"),
        () if boards.first_difference(&mut empty).is_none() => {
            Some("the random boards cannot tell the reference from the empty starter")
        }
        () => None,
    })
}

pub fn warn_of_free_and_lost_points(exam: &Exam, reporter: &mut Reporter) -> Outcome {
    let mut marker = Marker::new(exam);
    let marks = exam.checks.iter().zip(marker.verdicts(&Texts::new()));
    for (check, _) in marks.filter(|(check, verdict)| *verdict == Verdict::Passed && check.points > 0.0) {
        let why =
            if check.is_catch() { "with the tests that it comes with" } else { "before any work is done" };
        let problem = Problem::script(format!("the empty starter passes `{}`, {why}", check.name));
        reporter.warning(&problem.fix(format!("make it harder, or give it 0 points in {SHEET}")));
    }
    // As a student's, the reference runs beside the given files and has its boards drawn.
    let mut lost = None;
    marker.mark(&exam.assignment.reference, &mut |event| lost = lost.take().or_else(|| event.loss(exam)));
    if let Some((name, lines)) = lost {
        reporter.aside(&format!("FAIL {name}\n{}\n", crate::grade::output::results::safe(&lines)));
        return Err(Problem::script("the reference does not get full marks").fix("nothing was written"));
    }
    for check in exam.checks.iter().filter(|check| check.is_catch()) {
        let name = format!("{}.rhai", check.name.strip_prefix(CATCHES).unwrap_or(&check.name));
        let texts =
            exam.reference_with(&exam.exercises[check.exercise].kind, &exam.assignment.wrong[&check.name]);
        Loaded::new(exam, &texts, check.exercise)
            .map_err(|problem| problem.note(format!("in the faulty script `{name}`.")))?;
        if (0..exam.exercises.len()).all(|exercise| is_right(exam, &texts, exercise)) {
            let problem = Problem::script(format!("`{name}` passes all of your own checks"));
            reporter.warning(&problem.fix("make sure that it is faulty, and add a test that shows it"));
        }
    }
    Ok(())
}

/// A stock script that is a right answer under another name could be called with `trigger`.
pub fn leave_out_answers(exam: &mut Exam, reporter: &mut Reporter) {
    let mut answers: Vec<String> = Vec::new();
    for (index, own) in exam.exercises.iter().enumerate().filter(|(_, own)| !own.is_fixed && own.kind != GAME)
    {
        let fits = |text: &str| is_right(exam, &exam.reference_with(&own.kind, text), index);
        if own.starter.as_deref().is_some_and(|starter| !fits(starter)) {
            let others =
                exam.bundle().scripts.iter().filter(|kept| ![GAME, TEST_FILE].contains(&kept.kind.as_str()));
            answers.extend(
                others
                    .filter(|kept| own.is_answered_by(&kept.text) && fits(&kept.text))
                    .map(|kept| kept.kind.clone()),
            );
        }
    }
    if answers.is_empty() {
        return;
    }
    let mut without = exam.assignment.clone();
    without.bundle.scripts.retain(|kept| !answers.contains(&kept.kind));
    let problem = Problem::script(format!("the game's own {} is a right answer too", choices(&answers)));
    reporter.warning(&match Exam::prepare(without) {
        Ok(smaller) => {
            *exam = smaller;
            problem.note("it is left out when grading, so that a submission cannot call it.")
        }
        Err(_) => problem.note("the reference needs it, so a submission can call it too."),
    });
}
