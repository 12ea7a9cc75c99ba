//! Joins the command line and a file of options into the puzzles and the sites that a command means.

mod guard;
mod layers;
mod origin;
mod output;
mod puzzle_source;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use warren::gopher::Dialect;
use warren::internal::count;
use warren::maze::Seed;
use warren::puzzle::{Plan, Rules};
use warren::site::View;

use self::guard::Guard;
use self::layers::Layers;
use self::origin::Origin;
pub(super) use self::output::Output;
use self::output::{Banners, OutputLevel};
pub(super) use self::puzzle_source::PuzzleSource;
use super::args::{
    Argument, Arguments, CommandLine, FOR_ONE_RUN, FileLine, ProjectChoice, Value, is_maze_option,
};
use super::config::Config;
use super::failure::refuse;
use super::project::{Project, Table};
use super::{console, files, project};

/// The shared options in effect, from every source.
#[derive(Debug)]
pub(super) struct Invocation {
    typed: CommandLine,
    layers: Layers,
    /// Whether the file of `--config` has a seed, and so would give the maze away.
    config_has_seed: bool,
    /// The options of the first level in the first output, which speak for the whole site.
    first: Arguments,
    /// The directory of each output. There is at least one.
    pub(super) directories: Vec<PathBuf>,
}

impl Invocation {
    /// Reads the config or the project file, if there is one, and tells its warnings.
    pub(super) fn read(typed: &CommandLine) -> anyhow::Result<Self> {
        let found = Path::new(project::FILE_NAME);
        match &typed.project {
            ProjectChoice::Named(path) => Self::of_project(typed, Project::read(path)?),
            ProjectChoice::Found if typed.config.is_none() && project::is_here()? => {
                console::note(format_args!("using {}", found.display()));
                Self::of_project(typed, Project::read(found)?)
            }
            _ => Self::without_project(typed),
        }
    }

    /// For `daily`. Cron runs it at home, where any project file is some other site's, and its
    /// secret stands in for a seed.
    pub(super) fn read_for_daily(typed: &CommandLine, secret_file: &Path) -> anyhow::Result<Self> {
        let mut invocation = match &typed.project {
            ProjectChoice::Named(path) => Self::of_daily_project(typed, path)?,
            _ => Self::without_project(typed)?,
        };
        invocation.layers.inputs.push(Argument::new("secret-file", Value::text(secret_file)));
        Ok(invocation)
    }

    fn of_daily_project(typed: &CommandLine, path: &Path) -> anyhow::Result<Self> {
        let mut project = Project::read(path)?;
        if let Some(header) = project.levels.first().and_then(|level| level.header.as_ref()) {
            refuse!(
                "{header}: daily does not take levels, since a day is one puzzle: \
                 move one level's keys to the top of the file, and remove each [[level]]"
            );
        }
        project.top.arguments.remove("seed");
        Self::new(typed, Layers::of_project(project, typed.arguments.clone()))
    }

    pub(super) fn of_project(typed: &CommandLine, project: Project) -> anyhow::Result<Self> {
        let mut layers = Layers::of_project(project, typed.arguments.clone());
        layers.lift_seed();
        Self::new(typed, layers)
    }

    fn without_project(typed: &CommandLine) -> anyhow::Result<Self> {
        let (mut arguments, mut config_has_seed) = (typed.arguments.clone(), false);
        let mut inputs = Vec::new();
        if let Some(path) = &typed.config {
            let config = Config::read(path)?;
            inputs = layers::inputs_in(&config.arguments);
            inputs.push(Argument::new("config", Value::text(path)));
            arguments = config.under(&typed.arguments)?;
            config_has_seed = config.arguments.chosen_seed().is_some();
        }
        let seeds_only_the_code = arguments.has("maze") && arguments.is_on("finish-code");
        let mut layers = Layers::plain(arguments);
        layers.inputs.extend(inputs);
        if seeds_only_the_code {
            layers.lift_seed();
        }
        Ok(Self { config_has_seed, ..Self::new(typed, layers)? })
    }

    fn new(typed: &CommandLine, layers: Layers) -> anyhow::Result<Self> {
        layers.tell_overruled()?;
        if typed.arguments.has("marks") && !layers.reads_a_maze()? {
            refuse!("--marks says what a drawing's characters mean: name the drawing with --maze");
        }
        let first = layers.join(layers.outputs.first(), 0)?;
        let mut directories = Vec::new();
        for output in &layers.outputs {
            directories.push(layers.join(Some(output), 0)?.parse()?.site.out);
        }
        Ok(Self { typed: typed.clone(), layers, config_has_seed: false, first, directories })
    }

    /// The one puzzle that a command means: the level of `--level`, or else the first.
    pub(super) fn level(&self) -> anyhow::Result<PuzzleSource> {
        let number = self.typed.level.map_or(1, |level| usize::from(level.get()));
        let levels = self.layers.levels.len();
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
        self.source(number - 1)
    }

    /// Says what may surprise about the level that a command takes.
    fn tell_which(&self, number: usize) {
        let (levels, typed) = (self.level_count(), &self.typed.arguments);
        if levels > 1 && !self.names_a_level() {
            let what = if typed.has("maze") { "--maze takes the options of" } else { "this is" };
            console::note(format_args!(
                "the project has {levels} levels, and {what} the first: see --level and --no-project"
            ));
        } else if number > 1 && typed.has("seed") {
            console::note(format_args!(
                "--seed is the whole site's, and level {number} has another that follows from it"
            ));
        }
    }

    /// Whether `--level` was given.
    pub(super) fn names_a_level(&self) -> bool {
        self.typed.level.is_some()
    }

    /// How many levels the site has, whichever of them a command means.
    pub(super) fn level_count(&self) -> usize {
        self.layers.levels.len()
    }

    /// The puzzles that a command means, in the order of play. There is at least one.
    pub(super) fn levels(&self) -> anyhow::Result<Vec<PuzzleSource>> {
        if self.names_a_level() {
            return Ok(vec![self.level()?]);
        }
        let mut sources: Vec<PuzzleSource> = Vec::new();
        for level in 0..self.layers.levels.len() {
            let source = self.source(level)?;
            for earlier in &sources {
                source.check_apart_from(earlier)?;
            }
            sources.push(source);
        }
        Ok(sources)
    }

    fn source(&self, level: usize) -> anyhow::Result<PuzzleSource> {
        let origin = self.origin(None, level)?;
        let fresh_seed = self.fresh_seed().filter(|_| self.layers.own_seed(level).is_none());
        let guard =
            Guard { files: self.layers.guarded_from(level), sites: self.directories.clone() };
        PuzzleSource::new(&origin, fresh_seed.cloned(), guard).map_err(|error| origin.blame(error))
    }

    /// Whether an option has a value, from any source.
    pub(super) fn sets(&self, name: &str) -> bool {
        self.first.has(name)
    }

    pub(super) fn is_on(&self, switch: &str) -> bool {
        self.first.is_on(switch)
    }

    pub(super) fn project_file(&self) -> Option<&Path> {
        self.layers.project_file.as_deref()
    }

    /// The seed that keys the site's secrets, where that is not simply the maze's.
    pub(super) fn site_seed(&self) -> Option<&Seed> {
        let site = self.layers.seed.as_ref()?;
        // A lone maze that was read needs none, and a fresh one would move its waypoints each time.
        let needs_none =
            self.layers.levels.len() == 1 && self.sets("maze") && !self.first.is_on("finish-code");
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

    /// Whether any seed that the site has is one that nobody chose.
    pub(super) fn draws_a_seed(&self) -> bool {
        match &self.layers.seed {
            Some(site) => site.is_fresh,
            None => self.first.chosen_seed().is_none(),
        }
    }

    /// `seed` is the one that the site turned out to have. The command needs no config, but it does
    /// need the project file, whose levels and words no option can give.
    ///
    /// There is none if the site's seed was fresh and a level has its own, which `--seed` would replace.
    pub(super) fn build_command(&self, seed: Option<&Seed>) -> anyhow::Result<Option<String>> {
        self.repeated_by("build", seed)
    }

    /// The command that keeps the same in a project file, unless there is one already.
    pub(super) fn init_command(&self, seed: &Seed) -> anyhow::Result<Option<String>> {
        if self.project_file().is_some() || project::is_here()? {
            return Ok(None);
        }
        self.repeated_by("init", Some(seed))
    }

    fn repeated_by(&self, command: &str, seed: Option<&Seed>) -> anyhow::Result<Option<String>> {
        let mut levels = 0..self.layers.levels.len();
        if self.fresh_seed().is_some() && levels.any(|level| self.layers.own_seed(level).is_some())
        {
            return Ok(None);
        }
        let mut repeated = Vec::new();
        let mut seed = seed;
        let arguments = if let Some(path) = self.project_file() {
            if matches!(self.typed.project, ProjectChoice::Named(_)) {
                repeated.push(Argument::new("project", Value::text(path)));
            }
            if self.fresh_seed().is_none() && !self.typed.arguments.has("seed") {
                seed = None;
            }
            self.typed.arguments.in_order_of_help()
        } else {
            if project::is_here()? {
                repeated.push(Argument::new("no-project", Value::Switch(true)));
            }
            // With no file to turn a switch on, there is no need to turn it off.
            let mut arguments = self.first.in_order_of_help();
            arguments.retain(|argument| argument.value != Value::Switch(false));
            arguments
        };
        if let Some(seed) = seed {
            repeated.push(Argument::new("seed", Value::text(seed.as_str())));
        }
        for argument in arguments {
            let name = argument.name.as_str();
            // The seed is repeated above, as it turned out.
            if !matches!(name, "seed" | "maze-file") && !FOR_ONE_RUN.contains(&name) {
                repeated.push(argument.clone());
            }
        }
        let mut words = vec!["warren".to_owned(), command.to_owned()];
        words.extend(repeated.iter().flat_map(Argument::spelling));
        Ok(Some(console::command_line(words)))
    }

    /// The command that plays a day of an archive. It needs no file of options, since a day's rules
    /// and seed come from the plan, and the rest of its shape from the maze options in effect.
    pub(super) fn play_command(&self, plan: &Plan, view: View) -> String {
        let mut arguments = Arguments::default();
        for argument in self.first.iter() {
            if is_maze_option(&argument.name) && argument.name != "maze-file" {
                arguments.set(argument.clone());
            }
        }
        let of_the_day = [
            ("seed", plan.maze.seed.as_ref().map(Seed::to_string)),
            ("rules", (plan.rules != Rules::default()).then(|| plan.rules.to_string())),
            ("keys", (plan.keys > 0).then(|| plan.keys.to_string())),
            ("difficulty", plan.maze.difficulty.map(|difficulty| difficulty.to_string())),
            ("view", (view != View::default()).then(|| view.to_string())),
        ];
        for (name, value) in of_the_day {
            if let Some(value) = value {
                arguments.set(Argument::new(name, Value::text(value)));
            }
        }
        // It may be pasted anywhere, and a project there would be another site's.
        let mut words = ["warren", "play", "--no-project"].map(str::to_owned).to_vec();
        words.extend(arguments.in_order_of_help().into_iter().flat_map(Argument::spelling));
        console::command_line(words)
    }

    /// A warning for a project that will not come out the same twice.
    pub(super) fn missing_seed(&self) -> Option<String> {
        let path = self.project_file()?;
        let seed = self.site_seed()?;
        if !self.draws_a_seed() || self.typed.arguments.has("seed") {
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

    /// A site like the first output in this dialect, or else like the first of all, for a directory
    /// that is none of theirs.
    pub(super) fn preview_output(
        &self,
        directory: &Path,
        dialect: Option<Dialect>,
    ) -> anyhow::Result<Output> {
        let mut table = self.layers.outputs[0].clone();
        if let Some(dialect) = dialect {
            for output in &self.layers.outputs {
                if self.layers.join(Some(output), 0)?.parse()?.site.options().dialect == dialect {
                    table = output.clone();
                    break;
                }
            }
            table.arguments.set(Argument::new("dialect", Value::text(dialect.name())));
        }
        // A project that only reports must still have pages to serve.
        table.arguments.set(Argument::new("dry-run", Value::Switch(false)));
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
        for level in 0..self.layers.levels.len() {
            let origin = self.origin(Some(table), level)?;
            levels.push(OutputLevel::new(origin, self.site_seed(), &directory, banners)?);
        }
        if let Some(path) = self.project_file() {
            files::check_outside_site(path, "the project file", &directory)?;
        } else if let Some(path) = &self.typed.config
            && self.config_has_seed
        {
            files::check_outside_site(path, "the seed's config", &directory)?;
        }
        Ok(Output::new(directory, levels))
    }

    fn origin(&self, output: Option<&Table>, level: usize) -> anyhow::Result<Origin> {
        let table = &self.layers.levels[level];
        let header = table.header.clone().filter(|_| self.layers.levels.len() > 1);
        Ok(Origin {
            arguments: self.layers.join(output, level)?,
            story: Rc::clone(&table.story),
            number: level + 1,
            header,
        })
    }

    /// Adds the line to an error that has none yet. A command that knows the level or the output at
    /// fault has added it already.
    pub(super) fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        match self.origin(None, 0) {
            Ok(origin) if !error.is::<FileLine>() => origin.add_line(error),
            _ => error,
        }
    }
}
