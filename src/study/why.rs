//! An entity's history, worked out by running again with one entity traced.
//! Ordinary play keeps no history, and pays nothing for this.

use std::collections::BTreeMap;

use crate::base::text::printable;
use crate::base::{Outcome, Problem};
use crate::script::{Site, Tracer};
use crate::sim::{Event, Step, Timeline, named_fields};
use crate::world::{Body, EntityId, Value, World};

#[derive(Debug, Clone, PartialEq)]
pub enum What {
    Added,
    Removed,
    /// Each field with its old and new value.
    Set(Vec<(String, Value, Value)>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// The first and last tick. A run of like changes in tick after tick is told as one.
    pub ticks: (u64, u64),
    pub what: What,
    /// The file and line that made it.
    pub site: Option<(String, usize)>,
    /// The command or the host's verb that it was part of.
    pub cause: Option<String>,
}

pub struct History {
    pub id: EntityId,
    pub kind: String,
    /// As they are now, or were when it went.
    pub fields: Vec<(String, Value)>,
    pub exists: bool,
    pub changes: Vec<Change>,
}

type State = Option<(String, Vec<(String, Value)>)>;

pub fn history(timeline: &Timeline, id: EntityId) -> Outcome<History> {
    let mut history =
        History { id, kind: String::new(), fields: Vec::new(), exists: false, changes: Vec::new() };
    let tracer = Tracer::start(id);
    let (mut sim, events) = timeline.run_before(id)?;
    for event in std::iter::once(None).chain(events.map(Some)) {
        event.map(|event| sim.apply(event)).transpose()?;
        let world = sim.world();
        for (site, state) in tracer.take() {
            let cause = match (event, &site) {
                (None, None) => Some("the level".to_string()),
                (Some(Event::Reload(_)), _) => Some("a reload".to_string()),
                (Some(Event::Step(Step::Command(command))), _) => Some(command.clone()),
                (_, site) => site.as_ref().and_then(bulk_verb),
            };
            let state = state.map(|(kind, body, values)| {
                (world.kinds()[kind].name.to_string(), named_fields(&world, kind, &body, &values))
            });
            history.observe(state, sim.tick(), site.map(|site| (site.file.name.clone(), site.line)), cause);
        }
    }
    if history.changes.is_empty() {
        let fix = format!("the ids so far go from 1 to {}", sim.world().newest_id());
        return Err(Problem::input(format!("this run has no entity {id}")).fix(fix));
    }
    Ok(history)
}

/// The function that made a change, unless the change itself already says it.
fn bulk_verb(site: &Site) -> Option<String> {
    Some(site.function.clone())
        .filter(|name| !name.contains('$') && !["add", "remove"].contains(&name.as_str()))
}

/// A line for each entity that lasted to the end of any step.
pub fn cast(timeline: &Timeline) -> Outcome<Vec<(EntityId, String)>> {
    let (mut sim, events) = timeline.run_before(0)?;
    let mut lines: BTreeMap<EntityId, String> = BTreeMap::new();
    for event in std::iter::once(None).chain(events.map(Some)) {
        event.map(|event| sim.apply(event)).transpose()?;
        let world = sim.world();
        let known = lines.last_key_value().map_or(0, |last| *last.0);
        for slot in world.slots().filter(|&slot| world.entity(slot).id > known) {
            let (body, kind) = (world.body(slot), &world.kind_of(slot).name);
            lines.insert(
                world.entity(slot).id,
                format!("{kind}, first at {} {} in tick {}", body.x.round(), body.y.round(), sim.tick()),
            );
        }
    }
    let line = |(id, line): (EntityId, String)| {
        (id, format!("{id}: {line}{}", if sim.world().find(id, 0).is_some() { "" } else { ", gone" }))
    };
    Ok(lines.into_iter().map(line).collect())
}

fn short(value: &Value) -> String {
    match value {
        Value::Float(number) if number.abs() < 1e12 => ((number * 1000.0).round() / 1000.0 + 0.0).to_string(),
        _ => {
            let text = printable(&value.to_string());
            if text.chars().count() > 60 { text.chars().take(59).chain(['…']).collect() } else { text }
        }
    }
}

impl Change {
    pub fn when(&self) -> String {
        match self.ticks {
            (first, last) if first == last => format!("tick {first}"),
            (first, last) => format!("ticks {first}-{last}"),
        }
    }
}

impl What {
    pub fn words(&self) -> String {
        let set =
            |(name, old, new): &(String, Value, Value)| format!("{name} {} -> {}", short(old), short(new));
        match self {
            Self::Added => "added".to_string(),
            Self::Removed => "removed".to_string(),
            Self::Set(fields) => fields.iter().map(set).collect::<Vec<_>>().join(", "),
        }
    }
}

/// The entity that a click at a point means.
pub fn entity_near(world: &World, (x, y): (f64, f64)) -> Option<EntityId> {
    cheapest(world, &|body| Some(libm::hypot(body.x - x, body.y - y) - body.radius / 2.0))
}

/// The entity with the lowest cost, among those that have one.
pub fn cheapest(world: &World, cost: &dyn Fn(&Body) -> Option<f64>) -> Option<EntityId> {
    let costs = world.slots().filter_map(|slot| Some((cost(world.body(slot))?, world.entity(slot).id)));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

impl History {
    /// Notes how the entity differs from when it was last seen.
    fn observe(&mut self, state: State, tick: u64, site: Option<(String, usize)>, cause: Option<String>) {
        let what = match (std::mem::replace(&mut self.exists, state.is_some()), state) {
            (false, None) => return,
            (true, None) => What::Removed,
            (false, Some(state)) => {
                (self.kind, self.fields) = state;
                What::Added
            }
            (true, Some((_, fields))) => {
                let old = std::mem::replace(&mut self.fields, fields);
                let changed = |(name, new): &(String, Value)| {
                    let (_, old) = old.iter().find(|(known, old)| {
                        known == name && old != new && old.to_string() != new.to_string()
                    })?;
                    Some((name.clone(), old.clone(), new.clone()))
                };
                What::Set(self.fields.iter().filter_map(changed).collect())
            }
        };
        if what != What::Set(Vec::new()) {
            self.add(Change { ticks: (tick, tick), what, site, cause });
        }
    }

    fn add(&mut self, change: Change) {
        // The changes that the tick before ended with are looked at, so that two lines can both run on.
        let recent =
            self.changes.iter_mut().rev().take_while(|earlier| earlier.ticks.1 + 1 >= change.ticks.0).take(8);
        for earlier in recent {
            let (What::Set(old), What::Set(new)) = (&mut earlier.what, &change.what) else { continue };
            let runs_on = old.len() == new.len()
                && old.iter().zip(new).all(|(old, new)| old.0 == new.0 && old.2 == new.1);
            let is_motion = new.iter().all(|(_, _, value)| matches!(value, Value::Float(_)))
                || new.iter().all(|(name, ..)| name == "x" || name == "y");
            if runs_on
                && is_motion
                && earlier.ticks.1 + 1 == change.ticks.0
                && (&earlier.site, &earlier.cause) == (&change.site, &change.cause)
            {
                old.iter_mut().zip(new).for_each(|(old, new)| old.2 = new.2.clone());
                earlier.ticks.1 = change.ticks.1;
                return;
            }
        }
        self.changes.push(change);
    }

    pub fn heading(&self) -> String {
        format!("{} {}{}", self.kind, self.id, if self.exists { "" } else { " (gone)" })
    }

    pub fn fields_line(&self) -> String {
        let is_idle = |(name, value): &&(String, Value)| {
            ["dx", "dy", "radius"].contains(&name.as_str()) && *value == Value::Int(0)
        };
        self.fields
            .iter()
            .filter(|field| !is_idle(field))
            .map(|(name, value)| format!("{name} {}", short(value)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn lines(&self) -> Vec<String> {
        let line = |change: &Change| {
            let site = change
                .site
                .iter()
                .map(|(file, line)| format!("{}:{line}", file.rsplit(['/', '\\']).next().unwrap_or(file)));
            let parts: Vec<String> = [change.when(), change.what.words()]
                .into_iter()
                .chain(site)
                .chain(change.cause.iter().map(|cause| format!("({cause})")))
                .collect();
            printable(&parts.join("  "))
        };
        self.changes.iter().map(line).collect()
    }

    pub fn to_json(&self) -> serde_json::Value {
        let change = |change: &Change| {
            let (event, fields) = match &change.what {
                What::Added => ("added", &[][..]),
                What::Removed => ("removed", &[][..]),
                What::Set(fields) => ("changed", &fields[..]),
            };
            let fields: serde_json::Value = fields
                .iter()
                .map(|(name, old, new)| {
                    (name.clone(), serde_json::json!({ "from": old.to_json(), "to": new.to_json() }))
                })
                .collect();
            serde_json::json!({
                "tick": change.ticks.0,
                "last_tick": change.ticks.1,
                "event": event,
                "fields": fields,
                "file": change.site.as_ref().map(|site| &site.0),
                "line": change.site.as_ref().map(|site| site.1),
                "cause": change.cause,
            })
        };
        serde_json::json!({
            "format": 1,
            "id": self.id,
            "kind": self.kind,
            "exists": self.exists,
            "fields": self.fields.iter().map(|(name, value)| (name.clone(), value.to_json())).collect::<serde_json::Value>(),
            "history": self.changes.iter().map(change).collect::<Vec<_>>(),
        })
    }
}
