//! Keeps the last good version of any file that a save has broken.

use std::sync::Arc;

use crate::base::Problem;
use crate::script::{Origin, Source};
use crate::sim::{Program, Sim};

/// The best program that the files give. What is wrong with them is added to `problems`.
pub fn mended(mut program: Program, last_good: &Arc<Program>, problems: &mut Vec<Problem>) -> Arc<Program> {
    // Each round puts back at least one file, or ends.
    loop {
        let (broken, is_usable): (Vec<(Option<String>, Problem)>, bool) =
            match Sim::load(Arc::new(program.clone()), 0) {
                Ok(sim) => (
                    sim.catalog()
                        .set_aside
                        .iter()
                        .map(|aside| (Some(aside.source.kind.clone()), aside.problem.clone()))
                        .collect(),
                    true,
                ),
                Err(problem) => (vec![(kind_at_fault(&program, &problem), problem)], false),
            };
        let before = program.clone();
        for (kind, problem) in broken {
            let old = last_good.sources.iter().find(|source| Some(&source.kind) == kind.as_ref());
            match (program.sources.iter_mut().find(|source| Some(&source.kind) == kind.as_ref()), old) {
                (Some(source), Some(old)) => *source = old.clone(),
                (None, _) => program.level = last_good.level.clone(),
                _ => {}
            }
            let is_told = |told: &Problem| {
                told.place.as_ref().map(|place| &place.file.name)
                    == problem.place.as_ref().map(|place| &place.file.name)
            };
            if !problems.iter().any(is_told) || (problem.place.is_none() && !problems.contains(&problem)) {
                problems.push(problem);
            }
        }
        if program == before {
            let unchanged = !is_usable || program == **last_good;
            return if unchanged { last_good.clone() } else { Arc::new(program) };
        }
    }
}

fn kind_at_fault(program: &Program, problem: &Problem) -> Option<String> {
    let file = &problem.place.as_ref()?.file;
    let is_its =
        |source: &&Source| source.file == *file || source.imports.iter().any(|import| import.file == *file);
    program.sources.iter().find(is_its).map(|source| source.kind.clone())
}

/// What a reload has changed, as in "drill.rhai, pigs.txt".
pub fn changes(old: &Program, new: &Program) -> String {
    let gone = old.sources.iter().filter(|source| new.sources.iter().all(|other| other.kind != source.kind));
    let changed = new.sources.iter().filter(|source| !old.sources.contains(source));
    let name = |source: &Source| {
        if source.origin == Origin::BuiltIn {
            format!("the built-in {}", source.kind)
        } else {
            source.file.name.clone()
        }
    };
    let level = (old.level != new.level).then(|| new.level.file.name.clone());
    let names: Vec<String> =
        changed.map(name).chain(gone.map(|source| format!("without {}", source.kind))).chain(level).collect();
    names.join(", ")
}
