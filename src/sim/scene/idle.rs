//! Finds drawing settings that can have no effect, and mistakes in art files.

use crate::base::Problem;
use crate::base::text::words;
use crate::script::{ArtFile, Script};
use crate::sim::Sim;
use crate::world::{KindId, Layout};

/// The name of these warnings.
pub const UNDRAWN: &str = "undrawn";

impl Sim {
    /// Warnings for the settings and art of a script that nothing draws.
    pub fn idle_looks(&self, kind: KindId) -> Vec<Problem> {
        let catalog = self.catalog();
        let script = &catalog.scripts[kind];
        let (is_game, in_space) = (kind == catalog.game, self.rules.layout == Layout::Space);
        let (look, backdrop) = (&script.look, &self.rules.backdrop);
        let on_grids = "it is for a grid, and this game is in open space";
        let reasons = [
            ("CELL", is_game && in_space, on_grids),
            ("RULER", is_game && in_space && backdrop.ruler, on_grids),
            ("BORDER", is_game && in_space, on_grids),
            ("EMPTY", is_game && in_space, on_grids),
            ("BACKGROUND", !is_game && in_space, "it fills a cell, and this game is in open space"),
            (
                "SHAPE",
                !is_game && !in_space,
                "it is for open space, and this game is on a grid: use `SPRITE`",
            ),
            ("SPRITE", !is_game && in_space && look.shape.is_some(), "`SHAPE` is drawn in its place"),
        ];
        let idle = |name: &str, how: &str, why: &str| {
            let place = script.place_of_setting(name).filter(|_| !self.is_read(script, name))?;
            Some(Problem::warn(UNDRAWN, format!("`{name}` has no effect{how}")).at(place).fix(why))
        };
        let mut found: Vec<Problem> = reasons
            .iter()
            .filter(|reason| reason.1)
            .filter_map(|(name, _, why)| idle(name, "", why))
            .collect();
        if !is_game && !in_space && backdrop.cell.is_none() {
            found.extend(idle(
                "SPRITE",
                " in a terminal",
                "give game.rhai a `CELL`, such as `const CELL = [8, 8];`",
            ));
        }
        found.extend(self.unused_art(kind));
        found.extend(script.source.art.as_ref().and_then(|art| art.pictures().err()).map(|mut damage| {
            damage.warning = Some(UNDRAWN);
            damage.note("Until it is mended, sprites and glyphs are drawn.")
        }));
        found
    }

    /// Whether a script reads a setting itself, so that it is of use whatever the host does with it.
    fn is_read(&self, script: &Script, name: &str) -> bool {
        let quoted = format!("\"{name}\"");
        let code = script.source.file.text.lines().filter_map(|line| line.split("//").next());
        code.flat_map(words).filter(|word| *word == name).count() > 1
            || self.catalog().scripts.iter().any(|other| other.source.file.text.contains(&quoted))
    }

    /// A kind's art with no main picture is drawn only if a look names one of the others.
    fn unused_art(&self, kind: KindId) -> Option<Problem> {
        let catalog = self.catalog();
        let script = &catalog.scripts[kind];
        let art = script.source.art.as_ref().filter(|_| kind != catalog.game)?;
        let first = art.pictures().ok()?.first()?;
        let is_named = |script: &Script| words(&script.source.file.text).any(|word| word == "art");
        let is_used = art.names().contains(ArtFile::MAIN)
            || is_named(script)
            || is_named(&catalog.scripts[catalog.game]);
        (!is_used).then(|| {
            Problem::warn(UNDRAWN, format!("nothing draws the picture `{}`", first.name))
                .at(first.heading.clone())
                .fix("call it `[main]`, or name it with `art` in `look()`")
        })
    }
}
