//! Joins the command line and a file of options into the puzzles and the sites that a command means.

mod days;
mod guard;
mod layers;
pub(super) mod memory;
mod origin;
mod output;
mod puzzle_source;
mod repeat;
mod search;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use warren::Setting;
use warren::internal::count;
use warren::maze::Seed;
use warren::site::{Dialect, Record, View};

pub(super) use self::days::DailyRun;
use self::guard::Guard;
use self::layers::{DEFAULT_OUT, Layers};
use self::origin::Origin;
use self::output::Banners;
pub(super) use self::output::Output;
pub(super) use self::puzzle_source::PuzzleSource;
pub(super) use self::search::{Series, Unique};
use super::config::Config;
use super::failure::refuse;
use super::inputs::Purpose;
use super::project::{Project, Table};
use super::settings::{Argument, FileLine, Layer, Value};
use super::{console, project};

/// The settings in effect, from every source.
#[derive(Debug)]
pub(super) struct Invocation {
    typed: Layer,
    layers: Layers,
    /// Whether the file of `--config` has a seed, and so would give the maze away.
    config_has_seed: bool,
    /// What the output in each directory has taken from its record.
    recalled: HashMap<PathBuf, Layer>,
    /// Those of the first level in the first output, which speak for the whole site.
    pub(super) settings: Layer,
    /// The directory of each output. There is at least one.
    pub(super) directories: Vec<PathBuf>,
}

impl Invocation {
    /// Reads the config or the project file, if there is one, and tells its warnings.
    pub(super) fn read(typed: &Layer) -> anyhow::Result<Self> {
        let Some(path) = project::chosen(typed)? else { return Self::without_project(typed) };
        if !typed.has(Setting::Project) {
            console::note(format_args!("using {}", path.display()));
        }
        Self::of_project(typed, Project::read(&path)?)
    }

    /// For `daily`. Cron runs it at home, where any project file is some other site's.
    pub(super) fn read_for_daily(typed: &Layer) -> anyhow::Result<Self> {
        let Some(path) = typed.path(Setting::Project) else { return Self::without_project(typed) };
        Self::of_days(typed, Project::read(&path)?)
    }

    /// For an archive. Its secret decides the mazes, so the project's seed is dropped.
    fn of_days(typed: &Layer, mut project: Project) -> anyhow::Result<Self> {
        if let Some(header) = project.levels.first().and_then(|level| level.header.as_ref()) {
            refuse!(
                "{header}: daily does not take levels, since a day is one puzzle: \
                 make each a [[day]], or move one level's keys to the top and remove each [[level]]"
            );
        }
        if let Some(count) = project.top.get(Setting::Count) {
            refuse!("{}", count.with_place("a day is one puzzle: remove count"));
        }
        project.top.remove(Setting::Seed);
        Self::new(typed, Layers::of_project(project, typed.clone()))
    }

    pub(super) fn of_project(typed: &Layer, project: Project) -> anyhow::Result<Self> {
        if typed.has(Setting::Date) || !project.days.is_empty() {
            return Self::of_days(typed, project);
        }
        let mut layers = Layers::of_project(project, typed.clone());
        layers.lift_seed();
        Self::new(typed, layers)
    }

    fn without_project(typed: &Layer) -> anyhow::Result<Self> {
        let mut settings = typed.clone();
        let mut of_config = Layer::default();
        if let Some(path) = typed.path(Setting::Config) {
            let config = Config::read(&path)?;
            settings = config.under(typed)?;
            of_config = config.layer();
        }
        let seeds_only_the_code =
            settings.has(Setting::Maze) && settings.is_on(Setting::FinishCode);
        let mut layers = Layers::plain(settings);
        layers.inputs.extend(of_config.inputs());
        if seeds_only_the_code {
            layers.lift_seed();
        }
        Ok(Self { config_has_seed: of_config.chosen_seed().is_some(), ..Self::new(typed, layers)? })
    }

    fn new(typed: &Layer, layers: Layers) -> anyhow::Result<Self> {
        layers.tell_overruled()?;
        if typed.has(Setting::Marks) && !layers.reads_a_maze()? {
            refuse!("--marks says what a drawing's characters mean: name the drawing with --maze");
        }
        let settings = layers.join(layers.outputs.first(), 0)?;
        let mut directories = Vec::new();
        for output in &layers.outputs {
            let out = layers.join(Some(output), 0)?.path(Setting::Out);
            directories.push(out.unwrap_or_else(|| DEFAULT_OUT.into()));
        }
        let (typed, recalled) = (typed.clone(), HashMap::new());
        Ok(Self { typed, layers, config_has_seed: false, recalled, settings, directories })
    }

    /// Has each output keep what its directory records, where no source says otherwise.
    pub(super) fn with_records(mut self) -> anyhow::Result<Self> {
        for index in 0..self.directories.len() {
            let Some(record) = Record::of(&self.directories[index])? else { continue };
            let recalled = memory::recall(&record, &self.settings_of_output(index)?)?;
            self.layers.outputs[index].settings.overlay(&recalled)?;
            self.recalled.insert(self.directories[index].clone(), recalled);
        }
        self.settings = self.settings_of_output(0)?;
        Ok(self)
    }

    /// Those of the first level in an output, counted from 0.
    pub(super) fn settings_of_output(&self, index: usize) -> anyhow::Result<Layer> {
        self.layers.join(self.layers.outputs.get(index), 0)
    }

    /// The one level that a command means: that of `--level`, or else the first.
    pub(super) fn level(&self) -> anyhow::Result<PuzzleSource> {
        self.source(self.chosen_level()?, Purpose::Use)
    }

    /// The same, but a drawn puzzle that misses its difficulty is not refused.
    pub(super) fn level_to_review(&self) -> anyhow::Result<PuzzleSource> {
        self.source(self.chosen_level()?, Purpose::Review)
    }

    /// From 0.
    fn chosen_level(&self) -> anyhow::Result<usize> {
        let number = self.level_number()?;
        let levels = self.level_count();
        if number > levels {
            match self.project_file() {
                Some(path) => refuse!(
                    "there is no level {number}: {} has {}, counted from 1",
                    path.display(),
                    count(levels as u64, "level")
                ),
                None => refuse!(
                    "there is no level {number}: levels come from a project file; name one with --project"
                ),
            }
        }
        self.tell_which(number);
        Ok(number - 1)
    }

    fn level_number(&self) -> anyhow::Result<usize> {
        Ok(self.typed.choices()?.level.map_or(1, |level| level.get().into()))
    }

    /// Says what may surprise about the level that a command takes.
    fn tell_which(&self, number: usize) {
        let (levels, typed) = (self.level_count(), &self.typed);
        if levels > 1 && !self.names_a_level() {
            let what =
                if typed.has(Setting::Maze) { "--maze takes the options of" } else { "this is" };
            console::note(format_args!(
                "the project has {levels} levels, and {what} the first: see --level and --no-project"
            ));
        } else if number > 1 && typed.has(Setting::Seed) {
            console::note(format_args!(
                "--seed is the whole site's, and level {number} has another that follows from it"
            ));
        }
    }

    /// Whether `--level` was given.
    pub(super) fn names_a_level(&self) -> bool {
        self.typed.has(Setting::Level)
    }

    /// Whether `--count` was given.
    pub(super) fn names_a_count(&self) -> bool {
        self.typed.has(Setting::Count)
    }

    /// How many levels the project has, whichever of them a command means.
    fn level_count(&self) -> usize {
        self.layers.levels.len()
    }

    /// How many puzzles each of them has.
    pub(super) fn puzzle_counts(&self) -> anyhow::Result<Vec<usize>> {
        let mut counts = Vec::new();
        for level in 0..self.level_count() {
            counts.push(self.layers.join(None, level)?.choices()?.puzzle_count());
        }
        Ok(counts)
    }

    /// The title at the top of the project.
    pub(super) fn project_title(&self) -> Option<Cow<'_, str>> {
        self.layers.top.get(Setting::Title)?.text()
    }

    /// The title that a level has of its own.
    pub(super) fn title_of(&self, level: &PuzzleSource) -> Option<Cow<'_, str>> {
        self.layers.levels[level.number() - 1].settings.get(Setting::Title)?.text()
    }

    /// The view that hides a level's map from its players, if no output shows that map. A level or a day
    /// that is asked for with `--level` or `--date` is never hidden.
    pub(super) fn hiding_view(&self, level: &PuzzleSource) -> anyhow::Result<Option<View>> {
        if self.project_file().is_none() || self.names_a_level() || self.typed.has(Setting::Date) {
            return Ok(None);
        }
        let mut views = Vec::new();
        for output in &self.layers.outputs {
            views.push(self.layers.join(Some(output), level.number() - 1)?.choices()?.options.view);
        }
        Ok(if views.contains(&View::Map) { None } else { views.first().copied() })
    }

    /// The levels that a command means, in the order of play. There is at least one.
    pub(super) fn levels(&self) -> anyhow::Result<Vec<PuzzleSource>> {
        if let Some(day) = self.layers.first_day() {
            let fix =
                "a project with days is a season, not a single site: use `warren daily --project`";
            refuse!("{}", day.with_place(fix));
        }
        if self.names_a_level() {
            return Ok(vec![self.level()?]);
        }
        let mut sources: Vec<PuzzleSource> = Vec::new();
        for level in 0..self.level_count() {
            let source = self.source(level, Purpose::Use)?;
            for earlier in &sources {
                source.check_apart_from(earlier)?;
            }
            sources.push(source);
        }
        Ok(sources)
    }

    fn source(&self, level: usize, purpose: Purpose) -> anyhow::Result<PuzzleSource> {
        let origin = self.origin(None, level)?;
        let is_pinned = self.layers.own_seed(level).is_some();
        let fresh_seed = if is_pinned { None } else { self.fresh_seed().cloned() };
        let guard = self.guard(self.layers.guarded_from(level));
        let mut source = PuzzleSource::new(&origin, fresh_seed, guard, purpose)
            .map_err(|error| origin.blame(error))?;
        source.is_pinned = is_pinned;
        Ok(source)
    }

    fn guard(&self, files: Vec<Argument>) -> Guard {
        Guard { files, sites: self.directories.clone(), config_has_seed: self.config_has_seed }
    }

    /// Refuses to go on while a secret could be fetched from any site. `another` is a further directory
    /// that will hold one, such as the destination of an upload.
    pub(super) fn check_secrets(&self, another: Option<&Path>) -> anyhow::Result<()> {
        let mut files = self.layers.inputs.clone();
        for level in 0..self.level_count() {
            files.extend(self.layers.join(None, level)?.get(Setting::MazeFile).cloned());
        }
        let mut guard = self.guard(files);
        guard.sites.extend(another.map(Path::to_owned));
        guard.check_secrets()
    }

    pub(super) fn project_file(&self) -> Option<&Path> {
        self.layers.project_file.as_deref()
    }

    /// The seed that keys the site's secrets, where that is not simply the maze's.
    pub(super) fn site_seed(&self) -> Option<&Seed> {
        let site = self.layers.seed.as_ref()?;
        // A lone maze that was read needs none, and a fresh one would move its waypoints each time.
        let needs_none = self.level_count() == 1
            && self.settings.has(Setting::Maze)
            && !self.settings.is_on(Setting::FinishCode);
        if site.is_fresh && needs_none { None } else { Some(&site.seed) }
    }

    /// Where the site's seed is drawn afresh, takes this one instead.
    pub(super) fn set_fresh_seed(&mut self, seed: &Seed) {
        if let Some(site) = self.layers.seed.as_mut().filter(|site| site.is_fresh) {
            site.seed.clone_from(seed);
        }
    }

    fn fresh_seed(&self) -> Option<&Seed> {
        self.layers.seed.as_ref().filter(|site| site.is_fresh).map(|site| &site.seed)
    }

    /// Whether the site's seed is a fresh one, and not the user's.
    pub(super) fn draws_a_seed(&self) -> bool {
        match &self.layers.seed {
            Some(site) => site.is_fresh,
            None => self.settings.chosen_seed().is_none(),
        }
    }

    /// A warning for a project that will not come out the same twice.
    pub(super) fn missing_seed(&self) -> Option<String> {
        let path = self.project_file()?;
        let seed = self.site_seed()?;
        if !self.draws_a_seed() || self.typed.has(Setting::Seed) {
            return None;
        }
        Some(format!(
            "{} has no seed, so the next build will move every address: to keep this site, \
             add seed = \"{seed}\" at its top",
            path.display()
        ))
    }

    /// The sites to write. There is at least one, and none lies around a file that would give its
    /// maze away.
    pub(super) fn outputs(&self) -> anyhow::Result<Vec<Output>> {
        self.check_secrets(None)?;
        let mut banners = Banners::new();
        let mut outputs = Vec::new();
        for (table, directory) in self.layers.outputs.iter().zip(self.directories.clone()) {
            outputs.push(self.output(table, directory, &mut banners)?);
        }
        let mut told = HashSet::new();
        for doubt in outputs.iter().flat_map(Output::doubts) {
            if told.insert(doubt.clone()) {
                console::warn(doubt);
            }
        }
        Ok(outputs)
    }

    /// An output for the private directory of a preview. It copies the first output that has this
    /// dialect, or else the first of all.
    pub(super) fn preview_output(
        &self,
        directory: &Path,
        dialect: Option<Dialect>,
    ) -> anyhow::Result<Output> {
        self.check_secrets(Some(directory))?;
        let mut table = self.layers.outputs[0].clone();
        if let Some(dialect) = dialect {
            for output in &self.layers.outputs {
                if self.layers.join(Some(output), 0)?.choices()?.options.dialect == dialect {
                    table = output.clone();
                    break;
                }
            }
            table.settings.set(Setting::Dialect, Value::text(dialect));
        }
        // A project with `dry-run = true` must still have pages to serve.
        table.settings.set(Setting::DryRun, Value::Switch(false));
        self.output(&table, directory.to_owned(), &mut Banners::new())
    }

    /// Every file that the options name to be read, the file of options among them.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        self.layers.inputs.iter().filter_map(Argument::path).collect()
    }

    fn output(
        &self,
        table: &Table,
        directory: PathBuf,
        banners: &mut Banners,
    ) -> anyhow::Result<Output> {
        let mut levels = Vec::new();
        for level in 0..self.level_count() {
            levels.push(self.origin(Some(table), level)?);
        }
        let recalled = self.recalled.get(&directory).cloned().unwrap_or_default();
        Output::new(directory, levels, recalled, self.site_seed(), banners)
    }

    fn origin(&self, output: Option<&Table>, level: usize) -> anyhow::Result<Origin> {
        let header = self.layers.levels[level].header.clone().filter(|_| self.level_count() > 1);
        Ok(Origin { settings: self.layers.join(output, level)?, number: level + 1, header })
    }

    /// Adds the line to an error that has none yet. A command that knows the level or the output at
    /// fault has added it already.
    pub(super) fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        if !error.is::<FileLine>()
            && let Ok(number) = self.level_number()
            && number <= self.level_count()
            && let Ok(origin) = self.origin(None, number - 1)
        {
            return origin.add_line(error);
        }
        error
    }

    /// Words that name options, with each spelled as the user writes it.
    pub(super) fn spell(&self, words: &str) -> anyhow::Result<String> {
        Ok(self.origin(None, 0)?.spell(words))
    }
}
