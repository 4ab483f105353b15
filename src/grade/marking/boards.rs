//! Compares a submission with the reference on random boards, or on random arguments.

use std::collections::HashMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Loaded;
use super::bounds::Bounds;
use super::shrink::{self, Verdict};
use crate::base::{Cause, Outcome, Problem};
use crate::grade::exam::Exam;
use crate::grade::exercise::Exercise;
use crate::grade::reference::anatomy::{Anatomy, RANDOM_ARGUMENTS, RANDOM_BOARD};
use crate::sim::Sim;
use crate::sim::sight::{Expectation, Plain, Sight, is_plain};
use crate::sim::trial::{Call, Focus, Rig};
use crate::study::test::Failure;
use crate::world::{Random, Value};

/// Boards that are drawn for each one wanted, because the reference may be refused on some.
const DRAWS_EACH: usize = 20;
/// Boards that may run up to a limit before the rest count as lost too.
const RUNAWAYS: usize = 3;
/// The reference's results that are kept for shrinking, in bytes of their calls.
const REMEMBERED_BYTES: usize = 500_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Boards {
    focus: Focus,
    pub cases: Vec<Case>,
    /// How many of them the empty starter gets right. They earn no partial credit.
    free: usize,
    bounds: Bounds,
}

/// Calls on which the reference works, and what was seen after each.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Case {
    calls: Plain,
    seen: Vec<Sight>,
    /// Whether a random number was drawn on the way.
    pub drew: bool,
}

/// Where a submission first parts from the reference.
pub struct Difference {
    /// Cut off at that point.
    calls: Vec<Call>,
    focus: Focus,
    wanted: Sight,
    pub found: Outcome<Expectation>,
}

/// The reference, loaded for shrinking. A class makes the same mistakes, so its results are kept.
pub struct Oracle {
    reference: Loaded,
    known: HashMap<(bool, String), Option<Rc<Case>>>,
    bytes: usize,
}

fn is_runaway(problem: &Problem) -> bool {
    matches!(problem.cause, Cause::Limit | Cause::Clock)
}

/// The functions of a file that can be called with random arguments.
pub fn plain_functions(anatomy: &Anatomy, exercise: &Exercise) -> Vec<usize> {
    anatomy.find(&|index, part| {
        let is_plain = !exercise.is_hook(part.name) && !part.uses.contains("this");
        is_plain && anatomy.written.contains(&index) && anatomy.file_of(index).name == exercise.kind
    })
}

/// The width and height of the board that each of a file's tests leaves.
fn sizes_in_tests(exam: &Exam, anatomy: &Anatomy, file: &str, reference: &mut Sim) -> Outcome<Value> {
    let mut sizes = Vec::new();
    for test in anatomy.tests().into_iter().filter(|&test| anatomy.file_of(test).name == file) {
        let code = anatomy.lift_test(test, &exam.settings, false)?;
        if let Some(world) = reference.boards_of_test("test", &code, exam.work()).unwrap_or_default().last() {
            let board = world.board();
            sizes.push(Value::Array(vec![Value::Int(board.width), Value::Int(board.height)].into()));
        }
    }
    Ok(Value::Array(sizes.into()))
}

impl Boards {
    /// The same on every run. There are fewer than were asked for if the generator has too few.
    pub fn draw(
        exam: &Exam,
        anatomy: &Anatomy,
        index: usize,
        reference: &mut Sim,
        of_arguments: bool,
    ) -> Outcome<Self> {
        let (exercise, sheet, is_old) =
            (&exam.exercises[index], &exam.assignment.sheet, exam.bundle().is_old());
        let (kind, name) =
            (exercise.kind.as_str(), if of_arguments { RANDOM_ARGUMENTS } else { RANDOM_BOARD });
        let own = if is_old { Vec::new() } else { anatomy.lookup(kind, name) };
        let generator = reference.rig(kind, &anatomy.lift(&own, &exam.settings)?, sheet.work)?;
        let mut rig = reference.rig(kind, &exercise.board_code, sheet.work)?;
        // An old assignment keeps its boards, even one on which its reference cannot be drawn.
        rig.draws &= !is_old;
        rig.keeps_states = anatomy.observes_only_the_board(kind, exam.bundle());
        let focus = match () {
            () if of_arguments => Focus::Answers,
            () if is_old || exercise.has_own_observe => Focus::Observed,
            () if exercise.asks_for("look") => Focus::Looks,
            () => Focus::Everything,
        };
        let mut arguments = vec![Value::from(kind)];
        if !is_old && !of_arguments {
            arguments.push(sizes_in_tests(exam, anatomy, kind, reference)?);
        }
        let functions = plain_functions(anatomy, exercise);
        let (mut seeds, mut cases, mut fault) = (Random::new(sheet.seed), Vec::new(), None);
        for draw in 0..sheet.boards * DRAWS_EACH {
            let seed = seeds.whole(0, i64::MAX) as u64;
            let calls = match functions.get(draw % functions.len().max(1)) {
                _ if !of_arguments => {
                    Call::read_all(&reference.generate(&generator, name, &arguments, seed)?)?
                }
                Some(&function) => {
                    let function = anatomy.parts[function].name;
                    match reference.generate(&generator, name, &[function.into()], seed)? {
                        Value::Array(args) => vec![Call { name: function.to_string(), args: args.to_vec() }],
                        Value::Nothing => Vec::new(),
                        other => {
                            return Err(Problem::script(format!(
                                "`{name}` must return an array of arguments, not {}",
                                other.sort()
                            )));
                        }
                    }
                }
                None => Vec::new(),
            };
            let on_board =
                |problem: Problem| problem.note(format!("on this random board: {}", Call::write_all(&calls)));
            match Case::record(reference, &rig, focus, &calls) {
                Ok(case) => cases.extend(case),
                // Which boards there are must not depend on the machine, and a reference that runs
                // away would cost a whole budget for each.
                Err(problem) if is_runaway(&problem) => return Err(on_board(problem)),
                Err(problem) => fault = fault.or(Some(on_board(problem))),
            }
            if cases.len() == sheet.boards {
                break;
            }
        }
        if cases.is_empty() && own.iter().any(|&at| anatomy.file_of(at).name == kind) {
            let none = || {
                Problem::script(format!(
                    "`{name}` in {kind}.rhai gives nothing that a function of yours can be tried on"
                ))
            };
            return Err(fault.map_or_else(none, |fault| {
                fault.note(format!("the reference works on nothing that its own `{name}` gives."))
            }));
        }
        let bounds = Bounds::of(cases.iter().flat_map(Case::calls));
        let mut boards = Self { focus, cases, free: 0, bounds };
        if sheet.partial_credit
            && let Ok(mut starter) = Loaded::new(exam, &exam.complete(&Default::default()), index)
        {
            boards.free = boards.agreed(&mut starter);
        }
        Ok(boards)
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub fn noun(&self) -> &'static str {
        if self.focus == Focus::Answers { "random call" } else { "random board" }
    }

    pub fn first_difference(&self, script: &mut Loaded) -> Option<Difference> {
        self.cases.iter().find_map(|case| case.compare(script, self.focus))
    }

    pub fn agreed(&self, script: &mut Loaded) -> usize {
        let (mut agreed, mut runaways) = (0, 0);
        for case in &self.cases {
            match case.compare(script, self.focus) {
                None => agreed += 1,
                Some(difference) => runaways += usize::from(difference.is_runaway()),
            }
            if runaways == RUNAWAYS {
                break;
            }
        }
        agreed
    }

    /// The part of the points for agreeing on so many, short of all.
    pub fn share(&self, agreed: usize) -> f64 {
        agreed.saturating_sub(self.free) as f64 / (self.cases.len() - self.free).max(1) as f64
    }

    /// Whether another script gets through a case with no random number drawn.
    pub fn is_certain(&self, case: &Case, script: &mut Loaded) -> bool {
        let trial = script.sim.trial(&script.rig, self.focus, &case.calls(), &[], &mut |_| true);
        trial.outcome.is_ok() && !trial.drew
    }

    /// A difference on the smallest board that can be found from it.
    pub fn shrunk(&self, mut best: Difference, oracle: &mut Oracle, script: &mut Loaded) -> Difference {
        shrink::shrink(best.calls.clone(), &|calls| self.bounds.allow(calls), &mut |calls| {
            let Ok(case) = oracle.record(self.focus, calls) else {
                return Verdict { failing: None, was_slow: true };
            };
            let difference = case.and_then(|case| case.compare(script, self.focus));
            let was_slow = difference.as_ref().is_some_and(Difference::is_runaway);
            // Another sort of failure would be another mistake.
            let same = difference.filter(|found| found.found.is_ok() == best.found.is_ok());
            let failing = same.map(|found| {
                best = found;
                best.calls.clone()
            });
            Verdict { failing, was_slow }
        });
        best
    }
}

impl Oracle {
    pub fn new(exam: &Exam, exercise: usize) -> Outcome<Self> {
        let reference = Loaded::new(exam, &exam.assignment.reference, exercise)?;
        Ok(Self { reference, known: HashMap::new(), bytes: 0 })
    }

    /// It fails only if the reference runs up to a limit.
    fn record(&mut self, focus: Focus, calls: &[Call]) -> Outcome<Option<Rc<Case>>> {
        let key = (focus == Focus::Answers, Call::write_all(calls).to_string());
        if let Some(case) = self.known.get(&key) {
            return Ok(case.clone());
        }
        let case = match Case::record(&mut self.reference.sim, &self.reference.rig, focus, calls) {
            Err(problem) if is_runaway(&problem) => return Err(problem),
            case => case.ok().flatten().map(Rc::new),
        };
        self.bytes += key.1.len();
        if self.bytes < REMEMBERED_BYTES {
            self.known.insert(key, case.clone());
        }
        Ok(case)
    }
}

impl Case {
    fn record(reference: &mut Sim, rig: &Rig, focus: Focus, calls: &[Call]) -> Outcome<Option<Self>> {
        let mut seen = Vec::new();
        let trial = reference.trial(rig, focus, calls, &[], &mut |sight| {
            seen.push(sight.clone());
            true
        });
        trial.outcome?;
        let calls = Plain(Call::write_all(calls));
        let is_usable = !seen.is_empty() && seen.iter().all(Sight::is_plain) && is_plain(&calls.0);
        Ok(is_usable.then_some(Self { calls, seen, drew: trial.drew }))
    }

    fn calls(&self) -> Vec<Call> {
        Call::read_all(&self.calls.0).unwrap_or_default()
    }

    fn compare(&self, script: &mut Loaded, focus: Focus) -> Option<Difference> {
        let (calls, mut agreed, mut unmet) = (self.calls(), 0, None);
        let trial = script.sim.trial(&script.rig, focus, &calls, &self.seen, &mut |sight| {
            unmet = self.seen.get(agreed).and_then(|wanted| wanted.unmet_by(sight));
            agreed += usize::from(unmet.is_none());
            unmet.is_none()
        });
        let found = trial.outcome.map(|()| unmet).transpose()?;
        let wanted = self.seen.get(agreed).or(self.seen.last())?.clone();
        Some(Difference { calls: trial.reached.cut(&calls), focus, wanted, found })
    }
}

impl Difference {
    pub fn is_runaway(&self) -> bool {
        self.found.as_ref().is_err_and(is_runaway)
    }

    /// The statements of a test that shows it.
    pub fn statements(&self) -> Vec<String> {
        let mut calls: Vec<String> = self.calls.iter().map(Call::to_string).collect();
        let observe = if self.focus == Focus::Answers { calls.pop() } else { None };
        let (code, wanted) = match &self.found {
            Ok(Expectation { code, wanted, .. }) => (code.clone(), wanted),
            Err(_) => (None, self.wanted.observed()),
        };
        // A game may have no `observe`.
        if code.is_some() || observe.is_some() || *wanted != Value::Nothing {
            calls.push(format!("expect({}, {wanted})", code.or(observe).unwrap_or("observe()".into())));
        }
        calls.into_iter().map(|call| call + ";").collect()
    }

    /// A test to paste, and what goes wrong in it.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec!["Paste this test into your file:".to_string(), String::new()];
        lines.push("fn test_a_board_from_the_grader() {".to_string());
        lines.extend(self.statements().iter().map(|statement| format!("    {statement}")));
        lines.extend(["}".to_string(), String::new()]);
        lines.extend(match &self.found {
            Ok(Expectation { wanted, actual, .. }) => {
                let mismatch = Some((wanted.clone(), actual.clone()));
                Failure { mismatch, ..Failure::from(Problem::script("")) }.lines()
            }
            Err(problem) => Failure::from(problem.clone()).lines(),
        });
        lines
    }
}
