//! What the world knows of a script, and how a world moves over to changed scripts.

use std::sync::Arc;

use super::{Owner, Value, World};

/// A place in the world's list of kinds.
pub type KindId = usize;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Edge {
    #[default]
    Ignore,
    Wrap,
    Bounce,
    Remove,
}

#[derive(Debug, Clone, Default)]
pub struct Kind {
    pub name: Arc<str>,
    pub role: Option<Arc<str>>,
    /// False for a script whose fields are state for the whole run.
    pub has_entities: bool,
    /// Each field's name and first value.
    pub fields: Vec<(Arc<str>, Value)>,
    pub edge: Edge,
    /// The field that must stay above 0 for an entity to be found by queries.
    pub life: Option<usize>,
    /// For a box, the fields that hold its width and height.
    pub sides: Option<[usize; 2]>,
}

impl Kind {
    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| *field.0 == *name)
    }

    pub fn first_values(&self) -> Box<[Value]> {
        self.fields.iter().map(|field| field.1.clone()).collect()
    }

    pub(super) fn first_state(&self) -> Box<[Value]> {
        if self.has_entities { Box::default() } else { self.first_values() }
    }

    /// The values of `old`'s fields, rearranged for this kind.
    fn carry_over(&self, old: &Kind, values: &[Value]) -> Box<[Value]> {
        let kept = |name: &str| old.field(name).and_then(|index| values.get(index));
        self.fields.iter().map(|(name, first)| kept(name).unwrap_or(first).clone()).collect()
    }
}

/// Some of the world's kinds, such as all those of one role.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KindSet {
    /// The kind that `members` starts with.
    first: KindId,
    members: Box<[bool]>,
}

impl KindSet {
    pub fn only(kind: KindId) -> Self {
        Self { first: kind, members: [true].into() }
    }

    #[inline]
    pub fn contains(&self, kind: KindId) -> bool {
        self.members.get(kind.wrapping_sub(self.first)) == Some(&true)
    }

    /// The sum of its members' counts, of which there is one for each of the world's kinds.
    #[inline]
    pub fn sum(&self, counts: &[usize]) -> usize {
        let mut sum = 0;
        for (index, &is_member) in self.members.iter().enumerate() {
            sum += if is_member { counts[self.first + index] } else { 0 };
        }
        sum
    }
}

impl FromIterator<bool> for KindSet {
    fn from_iter<I: IntoIterator<Item = bool>>(members: I) -> Self {
        Self { first: 0, members: members.into_iter().collect() }
    }
}

impl World {
    /// This world under other scripts. Kinds and fields match by name; the rest is dropped.
    pub fn under(&self, kinds: Arc<[Kind]>) -> World {
        let same = |old: &Kind| {
            kinds.iter().position(|new| new.name == old.name && new.has_entities == old.has_entities)
        };
        let renamed: Vec<Option<KindId>> = self.kinds.iter().map(same).collect();
        let mut world = World::new(kinds.clone(), self.board(), 0);
        for slot in self.slots() {
            let entity = self.entity(slot);
            if let Some(kind) = renamed[entity.kind] {
                let fields = kinds[kind].carry_over(&self.kinds[entity.kind], &entity.fields);
                world.push(entity.id, kind, self.bodies[slot], fields);
            }
        }
        for (old, new) in renamed.iter().enumerate() {
            if let Some(new) = new.filter(|&new| !kinds[new].has_entities) {
                world.states[new] = kinds[new].carry_over(&self.kinds[old], &self.states[old]);
            }
        }
        for (due, timer) in &self.timers {
            let owner = match timer.owner {
                Owner::State(kind) => renamed[kind].map(Owner::State),
                entity => Some(entity),
            };
            world.timers.extend(owner.map(|owner| (*due, super::Timer { owner, ..timer.clone() })));
        }
        world.header = self.header.clone();
        world.commit();
        world
    }
}
