//! Seeded random numbers. The generator is named and the ranges are worked out here,
//! because `rand`'s own may change between versions, and a saved run must not.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// From `low` to `high`, both included and all equally likely.
    pub fn whole(&mut self, low: i64, high: i64) -> i64 {
        let span = high.abs_diff(low);
        let mask = u64::MAX.checked_shr(span.leading_zeros()).unwrap_or(0);
        loop {
            let offset = self.0.next_u64() & mask;
            if offset <= span {
                return low.wrapping_add_unsigned(offset);
            }
        }
    }

    pub fn float(&mut self, low: f64, high: f64) -> f64 {
        const LARGEST: u64 = (1 << 53) - 1;
        let share = (self.0.next_u64() >> 11) as f64 / LARGEST as f64;
        (low * (1.0 - share) + high * share).clamp(low, high)
    }

    /// The next few numbers, which tell one state from another without using any up.
    pub fn preview(&self) -> [u64; 2] {
        let mut copy = self.0.clone();
        [copy.next_u64(), copy.next_u64()]
    }

    /// A place in a list of `length` items, which must not be 0.
    pub fn index(&mut self, length: usize) -> usize {
        self.whole(0, length as i64 - 1) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saved runs depend on these. They come from a separate implementation of SplitMix64 and
    /// xoshiro256++.
    #[test]
    fn the_sequence_is_pinned() {
        let mut random = Random::new(0);
        assert_eq!([(); 8].map(|()| random.whole(1, 6)), [5, 3, 3, 3, 2, 1, 5, 2]);
        assert_eq!([(); 4].map(|()| random.index(1000)), [800, 250, 759, 168]);
        assert_eq!(random.float(0.0, 1.0), 0.11451006359192063);
    }

    #[test]
    fn both_ends_are_included_and_any_range_works() {
        let mut random = Random::new(1);
        let drawn: std::collections::BTreeSet<i64> = (0..200).map(|_| random.whole(-2, 2)).collect();
        assert_eq!(Vec::from_iter(drawn), [-2, -1, 0, 1, 2]);
        assert_eq!(random.whole(7, 7), 7);
        assert_ne!(random.whole(i64::MIN, i64::MAX), random.whole(i64::MIN, i64::MAX));
        assert!(random.float(f64::MIN, f64::MAX).is_finite());
    }
}
