//! The state of a run as `--json` prints it.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Sim;
use crate::world::{Slot, World};

const FORMAT: u32 = 1;

struct EntityJson<'a>(&'a World, Slot);

impl Serialize for EntityJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(world, slot) = *self;
        let (entity, kind, body) = (world.entity(slot), world.kind_of(slot), world.body(slot));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &entity.id)?;
        map.serialize_entry("kind", &*kind.name)?;
        map.serialize_entry("role", &kind.role.as_deref())?;
        for (index, (name, number)) in body.parts().enumerate() {
            if !world.board().has_cells() {
                map.serialize_entry(name, &number)?;
            } else if index < 2 || number != 0.0 {
                map.serialize_entry(name, &(number as i64))?;
            }
        }
        for ((name, _), value) in kind.fields.iter().zip(&entity.fields) {
            map.serialize_entry(&**name, &value.to_json())?;
        }
        map.end()
    }
}

/// Entities are written one at a time, so a large board needs no second copy in memory.
impl Serialize for Sim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let world = self.world();
        let header = &world.header;
        let scripts = world
            .kinds()
            .iter()
            .enumerate()
            .filter(|(_, kind)| !kind.has_entities && !kind.fields.is_empty());
        let state: serde_json::Value = scripts
            .map(|(id, kind)| {
                let fields = kind
                    .fields
                    .iter()
                    .zip(world.state(id))
                    .map(|((name, _), value)| (name.to_string(), value.to_json()));
                (kind.name.to_string(), fields.collect::<serde_json::Value>())
            })
            .collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("game", &self.program.game)?;
        map.serialize_entry("tick", &header.tick)?;
        map.serialize_entry("score", &header.score)?;
        map.serialize_entry("status", header.status.name())?;
        if let Some(ending) = &header.ending {
            map.serialize_entry("ending", &**ending)?;
        }
        map.serialize_entry(
            "board",
            &serde_json::json!({ "width": header.board.width, "height": header.board.height }),
        )?;
        map.serialize_entry("state", &state)?;
        map.serialize_entry(
            "entities",
            &world.slots().map(|slot| EntityJson(&world, slot)).collect::<Vec<_>>(),
        )?;
        map.end()
    }
}
