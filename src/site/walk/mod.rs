//! The walker: proves from the pages alone that a site is a whole maze.
//!
//! It uses nothing of `layout` or `page`, whose mistakes it would repeat. It reads each page once
//! (`crawl`), keeping a few bytes of it; rebuilds the maze from what the pages said (`chart`); and
//! then holds every page against that maze (`audit`).

mod audit;
mod chart;
mod crawl;
mod directory;
mod fault;
mod graph;
mod local;
mod reading;
mod remote;
mod rooms;

use std::num::NonZeroU32;
use std::path::Path;

use self::chart::{Basis, Chart};
use self::crawl::Source;
pub use self::fault::Fault;
use self::fault::{Finding, Problem};
use super::facts::Facts;
use super::names::Address;
use super::{Error, Phase, Progress};
use crate::gopher::Url;
use crate::maze::{Direction, Maze};

/// Checks a site or a daily archive, on disk or over the wire.
///
/// It proves that the rooms are a spanning tree of one maze, that every link leads to the right
/// neighbour and back, that every picture shows that maze from the right cell, that just one page
/// is the exit, and on disk that the modes are servable.
#[derive(Debug, Clone, Copy)]
pub struct Walker<'a> {
    maze: Option<&'a Maze>,
    rate: NonZeroU32,
    progress: &'a dyn Progress,
}

/// What a walk found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Every fault, by path. The site is whole if there are none.
    pub faults: Vec<Fault>,
    /// The rooms that were visited.
    pub pages: u64,
    /// Pages whose picture could not be checked, because faults or the view and stride hide too
    /// much of the maze. With [`Walker::against`] a whole site has none.
    pub unchecked: u64,
    /// The links from the start to the exit, if it was found.
    pub(super) solution: Option<Vec<Direction>>,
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
        Self { maze: None, rate: Self::DEFAULT_RATE, progress: &() }
    }

    /// Also proves that the site is this maze's.
    #[must_use]
    pub fn against(self, maze: &'a Maze) -> Self {
        Self { maze: Some(maze), ..self }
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

    /// Walks one site. `more` adds what the source itself finds, given the waypoints reached.
    fn walk<S: Source>(
        &self,
        facts: &Facts,
        sources: impl IntoIterator<Item = S>,
        locate: impl Fn(&Finding) -> String,
        more: impl FnOnce(&rooms::Rooms, &mut Vec<Finding>),
    ) -> Result<Verdict, Error> {
        let basis = match self.maze {
            Some(maze) if (maze.size(), maze.entry()) != (facts.size, facts.entry) => {
                let problem = Problem::OtherMaze { size: maze.size(), entry: maze.entry() };
                let finding = Finding::page(Address::TOP, problem);
                return Ok(Verdict::failed(&locate(&finding), finding.problem));
            }
            Some(maze) => Basis::Given(maze),
            None => Basis::Pages(Chart::new(facts.size)),
        };
        self.progress.begin(Phase::Verifying, facts.pages.into());
        let mut crawled = crawl::crawl(facts, &basis, self.progress, sources)?;
        more(&crawled.rooms, &mut crawled.findings);
        let (mut verdict, findings) = audit::audit(crawled, facts, basis)?;
        verdict.faults = findings
            .into_iter()
            .map(|finding| Fault::new(&locate(&finding), finding.problem))
            .collect();
        verdict.faults.sort_by(|a, b| a.path().cmp(b.path()));
        verdict.faults.dedup();
        Ok(verdict)
    }
}

impl Verdict {
    /// Adds a day to an archive's verdict.
    fn absorb(&mut self, day: Self) {
        self.faults.extend(day.faults);
        self.pages += day.pages;
        self.unchecked += day.unchecked;
    }

    fn failed(path: &str, problem: Problem) -> Self {
        Self { faults: vec![Fault::new(path, problem)], ..Self::default() }
    }
}
