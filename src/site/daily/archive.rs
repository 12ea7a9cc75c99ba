//! What one run does to an archive: the days that it keeps, removes and adds, and the new index.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::index::Index;
use super::listing::Listing;
use super::season::Season;
use super::stamp::{self, Stamp};
use crate::Setting;
use crate::error::IoContext;
use crate::gopher::Selector;
use crate::page::{Base, names};
use crate::site::operator_text::{CleanText, OperatorText};
use crate::site::payload::{ArchiveUpdate, Days, NewSite};
use crate::site::record::{self, DEFAULT_KEEP};
use crate::site::survey::DaySurvey;
use crate::site::{ArchiveUrl, Error, Note, Options, Progress, Record, Site, Verdict, Walker};
use crate::store::{self, Destination, EntryKind, Marker, MarkerKind, Top, look};

/// An archive's directory, as it is before this run.
pub(super) struct Archive<'a> {
    season: &'a Season<'a>,
    directory: &'a Path,
    options: &'a Options,
    progress: &'a dyn Progress,
    record: Option<Record>,
    marker: Option<Marker>,
    pub(super) published: BTreeSet<Date>,
}

impl<'a> Archive<'a> {
    pub(super) fn open(
        season: &'a Season<'a>,
        options: &'a Options,
        directory: &'a Path,
        progress: &'a dyn Progress,
    ) -> Result<Self, Error> {
        let (record, published) = (Record::of(directory)?, BTreeSet::new());
        let mut archive =
            Self { season, directory, options, progress, record, marker: None, published };
        archive.marker = archive.load_marker()?;
        if let Some(marker) = &archive.marker {
            archive.published = archive.recorded_days(marker)?;
        } else if options.force {
            archive.published = archive.found_days()?;
        }
        if let (Some(last), Some(&newest)) = (season.last_day(), archive.published.last())
            && newest > last
        {
            return Err(Error::EndBeforeADay { path: archive.path_of(newest), last });
        }
        Ok(archive)
    }

    /// The days that this run is to add.
    pub(super) fn lacking(&self) -> BTreeSet<Date> {
        let (mut lacking, expired) = (self.season.due(), self.expired());
        lacking.retain(|day| !self.published.contains(day) && !expired.contains(day));
        lacking
    }

    /// The days that are too old, of those that it has or that are due. The one that was asked for stays.
    fn expired(&self) -> Vec<Date> {
        let has_end = self.season.last_day().is_some();
        let keep =
            self.keep().unwrap_or(if has_end { NonZeroU32::MAX } else { self.default_keep() });
        let mut all = self.season.due();
        all.extend(&self.published);
        let mut expired = self.season.calendar.expired(&all, keep);
        expired.retain(|&day| day != self.season.date);
        expired
    }

    fn keep(&self) -> Option<NonZeroU32> {
        self.season.daily.keep.or(self.record.as_ref().and_then(|record| record.keep))
    }

    fn default_keep(&self) -> NonZeroU32 {
        self.record.as_ref().map_or(DEFAULT_KEEP, |record| record.default_keep)
    }

    fn feed_id(&self) -> Option<&ArchiveUrl> {
        let recorded = self.record.as_ref().and_then(|record| record.feed_id.as_ref());
        recorded.or(self.options.url.as_ref())
    }

    /// Whether a run would change nothing, as far as that shows without reading a room. `asked_for` is
    /// the site of the run's own date, if that has a puzzle.
    pub(super) fn is_up_to_date(
        &self,
        destination: &Destination<'_>,
        asked_for: Option<&NewSite<'_>>,
    ) -> Result<bool, Error> {
        let Some(marker) = &self.marker else { return Ok(false) };
        let has_expired_day = self.expired().iter().any(|day| self.published.contains(day));
        if has_expired_day || !self.lacking().is_empty() || !destination.is_as_left(marker)? {
            return Ok(false);
        }
        let days: Vec<Date> = self.published.iter().copied().collect();
        let stamp = self.stamp(&days, &[])?;
        if marker.line_after(stamp::KEY).map(str::trim) != Some(&stamp.to_string()) {
            return Ok(false);
        }
        // The report gives the code of the run's own date. If the project now has another puzzle for a
        // published day, or none, only that day's pages have the code.
        let Some(day) = asked_for else { return Ok(!self.published.contains(&self.season.date)) };
        let built = day.content.whole_marker(destination.block_size)?;
        Ok(marker_of(&self.path_of(day.date))? == Some(built))
    }

    /// Takes those that it lacks of the days that are `ready`. Also gives all the days that it will
    /// have. Both lists have the oldest first.
    pub(super) fn update<'d>(
        &self,
        ready: &'d [NewSite<'d>],
    ) -> Result<(ArchiveUpdate<'d>, Vec<Listing>), Error> {
        let lacking = self.lacking();
        let new_days: Vec<&NewSite<'_>> =
            ready.iter().filter(|day| lacking.contains(&day.date)).collect();
        let days = self.days(&new_days)?;
        let (mut entries_kept, mut listings, mut is_sound) = (0, Vec::new(), true);
        for &date in &days.kept {
            if let Some(day) = new_days.iter().find(|day| day.date == date) {
                listings.push(Listing::of_new_day(day));
                continue;
            }
            let marker = marker_of(&self.path_of(date))?;
            let facts = marker.as_ref().and_then(Marker::facts);
            entries_kept += facts.map_or(0, |facts| facts.entries() + 1);
            let (listing, is_damaged) = self.published_day(date, marker)?;
            if is_damaged {
                self.progress.note(Note::DayDamaged(self.path_of(date)));
                is_sound = false;
            }
            listings.push(listing);
        }

        let mut notes = self.changes(&days)?;
        notes.extend(self.news().map(|news| news.notes).unwrap_or_default());
        let top = self.top(&days.kept, &listings)?;
        let mut remarks = self.record_lines(&days.kept);
        // With no stamp every run walks the days, and so goes on warning until the damage is mended.
        if is_sound {
            remarks.extend(record::line(stamp::KEY, Some(self.stamp(&days.kept, &new_days)?)));
        }
        let marker = Marker::of_archive(self.base(), self.options.dialect, remarks, &top);
        let orphans = self.orphans(&marker)?;
        Ok((ArchiveUpdate { new_days, days, top, marker, orphans, notes, entries_kept }, listings))
    }

    fn news(&self) -> Option<CleanText> {
        Some(OperatorText::news(self.season.daily.news.as_ref()?, self.options.dialect))
    }

    /// The index of these days, and the files beside it.
    fn top(&self, kept: &[Date], days: &[Listing]) -> Result<Top, Error> {
        let (options, season, news) = (self.options, self.season, self.news());
        let (as_of, feed_id) = (self.as_of(kept), self.feed_id());
        let news = news.as_ref().map(|news| &*news.text);
        Index { options, season, as_of, feed_id, news, days }.top()
    }

    fn stamp(&self, kept: &[Date], new_days: &[&NewSite<'_>]) -> Result<Stamp, Error> {
        let dates: Vec<Listing> = kept.iter().map(|&date| Listing::new(date, None, None)).collect();
        let (top, remarks) = (self.top(kept, &dates)?, self.record_lines(kept));
        let outline = Marker::of_archive(self.base(), self.options.dialect, remarks, &top);
        let as_of = self.as_of(kept);
        let answers_told = kept.iter().filter(|&&day| self.season.is_told(day, as_of)).count();
        let mut stamp = Stamp::new(&outline, answers_told);
        for &date in kept {
            if let Some(day) = new_days.iter().find(|day| day.date == date) {
                stamp.add_day(&day.content.marker.to_string());
            } else if let Ok(marker) = Marker::load_text(&self.path_of(date))? {
                stamp.add_day(&marker);
            }
        }
        Ok(stamp)
    }

    /// The files that a lost marker may have owned, and that the new one does not. Left there, they would
    /// go on telling answers.
    fn orphans(&self, new: &Marker) -> Result<Vec<PathBuf>, Error> {
        let mut orphans = Vec::new();
        if self.marker.is_some() || self.published.is_empty() {
            return Ok(orphans);
        }
        for name in [self.options.dialect.solutions_name(), names::FEED] {
            let path = self.directory.join(name);
            if !new.owned.contains_key(name) && look::exists(&path)? {
                orphans.push(path);
            }
        }
        Ok(orphans)
    }

    /// The index speaks for the latest date that any run has asked for and that has come, so a run for
    /// an earlier one takes no answer off.
    fn as_of(&self, kept: &[Date]) -> Date {
        let calendar = &self.season.calendar;
        let mut dates = kept.to_vec();
        dates.push(self.season.date);
        dates.extend(self.record.as_ref().and_then(|record| record.as_of));
        dates.retain(|&date| calendar.has_come(date));
        dates.into_iter().max().unwrap_or(calendar.today)
    }

    /// The lines of the marker from which the next run reads its [`Record`].
    fn record_lines(&self, kept: &[Date]) -> Vec<String> {
        let (season, as_of) = (self.season, self.as_of(kept));
        let mut lines = record::server_lines(self.options);
        lines.extend(record::line(Setting::Zone.name(), season.calendar.zone.as_ref()));
        lines.extend(record::line(Setting::Keep.name(), self.keep()));
        lines.extend(record::line(Setting::Rotate.name(), season.rotate));
        lines.extend(record::line(Setting::Until.name(), season.until));
        lines.extend(record::line(Setting::Answers.name(), season.answers));
        lines.extend(record::line(Setting::Url.name(), self.options.url.as_ref()));
        lines.extend(record::line(record::FEED_ID_KEY, self.feed_id()));
        if !season.daily.days.is_empty() {
            lines.extend(record::line(record::HAS_DAYS_KEY, Some(true)));
        }
        if season.until.is_none() {
            lines.extend(record::line(record::LAST_DATE_KEY, season.last_day()));
        }
        if season.last_day().is_none() && self.default_keep() > DEFAULT_KEEP {
            lines.extend(record::line(record::DEFAULT_KEEP_KEY, Some(self.default_keep())));
        }
        // It is the earliest date that gives this index, so that days with no puzzle change no file.
        let past = if season.is_over_on(as_of) { season.last_day() } else { kept.last().copied() };
        if let Some(past) = past.filter(|&past| past < as_of) {
            lines.extend(record::line(record::AS_OF_KEY, past.tomorrow().ok()));
        }
        lines
    }

    /// Also gives whether the day is damaged, as one without its marker is.
    fn published_day(&self, day: Date, marker: Option<Marker>) -> Result<(Listing, bool), Error> {
        self.progress.go_on()?;
        // A day that was built ahead is not listed yet, so it needs no walk unless it was asked for.
        let is_due = self.season.calendar.has_come(day) || day == self.season.date;
        let Some(marker) = marker else { return Ok((Listing::new(day, None, None), is_due)) };
        let mut verdict = Verdict::default();
        if is_due {
            let base = self.base().of_day(day);
            let walker = Walker::new().of_a_day(&base, self.options.dialect);
            verdict = walker.check_directory(self.path_of(day))?;
        }
        let listing = if self.is_in_its_place(&marker, day) {
            Listing::of_marker(day, &marker, verdict.answer)
        } else {
            Listing::new(day, None, None)
        };
        Ok((listing, !verdict.faults.is_empty()))
    }

    /// Whether the day that was asked for was published with the puzzle of this site. It takes a walk of
    /// its own, since one against another puzzle finds no answer.
    pub(super) fn has_puzzle(&self, days: &[Listing], site: &Site<'_>) -> Result<bool, Error> {
        let (path, board) = (self.path_of(self.season.date), site.levels[0].layout.board);
        let day = days.iter().find(|day| day.date == self.season.date);
        let solution = day.and_then(|day| day.solution.as_ref());
        if solution.is_none_or(|solution| solution.facts.game != board.game) {
            return Ok(false);
        }
        Ok(Walker::new().against(&[board]).check_directory(&path)?.faults.is_empty())
    }

    /// What this run changes that the operator may not mean: the zone, where the feed leads, and which
    /// answers are shown.
    fn changes(&self, days: &Days) -> Result<Vec<Note>, Error> {
        let (mut notes, path) = (Vec::new(), self.directory.to_owned());
        let new = self.season.calendar.zone_name().to_owned();
        if let Some(old) = self.record.as_ref().and_then(|record| record.zone.clone())
            && old != new
        {
            let (path, setting) = (path.clone(), Setting::Zone);
            notes.push(Note::SettingChanged { path, setting, old, new });
        }
        // It is no refusal, since a daemon may have an alias for the base, or speak another protocol too.
        if let Some(url) = &self.options.url
            && !url.fits(self.options.dialect, &self.options.base)
        {
            notes.push(Note::UrlElsewhere(url.to_string()));
        }
        let (told, as_of) = (self.told_answers()?, self.as_of(&days.kept));
        let mut untold = days.kept.iter().filter(|&&day| !self.season.is_told(day, as_of));
        if let Some(&first) = untold.find(|day| told.contains(&day.to_string())) {
            notes.push(Note::AnswersWithdrawn { path, first });
        }
        Ok(notes)
    }

    /// The archive's page of solutions as it is now, or nothing.
    fn told_answers(&self) -> Result<String, Error> {
        let path = self.directory.join(self.options.dialect.solutions_name());
        if !look::is_file(&path)? {
            return Ok(String::new());
        }
        let file = std::fs::read(&path).doing("read", &path)?;
        Ok(String::from_utf8_lossy(&file).into_owned())
    }

    /// Refuses a new day with the whole archive's figure, as the check under the lock would.
    pub(super) fn check_budget(&self, day: &NewSite<'_>) -> Result<(), Error> {
        let (update, _) = self.update(std::slice::from_ref(day))?;
        store::check_budget(update.entries_written() + update.entries_kept, self.options.max_files)
    }

    fn path_of(&self, day: Date) -> PathBuf {
        self.directory.join(day.to_string())
    }

    fn base(&self) -> Base {
        Base::new(self.options.base.as_str())
    }

    fn days(&self, new_days: &[&NewSite<'_>]) -> Result<Days, Error> {
        let (mut days, expired) = (Days::default(), self.expired());
        let mut all = self.published.clone();
        all.extend(new_days.iter().map(|day| day.date));
        for day in all {
            // The swap can remove only what a marker owns, so days that are found expire a run later.
            if self.marker.is_some() && expired.contains(&day) {
                self.expire(day, &mut days)?;
            } else {
                days.kept.push(day);
            }
        }
        Ok(days)
    }

    /// `None` unless there is an archive's.
    fn load_marker(&self) -> Result<Option<Marker>, Error> {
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
        for entry in store::entries_in(self.directory)? {
            if entry.kind == EntryKind::Directory && marker.owned.contains_key(entry.name()) {
                days.extend(names::day(entry.name()));
            }
        }
        Ok(days)
    }

    /// The days of an archive that has lost its marker. Each still has its own.
    fn found_days(&self) -> Result<BTreeSet<Date>, Error> {
        let mut days = BTreeSet::new();
        for entry in store::entries_in(self.directory)? {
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
        if self.season.calendar.zone.is_none() {
            return Err(Error::ZoneLost(path));
        }
        self.progress.note(Note::DaysFound { path, days: days.len() });
        Ok(days)
    }

    /// Whether a day's directory holds a site that was built for this place in this archive.
    fn belongs(&self, day: Date) -> Result<bool, Error> {
        Ok(marker_of(&self.path_of(day))?.is_some_and(|marker| self.is_in_its_place(&marker, day)))
    }

    fn is_in_its_place(&self, marker: &Marker, day: Date) -> bool {
        *marker.base() == self.base().of_day(day) && marker.dialect() == self.options.dialect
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

/// The marker of a published day. `None` unless the directory has that of a site.
fn marker_of(path: &Path) -> Result<Option<Marker>, Error> {
    Ok(Marker::load(path)?.ok().filter(|marker| marker.facts().is_some()))
}
