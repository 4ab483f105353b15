//! Marks, tests and help for the files that are being edited.

use serde_json::{Value as Json, json};

use super::answers;
use super::args::Args;
use super::project::OpenProject;
use crate::base::Outcome;
use crate::picture::Gallery;
use crate::sim::Sim;
use crate::study::Selected;
use crate::study::check;
use crate::study::test::{self, Failure};

pub fn check(project: &OpenProject, args: Args) -> Outcome<Json> {
    let findings = project.selection(args.game()).and_then(|selection| check::run(&selection));
    let problems =
        findings.map_or_else(|problem| vec![problem], |found| [found.problems, found.warnings].concat());
    Ok(problems.iter().map(|problem| answers::problem_in(project, problem)).collect())
}

pub fn test(project: &OpenProject, args: Args, gallery: &mut Gallery) -> Outcome<Json> {
    let mut results = Vec::new();
    for selected in project.selection(args.game())?.find()? {
        let mut warnings = Vec::new();
        for result in test::run_selected(&selected, &mut warnings) {
            results.push(json!({
                "file": result.file,
                "name": result.name,
                "line": result.place.map(|place| place.line()),
                "printed": result.printed,
                "warnings": warnings.drain(..).map(|warning| answers::problem_in(project, &warning)).collect::<Json>(),
                "failure": result.failure.map(|own| failure(&own, &selected, gallery)),
            }));
        }
    }
    Ok(results.into())
}

fn failure(failure: &Failure, selected: &Selected, gallery: &mut Gallery) -> Json {
    let scene = failure.world_before.as_ref().and_then(|world| {
        Some(Sim::start(selected.program.clone().ok()?, 0).ok()?.visiting(world, Sim::scene))
    });
    let contrast = failure.mismatch.as_ref().map(|(wanted, actual)| {
        let [wanted, actual, marker] = test::contrast(wanted, actual);
        json!({ "wanted": wanted, "actual": actual, "marker": marker })
    });
    json!({
        "problem": answers::problem(&failure.problem),
        "before": failure.board_before,
        "picture": scene.map(|scene| answers::still(&scene, gallery)),
        "commands": failure.commands,
        "contrast": contrast,
    })
}
