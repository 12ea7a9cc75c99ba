//! Reads the days that an archive already has.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::index::Index;
use crate::maze::Direction;
use crate::site::content::Top;
use crate::site::facts::Facts;
use crate::site::marker::{Marker, Subject};
use crate::site::{Error, Note, Options, Progress, Walker, disk, names};

/// An archive's directory, as it is before this run.
pub(super) struct Archive<'a> {
    pub(super) directory: &'a Path,
    pub(super) options: &'a Options,
    pub(super) progress: &'a dyn Progress,
}

impl Archive<'_> {
    pub(super) fn path_of(&self, day: Date) -> PathBuf {
        self.directory.join(day.to_string())
    }

    pub(super) fn facts_of(&self, day: Date) -> Option<Facts> {
        match Marker::load(&self.path_of(day)).ok()?.subject {
            Subject::Site(facts) => Some(facts),
            Subject::Archive { .. } => None,
        }
    }

    fn subject(&self) -> Subject {
        Subject::Archive { base: self.options.base.to_directory(), dialect: self.options.dialect }
    }

    /// The days that the marker records and that are still there.
    pub(super) fn published_days(&self) -> Result<BTreeSet<Date>, Error> {
        let Some(marker) = Marker::load(self.directory).ok().filter(Marker::is_archive) else {
            return Ok(BTreeSet::new());
        };
        if marker.subject != self.subject() {
            let path = self.directory.to_owned();
            return Err(Error::ArchiveDiffers {
                path,
                base: marker.base().clone(),
                dialect: marker.dialect(),
            });
        }
        let is_there = |&day: &Date| disk::is_real_directory(&self.path_of(day));
        Ok(marker.directories().filter_map(names::day).filter(is_there).collect())
    }

    /// Walks a published day, warns if it is damaged, and gives its solution.
    pub(super) fn walk(&self, day: Date) -> Option<Vec<Direction>> {
        let path = self.path_of(day);
        let verdict = Walker::new().check_directory(&path).ok();
        if verdict.as_ref().is_none_or(|verdict| !verdict.faults.is_empty()) {
            self.progress.note(Note::DayDamaged(path));
        }
        verdict?.solution
    }

    /// A solution is read from the day's own pages, which is right even if the options have changed.
    pub(super) fn top(&self, days: &[Date], today: Date, date: Date) -> Result<Top, Error> {
        let mut index = Index::new(self.options, days, today, date)?;
        for &day in days.iter().rev().filter(|&&day| day < today.min(date)) {
            self.progress.go_on()?;
            if let Some((links, facts)) = self.walk(day).zip(self.facts_of(day)) {
                index.add_solution(day, &links, facts.stride);
            }
        }
        Ok(Top::new(
            self.subject(),
            &index.into_menu(),
            None,
            days.iter().map(Date::to_string).collect(),
        ))
    }
}
