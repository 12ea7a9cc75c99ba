//! The sources of options, in their order of rank: the top of a file, one of its outputs, one of
//! its levels, and the command line.

use std::path::PathBuf;

use warren::maze::Seed;
use warren::site::Level;

use crate::cli::args::{Argument, Arguments, Value};
use crate::cli::console;
use crate::cli::project::{Project, Table};

#[derive(Debug)]
pub(super) struct Layers {
    pub(super) project_file: Option<PathBuf>,
    top: Arguments,
    /// At least one.
    pub(super) outputs: Vec<Table>,
    /// At least one.
    pub(super) levels: Vec<Table>,
    typed: Arguments,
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

impl Layers {
    /// One level and one output, with these options.
    pub(super) fn plain(typed: Arguments) -> Self {
        let (outputs, levels) = (vec![Table::default()], vec![Table::default()]);
        let inputs = inputs_in(&typed);
        Self {
            project_file: None,
            top: Arguments::default(),
            outputs,
            levels,
            typed,
            inputs,
            seed: None,
        }
    }

    pub(super) fn of_project(project: Project, typed: Arguments) -> Self {
        let mut layers = Self::plain(typed);
        layers.inputs.push(Argument::new("project", Value::text(&project.file)));
        for table in project.levels.iter().chain(&project.outputs).chain([&project.top]) {
            layers.inputs.extend(inputs_in(&table.arguments));
        }
        let default_out = project.file.with_file_name("out");
        layers.project_file = Some(project.file);
        layers.top = project.top.arguments;
        if !layers.top.has("out") {
            layers.top.set(Argument::new("out", Value::text(default_out)));
        }
        layers.levels[0].story = project.top.story;
        if !project.levels.is_empty() {
            layers.levels = project.levels;
        }
        if !project.outputs.is_empty() && !layers.typed.has("out") {
            layers.outputs = project.outputs;
        }
        layers
    }

    /// Makes the seed the site's, where it was a maze option. It can then stand beside `--maze`.
    pub(super) fn lift_seed(&mut self) {
        let mut chosen = self.top.chosen_seed();
        if self.typed.has("seed") {
            chosen = self.typed.chosen_seed();
            for level in &mut self.levels {
                level.arguments.remove("seed");
            }
        }
        // One of several levels may not lend its seed, or editing it would move the others.
        if chosen.is_none() && self.levels.len() == 1 {
            chosen = self.own_seed(0);
        }
        self.top.remove("seed");
        self.typed.remove("seed");
        self.seed =
            Some(SiteSeed { is_fresh: chosen.is_none(), seed: chosen.unwrap_or_else(Seed::fresh) });
    }

    /// The seed of a level, counted from 0, unless that follows from the site's.
    pub(super) fn own_seed(&self, level: usize) -> Option<Seed> {
        self.levels[level].arguments.chosen_seed()
    }

    /// Whether any level reads its maze from a file.
    pub(super) fn reads_a_maze(&self) -> anyhow::Result<bool> {
        for level in 0..self.levels.len() {
            if self.join(None, level)?.has("maze") {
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
        level.arguments.get("maze-file").or(self.top.get("maze-file"))
    }

    /// The options in effect for a level, counted from 0, in one output or in none.
    pub(super) fn join(&self, output: Option<&Table>, level: usize) -> anyhow::Result<Arguments> {
        let mut arguments = self.join_file(output, level)?;
        arguments.overlay(&self.typed)?;
        if let Some(site) = &self.seed
            && !arguments.has("maze")
        {
            let seed = self.own_seed(level).unwrap_or_else(|| Level::seed(&site.seed, level + 1));
            arguments.set(Argument::new("seed", Value::text(seed.as_str())));
        }
        Ok(arguments)
    }

    /// What the file alone says of a level, but for the level's own seed.
    fn join_file(&self, output: Option<&Table>, level: usize) -> anyhow::Result<Arguments> {
        let mut arguments = self.top.clone();
        if let Some(output) = output {
            arguments.overlay(&output.arguments)?;
        }
        let mut own = self.levels[level].arguments.clone();
        own.remove("seed");
        arguments.overlay(&own)?;
        Ok(arguments)
    }

    /// Tells which of the file's keys give way to another option on the command line.
    pub(super) fn tell_overruled(&self) -> anyhow::Result<()> {
        let mut notes = Vec::new();
        for level in 0..self.levels.len() {
            for set_aside in self.join_file(None, level)?.overlay(&self.typed)? {
                let note = set_aside.describe(&set_aside.loser.name);
                if !notes.contains(&note) {
                    console::note(&note);
                    notes.push(note);
                }
            }
        }
        Ok(())
    }
}

/// Those that name a file to be read.
pub(super) fn inputs_in(arguments: &Arguments) -> Vec<Argument> {
    ["maze", "mask", "banner"].iter().filter_map(|name| arguments.get(name)).cloned().collect()
}
