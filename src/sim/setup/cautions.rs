//! Things that load and play, but cannot do what their author meant.

use crate::base::text::a;
use crate::base::{Place, Problem};
use crate::sim::command::HOST_COMMANDS;
use crate::sim::{Contents, Sim};
use crate::world::KindId;

impl Sim {
    /// What to tell whoever starts this run.
    pub fn cautions(&self) -> Vec<Problem> {
        let named = HOST_COMMANDS.iter().filter_map(|name| self.catalog().lookup(name));
        named.filter_map(|kind| self.taken_name(kind)).chain(self.missing_size()).collect()
    }

    /// A kind that would be played by its name, if the host did not have a command of that name.
    pub fn taken_name(&self, kind: KindId) -> Option<Problem> {
        let kinds = &self.catalog().kinds;
        let (name, role) = (&*kinds[kind].name, kinds[kind].role.as_ref()?);
        let is_a_peer = |other: KindId| kinds[other].role.as_ref() == Some(role);
        let is_played = || self.commands().iter().any(|command| command.kind.is_some_and(is_a_peer));
        (HOST_COMMANDS.contains(&name) && is_played()).then(|| {
            Problem::script(format!("the name `{name}` is taken by a command, so {} cannot have it", a(role)))
                .at(Place::new(&self.catalog().scripts[kind].source.file, 0..0))
                .fix("rename the file")
        })
    }

    fn missing_size(&self) -> Option<Problem> {
        let (catalog, board) = (self.catalog(), self.world().board());
        let game = &catalog.scripts[catalog.game];
        let is_unsized = (board.width, board.height) == (1, 1)
            && !["WIDTH", "HEIGHT"].iter().any(|side| game.settings.contains_key(*side))
            && matches!(&self.program.level.contents, Contents::Entities(placed) if placed.is_empty());
        (is_unsized && catalog.kinds.iter().any(|kind| kind.has_entities)).then(|| {
            Problem::script(
                "this game has no size and no level, so its board is 1 by 1 and hides its entities",
            )
            .at(Place::new(&game.source.file, 0..0))
            .fix("add `const WIDTH = 10;` and `const HEIGHT = 8;`, or play a level")
        })
    }
}
