//! The command that builds the same site again.

use warren::maze::Seed;

use super::{Invocation, OptionsFile};
use crate::cli::args::{Argument, FOR_ONE_RUN, ProjectChoice, Value};
use crate::cli::{project, shell};

impl Invocation {
    /// `seed` is the one that the site turned out to have. The command needs no config, but it does
    /// need the project file, whose levels and words no option can give.
    pub(in crate::cli) fn build_command(&self, seed: Option<&Seed>) -> anyhow::Result<String> {
        let mut repeated = Vec::new();
        let mut seed = seed;
        let arguments = if let Some(OptionsFile::Project(path)) = &self.file {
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
        let words: Vec<String> = repeated.iter().flat_map(Argument::spelling).collect();
        Ok(shell::line(["warren", "build"].into_iter().chain(words.iter().map(String::as_str))))
    }

    /// A warning for a project that will not come out the same twice.
    pub(in crate::cli) fn missing_seed(&self) -> Option<String> {
        let Some(OptionsFile::Project(path)) = &self.file else { return None };
        let seed = self.fresh_seed().filter(|_| !self.typed.arguments.has("seed"))?;
        Some(format!(
            "{} has no seed, so the next build will move every address: to keep this site, \
             add seed = \"{seed}\" at its top",
            path.display()
        ))
    }
}
