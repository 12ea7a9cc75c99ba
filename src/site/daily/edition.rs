//! What one run adds to an archive: the index, and the day unless it is published.

use std::cell::Cell;
use std::path::Path;

use jiff::civil::Date;

use super::Daily;
use super::archive::{Archive, Days};
use super::day::{DayAnswer, IndexEntry, PublishedDay};
use super::index::Index;
use crate::address::Address;
use crate::page::Format;
use crate::site::files::SiteFiles;
use crate::site::{Error, FinishCode, Phase, marker};
use crate::store::{self, Demand, Files, Marker, Sink, Survey, Top, Totals, Within};

pub(super) struct Edition<'a> {
    date: Date,
    /// `None` if the day is published already.
    new_day: Option<&'a SiteFiles<'a>>,
    pub(super) days: Days,
    /// That of the day that was asked for.
    pub(super) code: Option<FinishCode>,
    /// The files and directories of the days that stay.
    entries_kept: u64,
    top: Top,
    marker: Marker,
    block_size: u64,
    day_totals: Cell<Option<Totals>>,
}

impl<'a> Edition<'a> {
    pub(super) fn new(
        daily: &Daily,
        archive: &Archive<'_>,
        day: &'a SiteFiles<'a>,
        block_size: u64,
    ) -> Result<Self, Error> {
        let (today, date) = (daily.today, daily.day());
        let days = archive.days(daily, date)?;
        let mut code = None;
        let mut entries_kept = 0;
        let mut entries = Vec::new();
        for &other in &days.kept {
            if other == date && days.has_new {
                code = day.site.finish_code().cloned();
                entries.push(IndexEntry::new(date, day.marker(), &day.site.facts));
                continue;
            }
            let path = archive.path_of(other);
            let mut entry =
                IndexEntry { date: other, puzzle: None, format: Format::One, answer: None };
            let published = PublishedDay::load(&path)?;
            if let Some(PublishedDay { marker, facts }) = &published {
                entry = IndexEntry::new(other, marker, facts);
                entries_kept += facts.entries() + 1;
            }
            if other < today.min(date) {
                entry.answer = DayAnswer::read(&path, published.as_ref(), archive.progress)?;
            } else if other == date {
                let answer = DayAnswer::read(&path, published.as_ref(), archive.progress)?;
                code = answer.and_then(|answer| answer.code);
            }
            entries.push(entry);
        }

        let (options, style) = (archive.options, day.site.facts.first.style);
        let index = Index { options, style, days: &entries, today, date };
        let top = index.top()?;
        let marker = marker::of_archive(&archive.base(), options.dialect, index.format(), &top);
        let new_day = if days.has_new { Some(day) } else { None };
        let day_totals = Cell::new(None);
        Ok(Self { date, new_day, days, code, entries_kept, top, marker, block_size, day_totals })
    }

    /// What the new day took up, if there was one.
    pub(super) fn day_totals(&self) -> Option<Totals> {
        self.day_totals.get()
    }
}

impl Files for Edition<'_> {
    type Error = Error;
    const IS_WHOLE: bool = false;

    fn marker(&self) -> &Marker {
        &self.marker
    }

    fn emit<S: Sink>(&self, phase: Phase, new_sink: impl Fn() -> S) -> Result<(), S::Error> {
        self.top.emit(&mut new_sink())?;
        if let Some(day) = self.new_day {
            let address = Address::TOP.child(&self.date.to_string());
            new_sink().directory(&address)?;
            let within = || Within::new(&address, new_sink());
            self.day_totals.set(Some(store::emit_marked(&day, phase, self.block_size, within)?));
        }
        Ok(())
    }

    fn leaves(&self, name: &str) -> bool {
        let is_new_day = self.new_day.is_some() && name == self.date.to_string();
        !is_new_day && self.marker.directories().any(|day| day == name)
    }

    /// The budget covers the whole archive, since a quota does. A run that adds no day is never
    /// refused for it.
    fn demand(&self, block_size: u64) -> Result<Demand, Error> {
        let Some(day) = self.new_day else { return Ok(Demand::default()) };
        let mut demand = day.demand(block_size)?;
        // Besides the index's files, there are the marker and the day's own directory.
        demand.entries += self.top.files.len() as u64 + 2;
        demand.entries_kept = self.entries_kept;
        Ok(demand)
    }

    /// Only the days that expire are touched, and those have been surveyed.
    fn survey(&self, _: &Path, _: &Marker) -> Result<Survey, Error> {
        let edited = self.days.edited.iter().map(Date::to_string).collect();
        Ok(Survey { edited, ..Survey::default() })
    }

    fn check(&self, written: &Path) -> Result<(), Error> {
        match self.new_day {
            Some(day) => day.check(&written.join(self.date.to_string())),
            None => Ok(()),
        }
    }
}
