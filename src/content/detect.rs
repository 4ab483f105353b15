//! Works out which game a level or a loose script belongs to.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::given::Given;
use super::names::split;
use super::scripts::{games, installed_game, sources_for, sources_to_play};
use crate::base::text::{self, a, choices, nearest, suggest};
use crate::base::{Outcome, Place, Problem};
use crate::script::{self, GAME, Origin};
use crate::sim::{Contents, Level, Program, Sim};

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
        return Err(Level::empty(&level.file).note("if `#` is a cell in its game, name that game with `--game`."));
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
    let mut scores = Vec::new();
    for game in games(given) {
        let program = |sources| Arc::new(Program { sources, game: game.clone(), level: Level::blank() });
        let score: usize = sources_for(&game, &given.bare())
            .and_then(|sources| Sim::load(program(sources), 0))
            .map_or(0, |sim| given.sources.iter().map(|source| fit(&sim, source)).sum());
        // An installed copy of a game does not make a tie with the original.
        let tie_break = usize::from(score > 0 && installed_game(&game, given).is_none());
        scores.push((game, 2 * score + tie_break));
    }
    let opens_on = given.packs.iter().find_map(|pack| known_game(pack.opens_on.as_ref()?, None, given).ok());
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

/// Refuses a `game.rhai` that has nothing of a game's, and has a hook of a built-in game's role.
pub fn check_not_misnamed(source: &script::Source) -> Outcome {
    const OF_A_GAME: [&str; 8] = ["ROLES", "BOARD", "WIDTH", "LEGEND", "SPAWN", "on_command", "on_start", "on_level"];
    if source.kind != GAME || code_words(source).iter().any(|word| OF_A_GAME.contains(word)) {
        return Ok(());
    }
    let Ok(own) = script::outline(source) else { return Ok(()) };
    let built_in = Given::built_in();
    for game in games(&built_in) {
        let sources = sources_for(&game, &built_in)?;
        let sim = Sim::load(Arc::new(Program { sources, game, level: Level::blank() }), 0)?;
        for role in sim.catalog().roles.iter().filter(|role| &*role.name != script::SPAWN) {
            let mut hooks = role.hooks.iter().filter(|hook| !script::is_host_hook(&hook.name));
            let declared = own.place_of_declaration("ROLE").filter(|_| code_words(source).contains(&&*role.name));
            if let Some(place) = hooks.find_map(|hook| own.place_of(own.named(&hook.name)?)).or(declared) {
                let message = format!("the name `game` is taken by a game's rules, so {} cannot have it", a(&role.name));
                return Err(Problem::script(message).at(place).fix("rename the file"));
            }
        }
    }
    Ok(())
}

fn code_words(source: &script::Source) -> Vec<&str> {
    let code = source.file.text.lines().map(|line| line.split("//").next().unwrap_or(line));
    code.flat_map(text::words).collect()
}

/// How well a file fits a game. It reads words, so that it works on a file that does not parse.
fn fit(sim: &Sim, source: &script::Source) -> usize {
    let catalog = sim.catalog();
    let words = code_words(source);
    let following = |keywords: &[&str]| -> Vec<&str> {
        words.windows(2).filter(|pair| keywords.contains(&pair[0])).map(|pair| pair[1]).collect()
    };
    let roles = || catalog.roles.iter().filter(|role| &*role.name != script::SPAWN);
    let hooks = || roles().flat_map(|role| role.hooks.iter().map(|hook| hook.name.as_str()));
    let defined = following(&["fn", "def", "function"]);
    let exact = defined.iter().any(|name| hooks().any(|hook| hook == *name))
        || following(&["ROLE"]).iter().any(|name| roles().any(|role| *role.name == **name));
    let near = defined.iter().any(|name| !script::is_host_hook(name) && nearest(name, hooks()).is_some());
    let game = &catalog.scripts[catalog.game];
    let is_the_games = |word: &&str| {
        let helper = game.named(word).is_some_and(|function| !function.is_private)
            || catalog.test_helpers().any(|head| head.name == **word);
        (helper && !script::is_host_hook(word))
            || (*word != GAME && catalog.group(word).is_ok())
            || roles().any(|role| role.fields.contains_key(*word))
    };
    let mentions = words
        .iter()
        .copied()
        .collect::<BTreeSet<&str>>()
        .into_iter()
        .take(10 * SAMPLE)
        .filter(is_the_games)
        .count();
    let in_its_folder = std::path::Path::new(&source.file.name)
        .parent()
        .is_some_and(|folder| folder.ends_with(&sim.program().game));
    1000 * usize::from(exact)
        + 500 * usize::from(in_its_folder)
        + 20 * usize::from(near)
        + 5 * usize::from(catalog.lookup(&source.kind).is_some())
        + mentions
}
