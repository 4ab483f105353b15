//! Marks one text against an exam. Every word of a mark is safe to show to its student.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::anatomy::Anatomy;
use super::boards::Board;
use super::exam::{Exam, Subject, Task, own_script};
use super::limits;
use super::parts::Part;
use crate::base::text::{a, choices, counted};
use crate::base::{Cause, Outcome, Problem};
use crate::sim::{Sim, TestFailure};
use crate::study::test::Failure;
use crate::world::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Passed,
    Failed,
    /// Stopped by the clock or a crash, which says nothing certain about the script.
    Unfinished,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mark {
    pub verdict: Verdict,
    pub output: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    /// The mark for the check at this place. A later one for the same check has better words.
    Marked(usize, Mark),
    /// The file did not load, so this is the mark for every check.
    Rejected(Mark),
}

impl Mark {
    pub fn new(verdict: Verdict, line: impl Into<String>) -> Self {
        Self { verdict, output: Some(line.into()).into_iter().filter(|line| !line.is_empty()).collect() }
    }

    fn lost(problem: &Problem, output: Vec<String>) -> Self {
        Self {
            verdict: if problem.cause == Cause::Clock { Verdict::Unfinished } else { Verdict::Failed },
            output,
        }
    }

    fn of_problem(problem: Problem) -> Self {
        Self::lost(&problem, Failure::from(problem.clone()).lines())
    }
}

/// Tells of each mark as soon as it is known, so that a crash loses only the rest.
pub fn mark(exam: &Exam, text: &str, tell: &mut dyn FnMut(Event)) {
    let mut sim = match load(exam, text) {
        Ok(sim) => sim,
        Err(problem) => return tell(Event::Rejected(Mark::of_problem(problem))),
    };
    let mut own_tests = None;
    for (index, check) in exam.checks.iter().enumerate() {
        let mut tell = |mark| tell(Event::Marked(index, mark));
        match &check.task {
            Task::Test { code, hidden } => tell(match sim.run_loose_test(&check.name, code, exam.work()) {
                Ok(()) => Mark::new(Verdict::Passed, ""),
                Err(failure) if *hidden => hidden_failure(exam, &failure.problem),
                Err(failure) => Mark::lost(&failure.problem.clone(), Failure::new(&sim, *failure).lines()),
            }),
            Task::Boards(boards) => compare(exam, boards, &mut sim, &mut tell),
            Task::Catch => {
                let tests = own_tests.get_or_insert_with(|| OwnTests::gather(exam, text, &sim));
                let mark =
                    tests.as_ref().map_err(Problem::clone).and_then(|tests| tests.catch(exam, &check.name));
                // An error here may have come from the reference or the faulty script.
                tell(mark.unwrap_or_else(|problem| {
                    Mark::lost(&problem, vec!["Your tests did not finish.".into()])
                }));
            }
        }
    }
}

/// The verdicts for one of the instructor's own texts, in the order of the checks.
pub fn verdicts(exam: &Exam, text: &str) -> Vec<Verdict> {
    let mut verdicts = vec![Verdict::Unfinished; exam.checks.len()];
    mark(exam, text, &mut |event| match event {
        Event::Marked(index, mark) => verdicts[index] = mark.verdict,
        Event::Rejected(mark) => verdicts.fill(mark.verdict),
    });
    verdicts
}

/// Whether a text passes every test and board.
pub fn is_right(exam: &Exam, text: &str) -> bool {
    load(exam, text).is_ok_and(|mut sim| {
        exam.checks.iter().all(|check| match &check.task {
            Task::Test { code, .. } => sim.run_loose_test(&check.name, code, exam.work()).is_ok(),
            Task::Boards(boards) => boards.iter().all(|board| board.compare(&mut sim).is_none()),
            Task::Catch => true,
        })
    })
}

/// Loads a text that is the same sort of script as the reference.
pub fn load(exam: &Exam, text: &str) -> Outcome<Sim> {
    let (wanted, file) = (&exam.subject, exam.snapshot().file_name());
    if text.trim().is_empty() {
        return Err(Problem::script(format!("{file} is empty")).fix("save your work, and hand it in again"));
    }
    let sim = exam.start(text)?;
    let found = Subject::of(&sim, &wanted.kind)?.role;
    if found == wanted.role {
        return Ok(sim);
    }
    let hooks: Vec<String> = wanted.signatures.iter().map(|hook| format!("fn {hook}")).collect();
    let message = match (&wanted.role, &found) {
        (Some(role), _) => format!("{file} is not {}", a(role)),
        (None, found) => format!("{file} must not be {}", a(found.as_deref().unwrap_or(""))),
    };
    Err(Problem::script(message).fix(match hooks.is_empty() {
        true => "start again from the handout".to_string(),
        false => format!("it needs {}, as in the handout", choices(&hooks)),
    }))
}

/// No message, board or value: a script could put the test's data in any of them.
fn hidden_failure(exam: &Exam, problem: &Problem) -> Mark {
    let own = problem.place.as_ref().filter(|place| place.file.name == exam.snapshot().file_name());
    let why = match (problem.cause, own) {
        (Cause::Limit | Cause::Clock, _) => {
            "Your script went past a limit: look for a loop that never ends.".into()
        }
        (_, Some(place)) => format!("Your script stopped with an error on line {}.", place.line()),
        _ => "The result is not the one that it wants.".into(),
    };
    Mark::lost(problem, vec![format!("This test is hidden. {why}")])
}

fn compare(exam: &Exam, boards: &[Board], sim: &mut Sim, tell: &mut dyn FnMut(Mark)) {
    let Some(difference) = boards.iter().find_map(|board| board.compare(sim)) else {
        let count = counted(boards.len(), "random board");
        return tell(Mark::new(Verdict::Passed, format!("It agrees with the reference on {count}.")));
    };
    let verdict =
        difference.actual.as_ref().err().map_or(Verdict::Failed, |why| Mark::lost(why, Vec::new()).verdict);
    tell(Mark { verdict, output: difference.lines() });
    if let (Verdict::Failed, Ok(mut reference)) = (verdict, exam.start(&exam.assignment.reference)) {
        tell(Mark { verdict, output: difference.shrunk(&mut reference, sim, exam.work()).lines() });
    }
}

/// A student's tests. They run against scripts that the student must not see, so only their names
/// are ever told.
struct OwnTests {
    /// The name and code of those that pass on the reference.
    sound: Vec<(String, String)>,
    remarks: Vec<String>,
    /// The reference's.
    settings: BTreeMap<String, Value>,
}

fn passes(outcome: Result<(), Box<TestFailure>>) -> Outcome<bool> {
    match outcome {
        Err(failure) if failure.problem.cause == Cause::Clock => Err(failure.problem),
        outcome => Ok(outcome.is_ok()),
    }
}

impl OwnTests {
    fn gather(exam: &Exam, text: &str, sim: &Sim) -> Outcome<Self> {
        let (anatomy, script) = (Anatomy::new(text, &exam.subject), own_script(sim, &exam.subject.kind)?);
        let right = Anatomy::new(&exam.assignment.reference, &exam.subject);
        let mut reference = exam.start(&right.disguised(&BTreeMap::new()))?;
        let settings = own_script(&reference, &exam.subject.kind)?.settings.clone();
        let mut own = Self { sound: Vec::new(), remarks: Vec::new(), settings };
        let tests = anatomy.find(Part::is_test);
        for &test in tests.iter().take(limits::OWN_TESTS) {
            let name = anatomy.parts[test].name;
            match anatomy.lift(test, &script.settings) {
                Ok(code) if passes(reference.run_loose_test(name, &code, exam.work()))? => {
                    own.sound.push((name.into(), code))
                }
                Ok(_) => own.remarks.push(format!("`{name}` fails on a right answer, so it does not count.")),
                Err(problem) => own.remarks.push(format!("`{name}` does not count: {}.", problem.message)),
            }
        }
        if tests.len() > limits::OWN_TESTS {
            own.remarks.push(format!("Only your first {} tests were run.", limits::OWN_TESTS));
        }
        Ok(own)
    }

    fn catch(&self, exam: &Exam, name: &str) -> Outcome<Mark> {
        let text = exam.assignment.wrong.get(name).map_or("", String::as_str);
        let mut wrong = exam.start(&Anatomy::new(text, &exam.subject).disguised(&self.settings))?;
        let mut stopped = None;
        for (test, code) in &self.sound {
            match passes(wrong.run_loose_test(test, code, exam.work())) {
                Ok(true) => {}
                Ok(false) => {
                    return Ok(Mark::new(
                        Verdict::Passed,
                        format!("Your `{test}` catches this faulty script."),
                    ));
                }
                Err(problem) => stopped = Some(problem),
            }
        }
        let mut mark =
            Mark::new(Verdict::Failed, "None of your tests catches this faulty script. Test more cases.");
        mark.output.extend(self.remarks.iter().cloned());
        stopped.map_or(Ok(mark), Err)
    }
}
