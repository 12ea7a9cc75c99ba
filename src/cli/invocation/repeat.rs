//! The commands that a report prints, with which the user gets the same again.

use warren::Setting;
use warren::maze::Seed;
use warren::site::Replay;

use super::Invocation;
use super::days::settings_of;
use super::layers::level_of;
use crate::cli::settings::{Argument, Layer, Role, Value};
use crate::cli::{console, project};

impl Invocation {
    /// `seed` is the one that the site turned out to have. The command needs no config, but it does
    /// need the project file, whose levels and words no option can give.
    ///
    /// There is none if the site's seed was fresh and a level has its own, which `--seed` would replace.
    pub(crate) fn build_command(&self, seed: Option<&Seed>) -> anyhow::Result<Option<String>> {
        if self.project_file().is_none() {
            let words = if project::is_here()? { "build --no-project" } else { "build" };
            return Ok(Some(command(words, self.without_a_file(), seed)));
        }
        let is_fresh = self.fresh_seed().is_some();
        if is_fresh && (0..self.level_count()).any(|level| self.layers.own_seed(level).is_some()) {
            return Ok(None);
        }
        let typed = self.typed.only(|role| role.shapes_the_site() || role == Role::File);
        let seed = seed.filter(|_| is_fresh || typed.has(Setting::Seed));
        Ok(Some(command("build", typed, seed)))
    }

    /// The command that keeps the same in a project file, unless there is one already.
    pub(crate) fn init_command(&self, seed: &Seed) -> anyhow::Result<Option<String>> {
        if self.project_file().is_some() || project::is_here()? {
            return Ok(None);
        }
        Ok(Some(command("init", self.without_a_file(), Some(seed))))
    }

    /// The command that plays a day of an archive. It needs no file of options, since a day's rules
    /// and seed come from the plan, and the rest of its shape from the maze options in effect.
    pub(crate) fn play_command(&self, replay: &Replay) -> anyhow::Result<String> {
        let level = self.layers.join(None, level_of(replay.day))?;
        let mut settings = level.only(|role| role == Role::Maze);
        let (mut chosen, mut seed) = (settings_of(replay), replay.plan.maze.seed.as_ref());
        // A drawing has its own rules and pieces, and takes no seed.
        if settings.has(Setting::Maze) {
            (chosen, seed) = (chosen.only(|role| role != Role::Maze), None);
        }
        settings.overlay(&chosen)?;
        // It may be pasted anywhere, and a project there would be another site's.
        Ok(command("play --no-project", settings, seed))
    }

    /// With no file to turn a switch on, there is no need to turn it off.
    fn without_a_file(&self) -> Layer {
        let mut settings = Layer::default();
        for argument in self.settings.iter() {
            if argument.role().shapes_the_site() && argument.value != Value::Switch(false) {
                settings.insert(argument.clone());
            }
        }
        settings
    }
}

/// `seed` is as it turned out, and comes first. No maze file is saved again.
fn command(start: &str, mut settings: Layer, seed: Option<&Seed>) -> String {
    settings.remove(Setting::Seed);
    settings.remove(Setting::MazeFile);
    let mut arguments = Vec::from_iter(settings.remove(Setting::Project));
    if let Some(seed) = seed {
        arguments.push(Argument::new(Setting::Seed, Value::text(seed)));
    }
    let mut words = vec!["warren".to_owned()];
    words.extend(start.split(' ').map(str::to_owned));
    for argument in arguments.iter().chain(settings.iter()) {
        words.extend(argument.words());
    }
    console::command_line(words)
}
