//! A game's levels and kinds.

use crate::base::{Ordered, Outcome};
use crate::content::{self, Given, LevelEntry};
use crate::script::{GAME, SetAside, Source};
use crate::sim::Sim;

pub struct Listing {
    pub game: String,
    pub about: String,
    /// In playing order.
    pub levels: Vec<LevelEntry>,
    /// By role, then by name.
    pub kinds: Vec<ListedKind>,
    pub announcements: Vec<String>,
    pub set_aside: Vec<SetAside>,
}

pub struct ListedKind {
    pub source: Source,
    /// `entity` if it has none.
    pub role: String,
    pub about: String,
}

/// All that a player of a game would be offered.
pub fn game(game: &str, given: &Given) -> Outcome<Listing> {
    let sim = Sim::load(content::offered_program(given, game)?, 0)?;
    let catalog = sim.catalog();
    let about = |kind: usize| catalog.scripts[kind].help().into_iter().next().unwrap_or_default();
    let role = |kind: usize| catalog.kinds[kind].role.as_deref().unwrap_or("entity");
    let mut kinds: Vec<usize> =
        (0..catalog.kinds.len()).filter(|&kind| &*catalog.kinds[kind].name != GAME).collect();
    kinds.order_by_key(|&kind| (role(kind), &catalog.kinds[kind].name));
    let listed = |kind: usize| ListedKind {
        source: catalog.scripts[kind].source.clone(),
        role: role(kind).to_string(),
        about: about(kind),
    };
    Ok(Listing {
        game: game.to_string(),
        about: about(catalog.game),
        levels: content::levels_of(game, given),
        kinds: kinds.into_iter().map(listed).collect(),
        announcements: sim.program().announcements(),
        set_aside: catalog.set_aside.clone(),
    })
}
