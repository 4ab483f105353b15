//! Marks one student's scripts against an exam. Every word of a mark is safe to show to that student.

pub mod boards;
mod bounds;
mod catching;
mod shrink;
pub mod workers;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::boards::{Boards, Difference, Oracle};
use self::catching::{Decoys, OwnTests};
use super::assignment::Texts;
use super::exam::{Check, Exam, Task};
use super::exercise::Exercise;
use crate::base::text::{a, choices, counted};
use crate::base::{Cause, Outcome, Problem};
use crate::sim::trial::Rig;
use crate::sim::{Sim, TestFailure};
use crate::study::test::Failure;

/// How the scene words an error in a drawing hook.
const WHILE_DRAWING: &str = "while drawing";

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
    /// The part of the points that a failed check earns all the same.
    pub share: f64,
    pub output: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    /// The mark for the check at this place. A later one for the same check has better words.
    Marked(usize, Mark),
    /// The script of this exercise did not load, so this is the mark for each of its checks.
    Rejected(usize, Mark),
    /// For the instructor.
    Noted(String),
}

impl Event {
    /// The name and the words of a test or boards that were lost.
    pub fn loss(self, exam: &Exam) -> Option<(String, Vec<String>)> {
        match self {
            Self::Marked(index, mark)
                if mark.verdict != Verdict::Passed && !exam.checks[index].is_catch() =>
            {
                Some((exam.checks[index].name.clone(), mark.output))
            }
            Self::Rejected(exercise, mark) => Some((exam.exercises[exercise].file_name(), mark.output)),
            _ => None,
        }
    }
}

impl Mark {
    pub fn new(verdict: Verdict, line: impl Into<String>) -> Self {
        let output = Some(line.into()).into_iter().filter(|line| !line.is_empty()).collect();
        Self { verdict, share: 0.0, output }
    }

    fn lost(problem: &Problem, output: Vec<String>) -> Self {
        let verdict = if problem.cause == Cause::Clock { Verdict::Unfinished } else { Verdict::Failed };
        Self { verdict, share: 0.0, output }
    }

    fn of_problem(problem: Problem) -> Self {
        Self::lost(&problem, Failure::from(problem.clone()).lines())
    }
}

/// Scripts in their game, ready for the checks of one exercise.
pub struct Loaded {
    pub sim: Sim,
    rig: Rig,
}

impl Loaded {
    /// It fails unless the exercise's text is the same sort of script as the reference.
    pub fn new(exam: &Exam, texts: &Texts, index: usize) -> Outcome<Self> {
        let (wanted, file) = (&exam.exercises[index], exam.exercises[index].file_name());
        let text = texts.get(&wanted.kind).filter(|_| !wanted.is_fixed);
        if text.is_some_and(|text| text.trim().is_empty()) && !wanted.signatures.is_empty() {
            return Err(
                Problem::script(format!("{file} is empty")).fix("save your work, and hand it in again")
            );
        }
        let sim = exam.start(texts, index)?;
        let found = if text.is_some() { Exercise::of(&sim, &wanted.kind)?.role } else { wanted.role.clone() };
        let message = match (&wanted.role, &found) {
            _ if found == wanted.role => {
                return Ok(Self { rig: sim.rig(&wanted.kind, &wanted.board_code, exam.work())?, sim });
            }
            (Some(role), _) => format!("{file} is not {}", a(role)),
            (None, found) => format!("{file} must not be {}", a(found.as_deref().unwrap_or(""))),
        };
        let hooks: Vec<String> = wanted.signatures.iter().map(|hook| format!("fn {hook}")).collect();
        Err(Problem::script(message).fix(
            match wanted.signatures.iter().any(|own| wanted.is_hook(own.split('(').next().unwrap_or(""))) {
                true => format!("it needs {}, as in the handout", choices(&hooks)),
                false => "start again from the handout".to_string(),
            },
        ))
    }

    /// Runs a test. Where no random boards would show a drawing hook that fails, the test's boards do.
    fn run_test(&mut self, exam: &Exam, check: &Check, code: &str) -> Result<(), Box<TestFailure>> {
        let boards = self.sim.boards_of_test(check.short_name(), code, exam.work())?;
        let has_boards =
            |other: &Check| other.exercise == check.exercise && matches!(other.task, Task::Boards(_));
        match if exam.checks.iter().any(has_boards) {
            None
        } else {
            self.sim.drawing_problem(&self.rig, &boards)
        } {
            Some(problem) => Err(Box::new(TestFailure { problem, log: Default::default() })),
            None => Ok(()),
        }
    }

    /// Whether it passes a test or the boards. A catch is not the script's own work, and passes.
    pub fn passes(&mut self, exam: &Exam, check: &Check) -> bool {
        match &check.task {
            Task::Test { code, .. } => self.run_test(exam, check, code).is_ok(),
            Task::Boards(boards) => boards.first_difference(self).is_none(),
            Task::Catch(_) => true,
        }
    }
}

/// Marks submission after submission, and loads the instructor's scripts only once for them all.
pub struct Marker<'a> {
    exam: &'a Exam,
    oracles: BTreeMap<usize, Oracle>,
    decoys: Decoys,
}

impl<'a> Marker<'a> {
    pub fn new(exam: &'a Exam) -> Self {
        Self { exam, oracles: BTreeMap::new(), decoys: Decoys::default() }
    }

    /// Tells of each mark as soon as it is known, so that a crash loses only the rest.
    pub fn mark(&mut self, handed_in: &Texts, tell: &mut dyn FnMut(Event)) {
        let (exam, texts) = (self.exam, self.exam.complete(handed_in));
        for exercise in
            (0..exam.exercises.len()).filter(|&at| exam.checks.iter().any(|check| check.exercise == at))
        {
            match Loaded::new(exam, &texts, exercise) {
                Ok(mut loaded) => self.mark_exercise(exercise, &texts, &mut loaded, tell),
                Err(problem) => tell(Event::Rejected(exercise, Mark::of_problem(problem))),
            }
        }
    }

    fn mark_exercise(
        &mut self,
        exercise: usize,
        texts: &Texts,
        loaded: &mut Loaded,
        tell: &mut dyn FnMut(Event),
    ) {
        let (exam, mut own_tests) = (self.exam, None);
        let note_drawing = |problem: &Problem, tell: &mut dyn FnMut(Event)| {
            if problem.notes.iter().any(|note| note.starts_with(WHILE_DRAWING)) {
                tell(Event::Noted(format!(
                    "{} fails when it is drawn",
                    exam.exercises[exercise].file_name()
                )));
            }
        };
        for (index, check) in exam.checks.iter().enumerate().filter(|(_, check)| check.exercise == exercise) {
            let mark = match &check.task {
                Task::Test { code, hidden } => match loaded.run_test(exam, check, code) {
                    Ok(()) => Mark::new(Verdict::Passed, ""),
                    Err(failure) => {
                        note_drawing(&failure.problem, tell);
                        match hidden {
                            true => hidden_failure(exam, &failure.problem),
                            false => Mark::lost(
                                &failure.problem.clone(),
                                Failure::new(&loaded.sim, *failure).lines(),
                            ),
                        }
                    }
                },
                Task::Boards(boards) => match boards.first_difference(loaded) {
                    None => {
                        let count = counted(boards.cases.len(), boards.noun());
                        Mark::new(Verdict::Passed, format!("It agrees with the reference on {count}."))
                    }
                    Some(difference) => {
                        if let Err(problem) = &difference.found {
                            note_drawing(problem, tell);
                        }
                        self.mark_difference(index, boards, difference, loaded, tell)
                    }
                },
                Task::Catch(faulty) => {
                    let tests = own_tests.get_or_insert_with(|| {
                        OwnTests::gather(exam, exercise, texts, &loaded.sim, &mut self.decoys)
                    });
                    let mark = tests
                        .as_ref()
                        .map_err(Problem::clone)
                        .and_then(|tests| tests.catch(exam, index, faulty, &mut self.decoys));
                    // An error here may have come from the reference or the faulty script.
                    mark.unwrap_or_else(|problem| {
                        Mark::lost(&problem, vec!["Your tests did not finish.".into()])
                    })
                }
            };
            tell(Event::Marked(index, mark));
        }
    }

    fn mark_difference(
        &mut self,
        index: usize,
        boards: &Boards,
        difference: Difference,
        loaded: &mut Loaded,
        tell: &mut dyn FnMut(Event),
    ) -> Mark {
        let mut mark = match &difference.found {
            Err(problem) => Mark::lost(problem, Vec::new()),
            Ok(_) => Mark::new(Verdict::Failed, ""),
        };
        if mark.verdict == Verdict::Failed && self.exam.assignment.sheet.partial_credit {
            let (agreed, all) = (boards.agreed(loaded), counted(boards.cases.len(), boards.noun()));
            mark.share = boards.share(agreed);
            mark.output.push(format!("It agrees with the reference on {agreed} of {all}."));
        }
        let with_lines = |difference: &Difference| Mark {
            output: [mark.output.clone(), difference.lines()].concat(),
            ..mark.clone()
        };
        if mark.verdict == Verdict::Unfinished {
            return with_lines(&difference);
        }
        tell(Event::Marked(index, with_lines(&difference)));
        with_lines(&self.shrunk(self.exam.checks[index].exercise, boards, difference, loaded))
    }

    pub fn shrunk(
        &mut self,
        exercise: usize,
        boards: &Boards,
        difference: Difference,
        loaded: &mut Loaded,
    ) -> Difference {
        match self.oracles.remove(&exercise).map_or_else(|| Oracle::new(self.exam, exercise), Ok) {
            Ok(oracle) => boards.shrunk(difference, self.oracles.entry(exercise).or_insert(oracle), loaded),
            Err(_) => difference,
        }
    }

    /// The verdicts for some of the instructor's own texts, in the order of the checks.
    pub fn verdicts(&mut self, texts: &Texts) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::Failed; self.exam.checks.len()];
        self.mark(texts, &mut |event| {
            if let Event::Marked(index, mark) = event {
                verdicts[index] = mark.verdict;
            }
        });
        verdicts
    }
}

/// Whether some texts pass every test and board of one exercise.
pub fn is_right(exam: &Exam, texts: &Texts, exercise: usize) -> bool {
    let mut checks = exam.checks.iter().filter(|check| check.exercise == exercise);
    Loaded::new(exam, texts, exercise).is_ok_and(|mut loaded| checks.all(|check| loaded.passes(exam, check)))
}

/// No message, board or value: a script could put the test's data in any of them.
fn hidden_failure(exam: &Exam, problem: &Problem) -> Mark {
    let own =
        problem.place.as_ref().filter(|place| exam.asked().any(|own| own.file_name() == place.file.name));
    let why = match (problem.cause, own) {
        (Cause::Limit | Cause::Clock, _) => {
            "Your script went past a limit: look for a loop that never ends.".into()
        }
        (_, Some(place)) if exam.bundle().is_project() => {
            format!("Your {} stopped with an error on line {}.", place.file.name, place.line())
        }
        (_, Some(place)) => format!("Your script stopped with an error on line {}.", place.line()),
        _ => "The result is not the one that it wants.".into(),
    };
    Mark::lost(problem, vec![format!("This test is hidden. {why}")])
}

#[test]
fn a_stop_by_the_clock_is_no_verdict() {
    let verdict = |cause| Mark::of_problem(Problem::new(cause, "stopped")).verdict;
    assert_eq!([verdict(Cause::Clock), verdict(Cause::Limit)], [Verdict::Unfinished, Verdict::Failed]);
}
