//! Runs scripts' tests, and reports them so that a student can see what went wrong.

use std::sync::Arc;

use serde_json::json;

use super::targets::{Target, Targets};
use crate::base::text::counted;
use crate::base::{Outcome, Problem};
use crate::content::{POLL_EVERY, Watcher};
use crate::picture::plain;
use crate::report::Reporter;
use crate::sim::{Program, Sim, TestFailure};
use crate::world::Value;

/// A failed test, ready to be shown.
#[derive(Debug, Clone)]
pub struct Failure {
    pub problem: Problem,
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
    pub failure: Option<Failure>,
    pub printed: Vec<String>,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, board_before: Vec::new(), commands: Vec::new(), mismatch: None }
    }
}

impl Failure {
    pub fn new(sim: &Sim, failure: TestFailure) -> Self {
        let TestFailure { problem, log } = failure;
        let board_before =
            log.before.and_then(|world| sim.visiting(&world, plain::board).ok()).unwrap_or_default();
        Self { problem, board_before, commands: log.commands, mismatch: log.mismatch }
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
fn contrast(wanted: &Value, actual: &Value) -> [String; 3] {
    const WIDTH: usize = 66;
    let actual_text: Vec<char> = actual.to_string().chars().collect();
    // Items that only look different, such as 20 and 20.0, are written alike.
    let wanted_text: Vec<char> = alike(wanted, actual).to_string().chars().collect();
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
            Value::Map(Arc::new(wanted.iter().map(entry).collect()))
        }
        _ => wanted.clone(),
    }
}

/// Runs the tests of one kind of a program, each on a fresh board.
pub fn run_kind(program: Arc<Program>, kind: &str) -> Outcome<Vec<TestResult>> {
    let mut sim = Sim::start(program, 0)?;
    let kind = sim.catalog().kind(kind)?;
    let script = &sim.catalog().scripts[kind];
    let file = script.source.file.name.clone();
    let names: Vec<String> = script
        .functions
        .iter()
        .filter(|function| function.is_test())
        .map(|test| test.name.to_string())
        .collect();
    let run_one = |name: String| {
        let failure = sim.run_test(kind, &name).err().map(|failure| Failure::new(&sim, *failure));
        TestResult { file: file.clone(), name, failure, printed: sim.output().printed.clone() }
    };
    Ok(names.into_iter().map(run_one).collect())
}

pub fn run(targets: &Targets) -> Outcome<Vec<TestResult>> {
    let results = |Target { source, program }: Target| {
        program.and_then(|program| run_kind(program, &source.kind)).unwrap_or_else(|problem| {
            vec![TestResult {
                file: source.file.name.clone(),
                name: String::new(),
                failure: Some(problem.into()),
                printed: Vec::new(),
            }]
        })
    };
    Ok(targets.find()?.into_iter().flat_map(results).collect())
}

pub fn report(results: &[TestResult], as_json: bool, reporter: &mut Reporter) -> Outcome {
    let failed = results.iter().filter(|result| result.failure.is_some()).count();
    let passed = results.len() - failed;
    if as_json {
        reporter.json(&json!({ "format": 1, "passed": passed, "failed": failed, "tests": results.iter().map(to_json).collect::<Vec<_>>() }));
    } else if !results.is_empty() {
        for result in results {
            result.printed.iter().for_each(|line| reporter.aside(line));
            let verdict = if result.failure.is_some() { "FAIL" } else { "ok  " };
            reporter.line(format!("{verdict} {} {}", result.file, result.name).trim_end());
            reporter.lines(
                result.failure.iter().flat_map(|failure| failure.lines().into_iter().chain([String::new()])),
            );
        }
        reporter.line(format!("{}: {passed} passed, {failed} failed", counted(results.len(), "test")));
    }
    if failed > 0 {
        reporter.fail(1);
    }
    match results.is_empty() {
        true => Err(Problem::script("no tests were found").fix(
            "a test is a function whose name starts with `test_`, such as `fn test_it_works() { ... }`",
        )),
        false => Ok(()),
    }
}

fn to_json(result: &TestResult) -> serde_json::Value {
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

/// Runs the tests, and again after each save, until the user stops it.
pub fn watch(targets: &Targets, as_json: bool, reporter: &mut Reporter) -> Outcome {
    let mut watcher = Watcher::new(
        targets.paths.iter().chain(&targets.with.paths).cloned().chain(["scripts".into()]).collect(),
    );
    loop {
        reporter.forget();
        if let Err(problem) = run(targets).and_then(|results| report(&results, as_json, reporter)) {
            reporter.error(&problem);
        }
        reporter.aside("Waiting for a save. Ctrl-C stops.\n");
        while !watcher.has_changed() {
            std::thread::sleep(POLL_EVERY);
        }
    }
}
