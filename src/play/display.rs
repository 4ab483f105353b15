//! Decides what the player's screen says.

use super::help;
use super::player::{Mode, Player};
use crate::base::Problem;
use crate::picture::{Hud, Panel, Picture, Tone, keys};
use crate::sim::Command;
use crate::world::Status;

impl Player {
    /// The board, as it is at the time of the last input or update.
    pub fn picture(&self) -> Picture<'_> {
        self.show.picture(self.now)
    }

    /// The error of the last step, or else of drawing the board.
    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref().or(self.show.latest().problem.as_ref())
    }

    /// What the game has just said to the player, if anything.
    pub fn message(&self) -> Option<(Tone, &str)> {
        self.message.as_ref().map(|(tone, text, _)| (*tone, text.as_str()))
    }

    /// Everything around the board, with errors laid out for `width` columns.
    pub fn hud(&self, width: usize) -> Hud {
        let is_mid_story = self.show.is_telling_story(self.now);
        let (sim, mut hud) = (self.session.sim(), self.hud.clone());
        let is_aimed = sim.commands().iter().any(Command::uses_cursor);
        let has_cursor = sim.status() == Status::Playing && is_aimed;
        hud.cursor = Some(self.cursor).filter(|_| has_cursor && !self.session.is_replay());
        hud.focus = if is_aimed { self.cursor } else { self.show.action };
        (hud.selected, hud.picked) = (self.selected, self.picked.as_ref().map(|picked| picked.1));
        hud.panels = self.panels(width);
        if is_mid_story || !matches!(self.mode, Mode::Playing) {
            hud.banner = None;
        }
        if let Some(banner) = hud.banner.as_mut().filter(|_| !self.session.is_replay()) {
            banner.lines.push(match (self.offered_level(), self.is_real_time()) {
                (Some(next), _) => format!("Enter: on to {next}"),
                (None, false) => "r restart   u undo".to_string(),
                (None, true) => "r restart   [ rewind".to_string(),
            });
        }
        if self.session.has_bot() && !self.is_real_time() {
            hud.host_keys.insert(2, ("p".into(), "pause".into()));
        }
        let (tick, last) = (sim.tick(), self.session.timeline.last_tick());
        if self.session.is_replay() {
            hud.title = format!("replay · {}", hud.title);
            hud.game_keys = keys(&[
                ("Space", "pause"),
                ("← →", "step"),
                ("[ ]", "leap"),
                ("0-9", "seek"),
                ("Home End", "ends"),
            ]);
            hud.host_keys = keys(&[("?", "help"), ("q", "quit"), ("i", "why"), ("s", "lines")]);
            hud.facts.push(format!("Tick {tick}/{last}{}", if self.paused { " paused" } else { "" }));
        } else if self.session.is_in_the_past() {
            hud.message = (
                Tone::Notice,
                format!(
                    "Tick {tick} of {last}. {} to play on from here.",
                    if self.paused { "Press p" } else { "Make a move" }
                ),
            );
        } else if self.paused {
            hud.message = (Tone::Notice, format!("Paused at tick {tick}. p goes on, and . takes one step."));
        }
        if let Some((tone, text)) = self.message() {
            hud.message = (tone, text.to_string());
        }
        match &self.mode {
            Mode::Playing | Mode::Stepping(_) => {}
            Mode::Help(scroll) => {
                hud.page = Some(Panel {
                    title: "Help".into(),
                    lines: help::page(sim).split_off(*scroll),
                    tone: Tone::Notice,
                });
                hud.game_keys = keys(&[("↑ ↓", "scroll"), ("any other key", "back to the game")]);
            }
            Mode::Console => {
                hud.game_keys = keys(&[
                    ("Enter", "run a line of Rhai, or a command"),
                    ("↑", "earlier lines"),
                    ("Esc", "close"),
                ])
            }
            Mode::Inspecting(inspector) => {
                (hud.inspected, hud.cursor) = (inspector.chosen(), None);
                hud.focus = inspector.cell(&sim.world()).unwrap_or(hud.focus);
                hud.game_keys = keys(&[
                    ("arrows or click", "pick"),
                    ("Tab 0-9", "by id, also gone"),
                    ("PgUp", "older"),
                    ("Esc", "close"),
                ]);
            }
        }
        hud
    }

    fn panels(&self, width: usize) -> Vec<Panel> {
        let mut panels = Vec::new();
        let is_console = matches!(self.mode, Mode::Console);
        let rows = if is_console { self.log_rows.max(4) } else { self.log_rows };
        let mut lines = self.session.log.last(rows);
        lines.extend(is_console.then(|| self.console.shown()));
        match &self.mode {
            Mode::Inspecting(inspector) => panels.push(inspector.panel()),
            _ if lines.is_empty() => {}
            _ => panels.push(Panel {
                title: if is_console { "Console" } else { "Log" }.into(),
                lines,
                tone: Tone::Quiet,
            }),
        }
        let problems: Vec<&Problem> = self.failure().into_iter().chain(&self.session.broken).collect();
        if let Some(first) = problems.first() {
            let title = match (problems.len(), self.session.broken.contains(first)) {
                (1, true) => "Broken file. Fix it and save; the rest still plays".to_string(),
                (1, false) if self.failure.is_some() && self.session.failed_step().is_some() => {
                    "Error. Press s to step through it".to_string()
                }
                (1, false) => "Error".to_string(),
                (count, _) => format!("Error 1 of {count}"),
            };
            panels.push(Panel { title, lines: report(first, width), tone: Tone::Bad });
        } else if let Some(first) = self.shown_warnings().next() {
            let title = match self.shown_warnings().count() {
                1 => "Warning. Esc puts it away".to_string(),
                count => format!("Warning 1 of {count}. Esc puts them away"),
            };
            panels.push(Panel { title, lines: report(first, width), tone: Tone::Notice });
        }
        panels
    }

    pub(super) fn shown_warnings(&self) -> impl Iterator<Item = &Problem> {
        self.session.warnings.iter().filter(|warning| !self.dismissed.contains(&warning.brief()))
    }
}

fn report(problem: &Problem, width: usize) -> Vec<String> {
    let text = problem.render(problem.heading(), width.saturating_sub(4));
    text.lines().filter(|line| line.trim() != "|").map(str::to_string).collect()
}
