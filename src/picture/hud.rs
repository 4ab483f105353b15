//! What is shown around the board.

use crate::script::Look;
use crate::sim::{Button, Command, Param, Scene, Sim};
use crate::world::{Cell, EntityId, Status};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Quiet,
    Good,
    Bad,
    Notice,
}

/// A command with no key of its own, or a kind in the legend.
#[derive(Debug, Clone)]
pub struct MenuItem {
    pub name: String,
    pub help: String,
    pub look: Option<Look>,
    pub uses_left: Option<i64>,
}

#[derive(Debug, Clone, Default)]
pub struct Panel {
    pub title: String,
    pub lines: Vec<String>,
    pub tone: Tone,
}

/// A key and what it does.
pub type KeyHelp = (String, String);

#[derive(Debug, Clone, Default)]
pub struct Hud {
    pub title: String,
    /// Shown at the top after the score and the game's own items.
    pub facts: Vec<String>,
    pub always_shows_score: bool,
    pub seed: u64,
    pub menu: Vec<MenuItem>,
    pub selected: usize,
    /// The kinds that can appear, shown where there is room.
    pub legend: Vec<MenuItem>,
    pub cursor: Option<Cell>,
    /// The first cell of a command that takes two.
    pub picked: Option<Cell>,
    /// The cell that a scrolling board keeps in view.
    pub focus: Cell,
    pub inspected: Option<EntityId>,
    pub message: (Tone, String),
    pub game_keys: Vec<KeyHelp>,
    pub host_keys: Vec<KeyHelp>,
    /// Under the board, from the top down.
    pub panels: Vec<Panel>,
    /// A few words over the board.
    pub banner: Option<Panel>,
    /// A page that covers everything but the bars.
    pub page: Option<Panel>,
}

impl Command {
    /// Whether a player picks it from the menu.
    pub fn is_in_menu(&self) -> bool {
        !self.hidden && self.keys.is_empty() && self.mouse.is_none()
    }

    pub fn cells(&self) -> usize {
        self.takes.iter().filter(|param| **param == Param::Cell).count()
    }

    /// Whether it acts at the host's cursor.
    pub fn uses_cursor(&self) -> bool {
        self.cells() > 0 && !self.hidden && self.mouse != Some(Button::Move)
    }

    /// Its keys and mouse button, as a player reads them.
    pub fn bindings(&self) -> Vec<String> {
        let mouse = self.mouse.map(|button| match button {
            Button::Left => "click",
            Button::Right => "right-click",
            Button::Middle => "middle-click",
            Button::Move => "mouse",
        });
        self.keys.iter().map(|key| key_label(key)).chain(mouse.map(str::to_string)).collect()
    }
}

fn key_label(key: &str) -> String {
    match key {
        "left" => "←".to_string(),
        "right" => "→".to_string(),
        "up" => "↑".to_string(),
        "down" => "↓".to_string(),
        _ if key.len() > 1 && key.is_ascii() => format!("{}{}", key[..1].to_uppercase(), &key[1..]),
        _ => key.to_string(),
    }
}

pub fn keys(pairs: &[(&str, &str)]) -> Vec<KeyHelp> {
    pairs.iter().map(|(key, does)| (key.to_string(), does.to_string())).collect()
}

impl Hud {
    /// The items of the top bar.
    pub fn bar(&self, scene: &Scene) -> Vec<String> {
        let score = (self.always_shows_score || scene.score != 0).then(|| format!("Score {}", scene.score));
        score.iter().chain(&scene.notes).chain(&self.facts).cloned().collect()
    }

    /// Everything that follows from the run alone.
    pub fn of(sim: &Sim) -> Self {
        let (catalog, level, commands) = (sim.catalog(), &sim.program().level, sim.commands());
        let is_real_time = sim.rules().ticks_per_second.is_some();
        let item = |command: &Command| MenuItem {
            name: command.name.clone(),
            help: command.help.clone(),
            look: command.kind.map(|kind| catalog.scripts[kind].look.clone()),
            uses_left: sim.uses_left(&command.name).ok().flatten(),
        };
        let menu: Vec<MenuItem> = commands.iter().filter(|command| command.is_in_menu()).map(item).collect();
        let has_role =
            |kind: &usize| catalog.kinds[*kind].has_entities && catalog.kinds[*kind].role.is_some();
        let legend = (0..catalog.kinds.len())
            .filter(has_role)
            .filter(|_| !sim.world().board().has_cells())
            .map(|kind| {
                let script = &catalog.scripts[kind];
                let help = script.help().into_iter().next().unwrap_or_default();
                MenuItem {
                    name: script.source.kind.clone(),
                    help,
                    look: Some(script.look.clone()),
                    uses_left: None,
                }
            });
        let has_cursor = commands.iter().any(Command::uses_cursor);
        let mut game_keys = match (has_cursor, sim.world().board().height) {
            (false, _) => Vec::new(),
            (true, 1) => keys(&[("← →", "aim")]),
            (true, _) => keys(&[("arrows", "aim")]),
        };
        if !menu.is_empty() {
            game_keys.extend(keys(&[
                (&format!("1-{} Tab", menu.len().min(9)), "choose"),
                ("Enter or click", "go"),
            ]));
        }
        let bound = commands.iter().filter(|command| !command.hidden);
        game_keys.extend(
            bound.filter_map(|command| Some((command.bindings().into_iter().next()?, command.name.clone()))),
        );
        let stepping: &[(&str, &str)] = if is_real_time {
            &[("p", "pause"), (", .", "step")]
        } else {
            &[("u", "undo"), (", .", "step"), ("h", "hint")]
        };
        Self {
            title: format!("{} · {}", sim.program().game, sim.program().level_name()),
            facts: level.par.map(|par| format!("Par {par}")).into_iter().collect(),
            always_shows_score: is_real_time,
            seed: sim.seed(),
            menu,
            legend: legend.collect(),
            message: (Tone::Quiet, level.about.clone().unwrap_or_default()),
            game_keys,
            host_keys: keys(
                &[
                    &[("?", "help"), ("q", "quit"), ("r", "restart")],
                    stepping,
                    &[("i", "why"), (":", "console"), ("s", "lines")],
                ]
                .concat(),
            ),
            banner: ending(sim),
            ..Self::default()
        }
    }
}

fn ending(sim: &Sim) -> Option<Panel> {
    let words = super::plain::ending(sim)?;
    let score = sim.world().header.score;
    let stars = sim.stars().zip(sim.program().level.par).map(|(stars, par)| {
        format!("{}{}  {} moves, par {par}", "★ ".repeat(stars), "☆ ".repeat(3 - stars), sim.tick())
    });
    Some(Panel {
        title: words,
        lines: stars.into_iter().chain((score != 0).then(|| format!("Score {score}"))).collect(),
        tone: if sim.status() == Status::Won { Tone::Good } else { Tone::Bad },
    })
}
