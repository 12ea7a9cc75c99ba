//! Shows that an index is up to date without a walk of each day, which an hourly run cannot afford.
//!
//! An index follows from its settings, its days' markers and their answers, and a day's answer stays
//! for as long as its marker does. So an archive's marker records a hash of the first two. All that
//! goes into that hash is public.

use std::fmt;

use twox_hash::XxHash3_128;

use crate::store::Marker;

/// The key of its line in an archive's marker.
pub(super) const KEY: &str = "stamp";

pub(super) struct Stamp(XxHash3_128);

impl Stamp {
    /// `outline` is the marker that the archive would have if its index gave only the days' dates.
    pub(super) fn new(outline: &Marker, answers_told: usize) -> Self {
        let mut hasher = XxHash3_128::new();
        hasher.write(format!("{outline}{answers_told}").as_bytes());
        Self(hasher)
    }

    /// Takes the text of each day's marker, oldest first.
    pub(super) fn add_day(&mut self, marker: &str) {
        // A day that is still to be written has no digest yet.
        for part in Marker::around_digest(marker) {
            self.0.write(part.as_bytes());
        }
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0.finish_128())
    }
}
