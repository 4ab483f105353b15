//! What the search may assume of a game that it knows nothing about.

use crate::base::text;
use crate::script::Script;
use crate::sim::{Detail, Sim};
use crate::world::World;

/// Hooks whose answers never change the run.
const ONLY_SHOWN: [&str; 4] = ["status", "describe", "marks", "look"];

/// Lower is more promising: a higher score, then less life left on the board, then fewer entities.
pub fn rank(world: &World) -> (i64, i64, usize) {
    let life = |slot| world.kind_of(slot).life.and_then(|life| world.entity(slot).fields[life].number());
    (
        world.header.score.saturating_neg(),
        (world.slots().filter_map(life).sum::<f64>() * 1000.0) as i64,
        world.population(),
    )
}

/// Two states that differ only in their tick or their ids are one, unless a rule could read those.
pub fn detail_needed(sim: &Sim) -> Detail {
    let is_native = !sim.program().plugins().is_empty();
    let mentioned =
        |word: &str| is_native || sim.catalog().scripts.iter().any(|script| rules_mention(script, word));
    Detail { tick: sim.has_spawn_rules() || mentioned("now"), ids: mentioned("id") }
}

/// It reads words, so it errs towards yes, which costs only time.
fn rules_mention(script: &Script, word: &str) -> bool {
    let count = |text: &str, word: &str| text::words(text).filter(|found| *found == word).count();
    let text = &script.source.file.text;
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
    in_rules || script.source.imports.iter().any(|import| count(&import.file.text, word) > 0)
}
