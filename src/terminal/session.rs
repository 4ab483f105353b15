//! A run that someone is playing: its past, its files and its recordings. It has no screen.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reload::{self, Reloader};
use crate::base::{Cause, Outcome, Problem};
use crate::content::{self, Extras, Request};
use crate::sim::{Event, Program, Sim, Step, Timeline, steps_of};
use crate::study::replay::format::Started;
use crate::study::replay::{self, Recorder};
use crate::study::solve::Hint;
use crate::world::Status;

/// Printed lines kept for the log panel.
const LOG_LINES: usize = 500;

pub struct Session {
    pub timeline: Timeline,
    /// What is wrong with the files as they are saved now.
    pub broken: Vec<Problem>,
    pub log: VecDeque<String>,
    /// Things to tell the player once, such as a recording that cannot be written.
    pub warnings: Vec<Problem>,
    /// `None` for a replay, which has no files.
    reloader: Option<Reloader>,
    /// The newest good scripts. Play goes on under these, also after a rewind to older ones.
    latest: Arc<Program>,
    recorders: Vec<Recorder>,
    /// The last hint, and the position that it is for.
    hint: Option<(usize, Hint)>,
}

fn latest_run() -> Option<PathBuf> {
    content::home().map(|home| home.join("latest.replay"))
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

impl Session {
    /// A replay that is only watched.
    pub fn watching(timeline: Timeline) -> Self {
        let sim = timeline.sim();
        Self {
            broken: sim.catalog().set_aside.iter().map(|aside| aside.problem.clone()).collect(),
            latest: sim.program().clone(),
            timeline,
            log: VecDeque::new(),
            warnings: Vec::new(),
            reloader: None,
            recorders: Vec::new(),
            hint: None,
        }
    }

    pub fn start(request: Request, seed: u64, record_to: Option<&Path>) -> Outcome<Self> {
        let sim = Sim::start(request.load()?, seed)?;
        let mut session = Self::watching(Timeline::new(sim));
        session.record(&request, record_to)?;
        session.reloader = Some(Reloader::new(request, &session.latest.game));
        session.keep_prints();
        Ok(session)
    }

    fn record(&mut self, request: &Request, record_to: Option<&Path>) -> Outcome {
        let sim = self.timeline.sim();
        let started = Started {
            folder: text(&std::env::current_dir().unwrap_or_default()),
            level: request.level.clone(),
            with: request.with.paths.iter().map(|path| text(path)).collect(),
            game: request.game.clone(),
        };
        self.recorders.extend(latest_run().map(|path| Recorder::new(path, sim, Some(started))));
        self.recorders.extend(record_to.map(|path| Recorder::to_file(path, sim)).transpose()?);
        Ok(())
    }

    /// Continues the latest run, in the folder and with the files that it had.
    pub fn resume(mut extras: Extras, record_to: Option<&Path>) -> Outcome<Self> {
        let path = latest_run().filter(|path| path.is_file()).and_then(|path| std::path::absolute(path).ok());
        let path = path.ok_or_else(|| {
            Problem::input("there is no run to resume").fix("start one with `popwing play LEVEL`")
        })?;
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_path_buf());
        let record_to = record_to.map(absolute);
        extras.paths = extras.paths.iter().map(|path| absolute(path)).collect();
        let recorded = replay::format::read(&path)?;
        let started = recorded
            .started
            .clone()
            .ok_or_else(|| Problem::input("the latest run does not say how it was started"))?;
        let has_files = std::env::set_current_dir(&started.folder).is_ok();
        let added = std::mem::take(&mut extras.paths);
        let earlier = started.with.iter().map(PathBuf::from).filter(|path| !added.contains(&absolute(path)));
        let request = Request {
            level: started.level,
            game: started.game,
            with: Extras { paths: added.iter().cloned().chain(earlier).collect(), ..extras },
        };
        replay::load_plugins(&recorded, &reload::without_missing(&request).with)?;

        let mut session = Self::watching(Timeline::new(Sim::start(recorded.program.clone(), recorded.seed)?));
        session.record(&request, record_to.as_deref())?;
        for entry in recorded.entries {
            if let Err(problem) = session.push(entry.event) {
                session.warnings.push(problem.note("the run goes on from before this."));
                break;
            }
        }
        session.latest = session.sim().program().clone();
        if has_files {
            session.reloader = Some(Reloader::new(request, &session.latest.game));
            session.reload();
        }
        session.flush();
        Ok(session)
    }

    pub fn sim(&self) -> &Sim {
        self.timeline.sim()
    }

    fn keep_prints(&mut self) {
        self.log.extend(self.timeline.sim().output().printed.iter().cloned());
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    /// A recording that fails is dropped with a warning, and play goes on.
    fn write(&mut self, mut write: impl FnMut(&mut Recorder, &Sim) -> Outcome) {
        let (sim, warnings) = (self.timeline.sim(), &mut self.warnings);
        self.recorders.retain_mut(|recorder| {
            write(recorder, sim)
                .map_err(|problem| warnings.push(problem.note("this run is not being saved there.")))
                .is_ok()
        });
    }

    fn push(&mut self, event: Event) -> Outcome {
        let position = self.timeline.position();
        let outcome = self.timeline.push(event.clone());
        if matches!(event, Event::Step(_)) {
            self.keep_prints();
        }
        outcome?;
        self.hint = match (self.hint.take(), &event) {
            (Some((at, hint)), Event::Step(Step::Command(command))) if at == position => {
                hint.after(command).map(|rest| (at + 1, rest))
            }
            _ => None,
        };
        self.write(|recorder, sim| recorder.cut(position).and_then(|()| recorder.add(&event, sim)));
        Ok(())
    }

    /// The hint for here, if one was found earlier.
    pub fn known_hint(&self) -> Option<&Hint> {
        self.hint.as_ref().filter(|hint| hint.0 == self.timeline.position()).map(|hint| &hint.1)
    }

    pub fn keep_hint(&mut self, hint: Hint) {
        self.hint = Some((self.timeline.position(), hint));
    }

    fn catch_up(&mut self) -> Outcome {
        if Arc::ptr_eq(self.sim().program(), &self.latest) {
            Ok(())
        } else {
            self.push(Event::Reload(self.latest.clone()))
        }
    }

    /// Plays on from here, under the newest scripts.
    pub fn step(&mut self, step: &Step) -> Outcome {
        self.catch_up()?;
        self.push(Event::Step(step.clone()))
    }

    /// Plays one command, which for `wait` is many steps. `after` gets the log after each.
    pub fn play(&mut self, command: &str, mut after: impl FnMut(&mut VecDeque<String>)) -> Outcome {
        let (step, times) = steps_of(command)?;
        for _ in 0..times {
            if step == Step::Tick && self.sim().status() != Status::Playing {
                break;
            }
            self.step(&step)?;
            after(&mut self.log);
        }
        Ok(())
    }

    /// Takes the next event of the past again, and returns it.
    pub fn forward(&mut self) -> Outcome<Option<Event>> {
        let event = self.timeline.event(self.timeline.position()).cloned();
        self.timeline.seek(self.timeline.position() + 1)?;
        if matches!(event, Some(Event::Step(_))) {
            self.keep_prints();
        }
        Ok(event)
    }

    /// Takes back the last tick. Returns false if there was none.
    pub fn undo(&mut self) -> Outcome<bool> {
        let Some(tick) = self.sim().tick().checked_sub(1) else { return Ok(false) };
        let position = self.timeline.position_of(tick);
        self.timeline.seek(position)?;
        self.timeline.cut();
        self.write(|recorder, _| recorder.cut(position));
        self.catch_up().map(|()| true)
    }

    pub fn restart(&mut self, seed: u64) -> Outcome {
        self.timeline = Timeline::new(Sim::start(self.latest.clone(), seed)?);
        self.write(|recorder, sim| {
            recorder.start_again(sim);
            Ok(())
        });
        self.log.clear();
        self.hint = None;
        self.keep_prints();
        Ok(())
    }

    /// Restarts and plays the same steps under the newest scripts. It stops at one that fails,
    /// and keeps the rest for the next try.
    pub fn rerun(&mut self, unplayed: &mut Vec<Step>) -> Outcome {
        let step_of = |event: &Event| if let Event::Step(step) = event { Some(step.clone()) } else { None };
        let steps: Vec<Step> =
            self.timeline.past().filter_map(step_of).chain(unplayed.iter().cloned()).collect();
        self.restart(self.sim().seed())?;
        unplayed.clear();
        for (index, step) in steps.iter().enumerate() {
            if let Err(problem) = self.step(step) {
                *unplayed = steps[index..].to_vec();
                return Err(match step {
                    Step::Command(command) if problem.cause == Cause::Refused => Problem::refused(format!(
                        "Played again up to `{command}`, which is now refused: {}",
                        problem.brief()
                    )),
                    _ => problem,
                });
            }
        }
        Ok(())
    }

    /// Looks for a save. Returns what changed, which is empty if only the errors did.
    pub fn poll(&mut self) -> Option<String> {
        self.reloader.as_mut()?.has_changed().then(|| self.reload())
    }

    fn reload(&mut self) -> String {
        let Some((program, broken)) = self.reloader.as_ref().map(|reloader| reloader.read(&self.latest))
        else {
            return String::new();
        };
        self.broken = broken;
        let before = std::mem::replace(&mut self.latest, program);
        if Arc::ptr_eq(&before, &self.latest) {
            return String::new();
        }
        // With nothing played yet there is nothing to keep, and a changed level shows at once.
        let is_fresh =
            (0..self.timeline.end()).all(|index| !matches!(self.timeline.event(index), Some(Event::Step(_))));
        let is_at_end = self.timeline.position() == self.timeline.end();
        let outcome = match is_fresh {
            true => self.restart(self.sim().seed()),
            false => Sim::start(self.latest.clone(), self.sim().seed())
                .and_then(|_| if is_at_end { self.catch_up() } else { Ok(()) }),
        };
        match outcome {
            Ok(()) => reload::changes(&before, &self.latest),
            Err(problem) => {
                self.latest = before;
                if !self.broken.contains(&problem) {
                    self.broken.push(problem);
                }
                String::new()
            }
        }
    }

    /// The level after this one in its game, if this one is listed.
    pub fn next_level(&self) -> Option<Request> {
        let request = reload::without_missing(&self.reloader.as_ref()?.request);
        let levels = content::levels_of(&self.latest.game, &request.with.read().ok()?);
        let here = levels
            .iter()
            .position(|level| level.open().is_ok_and(|level| level.file == self.latest.level.file))?;
        Some(Request { level: levels.get(here + 1)?.full_name(), ..request })
    }

    /// Moves on to another level. A file named with `--record` keeps the run that it has.
    pub fn switch_to(&mut self, request: Request, seed: u64) -> Outcome {
        let finished = std::mem::replace(self, Self::start(request, seed, None)?);
        self.warnings.extend(finished.finish());
        Ok(())
    }

    pub fn flush(&mut self) {
        self.write(|recorder, _| recorder.flush());
    }

    /// Closes the recordings, and returns the warnings that are still untold.
    pub fn finish(mut self) -> Vec<Problem> {
        self.warnings.extend(self.recorders.into_iter().filter_map(|recorder| recorder.finish().err()));
        self.warnings
    }
}

/// A short seed, which is easy to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now()) % 100_000
}
