//! Small helpers for the text that people write and read.

use std::fmt;

/// The columns that UMN gopher shows on an 80-column terminal; other clients show more.
pub(crate) const PAGE_WIDTH: usize = 67;

/// A number with its noun: `1 move`, `2 moves`.
pub(crate) fn count(number: impl Into<u64>, noun: &str) -> impl fmt::Display {
    Count { number: number.into(), noun }
}

struct Count<'a> {
    number: u64,
    noun: &'a str,
}

impl fmt::Display for Count<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.number, self.noun, if self.number == 1 { "" } else { "s" })
    }
}

/// The lines of a text as any editor saves it: with or without a byte-order mark, and with LF,
/// CRLF or CR line ends.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'))
}
