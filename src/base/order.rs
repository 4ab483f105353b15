//! Stable sorting for places where speed does not matter.
//!
//! Each use of the standard sort compiles a copy of it, which slows the build. These share one.

use std::cmp::Ordering;

pub trait Ordered<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    /// Each key is worked out once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Ordered<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let partners = partners(self.len(), &|a, b| compare(&self[a], &self[b]));
        swap_each(self, &partners);
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        swap_each(self, &partners(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }
}

fn swap_each<T>(items: &mut [T], partners: &[usize]) {
    for (place, &partner) in partners.iter().enumerate() {
        items.swap(place, partner);
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn partners(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut wanted: Vec<usize> = (0..count).collect();
    let (mut item_at, mut place_of) = (wanted.clone(), wanted.clone());
    wanted.sort_by(|&a, &b| compare(a, b));
    for (place, item) in wanted.iter_mut().enumerate() {
        let (partner, displaced) = (place_of[*item], item_at[place]);
        (item_at[partner], place_of[displaced], *item) = (displaced, partner, partner);
    }
    wanted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for length in 0..70 {
            let items: Vec<(usize, usize)> = (0..length).map(|n| ((n * n + length) * 31 % 11, n)).collect();
            let (mut wanted, mut by_key, mut compared) = (items.clone(), items.clone(), items);
            wanted.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            compared.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!((&by_key, &compared), (&wanted, &wanted));
        }
    }
}
