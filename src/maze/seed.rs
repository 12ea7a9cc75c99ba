//! Seeds, and the random draws that follow from one.

use std::fmt;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Any text. With the same options it gives the same maze in every version, on every platform.
///
/// Only the command line gives `random` and `none` a meaning; here they are seeds like any other.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Seed(String);

impl Seed {
    /// 80 bits from the system's random source, as hex digits.
    pub fn fresh() -> Self {
        Self(format!("{:020x}", rand::random::<u128>() >> 48))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Seed {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<String> for Seed {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Draws made from raw xoshiro words. rand's own ranges and shuffles may change between its
/// versions, and a seed's maze must not.
#[derive(Debug, Clone)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(super) fn new(seed: &Seed) -> Self {
        // Any change to these words would change every seed's maze.
        Self::for_purpose("warren 1 maze", seed)
    }

    /// Each purpose has draws of its own, which tell nothing of another's from the same seed.
    pub(crate) fn for_purpose(purpose: &str, seed: &Seed) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(blake3::derive_key(purpose, seed.0.as_bytes())))
    }

    /// A seed for a maze that is only raw material.
    pub(crate) fn seed(&mut self) -> Seed {
        Seed(format!("{:016x}", self.0.next_u64()))
    }

    /// A number in `0..bound`, or 0 if that is empty. The bias is under 2^-38 for any count here.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        if choices.is_empty() { None } else { Some(choices[self.below(choices.len())]) }
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
