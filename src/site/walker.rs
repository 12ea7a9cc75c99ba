//! The public face of the walker, whose work is in `walk/`.

use std::num::NonZeroU32;
use std::path::Path;

use super::{Error, Progress, Verdict};
use crate::gopher::Url;
use crate::maze::Maze;
use crate::puzzle::{Board, Puzzle};
use crate::walk::{self, Brief};

/// Checks a site or a daily archive, on disk or over the wire.
///
/// From the pages alone it rebuilds each level. It proves that each state has one room, that every
/// link leads where the rules say, that every picture shows its state, that just one page is the
/// exit, and on disk that the modes are servable.
#[derive(Debug, Clone, Copy)]
pub struct Walker<'a> {
    first_level: Option<Board<'a>>,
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
        Self { first_level: None, build: None, rate: Self::DEFAULT_RATE, progress: &() }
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
        Ok(walk::check_directory(self.brief(), directory.as_ref())?)
    }

    /// Walks a site through its daemon. It asks only the URL's host, and only below its path.
    ///
    /// # Errors
    /// If the server cannot be reached, takes over 10 seconds for a reply, or sends over 16 MiB.
    pub fn check_url(&self, url: &Url) -> Result<Verdict, Error> {
        Ok(walk::check_url(self.brief(), url, self.rate, self.build)?)
    }

    fn brief(&self) -> Brief<'_> {
        Brief { boards: self.first_level.as_slice(), is_staged: false, progress: self.progress }
    }
}

impl From<walk::Error> for Error {
    fn from(error: walk::Error) -> Self {
        match error {
            walk::Error::Store(error) => error.into(),
            walk::Error::NoSite(path) => Self::NoSite(path),
            walk::Error::NotASite { path, reason } => Self::NotASite { path, reason },
            walk::Error::Network { url, source } => Self::Network { url, source },
        }
    }
}
