//! Plays a replay twice, under its own scripts and under changed ones, until they part.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::Replay;
use crate::base::Outcome;
use crate::picture::plain;
use crate::script::Source;
use crate::sim::{Event, Program, Sim, Step, Timeline, differences};

const DIFFERENCES_SHOWN: usize = 8;

pub struct Comparison {
    /// The run under the changed scripts, as far as its commands could be played.
    pub changed: Timeline,
    /// The report on the first step after which the two differ.
    pub parting: Option<Vec<String>>,
    /// The given files that take the place of no recorded script.
    pub added: Vec<String>,
}

/// The program with other files for some kinds. A replaced one keeps its place in the search order.
fn with_changes(program: &Program, changes: &[Source]) -> Arc<Program> {
    let is_new = |change: &&Source| program.sources.iter().all(|source| source.kind != change.kind);
    let replaced =
        program.sources.iter().map(|source| match changes.iter().find(|change| change.kind == source.kind) {
            Some(change) => Source { origin: source.origin, ..change.clone() },
            None => source.clone(),
        });
    Arc::new(Program {
        sources: changes.iter().filter(is_new).cloned().chain(replaced).collect(),
        ..program.clone()
    })
}

pub fn compare(replay: &Replay, changes: &[Source]) -> Outcome<Comparison> {
    let mut recorded = Sim::start(replay.program.clone(), replay.seed)?;
    let sim = Sim::start(with_changes(&replay.program, changes), replay.seed)?;
    if let Some(broken) = changes.iter().find_map(|change| sim.catalog().broken(&change.kind)) {
        return Err(broken.problem.clone());
    }
    let mut changed = Timeline::new(sim);
    let mut parting = report(&recorded, changed.sim(), "at the start", None);
    for entry in &replay.entries {
        let (event, when) = match &entry.event {
            Event::Reload(program) => {
                (Event::Reload(with_changes(program, changes)), "after a reload".to_string())
            }
            Event::Step(Step::Command(command)) => (entry.event.clone(), format!("after `{command}`")),
            Event::Step(Step::Tick) => (entry.event.clone(), "as it passed".to_string()),
        };
        let failure = changed.push(event).err();
        if parting.is_none() {
            recorded.apply(&entry.event)?;
            let failure = failure.as_ref().map(|problem| problem.to_string());
            parting = report(&recorded, changed.sim(), &when, failure);
        }
        if failure.is_some() {
            break;
        }
    }
    let programs = || replay.programs().flat_map(|program| &program.sources);
    let added = changes.iter().filter(|change| programs().all(|source| source.kind != change.kind));
    Ok(Comparison { changed, parting, added: added.map(|change| change.file.name.clone()).collect() })
}

fn report(recorded: &Sim, changed: &Sim, when: &str, failure: Option<String>) -> Option<Vec<String>> {
    let found = differences(&recorded.world(), &changed.world());
    if found.is_empty() && failure.is_none() {
        return None;
    }
    let mut lines = vec![format!("The runs first differ at tick {}, {when}:", recorded.tick())];
    match failure {
        Some(failure) => lines.extend(failure.lines().map(str::to_string)),
        None => {
            lines.extend(found.iter().take(DIFFERENCES_SHOWN).map(|difference| format!("  {difference}")));
            lines.extend(
                (found.len() > DIFFERENCES_SHOWN)
                    .then(|| format!("  … and {} more", found.len() - DIFFERENCES_SHOWN)),
            );
        }
    }
    let board = |heading: &str, sim: &Sim| {
        [vec![heading.to_string()], plain::report(sim).unwrap_or_else(|problem| vec![problem.brief()])]
            .concat()
    };
    let (left, right) = (board("Recorded", recorded), board("Changed", changed));
    let width = |lines: &[String]| lines.iter().map(|line| line.width()).max().unwrap_or(0);
    lines.push(String::new());
    let column = width(&left) + 4;
    if column + width(&right) > 100 {
        lines.extend(left.into_iter().chain([String::new()]).chain(right));
    } else {
        for row in 0..left.len().max(right.len()) {
            let [left, right] = [&left, &right].map(|side| side.get(row).map_or("", String::as_str));
            lines.push(format!("{left}{:1$}{right}", "", column - left.width()).trim_end().to_string());
        }
    }
    Some(lines)
}
