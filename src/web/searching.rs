//! Hints and solutions, a slice at a time.

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::args::Args;
use crate::base::limits::MB;
use crate::base::{Outcome, Problem, gauges};
use crate::study::solve::{Budget, HintSearch, Search, Start};

/// A module's memory never shrinks, and a phone has little.
const SEARCH_MEMORY: usize = 192 * MB;
/// Time between reports of progress.
const SLICE: Duration = Duration::from_millis(80);
/// Tries between looks at the clock.
const TRIES: u64 = 8;

pub enum Quest {
    Hint(Box<HintSearch>),
    Solve(Box<Search>),
}

impl Quest {
    /// `tick` says where in the replay, if not at its end.
    pub fn start(args: Args) -> Outcome<Self> {
        let mut timeline = args.replay()?.play()?.timeline;
        if let Some(tick) = args.whole("tick").ok().filter(|tick| *tick < timeline.last_tick()) {
            timeline.seek(timeline.position_of(tick))?;
        }
        let start = Start::at(timeline.sim())?;
        match args.text("goal")? {
            "hint" => Ok(Self::Hint(HintSearch::new(&start).into())),
            "solve" => Ok(Self::Solve(
                Search::new(&start, Budget { memory: SEARCH_MEMORY, ..Budget::default() }).into(),
            )),
            other => Err(Problem::input(format!("there is no goal `{other}`"))),
        }
    }

    pub fn advance(&mut self) -> Outcome<Json> {
        let started = gauges::time();
        loop {
            let (found, tried, depth) = match self {
                Self::Hint(search) => {
                    let hint = search.advance(TRIES)?;
                    (
                        hint.map(|hint| {
                            (hint.sentence(), Vec::from_iter(hint.command().map(str::to_string)))
                        }),
                        search.tried(),
                        0,
                    )
                }
                Self::Solve(search) => {
                    let solution = search.advance(TRIES)?;
                    (
                        solution.map(|solution| (solution.verdict(), solution.commands.unwrap_or_default())),
                        search.tried(),
                        search.depth(),
                    )
                }
            };
            if let Some((sentence, commands)) = found {
                return Ok(json!({ "isDone": true, "sentence": sentence, "commands": commands }));
            } else if gauges::time().saturating_sub(started) >= SLICE {
                return Ok(json!({ "isDone": false, "tried": tried, "depth": depth }));
            }
        }
    }
}
