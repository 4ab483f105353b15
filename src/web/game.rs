//! The live game on the page, and the frames that show it.

use serde_json::{Value as Json, json};

use super::args::Args;
use super::project::OpenProject;
use super::{answers, inputs};
use crate::base::Outcome;
use crate::base::text::counted;
use crate::content::{self, Request};
use crate::picture::{Gallery, Hud, Tone};
use crate::play::{Achievements, Action, Control, Input, Player, Session, Wish, help};
use crate::study::{new, replay};
use crate::world::{EntityId, Status};

pub struct Game {
    pub player: Player,
    /// The entity whose history is open.
    pub inspected: Option<EntityId>,
    /// The name that plays the level. A replay has none.
    level: String,
    /// That of the project's files that are in play.
    revision: u64,
    /// `None` if a newer Popwing saved them.
    achievements: Option<Achievements>,
    is_pointer_down: bool,
    /// `None` until the page has told a restored game the time.
    now: Option<f64>,
    is_stale: bool,
    /// The last state and log that the page was sent.
    state: Json,
    log: Option<Vec<String>>,
    /// The recording's lines that the page has, as a count of bytes and of lines.
    recorded: (usize, usize),
    watched: Option<String>,
}

/// The level that shows the project: its own first, or else its game's.
fn first_level(project: &OpenProject, game: Option<String>) -> Outcome<String> {
    if let Some(game) = game {
        return Ok(game);
    } else if let Some(level) = project.loose_levels().next() {
        return Ok(level.clone());
    }
    let given = project.given()?;
    let game = project.game(Some(new::main_game(given)))?;
    Ok(content::levels_of(&game, given)
        .iter()
        .find(|level| level.pack().is_some())
        .map_or(game, |level| level.full_name()))
}

impl Game {
    fn new(session: Session, level: String, project: &OpenProject, args: Args) -> Outcome<Self> {
        let now = args.number("now")?;
        let mut player = Player::new(session, now);
        player.expect_releases();
        Ok(Self {
            player,
            inspected: None,
            level,
            revision: project.revision,
            achievements: Achievements::read(args.maybe("progress").unwrap_or_default()).ok(),
            is_pointer_down: false,
            now: Some(now),
            is_stale: true,
            state: Json::Null,
            log: None,
            recorded: (0, 0),
            watched: None,
        })
    }

    /// Without a seed, `chance` picks one.
    pub fn start(project: &OpenProject, args: Args) -> Outcome<Self> {
        let level = args
            .maybe("level")
            .map_or_else(|| first_level(project, args.game()), |level| Ok(level.to_string()))?;
        let request = project.request(&level, args.game())?;
        let (program, chance) = (request.load()?, args.whole("chance").unwrap_or_default());
        let name = request.listed_name(&program).unwrap_or(level);
        let session = Session::start(program, args.whole("seed").unwrap_or(Player::seed_from(chance)))?;
        let mut game = Self::new(session, name, project, args)?;
        if args.whole("seed").is_err() {
            game.player.vary_seeds(chance);
        }
        Ok(game)
    }

    pub fn restore(project: &OpenProject, args: Args) -> Outcome<Self> {
        let mut game =
            Self::new(Session::resume(&args.replay()?)?, args.text("level")?.to_string(), project, args)?;
        game.player.vary_seeds(args.whole("chance").unwrap_or_default());
        // The files may have changed since the last good step.
        (game.revision, game.now) = (project.revision.wrapping_sub(1), None);
        Ok(game)
    }

    /// Also says whether it plays as it was recorded, in a word and in a sentence.
    pub fn watch(project: &OpenProject, args: Args) -> Outcome<(Self, bool, String)> {
        let recorded = args.replay()?;
        replay::load_plugins(&recorded, &project.given_or_built_in())?;
        let mut playback = recorded.play()?;
        let (is_verified, last_tick) = (playback.mismatch.is_none(), playback.timeline.last_tick());
        let verdict = match playback.mismatch.or(recorded.cut_off(last_tick)) {
            Some(problem) => problem.brief(),
            None => {
                format!("the replay plays as it was recorded, for {}", counted(last_tick as usize, "tick"))
            }
        };
        playback.timeline.seek(0)?;
        let game = Self::new(Session::watching(playback.timeline), String::new(), project, args)?;
        Ok((Self { watched: Some(args.text("replay")?.to_string()), ..game }, is_verified, verdict))
    }

    pub fn replay(&self) -> Outcome<Json> {
        Ok(self
            .player
            .session
            .recording
            .as_ref()
            .map(|recording| recording.text())
            .or(self.watched.clone())
            .into())
    }

    pub fn inspect(&mut self, entity: Option<EntityId>) {
        (self.inspected, self.is_stale) = (entity, true);
    }

    fn request(&self, project: &OpenProject) -> Outcome<Request> {
        project.request(&self.level, Some(self.player.session.program().game.clone()))
    }

    /// Takes in changed files and the page's events, and lets time pass.
    pub fn advance(&mut self, project: &OpenProject, args: Args) -> Outcome {
        let now = *self.now.insert(args.number("now")?);
        if std::mem::replace(&mut self.revision, project.revision) != project.revision
            && !self.player.session.is_replay()
        {
            let last_good = self.player.session.program().clone();
            let (program, problems) = match self.request(project) {
                Ok(request) => request.load_over(&last_good),
                Err(problem) => (None, vec![problem]),
            };
            self.player.reload(program, problems);
            self.player.next_level = None;
        }
        for event in args.list("inputs") {
            if let Some(input) = inputs::read(Args(event), &mut self.is_pointer_down)? {
                self.inspected =
                    self.inspected.filter(|_| !matches!(input, Input::Act(Action::Restart | Action::Next)));
                self.player.input(input, now);
            }
        }
        self.is_stale |= self.player.update(now);
        if args.flag("isStill") && self.player.show.is_moving(now) {
            self.player.input(Input::Act(Action::Skip), now);
        }
        let (program, status) = (self.player.session.program().clone(), self.player.session.sim().status());
        if status == Status::Won
            && self.is_stale
            && self.player.next_level.is_none()
            && !self.player.session.is_replay()
        {
            self.player.next_level =
                self.request(project).ok().and_then(|request| request.next(&program)).map(|next| next.level);
        }
        if let (Some(Wish::NextLevel), Some(level)) =
            (self.player.wish.take(), self.player.next_level.clone())
        {
            let program =
                project.request(&level, Some(program.game.clone())).and_then(|request| request.load());
            let seed = self.player.next_seed();
            if self.player.go_to(program.and_then(|program| Session::start(program, seed))).is_some() {
                self.level = level;
            }
            self.is_stale = true;
        }
        Ok(())
    }

    /// What has changed since the last frame.
    pub fn frame(&mut self, gallery: &mut Gallery) -> String {
        let wait = self.player.next_update().map(|due| (due - self.now.unwrap_or(due)).max(0.0));
        let mut frame = json!({ "wait": wait });
        // What a restored game shows waits for the page's own call.
        if self.now.is_none() || !std::mem::take(&mut self.is_stale) {
            return frame.to_string();
        }
        let mut hud = self.player.hud(100);
        hud.inspected = self.inspected;
        let state = self.state(&hud);
        if state != self.state {
            frame["state"] = state.clone();
            self.state = state;
        }
        let (log, sounds) = (self.player.session.log.last(usize::MAX), self.player.show.take_sounds());
        if self.log.as_ref() != Some(&log) {
            frame["log"] = json!(self.log.insert(log));
        }
        if !sounds.is_empty() {
            frame["sounds"] = json!(sounds);
        }
        if let Some(progress) = self.progress() {
            frame["progress"] = progress.into();
        }
        if let Some(recording) = self.recording_changes() {
            frame["recording"] = recording;
        }
        let picture = serde_json::to_string(&gallery.json(&self.player.picture(), &hud)).unwrap_or_default();
        format!(r#"{{"picture":{picture},{}"#, &frame.to_string()[1..])
    }

    /// The text of the remembered results, when a run has ended better than any before it.
    fn progress(&mut self) -> Option<String> {
        let (session, achievements) = (&self.player.session, self.achievements.as_mut()?);
        let has_ended = !session.is_replay() && session.sim().status() != Status::Playing;
        (has_ended && achievements.note(&self.level, session.best())).then(|| achievements.text())
    }

    fn recording_changes(&mut self) -> Option<Json> {
        let (kept, added) = self.player.session.recording.as_mut()?.take_changes()?;
        let keep = if kept.len() == self.recorded.0 { self.recorded.1 } else { kept.matches('\n').count() };
        let lines: Vec<&str> = added.split_terminator('\n').collect();
        self.recorded = (kept.len() + added.len(), keep + lines.len());
        Some(json!({ "keep": keep, "lines": lines }))
    }

    fn state(&self, hud: &Hud) -> Json {
        let (player, session) = (&self.player, &self.player.session);
        let sim = session.sim();
        // The end is told when the animation has reached it.
        let status = if self.now.is_some_and(|now| player.show.is_telling_story(now)) {
            Status::Playing
        } else {
            sim.status()
        };
        let choice = |(index, item): (usize, &crate::picture::MenuItem)| json!({ "name": item.name, "help": item.help, "usesLeft": item.uses_left, "isSelected": index == hud.selected });
        json!({
            "game": sim.program().game,
            "level": self.level,
            "title": hud.title,
            "seed": sim.seed(),
            "tick": sim.tick(),
            "lastTick": session.timeline.last_tick(),
            "score": sim.world().header.score,
            "status": status.name(),
            "stars": sim.stars().unwrap_or(0),
            "ending": hud.banner.as_ref().map(|banner| &banner.title),
            "ticksPerSecond": sim.rules().ticks_per_second,
            "isPaused": player.is_paused(),
            "isReplay": session.is_replay(),
            "hasNextLevel": player.offered_level().is_some(),
            "help": sim.catalog().scripts[sim.catalog().game].help().into_iter().chain(sim.program().level.about.clone()).chain(help::command_lines(sim, true)).collect::<Json>(),
            "controls": player.controls().iter().map(control).collect::<Json>(),
            "choices": hud.menu.iter().enumerate().map(choice).collect::<Json>(),
            "message": player.message().map(|(tone, text)| json!({ "tone": tone_name(tone), "text": text })),
            "failure": player.failure().map(answers::problem),
            "broken": answers::problems(&session.broken),
            "warnings": answers::problems(&session.warnings),
        })
    }
}

fn control(control: &Control) -> Json {
    let button = inputs::BUTTONS.iter().find(|known| Some(known.1) == control.button).map(|known| known.0);
    json!({ "label": control.name, "help": control.help, "keys": control.keys, "isHeld": control.is_held, "isAimed": control.is_aimed, "button": button })
}

fn tone_name(tone: Tone) -> &'static str {
    match tone {
        Tone::Quiet => "quiet",
        Tone::Notice => "notice",
        Tone::Good => "good",
        Tone::Bad => "bad",
    }
}
