//! One fingerprint of all the files below a directory's top, by which a later edit is noticed.

use std::fmt;
use std::ops::AddAssign;
use std::str::FromStr;

use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128_with_seed};

use crate::address::Address;

/// The hashes of files, added up, so that threads can take the files in any order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Sum(u128);

impl Sum {
    /// Counts a file in. Those at the top are left out, since the marker has a hash of each.
    pub(crate) fn add(&mut self, directory: &Address, name: &str, content: &[u8]) {
        if directory.is_top() {
            return;
        }
        let name = xxh3_64_with_seed(name.as_bytes(), 0);
        let path = xxh3_64_with_seed(directory.as_str().as_bytes(), name);
        *self += Self(xxh3_128_with_seed(content, path));
    }

    /// Counts a directory in, for a sum that tells only where things are.
    pub(crate) fn add_address(&mut self, directory: &Address) {
        *self += Self(xxh3_128_with_seed(directory.as_str().as_bytes(), 0));
    }

    /// What may be published. A sum may not: a player could take from it the hashes of the pages
    /// that they have seen, and be left with the hash of one that they have not.
    pub(crate) fn digest(self) -> Digest {
        Digest(blake3::derive_key("warren 1 digest", &self.0.to_le_bytes()).into())
    }
}

impl AddAssign for Sum {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

/// A [`Sum`] as a marker has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Digest(blake3::Hash);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Digest {
    type Err = blake3::HexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}
