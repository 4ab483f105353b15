//! Measures how well a script fits a game. It reads words, so that it works on a file that does not parse.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::Outcome;
use crate::base::text::{self, folded, nearest};
use crate::script::{GAME, Origin, SPAWN, Source, is_host_hook};
use crate::sim::{Level, Program, Sim};

/// Different words of a script that are looked at.
const SAMPLE: usize = 2_000;

/// The words of a script's code.
pub struct Wording<'a> {
    source: &'a Source,
    pub all: BTreeSet<&'a str>,
    functions: Vec<&'a str>,
    roles: Vec<&'a str>,
}

impl<'a> Wording<'a> {
    pub fn of(source: &'a Source) -> Self {
        let code = source.file.text.lines().map(|line| line.split("//").next().unwrap_or(line));
        let words: Vec<&str> = code.flat_map(text::words).collect();
        let following = |keywords: &[&str]| -> Vec<&'a str> {
            words.windows(2).filter(|pair| keywords.contains(&pair[0])).map(|pair| pair[1]).collect()
        };
        let (functions, roles) = (following(&["fn", "def", "function"]), following(&["ROLE"]));
        Self { source, functions, roles, all: words.into_iter().collect() }
    }

    fn is_in_folder(&self, game: &str) -> bool {
        Path::new(&self.source.file.name).parent().is_some_and(|folder| folder.ends_with(game))
    }
}

/// The names that a game gives to its scripts.
#[derive(Default)]
pub struct Vocabulary {
    game: String,
    /// Each role and its hooks.
    roles: Vec<(String, Vec<String>)>,
    kinds: BTreeSet<String>,
    helpers_and_fields: BTreeSet<String>,
}

impl Vocabulary {
    /// Loading a game is slow, and this is asked for each script. So it is kept until the game's files change.
    pub fn of(game: &str, sources: Vec<Source>) -> Outcome<Arc<Self>> {
        type Known = (Vec<Source>, Arc<Vocabulary>);
        static KNOWN: Mutex<BTreeMap<String, Known>> = Mutex::new(BTreeMap::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, vocabulary)) = known().get(game).filter(|known| known.0 == sources) {
            return Ok(vocabulary.clone());
        }
        let program = Program { sources: sources.clone(), game: game.to_string(), level: Level::blank() };
        let vocabulary = Arc::new(Self::read(&Sim::load(Arc::new(program), 0)?));
        known().insert(game.to_string(), (sources, vocabulary.clone()));
        Ok(vocabulary)
    }

    fn read(sim: &Sim) -> Self {
        let (catalog, mut own) =
            (sim.catalog(), Self { game: sim.program().game.clone(), ..Self::default() });
        for role in catalog.roles.iter().filter(|role| &*role.name != SPAWN) {
            own.roles
                .push((role.name.to_string(), role.hooks.iter().map(|hook| hook.name.clone()).collect()));
            own.helpers_and_fields.extend(role.fields.keys().map(ToString::to_string));
        }
        for script in &catalog.scripts {
            own.kinds.insert(script.source.kind.clone());
            own.kinds.extend(script.names_setting("ALIASES").into_iter().flatten().flatten());
        }
        own.helpers_and_fields.extend(
            catalog.test_helpers().map(|head| head.name.to_string()).filter(|name| !is_host_hook(name)),
        );
        let functions = catalog.scripts[catalog.game].functions.iter();
        let helpers = functions.filter(|function| !function.is_private && !is_host_hook(&function.name));
        own.helpers_and_fields.extend(helpers.map(|function| function.name.to_string()));
        own
    }

    /// A role that a script names or has a hook of, and the word that shows it.
    pub fn role_in<'a>(&self, words: &Wording<'a>) -> Option<(&str, &'a str)> {
        self.roles.iter().find_map(|(role, hooks)| {
            let hook = words.functions.iter().find(|name| hooks.iter().any(|hook| hook == *name));
            Some((role.as_str(), *hook.or_else(|| words.roles.iter().find(|name| *name == role))?))
        })
    }

    /// At least what `fit` would give, found without loading the game. A stock game writes out its hooks.
    pub fn best_fit(game: &str, sources: &[Source], words: &Wording) -> usize {
        let is_a_hook = |name: &&str| {
            let written = format!("\"{name}(");
            sources.iter().any(|source| source.kind == GAME && source.file.text.contains(&written))
        };
        let is_stock = sources.iter().all(|source| source.origin == Origin::BuiltIn);
        let may_have_role = !is_stock || !words.roles.is_empty() || words.functions.iter().any(is_a_hook);
        score([may_have_role, words.is_in_folder(game), true, true], words.all.len())
    }

    pub fn fit(&self, words: &Wording) -> usize {
        let hooks = || self.roles.iter().flat_map(|role| &role.1).map(String::as_str);
        let is_near =
            words.functions.iter().any(|name| !is_host_hook(name) && nearest(name, hooks()).is_some());
        let is_group = |name: String| {
            self.kinds.contains(&name) || name == SPAWN || self.roles.iter().any(|role| role.0 == name)
        };
        let is_ours = |word: &&&str| {
            self.helpers_and_fields.contains(**word) || (**word != GAME && is_group(folded(word)))
        };
        let (has_role, is_a_kind) = (self.role_in(words).is_some(), self.kinds.contains(&words.source.kind));
        let own_words = words.all.iter().take(SAMPLE).filter(is_ours).count();
        score([has_role, words.is_in_folder(&self.game), is_near, is_a_kind], own_words)
    }
}

fn score([has_role, in_its_folder, is_near, is_a_kind]: [bool; 4], own_words: usize) -> usize {
    1000 * usize::from(has_role)
        + 500 * usize::from(in_its_folder)
        + 20 * usize::from(is_near)
        + 5 * usize::from(is_a_kind)
        + own_words
}

#[cfg(test)]
mod tests {
    use crate::content::vocabulary::*;
    use crate::content::{Given, games, sources_for};

    #[test]
    fn no_stock_script_fits_a_game_better_than_was_foreseen() {
        let given = Given::built_in();
        let all: Vec<_> =
            games(&given).into_iter().map(|game| (sources_for(&game, &given).unwrap(), game)).collect();
        for (sources, game) in &all {
            let vocabulary = Vocabulary::of(game, sources.clone()).unwrap();
            for script in all.iter().flat_map(|other| &other.0) {
                let words = Wording::of(script);
                assert!(
                    vocabulary.fit(&words) <= Vocabulary::best_fit(game, sources, &words),
                    "{}",
                    script.file.name
                );
            }
            let rules = &sources.iter().find(|source| source.kind == GAME).unwrap().file.text;
            assert!(
                vocabulary
                    .roles
                    .iter()
                    .flat_map(|role| &role.1)
                    .all(|hook| rules.contains(&format!("\"{hook}(")))
            );
        }
    }
}
