//! What one run does to an archive: the days that it keeps, removes and adds, and the new index.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::Daily;
use super::index::Index;
use super::rotation::DayPuzzle;
use crate::address::Address;
use crate::draw::Style;
use crate::error::IoContext;
use crate::gopher::Selector;
use crate::page::{Base, Format, SiteFacts, names};
use crate::puzzle::Move;
use crate::site::content::Content;
use crate::site::operator_text::OperatorText;
use crate::site::survey::DaySurvey;
use crate::site::{Error, FinishCode, Note, Options, Progress, Site, Stride, Walker};
use crate::store::{self, Demand, EntryKind, Marker, MarkerKind, Root, Top, look};

/// An archive's directory, as it is before this run.
pub(super) struct Archive<'a> {
    pub(super) directory: &'a Path,
    pub(super) options: &'a Options,
    pub(super) progress: &'a dyn Progress,
}

/// What a run does with the days. Each list has the oldest first.
#[derive(Debug, Default)]
pub(in crate::site) struct Days {
    /// Those that the archive will have.
    pub(super) kept: Vec<Date>,
    pub(super) removed: Vec<Date>,
    /// The removed days that were edited, and so go aside.
    pub(in crate::site) edited: Vec<Date>,
    /// Whether the day that was asked for is yet to be written.
    has_new: bool,
}

/// The index of an archive, and the day that was asked for unless it is published.
pub(in crate::site) struct ArchiveUpdate<'a> {
    pub(in crate::site) date: Date,
    pub(in crate::site) new_day: Option<&'a Content<'a>>,
    pub(in crate::site) days: Days,
    pub(in crate::site) top: Top,
    pub(in crate::site) marker: Marker,
    /// That of the day that was asked for.
    pub(super) code: Option<FinishCode>,
    /// The files and directories of the days that stay.
    entries_kept: u64,
}

impl ArchiveUpdate<'_> {
    /// The budget covers the whole archive, since a quota does. A run that adds no day is never
    /// refused for it.
    pub(in crate::site) fn demand(&self, block_size: u64) -> Result<Demand, Error> {
        let Some(day) = self.new_day else { return Ok(Demand::default()) };
        let (entries, entries_kept) = (self.entries_written(), self.entries_kept);
        Ok(Demand { entries, entries_kept, ..day.demand(block_size)? })
    }

    /// Besides the new day and the index's files, there are the marker and the day's own directory.
    fn entries_written(&self) -> u64 {
        self.new_day.map_or(0, |day| day.site.facts.entries()) + self.top.files.len() as u64 + 2
    }

    /// Whether this is the name of a day that stays as it is.
    pub(in crate::site) fn leaves(&self, name: &str) -> bool {
        let is_new_day = self.new_day.is_some() && name == self.date.to_string();
        !is_new_day && self.top.directories.iter().any(|day| day == name)
    }
}

impl Archive<'_> {
    pub(super) fn update<'a>(
        &self,
        daily: &Daily,
        day: &'a Content<'a>,
    ) -> Result<ArchiveUpdate<'a>, Error> {
        let (today, date) = (daily.today, daily.day());
        let days = self.days(daily, date)?;
        let new_day = if days.has_new { Some(day) } else { None };
        let (mut code, mut entries_kept, mut entries) = (None, 0, Vec::new());
        for &other in &days.kept {
            if other == date && days.has_new {
                code = day.site.finish_code().cloned();
                entries.push(IndexEntry::new(date, Some(&day.marker)));
                continue;
            }
            let path = self.path_of(other);
            let marker = marker_of(&path)?;
            let facts = marker.as_ref().and_then(Marker::facts);
            let mut entry = IndexEntry::new(other, marker.as_ref());
            entries_kept += facts.map_or(0, |facts| facts.entries() + 1);
            if other < today.min(date) {
                entry.answer = DayAnswer::read(&path, facts, self.progress)?;
            } else if other == date {
                code = DayAnswer::read(&path, facts, self.progress)?.and_then(|answer| answer.code);
            }
            entries.push(entry);
        }

        let (options, style) = (self.options, day.site.facts.first.style);
        let index = Index { options, style, days: &entries, today, date };
        let top = index.top()?;
        let marker = Marker::of_archive(self.base(), options.dialect, index.format(), &top);
        Ok(ArchiveUpdate { date, new_day, days, top, marker, code, entries_kept })
    }

    /// Refuses a new day that is over the budget by itself, so that the refusal need not wait for
    /// other archives' layouts. Its figure is the whole archive's, as in the check under the lock.
    pub(super) fn check_budget(&self, daily: &Daily, site: &Site<'_>) -> Result<(), Error> {
        if store::check_budget(site.facts.entries(), self.options.max_files).is_ok() {
            return Ok(());
        }
        let day = Content::new(site, None);
        let update = self.update(daily, &day)?;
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

    fn days(&self, daily: &Daily, date: Date) -> Result<Days, Error> {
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
        let Ok(marker) = Marker::load(self.directory)? else { return Ok(None) };
        let MarkerKind::Archive { ref base, dialect } = marker.kind else { return Ok(None) };
        if *base != self.base() || dialect != self.options.dialect {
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
        let Some(marker) = marker_of(&self.path_of(day))? else { return Ok(false) };
        let base = Base::new(&format!("{}{day}", self.base()));
        Ok(*marker.base() == base && marker.dialect() == self.options.dialect)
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

/// Begins the line of a day's marker that has its puzzle's name. The facts lack the difficulty.
pub(super) const PUZZLE_LINE: &str = "puzzle ";

/// A day lies below the archive's base, has its date in its title, and links back to the index.
pub(super) fn options(
    archive: &Options,
    date: Date,
    puzzle: Option<DayPuzzle>,
) -> Result<Options, Error> {
    let base = archive.base.to_directory();
    let title = OperatorText::new(archive, Format::One, Style::Classic)?.title;
    let mut day = Options {
        base: base.join(&date.to_string()),
        title: Some(format!("{title}, {date}")),
        home: Some(base),
        // Its code must be keyed by its own seed, or every day would have the same.
        seed: None,
        is_day: true,
        ..archive.clone()
    };
    if let Some(puzzle) = puzzle {
        puzzle.set_options(&mut day);
    }
    Ok(day)
}

/// The marker of a published day. `None` unless the directory has that of a site.
fn marker_of(path: &Path) -> Result<Option<Marker>, Error> {
    Ok(Marker::load(path)?.ok().filter(|marker| marker.facts().is_some()))
}

/// What the index says of a day.
#[derive(Debug)]
pub(super) struct IndexEntry {
    pub(super) date: Date,
    pub(super) puzzle: Option<String>,
    pub(super) format: Format,
    /// Only a past day has one.
    pub(super) answer: Option<DayAnswer>,
}

impl IndexEntry {
    /// A day that has lost its marker is still listed.
    pub(super) fn new(date: Date, marker: Option<&Marker>) -> Self {
        let puzzle = marker.and_then(|marker| marker.line_after(PUZZLE_LINE)).map(str::to_owned);
        let format = marker.and_then(Marker::facts).map_or(Format::One, |facts| facts.first.format);
        Self { date, puzzle, format, answer: None }
    }
}

/// It is read from the day's own pages, so it is right even if the options or the secret have changed.
#[derive(Debug)]
pub(super) struct DayAnswer {
    pub(super) links: Vec<Move>,
    pub(super) stride: Stride,
    pub(super) code: Option<FinishCode>,
}

impl DayAnswer {
    /// Walks a published day, and warns if it is damaged, as one without its marker is.
    fn read(
        path: &Path,
        facts: Option<&SiteFacts>,
        progress: &dyn Progress,
    ) -> Result<Option<Self>, Error> {
        progress.go_on()?;
        let Some(facts) = facts else {
            progress.note(Note::DayDamaged(path.to_owned()));
            return Ok(None);
        };
        let verdict = Walker::new().check_directory(path)?;
        if !verdict.faults.is_empty() {
            progress.note(Note::DayDamaged(path.to_owned()));
        }
        let Some(links) = verdict.solution else { return Ok(None) };
        let code = verdict.finish_code.map(FinishCode::as_read);
        Ok(Some(Self { links, stride: facts.first.stride, code }))
    }
}
