//! The walker: proves from the pages alone that a site is a whole game.
//!
//! It uses nothing of `site/`, whose mistakes it would repeat. For each level it reads every page
//! once (`crawl`), keeping a few bytes of it; rebuilds the board from what the pages said
//! (`votes`); and then holds every page against that board (`audit`).

mod audit;
mod crawl;
mod directory;
mod graph;
mod levels;
mod local;
mod problem;
mod reading;
mod remote;
mod rooms;
mod stepping;
mod votes;

use std::num::NonZeroU32;
use std::path::Path;

use self::problem::{Finding, Problem, Quote};
use crate::address::Address;
use crate::error::{Error, Fault};
use crate::gopher::Url;
use crate::maze::Maze;
use crate::page::PictureMaker;
use crate::progress::Progress;
use crate::puzzle::{Board, Move, Puzzle};

/// Checks a site or a daily archive, on disk or over the wire.
///
/// From the pages alone it rebuilds each level. It proves that each state has one room, that every
/// link leads where the rules say, that every picture shows its state, that just one page is the
/// exit, and on disk that the modes are servable.
#[derive(Debug, Clone, Copy)]
pub struct Walker<'a> {
    first_level: Option<Board<'a>>,
    /// The boards of a site's first levels. They outrank `first_level`.
    levels: &'a [Board<'a>],
    /// What made each level's pictures, if the site has just been written.
    drawn_by: &'a [PictureMaker<'a>],
    build: Option<&'a Path>,
    rate: NonZeroU32,
    progress: &'a dyn Progress,
}

impl Default for Walker<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Walker<'a> {
    /// The requests a second that a remote walk makes by default.
    pub const DEFAULT_RATE: NonZeroU32 = NonZeroU32::MIN.saturating_add(24);

    /// A walker that knows only what the site tells it.
    pub fn new() -> Self {
        Self {
            first_level: None,
            levels: &[],
            drawn_by: &[],
            build: None,
            rate: Self::DEFAULT_RATE,
            progress: &(),
        }
    }

    /// Also proves that the site, or its first level, has this maze's walls and ends.
    #[must_use]
    pub fn against(self, maze: &'a Maze) -> Self {
        Self { first_level: Some(Board::of(maze)), ..self }
    }

    /// As [`against`](Self::against), and that it has this puzzle's pieces too.
    #[must_use]
    pub fn against_puzzle(self, puzzle: &'a Puzzle) -> Self {
        Self { first_level: Some(puzzle.board()), ..self }
    }

    /// As [`against_puzzle`](Self::against_puzzle), for as many of a site's first levels as there
    /// are boards. An archive's days are not held against them.
    #[must_use]
    pub fn against_levels(self, boards: &'a [Board<'a>]) -> Self {
        Self { levels: boards, ..self }
    }

    /// Has [`check_url`](Self::check_url) also prove that the server has the very pages of the site
    /// or archive in this directory.
    #[must_use]
    pub fn same_as(self, directory: &'a Path) -> Self {
        Self { build: Some(directory), ..self }
    }

    /// The most requests a second that a remote walk makes.
    #[must_use]
    pub fn with_rate(self, rate: NonZeroU32) -> Self {
        Self { rate, ..self }
    }

    /// Tells `progress` of the work and of all warnings, and lets it cancel.
    #[must_use]
    pub fn with_progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Walks a directory, on all cores.
    ///
    /// # Errors
    /// If it is not a site at all. The faults of a site are in the verdict.
    pub fn check_directory(&self, directory: impl AsRef<Path>) -> Result<Verdict, Error> {
        local::check(self, directory.as_ref())
    }

    /// Walks a site through its daemon. It asks only the URL's host, and only below its path.
    ///
    /// # Errors
    /// If the server cannot be reached, takes over 10 seconds for a reply, or sends over 16 MiB.
    pub fn check_url(&self, url: &Url) -> Result<Verdict, Error> {
        remote::check(self, url)
    }

    /// Walks a site that has just been written in a private directory, with a board for each level.
    pub(crate) fn staged(self, boards: &'a [Board<'a>], drawn_by: &'a [PictureMaker<'a>]) -> Self {
        Self { drawn_by, ..self.against_levels(boards) }
    }

    /// A stage is private, so its rooms need not be listed.
    fn is_staged(&self) -> bool {
        !self.drawn_by.is_empty()
    }

    /// Each day has a puzzle of its own, so no one row of levels can be an archive's.
    fn for_a_day(self) -> Self {
        self.against_levels(&[])
    }

    /// The boards of the first levels, as far as they are known.
    fn boards(&self) -> &[Board<'a>] {
        if self.levels.is_empty() { self.first_level.as_slice() } else { self.levels }
    }
}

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
    /// Whether the pages that were read on disk are not those that the marker records.
    pub is_edited: bool,
    /// The links from the start to the first level's exit, if that was found.
    pub(crate) solution: Option<Vec<Move>>,
    /// The moves that those links stand for.
    pub(crate) fewest_moves: Option<u32>,
    /// As the winning page has it.
    pub(crate) finish_code: Option<String>,
    /// The rooms whose own page has a fault, or a title unlike the others'.
    pub(crate) suspects: Vec<Address>,
}

impl Verdict {
    /// Adds a day to an archive's verdict.
    fn absorb(&mut self, day: Self) {
        self.faults.extend(day.faults);
        self.pages += day.pages;
        self.unchecked += day.unchecked;
        self.is_edited |= day.is_edited;
    }

    fn failed(path: &str, problem: &Problem) -> Self {
        Self { faults: vec![Fault::new(path, problem)], ..Self::default() }
    }
}
