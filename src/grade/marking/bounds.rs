//! What a generator's boards have in common, so that a shrunk one is still such a board. Nothing else
//! says that a size is never 0, or that a place has two numbers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::sim::trial::Call;
use crate::world::Value;

/// The least and the most that was seen at each place in a call: of numbers, and of arrays' lengths.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bounds(BTreeMap<String, (f64, f64)>);

fn measure(value: &Value, place: &mut String, tell: &mut dyn FnMut(&str, f64)) {
    let start = place.len();
    match value {
        Value::Array(items) => {
            place.push('#');
            tell(place, items.len() as f64);
            items.iter().for_each(|item| measure(item, place, tell));
        }
        Value::Map(map) => {
            for (key, item) in map.iter() {
                place.extend([".", key]);
                measure(item, place, tell);
                place.truncate(start);
            }
        }
        _ => {
            place.push('=');
            value.number().into_iter().for_each(|number| tell(place, number));
        }
    }
    place.truncate(start);
}

fn measure_call(call: &Call, tell: &mut dyn FnMut(&str, f64)) {
    for (index, argument) in call.args.iter().enumerate() {
        measure(argument, &mut format!("{} {index}", call.name), tell);
    }
}

impl Bounds {
    pub fn of(calls: impl Iterator<Item = Call>) -> Self {
        let mut ranges: BTreeMap<String, (f64, f64)> = BTreeMap::new();
        for call in calls {
            measure_call(&call, &mut |place, size| match ranges.get_mut(place) {
                Some(range) => *range = (range.0.min(size), range.1.max(size)),
                None => drop(ranges.insert(place.to_string(), (size, size))),
            });
        }
        Self(ranges)
    }

    pub fn allow(&self, calls: &[Call]) -> bool {
        let mut is_within = true;
        for call in calls {
            measure_call(call, &mut |place, size| {
                is_within &= self.0.get(place).is_some_and(|(least, most)| (*least..=*most).contains(&size));
            });
        }
        is_within
    }
}
