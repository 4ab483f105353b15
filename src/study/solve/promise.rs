//! What the search may assume of a game that it knows nothing about.

use crate::base::text;
use crate::script::Script;
use crate::sim::{Detail, Sim};
use crate::world::{KindSet, Value, World};

/// Hooks whose answers never change the run.
const ONLY_SHOWN: [&str; 5] = ["status", "describe", "marks", "look", "player_hint"];

pub type Rank = (i64, i64, usize);

/// Lower is more promising: a higher score, then less life left on the board, then fewer entities.
pub fn rank(world: &World) -> Rank {
    let life = |slot| world.kind_of(slot).life.and_then(|life| world.entity(slot).fields[life].number());
    (
        world.header.score.saturating_neg(),
        (world.slots().filter_map(life).sum::<f64>() * 1000.0) as i64,
        world.population(),
    )
}

/// Which states count as one.
#[derive(Clone)]
pub struct Likeness {
    detail: Detail,
    /// The kinds that say that the order of their entities does not matter.
    unordered: KindSet,
}

impl Likeness {
    /// Two states that differ only in their tick or their ids are one, unless a rule could read those.
    pub fn of(sim: &Sim) -> Self {
        let (catalog, is_native) = (sim.catalog(), !sim.program().plugins().is_empty());
        let test_files = catalog.test_files.iter().filter_map(|file| sim.script(&file.source.kind).ok());
        let scripts: Vec<&Script> = catalog.scripts.iter().chain(test_files).collect();
        let mentioned = |word: &str| is_native || scripts.iter().any(|script| rules_mention(script, word));
        let is_unordered =
            |script: &Script| script.settings.get("INTERCHANGEABLE") == Some(&Value::Bool(true));
        Self {
            detail: Detail { tick: sim.has_spawn_rules() || mentioned("now"), ids: mentioned("id") },
            unordered: catalog.scripts.iter().map(is_unordered).collect(),
        }
    }

    pub fn key_and_size(&self, world: &World) -> (u128, usize) {
        self.detail.key_and_size(world, &self.unordered)
    }
}

/// It reads words, so it errs towards yes, which costs only time.
fn rules_mention(script: &Script, word: &str) -> bool {
    let count = |text: &str, word: &str| text::words(text).filter(|found| *found == word).count();
    let text = &script.source.file.text;
    let imports = || script.source.imports.iter().any(|import| count(&import.file.text, word) > 0);
    if count(text, word) == 0 {
        return imports();
    }
    let starts: Vec<usize> = script
        .functions
        .iter()
        .map(|function| script.place_of(function).map_or(0, |place| place.span.start))
        .collect();
    let in_rules = script.functions.iter().enumerate().any(|(index, function)| {
        let name = function.name.as_str();
        let is_inert = function.is_test() || (ONLY_SHOWN.contains(&name) && count(text, name) == 1);
        let code =
            text.get(starts[index]..starts.get(index + 1).copied().unwrap_or(text.len())).unwrap_or(text);
        !is_inert && count(code, word) > 0
    });
    in_rules || imports()
}
