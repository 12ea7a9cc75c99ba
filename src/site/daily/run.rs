//! One run of the daily, from its plan to its reports.

use std::path::Path;

use super::archive::Archive;
use super::edition::Edition;
use super::rotation::{self, Fare};
use super::{Daily, DailyReport, day};
use crate::page::names;
use crate::puzzle::Plan;
use crate::site::files::SiteFiles;
use crate::site::{Error, Note, Options, Progress, Site, publish};
use crate::store::{self, look};

/// A secret shorter than this gets a warning.
const SHORT_SECRET: usize = 16;

impl Daily {
    /// As [`build`](Self::build), for any puzzle and in each of several archives, whose reports it
    /// gives in order. All are written and verified before any is changed.
    ///
    /// # Errors
    /// As for `build` and [`Site::build_all`]; or if a setting cannot hold on every day of a
    /// [rotation](Self::rotate).
    pub fn build_all(
        &self,
        plan: &Plan,
        archives: &[(&Options, &Path)],
        progress: &dyn Progress,
    ) -> Result<Vec<DailyReport>, Error> {
        let date = self.day();
        let (plan, day_options) = self.plan_the_day(plan, archives)?;
        let puzzle = plan.generate()?;
        if self.secret.chars().count() < SHORT_SECRET {
            progress.note(Note::ShortSecret);
        }
        let (mut sites, mut destinations) = (Vec::new(), Vec::new());
        for (day, &(options, directory)) in day_options.iter().zip(archives) {
            let site = Site::of_puzzle(&puzzle, day)?.with_progress(progress);
            destinations.push(publish::destination(directory, options, progress)?);
            // Cron would mail the same warnings every hour.
            if !look::exists(&directory.join(date.to_string()))? {
                site.announce();
            }
            sites.push(site);
        }
        let mut days = Vec::new();
        for site in &sites {
            let name = rotation::name(&plan, site.facts.first.view);
            days.push(SiteFiles::new(site, name.map(|name| format!("{}{name}", day::PUZZLE_LINE))));
        }

        let published = store::publish(&destinations, |index| {
            let (options, directory) = archives[index];
            let archive = Archive { directory, options, progress };
            Edition::new(self, &archive, &days[index], destinations[index].block_size())
        });
        if let (Err(error), Some(site)) = (&published, sites.first()) {
            site.suggest_forks(error);
        }
        let mut reports = Vec::new();
        for (index, published) in published?.into_iter().enumerate() {
            let (edition, outcome) = (published.files, published.outcome);
            let mut report = DailyReport {
                outcome,
                date,
                built: None,
                puzzle: None,
                finish_code: edition.code.clone(),
                days: edition.days.kept.clone(),
                removed: edition.days.removed.clone(),
            };
            if let Some(totals) = edition.day_totals() {
                let figures =
                    sites[index].report(outcome, totals, destinations[index].block_size());
                report.built = Some((puzzle.maze().clone(), figures));
                report.puzzle = Some(puzzle.clone());
            }
            reports.push(report);
        }
        Ok(reports)
    }

    /// The day's own plan, and its options in each archive. It refuses what it can before any search.
    fn plan_the_day(
        &self,
        plan: &Plan,
        archives: &[(&Options, &Path)],
    ) -> Result<(Plan, Vec<Options>), Error> {
        let date = self.day();
        if plan.maze.seed.is_some() {
            return Err(Error::NotForDaily {
                option: "--seed",
                reason: "each day's comes from the secret",
            });
        }
        if names::day(&date.to_string()).is_none() {
            return Err(Error::DateOutOfRange);
        }
        let fare = if self.rotate { Some(Fare::of(date)) } else { None };
        let mut day_plan = plan.clone();
        day_plan.maze.seed = Some(self.seed(date));
        if let Some(fare) = fare {
            fare.set_plan(&mut day_plan);
        }
        let mut day_options = Vec::new();
        for &(options, _) in archives {
            if options.spoiler {
                let reason = "the index shows solutions once their day is past";
                return Err(Error::NotForDaily { option: "--spoiler", reason });
            }
            if self.rotate {
                rotation::check(plan, options)?;
            }
            let day = day::options(options, date, fare)?;
            day.check(day_plan.final_size())?;
            day.check_rules(day_plan.rules)?;
            options.check_links()?;
            day_options.push(day);
        }
        Ok((day_plan, day_options))
    }
}
