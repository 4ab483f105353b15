//! Reads a run's files again after a save, and keeps the last good version of any that are broken.

use std::sync::Arc;

use crate::base::Problem;
use crate::content::{self, Request, Watcher};
use crate::script::{Origin, Source};
use crate::sim::{Program, Sim};

pub struct Reloader {
    pub request: Request,
    watcher: Watcher,
}

impl Reloader {
    pub fn new(request: Request, game: &str) -> Self {
        Self { watcher: Watcher::new(request.watched(game)), request }
    }

    pub fn has_changed(&mut self) -> bool {
        self.watcher.has_changed()
    }

    /// The best program that the files now give, and what is wrong with them.
    pub fn read(&self, last_good: &Arc<Program>) -> (Arc<Program>, Vec<Problem>) {
        let request = Request { game: Some(last_good.game.clone()), ..without_missing(&self.request) };
        let mut problems = Vec::new();
        let mut program = match request.load() {
            Ok(program) => Program::clone(&program),
            Err(problem) => {
                let has_rules = request
                    .with
                    .read()
                    .ok()
                    .is_none_or(|given| content::games(&given).contains(&last_good.game));
                if !has_rules {
                    return (
                        last_good.clone(),
                        vec![Problem::input(format!("the `game.rhai` of `{}` has gone", last_good.game))],
                    );
                }
                problems.push(problem);
                let sources = request
                    .with
                    .read()
                    .and_then(|given| content::offered_program(&given, &last_good.game))
                    .map(|program| program.sources.clone());
                // Without the level, the packs that it names are not known.
                let sources = sources.ok().filter(|_| last_good.level.packs.is_empty());
                Program {
                    sources: sources.unwrap_or_else(|| last_good.sources.clone()),
                    ..Program::clone(last_good)
                }
            }
        };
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
                if !problems.iter().any(is_told) || (problem.place.is_none() && !problems.contains(&problem))
                {
                    problems.push(problem);
                }
            }
            if program == before {
                let unchanged = !is_usable || program == **last_good;
                return (if unchanged { last_good.clone() } else { Arc::new(program) }, problems);
            }
        }
    }
}

/// A file that was deleted takes its kind with it, and the rest play on.
pub fn without_missing(request: &Request) -> Request {
    let mut request = request.clone();
    request.with.paths.retain(|path| content::locate(path).is_some());
    request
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
