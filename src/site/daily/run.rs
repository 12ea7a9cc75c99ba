//! One run of the daily, from its plan to its reports.

use std::path::Path;

use super::archive::Archive;
use super::rotation::{self, Fare};
use super::{Daily, DailyReport, day};
use crate::page::names;
use crate::puzzle::Plan;
use crate::site::content::Content;
use crate::site::publish::{self, Payload};
use crate::site::{Error, Note, Options, Progress, Site};
use crate::store::look;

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
            days.push(Content::new(site, name.map(|name| format!("{}{name}", day::PUZZLE_LINE))));
        }

        let jobs = publish::publish(&destinations, |index| {
            let (options, directory) = archives[index];
            let update = Archive { directory, options, progress }.update(self, &days[index])?;
            Ok(Payload::Archive(Box::new(update)))
        });
        if let (Err(error), Some(site)) = (&jobs, sites.first()) {
            site.suggest_forks(error);
        }
        let mut reports = Vec::new();
        for job in jobs? {
            let Payload::Archive(update) = &job.payload else { continue };
            reports.push(DailyReport {
                outcome: job.outcome(),
                date,
                built: update.new_day.map(|day| (puzzle.maze().clone(), day.site.report(&job))),
                puzzle: update.new_day.map(|_| puzzle.clone()),
                finish_code: update.code.clone(),
                days: update.days.kept.clone(),
                removed: update.days.removed.clone(),
            });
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
