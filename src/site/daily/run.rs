//! One run over all its archives: makes the days that any of them lacks, publishes, and reports.

use std::collections::BTreeSet;
use std::path::Path;

use jiff::civil::Date;

use super::archive::Archive;
use super::day::{Fixture, Replay};
use super::listing::Listing;
use super::season::Season;
use crate::Setting;
use crate::puzzle::Puzzle;
use crate::site::content::Content;
use crate::site::payload::{NewSite, Payload};
use crate::site::publish::{self, Job};
use crate::site::{
    Error, FinishCode, Level, Options, Outcome, OutputError, Progress, Report, Site, record,
};
use crate::store::Destination;

/// What a daily run did.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DailyReport {
    /// What happened to the archive as a whole.
    pub outcome: Outcome,
    /// The day that was asked for.
    pub date: Date,
    /// `None` if it was already published, or has no puzzle.
    pub built: Option<NewDay>,
    /// The earlier days that it built, oldest first.
    pub missed: Vec<NewDay>,
    /// `None` if the day has no puzzle, or was published with another secret or other options.
    pub replay: Option<Replay>,
    /// The code as that day's winning page has it, even if the day was published earlier.
    pub finish_code: Option<FinishCode>,
    /// The first later date that has a puzzle.
    pub next: Option<Date>,
    /// The days in the archive, oldest first.
    pub days: Vec<Date>,
    /// The days that expired.
    pub removed: Vec<Date>,
    /// Each of its `days`, and in a dry run those that are to come, oldest first. It is empty if the
    /// run could tell that it had nothing to do without reading the days.
    pub listings: Vec<Listing>,
}

impl DailyReport {
    /// All the days that it built, oldest first.
    pub fn new_days(&self) -> impl Iterator<Item = &NewDay> {
        self.missed.iter().chain(&self.built)
    }
}

/// A day that a run built.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NewDay {
    /// Its date.
    pub date: Date,
    /// Which of the [days](super::Daily::days) it is, if any.
    pub day: Option<usize>,
    /// Its puzzle.
    pub puzzle: Puzzle,
    /// The figures of its site.
    pub report: Report,
}

pub(super) struct Run<'a> {
    pub(super) season: &'a Season<'a>,
    pub(super) archives: &'a [(&'a Options, &'a Path)],
    pub(super) progress: &'a dyn Progress,
}

/// A date's puzzle, which is the same in every archive.
struct Made<'a> {
    fixture: Fixture<'a>,
    puzzle: Puzzle,
}

impl<'a> Run<'a> {
    pub(super) fn build(&self) -> Result<Vec<DailyReport>, OutputError> {
        let (mut archives, mut destinations) = (Vec::new(), Vec::new());
        for (index, &(options, directory)) in self.archives.iter().enumerate() {
            destinations.push(publish::destination(directory, options, self.progress)?);
            archives.push(self.open(index).map_err(|error| error.in_output(index))?);
        }
        let made = self.make_puzzles(&archives)?;
        let sites = self.lay_out_all(&made, &archives)?;
        let mut ready = Vec::new();
        for (index, sites) in sites.iter().enumerate() {
            let mut days = Vec::new();
            for (day, site) in made.iter().zip(sites) {
                days.push(self.ready(day, site, index));
            }
            ready.push(days);
        }
        if self.has_nothing_to_do(&archives, &destinations, &ready)? {
            return Ok(self.idle_reports(&archives, &made, &sites));
        }
        let to_come = self.to_come(&archives)?;

        let mut listings = vec![Vec::new(); archives.len()];
        // Another run may have come between, so each archive is opened again under its lock.
        let jobs = publish::publish(&destinations, |index| {
            let (update, days) = self.open(index)?.update(&ready[index])?;
            listings[index] = days;
            Ok(Payload::Archive(Box::new(update)))
        });
        if let (Err(error), Some(site)) = (&jobs, sites.iter().flatten().next()) {
            site.suggest_forks(&error.cause);
        }
        let mut reports = Vec::new();
        for (index, (job, listings)) in jobs?.iter().zip(listings).enumerate() {
            let mut report = self.report(job, &made, listings);
            if let Some((day, site)) = made.last().zip(sites[index].last())
                && day.fixture.date == report.date
                && (report.built.is_some() || archives[index].has_puzzle(&report.listings, site)?)
            {
                report.replay = Some(day.fixture.replay(site.facts.first.view));
            }
            for day in &to_come {
                if !report.days.contains(&day.date) {
                    report.listings.push(day.clone());
                }
            }
            report.listings.sort_by_key(|listing| listing.date);
            reports.push(report);
        }
        Ok(reports)
    }

    fn open(&self, index: usize) -> Result<Archive<'a>, Error> {
        let (options, directory) = self.archives[index];
        Archive::open(self.season, options, directory, self.progress)
    }

    /// It takes no lock, since it only reads, and what another run has half done is not up to date.
    fn has_nothing_to_do(
        &self,
        archives: &[Archive<'_>],
        destinations: &[Destination<'_>],
        ready: &[Vec<NewSite<'_>>],
    ) -> Result<bool, Error> {
        for ((archive, destination), ready) in archives.iter().zip(destinations).zip(ready) {
            // A dry run and a rehearsal report each day's answer, which only a walk finds.
            let needs_answers = destination.policy.dry_run || self.season.daily.is_rehearsal;
            if needs_answers || !archive.is_up_to_date(destination, ready.last())? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Nothing was lacking, so no day was made but the one that was asked for.
    fn idle_reports(
        &self,
        archives: &[Archive<'_>],
        made: &[Made<'_>],
        sites: &[Vec<Site<'_>>],
    ) -> Vec<DailyReport> {
        let mut reports = Vec::new();
        for (archive, sites) in archives.iter().zip(sites) {
            let days = archive.published.iter().copied().collect();
            let mut report = self.bare_report(Outcome::Unchanged, days);
            if let Some((day, site)) = made.last().zip(sites.last()) {
                report.replay = Some(day.fixture.replay(site.facts.first.view));
                report.finish_code = site.finish_code().cloned();
            }
            reports.push(report);
        }
        reports
    }

    /// Oldest first. The day that was asked for is made even if it is published, to be held against that.
    fn make_puzzles(&self, archives: &[Archive<'_>]) -> Result<Vec<Made<'a>>, OutputError> {
        let mut dates: BTreeSet<Date> = archives.iter().flat_map(Archive::lacking).collect();
        if self.season.has_puzzle(self.season.date) {
            dates.insert(self.season.date);
        }
        dates.into_iter().map(|date| self.make(date)).collect()
    }

    fn make(&self, date: Date) -> Result<Made<'a>, OutputError> {
        self.progress.go_on()?;
        let fixture = self.season.fixture(date);
        Ok(Made { puzzle: fixture.make()?, fixture })
    }

    /// For each archive, a site for each day.
    fn lay_out_all<'m>(
        &'m self,
        made: &'m [Made<'_>],
        archives: &[Archive<'_>],
    ) -> Result<Vec<Vec<Site<'m>>>, OutputError> {
        let mut all: Vec<Vec<Site<'m>>> = Vec::new();
        for (index, archive) in archives.iter().enumerate() {
            let (mut sites, lacking) = (Vec::new(), archive.lacking());
            for (number, day) in made.iter().enumerate() {
                let site = self.lay_out(day, index, all.last().map(|earlier| &earlier[number]))?;
                // Cron would mail the same warnings every hour.
                let is_new = lacking.contains(&day.fixture.date);
                if is_new {
                    site.announce();
                }
                // The refusal need not wait for the other archives' layouts.
                if is_new && site.check_budget().is_err() {
                    let checked = archive.check_budget(&self.ready(day, &site, index));
                    checked.map_err(|error| error.in_output(index))?;
                }
                sites.push(site);
            }
            all.push(sites);
        }
        Ok(all)
    }

    /// `earlier` is the same day in another archive.
    fn lay_out<'m>(
        &'m self,
        day: &'m Made<'_>,
        index: usize,
        earlier: Option<&Site<'m>>,
    ) -> Result<Site<'m>, OutputError> {
        self.progress.go_on()?;
        let level = Level::new(&day.puzzle, &day.fixture.options(index, self.archives[index].0));
        match Site::of_levels_beside(&[level], earlier) {
            Ok(site) => Ok(site.with_progress(self.progress)),
            Err(error) => Err(day.fixture.blame(Some(index), error)),
        }
    }

    fn ready<'s>(&self, day: &Made<'_>, site: &'s Site<'s>, index: usize) -> NewSite<'s> {
        let listing = Listing { build: site.build, ..self.listing(&day.fixture, index) };
        let mut remarks = listing.marker_lines();
        // Should the archive's own marker be lost, its days still hold the answers back.
        remarks.extend(record::line(Setting::Answers.name(), self.season.answers));
        NewSite { date: day.fixture.date, content: Content::new(site, remarks) }
    }

    /// As far as it is known with no search.
    fn listing(&self, fixture: &Fixture<'_>, index: usize) -> Listing {
        let archive = self.archives[index].0;
        let name = fixture.puzzle_name(index, archive);
        Listing::new(fixture.date, fixture.own_title(index, archive), Some(name))
    }

    /// A dry run lists the days to come, as the first archive will have them. It searches for those with
    /// dates of their own, and so finds what only a search can.
    fn to_come(&self, archives: &[Archive<'_>]) -> Result<Vec<Listing>, OutputError> {
        let mut listings = Vec::new();
        if !self.archives.first().is_some_and(|(options, _)| options.dry_run) {
            return Ok(listings);
        }
        for date in self.season.to_come() {
            if archives.iter().all(|archive| archive.published.contains(&date)) {
                continue;
            }
            if self.season.is_dated(date) {
                let day = self.make(date)?;
                let site = self.lay_out(&day, 0, None)?;
                site.announce();
                listings.push(Listing::of_new_day(&self.ready(&day, &site, 0)));
            } else {
                listings.push(self.listing(&self.season.fixture(date), 0));
            }
        }
        Ok(listings)
    }

    fn bare_report(&self, outcome: Outcome, days: Vec<Date>) -> DailyReport {
        let date = self.season.date;
        DailyReport {
            outcome,
            date,
            built: None,
            missed: Vec::new(),
            replay: None,
            finish_code: None,
            next: self.season.next_after(date),
            days,
            removed: Vec::new(),
            listings: Vec::new(),
        }
    }

    fn report(&self, job: &Job<'_>, made: &[Made<'_>], listings: Vec<Listing>) -> DailyReport {
        let date = self.season.date;
        let days = listings.iter().map(|listing| listing.date).collect();
        let asked_for = listings.iter().find(|listing| listing.date == date);
        let finish_code = asked_for.and_then(|listing| listing.solution.as_ref()?.code.clone());
        let mut report =
            DailyReport { finish_code, listings, ..self.bare_report(job.outcome(), days) };
        let Payload::Archive(update) = &job.payload else { return report };
        if job.outcome() == Outcome::Written {
            for note in &update.notes {
                self.progress.note(note.clone());
            }
        }
        report.removed.clone_from(&update.days.removed);
        for Made { fixture, puzzle } in made {
            let Some(index) = update.new_days.iter().position(|new| new.date == fixture.date)
            else {
                continue;
            };
            let day = NewDay {
                date: fixture.date,
                day: fixture.day(),
                puzzle: puzzle.clone(),
                report: update.new_days[index].content.site.report(job, index),
            };
            if day.date == date {
                report.built = Some(day);
            } else {
                report.missed.push(day);
            }
        }
        report
    }
}
