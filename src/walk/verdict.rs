//! What a walk found.

use super::{Fault, Problem};
use crate::address::Address;
use crate::puzzle::Move;

/// What a walk found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Every fault, by path. The site is whole if there are none.
    pub faults: Vec<Fault>,
    /// The rooms that were visited.
    pub pages: u64,
    /// Pages that could not be checked in full, because faults, or the view, window and stride,
    /// hide too much of the maze. With [`Walker::against`](crate::site::Walker::against) a whole
    /// site has none.
    pub unchecked: u64,
    /// The links from the start to the first level's exit, if that was found.
    pub(crate) solution: Option<Vec<Move>>,
    /// As the winning page has it.
    pub(crate) finish_code: Option<String>,
    /// The rooms whose own page has a fault, or a title unlike the others'.
    pub(crate) suspects: Vec<Address>,
}

impl Verdict {
    /// Adds a day to an archive's verdict.
    pub(super) fn absorb(&mut self, day: Self) {
        self.faults.extend(day.faults);
        self.pages += day.pages;
        self.unchecked += day.unchecked;
    }

    pub(super) fn failed(path: &str, problem: &Problem) -> Self {
        Self { faults: vec![Fault::new(path, problem)], ..Self::default() }
    }
}
