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
