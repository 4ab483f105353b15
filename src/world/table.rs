//! A map from text, read in the order of its keys. Maps with the same keys share one list of them.

use std::cell::Cell;
use std::sync::OnceLock;

use triomphe::Arc;

use super::{Key, Short};

/// Up to this many keys are simply searched.
const FEW: usize = 8;
const VACANT: u32 = u32::MAX;

#[derive(Default)]
struct Keys {
    list: Vec<Key>,
    /// Places in `list`, by hash with linear probing. At least half of it is vacant.
    index: Vec<u32>,
    sorted: OnceLock<Box<[(String, usize)]>>,
}

impl Clone for Keys {
    fn clone(&self) -> Self {
        Self { list: self.list.clone(), index: self.index.clone(), sorted: OnceLock::new() }
    }
}

impl Keys {
    /// Where in the index a key is, or would go.
    #[inline(always)]
    fn probe_for(&self, hash: usize, is_it: impl Fn(&Key) -> bool) -> usize {
        let mask = self.index.len() - 1;
        let mut at = hash & mask;
        while self.index[at] != VACANT && !is_it(&self.list[self.index[at] as usize]) {
            at = (at + 1) & mask;
        }
        at
    }

    fn probe(&self, key: &Key) -> usize {
        self.probe_for(key.hash(), |other| other == key)
    }

    #[inline(always)]
    fn place(&self, hash: impl Fn() -> usize, is_it: impl Fn(&Key) -> bool) -> Option<usize> {
        if self.index.is_empty() {
            return self.list.iter().position(is_it);
        }
        let place = self.index[self.probe_for(hash(), is_it)];
        (place != VACANT).then_some(place as usize)
    }

    fn push(&mut self, key: Key) {
        self.sorted.take();
        self.list.push(key);
        let (count, mut first) = (self.list.len(), self.list.len() - 1);
        if count <= FEW && self.index.is_empty() {
            return;
        } else if count * 2 > self.index.len() {
            (self.index, first) = (vec![VACANT; (count * 3).next_power_of_two()], 0);
        }
        for place in first..count {
            let at = self.probe(&self.list[place]);
            self.index[at] = place as u32;
        }
    }

    /// The last key takes the place of the one removed.
    fn remove(&mut self, place: usize) {
        self.sorted.take();
        if !self.index.is_empty() {
            let (mask, last) = (self.index.len() - 1, self.list.len() - 1);
            let mut at = self.probe(&self.list[place]);
            self.index[at] = VACANT;
            // The keys that were pushed past it must be found again.
            while self.index[(at + 1) & mask] != VACANT {
                at = (at + 1) & mask;
                let moved = std::mem::replace(&mut self.index[at], VACANT);
                let home = self.probe(&self.list[moved as usize]);
                self.index[home] = moved;
            }
            if place != last {
                let at = self.probe(&self.list[last]);
                self.index[at] = place as u32;
            }
        }
        self.list.swap_remove(place);
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.sorted.take();
        if !self.index.is_empty() {
            let (at_a, at_b) = (self.probe(&self.list[a]), self.probe(&self.list[b]));
            self.index.swap(at_a, at_b);
        }
        self.list.swap(a, b);
    }

    fn sorted(&self) -> &[(String, usize)] {
        self.sorted.get_or_init(|| {
            let mut names: Box<[_]> = self.list.iter().map(|key| key.as_str().to_string()).zip(0..).collect();
            names.sort_unstable();
            names
        })
    }
}

#[derive(Clone)]
pub struct Table<T> {
    keys: Arc<Keys>,
    /// One for each key, in no order that a script can see.
    pub cells: Vec<T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { keys: Arc::default(), cells: Vec::new() }
    }
}

impl<T> Table<T> {
    /// A table of the same keys.
    #[inline]
    pub fn with<U>(&self, cells: Vec<U>) -> Table<U> {
        debug_assert_eq!(cells.len(), self.cells.len());
        Table { keys: self.keys.clone(), cells }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Where a key's value is in `cells`.
    pub fn place(&self, key: &Key) -> Option<usize> {
        self.keys.place(|| key.hash(), |other| other == key)
    }

    #[inline(never)]
    pub fn place_of_short(&self, key: &Short) -> Option<usize> {
        self.keys.place(|| key.hash(), |other| other.is(key))
    }

    /// The same, looking first where a map of the same shape had it.
    #[inline(always)]
    pub fn place_near(&self, key: &Short, hint: &Cell<u8>) -> Option<usize> {
        let guess = usize::from(hint.get());
        if self.keys.list.get(guess).is_some_and(|other| other.is(key)) {
            return Some(guess);
        }
        self.place_of_short(key).inspect(|&place| hint.set(place as u8))
    }

    /// Whether a key can be added without copying the others.
    pub fn owns_its_keys(&self) -> bool {
        self.keys.is_unique()
    }

    #[inline(always)]
    pub fn find(&self, key: &Key) -> Option<&T> {
        self.cells.get(self.place(key)?)
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.find(&name.into())
    }

    pub fn contains_key(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Adds a key that it does not have yet.
    pub fn add(&mut self, key: Key, value: T) {
        Arc::make_mut(&mut self.keys).push(key);
        self.cells.push(value);
    }

    pub fn insert(&mut self, key: Key, value: T) -> Option<T> {
        let Some(place) = self.place(&key) else {
            self.add(key, value);
            return None;
        };
        Some(std::mem::replace(&mut self.cells[place], value))
    }

    pub fn remove(&mut self, key: &Key) -> Option<T> {
        let place = self.place(key)?;
        Arc::make_mut(&mut self.keys).remove(place);
        Some(self.cells.swap_remove(place))
    }

    /// Undoes `remove`, down to the place of every cell.
    pub fn put_back(&mut self, key: Key, value: T, place: usize) {
        let last = self.len();
        self.add(key, value);
        Arc::make_mut(&mut self.keys).swap(place, last);
        self.cells.swap(place, last);
    }

    /// The keys, in the order of `cells`.
    pub fn unsorted_keys(&self) -> &[Key] {
        &self.keys.list
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&String, &T)> + ExactSizeIterator + Clone {
        self.keys.sorted().iter().map(|(name, place)| (name, &self.cells[*place]))
    }

    pub fn sorted_keys(&self) -> impl ExactSizeIterator<Item = &Key> {
        self.keys.sorted().iter().map(|entry| &self.keys.list[entry.1])
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &String> + Clone {
        self.iter().map(|entry| entry.0)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.iter().map(|entry| entry.1)
    }
}

impl<T> std::ops::Index<&str> for Table<T> {
    type Output = T;
    fn index(&self, name: &str) -> &T {
        self.get(name).expect("the key was checked")
    }
}

impl<K: AsRef<str>, T> FromIterator<(K, T)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(entries: I) -> Self {
        let mut table = Self::default();
        for (name, value) in entries {
            table.insert(name.as_ref().into(), value);
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::world::Random;

    #[test]
    fn a_table_agrees_with_a_sorted_map() {
        let mut random = Random::new(1);
        for names in [3, 12, 300] {
            let (mut table, mut model) = (Table::default(), BTreeMap::new());
            for turn in 0..3_000 {
                let number = random.index(names);
                let name = format!("{number}{}", "é".repeat(number % 9));
                let earlier = (table.clone(), model.clone());
                match random.index(5) {
                    0 | 1 => assert_eq!(table.remove(&name.as_str().into()), model.remove(&name)),
                    _ => assert_eq!(table.insert(name.as_str().into(), turn), model.insert(name, turn)),
                }
                if turn % 50 == 0 {
                    assert!(table.iter().eq(model.iter()) && earlier.0.iter().eq(earlier.1.iter()));
                    assert!(model.iter().all(|(name, value)| table.get(name) == Some(value)));
                }
            }
        }
    }
}
