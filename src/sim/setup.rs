//! Reads the game's settings and spawn rules.

mod cautions;
mod legend;
#[cfg(test)]
mod limit_tests;
mod placing;

pub(super) use placing::fill_board;

use self::legend::Legend;
use super::{Level, Sim};
use crate::base::color::Color;
use crate::base::text::suggest;
use crate::base::{Cause, Outcome, Place, Problem, limits};
use crate::script::{self, Catalog, Origin, SPAWN};
use crate::world::{KindId, Layout};

/// How the board is drawn behind its entities.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Backdrop {
    pub background: Option<Color>,
    /// The colour of a floor under each row, for a game seen from the side.
    pub ground: Option<Color>,
    /// The glyph of the outermost cells.
    pub border: Option<char>,
    pub empty: char,
    /// Whether columns and rows are numbered.
    pub ruler: bool,
    /// The pixels across and down a cell, for a game drawn with sprites.
    pub cell: Option<(usize, usize)>,
}

/// The settings of `game.rhai` that the host reads.
#[derive(Debug, Clone)]
pub struct Rules {
    pub layout: Layout,
    /// `None` for a turn-based game.
    pub ticks_per_second: Option<u32>,
    pub backdrop: Backdrop,
    width: Option<i64>,
    height: Option<i64>,
    pub legend: Option<Legend>,
}

impl Rules {
    pub(super) fn read(catalog: &Catalog) -> Outcome<Self> {
        let game = &catalog.scripts[catalog.game];
        let layouts = [("grid", Layout::Grid), ("hex", Layout::Hex), ("space", Layout::Space)];
        Ok(Self {
            layout: game.choice_setting("BOARD", &layouts)?.unwrap_or(Layout::Grid),
            ticks_per_second: game
                .whole_setting("TICKS_PER_SECOND", 1..=limits::TICKS_PER_SECOND)?
                .map(|rate| rate as u32),
            width: game.whole_setting("WIDTH", 1..=limits::BOARD_SIZE)?,
            height: game.whole_setting("HEIGHT", 1..=limits::BOARD_SIZE)?,
            legend: game.read_setting("LEGEND", Legend::read)?,
            backdrop: Backdrop {
                background: game.look.background,
                cell: game.read_setting("CELL", |cell| {
                    let side = 1.0..=limits::SPRITE_SIDE as f64;
                    let size = cell.point().filter(|(x, y)| side.contains(x) && side.contains(y));
                    size.map(|(x, y)| (x as usize, y as usize)).ok_or_else(|| {
                        Problem::script(format!(
                            "`CELL` must be a width and height from 1 to {}, such as [4, 4]",
                            side.end()
                        ))
                    })
                })?,
                ground: game.read_setting("GROUND", |color| Color::parse(&color.label()))?,
                border: game.read_setting("BORDER", script::glyph)?,
                empty: game.read_setting("EMPTY", script::glyph)?.unwrap_or('.'),
                ruler: game.choice_setting("RULER", &[("true", true), ("false", false)])?.unwrap_or(false),
            },
        })
    }
}

impl Sim {
    /// What is wrong with a loaded script, as far as can be told without running it.
    pub fn mistakes(&self, name: &str) -> Outcome<Vec<Problem>> {
        let (kind, script) = self.runtime.script_called(name)?;
        Ok(self.runtime.mistakes(kind, script))
    }

    /// The script of a kind, or a test file of the game.
    pub fn script(&self, name: &str) -> Outcome<&script::Script> {
        Ok(self.runtime.script_called(name)?.1)
    }
}

/// The level's spawn rules, or else the game's, and then any given with `--with`.
pub(super) fn spawn_rules(catalog: &Catalog, level: &Level) -> Outcome<Vec<KindId>> {
    let game = &catalog.scripts[catalog.game];
    let wanted: Vec<(String, Option<Place>)> = match &level.spawn {
        Some(words) => words.iter().map(|word| (word.text.clone(), Some(word.place.clone()))).collect(),
        None => game
            .names_setting("SPAWN")?
            .into_iter()
            .flatten()
            .map(|name| (name, game.place_of_declaration("SPAWN")))
            .collect(),
    };
    let mut rules = Vec::new();
    for (name, place) in wanted.into_iter().filter(|(name, _)| catalog.broken(name).is_none()) {
        let rule = catalog.lookup(&name).filter(|&kind| catalog.members(SPAWN).any(|rule| rule == kind));
        rules.push(rule.ok_or_else(|| {
            let known = catalog.members(SPAWN).map(|rule| &*catalog.kinds[rule].name);
            let cause = if level.spawn.is_some() { Cause::Input } else { Cause::Script };
            Problem::new(cause, format!("there is no spawn rule `{name}`"))
                .at(place)
                .fix(suggest(&name, known))
        })?);
    }
    let given: Vec<KindId> = catalog
        .members(SPAWN)
        .filter(|&rule| catalog.origin(rule) == Origin::With && !rules.contains(&rule))
        .collect();
    rules.extend(given);
    Ok(rules)
}
