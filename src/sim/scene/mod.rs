//! What there is to draw: a world after the scripts have said how it looks.

mod idle;
mod looks;
mod marks;

use std::rc::Rc;
use std::sync::Arc;

pub use idle::UNDRAWN;
use looks::Wardrobe;
pub use marks::Inset;

use super::{Backdrop, Sim};
use crate::base::text::printable;
use crate::base::{Outcome, Problem};
use crate::script::{ArtFile, Form, Look, Subject};
use crate::world::{Board, Body, EntityId, Slot, Status, Value, World};

#[derive(Debug, Clone)]
pub struct Figure {
    /// 0 for one of the game's marks.
    pub id: EntityId,
    pub kind: Arc<str>,
    pub body: Body,
    pub look: Rc<Look>,
    pub label: Option<Arc<str>>,
    /// Whether it is a cell of a grid of values.
    pub is_value: bool,
}

#[derive(Debug, Clone)]
pub struct Scene {
    pub board: Board,
    pub backdrop: Backdrop,
    pub tick: u64,
    pub score: i64,
    pub status: Status,
    /// The game's art file, unless the level has chosen other colours for the board.
    pub scenery: Option<Arc<ArtFile>>,
    /// Oldest first.
    pub figures: Vec<Figure>,
    /// What the game draws besides its entities, such as an aiming line.
    pub marks: Vec<Figure>,
    pub insets: Vec<Inset>,
    /// What stands where lobbed flights start.
    pub launcher: Option<Rc<Look>>,
    /// Places in the marks and then the figures, from the back to the front.
    order: Vec<usize>,
    /// The game's own items for the status line.
    pub notes: Vec<String>,
    /// An error in a drawing hook. The scene is whole all the same.
    pub problem: Option<Problem>,
}

impl Scene {
    /// The marks and the figures, from the back to the front.
    pub fn drawn(&self) -> impl Iterator<Item = &Figure> {
        self.order
            .iter()
            .map(|&index| self.marks.get(index).unwrap_or_else(|| &self.figures[index - self.marks.len()]))
    }
}

/// The places of some figures, by layer and then as they come.
fn by_layer(figures: &[&[Figure]]) -> Vec<usize> {
    let layers: Vec<f64> = figures.iter().copied().flatten().map(|figure| figure.look.layer).collect();
    let mut order: Vec<usize> = (0..layers.len()).collect();
    order.sort_by(|&a, &b| layers[a].total_cmp(&layers[b]));
    order
}

/// How many of the last looks that hooks gave are kept, for entities that look alike to share.
const RECENT_LOOKS: usize = 16;

/// Text before, the place of a field, and text after.
type Label<'a> = (&'a str, usize, &'a str);

/// Reads a hook's answer as lines of text.
pub(super) fn lines(answer: Value) -> Outcome<Vec<String>> {
    match answer {
        Value::Array(items) => Ok(items.iter().map(|item| printable(&item.label())).collect()),
        Value::Nothing => Ok(Vec::new()),
        other => {
            Err(Problem::script(format!("this hook must return an array of text, not {}", other.sort())))
        }
    }
}

impl Sim {
    pub fn scene(&self) -> Scene {
        let mut problem = None;
        let (catalog, board) = (self.catalog(), self.world().board());
        let wardrobe = Wardrobe { catalog, runtime: &self.runtime };
        let figures = self.runtime.peek(|| self.figures(Some(&wardrobe))).or_else(|error| {
            problem = Some(error);
            self.figures(None)
        });
        let marks = self
            .ask("marks", &[], |answer| marks::read(&answer, board, &wardrobe))
            .unwrap_or_else(|error| problem.replace(error).and(None));
        let notes = self.ask("status", &[], lines).unwrap_or_else(|error| problem.replace(error).and(None));
        let header = self.world().header.clone();
        let (figures, marks) = (figures.unwrap_or_default(), marks.unwrap_or_default());
        let game = &catalog.scripts[catalog.game];
        let is_recoloured = ["BACKGROUND", "GROUND"].iter().any(|name| game.override_of(name).is_some());
        Scene {
            board: header.board,
            backdrop: self.rules.backdrop,
            tick: header.tick,
            score: header.score,
            status: header.status,
            scenery: game.source.art.clone().filter(|_| !is_recoloured),
            order: by_layer(&[&marks.on_board, &figures]),
            figures,
            marks: marks.on_board,
            insets: marks.insets,
            launcher: marks.launcher,
            notes: notes.unwrap_or_default(),
            problem: problem.map(|problem: Problem| problem.note("while drawing the board.")),
        }
    }

    /// Looks at another world of this program, such as a picture from the middle of a step.
    pub fn visiting<T>(&self, world: &World, look: impl FnOnce(&Self) -> T) -> T {
        let own = self.runtime.world.replace(world.clone());
        let seen = look(self);
        self.runtime.world.replace(own);
        seen
    }

    /// Without a wardrobe, no `look` hook is asked.
    fn figures(&self, wardrobe: Option<&Wardrobe>) -> Outcome<Vec<Figure>> {
        let catalog = self.catalog();
        let mut by_kind: Vec<(Rc<Look>, Option<Label>, bool)> = (catalog.scripts.iter().enumerate())
            .map(|(kind, script)| {
                let label = catalog.role_of(kind).and_then(|role| {
                    let [before, field, after] = role.label.as_ref()?;
                    Some((before.as_str(), catalog.kinds[kind].field(field)?, after.as_str()))
                });
                (Rc::new(script.look.clone()), label, script.function("look", 0).is_some())
            })
            .collect();
        let slots: Vec<Slot> = self.world().slots().collect();
        let mut recent: Vec<(usize, Value, Rc<Look>)> = Vec::new();
        let mut figures = Vec::with_capacity(slots.len());
        for slot in slots {
            let kind = self.world().entity(slot).kind;
            let (own, label, has_hook) = &mut by_kind[kind];
            let form = self.world().half_size(slot).map(|[wide, high]| Form::Box(2.0 * wide, 2.0 * high));
            if own.form != form {
                Rc::make_mut(own).form = form;
                recent.retain(|seen| seen.0 != kind);
            }
            let mut look = own.clone();
            if let Some(wardrobe) = wardrobe.filter(|_| *has_hook) {
                let read = |changes: Value| {
                    if let Some(seen) = recent.iter().find(|seen| seen.0 == kind && seen.1 == changes) {
                        return Ok(seen.2.clone());
                    }
                    let look = Rc::new(wardrobe.dress(kind, own, &changes, &[])?);
                    recent.truncate(RECENT_LOOKS - 1);
                    recent.insert(0, (kind, changes, look.clone()));
                    Ok(look)
                };
                look = self.runtime.ask(Subject::Entity(slot), "look", &[], read)?.unwrap_or(look);
            }
            let world = self.world();
            let entity = world.entity(slot);
            let label = look.label.clone().or_else(|| {
                (*label).map(|(before, field, after)| {
                    printable(&format!("{before}{}{after}", entity.fields[field].label())).into()
                })
            });
            figures.push(Figure {
                id: entity.id,
                kind: catalog.kinds[kind].name.clone(),
                body: *world.body(slot),
                look,
                label,
                is_value: false,
            });
        }
        Ok(figures)
    }

    /// The board in the game's own words, if it has a `describe` hook.
    pub fn description(&self) -> Outcome<Option<Vec<String>>> {
        self.ask("describe", &[], lines)
    }

    /// How many more times a command can be played, if the game counts them.
    pub fn uses_left(&self, command: &str) -> Outcome<Option<i64>> {
        let read = |answer: Value| match answer {
            Value::Int(uses) => Ok(Some(uses)),
            Value::Nothing => Ok(None),
            other => Err(Problem::script(format!(
                "`uses_left` must return a whole number or `()`, not {}",
                other.sort()
            ))),
        };
        Ok(self.ask("uses_left", &[command.into()], read)?.flatten())
    }
}
