//! The days that an archive already has, and which of them expire.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::Daily;
use super::day::PublishedDay;
use crate::address::Address;
use crate::gopher::Selector;
use crate::page::{Base, Subject, names};
use crate::site::survey::OldSite;
use crate::site::{Error, Note, Options, Progress};
use crate::store::{Doing, EntryKind, Root, look};
use crate::walk::marker;

/// An archive's directory, as it is before this run.
pub(super) struct Archive<'a> {
    pub(super) directory: &'a Path,
    pub(super) options: &'a Options,
    pub(super) progress: &'a dyn Progress,
}

/// What a run does with the days. Each list has the oldest first.
#[derive(Debug, Default)]
pub(super) struct Days {
    /// Those that the archive will have.
    pub(super) kept: Vec<Date>,
    pub(super) removed: Vec<Date>,
    /// The removed days that were edited, and so go aside.
    pub(super) edited: Vec<Date>,
    /// Whether the day that was asked for is yet to be written.
    pub(super) has_new: bool,
}

impl Archive<'_> {
    pub(super) fn path_of(&self, day: Date) -> PathBuf {
        self.directory.join(day.to_string())
    }

    pub(super) fn base(&self) -> Base {
        Base::new(self.options.base.as_str())
    }

    pub(super) fn days(&self, daily: &Daily, date: Date) -> Result<Days, Error> {
        let recorded = self.recorded_days()?;
        // The swap can remove only what a marker owns, so days that are found expire a run later.
        let may_expire = recorded.is_some();
        let mut all = match recorded {
            Some(days) => days,
            None if self.options.force => self.found_days()?,
            None => BTreeSet::new(),
        };
        let mut days = Days { has_new: all.insert(date), ..Days::default() };
        // Days that were built ahead do not count, or they would push out the past ones.
        let past = all.range(..=daily.today);
        let expired: Vec<Date> = past.rev().skip(daily.keep.get() as usize).copied().collect();
        for day in all {
            if may_expire && day != date && expired.contains(&day) {
                self.expire(day, &mut days)?;
            } else {
                days.kept.push(day);
            }
        }
        Ok(days)
    }

    /// The days that the marker records and that are still there, if there is an archive's marker.
    fn recorded_days(&self) -> Result<Option<BTreeSet<Date>>, Error> {
        let Ok((marker, Subject::Archive { base, dialect })) = marker::load(self.directory)? else {
            return Ok(None);
        };
        if base != self.base() || dialect != self.options.dialect {
            let (path, base) = (self.directory.to_owned(), Selector::as_read(base.as_str()));
            return Err(Error::ArchiveDiffers { path, base, dialect });
        }
        let mut days = BTreeSet::new();
        for day in marker.directories().filter_map(names::day) {
            if look::is_directory(&self.path_of(day))? {
                days.insert(day);
            }
        }
        Ok(Some(days))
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
        if !days.is_empty() {
            self.progress
                .note(Note::DaysFound { path: self.directory.to_owned(), days: days.len() });
        }
        Ok(days)
    }

    /// Whether a day's directory holds a site that was built for this place in this archive.
    fn belongs(&self, day: Date) -> Result<bool, Error> {
        let Some(PublishedDay { facts, .. }) = PublishedDay::load(&self.path_of(day))? else {
            return Ok(false);
        };
        let base = Base::new(&format!("{}{day}", self.base()));
        Ok(facts.first.base == base && facts.first.dialect == self.options.dialect)
    }

    /// Removes a day, unless it holds something foreign.
    fn expire(&self, day: Date, days: &mut Days) -> Result<(), Error> {
        let path = self.path_of(day);
        let (mut foreign, mut is_edited) = (vec![path.clone()], false);
        if let Some(PublishedDay { marker, facts }) = &PublishedDay::load(&path)? {
            let site = OldSite { path: &path, marker, facts, progress: self.progress };
            let survey = site.survey()?;
            foreign = [survey.foreign, site.foreign_at_the_top()?].concat();
            is_edited = !survey.edited.is_empty();
        }
        if let Some(first) = foreign.first() {
            self.progress.note(Note::DayKept(first.clone()));
            days.kept.push(day);
            return Ok(());
        }
        days.removed.push(day);
        if is_edited {
            days.edited.push(day);
        }
        Ok(())
    }
}
