//! Text that is cheap to copy, compare and look up: the keys of maps, and a script's own words.

use std::sync::Arc;

/// Up to 14 bytes of text, held in place. Zeros fill the rest, and the last byte is the length.
#[derive(Debug, Clone, Copy, Eq)]
pub struct Short([u8; Short::MOST + 1]);

impl Short {
    pub const MOST: usize = 14;

    pub const EMPTY: Self = Self([0; Self::MOST + 1]);

    pub const fn written(text: &str) -> Self {
        let mut bytes = [0; Self::MOST + 1];
        bytes.split_at_mut(Self::MOST).0.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        bytes[Self::MOST] = text.len() as u8;
        Self(bytes)
    }

    /// Text is put together in a number, whose bytes are its own.
    #[inline(always)]
    fn packed(bytes: u128, length: usize) -> Option<Self> {
        let all = (bytes | (length as u128) << (8 * Self::MOST)).to_le_bytes();
        all.first_chunk().filter(|_| length <= Self::MOST).map(|bytes| Self(*bytes))
    }

    #[inline(always)]
    fn unpacked(&self) -> (u128, usize) {
        let (first, second) = self.halves();
        (u128::from(first) | u128::from(second >> 8 & 0xffff_ffff_ffff) << 64, (second >> 56) as usize)
    }

    #[inline(always)]
    pub fn joined(&self, more: &Self) -> Option<Self> {
        let ((ours, length), (theirs, added)) = (self.unpacked(), more.unpacked());
        Self::packed(ours | theirs << (8 * length), length + added)
    }

    pub fn of_whole(number: i64) -> Option<Self> {
        let (mut bytes, mut length, mut rest) = (0, 0, number.unsigned_abs());
        while length == 0 || rest > 0 {
            (bytes, length, rest) =
                (bytes << 8 | u128::from(b'0' + (rest % 10) as u8), length + 1, rest / 10);
        }
        if number < 0 {
            Self::packed(bytes << 8 | u128::from(b'-'), length + 1)
        } else {
            Self::packed(bytes, length)
        }
    }

    #[inline(always)]
    pub fn new(text: &str) -> Option<Self> {
        let bytes = text.as_bytes();
        // The two ends may overlap, and are the same where they do.
        let (first, last, width) =
            match (bytes.first_chunk(), bytes.last_chunk(), bytes.first_chunk(), bytes.last_chunk()) {
                _ if bytes.len() > Self::MOST => return None,
                (Some(first), Some(last), ..) => (u64::from_le_bytes(*first), u64::from_le_bytes(*last), 8),
                (.., Some(first), Some(last)) => {
                    (u32::from_le_bytes(*first).into(), u32::from_le_bytes(*last).into(), 4)
                }
                _ => (bytes.iter().rfold(0, |packed, &byte| packed << 8 | u64::from(byte)), 0, 0),
            };
        Self::packed(u128::from(first) | u128::from(last) << (8 * (bytes.len() - width)), bytes.len())
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.0[..usize::from(self.0[Self::MOST])]
    }

    #[inline(always)]
    #[allow(unsafe_code, reason = "checking again took 3% of a puzzle game's move")]
    pub fn as_str(&self) -> &str {
        // SAFETY: only this file makes a `Short`, and always from whole texts or from digits.
        unsafe { std::str::from_utf8_unchecked(self.bytes()) }
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> usize {
        mixed(self.halves())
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
        let number = |bytes: Option<&[u8; 8]>| bytes.map_or(0, |bytes| u64::from_le_bytes(*bytes));
        (number(self.0.first_chunk()), number(self.0.last_chunk()))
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
        match self {
            Self::Short(short) => short.hash(),
            Self::Long(long) => {
                mixed((std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, long), 0))
            }
        }
    }

    #[inline(always)]
    pub(super) fn is(&self, other: &Short) -> bool {
        matches!(self, Self::Short(short) if short == other)
    }
}

#[inline(always)]
fn mixed((low, high): (u64, u64)) -> usize {
    let product = u128::from(low ^ 0x243f_6a88_85a3_08d3) * u128::from(high ^ 0x9e37_79b9_7f4a_7c15);
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize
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
        Short::new(text).map_or_else(|| Self::Long(Arc::new(text.to_string())), Self::Short)
    }
}
