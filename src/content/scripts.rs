//! Gathers a game's scripts in search order. The first file of a name wins.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::companions::keep_companions;
use super::given::Given;
use super::imports::{read_scripts, unreadable};
use super::names::{TEMPLATES, kind_of};
use super::pack::Pack;
use super::requires::{not_installed, with_required};
use super::stock;
use super::tree::Tree;
use crate::base::text::folded;
use crate::base::{Outcome, Problem};
use crate::script::{GAME, Origin, Source, TEST_FILE, Word};

/// The folder for a game under `./scripts` or `./levels`, in any letter case.
pub fn local_folder(root: &str, game: &str, given: &Given) -> Option<PathBuf> {
    given.storage.locate(&Path::new(root).join(game)).filter(|folder| given.storage.is_folder(folder))
}

fn has_rules(folder: &Path, given: &Given) -> bool {
    given.storage.names_in(folder).iter().any(|file| kind_of(file).as_deref() == Some(GAME))
}

/// The names of all the games in reach, sorted.
pub fn games(given: &Given) -> Vec<String> {
    let root = given.storage.locate(Path::new("scripts")).unwrap_or_else(|| "scripts".into());
    let local = (given.storage.names_in(&root).into_iter())
        .filter(|name| name != TEMPLATES && has_rules(&root.join(name), given))
        .map(|name| name.to_lowercase());
    let mut names: BTreeSet<String> = stock::games().map(str::to_string).chain(local).collect();
    names.extend(
        (given.installed)().packs.iter().filter_map(|pack| pack.rules_of()).chain(given.game.clone()),
    );
    names.into_iter().collect()
}

/// The installed pack that is this game, unless the game is also given, local or built in.
pub(super) fn installed_game(game: &str, given: &Given) -> Option<Arc<Pack>> {
    let pack =
        (given.installed)().packs.iter().find(|pack| pack.rules_of().as_deref() == Some(game)).cloned()?;
    let is_elsewhere = stock::is_built_in(game)
        || local_folder("scripts", game, given).is_some_and(|folder| has_rules(&folder, given))
        || given.packs.iter().any(|own| own.name == pack.name);
    (!is_elsewhere).then_some(pack)
}

/// The given packs, then the installed ones that they do not stand in for.
pub(super) fn known_packs(given: &Given) -> Vec<Arc<Pack>> {
    let installed = (given.installed)();
    let others = installed.packs.iter().filter(|pack| given.packs.iter().all(|own| own.name != pack.name));
    given.packs.iter().chain(others).cloned().collect()
}

/// A game's scripts with the given ones and what those require. Other installed packs stay out.
pub fn sources_for(game: &str, given: &Given) -> Outcome<Vec<Source>> {
    gather(game, given, &[], false)
}

/// The same with the packs that a level names.
pub fn sources_for_level(game: &str, given: &Given, named: &[Word]) -> Outcome<Vec<Source>> {
    gather(game, given, named, false)
}

/// The same with every other installed pack on offer to the player.
pub fn sources_to_play(game: &str, given: &Given, named: &[Word]) -> Outcome<Vec<Source>> {
    gather(game, given, named, true)
}

/// They never change, so each game's are read once.
fn built_in_sources(game: &str) -> Vec<Source> {
    static READ: Mutex<BTreeMap<String, Vec<Source>>> = Mutex::new(BTreeMap::new());
    let read = || read_scripts(&Tree::BuiltIn(game.to_string()), Origin::BuiltIn, &[], &|_| true);
    READ.lock().unwrap_or_else(PoisonError::into_inner).entry(game.to_string()).or_insert_with(read).clone()
}

fn gather(game: &str, given: &Given, named: &[Word], offers_installed: bool) -> Outcome<Vec<Source>> {
    let (known, game_pack) = (known_packs(given), installed_game(game, given));
    let find = |word: &Word| {
        let found = known.iter().find(|pack| pack.name == folded(&word.text));
        found.cloned().ok_or_else(|| not_installed("this level", word, &known))
    };
    let named: Vec<Arc<Pack>> = named.iter().map(find).collect::<Outcome<_>>()?;
    let game_packs = with_required(game_pack.as_slice(), &known)?;
    let mut level_packs = with_required(&[&given.packs[..], &named].concat(), &known)?;
    level_packs.retain(|pack| game_packs.iter().all(|own| own.name != pack.name));

    let mut all = given.sources.clone();
    // A level plays the same whether the pack that it names is given or installed.
    for pack in with_required(&named, &known)? {
        let own = all.iter_mut().filter(|source| source.pack.as_ref() == Some(&pack.name));
        own.for_each(|source| source.origin = Origin::Level);
    }
    let mut used: BTreeSet<String> = given.packs.iter().map(|pack| pack.name.clone()).collect();
    let mut of_packs = |packs: &[Arc<Pack>], origin| -> Vec<Source> {
        let fresh = packs.iter().filter(|pack| used.insert(pack.name.clone()));
        fresh.flat_map(|pack| pack.sources(Some(game), origin, &given.native)).collect()
    };
    let of_tree = |tree: Tree, origin| read_scripts(&tree, origin, &given.native.functions, &|_| true);
    all.extend(of_packs(&level_packs, Origin::Level));
    all.extend(
        local_folder("scripts", game, given)
            .into_iter()
            .flat_map(|folder| of_tree(Tree::Folder(given.storage.clone(), folder), Origin::Local)),
    );
    all.extend(built_in_sources(game));
    all.extend(of_packs(&game_packs, Origin::Level));
    if offers_installed {
        all.extend(of_packs(&known, Origin::Installed));
        let damaged = |(name, problem): &(String, Problem)| {
            unreadable(&format!("{name}.zip"), Origin::Installed, problem.clone())
        };
        all.extend((given.installed)().damaged.iter().map(damaged));
    }
    let mut sources = settle_names(all);
    super::art::lend_stock_art(game, &mut sources);
    keep_companions(&mut sources, &known);
    Ok(sources)
}

/// Gives each name to its first file. A later one from a pack stays, as `pack/name`.
fn settle_names(all: Vec<Source>) -> Vec<Source> {
    let (mut kept, mut places): (Vec<Source>, BTreeMap<String, usize>) = Default::default();
    for mut source in all {
        if let Some(winner) = places.get(&source.kind).map(|&place| &mut kept[place]) {
            let is_same = winner.file.text == source.file.text && winner.plugin == source.plugin;
            let adds_helpers = source.kind == TEST_FILE && source.origin == Origin::BuiltIn;
            winner.replaces_stock |= source.origin == Origin::BuiltIn && !is_same && !adds_helpers;
            let is_copy =
                winner.file == source.file || (is_same && winner.pack.is_none() && source.fault.is_none());
            let is_rival = winner.pack != source.pack && source.kind != GAME;
            source.kind = match source.full_name() {
                _ if is_copy => continue,
                _ if adds_helpers => format!("built-in/{TEST_FILE}"),
                Some(full_name) if is_rival => full_name,
                // It would have been hidden anyway, but a file that cannot be read is always reported.
                _ if source.fault.is_some() => folded(&source.file.name),
                _ => continue,
            };
        }
        if *places.entry(source.kind.clone()).or_insert(kept.len()) == kept.len() {
            kept.push(source);
        }
    }
    kept
}
