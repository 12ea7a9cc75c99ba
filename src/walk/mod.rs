//! The walker: plays a site from its pages, and proves that it is a whole game.
//!
//! It uses nothing of `site/`, whose mistakes it would repeat, and it reads no prose. `crawl` follows
//! each level's links, and `graph` proves what they show by themselves. Where there is a board, the
//! `referee` also replays every link on it, and looks for each state's drawing on its page.

mod board;
mod crawl;
mod directory;
mod graph;
mod level;
mod local;
mod problem;
mod reading;
mod referee;
mod remote;
mod rooms;
mod site;

use std::num::NonZeroU32;
use std::path::Path;

use self::problem::{Finding, Problem, Quote};
use crate::error::{Error, Fault};
use crate::gopher::Url;
use crate::page::{Base, Dialect, Drawings};
use crate::progress::Progress;
use crate::puzzle::{Board, Move};

/// Checks a site or a daily archive, on disk or over the wire.
///
/// From the links alone it proves that every room is reached, by a shortest way, that just one is the
/// exit, and on disk that the modes are servable. On a level's board it also proves that each state
/// has one room, that every link leads where the rules say, and that every picture shows its state.
/// A board that it is not given it finds in the site, unless the view or the stride hides it.
#[derive(Debug, Clone, Copy)]
pub struct Walker<'a> {
    /// Those of a site's first levels, as far as they are known.
    boards: &'a [Board<'a>],
    /// What was drawn for each level, if the site has just been written.
    drawn: &'a [Drawings],
    /// Where the site belongs, if it is a day of an archive.
    day: Option<DayPlace<'a>>,
    build: Option<&'a Path>,
    rate: NonZeroU32,
    progress: &'a dyn Progress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct DayPlace<'a> {
    base: &'a Base,
    dialect: Dialect,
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
            boards: &[],
            drawn: &[],
            day: None,
            build: None,
            rate: Self::DEFAULT_RATE,
            progress: &(),
        }
    }

    /// Also proves that the site's first levels, or each day of an archive, are played on these boards.
    /// A [plain maze's](Board::of) vouches only for the walls and the ends of a puzzle.
    #[must_use]
    pub fn against(self, boards: &'a [Board<'a>]) -> Self {
        Self { boards, ..self }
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
    pub(crate) fn staged(self, boards: &'a [Board<'a>], drawn: &'a [Drawings]) -> Self {
        Self { boards, drawn, ..self }
    }

    /// A stage is private, so its rooms need not be listed.
    fn is_staged(&self) -> bool {
        !self.drawn.is_empty()
    }

    /// Walks a day that its archive serves at this base and in this dialect, and finds its answer.
    pub(crate) fn of_a_day(self, base: &'a Base, dialect: Dialect) -> Self {
        Self { day: Some(DayPlace { base, dialect }), ..self }
    }
}

/// What a walk found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Every fault, by path. The site is whole if there are none, and no page is `unchecked`.
    pub faults: Vec<Fault>,
    /// The rooms that were visited.
    pub pages: u64,
    /// Pages that could not be checked in full: those `without_board`, and those of a puzzle of
    /// format 2, whose pictures Warren no longer draws.
    pub unchecked: u64,
    /// Pages of which only the links could be checked, because faults, or the view, window and
    /// stride, hide the board. [`Walker::against`] gives it.
    pub without_board: u64,
    /// Whether the pages that were read on disk are not those that the marker records.
    pub is_edited: bool,
    /// Whether it was an archive, each of whose days has a puzzle of its own.
    pub is_archive: bool,
    /// Only a day of an archive has one, and only if the pages on its way are sound.
    pub(crate) answer: Option<Answer>,
}

/// How a site is won, as its own pages have it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Answer {
    /// The links from the start to the first level's exit.
    pub(crate) links: Vec<Move>,
    /// The moves that those links stand for.
    pub(crate) moves: u32,
    pub(crate) code: Option<String>,
}

impl Verdict {
    /// Adds a day to an archive's verdict.
    fn absorb(&mut self, day: Self) {
        self.faults.extend(day.faults);
        self.pages += day.pages;
        self.unchecked += day.unchecked;
        self.without_board += day.without_board;
        self.is_edited |= day.is_edited;
    }

    fn failed(path: &str, problem: &Problem) -> Self {
        Self { faults: vec![Fault::new(path, problem)], ..Self::default() }
    }
}
