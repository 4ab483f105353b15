//! Keeps a pack's scripts with their own companions when another file has won a short name.
//!
//! The full name is written into the loaded text. So the script says what it does, in errors and in replays.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::pack::Pack;
use super::requires::with_required;
use crate::base::File;
use crate::base::text::folded;
use crate::script::{GAME, Origin, Source, kind_names};

/// The short name of a kind that goes by `pack/name`.
fn lost_name(source: &Source) -> Option<&str> {
    source.kind.strip_prefix(source.pack.as_deref()?)?.strip_prefix('/')
}

/// Whether the file that has won a name is there in order to take the place of a pack's.
fn is_replacement(winner: &Source, pack: &str, known: &[Arc<Pack>]) -> bool {
    let Some(own) = &winner.pack else { return winner.origin != Origin::BuiltIn };
    let own = known.iter().find(|other| other.name == *own).cloned();
    with_required(own.as_slice(), known).is_ok_and(|required| required.iter().any(|other| other.name == pack))
}

pub fn keep_companions(sources: &mut [Source], known: &[Arc<Pack>]) {
    // For each pack, the names that it has lost, and whether each went to a replacement.
    let mut lost: BTreeMap<String, BTreeMap<String, bool>> = BTreeMap::new();
    let by_kind: BTreeMap<&str, &Source> = sources.iter().map(|source| (&*source.kind, source)).collect();
    let Some(game) = by_kind.get(GAME).map(|game| Source::clone(game)) else { return };
    for source in sources.iter() {
        if let Some((name, pack)) = lost_name(source).zip(source.pack.as_ref())
            && let Some(winner) = by_kind.get(name)
        {
            let is_replaced = source.pack == game.pack || is_replacement(winner, pack, known);
            lost.entry(pack.clone()).or_default().insert(name.to_string(), is_replaced);
        }
    }
    for source in sources.iter_mut().filter(|source| source.kind != GAME) {
        let Some((pack, names)) = source.pack.as_ref().and_then(|pack| lost.get_key_value(pack)) else {
            continue;
        };
        let is_renamed = lost_name(source).is_some();
        let names = names.iter().filter(|(_, is_replaced)| is_renamed || !**is_replaced);
        write_full_names(source, pack, &names.map(|name| name.0.as_str()).collect(), &game.file.text);
    }
}

fn write_full_names(source: &mut Source, pack: &str, names: &BTreeSet<&str>, game: &str) {
    let imported = source.imports.iter_mut().map(|import| &mut import.file);
    let files: Vec<&mut Arc<File>> = std::iter::once(&mut source.file).chain(imported).collect();
    let is_lost = |text: &str| names.contains(folded(text).as_str());
    if !files.iter().any(|file| file.text.split('"').any(is_lost)) {
        return;
    }
    let places = kind_names(game, &files.iter().map(|file| file.text.as_str()).collect::<Vec<_>>());
    for (file, places) in files.into_iter().zip(places) {
        let (mut text, mut copied) = (String::new(), 0);
        for place in places.into_iter().filter(|place| is_lost(&file.text[place.clone()])) {
            text.extend([&file.text[copied..place.start], pack, "/"]);
            copied = place.start;
        }
        text.push_str(&file.text[copied..]);
        *file = File::new(file.name.clone(), text);
    }
}
