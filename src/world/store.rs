//! Adding, finding, changing and removing entities.

use super::journal::Change;
use super::{Cell, Kind, KindId, KindSet, Value, World};
use crate::base::text::grouped;
use crate::base::{Outcome, Problem, limits};

/// Names one entity for the whole run, and is never used again.
pub type EntityId = u64;
/// Where an entity is stored. It holds until the step ends.
pub type Slot = usize;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Body {
    pub x: f64,
    pub y: f64,
    pub dx: f64,
    pub dy: f64,
    pub radius: f64,
}

impl Body {
    /// The names that scripts, JSON and hashes give to its parts, in their order.
    pub const FIELDS: [&str; 5] = ["x", "y", "dx", "dy", "radius"];

    pub fn parts(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
        Self::FIELDS.into_iter().zip([self.x, self.y, self.dx, self.dy, self.radius])
    }

    pub fn cell(&self) -> Cell {
        (self.x as i64, self.y as i64)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Here,
    /// Its life field is used up, so queries skip it.
    Dead,
    /// Removed in this step, and still readable.
    Removed,
    Gone,
}

#[derive(Debug)]
pub struct Entity {
    pub id: EntityId,
    pub kind: KindId,
    pub fields: Box<[Value]>,
    pub(super) presence: Presence,
    /// A bit for each part of it that the journal has saved in this step.
    pub(super) saved: u32,
}

/// A copy is in no journal.
impl Clone for Entity {
    fn clone(&self) -> Self {
        Self { fields: self.fields.clone(), saved: 0, ..*self }
    }
}

impl Entity {
    #[inline(always)]
    pub fn exists(&self) -> bool {
        matches!(self.presence, Presence::Here | Presence::Dead)
    }

    /// Whether queries find it.
    #[inline(always)]
    pub fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }
}

/// Counts that spare a pass over all entities.
#[derive(Debug, Clone)]
pub(super) struct Tally {
    here_by_kind: Vec<usize>,
    dead: usize,
    pub existing: usize,
}

impl Tally {
    pub fn new(kinds: usize) -> Self {
        Self { here_by_kind: vec![0; kinds], dead: 0, existing: 0 }
    }

    pub fn adjust(&mut self, entity: &Entity, by: isize) {
        let count = match entity.presence {
            Presence::Here => &mut self.here_by_kind[entity.kind],
            Presence::Dead => &mut self.dead,
            Presence::Removed | Presence::Gone => return,
        };
        *count = count.wrapping_add_signed(by);
        self.existing = self.existing.wrapping_add_signed(by);
    }
}

fn presence_for(kind: &Kind, fields: &[Value]) -> Presence {
    match kind.life.and_then(|life| fields[life].number()) {
        Some(life) if life <= 0.0 => Presence::Dead,
        _ => Presence::Here,
    }
}

impl World {
    pub fn add(&mut self, kind: KindId, body: Body, fields: Box<[Value]>) -> Outcome<Slot> {
        if self.tally.existing >= limits::ENTITIES {
            let most = grouped(limits::ENTITIES as u64);
            return Err(Problem::limit(format!("the board is past the entity limit of {most}")));
        }
        self.header.next_id += 1;
        Ok(self.push(self.header.next_id - 1, kind, body, fields))
    }

    pub(super) fn push(&mut self, id: EntityId, kind: KindId, body: Body, fields: Box<[Value]>) -> Slot {
        let entity =
            Entity { id, kind, presence: presence_for(&self.kinds[kind], &fields), fields, saved: 0 };
        let slot = self.entities.len();
        self.tally.adjust(&entity, 1);
        if let Some(cells) = self.cells.get_mut().filter(|_| entity.is_here()) {
            cells.enter(body.cell(), slot);
        }
        self.entities.push(entity);
        self.bodies.push(body);
        slot
    }

    /// Where an entity is, unless it was removed in an earlier step. `guess` is tried first.
    #[inline(always)]
    pub fn find(&self, id: EntityId, guess: Slot) -> Option<Slot> {
        match self.entities.get(guess) {
            Some(entity) if entity.id == id && entity.presence != Presence::Gone => Some(guess),
            _ => self.search(id),
        }
    }

    /// The entity in a slot, if it has this id. One that has gone has no fields.
    #[inline(always)]
    pub fn guessed(&self, slot: u32, id: EntityId) -> Option<&Entity> {
        self.entities.get(slot as Slot).filter(|entity| entity.id == id)
    }

    #[inline(always)]
    pub fn guessed_body(&self, slot: u32, id: EntityId) -> Option<&Body> {
        self.guessed(slot, id).filter(|entity| entity.presence != Presence::Gone)?;
        self.bodies.get(slot as Slot)
    }

    #[inline(never)]
    fn search(&self, id: EntityId) -> Option<Slot> {
        let slot = self.entities.binary_search_by_key(&id, |entity| entity.id).ok()?;
        (self.entities[slot].presence != Presence::Gone).then_some(slot)
    }

    #[inline(always)]
    pub fn entity(&self, slot: Slot) -> &Entity {
        &self.entities[slot]
    }

    pub fn kind_of(&self, slot: Slot) -> &Kind {
        &self.kinds[self.entities[slot].kind]
    }

    #[inline(always)]
    pub fn body(&self, slot: Slot) -> &Body {
        &self.bodies[slot]
    }

    /// Every entity that exists, oldest first.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        // `filter` calls its test through a function that a quick build does not inline.
        let mut entities = self.entities.iter().enumerate();
        std::iter::from_fn(move || {
            loop {
                let (slot, entity) = entities.next()?;
                if entity.exists() {
                    return Some(slot);
                }
            }
        })
    }

    /// The entities of some kinds that queries find, oldest first.
    pub fn slots_of(&self, kinds: &KindSet) -> Vec<Slot> {
        self.wanted_slots(self.count(kinds), |entity| entity.is_here() && kinds.contains(entity.kind))
    }

    pub fn dead_slots(&self) -> Vec<Slot> {
        self.wanted_slots(self.tally.dead, |entity| entity.presence == Presence::Dead)
    }

    /// The `count` slots that are wanted. The newest entities are looked at first, since a
    /// player and its shots are usually there.
    #[inline(always)]
    fn wanted_slots(&self, count: usize, is_wanted: impl Fn(&Entity) -> bool) -> Vec<Slot> {
        const NEWEST: usize = 64;
        let (older, newest) = self.entities.split_at(self.entities.len().saturating_sub(NEWEST));
        let mut slots = Vec::with_capacity(count);
        let mut gather = |first: Slot, entities: &[Entity]| {
            for (index, entity) in entities.iter().enumerate() {
                if slots.len() == count {
                    break;
                } else if is_wanted(entity) {
                    slots.push(first + index);
                }
            }
            slots.len()
        };
        let of_newest = gather(older.len(), newest);
        if gather(0, older) > of_newest {
            slots.rotate_left(of_newest);
        }
        slots
    }

    pub fn count(&self, kinds: &KindSet) -> usize {
        kinds.sum(&self.tally.here_by_kind)
    }

    /// The id of the last entity added, or 0.
    pub fn newest_id(&self) -> EntityId {
        self.header.next_id - 1
    }

    /// Slots whose entities have been removed. A pass goes over them until the step ends.
    pub fn vacancies(&self) -> usize {
        self.entities.len() - self.tally.existing
    }

    /// How many entities exist.
    pub fn population(&self) -> usize {
        self.tally.existing
    }

    pub fn set_body(&mut self, slot: Slot, body: Body) {
        self.change_body(slot, |old| *old = body);
    }

    #[inline(always)]
    pub fn change_body(&mut self, slot: Slot, change: impl FnOnce(&mut Body)) {
        let (entity, body) = (&mut self.entities[slot], &mut self.bodies[slot]);
        self.journal.note_body(slot, &mut entity.saved, body);
        let old = *body;
        change(body);
        if (old.x, old.y, old.radius) != (body.x, body.y, body.radius) {
            self.nearby.get_mut().touch(slot);
        }
        if let Some(cells) = self.cells.get_mut()
            && old.cell() != body.cell()
            && entity.is_here()
        {
            cells.leave(old.cell(), slot);
            cells.enter(body.cell(), slot);
        }
    }

    pub fn set_field(&mut self, slot: Slot, field: usize, value: Value) {
        let entity = &mut self.entities[slot];
        let old = std::mem::replace(&mut entity.fields[field], value);
        self.journal.note_field(slot, &mut entity.saved, field, old);
        let kind = &self.kinds[entity.kind];
        if kind.sides.is_some() {
            self.nearby.get_mut().touch(slot);
        }
        if kind.life == Some(field) && entity.exists() {
            let presence = presence_for(kind, &entity.fields);
            self.change_presence(slot, presence);
        }
    }

    /// The run-wide fields of a kind that has no entities.
    #[inline(always)]
    pub fn state(&self, kind: KindId) -> &[Value] {
        &self.states[kind]
    }

    pub fn set_state(&mut self, kind: KindId, field: usize, value: Value) {
        let old = std::mem::replace(&mut self.states[kind][field], value);
        self.journal.note_state(kind, field, old);
    }

    /// Returns false if it was removed already.
    pub fn remove(&mut self, slot: Slot) -> bool {
        let existed = self.entities[slot].exists();
        if existed {
            self.change_presence(slot, Presence::Removed);
        }
        existed
    }

    fn change_presence(&mut self, slot: Slot, presence: Presence) {
        let old = self.entities[slot].presence;
        if old != presence {
            self.journal.note(Change::Presence(slot, old));
            self.put_presence(slot, presence);
        }
    }

    pub(super) fn put_presence(&mut self, slot: Slot, presence: Presence) {
        let entity = &mut self.entities[slot];
        if let Some(cells) = self.cells.get_mut() {
            match (entity.is_here(), presence == Presence::Here) {
                (true, false) => cells.leave(self.bodies[slot].cell(), slot),
                (false, true) => cells.enter(self.bodies[slot].cell(), slot),
                _ => {}
            }
        }
        self.tally.adjust(entity, -1);
        entity.presence = presence;
        self.tally.adjust(entity, 1);
    }
}
