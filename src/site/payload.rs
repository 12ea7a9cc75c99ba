//! What one run puts into a directory: a site, or an archive's index and its new day.

use std::num::NonZeroU32;

use jiff::civil::Date;

use super::content::Content;
use super::{Error, FinishCode, Note};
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

    /// The site that it writes. An archive whose day is published already has none.
    pub(super) fn site(&self) -> Option<&Content<'_>> {
        match self {
            Self::Site(content) => Some(content),
            Self::Archive(update) => update.new_day,
        }
    }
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
    /// How many the archive is to keep from now on, unless that is the default.
    pub(super) keep: Option<NonZeroU32>,
}

/// The index of an archive, and the day that was asked for unless it is published.
pub(super) struct ArchiveUpdate<'a> {
    pub(super) date: Date,
    pub(super) new_day: Option<&'a Content<'a>>,
    pub(super) days: Days,
    pub(super) top: Top,
    pub(super) marker: Marker,
    /// That of the day that was asked for.
    pub(super) code: Option<FinishCode>,
    /// Whether that day has the puzzle that this run made.
    pub(super) has_this_puzzle: bool,
    /// What is to be told if the index is replaced. Cron would otherwise mail it every hour.
    pub(super) notes: Vec<Note>,
    /// The files and directories of the days that stay.
    pub(super) entries_kept: u64,
}

impl ArchiveUpdate<'_> {
    /// The budget covers the whole archive, since a quota does. A run that adds no day is never
    /// refused for it.
    pub(super) fn demand(&self, block_size: u64) -> Result<Demand, Error> {
        let Some(day) = self.new_day else { return Ok(Demand::default()) };
        let (entries, entries_kept) = (self.entries_written(), self.entries_kept);
        Ok(Demand { entries, entries_kept, ..day.demand(block_size)? })
    }

    /// Besides the new day and the index's files, there are the marker and the day's own directory.
    pub(super) fn entries_written(&self) -> u64 {
        self.new_day.map_or(0, |day| day.site.facts.entries()) + self.top.files.len() as u64 + 2
    }

    /// Whether this is the name of a day that stays as it is.
    pub(super) fn leaves(&self, name: &str) -> bool {
        let is_new_day = self.new_day.is_some() && name == self.date.to_string();
        !is_new_day && self.top.directories.iter().any(|day| day == name)
    }
}
