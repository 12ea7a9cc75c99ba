//! A new maze each day, in an archive with an index.

mod archive;
mod calendar;
mod day;
mod feed;
mod index;
mod listing;
mod rotation;
mod run;
mod season;
mod stamp;
mod withdraw;

use std::fmt;
use std::num::NonZeroU32;
use std::path::Path;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

pub(super) use self::calendar::Calendar;
pub use self::day::{Day, On, Replay};
pub use self::listing::{Listing, Solution};
use self::run::Run;
pub use self::run::{DailyReport, NewDay};
use self::season::Season;
pub use self::season::Until;
pub(super) use self::withdraw::{archive_of, withdraw};
use super::{Answers, Error, Note, Options, OutputError, Progress, Record};
use crate::maze::Seed;
use crate::puzzle::Plan;

/// One run of a daily archive: `DIR/YYYY-MM-DD/` for each day, and an index page above them.
///
/// An archive [records](Record) the `zone`, `keep`, `rotate`, `until` and `answers` that it is given.
/// Where one is `None`, the record holds.
#[derive(Clone)]
#[non_exhaustive]
pub struct Daily {
    secret: Vec<u8>,
    /// The clock. The maze of the day that it then is in the archive's zone is never removed, and its
    /// solution never shown.
    pub now: Timestamp,
    /// Where each day begins at midnight. By default UTC.
    pub zone: Option<TimeZone>,
    /// The operator's lines for the index.
    pub news: Option<String>,
    /// The day to build. By default the day that it is.
    pub date: Option<Date>,
    /// How many of the newest days to keep, not counting those built ahead. By default 7, or all of them
    /// if there is a last day.
    pub keep: Option<NonZeroU32>,
    /// Give each weekday a puzzle of its own, in the compact style. They grow harder towards Sunday.
    pub rotate: Option<bool>,
    /// The last day. By default there is none, unless only the dates of `days` have puzzles.
    pub until: Option<Until>,
    /// When solutions and codes are told. By default on the next day.
    pub answers: Option<Answers>,
    /// The dates and weekdays that have puzzles of their own; of two for the same, the first counts. If
    /// all are dates and `rotate` is off, no other date has a puzzle.
    pub days: Vec<Day>,
    /// The archives are private ones, and are to look as they would on `date`, whatever the clock says.
    /// They get the week before it too.
    pub is_rehearsal: bool,
}

impl Daily {
    /// Today's run. If the secret is text, the white space around its words makes no difference.
    ///
    /// # Errors
    /// If the secret is empty.
    pub fn new(secret: impl AsRef<[u8]>) -> Result<Self, Error> {
        let mut secret = secret.as_ref().to_vec();
        if let Ok(text) = str::from_utf8(&secret) {
            let words: Vec<&str> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
            secret = words.join(" ").into_bytes();
        }
        if secret.is_empty() {
            return Err(Error::EmptySecret);
        }
        Ok(Self {
            secret,
            now: Timestamp::now(),
            zone: None,
            news: None,
            date: None,
            keep: None,
            rotate: None,
            until: None,
            answers: None,
            days: Vec::new(),
            is_rehearsal: false,
        })
    }

    /// A keyed hash of the date, so that neither a day's maze nor its seed tells of another's.
    fn seed(&self, date: Date) -> Seed {
        let key = blake3::derive_key("warren 1 daily", &self.secret);
        blake3::keyed_hash(&key, date.to_string().as_bytes()).to_string().into()
    }

    /// In each archive, builds the day and any earlier one of [`days`](Self::days) that has a date,
    /// unless they are published; removes expired days; and brings the index up to date. The plan is for
    /// the dates that have no day. It follows the rules of [`Site::build_all`](super::Site::build_all),
    /// and gives the reports in order.
    ///
    /// # Errors
    /// As for `Site::build_all`, on any of the days; or if the plan has a seed or the options a spoiler;
    /// or if an archive has another base or dialect; or if a setting cannot hold on every day of a
    /// [rotation](Self::rotate); or if the dates and the end do not fit together.
    pub fn build(
        &self,
        plan: &Plan,
        archives: &[(&Options, &Path)],
        progress: &dyn Progress,
    ) -> Result<Vec<DailyReport>, OutputError> {
        let mut records = Vec::new();
        for (_, directory) in archives {
            records.extend(Record::of(directory)?);
        }
        let mut season = Season::new(self, plan, &records)?;
        if season.is_too_early() {
            if !archives.iter().all(|(options, _)| options.dry_run) {
                return Err(Error::BuiltAhead(season.date).into());
            }
            // Nothing is written, so it may look at the archive as it will be on that date.
            season.calendar.today = season.date;
        }
        for (index, (options, _)) in archives.iter().enumerate() {
            season.check_days(index, options)?;
        }
        if String::from_utf8_lossy(&self.secret).chars().count() < SHORT_SECRET {
            progress.note(Note::ShortSecret);
        }
        Run { season: &season, archives, progress }.build()
    }

    /// What makes the puzzle of [`date`](Self::date), in an archive that has these options and no record.
    ///
    /// # Errors
    /// If that date has no puzzle, or the dates and the end do not fit together.
    pub fn replay(&self, plan: &Plan, options: &Options) -> Result<Replay, OutputError> {
        let season = Season::new(self, plan, &[])?;
        let date = season.date;
        if !season.has_puzzle(date) {
            return Err(Error::NoPuzzle { date, next: season.next_after(date) }.into());
        }
        let fixture = season.fixture(date);
        Ok(fixture.replay(fixture.options(0, options).view))
    }

    fn zone_name(&self) -> Result<Option<String>, Error> {
        let Some(zone) = &self.zone else { return Ok(None) };
        match zone.iana_name() {
            Some(name) => Ok(Some(name.to_owned())),
            None => Err(Error::UnknownZone("that was given".to_owned())),
        }
    }
}

/// Leaves the secret out.
impl fmt::Debug for Daily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { now, zone, date, keep, rotate, until, answers, .. } = self;
        f.debug_struct("Daily")
            .field("now", now)
            .field("zone", zone)
            .field("date", date)
            .field("keep", keep)
            .field("rotate", rotate)
            .field("until", until)
            .field("answers", answers)
            .finish_non_exhaustive()
    }
}

/// A secret shorter than this gets a warning.
const SHORT_SECRET: usize = 16;
