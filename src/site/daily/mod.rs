//! A new maze each day, in an archive with an index.

mod archive;
mod index;

use std::collections::BTreeSet;
use std::fmt;
use std::num::NonZeroU32;
use std::path::Path;

use jiff::civil::Date;
use jiff::tz::Offset;

use self::archive::Archive;
use super::content::{Content, Discard};
use super::disk::{self, Comparer, Output, Space, Writer};
use super::facts::Facts;
use super::operator_text::OperatorText;
use super::{Error, Note, Options, Outcome, Phase, Progress, Report, Site, names};
use crate::maze::{Maze, Recipe, Seed};

/// A secret shorter than this gets a warning.
const SHORT_SECRET: usize = 16;

/// One run of a daily archive: `DIR/YYYY-MM-DD/` for each day, and an index page above them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Daily {
    secret: String,
    /// Today by the clock, in UTC. Its maze is never removed, and its solution never shown.
    pub today: Date,
    /// The day to build. By default `today`.
    pub date: Option<Date>,
    /// How many of the newest days to keep. By default 7.
    pub keep: NonZeroU32,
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
        Ok(Self { secret, today, date: None, keep: Self::DEFAULT_KEEP })
    }

    /// A keyed hash of the date, so that neither a day's maze nor its seed tells of another's.
    fn seed(&self, date: Date) -> Seed {
        let key = blake3::derive_key("warren 1 daily", self.secret.as_bytes());
        blake3::keyed_hash(&key, date.to_string().as_bytes()).to_string().into()
    }

    /// Builds the day unless it is published, removes expired days, and brings the index up to
    /// date, all in one swap and under the rules of [`Site::build`].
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
        let directory = directory.as_ref();
        let date = self.date.unwrap_or(self.today);
        let day_options = day_options(recipe, options, date)?;
        let maze = Recipe { seed: Some(self.seed(date)), ..recipe.clone() }.generate()?;
        let site = Site::new(&maze, &day_options)?.with_progress(progress);
        if self.secret.chars().count() < SHORT_SECRET {
            progress.note(Note::ShortSecret);
        }
        let block_size = Space::at(directory)?.block_size;
        let content = Content::new(&site, block_size);
        if !directory.exists() {
            check_room(&content, &site.facts, directory, options, 0)?;
        }

        let output = Output::open(directory, options, progress)?;
        let archive = Archive { directory, options, progress };
        let published = archive.published_days()?;
        let is_new = !published.contains(&date);
        let (days, removed) = self.expire(&archive, published, date)?;
        let top = archive.top(&days, self.today, date)?;
        let old = output.inspect(&top.marker)?;
        let mut report =
            DailyReport { outcome: Outcome::Unchanged, date, built: None, days, removed };
        let is_same = || disk::if_unchanged(directory, |root| top.emit(&mut Comparer::new(root)));
        if is_new {
            site.announce();
            let others = report.days.iter().filter_map(|&day| archive.facts_of(day));
            let entries = others.map(|facts| facts.entries() + 1).sum();
            check_room(&content, &site.facts, directory, options, entries)?;
        } else {
            archive.walk(date);
            if old.may_match && is_same()?.is_some() {
                return Ok(report);
            }
        }

        let totals = if options.dry_run {
            report.outcome = Outcome::DryRun;
            is_new.then(|| content.emit(Phase::Measuring, || Discard)).transpose()?
        } else {
            report.outcome = Outcome::Written;
            output.publish(&old, |stage| {
                top.emit(&mut Writer::open(stage)?.sink())?;
                let day = stage.join(date.to_string());
                is_new
                    .then(|| disk::create_directory(&day).and_then(|()| site.write(&content, &day)))
                    .transpose()
            })?
        };
        report.built =
            totals.map(|totals| (maze.clone(), site.report(report.outcome, totals, block_size)));
        Ok(report)
    }

    /// Parts the days into those that stay and those that go, oldest first.
    fn expire(
        &self,
        archive: &Archive<'_>,
        mut days: BTreeSet<Date>,
        date: Date,
    ) -> Result<(Vec<Date>, Vec<Date>), Error> {
        days.insert(date);
        let expired = days
            .iter()
            .rev()
            .skip(self.keep.get() as usize)
            .filter(|&&day| day != date && day != self.today);
        let mut removed = Vec::new();
        for &day in expired {
            match disk::foreign_in_day(&archive.path_of(day), archive.progress)?.into_iter().next()
            {
                Some(foreign) => archive.progress.note(Note::DayKept(foreign)),
                None => removed.insert(0, day),
            }
        }
        Ok((days.into_iter().filter(|day| !removed.contains(day)).collect(), removed))
    }
}

/// Leaves the secret out.
impl fmt::Debug for Daily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { today, date, keep, .. } = self;
        f.debug_struct("Daily")
            .field("today", today)
            .field("date", date)
            .field("keep", keep)
            .finish_non_exhaustive()
    }
}

/// A day lies below the archive's base, has its date in its title, and links back to the index.
fn day_options(recipe: &Recipe, options: &Options, date: Date) -> Result<Options, Error> {
    if recipe.seed.is_some() {
        return Err(Error::NotForDaily {
            option: "--seed",
            reason: "each day's comes from the secret",
        });
    }
    if options.spoiler {
        return Err(Error::NotForDaily {
            option: "--spoiler",
            reason: "the index shows solutions once their day is past",
        });
    }
    names::day(&date.to_string()).ok_or(Error::DateOutOfRange)?;
    let base = options.base.to_directory();
    let day = Options {
        base: base.join(&date.to_string()),
        title: Some(format!("{}, {date}", OperatorText::new(options)?.title)),
        home: Some(base),
        ..options.clone()
    };
    day.check(recipe.final_size()).map(|()| day)
}

/// The budget covers the whole archive, since a quota does.
fn check_room(
    day: &Content<'_>,
    facts: &Facts,
    directory: &Path,
    options: &Options,
    others: u64,
) -> Result<(), Error> {
    let index = options.dialect.formats().len() as u64 + 1;
    let entries = facts.entries() + 1 + index;
    disk::check_budget(entries + others, options)?;
    Space::at(directory)?.check(day.estimated_blocks()?, entries)
}
