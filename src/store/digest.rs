//! One fingerprint of all the files below a directory's top, by which a later edit is noticed.

use std::fmt;
use std::ops::AddAssign;
use std::str::FromStr;

use twox_hash::{XxHash3_64, XxHash3_128};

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
        let name = XxHash3_64::oneshot(name.as_bytes());
        let path = XxHash3_64::oneshot_with_seed(name, directory.as_str().as_bytes());
        *self += Self(XxHash3_128::oneshot_with_seed(path, content));
    }

    /// Counts a directory in, for a sum that tells only where things are.
    pub(crate) fn add_address(&mut self, directory: &Address) {
        *self += Self(XxHash3_128::oneshot(directory.as_str().as_bytes()));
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
