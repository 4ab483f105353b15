//! Gradescope's `autograder.zip` and `results.json`.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use serde_json::json;
use zip::write::SimpleFileOptions;

use super::assignment::{Assignment, PRIVATE, SHEET, Visibility};
use super::exam::Exam;
use super::results::{Row, number};
use super::{WORKER, elf};
use crate::base::{Outcome, Problem};
use crate::report::Reporter;

pub const ZIP: &str = "autograder.zip";

const SETUP: &str = r#"#!/usr/bin/env bash
# Runs once, when the image is built. It fails there if Popwing cannot grade on this image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
chmod +x "$root/source/popwing"
"$root/source/popwing" grade "$root/source/private" "$root/source/private" --autolab
"#;

const RUN: &str = r#"#!/usr/bin/env bash
set -u
root="${AUTOGRADER_ROOT:-/autograder}"
results="$root/results/results.json"
mkdir -p "$root/results"
# This stands only if Popwing itself is killed.
echo '{"score": 0, "output": "The autograder did not finish. Please tell your instructor.", "output_format": "text", "tests": []}' > "$results"
"$root/source/popwing" grade "$root/source/private" "$root/submission" --gradescope "$results"
"#;

/// The program for the zip: the one that was named, which must fit, or else this one.
pub fn binary(named: Option<&Path>) -> Outcome<Vec<u8>> {
    let path = named.map_or_else(|| std::env::current_exe().unwrap_or_default(), Path::to_path_buf);
    let name = named.map_or("this Popwing".to_string(), |path| format!("`{}`", path.display()));
    let bytes = std::fs::read(&path)
        .map_err(|error| Problem::input(format!("cannot read {name}: {}", error.kind())))?;
    let is_popwing = || named.is_none() || bytes.windows(WORKER.len()).any(|part| part == WORKER.as_bytes());
    match elf::misfit(&bytes).or_else(|| (!is_popwing()).then(|| "it is not Popwing".to_string())) {
        Some(why) => Err(Problem::input(format!("{name} cannot run on Gradescope: {why}"))
            .fix("give `--binary` a Popwing built for x86_64-unknown-linux-musl, or built on Ubuntu 22.04")),
        None => Ok(bytes),
    }
}

pub fn autograder(assignment: &Assignment, binary: &[u8]) -> Outcome<Vec<u8>> {
    let private = assignment.files();
    let programs = [("setup.sh", SETUP.as_bytes()), ("run_autograder", RUN.as_bytes()), ("popwing", binary)];
    let programs = programs.map(|(name, bytes)| (name.to_string(), bytes, 0o755));
    let data = private.iter().map(|(name, text)| (format!("{PRIVATE}/{name}"), text.as_bytes(), 0o644));
    let write = || {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().system(zip::System::Unix).compression_level(Some(1));
        for (name, bytes, mode) in programs.into_iter().chain(data) {
            zip.start_file(name, options.unix_permissions(mode))?;
            zip.write_all(bytes)?;
        }
        zip.finish().map(Cursor::into_inner)
    };
    write().map_err(|error| Problem::input(format!("cannot make {ZIP}: {error}")))
}

/// The zip has a copy of the assignment, which an edit leaves behind.
pub fn warn_if_stale(folder: &Path, reporter: &mut Reporter) {
    let is_stale = || {
        let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.join(ZIP)).ok()?).ok()?;
        let assignment = Assignment::read(folder).ok()?;
        let mut differs = |(name, text): &(String, String)| {
            let mut copy = String::new();
            let file = zip.by_name(&format!("{PRIVATE}/{name}"));
            file.map(|file| file.take(text.len() as u64 + 1).read_to_string(&mut copy)).is_err()
                || copy != *text
        };
        let edited = |(name, _): &&(String, String)| name == SHEET || name.ends_with(".rhai");
        Some(assignment.files().iter().filter(edited).any(&mut differs))
    };
    if is_stale() == Some(true) {
        let problem = Problem::input(format!("the assignment has changed since {ZIP} was made"));
        reporter.warning(
            &problem.fix(format!("if you use Gradescope, run `popwing assign {}`", folder.display())),
        );
    }
}

pub fn results(exam: &Exam, row: &Row) -> String {
    let tests = row.tests(exam).map(|(check, mut test)| {
        if test["status"] != "passed" {
            test["status"] = "failed".into();
        }
        test["output_format"] = "text".into();
        test["visibility"] =
            json!(if check.is_hidden() { exam.assignment.options.hidden_tests } else { Visibility::Visible });
        test
    });
    report(row.score(exam), &row.remarks(), tests.collect())
}

/// The results when the assignment itself cannot be used. Its error may quote the reference.
pub fn failure(problem: &Problem) -> String {
    let sort = if problem.exit_status() == 2 { "read" } else { "run" };
    report(0.0, &format!("The assignment could not be {sort}. Please tell your instructor."), Vec::new())
}

fn report(score: f64, output: &str, tests: Vec<serde_json::Value>) -> String {
    let report = json!({
        "score": number(score),
        "output": output,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    });
    format!("{report:#}\n")
}
