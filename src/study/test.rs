//! Runs scripts' tests, and keeps enough of each failure that a student can see what went wrong.

use std::sync::Arc;

use serde_json::json;

use super::{Selected, Selection};
use crate::base::{Outcome, Place, Problem};
use crate::picture::plain;
use crate::sim::{Program, Sim, TestFailure};
use crate::world::{SharedMap, Value, World};

/// A failed test, ready to be shown.
#[derive(Debug, Clone)]
pub struct Failure {
    pub problem: Problem,
    /// The board that its commands were played on, and that board as text.
    pub world_before: Option<World>,
    pub board_before: Vec<String>,
    pub commands: Vec<String>,
    /// Wanted, then actual.
    pub mismatch: Option<(Value, Value)>,
}

#[derive(Debug, Clone)]
pub struct TestResult {
    pub file: String,
    /// Empty when the file could not be loaded at all.
    pub name: String,
    /// Where the test is written.
    pub place: Option<Place>,
    pub failure: Option<Failure>,
    pub printed: Vec<String>,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, world_before: None, board_before: Vec::new(), commands: Vec::new(), mismatch: None }
    }
}

impl Failure {
    pub fn new(sim: &Sim, failure: TestFailure) -> Self {
        let TestFailure { problem, log } = failure;
        let board_before =
            log.before.as_ref().and_then(|world| sim.visiting(world, plain::board).ok()).unwrap_or_default();
        Self {
            problem,
            world_before: log.before,
            board_before,
            commands: log.commands,
            mismatch: log.mismatch,
        }
    }

    pub fn lines(&self) -> Vec<String> {
        const SHOWN: usize = 24;
        let mut problem = self.problem.clone();
        if self.mismatch.is_some() {
            problem.message = "the result is not the one that this test wants".to_string();
        }
        let mut lines: Vec<String> = problem.to_string().lines().map(str::to_string).collect();
        let mut section = |heading: &str, items: &[String]| {
            let more = (items.len() > SHOWN).then(|| format!("… and {} more", items.len() - SHOWN));
            for (index, item) in items.iter().take(SHOWN).chain(&more).enumerate() {
                lines.push(format!("  {:9} {item}", if index == 0 { heading } else { "" }));
            }
        };
        section("before:", &self.board_before);
        section(
            "commands:",
            &self.commands.chunks(8).map(|commands| commands.join("; ")).collect::<Vec<_>>(),
        );
        if let Some((wanted, actual)) = &self.mismatch {
            let [wanted, actual, marker] = contrast(wanted, actual);
            section("wanted:", &[wanted]);
            section("actual:", &[actual, marker]);
        }
        lines
    }
}

/// The two values, cut to the part around their first difference, and a line that marks it.
pub fn contrast(wanted: &Value, actual: &Value) -> [String; 3] {
    const WIDTH: usize = 66;
    let actual_text: Vec<char> = visible(&actual.to_string()).chars().collect();
    // Items that only look different, such as 20 and 20.0, are written alike.
    let wanted_text: Vec<char> = visible(&alike(wanted, actual).to_string()).chars().collect();
    let first = actual_text.iter().zip(&wanted_text).take_while(|(a, b)| a == b).count();
    let start =
        if actual_text.len().max(wanted_text.len()) > WIDTH { first.saturating_sub(WIDTH / 2) } else { 0 };
    let lead = if start > 0 { "…" } else { "" };
    let cut = |text: &[char]| {
        let part: String = text.iter().skip(start).take(WIDTH).collect();
        format!("{lead}{part}{}", if text.len() > start + WIDTH { "…" } else { "" })
    };
    let before: String = lead.chars().chain(actual_text[start..first].iter().copied()).collect();
    let column = unicode_width::UnicodeWidthStr::width(before.as_str());
    [cut(&wanted_text), cut(&actual_text), format!("{:column$}^ first difference", "")]
}

/// Writes each character that cannot be seen, or that looks like a space, as its escape.
fn visible(text: &str) -> String {
    let is_unseen = |c: char| {
        c != ' '
            && (c.is_whitespace()
                || unicode_width::UnicodeWidthChar::width(c).unwrap_or(0) == 0
                || c == '\u{ad}')
    };
    let escape = |c: char| {
        if c > '\u{ffff}' { format!("\\U{:08x}", c as u32) } else { format!("\\u{:04x}", c as u32) }
    };
    text.chars().map(|c| if is_unseen(c) { escape(c) } else { c.to_string() }).collect()
}

fn alike(wanted: &Value, actual: &Value) -> Value {
    match (wanted, actual) {
        _ if wanted.is_close_to(actual) => actual.clone(),
        (Value::Array(wanted), Value::Array(actual)) => Value::Array(
            wanted
                .iter()
                .enumerate()
                .map(|(index, item)| actual.get(index).map_or(item.clone(), |other| alike(item, other)))
                .collect(),
        ),
        (Value::Map(wanted), Value::Map(actual)) => {
            let entry = |(key, item): (&String, &Value)| {
                (key.clone(), actual.get(key).map_or(item.clone(), |other| alike(item, other)))
            };
            Value::Map(SharedMap::new(wanted.iter().map(entry).collect()))
        }
        _ => wanted.clone(),
    }
}

/// Runs the tests of one kind of a program, each on a fresh board.
pub fn run_kind(program: Arc<Program>, kind: &str) -> Outcome<Vec<TestResult>> {
    run_in(&mut Sim::start(program, 0)?, kind)
}

fn run_in(sim: &mut Sim, kind: &str) -> Outcome<Vec<TestResult>> {
    let script = sim.script(kind)?;
    let file = script.source.file.name.clone();
    let tests = script.functions.iter().filter(|function| function.is_test());
    let tests: Vec<_> = tests.map(|test| (test.name.to_string(), script.place_of(test))).collect();
    let run_one = |(name, place): (String, Option<Place>)| {
        let failure = sim.run_test(kind, &name).err().map(|failure| Failure::new(sim, *failure));
        TestResult { file: file.clone(), name, place, failure, printed: sim.output().printed.clone() }
    };
    Ok(tests.into_iter().map(run_one).collect())
}

/// Runs one script's tests. A script that does not load is one failed test with no name.
pub fn run_selected(selected: &Selected, warnings: &mut Vec<Problem>) -> Vec<TestResult> {
    let Selected { source, program, is_in_a_crowd } = selected;
    let run = |program| {
        let mut sim = Sim::start(program, 0)?;
        let results = run_in(&mut sim, &source.kind)?;
        if let Some(misfit) =
            (failures(&results) > 0).then(|| super::misfit::misfit(&sim, &source.kind)).flatten()
        {
            return Err(misfit);
        }
        let found = (!is_in_a_crowd || failures(&results) > 0).then(|| sim.warnings_for(source));
        for warning in found.into_iter().flatten().chain(sim.take_warnings()) {
            let mut failed = results.iter().filter_map(|result| result.failure.as_ref());
            if !failed.any(|failure| failure.problem.place == warning.place) && !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        Ok(results)
    };
    program.clone().and_then(run).unwrap_or_else(|problem| {
        let (file, failure) = (source.file.name.clone(), Some(problem.into()));
        vec![TestResult { file, name: String::new(), place: None, failure, printed: Vec::new() }]
    })
}

/// The results, and the warnings for the scripts that were tested.
pub fn run(selection: &Selection) -> Outcome<(Vec<TestResult>, Vec<Problem>)> {
    let mut warnings = Vec::new();
    let results =
        selection.find()?.iter().flat_map(|selected| run_selected(selected, &mut warnings)).collect();
    Ok((results, warnings))
}

pub fn failures(results: &[TestResult]) -> usize {
    results.iter().filter(|result| result.failure.is_some()).count()
}

pub fn to_json(results: &[TestResult], warnings: &[Problem]) -> serde_json::Value {
    let (failed, tests) = (failures(results), results.iter().map(result_json).collect::<Vec<_>>());
    let warnings: Vec<_> = warnings.iter().map(Problem::to_json).collect();
    json!({ "format": 1, "passed": results.len() - failed, "failed": failed, "tests": tests, "warnings": warnings })
}

fn result_json(result: &TestResult) -> serde_json::Value {
    let failure = result.failure.as_ref();
    let mismatch = failure.and_then(|failure| failure.mismatch.as_ref());
    json!({
        "file": result.file,
        "name": result.name,
        "passed": failure.is_none(),
        "error": failure.map(|failure| failure.problem.to_json()),
        "before": failure.map(|failure| &failure.board_before),
        "commands": failure.map(|failure| &failure.commands),
        "wanted": mismatch.map(|(wanted, _)| wanted.to_json()),
        "actual": mismatch.map(|(_, actual)| actual.to_json()),
        "printed": result.printed,
    })
}
