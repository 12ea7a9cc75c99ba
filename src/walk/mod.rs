//! The walker: proves from the pages alone that a site is a whole game.
//!
//! It uses nothing of `site/`, whose mistakes it would repeat. For each level it reads every page
//! once (`crawl`), keeping a few bytes of it; rebuilds the board from what the pages said
//! (`chart`); and then holds every page against that board (`audit`).

mod audit;
mod chart;
mod crawl;
mod directory;
mod fault;
mod graph;
mod levels;
mod local;
mod problem;
mod reading;
mod remote;
mod rooms;
mod stepping;
mod verdict;

use std::num::NonZeroU32;
use std::path::Path;

use self::fault::Finding;
use self::problem::{Problem, Quote};
pub use self::verdict::Verdict;
use crate::error::{Error, Fault};
use crate::gopher::Url;
use crate::maze::Maze;
use crate::progress::Progress;
use crate::puzzle::{Board, Puzzle};

/// Checks a site or a daily archive, on disk or over the wire.
///
/// From the pages alone it rebuilds each level. It proves that each state has one room, that every
/// link leads where the rules say, that every picture shows its state, that just one page is the
/// exit, and on disk that the modes are servable.
#[derive(Debug, Clone, Copy)]
pub struct Walker<'a> {
    first_level: Option<Board<'a>>,
    /// The boards of a site that has just been written in a private directory, whose rooms need not
    /// be listed.
    staged: Option<&'a [Board<'a>]>,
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
            staged: None,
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
    pub(crate) fn staged(self, boards: &'a [Board<'a>]) -> Self {
        Self { staged: Some(boards), ..self }
    }

    /// The boards of the first levels, as far as they are known.
    fn boards(&self) -> &[Board<'a>] {
        self.staged.unwrap_or(self.first_level.as_slice())
    }
}
