//! Won levels, stars and best scores. Losing them loses nothing else.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{Outcome, Problem};
use crate::sim::Sim;
use crate::world::Status;

const FORMAT: u32 = 1;
const MOST_STARS: usize = 3;

/// The best of each, over all the runs of one level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    pub won: bool,
    pub stars: usize,
    pub score: i64,
}

impl Best {
    pub(super) fn of(sim: &Sim) -> Self {
        Self {
            won: sim.status() == Status::Won,
            stars: sim.stars().unwrap_or(0),
            score: sim.world().header.score,
        }
    }

    /// As in `won, 2 stars, best score 40`. It is empty if there is nothing to tell.
    pub fn words(self) -> String {
        let won = self.won.then(|| "won".to_string());
        let stars = (self.stars > 0).then(|| crate::base::text::counted(self.stars, "star"));
        let score = (self.score > 0).then(|| format!("best score {}", self.score));
        won.into_iter().chain(stars).chain(score).collect::<Vec<_>>().join(", ")
    }

    /// Stars, or for a level without a par, a tick.
    pub fn badge(self) -> String {
        match (self.won, self.stars.min(MOST_STARS)) {
            (false, _) => String::new(),
            (true, 0) => "✓".to_string(),
            (true, stars) => ["★".repeat(stars), "☆".repeat(MOST_STARS - stars)].concat(),
        }
    }

    pub(super) fn or_better(self, other: Self) -> Self {
        Self {
            won: self.won || other.won,
            stars: self.stars.max(other.stars).min(MOST_STARS),
            score: self.score.max(other.score),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Achievements {
    /// By the name that plays the level, such as `birds/classic`.
    pub levels: BTreeMap<String, Best>,
}

impl Achievements {
    /// Damaged text reads as nothing achieved. Text of a later format is refused, and should be
    /// left as it is.
    pub fn read(text: &str) -> Outcome<Self> {
        let saved: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        if saved["format"].as_u64().is_some_and(|format| format > FORMAT.into()) {
            return Err(Problem::input("the saved results are from a newer Popwing, so this one adds none"));
        }
        let mut achievements = Self::default();
        for (level, best) in saved["levels"].as_object().into_iter().flatten() {
            achievements.note(level, Best::deserialize(best).unwrap_or_default());
        }
        Ok(achievements)
    }

    pub fn text(&self) -> String {
        format!("{:#}\n", serde_json::json!({ "format": FORMAT, "levels": self.levels }))
    }

    /// Returns whether it beats what was known.
    pub fn note(&mut self, level: &str, best: Best) -> bool {
        let known = self.levels.get(level).copied().unwrap_or_default();
        let better = known.or_better(best);
        if better != known {
            self.levels.insert(level.to_string(), better);
        }
        better != known
    }

    /// Takes in the results of another window. The order makes no difference.
    pub fn merge(&mut self, other: &Self) {
        for (level, best) in &other.levels {
            self.note(level, *best);
        }
    }
}
