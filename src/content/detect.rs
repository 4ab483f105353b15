//! Works out which game a level or a loose script belongs to.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::given::Given;
use super::names::split;
use super::scripts::{games, installed_game, sources_for, sources_to_play};
use super::vocabulary::{Vocabulary, Wording};
use crate::base::text::{a, choices, nearest, suggest};
use crate::base::{Ordered, Outcome, Place, Problem};
use crate::script::{self, GAME, Origin};
use crate::sim::{Contents, Level};

/// Words of a level that are looked at. The rest are checked once the game is known.
const SAMPLE: usize = 200;

pub(super) fn known_game(name: &str, place: Option<Place>, given: &Given) -> Outcome<String> {
    let (games, lower) = (games(given), name.trim().to_lowercase());
    if games.contains(&lower) {
        return Ok(lower);
    }
    Err(Problem::input(format!("there is no game `{name}`"))
        .at(place)
        .fix(suggest(name, games.iter().map(String::as_str))))
}

/// The games with the highest score above 0.
fn best(scores: Vec<(String, usize)>) -> Vec<String> {
    let top = scores.iter().map(|score| score.1).max().unwrap_or(0);
    scores.into_iter().filter(|score| score.1 == top && top > 0).map(|score| score.0).collect()
}

/// `folder` is the game under whose name the level was found.
pub fn game_of_level(
    level: &Level,
    chosen: Option<&str>,
    folder: Option<&str>,
    given: &Given,
) -> Outcome<String> {
    match (chosen, &level.game) {
        (Some(chosen), Some(own)) if !chosen.eq_ignore_ascii_case(own.text.trim()) => {
            return Err(Problem::input(format!("this level is for `{}`, not `{chosen}`", own.text))
                .at(own.place.clone())
                .fix("leave out `--game`"));
        }
        (_, Some(own)) => return known_game(&own.text, Some(own.place.clone()), given),
        _ => {}
    }
    if let Some(game) = chosen.or(given.game.as_deref()).or(folder) {
        return known_game(game, None, given);
    }
    let words: Vec<(&str, usize)> = match &level.contents {
        Contents::Lines(rows) | Contents::Rows(rows) => rows
            .iter()
            .flat_map(|row| row.words().map(|(offset, word)| (word, row.start + offset)))
            .filter(|word| word.0 != ".")
            .take(SAMPLE)
            .collect(),
        Contents::Entities(placements) => placements
            .iter()
            .take(SAMPLE)
            .map(|placed| (placed.kind.text.as_str(), placed.kind.place.span.start))
            .collect(),
        Contents::Blank => Vec::new(),
    };
    let distinct: BTreeSet<String> = words.iter().map(|word| word.0.to_lowercase()).collect();
    let mut scores = Vec::new();
    for game in games(given) {
        let Ok(sources) = sources_to_play(&game, &given.bare(), &[]) else { continue };
        let names = |installed: bool| {
            let some = sources.iter().filter(move |source| (source.origin == Origin::Installed) == installed);
            some.map(|source| source.kind.as_str()).filter(|kind| ![GAME, script::TEST_FILE].contains(kind))
        };
        // What is installed can settle a level that nothing else does, but never outweighs a stock game.
        let exact = if installed_game(&game, given).is_some() { SAMPLE } else { SAMPLE * SAMPLE };
        let score = |word: &String| match nearest(word, names(false)) {
            Some(kind) if kind == word => exact,
            _ if names(true).any(|kind| kind == split(word).1 || kind == word) => SAMPLE,
            Some(kind) => usize::from(strsim::osa_distance(kind, word) <= 2),
            None => 0,
        };
        scores.push((game, distinct.iter().map(score).sum()));
    }
    let mut candidates = best(scores);
    if candidates.len() != 1 && !given.sources.is_empty() {
        candidates = game_of_scripts(None, given).map_or(candidates, |game| vec![game]);
    }
    if let [game] = &candidates[..] {
        return Ok(game.clone());
    }
    if words.is_empty() && matches!(&level.contents, Contents::Lines(rows) if rows.is_empty()) {
        return Err(
            Level::empty(&level.file).note("if `#` is a cell in its game, name that game with `--game`.")
        );
    }
    let (word, start) = words.first().copied().unwrap_or(("", 0));
    let message = match (word, &candidates[..]) {
        ("", _) => "nothing in this level tells which game it is for".to_string(),
        (_, []) => format!("no game has a kind `{word}`"),
        _ => format!("this level could be for {}", choices(&candidates)),
    };
    let fix = format!("name the game with `--game`: {}", choices(&games(given)));
    Err(Problem::input(message).at(Place::new(&level.file, start..start + word.len())).fix(fix))
}

/// The game whose roles, hooks, helpers and kinds the given scripts use most.
pub fn game_of_scripts(chosen: Option<&str>, given: &Given) -> Outcome<String> {
    if let Some(game) = chosen.or(given.game.as_deref()) {
        return known_game(game, None, given);
    }
    let declared = |source: &script::Source| {
        let pack = given.packs.iter().find(|pack| Some(&pack.name) == source.pack.as_ref())?;
        pack.manifest.game.as_ref()
    };
    if let Some(game) = given.sources.iter().find_map(declared) {
        return known_game(&game.text, Some(game.place.clone()), given);
    }
    let wordings: Vec<Wording> = given.sources.iter().map(Wording::of).collect();
    let (mut contenders, mut scores, mut top) = (Vec::new(), Vec::new(), 0);
    for game in games(given) {
        let Ok(sources) = sources_for(&game, &given.bare()) else { continue };
        let at_most: usize = wordings.iter().map(|words| Vocabulary::best_fit(&game, &sources, words)).sum();
        contenders.push((at_most, game, sources));
    }
    contenders.order_by_key(|contender| Reverse(contender.0));
    for (at_most, game, sources) in contenders {
        // Loading a game is slow, so one that cannot win is passed over.
        if at_most == 0 || at_most < top {
            break;
        }
        let vocabulary = Vocabulary::of(&game, sources);
        let score: usize = vocabulary.map_or(0, |own| wordings.iter().map(|words| own.fit(words)).sum());
        top = top.max(score);
        // An installed copy of a game does not make a tie with the original.
        let tie_break = usize::from(score > 0 && installed_game(&game, given).is_none());
        scores.push((game, 2 * score + tie_break));
    }
    let mut usual = given.packs.iter().flat_map(|pack| &pack.opens_on).chain(&given.usual_game);
    let opens_on = usual.find_map(|game| known_game(game, None, given).ok());
    match (&best(scores)[..], opens_on) {
        ([game], _) => Ok(game.clone()),
        (tied, Some(game)) if tied.is_empty() || tied.contains(&game) => Ok(game),
        _ => {
            // A file that does not parse is wrong in every game, which is the more useful thing to say.
            given.sources.iter().try_for_each(|source| script::outline(source).map(drop))?;
            let name = given.sources.first().map_or("this", |source| &source.file.name);
            Err(Problem::input(format!("nothing in `{name}` tells which game it is for"))
                .fix(format!("give it a hook, or name the game with `--game`: {}", choices(&games(given)))))
        }
    }
}

/// Refuses a `game.rhai` that has nothing of a game's, and has a built-in game's role or one of its hooks.
pub fn check_not_misnamed(source: &script::Source) -> Outcome {
    const OF_A_GAME: [&str; 8] =
        ["ROLES", "BOARD", "WIDTH", "LEGEND", "SPAWN", "on_command", "on_start", "on_level"];
    let words = (source.kind == GAME && source.origin != Origin::BuiltIn).then(|| Wording::of(source));
    let Some(words) = words.filter(|words| !words.all.iter().any(|word| OF_A_GAME.contains(word))) else {
        return Ok(());
    };
    let built_in = Given::built_in();
    for game in games(&built_in) {
        let vocabulary = Vocabulary::of(&game, sources_for(&game, &built_in)?)?;
        if let Some((role, word)) = vocabulary.role_in(&words) {
            let start = word.as_ptr().addr() - source.file.text.as_ptr().addr();
            let message =
                format!("the name `game` is taken by a game's rules, so {} cannot have it", a(role));
            let place = Place::new(&source.file, start..start + word.len());
            return Err(Problem::script(message).at(place).fix("rename the file"));
        }
    }
    Ok(())
}
