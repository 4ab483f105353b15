//! Ends a step: keeps its changes, or takes them back.

use super::store::Presence;
use super::timers::Due;
use super::{Body, Edit, Header, KindId, Scalar, Slot, Spot, Timer, Trail, Value, World};

/// What to put back in order to undo one change.
#[derive(Debug)]
pub(super) enum Change {
    /// Every body, as kept in `Journal::bodies`.
    Bodies,
    Field(Slot, usize, Value),
    State(KindId, usize, Value),
    /// An item inside a field of an entity, or with the flag of a state.
    Item(bool, usize, usize, Box<(Vec<Spot>, Edit)>),
    Presence(Slot, Presence),
    Timer(Due, Option<Timer>),
}

/// A scalar that was replaced inside a field.
#[derive(Debug, Clone, Copy)]
struct Inner {
    is_state: bool,
    owner: u32,
    field: u32,
    /// How many of the journal's `changes` came before it.
    after: u32,
    trail: Trail,
    old: Scalar,
}

#[derive(Debug)]
pub(super) struct Journal {
    header: Header,
    /// Slots from here on were added in this step, and are simply cut off to undo it.
    first_new: Slot,
    changes: Vec<Change>,
    inner: Vec<Inner>,
    /// The first changes to single bodies and to fields that held scalars, which are the commonest.
    /// Nothing in `changes` about the same place is older, so these are undone last.
    single_bodies: Vec<(Slot, Body)>,
    scalars: Vec<(u32, u32, Scalar)>,
    bodies: Vec<Body>,
    has_all_bodies: bool,
    /// For each kind, what an entity's `saved` is for an entity.
    saved_states: Vec<u32>,
    /// Bytes that edits have paid for.
    credit: usize,
}

/// Bytes of a field that are copied in the time that it takes to note an edit, to note a scalar, and to begin a copy.
const EDIT_BYTES: usize = 1024;
const SCALAR_BYTES: usize = 16;
const COPY_BYTES: usize = 256;
/// Past this many, the room that notes take matters more than the time of a copy.
const MANY_SCALARS: usize = 16_384;

/// In `saved`, the bit for an entity's body.
const BODY: u32 = 1 << 31;

/// In `saved`, the bit for a field, if it has one.
#[inline(always)]
fn bit(field: usize) -> u32 {
    if field < 31 { 1 << field } else { 0 }
}

impl Journal {
    pub fn new(header: &Header, first_new: Slot) -> Self {
        Self {
            header: header.clone(),
            first_new,
            changes: Vec::new(),
            inner: Vec::new(),
            single_bodies: Vec::new(),
            scalars: Vec::new(),
            bodies: Vec::new(),
            has_all_bodies: false,
            saved_states: Vec::new(),
            credit: 0,
        }
    }

    pub fn note(&mut self, change: Change) {
        self.changes.push(change);
    }

    /// Notes a change, unless the value before it is saved already. `saved` has a bit for each of
    /// the first fields. For the rest, it skips a repeat of the last change.
    #[inline(always)]
    fn note_once(&mut self, saved: &mut u32, field: usize, change: Change) {
        let repeats = || match (self.changes.last(), &change) {
            (Some(Change::Field(a, b, _)), Change::Field(c, d, _))
            | (Some(Change::State(a, b, _)), Change::State(c, d, _)) => (a, b) == (c, d),
            _ => false,
        };
        let is_last = || self.inner.last().is_none_or(|inner| (inner.after as usize) < self.changes.len());
        if *saved & bit(field) == 0 && (bit(field) != 0 || !(repeats() && is_last())) {
            *saved |= bit(field);
            self.changes.push(change);
        }
    }

    #[inline]
    pub fn note_body(&mut self, slot: Slot, saved: &mut u32, old: &Body) {
        if *saved & BODY == 0 && slot < self.first_new && !self.has_all_bodies {
            *saved |= BODY;
            self.single_bodies.push((slot, *old));
        }
    }

    #[inline]
    pub fn note_field(&mut self, slot: Slot, saved: &mut u32, field: usize, old: Value) {
        if slot < self.first_new {
            self.note_once(saved, field, Change::Field(slot, field, old));
        }
    }

    #[inline]
    pub fn note_state(&mut self, kind: KindId, field: usize, old: Value) {
        if self.saved_states.len() <= kind {
            self.saved_states.resize(kind + 1, 0);
        } else if self.saved_states[kind] & bit(field) != 0 {
            return;
        }
        let mut saved = self.saved_states[kind];
        self.note_once(&mut saved, field, Change::State(kind, field, old));
        self.saved_states[kind] = saved;
    }

    /// Whether it is cheaper by now to keep a whole field than to note each edit of it.
    #[inline(always)]
    fn can_afford(&mut self, field: usize, value: &Value, paid: usize) -> bool {
        self.credit += paid;
        let left = self.credit.checked_sub(COPY_BYTES + value.size().bytes).filter(|_| bit(field) != 0);
        left.map(|left| self.credit = left).is_some()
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
    /// A field of an entity, or if `is_state` of a kind, and whether a change inside it has to be noted.
    #[inline(always)]
    fn field_mut(
        &mut self,
        is_state: bool,
        owner: usize,
        field: usize,
    ) -> (&mut Value, Option<&mut Journal>) {
        let (saved, fields) = match is_state {
            true => (self.journal.saved_states.get(owner).copied().unwrap_or(0), &mut self.states[owner]),
            false => (self.entities[owner].saved, &mut self.entities[owner].fields),
        };
        let is_saved = saved & bit(field) != 0 || (!is_state && owner >= self.journal.first_new);
        (&mut fields[field], (!is_saved).then_some(&mut self.journal))
    }

    #[inline(never)]
    fn save_whole(&mut self, is_state: bool, owner: usize, field: usize) {
        let old = self.field_mut(is_state, owner, field).0.clone();
        match is_state {
            true => self.journal.note_state(owner, field, old),
            false => self.journal.note_field(owner, &mut self.entities[owner].saved, field, old),
        }
    }

    /// Replaces a scalar inside a field. `find` walks to it, and fills the trail if it gets one.
    /// `change` gives the old scalar, unless it stayed the same.
    /// Returns `None`, having changed nothing, if either function does.
    #[inline(always)]
    pub fn edit_scalar(
        &mut self,
        (is_state, owner, field): (bool, usize, usize),
        find: impl for<'a> FnOnce(&'a mut Value, Option<&mut Trail>) -> Option<&'a mut Value>,
        change: impl FnOnce(&mut Value) -> Option<Option<Scalar>>,
    ) -> Option<()> {
        let (whole, journal) = self.field_mut(is_state, owner, field);
        let mut trail = Trail::START;
        let place = find(whole, journal.is_some().then_some(&mut trail))?;
        let Some(old) = change(place)? else { return Some(()) };
        if let Some(journal) = journal {
            let after = journal.changes.len() as u32;
            journal.inner.push(Inner {
                is_state,
                owner: owner as u32,
                field: field as u32,
                after,
                trail,
                old,
            });
            let paid = if journal.inner.len() < MANY_SCALARS { SCALAR_BYTES } else { EDIT_BYTES };
            if journal.can_afford(field, whole, paid) {
                self.save_whole(is_state, owner, field);
            }
        }
        Some(())
    }

    /// Replaces a scalar in a field from which nothing follows: it is no `life`, and no box's side.
    #[inline(always)]
    pub fn set_scalar(&mut self, slot: Slot, field: usize, old: Scalar, new: Scalar) {
        let entity = &mut self.entities[slot];
        if bit(field) == 0 {
            return self.set_field(slot, field, new.into());
        } else if entity.saved & bit(field) == 0 && slot < self.journal.first_new {
            entity.saved |= bit(field);
            self.journal.scalars.push((slot as u32, field as u32, old));
        }
        entity.fields[field].put_scalar(new);
    }

    /// Changes one item inside a field of an entity, or if `is_state` of a kind. The path must fit.
    pub fn edit(&mut self, is_state: bool, owner: usize, field: usize, path: &[Spot], edit: Edit) {
        let (value, journal) = self.field_mut(is_state, owner, field);
        let undo = value.edit(path, edit);
        if let Some(journal) = journal {
            journal.note(Change::Item(is_state, owner, field, Box::new((path.to_vec(), undo))));
            if journal.can_afford(field, value, EDIT_BYTES) {
                self.save_whole(is_state, owner, field);
            }
        }
    }

    /// Keeps every change since the last commit. Removed entities stop being readable.
    pub fn commit(&mut self) {
        self.forget_motion();
        self.journal.saved_states.clear();
        self.journal.credit = 0;
        self.journal.inner.clear();
        self.journal.scalars.drain(..).for_each(|(slot, ..)| self.entities[slot as Slot].saved = 0);
        self.journal.single_bodies.drain(..).for_each(|(slot, _)| self.entities[slot].saved = 0);
        for change in self.journal.changes.drain(..) {
            if let Change::Field(slot, ..) = change {
                self.entities[slot].saved = 0;
            } else if let Change::Presence(slot, _) = change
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
        let Journal { changes, inner, single_bodies, scalars, first_new, .. } = &self.journal;
        changes.len() + inner.len() + single_bodies.len() + scalars.len() > 0
            || self.entities.len() > *first_new
    }

    /// Puts back the scalars inside fields that are newer than the last of the `changes`, and takes that out.
    fn undo_to_last_change(&mut self) -> Option<Change> {
        let count = self.journal.changes.len();
        while let Some(inner) = self.journal.inner.pop_if(|inner| inner.after as usize == count) {
            let (whole, _) = self.field_mut(inner.is_state, inner.owner as usize, inner.field as usize);
            whole.item_on(inner.trail).put_scalar(inner.old);
        }
        self.journal.changes.pop()
    }

    /// Takes back every change since the last commit.
    pub fn roll_back(&mut self) {
        self.forget_motion();
        let first_new = self.journal.first_new;
        if self.journal.has_all_bodies || self.entities.len() > first_new {
            self.cells.take();
        }
        self.journal.saved_states.clear();
        while let Some(change) = self.undo_to_last_change() {
            if let Change::Field(slot, ..) = change {
                self.entities[slot].saved = 0;
            }
            match change {
                Change::Bodies => self.bodies[..first_new].copy_from_slice(&self.journal.bodies[..first_new]),
                Change::Field(slot, field, value) => self.entities[slot].fields[field] = value,
                Change::State(kind, field, value) => self.states[kind][field] = value,
                Change::Item(is_state, owner, field, undo) => {
                    self.field_mut(is_state, owner, field).0.edit(&undo.0, undo.1);
                }
                Change::Presence(slot, presence) => self.put_presence(slot, presence),
                Change::Timer(due, Some(timer)) => drop(self.timers.insert(due, timer)),
                Change::Timer(due, None) => drop(self.timers.remove(&due)),
            }
        }
        while let Some((slot, body)) = self.journal.single_bodies.pop() {
            self.entities[slot].saved = 0;
            self.put_back_body(slot, body);
        }
        for (slot, field, scalar) in self.journal.scalars.drain(..) {
            let entity = &mut self.entities[slot as Slot];
            (entity.saved, entity.fields[field as usize]) = (0, scalar.into());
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
mod tests;
