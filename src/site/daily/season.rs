//! Which dates have which puzzle, and when the last is, by a run's settings and its archives' records.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;

use super::Daily;
use super::calendar::Calendar;
use super::day::{Fixture, Kind, On};
use super::rotation::{self, DayPuzzle};
use crate::Setting;
use crate::page::names;
use crate::puzzle::Plan;
use crate::site::{Answers, Error, Options, OutputError, Record};

/// Whether an archive has a last day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Until {
    /// It goes on, whatever end it has recorded.
    Never,
    /// It ends with this one.
    Day(Date),
}

/// The archives of one run share all of this.
#[derive(Debug)]
pub(super) struct Season<'a> {
    pub(super) daily: &'a Daily,
    /// That of a day which has none of its own.
    plan: &'a Plan,
    pub(super) calendar: Calendar,
    /// The day that was asked for.
    pub(super) date: Date,
    // These three are as they were given, to this run or an earlier one.
    pub(super) rotate: Option<bool>,
    pub(super) until: Option<Date>,
    pub(super) answers: Option<Answers>,
    /// Those that have a day of their own.
    dates: BTreeSet<Date>,
    /// Whether no other date has a puzzle.
    has_only_dates: bool,
}

impl<'a> Season<'a> {
    pub(super) fn new(
        daily: &'a Daily,
        plan: &'a Plan,
        records: &[Record],
    ) -> Result<Self, OutputError> {
        let zone = shared(Setting::Zone, daily.zone_name()?, records, |it| it.zone.clone())?;
        let mut calendar = Calendar::new(zone, daily.now)?;
        let date = daily.date.unwrap_or(calendar.today);
        if daily.is_rehearsal {
            calendar.today = date;
        }
        let rotate = shared(Setting::Rotate, daily.rotate, records, |it| it.rotate)?;
        let answers = shared(Setting::Answers, daily.answers, records, |it| it.answers)?;
        let until = match daily.until {
            Some(Until::Day(last)) => Some(last),
            Some(Until::Never) => None,
            None => shared(Setting::Until, None, records, |it| it.until)?,
        };
        let mut dates = BTreeSet::new();
        let mut has_only_dates = !daily.days.is_empty() && rotate != Some(true);
        for (index, day) in daily.days.iter().enumerate() {
            let On::Date(date) = day.on else {
                has_only_dates = false;
                continue;
            };
            if let Some(until) = until.filter(|&until| date > until) {
                let cause = Error::DayAfterTheEnd { date, until };
                return Err(OutputError { output: None, day: Some(index), cause });
            }
            dates.insert(date);
        }
        let season =
            Self { daily, plan, calendar, date, rotate, until, answers, dates, has_only_dates };
        season.check_settings(records)?;
        Ok(season)
    }

    fn check_settings(&self, records: &[Record]) -> Result<(), Error> {
        if self.plan.maze.seed.is_some() {
            let reason = "each day's comes from the secret";
            return Err(Error::NotForDaily { setting: Setting::Seed, reason });
        }
        let mut dates = self.dates.iter().chain([&self.date]).chain(&self.until);
        if !dates.all(|&date| can_be_a_day(date)) {
            return Err(Error::DateOutOfRange);
        }
        if self.answers != Some(Answers::End) {
            return Ok(());
        }
        let Some(last) = self.last_day() else { return Err(Error::NoLastDay) };
        // An answer that has been told cannot be taken back.
        if self.until.is_none()
            && let Some(promised) = records.iter().filter_map(|it| it.last_of_its_dates).max()
            && last < self.date
            && self.date <= promised
        {
            return Err(Error::EndsEarly { promised, last });
        }
        Ok(())
    }

    /// Refuses on every day what would fail on any, so that cron does not find out on the 20th.
    pub(super) fn check_days(&self, output: usize, archive: &Options) -> Result<(), OutputError> {
        let mut kinds = Vec::new();
        if self.rotate == Some(true) {
            rotation::check(self.plan, archive).map_err(|error| error.in_output(output))?;
            kinds.extend(rotation::WEEK.map(Kind::Rotation));
        } else if !self.has_only_dates {
            kinds.push(Kind::Usual);
        }
        for (index, day) in self.daily.days.iter().enumerate() {
            kinds.push(Kind::Day { index, day });
        }
        // No check depends on the date or the seed, so those of this run stand in for each day's.
        let seed = self.daily.seed(self.date);
        for kind in kinds {
            let fixture = Fixture::new(self.date, seed.clone(), kind, self.plan);
            fixture.check(output, archive).map_err(|error| fixture.blame(Some(output), error))?;
        }
        archive.check_links().map_err(|error| error.in_output(output))
    }

    /// A day's address is its date, so anyone could play one that was built ahead.
    pub(super) fn is_too_early(&self) -> bool {
        self.is_planned() && !self.calendar.has_come(self.date)
    }

    fn is_planned(&self) -> bool {
        !self.daily.days.is_empty() || self.until.is_some()
    }

    pub(super) fn last_day(&self) -> Option<Date> {
        let last_date = if self.has_only_dates { self.dates.last().copied() } else { None };
        self.until.or(last_date)
    }

    pub(super) fn is_over_on(&self, date: Date) -> bool {
        self.last_day().is_some_and(|last| date > last)
    }

    /// Whether a day's solution and code are public on a date.
    pub(super) fn is_told(&self, day: Date, date: Date) -> bool {
        day < date && (self.answers != Some(Answers::End) || self.is_over_on(date))
    }

    pub(super) fn has_puzzle(&self, date: Date) -> bool {
        if self.has_only_dates { self.dates.contains(&date) } else { !self.is_over_on(date) }
    }

    /// The first later date that has a puzzle.
    pub(super) fn next_after(&self, date: Date) -> Option<Date> {
        let tomorrow = date.tomorrow().ok()?;
        if self.has_only_dates {
            return self.dates.range(tomorrow..).next().copied();
        }
        if self.has_puzzle(tomorrow) { Some(tomorrow) } else { None }
    }

    /// The dates that this run adds to an archive which lacks them, unless they have expired.
    pub(super) fn due(&self) -> BTreeSet<Date> {
        let mut due: BTreeSet<Date> = self.dates.range(..=self.date).copied().collect();
        if self.has_puzzle(self.date) {
            due.insert(self.date);
        }
        // A rehearsal has no earlier runs, and would else have no past days and no answers to show.
        if self.daily.is_rehearsal {
            let last = self.date.min(self.last_day().unwrap_or(Date::MAX));
            for date in last.series((-1).day()).take(rotation::WEEK.len()) {
                if can_be_a_day(date) && self.has_puzzle(date) {
                    due.insert(date);
                }
            }
        }
        due
    }

    /// The later dates that a dry run lists. Without an end, a week shows each weekday.
    pub(super) fn to_come(&self) -> BTreeSet<Date> {
        const A_YEAR: usize = 366;
        let mut dates = self.dates.clone();
        if self.is_planned() {
            let most = if self.until.is_some() { A_YEAR } else { rotation::WEEK.len() };
            let later = self.date.series(1.day()).skip(1).take(most);
            dates.extend(later.filter(|&date| self.has_puzzle(date)));
        }
        dates.retain(|&date| date > self.date);
        dates
    }

    pub(super) fn is_dated(&self, date: Date) -> bool {
        self.dates.contains(&date)
    }

    /// For a date that has a puzzle.
    pub(super) fn fixture(&self, date: Date) -> Fixture<'a> {
        let days = &self.daily.days;
        let day_on = |on| days.iter().position(|day| day.on == on);
        let kind = match day_on(On::Date(date)).or(day_on(On::Weekday(date.weekday()))) {
            Some(index) => Kind::Day { index, day: &days[index] },
            None if self.rotate == Some(true) => Kind::Rotation(DayPuzzle::of(date)),
            None => Kind::Usual,
        };
        Fixture::new(date, self.daily.seed(date), kind, self.plan)
    }
}

/// Whether it can name a day's directory, which a year before 0000 cannot.
fn can_be_a_day(date: Date) -> bool {
    names::day(&date.to_string()).is_some()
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
