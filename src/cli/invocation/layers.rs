//! The sources of options, in their order of rank: the top of a file, one of its outputs, one of
//! its levels, and the command line.

use std::path::PathBuf;

use warren::Setting;
use warren::maze::Seed;
use warren::site::Level;

use crate::cli::console;
use crate::cli::project::{Project, Table};
use crate::cli::settings::{Argument, Layer, Value};

pub(super) const DEFAULT_OUT: &str = "out";

#[derive(Debug)]
pub(super) struct Layers {
    pub(super) project_file: Option<PathBuf>,
    pub(super) top: Layer,
    /// At least one.
    pub(super) outputs: Vec<Table>,
    /// At least one. A project's days are its levels from the second on, and the first is then empty: it
    /// stands for the index, and for the dates that have no day.
    pub(super) levels: Vec<Table>,
    /// The command line, over any config. A config has no levels, and so joins it beforehand.
    typed: Layer,
    /// The options that name a file to be read, from every source, even where they are overruled.
    pub(super) inputs: Vec<Argument>,
    /// Set once the seed has been taken out of the options, by [`Self::lift_seed`].
    pub(super) seed: Option<SiteSeed>,
}

/// The seed of a whole site. Each level's seed, its address and the finish code follow from it.
#[derive(Debug, Clone)]
pub(super) struct SiteSeed {
    pub(super) seed: Seed,
    pub(super) is_fresh: bool,
}

/// The index among the levels of one of the days, or of the top.
pub(super) fn level_of(day: Option<usize>) -> usize {
    day.map_or(0, |day| day + 1)
}

impl Layers {
    /// One level and one output, with these options.
    pub(super) fn plain(typed: Layer) -> Self {
        Self {
            project_file: None,
            top: Layer::default(),
            outputs: vec![Table::default()],
            levels: vec![Table::default()],
            inputs: typed.inputs().collect(),
            typed,
            seed: None,
        }
    }

    pub(super) fn of_project(project: Project, typed: Layer) -> Self {
        let mut layers = Self::plain(typed);
        layers.inputs.push(Argument::new(Setting::Project, Value::Path(project.file.clone())));
        layers.inputs.extend(project.top.inputs());
        for table in project.levels.iter().chain(&project.days).chain(&project.outputs) {
            layers.inputs.extend(table.settings.inputs());
        }
        layers.top = project.top;
        if !layers.top.has(Setting::Out) {
            layers.top.set(Setting::Out, Value::Path(project.file.with_file_name(DEFAULT_OUT)));
        }
        layers.project_file = Some(project.file);
        if !project.levels.is_empty() {
            layers.levels = project.levels;
        }
        layers.levels.extend(project.days);
        if !project.outputs.is_empty() && !layers.typed.has(Setting::Out) {
            layers.outputs = project.outputs;
        }
        layers
    }

    /// The first day, if the project has days.
    pub(super) fn first_day(&self) -> Option<&Argument> {
        self.levels.get(1)?.settings.get(Setting::On)
    }

    /// Makes the seed the site's, where it was a maze option. It can then stand beside `--maze`.
    pub(super) fn lift_seed(&mut self) {
        let mut chosen = self.top.chosen_seed();
        if self.typed.has(Setting::Seed) {
            chosen = self.typed.chosen_seed();
            for level in &mut self.levels {
                level.settings.remove(Setting::Seed);
            }
        }
        // Only a lone level's seed can be the site's. Among several, editing it would change the others.
        if chosen.is_none() && self.levels.len() == 1 {
            chosen = self.own_seed(0);
        }
        self.top.remove(Setting::Seed);
        self.typed.remove(Setting::Seed);
        self.seed =
            Some(SiteSeed { is_fresh: chosen.is_none(), seed: chosen.unwrap_or_else(Seed::fresh) });
    }

    /// The seed of a level, counted from 0, unless that follows from the site's.
    pub(super) fn own_seed(&self, level: usize) -> Option<Seed> {
        self.levels[level].settings.chosen_seed()
    }

    /// Whether any level reads its maze from a file.
    pub(super) fn reads_a_maze(&self) -> anyhow::Result<bool> {
        for level in 0..self.levels.len() {
            if self.join(None, level)?.has(Setting::Maze) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The files that a level, counted from 0, may not save over: every input, and those in which
    /// other levels keep their mazes.
    pub(super) fn guarded_from(&self, level: usize) -> Vec<Argument> {
        let mut files = self.inputs.clone();
        let own_line = self.maze_file_of(&self.levels[level]).and_then(|own| own.place.as_ref());
        for table in &self.levels {
            // Levels that take theirs from the top share its line, and so does this level with itself.
            if let Some(maze_file) = self.maze_file_of(table)
                && maze_file.place.as_ref() != own_line
            {
                files.push(maze_file.clone());
            }
        }
        files
    }

    /// As the file gives it, whatever is typed.
    fn maze_file_of<'a>(&'a self, level: &'a Table) -> Option<&'a Argument> {
        level.settings.get(Setting::MazeFile).or(self.top.get(Setting::MazeFile))
    }

    /// The options in effect for a level, counted from 0, in one output or in none.
    pub(super) fn join(&self, output: Option<&Table>, level: usize) -> anyhow::Result<Layer> {
        let mut settings = self.join_file(output, level)?;
        settings.overlay(&self.typed)?;
        if let Some(site) = &self.seed
            && !settings.has(Setting::Maze)
        {
            let seed = self.own_seed(level).unwrap_or_else(|| Level::seed(&site.seed, level + 1));
            settings.set(Setting::Seed, Value::text(seed));
        }
        Ok(settings)
    }

    /// What the file alone says of a level, but for the level's own seed.
    fn join_file(&self, output: Option<&Table>, level: usize) -> anyhow::Result<Layer> {
        let mut settings = self.top.clone();
        if let Some(output) = output {
            settings.overlay(&output.settings)?;
        }
        let mut own = self.levels[level].settings.clone();
        own.remove(Setting::Seed);
        settings.overlay(&own)?;
        Ok(settings)
    }

    /// Tells which of the file's keys give way to another option on the command line.
    pub(super) fn tell_overruled(&self) -> anyhow::Result<()> {
        let mut notes = Vec::new();
        for level in 0..self.levels.len() {
            for set_aside in self.join_file(None, level)?.overlay(&self.typed)? {
                let note = set_aside.to_string();
                if !notes.contains(&note) {
                    console::note(&note);
                    notes.push(note);
                }
            }
        }
        Ok(())
    }
}
