//! A new maze each day, in an archive with an index.

mod archive;
mod day;
mod index;
mod rotation;
mod run;

use std::fmt;
use std::num::NonZeroU32;
use std::path::Path;

use jiff::civil::Date;
use jiff::tz::Offset;

pub(super) use self::archive::ArchiveUpdate;
use super::{Error, FinishCode, Options, Outcome, Progress, Report};
use crate::maze::{Maze, Recipe, Seed};
use crate::puzzle::Puzzle;

/// One run of a daily archive: `DIR/YYYY-MM-DD/` for each day, and an index page above them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Daily {
    secret: String,
    /// Today by the clock, in UTC. Its maze is never removed, and its solution never shown.
    pub today: Date,
    /// The day to build. By default `today`.
    pub date: Option<Date>,
    /// How many of the newest days to keep, not counting those built ahead of `today`. By default 7.
    pub keep: NonZeroU32,
    /// Give each weekday a puzzle of its own, in the compact style. From Monday: ice easy, chase
    /// easy, fog with two keys by forks, ice normal, chase normal, ice hard, chase hard.
    pub rotate: bool,
}

/// What a daily run did.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DailyReport {
    /// What happened to the archive as a whole.
    pub outcome: Outcome,
    /// The day that was asked for.
    pub date: Date,
    /// Its maze and figures; `None` if it was already published.
    pub built: Option<(Maze, Report)>,
    /// The same maze with its rules and pieces.
    pub puzzle: Option<Puzzle>,
    /// The code as that day's winning page has it, even if the day was published earlier.
    pub finish_code: Option<FinishCode>,
    /// The days in the archive, oldest first.
    pub days: Vec<Date>,
    /// The days that expired.
    pub removed: Vec<Date>,
}

impl Daily {
    /// The default of [`keep`](Self::keep).
    pub const DEFAULT_KEEP: NonZeroU32 = NonZeroU32::MIN.saturating_add(6);

    /// Today's run. White space around the words of the secret makes no difference.
    ///
    /// # Errors
    /// If the secret is empty.
    pub fn new(secret: &str) -> Result<Self, Error> {
        let secret =
            secret.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>().join(" ");
        if secret.is_empty() {
            return Err(Error::EmptySecret);
        }
        let today = Offset::UTC.to_datetime(jiff::Timestamp::now()).date();
        Ok(Self { secret, today, date: None, keep: Self::DEFAULT_KEEP, rotate: false })
    }

    fn day(&self) -> Date {
        self.date.unwrap_or(self.today)
    }

    /// A keyed hash of the date, so that neither a day's maze nor its seed tells of another's.
    fn seed(&self, date: Date) -> Seed {
        let key = blake3::derive_key("warren 1 daily", self.secret.as_bytes());
        blake3::keyed_hash(&key, date.to_string().as_bytes()).to_string().into()
    }

    /// Builds the day unless it is published, removes expired days, and brings the index up to
    /// date, all in one swap and under the rules of [`Site::build`](super::Site::build).
    ///
    /// # Errors
    /// As for `Site::build`; or if the recipe has a seed or the options a spoiler; or if the
    /// archive has another base or dialect.
    pub fn build(
        &self,
        recipe: &Recipe,
        options: &Options,
        directory: impl AsRef<Path>,
        progress: &dyn Progress,
    ) -> Result<DailyReport, Error> {
        let archive = (options, directory.as_ref());
        Ok(self.build_all(&recipe.clone().into(), &[archive], progress)?.remove(0))
    }
}

/// Leaves the secret out.
impl fmt::Debug for Daily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { today, date, keep, rotate, .. } = self;
        f.debug_struct("Daily")
            .field("today", today)
            .field("date", date)
            .field("keep", keep)
            .field("rotate", rotate)
            .finish_non_exhaustive()
    }
}
