//! The opening menu of games and levels.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEventKind, MouseButton, MouseEventKind};

use super::cells::{Rect, Shelf, draw_title};
use super::{Opened, Tty, is_interactive, live, plain};
use crate::base::text::suggest;
use crate::base::{Ordered, Outcome};
use crate::content::{self, LevelEntry, Request};
use crate::disk;
use crate::play::{Achievements, Best};
use crate::report::Reporter;
use crate::sim::{Scene, Sim};

/// Seconds of a real-time game that are played for its picture, so that there is something to see.
const PREVIEW_SECONDS: u32 = 9;

struct Menu {
    games: Vec<String>,
    game: usize,
    /// Each level's short name, and the name that plays it.
    levels: (Vec<String>, Vec<String>),
    level: usize,
    choosing_level: bool,
    about: String,
    preview: Option<Scene>,
    achievements: Achievements,
    /// For each game, how many of its levels are won.
    tallies: Vec<String>,
}

fn levels_of(game: &str) -> (Vec<String>, Vec<String>) {
    let levels: Vec<LevelEntry> = content::levels_of(game, &disk::given());
    match levels.is_empty() {
        true => (vec!["play".to_string()], vec![game.to_string()]),
        false => levels.iter().map(|level| (level.name.clone(), level.full_name())).unzip(),
    }
}

fn best_of(level: &str, achievements: &Achievements) -> Best {
    achievements.levels.get(level).copied().unwrap_or_default()
}

fn request(level: &str) -> Request {
    Request::new(level, disk::given())
}

pub fn menu(reporter: &mut Reporter) -> Outcome {
    let mut games = content::games(&disk::given());
    // The game with the most levels is the one to start with.
    games.order_by_key(|game| std::cmp::Reverse(levels_of(game).0.len()));
    if !is_interactive() {
        return plain_menu(&games, reporter);
    }
    let mut menu = Menu {
        games,
        game: 0,
        levels: Default::default(),
        level: 0,
        choosing_level: false,
        about: String::new(),
        preview: None,
        achievements: Achievements::default(),
        tallies: Vec::new(),
    };
    menu.choose_game(0);
    let mut tty = Tty::open()?;
    let mut warnings = Vec::new();
    while let Some(request) = menu.run(&mut tty) {
        match Opened::start(request, None, None) {
            Ok(opened) => warnings.extend(live::play(opened, &mut tty)),
            Err(problem) => menu.about = problem.brief(),
        }
    }
    reporter.fail(tty.close());
    warnings.iter().for_each(|warning| reporter.warning(warning));
    Ok(())
}

fn plain_menu(games: &[String], reporter: &mut Reporter) -> Outcome {
    let achievements = disk::achievements();
    for game in games {
        let (names, levels) = levels_of(game);
        let entry = |(name, level): (String, String)| match best_of(&level, &achievements).words() {
            words if words.is_empty() => name,
            words => format!("{name} ({words})"),
        };
        reporter.line(format!(
            "{game}: {}",
            names.into_iter().zip(levels).map(entry).collect::<Vec<_>>().join(", ")
        ));
    }
    while let Some(answer) =
        plain::ask("Play which game, or game/level? ", reporter)?.filter(|answer| answer != "quit")
    {
        match Opened::start(request(&answer), None, None) {
            Ok(opened) => return plain::play(opened, reporter),
            Err(_) if answer.is_empty() => reporter.aside(&suggest("", games.iter().map(String::as_str))),
            Err(problem) => reporter.aside(&problem.to_string()),
        }
    }
    Ok(())
}

impl Menu {
    fn choose_game(&mut self, game: usize) {
        self.game = game;
        self.levels = levels_of(&self.games[game]);
        self.choose_level(0);
    }

    fn choose_level(&mut self, level: usize) {
        self.level = level;
        match request(&self.levels.1[level]).load().and_then(|program| Sim::start(program, 1)) {
            Ok(mut sim) => {
                let summary = sim.catalog().scripts[sim.catalog().game].help().into_iter().next();
                self.about = summary
                    .into_iter()
                    .chain(sim.program().level.about.clone())
                    .collect::<Vec<_>>()
                    .join(" ");
                let start = sim.scene();
                let ticks = sim.rules().ticks_per_second.map_or(0, |rate| (rate * PREVIEW_SECONDS).min(100));
                let played = sim.play(&format!("wait {ticks}"), |_, _, _| {});
                self.preview = Some(if played.is_ok() { sim.scene() } else { start });
            }
            Err(problem) => (self.about, self.preview) = (problem.brief(), None),
        }
    }

    fn read_achievements(&mut self) {
        self.achievements = disk::achievements();
        let tally = |game: &String| {
            let levels = levels_of(game).1;
            let won = levels.iter().filter(|level| best_of(level, &self.achievements).won).count();
            if won > 0 { format!("{won}/{}", levels.len()) } else { String::new() }
        };
        self.tallies = self.games.iter().map(tally).collect();
    }

    fn shift(&mut self, by: isize) {
        let moved = |at: usize, count: usize| (at + count).wrapping_add_signed(by) % count;
        match self.choosing_level {
            true => self.choose_level(moved(self.level, self.levels.0.len())),
            false => self.choose_game(moved(self.game, self.games.len())),
        }
    }

    /// Returns the level that was chosen, or nothing to quit.
    fn run(&mut self, tty: &mut Tty) -> Option<Request> {
        self.read_achievements();
        while tty.ending.is_none() {
            let bests: Vec<Best> =
                self.levels.1.iter().map(|level| best_of(level, &self.achievements)).collect();
            let mut canvas = tty.canvas();
            let shelf = Shelf {
                games: &self.games,
                levels: &self.levels.0,
                tallies: &self.tallies,
                bests: &bests,
                game: self.game,
                level: self.level,
                choosing_level: self.choosing_level,
                about: &self.about,
                preview: self.preview.as_ref(),
            };
            let targets = draw_title(&mut canvas, &shelf);
            tty.show(canvas);
            let event = std::iter::repeat_with(|| (tty.next(Duration::from_millis(500)), tty.ending))
                .find(|(event, ending)| event.is_some() || ending.is_some())?
                .0?;
            match event {
                Event::Key(key) if key.kind != KeyEventKind::Release => match key.code {
                    KeyCode::Char('q' | 'Q') => return None,
                    KeyCode::Up => self.shift(-1),
                    KeyCode::Down => self.shift(1),
                    KeyCode::Left | KeyCode::Esc => self.choosing_level = false,
                    KeyCode::Right => self.choosing_level = true,
                    KeyCode::Tab => self.choosing_level = !self.choosing_level,
                    KeyCode::Enter | KeyCode::Char(' ') => return Some(request(&self.levels.1[self.level])),
                    _ => {}
                },
                Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                    let under = |items: &[(Rect, usize)]| {
                        items
                            .iter()
                            .find(|item| item.0.contains(mouse.column.into(), mouse.row.into()))
                            .map(|item| item.1)
                    };
                    if let Some(game) = under(&targets.games) {
                        self.choosing_level = false;
                        self.choose_game(game);
                    } else if let Some(level) = under(&targets.levels) {
                        self.choosing_level = true;
                        self.choose_level(level);
                        return Some(request(&self.levels.1[level]));
                    }
                }
                _ => {}
            }
        }
        None
    }
}
