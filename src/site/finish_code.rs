//! The code by which a player shows that they finished.

use std::fmt;

use crate::maze::Seed;

/// Crockford's base 32, which has no I, L, O or U to be misheard or misread.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const GROUPS: usize = 3;
const GROUP_LENGTH: usize = 4;

/// 60 bits that are keyed by a seed, and are on a site's winning page and nowhere else in it.
/// Prints as three groups of four letters and digits: `7K2M-Q9XD-40TB`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FinishCode(String);

impl FinishCode {
    pub(super) fn of(seed: &Seed) -> Self {
        let key = blake3::derive_key("warren 2 finish code", seed.as_str().as_bytes());
        let mut groups = Vec::new();
        for bytes in key.chunks(GROUP_LENGTH).take(GROUPS) {
            let letters = bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)]));
            groups.push(letters.collect::<String>());
        }
        Self(groups.join("-"))
    }

    /// A code as a published page has it.
    pub(super) fn as_read(text: String) -> Self {
        Self(text)
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for FinishCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
