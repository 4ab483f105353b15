//! Ends a step: keeps its changes, or takes them back.

use super::store::Presence;
use super::timers::Due;
use super::{Body, Header, KindId, Slot, Timer, Value, World};

/// What to put back in order to undo one change.
#[derive(Debug)]
pub(super) enum Change {
    Body(Slot, Body),
    /// Every body, as kept in `Journal::bodies`.
    Bodies,
    Field(Slot, usize, Value),
    State(KindId, usize, Value),
    Presence(Slot, Presence),
    Timer(Due, Option<Timer>),
}

#[derive(Debug)]
pub(super) struct Journal {
    header: Header,
    /// Slots from here on were added in this step, and are simply cut off to undo it.
    first_new: Slot,
    changes: Vec<Change>,
    bodies: Vec<Body>,
    has_all_bodies: bool,
}

impl Journal {
    pub fn new(header: &Header, first_new: Slot) -> Self {
        Self {
            header: header.clone(),
            first_new,
            changes: Vec::new(),
            bodies: Vec::new(),
            has_all_bodies: false,
        }
    }

    pub fn note(&mut self, change: Change) {
        self.changes.push(change);
    }

    // The `note_` functions skip a repeat of the last change, which a loop makes by the million.

    pub fn note_body(&mut self, slot: Slot, old: Body) {
        let repeat = matches!(self.changes.last(), Some(Change::Body(last, _)) if *last == slot);
        if slot < self.first_new && !self.has_all_bodies && !repeat {
            self.note(Change::Body(slot, old));
        }
    }

    pub fn note_field(&mut self, slot: Slot, field: usize, old: Value) {
        let repeat = matches!(self.changes.last(), Some(Change::Field(s, f, _)) if (*s, *f) == (slot, field));
        if slot < self.first_new && !repeat {
            self.note(Change::Field(slot, field, old));
        }
    }

    pub fn note_state(&mut self, kind: KindId, field: usize, old: Value) {
        if !matches!(self.changes.last(), Some(Change::State(k, f, _)) if (*k, *f) == (kind, field)) {
            self.note(Change::State(kind, field, old));
        }
    }

    /// An empty list, with room left from an earlier step where there is one.
    pub fn spare_bodies(&mut self) -> Vec<Body> {
        let mut spare = if self.has_all_bodies { Vec::new() } else { std::mem::take(&mut self.bodies) };
        spare.clear();
        spare
    }

    pub fn note_all_bodies(&mut self, old: Vec<Body>) {
        if !self.has_all_bodies {
            (self.has_all_bodies, self.bodies) = (true, old);
            self.note(Change::Bodies);
        }
    }
}

impl World {
    /// Keeps every change since the last commit. Removed entities stop being readable.
    pub fn commit(&mut self) {
        self.forget_motion();
        for change in self.journal.changes.drain(..) {
            if let Change::Presence(slot, _) = change
                && self.entities[slot].presence == Presence::Removed
            {
                self.entities[slot].presence = Presence::Gone;
                self.entities[slot].fields = Box::default();
            }
        }
        // Closing up only when an eighth has gone keeps a removal's average cost constant.
        if (self.entities.len() - self.tally.existing) * 8 > self.entities.len() {
            let mut entities = self.entities.iter();
            self.bodies.retain(|_| entities.next().is_some_and(|entity| entity.exists()));
            self.entities.retain(|entity| entity.exists());
            self.cells.take();
        }
        self.journal.header = self.header.clone();
        self.journal.first_new = self.entities.len();
        self.journal.has_all_bodies = false;
    }

    /// Ends the step in a copy that was made part-way through it, and so has no journal of it.
    pub fn commit_copy(&mut self) {
        for entity in self.entities.iter_mut().filter(|entity| entity.presence == Presence::Removed) {
            (entity.presence, entity.fields) = (Presence::Gone, Box::default());
        }
        self.commit();
    }

    /// Whether any entity, field or timer has changed since the last commit.
    pub fn has_changes(&self) -> bool {
        !self.journal.changes.is_empty() || self.entities.len() > self.journal.first_new
    }

    /// Takes back every change since the last commit.
    pub fn roll_back(&mut self) {
        self.forget_motion();
        let first_new = self.journal.first_new;
        if self.journal.has_all_bodies || self.entities.len() > first_new {
            self.cells.take();
        }
        while let Some(change) = self.journal.changes.pop() {
            match change {
                Change::Body(slot, body) => self.put_back_body(slot, body),
                Change::Bodies => self.bodies[..first_new].copy_from_slice(&self.journal.bodies[..first_new]),
                Change::Field(slot, field, value) => self.entities[slot].fields[field] = value,
                Change::State(kind, field, value) => self.states[kind][field] = value,
                Change::Presence(slot, presence) => self.put_presence(slot, presence),
                Change::Timer(due, Some(timer)) => drop(self.timers.insert(due, timer)),
                Change::Timer(due, None) => drop(self.timers.remove(&due)),
            }
        }
        for entity in self.entities.drain(first_new..) {
            self.tally.adjust(&entity, -1);
        }
        self.bodies.truncate(first_new);
        self.header = self.journal.header.clone();
        self.journal.has_all_bodies = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Board, Edge, Kind, Layout, Owner, Random};

    fn change_at_random(world: &mut World, random: &mut Random) {
        let slots: Vec<Slot> = world.slots().collect();
        let slot = (!slots.is_empty()).then(|| slots[random.index(slots.len())]);
        let body = Body { x: random.whole(0, 3) as f64, dx: random.whole(-1, 1) as f64, ..Body::default() };
        let value = Value::Int(world.header.random.whole(-1, 3));
        match (random.whole(0, 9), slot) {
            (0, Some(slot)) => drop(world.remove(slot)),
            (1, Some(slot)) => world.set_body(slot, body),
            (2 | 3, Some(slot)) => world.set_field(slot, 0, value),
            (4, _) => world.move_all(),
            (5, _) => drop(world.apply_edges()),
            (6, _) => world.set_state(1, 0, value),
            (7, _) => world
                .book(random.whole(0, 1) as u64, Timer { owner: Owner::State(1), function: "f".into() })
                .unwrap(),
            (8, _) => drop(world.take_due_timer()),
            _ => drop(world.add(0, body, [value].into()).unwrap()),
        }
        // A copy builds its cell index afresh.
        let fresh = world.clone();
        (-2..6).for_each(|x| assert_eq!(world.at((x, 0)), fresh.at((x, 0))));
        assert_eq!(world.population(), world.slots().count());
    }

    #[test]
    fn rolling_back_restores_everything() {
        let kind = |has_entities| Kind {
            has_entities,
            fields: vec![("life".into(), Value::Int(1))],
            life: Some(0),
            edge: Edge::Wrap,
            ..Kind::default()
        };
        let mut world = World::new(
            [kind(true), kind(false)].into(),
            Board { layout: Layout::Grid, width: 4, height: 1 },
            0,
        );
        let mut random = Random::new(0);
        for _ in 0..600 {
            let before = format!("{:?}", world.clone());
            (0..random.whole(1, 12)).for_each(|_| change_at_random(&mut world, &mut random));
            if random.whole(0, 1) == 0 {
                world.roll_back();
                assert_eq!(format!("{:?}", world.clone()), before);
            } else {
                world.commit();
            }
        }
        assert!(world.newest_id() > 100);
    }
}
