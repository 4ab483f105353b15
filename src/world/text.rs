//! Text that is cheap to copy, compare and look up: the keys of maps, and a script's own words.

use std::sync::Arc;

/// Up to 14 bytes of text, held in place. Zeros fill the rest, and the last byte is the length.
#[derive(Debug, Clone, Copy, Eq)]
pub struct Short([u8; Short::MOST + 1]);

impl Short {
    pub const MOST: usize = 14;

    /// `bytes` must be whole characters.
    #[inline]
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let mut short = [0; Self::MOST + 1];
        short[..Self::MOST].get_mut(..bytes.len())?.copy_from_slice(bytes);
        short[Self::MOST] = bytes.len() as u8;
        Some(Self(short))
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.0[..usize::from(self.0[Self::MOST])]
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// A number that sorts as the text does.
    #[inline(always)]
    pub fn rank(&self) -> u128 {
        let (first, second) = self.halves();
        u128::from(first.swap_bytes()) << 64 | u128::from(second.swap_bytes())
    }

    /// All of it, in two numbers that overlap by a byte.
    #[inline(always)]
    fn halves(&self) -> (u64, u64) {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o] = self.0;
        (u64::from_le_bytes([a, b, c, d, e, f, g, h]), u64::from_le_bytes([h, i, j, k, l, m, n, o]))
    }
}

impl PartialEq for Short {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.halves(), other.halves());
        (ours.0 ^ theirs.0) | (ours.1 ^ theirs.1) == 0
    }
}

/// Text is `Long` only if it cannot be `Short`, so equal keys have the same form.
#[derive(Debug, Clone, Eq)]
pub enum Key {
    Short(Short),
    Long(Arc<String>),
}

impl Key {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Short(short) => short.bytes(),
            Self::Long(long) => long.as_bytes(),
        }
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Short(short) => short.as_str(),
            Self::Long(long) => long,
        }
    }

    #[inline]
    pub(super) fn hash(&self) -> usize {
        let (low, high) = match self {
            Self::Short(short) => short.halves(),
            Self::Long(long) => (std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, long), 0),
        };
        let mixed = u128::from(low ^ 0x243f_6a88_85a3_08d3) * u128::from(high ^ 0x9e37_79b9_7f4a_7c15);
        let folded = mixed as u64 ^ (mixed >> 64) as u64;
        (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize
    }
}

impl PartialEq for Key {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Short(ours), Self::Short(theirs)) => ours == theirs,
            (Self::Long(ours), Self::Long(theirs)) => ours == theirs,
            _ => false,
        }
    }
}

impl From<&str> for Key {
    #[inline]
    fn from(text: &str) -> Self {
        Short::new(text.as_bytes()).map_or_else(|| Self::Long(Arc::new(text.to_string())), Self::Short)
    }
}
