//! What one run does to an archive: the days that it keeps, removes and adds, and the new index.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::Daily;
use super::calendar::Calendar;
use super::index::{DayListing, Index, IndexEntry};
use super::rotation::DayPuzzle;
use crate::Setting;
use crate::address::Address;
use crate::draw::Style;
use crate::error::IoContext;
use crate::gopher::Selector;
use crate::page::{Base, names};
use crate::site::content::Content;
use crate::site::operator_text::OperatorText;
use crate::site::payload::{ArchiveUpdate, Days};
use crate::site::survey::DaySurvey;
use crate::site::{Error, Note, Options, Progress, Record, Site, Walker, record};
use crate::store::{self, EntryKind, Marker, MarkerKind, Root, look};

/// An archive's directory, as it is before this run.
pub(super) struct Archive<'a> {
    pub(super) daily: &'a Daily,
    pub(super) calendar: &'a Calendar,
    /// The day that was asked for.
    pub(super) date: Date,
    /// As it was given, to this run or an earlier one.
    pub(super) rotate: Option<bool>,
    pub(super) directory: &'a Path,
    pub(super) options: &'a Options,
    pub(super) progress: &'a dyn Progress,
}

impl Archive<'_> {
    pub(super) fn update<'a>(&self, day: &'a Content<'a>) -> Result<ArchiveUpdate<'a>, Error> {
        let record = Record::of(self.directory)?;
        let (date, days) = (self.date, self.days(record.as_ref())?);
        let new_day = if days.has_new { Some(day) } else { None };
        let (mut entries_kept, mut entries) = (0, Vec::new());
        for &other in &days.kept {
            let listing = if other == date && days.has_new {
                Some(DayListing::of_new_day(day))
            } else {
                let marker = marker_of(&self.path_of(other))?;
                let facts = marker.as_ref().and_then(Marker::facts);
                entries_kept += facts.map_or(0, |facts| facts.entries() + 1);
                self.published_day(other, marker.as_ref())?
            };
            entries.push(IndexEntry { date: other, listing });
        }
        let asked_for = entries.iter().find(|entry| entry.date == date);
        let asked_for = asked_for.and_then(|entry| entry.listing.as_ref());
        let code = asked_for.and_then(|listing| listing.code.clone());
        let has_this_puzzle = match asked_for {
            Some(published) => days.has_new || self.has_puzzle(published, day.site)?,
            None => false,
        };

        let (options, calendar) = (self.options, self.calendar);
        let news = self.daily.news.as_ref().map(|news| OperatorText::news(news, options.dialect));
        let newest = self.newest(&days);
        let mut notes = self.changes(record, &days, newest)?;
        if let Some(news) = &news {
            notes.extend_from_slice(&news.notes);
        }
        let news = news.as_ref().map(|news| &*news.text);
        let top = Index { options, calendar, newest, news, days: &entries }.top();
        let mut remarks = record::server_lines(options);
        remarks.extend(record::line(Setting::Zone, calendar.zone.as_ref()));
        remarks.extend(record::line(Setting::Keep, days.keep));
        remarks.extend(record::line(Setting::Rotate, self.rotate));
        let marker = Marker::of_archive(self.base(), options.dialect, remarks, &top);
        Ok(ArchiveUpdate {
            date,
            new_day,
            days,
            top,
            marker,
            code,
            has_this_puzzle,
            notes,
            entries_kept,
        })
    }

    /// The index is as of the newest day that has come, so a run for an earlier one takes no answer off.
    fn newest(&self, days: &Days) -> Date {
        let newest = days.kept.iter().rfind(|&&day| self.calendar.has_come(day));
        newest.copied().unwrap_or(self.calendar.today)
    }

    /// A listed day's answer is read from its own pages, so that it is right even if the options or the
    /// secret have changed. It warns if that day is damaged, as one without its marker is.
    fn published_day(
        &self,
        day: Date,
        marker: Option<&Marker>,
    ) -> Result<Option<DayListing>, Error> {
        self.progress.go_on()?;
        if !self.calendar.has_come(day) && day != self.date {
            return Ok(None);
        }
        let path = self.path_of(day);
        let Some(marker) = marker else {
            self.progress.note(Note::DayDamaged(path));
            return Ok(None);
        };
        let base = self.base().of_day(day);
        let verdict = Walker::new().of_a_day(&base, self.options.dialect).check_directory(&path)?;
        if !verdict.faults.is_empty() {
            self.progress.note(Note::DayDamaged(path));
        }
        Ok(verdict.answer.and_then(|answer| DayListing::of_published_day(marker, answer)))
    }

    /// Whether the day that was asked for has the puzzle of this site. It takes a walk of its own,
    /// since one against another puzzle finds no answer.
    fn has_puzzle(&self, day: &DayListing, site: &Site<'_>) -> Result<bool, Error> {
        let (path, board) = (self.path_of(self.date), site.levels[0].layout.board);
        if day.facts.game != board.game() {
            return Ok(false);
        }
        Ok(Walker::new().against(&[board]).check_directory(&path)?.faults.is_empty())
    }

    /// What this run changes that the operator may not mean: the zone, and which answers are shown.
    fn changes(
        &self,
        record: Option<Record>,
        days: &Days,
        newest: Date,
    ) -> Result<Vec<Note>, Error> {
        let (mut notes, path) = (Vec::new(), self.directory.to_owned());
        let new = self.calendar.zone_name().to_owned();
        if let Some(Record { zone: Some(old), .. }) = record
            && old != new
        {
            notes.push(Note::SettingChanged {
                path: path.clone(),
                setting: Setting::Zone,
                old,
                new,
            });
        }
        for &first in days.kept.iter().filter(|&&day| day >= newest) {
            if self.shows_answer(first)? {
                notes.push(Note::AnswersWithdrawn { path, first });
                break;
            }
        }
        Ok(notes)
    }

    /// Whether the archive's page of solutions has a day's answer now.
    fn shows_answer(&self, day: Date) -> Result<bool, Error> {
        let path = self.directory.join(self.options.dialect.solutions_name());
        if !look::is_file(&path)? {
            return Ok(false);
        }
        let file = std::fs::read(&path).doing("read", &path)?;
        Ok(String::from_utf8_lossy(&file).contains(&day.to_string()))
    }

    /// Refuses a new day that is over the budget by itself, so that the refusal need not wait for
    /// other archives' layouts. Its figure is the whole archive's, as in the check under the lock.
    pub(super) fn check_budget(&self, site: &Site<'_>) -> Result<(), Error> {
        if store::check_budget(site.facts.entries(), self.options.max_files).is_ok() {
            return Ok(());
        }
        let day = Content::new(site, None);
        let update = self.update(&day)?;
        let needed = update.entries_written() + update.entries_kept;
        store::check_budget(needed, self.options.max_files)
            .inspect_err(|error| site.suggest_forks(error))
    }

    fn path_of(&self, day: Date) -> PathBuf {
        self.directory.join(day.to_string())
    }

    fn base(&self) -> Base {
        Base::new(self.options.base.as_str())
    }

    fn days(&self, record: Option<&Record>) -> Result<Days, Error> {
        let marker = self.marker()?;
        let mut all = match &marker {
            Some(marker) => self.recorded_days(marker)?,
            None if self.options.force => self.found_days()?,
            None => BTreeSet::new(),
        };
        let keep = self.daily.keep.or(record.and_then(|record| record.keep));
        let mut days = Days { has_new: all.insert(self.date), keep, ..Days::default() };
        let expired = self.calendar.expired(&all, keep);
        for day in all {
            // The swap can remove only what a marker owns, so days that are found expire a run later.
            if marker.is_some() && day != self.date && expired.contains(&day) {
                self.expire(day, &mut days)?;
            } else {
                days.kept.push(day);
            }
        }
        Ok(days)
    }

    /// `None` unless there is an archive's.
    fn marker(&self) -> Result<Option<Marker>, Error> {
        let Ok(marker) = Marker::load(self.directory)? else { return Ok(None) };
        let MarkerKind::Archive { ref base, dialect } = marker.kind else { return Ok(None) };
        if *base != self.base() || dialect != self.options.dialect {
            let (path, base) = (self.directory.to_owned(), Selector::as_read(base.as_str()));
            return Err(Error::ArchiveDiffers { path, base, dialect });
        }
        Ok(Some(marker))
    }

    /// The days that the marker records and that are still there.
    fn recorded_days(&self, marker: &Marker) -> Result<BTreeSet<Date>, Error> {
        let mut days = BTreeSet::new();
        for day in marker.directories().filter_map(names::day) {
            if look::is_directory(&self.path_of(day))? {
                days.insert(day);
            }
        }
        Ok(days)
    }

    /// The days of an archive that has lost its marker. Each still has its own.
    fn found_days(&self) -> Result<BTreeSet<Date>, Error> {
        let mut days = BTreeSet::new();
        if !look::exists(self.directory)? {
            return Ok(days);
        }
        let root = Root::open(self.directory)?;
        for entry in root.cursor().list(&Address::TOP).doing("read", self.directory)?.entries {
            let Some(day) = names::day(entry.name()) else { continue };
            if entry.kind == EntryKind::Directory && self.belongs(day)? {
                days.insert(day);
            } else {
                self.progress.note(Note::DayLeftOut(self.path_of(day)));
            }
        }
        if days.is_empty() {
            return Ok(days);
        }
        let path = self.directory.to_owned();
        // By UTC, a day may be over that is still being played.
        if self.calendar.zone.is_none() {
            return Err(Error::ZoneLost(path));
        }
        self.progress.note(Note::DaysFound { path, days: days.len() });
        Ok(days)
    }

    /// Whether a day's directory holds a site that was built for this place in this archive.
    fn belongs(&self, day: Date) -> Result<bool, Error> {
        let Some(marker) = marker_of(&self.path_of(day))? else { return Ok(false) };
        Ok(*marker.base() == self.base().of_day(day) && marker.dialect() == self.options.dialect)
    }

    /// Removes a day, unless it holds something foreign.
    fn expire(&self, day: Date, days: &mut Days) -> Result<(), Error> {
        let survey = DaySurvey::of(&self.path_of(day), self.progress)?;
        if let Some(first) = survey.obstacles.first() {
            self.progress.note(Note::DayKept(first.path().to_owned()));
            days.kept.push(day);
            return Ok(());
        }
        days.removed.push(day);
        if survey.is_edited {
            days.edited.push(day);
        }
        Ok(())
    }
}

/// A day lies below the archive's base, has its date in its title, and links back to the index.
pub(super) fn options(archive: &Options, date: Date, puzzle: Option<DayPuzzle>) -> Options {
    let base = archive.base.to_directory();
    let title = OperatorText::new(archive, Style::Classic).title;
    let mut day = Options {
        base: base.join(&date.to_string()),
        title: Some(format!("{title}, {date}")),
        home: Some(base.into()),
        // Its code must be keyed by its own seed, or every day would have the same.
        seed: None,
        is_day: true,
        ..archive.clone()
    };
    if let Some(puzzle) = puzzle {
        puzzle.set_options(&mut day);
    }
    day
}

/// The marker of a published day. `None` unless the directory has that of a site.
fn marker_of(path: &Path) -> Result<Option<Marker>, Error> {
    Ok(Marker::load(path)?.ok().filter(|marker| marker.facts().is_some()))
}
