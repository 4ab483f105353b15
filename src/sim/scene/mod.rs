//! What there is to draw: a world after the scripts have said how it looks.

use std::rc::Rc;
use std::sync::Arc;

use super::{Backdrop, Sim};
use crate::base::text::printable;
use crate::base::{Outcome, Problem};
use crate::script::{Look, Subject};
use crate::world::{Board, Body, EntityId, Slot, Status, Value, World};

#[derive(Debug, Clone)]
pub struct Figure {
    /// 0 for one of the game's marks.
    pub id: EntityId,
    pub kind: Arc<str>,
    pub body: Body,
    pub look: Rc<Look>,
    pub label: Option<Arc<str>>,
}

#[derive(Debug, Clone)]
pub struct Scene {
    pub board: Board,
    pub backdrop: Backdrop,
    pub tick: u64,
    pub score: i64,
    pub status: Status,
    /// Oldest first, so later ones are drawn on top.
    pub figures: Vec<Figure>,
    /// Drawn behind the figures, such as an aiming line.
    pub marks: Vec<Figure>,
    /// The game's own items for the status line.
    pub notes: Vec<String>,
    /// An error in a drawing hook. The scene is whole all the same.
    pub problem: Option<Problem>,
}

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

fn changed_look(look: &Look, changes: &Value, mut other: impl FnMut(&str, &Value) -> bool) -> Outcome<Look> {
    let mut look = look.clone();
    match changes {
        Value::Map(changes) => changes
            .iter()
            .filter(|(key, value)| !other(key, value))
            .try_for_each(|(key, value)| look.set(key, value))?,
        Value::Nothing => {}
        other => {
            return Err(Problem::script(format!(
                "a look must be a map such as `#{{ color: \"red\" }}`, not {}",
                other.sort()
            )));
        }
    }
    Ok(look)
}

fn marks(answer: Value) -> Outcome<Vec<Figure>> {
    let Value::Array(marks) = answer else {
        return Err(Problem::script(format!("`marks` must return an array of maps, not {}", answer.sort())));
    };
    let mark = |changes: &Value| {
        let mut body = Body::default();
        let look = changed_look(&Look::for_name("·"), changes, |key, value| {
            let part = match key {
                "x" => &mut body.x,
                "y" => &mut body.y,
                "radius" => &mut body.radius,
                _ => return false,
            };
            *part = value.number().filter(|number| number.is_finite()).unwrap_or(0.0);
            true
        })?;
        Ok(Figure { id: 0, kind: "mark".into(), body, label: look.label.clone(), look: Rc::new(look) })
    };
    marks.iter().map(mark).collect()
}

impl Sim {
    pub fn scene(&self) -> Scene {
        let mut problem = None;
        let figures = self.runtime.peek(|| self.figures(true)).or_else(|error| {
            problem = Some(error);
            self.figures(false)
        });
        let marks = self.ask("marks", &[], marks).unwrap_or_else(|error| problem.replace(error).and(None));
        let notes = self.ask("status", &[], lines).unwrap_or_else(|error| problem.replace(error).and(None));
        let header = self.world().header.clone();
        Scene {
            board: header.board,
            backdrop: self.rules.backdrop,
            tick: header.tick,
            score: header.score,
            status: header.status,
            figures: figures.unwrap_or_default(),
            marks: marks.unwrap_or_default(),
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

    fn figures(&self, with_hooks: bool) -> Outcome<Vec<Figure>> {
        let catalog = self.catalog();
        let by_kind: Vec<(Rc<Look>, Option<Label>, bool)> = (catalog.scripts.iter().enumerate())
            .map(|(kind, script)| {
                let label = catalog.role_of(kind).and_then(|role| {
                    let [before, field, after] = role.label.as_ref()?;
                    Some((before.as_str(), catalog.kinds[kind].field(field)?, after.as_str()))
                });
                (Rc::new(script.look.clone()), label, with_hooks && script.function("look", 0).is_some())
            })
            .collect();
        let slots: Vec<Slot> = self.world().slots().collect();
        let mut previous: Option<(usize, Value, Rc<Look>)> = None;
        let mut figures = Vec::with_capacity(slots.len());
        for slot in slots {
            let kind = self.world().entity(slot).kind;
            let (own, label, has_hook) = &by_kind[kind];
            // Neighbours often look alike, and then share one look.
            let read =
                |changes: Value| match previous.take().filter(|seen| seen.0 == kind && seen.1 == changes) {
                    Some(seen) => Ok(previous.insert(seen).2.clone()),
                    None => {
                        let look = Rc::new(changed_look(own, &changes, |_, _| false)?);
                        Ok(previous.insert((kind, changes, look)).2.clone())
                    }
                };
            let changed =
                if *has_hook { self.runtime.ask(Subject::Entity(slot), "look", &[], read)? } else { None };
            let look = changed.unwrap_or_else(|| own.clone());
            let world = self.world();
            let entity = world.entity(slot);
            let label = look.label.clone().or_else(|| {
                label.map(|(before, field, after)| {
                    printable(&format!("{before}{}{after}", entity.fields[field].label())).into()
                })
            });
            figures.push(Figure {
                id: entity.id,
                kind: catalog.kinds[kind].name.clone(),
                body: *world.body(slot),
                look,
                label,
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
