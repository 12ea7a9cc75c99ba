//! What one run puts into a directory: a site, or an archive's index and its new days.

use std::path::PathBuf;

use jiff::civil::Date;

use super::content::Content;
use super::{Error, Note};
use crate::store::{Demand, Marker, Top};

pub(super) enum Payload<'a> {
    Site(&'a Content<'a>),
    Archive(Box<ArchiveUpdate<'a>>),
}

impl Payload<'_> {
    pub(super) fn marker(&self) -> &Marker {
        match self {
            Self::Site(content) => &content.marker,
            Self::Archive(update) => &update.marker,
        }
    }

    /// The sites that it writes. An archive's are its new days, each in a directory of its date.
    pub(super) fn sites(&self) -> Vec<(Option<Date>, &Content<'_>)> {
        match self {
            Self::Site(content) => vec![(None, content)],
            Self::Archive(update) => {
                update.new_days.iter().map(|day| (Some(day.date), &day.content)).collect()
            }
        }
    }
}

/// A day that is ready to be written.
pub(super) struct NewSite<'a> {
    pub(super) date: Date,
    pub(super) content: Content<'a>,
}

/// What a run does with the days. Each list has the oldest first.
#[derive(Debug, Default)]
pub(super) struct Days {
    /// Those that the archive will have.
    pub(super) kept: Vec<Date>,
    pub(super) removed: Vec<Date>,
    /// The removed days that were edited, and so go aside.
    pub(super) edited: Vec<Date>,
}

/// The index of an archive, and the days that it lacks.
pub(super) struct ArchiveUpdate<'a> {
    /// Oldest first.
    pub(super) new_days: Vec<&'a NewSite<'a>>,
    pub(super) days: Days,
    pub(super) top: Top,
    pub(super) marker: Marker,
    /// The files at the top that go aside, since they may be those of a marker that was lost.
    pub(super) orphans: Vec<PathBuf>,
    /// What is to be told if the index is replaced. Cron would otherwise mail it every hour.
    pub(super) notes: Vec<Note>,
    /// The files and directories of the days that stay.
    pub(super) entries_kept: u64,
}

impl ArchiveUpdate<'_> {
    /// The budget covers the whole archive, since a quota does. A run that adds no day is never
    /// refused for it.
    pub(super) fn demand(&self, block_size: u64) -> Result<Demand, Error> {
        if self.new_days.is_empty() {
            return Ok(Demand::default());
        }
        let mut blocks = 0;
        for day in &self.new_days {
            blocks += day.content.demand(block_size)?.blocks;
        }
        Ok(Demand { blocks, entries: self.entries_written(), entries_kept: self.entries_kept })
    }

    /// Besides the new days and the index's files, there are the marker and each day's own directory.
    pub(super) fn entries_written(&self) -> u64 {
        let days: u64 = self.new_days.iter().map(|day| day.content.site.facts.entries() + 1).sum();
        days + self.top.files.len() as u64 + 1
    }

    /// Whether this is the name of a day that stays as it is.
    pub(super) fn leaves(&self, name: &str) -> bool {
        let is_new_day = self.new_days.iter().any(|day| name == day.date.to_string());
        !is_new_day && self.top.directories.iter().any(|day| day == name)
    }
}
