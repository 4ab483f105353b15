//! What a player can see at one moment of a trial, in a form that two runs can be compared by.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Scene, Sim};
use crate::base::Ordered;
use crate::base::color::{self, Color};
use crate::script::Look;
use crate::world::{KindId, SharedMap, Value};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sight {
    /// A hash of the state that it is of, if that is all it depends on.
    pub(super) state: Option<u64>,
    observed: Plain,
    score: i64,
    outcome: Cow<'static, str>,
    /// In the order of their kinds and places, because the order in which they came cannot be seen.
    things: Vec<Thing>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Thing {
    kind: Arc<str>,
    x: f64,
    y: f64,
    /// For each of `LOOK_KEYS`, how it is drawn and whether its `look()` changed that. It is empty if
    /// it has no such hook, or if that does not count.
    look: Vec<(Plain, bool)>,
}

const LOOK_KEYS: [&str; 5] = ["color", "background", "glyph", "label", "angle"];

/// A value that goes to another process as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "serde_json::Value", into = "serde_json::Value")]
pub struct Plain(pub Value);

impl From<Plain> for serde_json::Value {
    fn from(plain: Plain) -> Self {
        plain.0.to_json()
    }
}

impl From<serde_json::Value> for Plain {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        Self(match json {
            Json::Null => Value::Nothing,
            Json::Bool(truth) => Value::Bool(truth),
            Json::Number(n) => n.as_i64().map_or_else(|| Value::Float(n.as_f64().unwrap_or(0.0)), Value::Int),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Value::Array(items.into_iter().map(|item| Self::from(item).0).collect()),
            Json::Object(map) => Value::Map(SharedMap::new(
                map.into_iter().map(|(key, item)| (key, Self::from(item).0)).collect(),
            )),
        })
    }
}

/// Whether a test could state it. An entity or an endless number cannot be written down.
pub fn is_plain(value: &Value) -> bool {
    match value {
        Value::Entity(_) => false,
        Value::Float(number) => number.is_finite(),
        Value::Array(items) => items.iter().all(is_plain),
        Value::Map(map) => map.values().all(is_plain),
        _ => true,
    }
}

/// An `expect` that holds for one sight, and what another has in its place.
pub struct Expectation {
    /// `None` for what was observed.
    pub code: Option<String>,
    pub wanted: Value,
    pub actual: Value,
}

fn look_parts(look: &Look) -> [Value; 5] {
    let color = |color: Color| match color::NAMED.iter().find(|named| named.2 == color) {
        Some(named) => Value::from(named.0),
        None => color.hex().as_str().into(),
    };
    [
        color(look.color),
        look.background.map(color).unwrap_or_default(),
        look.glyph.to_string().as_str().into(),
        look.label.as_deref().map(Value::from).unwrap_or_default(),
        Value::Float(look.angle),
    ]
}

impl Thing {
    fn is_at(&self, other: &Self) -> bool {
        self.kind == other.kind && (self.x - other.x).abs() <= 1e-9 && (self.y - other.y).abs() <= 1e-9
    }

    /// What its `look()` gives for one key.
    fn look_part(&self, index: usize) -> Value {
        self.look.get(index).filter(|part| part.1).map(|part| part.0.0.clone()).unwrap_or_default()
    }

    /// The first key that is drawn differently. What neither script changes is each writer's own choice.
    fn odd_look(&self, other: &Self) -> Option<usize> {
        (0..LOOK_KEYS.len()).find(|&index| match (self.look.get(index), other.look.get(index)) {
            (Some(own), Some(other)) => (own.1 || other.1) && !own.0.0.is_close_to(&other.0.0),
            (own, other) => own.or(other).is_some_and(|part| part.1),
        })
    }

    fn is_like(&self, other: &Self) -> bool {
        self.is_at(other) && self.odd_look(other).is_none()
    }

    /// Code for the entities of its kind in its place.
    fn query(&self) -> String {
        let near = |axis: &str, at: f64| match at.fract() == 0.0 {
            true => format!("it.{axis} == {at}"),
            false => format!("abs(it.{axis} - {at:?}) < 1e-6"),
        };
        format!(
            "all({}).filter(|it| {} && {})",
            Value::from(&*self.kind),
            near("x", self.x),
            near("y", self.y)
        )
    }
}

impl Sight {
    pub(super) fn of(observed: Value, state: Option<u64>) -> Self {
        Self { state, observed: Plain(observed), score: 0, outcome: "".into(), things: Vec::new() }
    }

    /// `drawn` is the board's scene, and the kind whose looks count.
    pub(super) fn with_board(self, sim: &Sim, drawn: Option<(&Scene, KindId)>) -> Self {
        let world = sim.world();
        let thing = |slot| {
            let (entity, body) = (world.entity(slot), world.body(slot));
            let look = drawn.filter(|drawn| drawn.1 == entity.kind).and_then(|(scene, kind)| {
                let figure = &scene.figures
                    [scene.figures.binary_search_by_key(&entity.id, |figure| figure.id).ok()?];
                let (own, drawn) = (look_parts(&sim.catalog().scripts[kind].look), look_parts(&figure.look));
                let part = |(own, drawn): (&Value, &Value)| (Plain(drawn.clone()), own != drawn);
                Some(own.iter().zip(&drawn).map(part).collect())
            });
            Thing {
                kind: world.kind_of(slot).name.clone(),
                x: body.x,
                y: body.y,
                look: look.unwrap_or_default(),
            }
        };
        let mut things: Vec<Thing> = world.slots().map(thing).collect();
        things.order_by(|a, b| a.kind.cmp(&b.kind).then(a.x.total_cmp(&b.x)).then(a.y.total_cmp(&b.y)));
        Self { score: world.header.score, outcome: world.header.status.name().into(), things, ..self }
    }

    pub fn observed(&self) -> &Value {
        &self.observed.0
    }

    pub fn is_plain(&self) -> bool {
        is_plain(&self.observed.0)
    }

    /// The first way in which another sight is not this one.
    pub fn unmet_by(&self, other: &Self) -> Option<Expectation> {
        let unmet =
            |code: &str, wanted, actual| Some(Expectation { code: Some(code.to_string()), wanted, actual });
        if std::ptr::eq(self, other) {
            None
        } else if !self.observed.0.is_close_to(&other.observed.0) {
            Some(Expectation {
                code: None,
                wanted: self.observed.0.clone(),
                actual: other.observed.0.clone(),
            })
        } else if self.score != other.score {
            unmet("score()", Value::Int(self.score), Value::Int(other.score))
        } else if self.outcome != other.outcome {
            unmet("outcome()", Value::from(&*self.outcome), Value::from(&*other.outcome))
        } else {
            self.unmet_by_things(other)
        }
    }

    fn unmet_by_things(&self, other: &Self) -> Option<Expectation> {
        let same =
            self.things.iter().zip(&other.things).take_while(|(own, other)| own.is_like(other)).count();
        // Rounding may have sorted them differently, so the rest are paired off.
        let mut extra: Vec<&Thing> = other.things[same..].iter().collect();
        let missing = self.things[same..].iter().find(|own| {
            extra.iter().position(|other| own.is_like(other)).map(|at| extra.remove(at)).is_none()
        });
        let odd = missing.or(extra.first().copied())?;
        let count =
            |sight: &Self| Value::Int(sight.things.iter().filter(|thing| thing.is_at(odd)).count() as i64);
        let rival = extra.iter().find(|other| other.is_at(odd) && !other.is_like(odd));
        let key = rival.and_then(|rival| {
            let index = odd.odd_look(rival)?;
            Some((LOOK_KEYS[index], odd.look_part(index), rival.look_part(index)))
        });
        Some(match key.filter(|_| count(self) == count(other)) {
            Some((key, wanted, actual)) => {
                let code = format!("trigger({}[0], \"look\", [])?.{key}", odd.query());
                Expectation { code: Some(code), wanted, actual }
            }
            None => Expectation {
                code: Some(format!("{}.len()", odd.query())),
                wanted: count(self),
                actual: count(other),
            },
        })
    }
}
