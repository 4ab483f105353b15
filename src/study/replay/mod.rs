//! Plays recorded runs back with a check of each step.

mod compare;
pub mod format;

pub use compare::compare;
pub use format::Replay;

use crate::base::{Outcome, Problem};
use crate::content::Given;
use crate::script::Source;
use crate::sim::{Event, Program, Sim, Timeline, fingerprint};

/// A replay that has been run to its end, or as far as it goes.
pub struct Playback {
    pub timeline: Timeline,
    /// The first step that failed, or that led to another state than the file has.
    pub mismatch: Option<Problem>,
}

/// Makes sure of any native plugins that the replay names.
/// Returns the given scripts that the replay does not already have.
pub fn load_plugins(replay: &Replay, given: &Given) -> Outcome<Vec<Source>> {
    let recorded: Vec<_> = replay.programs().flat_map(|program| program.plugins()).collect();
    recorded.iter().try_for_each(|plugin| given.load_plugin(plugin))?;
    let mut sources = given.sources.clone();
    sources.retain(|source| source.plugin.as_ref().is_none_or(|plugin| !recorded.contains(&plugin)));
    Ok(sources)
}

impl Replay {
    /// The program that it starts under, and each one that is reloaded.
    fn programs(&self) -> impl Iterator<Item = &Program> {
        let reloads = self.entries.iter().filter_map(|entry| match &entry.event {
            Event::Reload(program) => Some(&**program),
            Event::Step(_) => None,
        });
        std::iter::once(&*self.program).chain(reloads)
    }

    pub fn play(&self) -> Outcome<Playback> {
        let mut timeline = Timeline::new(Sim::start(self.program.clone(), self.seed)?);
        let differs = |sim: &Sim, hash: u32| {
            (fingerprint(&sim.world()) != hash).then(|| {
                Problem::script(format!(
                    "the replay first differs from the recorded run at tick {}",
                    sim.tick()
                ))
                .note("the file has been edited, or a native plugin does not always act alike.")
            })
        };
        let mut mismatch = differs(timeline.sim(), self.first_hash);
        for entry in &self.entries {
            if let Err(problem) = timeline.push(entry.event.clone()) {
                let tick = timeline.sim().tick();
                mismatch.get_or_insert(
                    problem.at(entry.place.clone()).note(format!("the replay stops here, at tick {tick}.")),
                );
                break;
            }
            mismatch = mismatch.or_else(|| {
                differs(timeline.sim(), entry.hash).map(|problem| problem.at(entry.place.clone()))
            });
        }
        Ok(Playback { timeline, mismatch })
    }

    /// The warning for a file that stops before its end.
    pub fn cut_off(&self, last_tick: u64) -> Option<Problem> {
        (!self.is_whole)
            .then(|| Problem::input(format!("this replay is cut off, and plays as far as tick {last_tick}")))
    }
}
