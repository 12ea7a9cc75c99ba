//! Mazes and their options, laid out as a site.

use super::level::Rank;
use super::pages::{Cache, LevelPages, Place, SharedByLevels};
use super::{Error, FinishCode, Level, Options, Progress, level};
use crate::Setting;
use crate::maze::{Maze, Seed};
use crate::page::{BuildId, Dialect, LevelNumber, SiteFacts, names};
use crate::puzzle::{Board, Puzzle};

/// A maze, a puzzle or a row of levels, laid out as a site and ready to be written.
///
/// Memory grows with the pages, by some 50 bytes each while verifying, and up to three times that
/// for a puzzle or with hints, whose proofs need every link. Each thread has at most three files
/// open, and there are no more threads than the limit on open files allows.
#[derive(Debug)]
pub struct Site<'a> {
    /// Those of the first level.
    pub(super) options: Options,
    /// There is at least one.
    pub(super) levels: Vec<LevelPages<'a>>,
    pub(super) facts: SiteFacts,
    /// It keys the levels and the code.
    pub(super) seed: Option<Seed>,
    code: Option<FinishCode>,
    /// Only a browser needs one.
    pub(super) build: Option<BuildId>,
    pub(super) progress: &'a dyn Progress,
    cache: Cache<'a>,
}

impl<'a> Site<'a> {
    /// Lays a plain maze out.
    ///
    /// # Errors
    /// As for [`Options::check`]; or if a room's words are for a cell that the maze lacks; or if a
    /// finish code is asked for and there is no seed.
    pub fn new(maze: &'a Maze, options: &Options) -> Result<Self, Error> {
        let (board, options) = (Board::of(maze), options.clone());
        Self::of_levels(&[Level { maze, board, options, continues: false }])
    }

    /// Lays a puzzle out, with a page for each state.
    ///
    /// # Errors
    /// As for [`new`](Self::new) and [`Options::check_plan`].
    pub fn of_puzzle(puzzle: &'a Puzzle, options: &Options) -> Result<Self, Error> {
        Self::of_levels(&[Level::new(puzzle, options)])
    }

    /// Lays levels out as one site, in which each exit but the last leads down to the next level.
    ///
    /// The first level's options say where the site is served and how it is written, and give its
    /// link home, its spoiler, its finish code and its seed. Each level's own shape its pages.
    ///
    /// ```
    /// use warren::puzzle::{Plan, Rules};
    /// use warren::site::{Level, Options, Site};
    ///
    /// let mut plan = Plan::from(warren::maze::Recipe::seeded("acorn"));
    /// let first = plan.generate()?;
    /// (plan.rules, plan.maze.seed) = (Rules::Ice, Some(Level::seed(&"acorn".into(), 2)));
    /// let second = plan.generate()?;
    ///
    /// let options = Options::default();
    /// let site = Site::of_levels(&[Level::new(&first, &options), Level::new(&second, &options)])?;
    /// assert!(site.build(tempfile::tempdir()?)?.pages > 160);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`of_puzzle`](Self::of_puzzle); or if there are no levels or too many; or if there
    /// are several and no seed.
    pub fn of_levels(levels: &[Level<'a>]) -> Result<Self, Error> {
        Self::of_levels_beside(levels, None)
    }

    /// As [`of_levels`](Self::of_levels), for one of several copies of a site. The layouts and words
    /// that it has in common with the `earlier` copy, or with those before that, are shared and not
    /// worked out again.
    ///
    /// # Errors
    /// As for `of_levels`.
    pub fn of_levels_beside(levels: &[Level<'a>], earlier: Option<&Self>) -> Result<Self, Error> {
        let mut cache = earlier.map(|site| site.cache.clone()).unwrap_or_default();
        let Some(first) = levels.first().filter(|_| levels.len() <= Level::MAX) else {
            return Err(Error::LevelCount(levels.len()));
        };
        check_cells(levels)?;
        let options = &first.options;
        options.check_links()?;
        let seed = options.seed.as_ref().or(first.maze.seed());
        if seed.is_none() && (options.finish_code || levels.len() > 1) {
            let setting = if options.finish_code { Setting::FinishCode } else { Setting::Level };
            return Err(Error::NeedsSeed(setting));
        }
        let code = seed.filter(|_| options.finish_code).map(|seed| FinishCode::of(seed, levels));
        let is_for_the_web = options.dialect == Dialect::Html;
        let build = if is_for_the_web { Some(level::build_id(seed, levels)) } else { None };
        let shared = SharedByLevels { options, seed, code: code.as_ref(), build };

        let mut level_pages = Vec::new();
        let mut rank = Rank::FIRST;
        for (level, number) in levels.iter().zip(1..) {
            let count = LevelNumber { number, of: levels.len() };
            let next = levels.get(number).map(|next| rank.next(next.continues));
            let place = Place { count, rank, next };
            level_pages.push(LevelPages::new(level, place, &shared, &mut cache)?);
            rank = next.unwrap_or(rank);
        }
        let later = level_pages[1..].iter().map(|level| level.facts.clone()).collect();
        let facts = SiteFacts { first: level_pages[0].facts.clone(), later };
        Ok(Self {
            options: options.clone(),
            levels: level_pages,
            facts,
            seed: seed.cloned(),
            code,
            build,
            progress: &(),
            cache,
        })
    }

    /// Tells `progress` of the work and of all warnings, and lets it cancel.
    #[must_use]
    pub fn with_progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// The code on its winning page, if [`Options::finish_code`] asked for one.
    pub fn finish_code(&self) -> Option<&FinishCode> {
        self.code.as_ref()
    }

    pub(super) fn longest_selector(&self) -> u32 {
        let mut longest = names::ABOUT.len();
        if self.facts.hints() > 0 {
            longest = names::WAYPOINT_ADDRESS_LENGTH;
        }
        for level in &self.levels {
            longest = longest.max(level.layout.longest);
        }
        (self.facts.first.base.as_str().len() + longest) as u32
    }
}

fn check_cells(levels: &[Level<'_>]) -> Result<(), Error> {
    let mut cells = 0;
    for level in levels {
        let size = level.maze.size();
        if size.area() > Options::MAX_CELLS {
            return Err(Error::TooLarge(size));
        }
        cells += size.area();
    }
    if cells > Options::MAX_CELLS { Err(Error::TooManyCells(cells)) } else { Ok(()) }
}
