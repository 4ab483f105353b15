//! A run's place on disk: the files that it is read from and watches, and those that it is saved to.

use std::path::{Path, PathBuf};

use crate::base::{Outcome, Problem};
use crate::content::{Given, Request};
use crate::disk::{self, Recorder, Watcher};
use crate::play::{Best, Session, Tape};
use crate::sim::Program;
use crate::study::replay;
use crate::study::replay::format::Started;

/// A run, and where it came from.
pub struct Opened {
    pub session: Session,
    /// `None` for a replay, and for a resumed run whose folder has gone.
    pub home: Option<Whereabouts>,
    /// Whether the user gave the seed, which a restart then keeps.
    pub keeps_seed: bool,
}

pub struct Whereabouts {
    request: Request,
    watcher: Watcher,
    /// What has been saved of this session's results.
    remembered: Best,
}

/// A number that differs from run to run.
pub fn chance() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now())
}

fn latest_run() -> Option<PathBuf> {
    disk::home().map(|home| home.join("latest.replay"))
}

fn record(session: &mut Session, request: &Request, keeps_seed: bool, record_to: Option<&Path>) -> Outcome {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let started = Started {
        folder: text(&std::env::current_dir().unwrap_or_default()),
        level: request.level.clone(),
        with: request.given.paths.iter().map(|path| text(path)).collect(),
        game: request.game.clone(),
        keeps_seed,
    };
    let latest = latest_run().map(|path| Recorder::new(path, session.sim(), Some(started)));
    let named = record_to.map(|path| Recorder::to_file(path, session.sim())).transpose()?;
    session.tapes.extend(latest.into_iter().chain(named).map(|recorder| Box::new(recorder) as Box<dyn Tape>));
    session.recording = None;
    Ok(())
}

impl Opened {
    /// Without a seed, one is picked.
    pub fn start(request: Request, seed: Option<u64>, record_to: Option<&Path>) -> Outcome<Self> {
        let picked = seed.unwrap_or_else(|| crate::play::Player::seed_from(chance()));
        Self::start_with(request, picked, seed.is_some(), record_to)
    }

    pub(super) fn start_with(
        request: Request,
        seed: u64,
        keeps_seed: bool,
        record_to: Option<&Path>,
    ) -> Outcome<Self> {
        let mut session = Session::start(request.load()?, seed)?;
        record(&mut session, &request, keeps_seed, record_to)?;
        Ok(Self { home: Some(Whereabouts::new(request, &session)), session, keeps_seed })
    }

    pub fn replay(session: Session) -> Self {
        Self { session, home: None, keeps_seed: true }
    }

    /// Continues the latest run, in the folder and with the files that it had. The given paths join those, and
    /// need not have been read.
    pub fn resume(mut given: Given, record_to: Option<&Path>) -> Outcome<Self> {
        let path = latest_run().filter(|path| path.is_file()).and_then(|path| std::path::absolute(path).ok());
        let path = path.ok_or_else(|| {
            Problem::input("there is no run to resume").fix("start one with `popwing play LEVEL`")
        })?;
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_path_buf());
        let record_to = record_to.map(absolute);
        given.paths = given.paths.iter().map(|path| absolute(path)).collect();
        let recorded = disk::read_replay(&path)?;
        let started = recorded
            .started
            .clone()
            .ok_or_else(|| Problem::input("the latest run does not say how it was started"))?;
        let has_files = std::env::set_current_dir(&started.folder).is_ok();
        let added = std::mem::take(&mut given.paths);
        let earlier = started.with.iter().map(PathBuf::from).filter(|path| !added.contains(&absolute(path)));
        given.paths = added.iter().cloned().chain(earlier).collect();
        let request = Request { level: started.level, game: started.game, given: given.read_again()? };
        replay::load_plugins(&recorded, &request.given)?;

        let mut session = Session::start(recorded.program.clone(), recorded.seed)?;
        record(&mut session, &request, started.keeps_seed, record_to.as_deref())?;
        session.retrace(&recorded);
        let home = has_files.then(|| Whereabouts::new(request, &session));
        if let Some((program, problems)) =
            home.as_ref().map(|home| home.request.load_again(session.program()))
        {
            session.reload(program, problems);
        }
        session.flush();
        Ok(Self { session, home, keeps_seed: started.keeps_seed })
    }
}

impl Whereabouts {
    fn new(request: Request, session: &Session) -> Self {
        Self { watcher: Watcher::of(&request, &session.program().game), request, remembered: Best::default() }
    }

    /// Looks for a save, and then reads the files for [`Session::reload`].
    pub fn poll(&mut self, last_good: &Program) -> Option<(Option<Program>, Vec<Problem>)> {
        self.watcher.has_changed().then(|| self.request.load_again(last_good))
    }

    /// The level after this one in its game, if this one is listed.
    pub fn next_level(&self, program: &Program) -> Option<Request> {
        Request { given: self.request.given.read_again().ok()?, ..self.request.clone() }.next(program)
    }

    /// Saves the session's best result, if it is new and the level is a listed one.
    pub fn remember(&mut self, session: &mut Session) {
        let (best, program) = (session.best(), session.program());
        if std::mem::replace(&mut self.remembered, best) == best {
            return;
        }
        let Some(name) = self.request.listed_name(program) else { return };
        let failure = disk::achieve(&name, best).err();
        session.notices.extend(failure.map(|problem| problem.note("this result is not remembered.")));
    }
}
