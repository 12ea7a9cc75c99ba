//! From the options of `daily` and a project's days to the library's run, or to one date's puzzle.

use std::os::unix::fs::MetadataExt;

use anyhow::Context;
use warren::Setting;
use warren::puzzle::{Plan, Rules};
use warren::site::{Daily, Day, Record, Replay, View};

use super::layers::{SiteSeed, level_of};
use super::{Invocation, Output, PuzzleSource, memory};
use crate::cli::failure::{bad_option, refuse};
use crate::cli::inputs::Purpose;
use crate::cli::settings::{Choices, Layer, Value};
use crate::cli::{console, files, inputs};

/// A run of `daily`, with all its files read.
#[derive(Debug)]
pub(crate) struct DailyRun {
    pub(crate) daily: Daily,
    /// The top's, and then each day's.
    sources: Vec<PuzzleSource>,
}

impl DailyRun {
    /// That of one of the days, or of the dates that have none.
    pub(crate) fn source(&self, day: Option<usize>) -> &PuzzleSource {
        &self.sources[level_of(day)]
    }
}

impl Invocation {
    /// Whether a command other than `daily` means an archive, and not a site.
    pub(crate) fn is_of_an_archive(&self) -> bool {
        self.typed.has(Setting::Date) || self.layers.first_day().is_some()
    }

    /// `settings` are those of the top.
    pub(crate) fn daily_run(
        &self,
        settings: &Layer,
        outputs: &[Output],
    ) -> anyhow::Result<DailyRun> {
        self.check_is_not_drawn()?;
        let mut sources = vec![self.source(0, Purpose::Use)?];
        let mut daily = self.daily(settings)?;
        if let Some(news) = settings.path(Setting::News) {
            daily.news = Some(inputs::words(&news, Setting::News)?);
        }
        for (index, day) in daily.days.iter_mut().enumerate() {
            let level = level_of(Some(index));
            let source = self.source(level, Purpose::Use)?;
            day.plan = source.plan.clone();
            day.drawn = source.drawn().cloned();
            day.plan.maze.seed = self.layers.own_seed(level);
            for output in outputs {
                day.options.push(output.options_of_level(level)?);
            }
            sources.push(source);
        }
        Ok(DailyRun { daily, sources })
    }

    /// The settings of the top, with those that the first output's archive remembers. A rehearsal has no
    /// record of its own.
    pub(crate) fn settings_for_a_rehearsal(&self) -> anyhow::Result<Layer> {
        let mut settings = self.settings.clone();
        if let Some(record) = Record::of(&self.directories[0])? {
            settings.overlay(&memory::recall_for_daily(&record, &self.settings))?;
        }
        Ok(settings)
    }

    /// For an archive, narrows the levels to the puzzle of `--date` or of today. No other day's files are read.
    pub(crate) fn on_its_date(mut self) -> anyhow::Result<Self> {
        // A typed --maze or --seed is none of the season's days, and takes the options of the top.
        let is_on_trial = self.typed.has(Setting::Maze) || self.typed.has(Setting::Seed);
        if is_on_trial && !self.typed.has(Setting::Date) && self.is_of_an_archive() {
            self.layers.levels.truncate(1);
        }
        if !self.is_of_an_archive() {
            return Ok(self);
        }
        self.check_is_not_drawn().map_err(|error| self.blame(error))?;
        let settings = self.settings_for_a_rehearsal()?;
        let Choices { plan, options, .. } = settings.choices()?;
        let replay = match self.daily(&settings)?.replay(&plan, &options) {
            Ok(replay) => replay,
            Err(error) => {
                return Err(self.origin(None, level_of(error.day))?.blame(error.cause.into()));
            }
        };
        let mut level = self.layers.levels.swap_remove(level_of(replay.day));
        if replay.day.is_none() {
            level.settings = settings_of(&replay);
        }
        self.layers.levels = vec![level];
        self.layers.seed = replay.plan.maze.seed.map(|seed| SiteSeed { seed, is_fresh: false });
        self.settings = self.settings_of_output(0)?;
        Ok(self)
    }

    fn check_is_not_drawn(&self) -> anyhow::Result<()> {
        if !self.settings.has(Setting::Maze) {
            return Ok(());
        }
        let message = "daily does not take --maze for every day: drop it, or put it under a \
                       project's [[day]]";
        Err(bad_option(Setting::Maze, self.spell(message)?))
    }

    /// Reads the secret. The days get only their dates, since their plans need files to be read.
    fn daily(&self, settings: &Layer) -> anyhow::Result<Daily> {
        let Some(secret) = settings.path(Setting::SecretFile) else {
            refuse!(
                "an archive needs a secret: give daily --secret-file FILE, or give the project a \
                 secret-file; `warren daily --help` shows how to make one"
            );
        };
        let name = secret.display();
        let mut daily = Daily::new(inputs::secret(&secret)?).with_context(|| name.to_string())?;
        if files::look(&secret)?.is_some_and(|found| found.is_file() && found.mode() & 0o004 != 0) {
            console::warn(format_args!("other users can read {name}; chmod 600 it"));
        }
        let choices = settings.choices()?;
        daily.date = choices.date;
        daily.zone = choices.zone;
        daily.keep = choices.keep;
        daily.rotate = choices.rotate;
        daily.until = choices.until;
        daily.answers = choices.answers;
        for level in &self.layers.levels {
            if let Some(on) = level.settings.choices()?.on {
                daily.days.push(Day::new(on, Plan::default()));
            }
        }
        Ok(daily)
    }
}

/// The settings of a day that a weekday of the rotation may have chosen.
pub(super) fn settings_of(Replay { plan, view, .. }: &Replay) -> Layer {
    let mut settings = Layer::default();
    if *view != View::default() {
        settings.set(Setting::View, Value::text(view));
    }
    if plan.rules != Rules::default() {
        settings.set(Setting::Rules, Value::text(plan.rules));
    }
    if plan.keys > 0 {
        settings.set(Setting::Keys, Value::text(plan.keys));
    }
    if !plan.with.is_empty() {
        settings.set(Setting::With, Value::text(plan.with));
    }
    if let Some(difficulty) = plan.maze.difficulty {
        settings.set(Setting::Difficulty, Value::text(difficulty));
    }
    settings
}
