//! One student's result, as Gradescope and Autolab read it.

use serde_json::{Value as Json, json};

use super::results::{Row, number};
use crate::base::Problem;
use crate::grade::assignment::Visibility;
use crate::grade::exam::Exam;

pub fn gradescope(exam: &Exam, row: &Row) -> String {
    let tests = row.tests(exam).map(|(check, mut test)| {
        if test["status"] != "passed" {
            test["status"] = "failed".into();
        }
        test["output_format"] = "text".into();
        test["visibility"] =
            json!(if check.is_hidden() { exam.assignment.sheet.hidden_tests } else { Visibility::Visible });
        test
    });
    report(row.score(exam), &row.remarks(exam), tests.collect())
}

/// What a student is told when the assignment itself cannot be used. Its error may quote the reference.
pub fn apology(problem: &Problem) -> String {
    let sort = if problem.exit_status() == 2 { "read" } else { "run" };
    format!("The assignment could not be {sort}. Please tell your instructor.")
}

pub fn report(score: f64, output: &str, tests: Vec<Json>) -> String {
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

pub fn autolab(problem: &str, score: f64) -> Json {
    json!({ "scores": { problem: number(score) } })
}
