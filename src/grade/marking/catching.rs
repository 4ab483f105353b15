//! Runs a student's own tests on the reference and on the faulty scripts. The student must see
//! neither, so only the names of the tests are ever told.

use std::collections::BTreeMap;

use super::{Mark, Verdict};
use crate::base::{Cause, Outcome};
use crate::grade::assignment::Texts;
use crate::grade::exam::{Exam, settings_of};
use crate::grade::limits;
use crate::grade::reference::anatomy::{Anatomy, EXPECTING_VERBS};
use crate::sim::Sim;

/// The disguised scripts, loaded once for all the submissions that one process marks.
#[derive(Default)]
pub struct Decoys {
    /// By exercise.
    right: BTreeMap<usize, Sim>,
    /// By check.
    faulty: BTreeMap<usize, Sim>,
}

pub struct OwnTests {
    /// The name and code of those that pass on the reference.
    sound: Vec<(String, String)>,
    remarks: Vec<String>,
}

fn cached<'a>(
    sims: &'a mut BTreeMap<usize, Sim>,
    key: usize,
    start: &dyn Fn() -> Outcome<Sim>,
) -> Outcome<&'a mut Sim> {
    let sim = sims.remove(&key).map_or_else(start, Ok)?;
    Ok(sims.entry(key).or_insert(sim))
}

impl OwnTests {
    /// `sim` has the student's `texts` loaded.
    pub fn gather(
        exam: &Exam,
        exercise: usize,
        texts: &Texts,
        sim: &Sim,
        decoys: &mut Decoys,
    ) -> Outcome<Self> {
        let (anatomy, settings) = (Anatomy::of_answer(texts, &exam.exercises), settings_of(sim, texts));
        let reference = cached(&mut decoys.right, exercise, &|| exam.start(&exam.disguised, exercise))?;
        let mut own = Self { sound: Vec::new(), remarks: Vec::new() };
        let mut tests = anatomy.tests();
        tests.retain(|&test| anatomy.file_of(test).name == exam.exercises[exercise].kind);
        for &test in tests.iter().take(limits::OWN_TESTS) {
            let name = anatomy.parts[test].name;
            let why_not = match anatomy.lift_test(test, &settings, false) {
                Err(problem) => format!("does not count: {}", problem.message),
                Ok(_) if anatomy.names_any(test, &["defines"]) => {
                    "asks what a script defines and not what it does, so it does not count".to_string()
                }
                Ok(_) if !anatomy.names_any(test, &EXPECTING_VERBS) => {
                    "has no `expect`, so it does not count".to_string()
                }
                Ok(code) => match reference.run_loose_test(name, &code, exam.work()) {
                    Err(failure) if failure.problem.cause == Cause::Clock => return Err(failure.problem),
                    Err(_) => "fails on a right answer, so it does not count".to_string(),
                    Ok(()) => {
                        own.sound.push((name.into(), code));
                        continue;
                    }
                },
            };
            own.remarks.push(format!("`{name}` {why_not}."));
        }
        if tests.len() > limits::OWN_TESTS {
            own.remarks.push(format!("Only your first {} tests were run.", limits::OWN_TESTS));
        }
        Ok(own)
    }

    pub fn catch(&self, exam: &Exam, check: usize, faulty: &str, decoys: &mut Decoys) -> Outcome<Mark> {
        let exercise = exam.checks[check].exercise;
        let wrong = cached(&mut decoys.faulty, check, &|| {
            let mut texts = exam.disguised.clone();
            texts.insert(exam.exercises[exercise].kind.clone(), faulty.to_string());
            exam.start(&texts, exercise)
        })?;
        let mut mark =
            Mark::new(Verdict::Failed, "None of your tests catches this faulty script. Test more cases.");
        let mut stopped = None;
        for (test, code) in &self.sound {
            match wrong.run_loose_test(test, code, exam.work()).map_err(|failure| failure.problem) {
                Ok(()) => {}
                Err(problem) if problem.cause == Cause::Clock => stopped = Some(problem),
                Err(problem) if problem.cause == Cause::Limit => {
                    mark.output.push(format!("`{test}` went past a limit, which is no catch."));
                }
                Err(_) => {
                    return Ok(Mark::new(
                        Verdict::Passed,
                        format!("Your `{test}` catches this faulty script."),
                    ));
                }
            }
        }
        mark.output.extend(self.remarks.iter().cloned());
        stopped.map_or(Ok(mark), Err)
    }
}
