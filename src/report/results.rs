//! Prints what `check` and `test` found.

use super::Reporter;
use crate::base::text::counted;
use crate::base::{Outcome, Problem};
use crate::study::check::Findings;
use crate::study::test::{self, TestResult};

pub fn print_findings(findings: &Findings, as_json: bool, reporter: &mut Reporter) -> Outcome {
    let Findings { files, problems, warnings } = findings;
    if as_json {
        reporter.json(&findings.to_json());
    } else if !files.is_empty() {
        reporter.lines(problems.iter().chain(warnings).map(|problem| format!("{problem}\n")));
        let found = match (problems.len(), warnings.len()) {
            (0, 0) => "no mistakes found".to_string(),
            (0, warnings) => counted(warnings, "warning"),
            (mistakes, _) => counted(mistakes, "mistake") + and_warnings(warnings).as_str(),
        };
        reporter.line(format!("{} checked: {found}", counted(files.len(), "file")));
    }
    if !problems.is_empty() {
        reporter.fail(1);
    }
    match files.is_empty() {
        true => Err(Problem::script("there is nothing to check")
            .fix("name a `.rhai` script, a level, or a folder that holds some")),
        false => Ok(()),
    }
}

fn and_warnings(warnings: &[Problem]) -> String {
    if warnings.is_empty() { String::new() } else { format!(", {}", counted(warnings.len(), "warning")) }
}

pub fn print_tests(
    results: &[TestResult],
    warnings: &[Problem],
    as_json: bool,
    reporter: &mut Reporter,
) -> Outcome {
    let failed = test::failures(results);
    let passed = results.len() - failed;
    if as_json {
        reporter.json(&test::to_json(results, warnings));
    } else if results.is_empty() {
        reporter.lines(warnings.iter().map(|warning| format!("{warning}\n")));
    } else {
        for result in results {
            result.printed.iter().for_each(|line| reporter.aside(line));
            let verdict = if result.failure.is_some() { "FAIL" } else { "ok  " };
            reporter.line(format!("{verdict} {} {}", result.file, result.name).trim_end());
            reporter.lines(
                result.failure.iter().flat_map(|failure| failure.lines().into_iter().chain([String::new()])),
            );
        }
        reporter.lines(warnings.iter().map(|warning| format!("{warning}\n")));
        let tests = counted(results.len(), "test");
        reporter.line(format!("{tests}: {passed} passed, {failed} failed{}", and_warnings(warnings)));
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
