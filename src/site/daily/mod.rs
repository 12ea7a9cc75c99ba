//! A new maze each day, in an archive with an index.

mod archive;
mod calendar;
mod index;
mod rotation;
mod withdraw;

use std::fmt;
use std::num::NonZeroU32;
use std::path::Path;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use self::archive::Archive;
pub(super) use self::calendar::Calendar;
use self::rotation::DayPuzzle;
pub(super) use self::withdraw::{archive_of, withdraw};
use super::content::Content;
use super::payload::Payload;
use super::{
    Error, FinishCode, Level, Note, Options, Outcome, OutputError, Progress, Record, Report, Site,
    View, publish,
};
use crate::Setting;
use crate::maze::Seed;
use crate::page::{Facts, names};
use crate::puzzle::{Plan, Puzzle};
use crate::store::look;

/// One run of a daily archive: `DIR/YYYY-MM-DD/` for each day, and an index page above them.
///
/// An archive [records](Record) the `zone`, `keep` and `rotate` that it is given. Where one is `None`,
/// the record holds.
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
    /// How many of the newest days to keep, not counting those built ahead. By default 7.
    pub keep: Option<NonZeroU32>,
    /// Give each weekday a puzzle of its own, in the compact style. From Monday: ice easy, chase
    /// easy, fog with two keys by forks, ice normal, chase normal, ice hard, chase hard.
    pub rotate: Option<bool>,
}

/// What a daily run did.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DailyReport {
    /// What happened to the archive as a whole.
    pub outcome: Outcome,
    /// The day that was asked for.
    pub date: Date,
    /// `None` if it was already published.
    pub built: Option<NewDay>,
    /// What makes the day's puzzle again, and the view that it is played in. `None` if the day was
    /// published with another secret or other options.
    pub replay: Option<(Plan, View)>,
    /// The code as that day's winning page has it, even if the day was published earlier.
    pub finish_code: Option<FinishCode>,
    /// The days in the archive, oldest first.
    pub days: Vec<Date>,
    /// The days that expired.
    pub removed: Vec<Date>,
}

/// A day that a run built.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NewDay {
    /// Its puzzle.
    pub puzzle: Puzzle,
    /// The figures of its site.
    pub report: Report,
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
        })
    }

    /// A keyed hash of the date, so that neither a day's maze nor its seed tells of another's.
    fn seed(&self, date: Date) -> Seed {
        let key = blake3::derive_key("warren 1 daily", &self.secret);
        blake3::keyed_hash(&key, date.to_string().as_bytes()).to_string().into()
    }

    /// In each archive, builds the day unless it is published, removes expired days, and brings the
    /// index up to date. It follows the rules of [`Site::build_all`], and gives the reports in order.
    ///
    /// # Errors
    /// As for `Site::build_all`; or if the plan has a seed or the options a spoiler; or if an archive
    /// has another base or dialect; or if a setting cannot hold on every day of a
    /// [rotation](Self::rotate).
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
        let zone = shared(Setting::Zone, self.zone_name()?, &records, |it| it.zone.clone())?;
        let rotate = shared(Setting::Rotate, self.rotate, &records, |it| it.rotate)?;
        let calendar = &Calendar::new(zone, self.now)?;
        let date = self.date.unwrap_or(calendar.today);
        let weekday = if rotate == Some(true) { Some(DayPuzzle::of(date)) } else { None };
        let archive_at = |index: usize| {
            let (options, directory) = archives[index];
            Archive { daily: self, calendar, date, rotate, directory, options, progress }
        };

        let day_plan = self.day_plan(plan, date, weekday)?;
        let mut day_options = Vec::new();
        for (index, &(options, _)) in archives.iter().enumerate() {
            let day = checked_options(plan, &day_plan, options, date, weekday);
            day_options.push(day.map_err(|error| error.in_output(index))?);
        }
        let puzzle = day_plan.generate()?;
        if String::from_utf8_lossy(&self.secret).chars().count() < SHORT_SECRET {
            progress.note(Note::ShortSecret);
        }
        let (mut sites, mut destinations) = (Vec::new(), Vec::new());
        for (index, day) in day_options.iter().enumerate() {
            let (options, directory) = archives[index];
            progress.go_on()?;
            let site = Site::of_levels_beside(&[Level::new(&puzzle, day)], sites.last());
            let site = site.map_err(|error| error.in_output(index))?.with_progress(progress);
            destinations.push(publish::destination(directory, options, progress)?);
            // Cron would mail the same warnings every hour.
            if !look::exists(&directory.join(date.to_string()))? {
                site.announce();
                archive_at(index).check_budget(&site).map_err(|error| error.in_output(index))?;
            }
            sites.push(site);
        }
        let mut days = Vec::new();
        for site in &sites {
            progress.go_on()?;
            let Facts { game, view, .. } = site.facts.first;
            let name = rotation::name(game, view, day_plan.maze.difficulty);
            days.push(Content::new(site, Some(format!("{}{name}", index::PUZZLE_LINE))));
        }

        let jobs = publish::publish(&destinations, |index| {
            Ok(Payload::Archive(Box::new(archive_at(index).update(&days[index])?)))
        });
        if let (Err(error), Some(site)) = (&jobs, sites.first()) {
            site.suggest_forks(&error.cause);
        }
        let mut reports = Vec::new();
        for (job, site) in jobs?.iter().zip(&sites) {
            let Payload::Archive(update) = &job.payload else { continue };
            if job.outcome() == Outcome::Written {
                for note in &update.notes {
                    progress.note(note.clone());
                }
            }
            let replay = (day_plan.clone(), site.facts.first.view);
            reports.push(DailyReport {
                outcome: job.outcome(),
                date,
                built: update
                    .new_day
                    .map(|_| NewDay { puzzle: puzzle.clone(), report: site.report(job) }),
                replay: if update.has_this_puzzle { Some(replay) } else { None },
                finish_code: update.code.clone(),
                days: update.days.kept.clone(),
                removed: update.days.removed.clone(),
            });
        }
        Ok(reports)
    }

    fn zone_name(&self) -> Result<Option<String>, Error> {
        let Some(zone) = &self.zone else { return Ok(None) };
        match zone.iana_name() {
            Some(name) => Ok(Some(name.to_owned())),
            None => Err(Error::UnknownZone("that was given".to_owned())),
        }
    }

    /// `weekday` is what the week has for the day, if it rotates.
    fn day_plan(&self, plan: &Plan, date: Date, weekday: Option<DayPuzzle>) -> Result<Plan, Error> {
        if plan.maze.seed.is_some() {
            return Err(Error::NotForDaily {
                setting: Setting::Seed,
                reason: "each day's comes from the secret",
            });
        }
        if names::day(&date.to_string()).is_none() {
            return Err(Error::DateOutOfRange);
        }
        let mut day_plan = plan.clone();
        day_plan.maze.seed = Some(self.seed(date));
        if let Some(puzzle) = weekday {
            puzzle.set_plan(&mut day_plan);
        }
        Ok(day_plan)
    }
}

/// The value that is given, or else recorded. The archives of a run share their days, so one that is
/// new takes the others'.
fn shared<T: PartialEq>(
    setting: Setting,
    given: Option<T>,
    records: &[Record],
    value_in: impl Fn(&Record) -> Option<T>,
) -> Result<Option<T>, Error> {
    if given.is_some() {
        return Ok(given);
    }
    let mut values: Vec<T> = records.iter().filter_map(value_in).collect();
    values.dedup();
    if values.len() > 1 { Err(Error::RecordsDiffer(setting)) } else { Ok(values.pop()) }
}

/// The day's own options in an archive. It refuses what it can before any search.
fn checked_options(
    plan: &Plan,
    day_plan: &Plan,
    archive: &Options,
    date: Date,
    weekday: Option<DayPuzzle>,
) -> Result<Options, Error> {
    if archive.spoiler {
        let reason = "the archive shows solutions once their day is past";
        return Err(Error::NotForDaily { setting: Setting::Spoiler, reason });
    }
    if weekday.is_some() {
        rotation::check(plan, archive)?;
    }
    let day = archive::options(archive, date, weekday);
    day.check(day_plan.final_size())?;
    day.check_rules(day_plan.rules)?;
    archive.check_links()?;
    Ok(day)
}

/// Leaves the secret out.
impl fmt::Debug for Daily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { now, zone, date, keep, rotate, .. } = self;
        f.debug_struct("Daily")
            .field("now", now)
            .field("zone", zone)
            .field("date", date)
            .field("keep", keep)
            .field("rotate", rotate)
            .finish_non_exhaustive()
    }
}

/// A secret shorter than this gets a warning.
const SHORT_SECRET: usize = 16;
