//! Hashes and compares worlds, in the same way on every platform and in every release.

use sha2::{Digest, Sha256};

use crate::world::{Body, EntityId, KindId, KindSet, Owner, Slot, Value, World};

/// What a hash covers besides the board, fields, timers, score and random state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Detail {
    pub tick: bool,
    /// Without ids, an entity is known by its place among the others.
    pub ids: bool,
}

/// Takes in the parts of a world.
trait Sink {
    fn number(&mut self, number: u64);
    fn bytes(&mut self, bytes: &[u8]);
    fn kind(&mut self, world: &World, kind: KindId);
    /// One value, entity or timer begins.
    fn tag(&mut self, tag: u8);
}

impl Sink for Vec<u8> {
    /// Seven bits to a byte, so that the usual small numbers hash quickly.
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.push(number as u8);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    fn kind(&mut self, world: &World, kind: KindId) {
        let name = &world.kinds()[kind].name;
        self.number(name.len() as u64);
        self.bytes(name.as_bytes());
    }

    fn tag(&mut self, tag: u8) {
        self.push(tag);
    }
}

/// A quick hash for telling the states of one search apart, and an estimate of their size.
#[derive(Default)]
struct Mixer {
    lanes: [u64; 2],
    size: usize,
}

impl Mixer {
    const WORLD_BYTES: usize = 768;
    const KIND_BYTES: usize = 24;
    const ENTITY_BYTES: usize = 96;
    const VALUE_BYTES: usize = 32;
    /// Text and arrays are allocated apart, and the smallest node of a map has room for 11 entries.
    const BLOCK_BYTES: usize = 64;
    const MAP_BYTES: usize = 640;

    fn key(&self) -> u128 {
        u128::from(self.lanes[0]) << 64 | u128::from(self.lanes[1])
    }
}

impl Sink for Mixer {
    fn number(&mut self, number: u64) {
        const FACTORS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03];
        let mix = |lane: u64, factor: u64| {
            let product = u128::from((lane ^ number).wrapping_add(factor)) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        self.lanes = [mix(self.lanes[0], FACTORS[0]), mix(self.lanes[1], FACTORS[1])];
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.size += bytes.len();
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.number(u64::from_le_bytes(*word)));
        self.number(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }

    fn kind(&mut self, _: &World, kind: KindId) {
        self.number(kind as u64);
    }

    fn tag(&mut self, tag: u8) {
        self.size += match tag {
            b'E' | b'T' => Self::ENTITY_BYTES,
            b'm' => Self::MAP_BYTES,
            b's' | b'a' => Self::BLOCK_BYTES,
            _ => Self::VALUE_BYTES,
        };
        self.number(tag.into());
    }
}

struct Encoder<'a, S> {
    world: &'a World,
    detail: Detail,
    sink: S,
}

impl<S: Sink> Encoder<'_, S> {
    fn number(&mut self, number: u64) {
        self.sink.number(number);
    }

    fn float(&mut self, number: f64) {
        // The bits of a NaN differ between processors.
        self.number(if number.is_nan() { u64::MAX } else { number.to_bits().swap_bytes() });
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.sink.bytes(text.as_bytes());
    }

    fn entity(&mut self, id: EntityId) {
        let world = self.world;
        let place =
            || world.slots().position(|slot| world.entity(slot).id == id).map_or(0, |place| place as u64 + 1);
        self.number(if self.detail.ids { id } else { place() });
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Nothing => self.sink.tag(b'n'),
            Value::Bool(truth) => self.sink.tag(if *truth { b't' } else { b'f' }),
            Value::Int(number) => self.tagged(b'i').number(*number as u64),
            Value::Float(number) => self.tagged(b'd').float(*number),
            Value::Text(text) => self.tagged(b's').text(text),
            Value::Entity(id) => self.tagged(b'e').entity(*id),
            Value::Array(items) => {
                self.tagged(b'a').number(items.len() as u64);
                items.iter().for_each(|item| self.value(item));
            }
            Value::Map(map) => {
                self.tagged(b'm').number(map.len() as u64);
                for (key, item) in map.iter() {
                    self.text(key);
                    self.value(item);
                }
            }
        }
    }

    fn tagged(&mut self, tag: u8) -> &mut Self {
        self.sink.tag(tag);
        self
    }

    fn slot(&mut self, slot: Slot) {
        let (world, entity) = (self.world, self.world.entity(slot));
        self.sink.tag(b'E');
        self.number(if self.detail.ids { entity.id } else { 0 });
        self.sink.kind(world, entity.kind);
        world.body(slot).parts().for_each(|(_, number)| self.float(number));
        entity.fields.iter().for_each(|value| self.value(value));
    }

    fn world(&mut self, mut each_entity: impl FnMut(&mut Self, Slot)) {
        let (world, detail) = (self.world, self.detail);
        let header = &world.header;
        let (board, tick) = (header.board, if detail.tick { header.tick } else { 0 });
        [tick, header.score as u64, board.width as u64, board.height as u64]
            .into_iter()
            .for_each(|number| self.number(number));
        self.text(header.status.name());
        header.random.preview().into_iter().for_each(|number| self.number(number));
        world.slots().for_each(|slot| each_entity(self, slot));
        for kind in (0..world.kinds().len()).filter(|&kind| !world.state(kind).is_empty()) {
            self.tagged(b'S').sink.kind(world, kind);
            world.state(kind).iter().for_each(|value| self.value(value));
        }
        for (ticks_left, timer) in world.timers() {
            self.tagged(b'T').number(ticks_left);
            self.text(&timer.function);
            match timer.owner {
                Owner::Entity(id) => self.tagged(b'e').entity(id),
                Owner::State(kind) => self.tagged(b's').sink.kind(world, kind),
            }
        }
    }
}

pub fn hash(world: &World, detail: Detail) -> u128 {
    let mut encoder = Encoder { world, detail, sink: Vec::with_capacity(128 + 32 * world.population()) };
    encoder.world(Encoder::slot);
    Sha256::digest(&encoder.sink)[..16].iter().fold(0, |hash, &byte| hash << 8 | u128::from(byte))
}

impl Detail {
    /// A quick hash that is never saved, and about how many bytes a copy of the world can hold.
    /// Entities of the `unordered` kinds may change places with each other.
    pub fn key_and_size(self, world: &World, unordered: &KindSet) -> (u128, usize) {
        let fresh = || Encoder { world, detail: self, sink: Mixer::default() };
        let (mut whole, mut sum) = (fresh(), 0u128);
        whole.world(|whole, slot| {
            if !unordered.contains(world.entity(slot).kind) {
                return whole.slot(slot);
            }
            let mut alone = fresh();
            alone.slot(slot);
            whole.sink.size += alone.sink.size;
            sum = sum.wrapping_add(alone.sink.key());
        });
        let fixed = Mixer::WORLD_BYTES + Mixer::KIND_BYTES * world.kinds().len();
        (whole.sink.key().wrapping_add(sum), fixed + whole.sink.size)
    }
}

/// The short hash of a whole state that a replay keeps for each step.
pub fn fingerprint(world: &World) -> u32 {
    (hash(world, Detail { tick: true, ids: true }) >> 96) as u32
}

/// An entity's position, motion and fields, as scripts read them.
pub fn named_fields(world: &World, kind: KindId, body: &Body, values: &[Value]) -> Vec<(String, Value)> {
    let number = |number: f64| {
        if world.board().has_cells() { Value::Int(number as i64) } else { Value::Float(number) }
    };
    let body = body.parts().map(|(name, value)| (name.to_string(), number(value)));
    let names = world.kinds()[kind].fields.iter().map(|field| field.0.to_string());
    body.chain(names.zip(values.iter().cloned())).collect()
}

fn fields_of(world: &World, slot: Slot) -> Vec<(String, Value)> {
    named_fields(world, world.entity(slot).kind, world.body(slot), &world.entity(slot).fields)
}

/// How two runs differ. A field that only one side's script declares is no difference.
pub fn differences(old: &World, new: &World) -> Vec<String> {
    let mut found = Vec::new();
    let mut compare = |what: &dyn Fn() -> String, old: &Value, new: &Value| {
        if !old.is_close_to(new) && old.to_string() != new.to_string() {
            found.push(format!("{} was {old}, and is now {new}", what()));
        }
    };
    compare(&|| "the status".into(), &old.header.status.name().into(), &new.header.status.name().into());
    compare(&|| "the score".into(), &Value::Int(old.header.score), &Value::Int(new.header.score));
    let name = |world: &World, slot: Slot| format!("{} {}", world.kind_of(slot).name, world.entity(slot).id);
    let twin = |world: &World, slot: Slot, other: &World| {
        let same = |&twin: &Slot| {
            other.entity(twin).exists() && other.kind_of(twin).name == world.kind_of(slot).name
        };
        other.find(world.entity(slot).id, slot).filter(same)
    };
    for (slot, other) in old.slots().filter_map(|slot| Some((slot, twin(old, slot, new)?))) {
        if old.body(slot) == new.body(other) && old.entity(slot).fields == new.entity(other).fields {
            continue;
        }
        let theirs = fields_of(new, other);
        for (field, value) in fields_of(old, slot) {
            if let Some((_, changed)) = theirs.iter().find(|(name, _)| *name == field) {
                compare(&|| format!("`{field}` of {}", name(old, slot)), &value, changed);
            }
        }
    }
    for (kind, spec) in old.kinds().iter().enumerate().filter(|(kind, _)| !old.state(*kind).is_empty()) {
        let Some(other) = new.kinds().iter().position(|other| other.name == spec.name) else { continue };
        for ((field, _), value) in spec.fields.iter().zip(old.state(kind)) {
            if let Some(changed) =
                new.kinds()[other].field(field).and_then(|index| new.state(other).get(index))
            {
                compare(&|| format!("`{field}` of {}", spec.name), value, changed);
            }
        }
    }
    found.extend(
        old.slots()
            .filter(|&slot| twin(old, slot, new).is_none())
            .map(|slot| format!("{} was there, and now is not", name(old, slot))),
    );
    found.extend(
        new.slots()
            .filter(|&slot| twin(new, slot, old).is_none())
            .map(|slot| format!("{} was not there, and now is", name(new, slot))),
    );
    found
}
