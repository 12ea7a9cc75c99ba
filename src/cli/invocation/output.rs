//! From the site options to a site's directory, and the library's options for each of its levels.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use warren::gopher::Selector;
use warren::site::Options;

use super::PuzzleSource;
use super::origin::Origin;
use crate::cli::args::{Home, SharedArgs};
use crate::cli::failure::BadOption;
use crate::cli::{console, inputs, paths};

/// One site to write.
#[derive(Debug)]
pub(in crate::cli) struct Output {
    pub(in crate::cli) directory: PathBuf,
    /// The first level's, which speak for the whole site.
    pub(in crate::cli) options: Options,
    levels: Vec<(Options, Origin)>,
}

/// Each banner is read once, since it may be a pipe and may draw a warning.
pub(super) type Banners = HashMap<PathBuf, String>;

impl Output {
    /// There is at least one level.
    pub(super) fn new(directory: PathBuf, levels: Vec<(Options, Origin)>) -> Self {
        let options = levels[0].0.clone();
        if options.dialect.is_gopher() {
            question_base(&options.base, &directory);
        }
        Self { directory, options, levels }
    }

    pub(in crate::cli) fn options_of_levels(&self) -> impl Iterator<Item = &Options> {
        self.levels.iter().map(|(options, _)| options)
    }

    /// Refuses what can be refused before these levels are made.
    pub(in crate::cli) fn check(&self, sources: &[PuzzleSource]) -> anyhow::Result<()> {
        for ((options, origin), source) in self.levels.iter().zip(sources) {
            // A puzzle's own limit is the lower, and so the one to name.
            source.check_plan().map_err(|error| origin.blame(error.into()))?;
            let checked =
                options.check(source.size()).and(options.check_rules(source.plan().rules));
            checked.map_err(|error| origin.blame(error.into()))?;
        }
        Ok(())
    }
}

/// The options of one level of the site in `directory`.
pub(super) fn level_options(
    origin: &Origin,
    directory: &Path,
    banners: &mut Banners,
) -> anyhow::Result<Options> {
    let args = origin.arguments.parse()?;
    let mut options = site_options(&args, banners).map_err(|error| origin.blame(error))?;
    origin.story.add_to(&mut options);
    for path in [&args.maze.maze_file, &args.maze.maze].into_iter().flatten() {
        paths::check_outside_site(path, "the maze file", directory)?;
    }
    Ok(options)
}

fn site_options(args: &SharedArgs, banners: &mut Banners) -> anyhow::Result<Options> {
    let mut options = args.options();
    if matches!(args.site.home, Some(Home::PathWithScheme(_))) && !options.dialect.is_gopher() {
        let message = "--home can be a path such as /~ada, or a gopher, gemini, http or https URL: \
                       write one of those";
        return Err(BadOption { option: "home", message: message.to_owned() }.into());
    }
    if let Some(path) = &args.site.banner {
        if !banners.contains_key(path) {
            banners.insert(path.clone(), inputs::banner(path)?);
        }
        options.banner = banners.get(path).cloned();
    }
    Ok(options)
}

/// A site with the wrong base verifies on disk, and then every link of it is broken.
fn question_base(base: &Selector, out: &Path) {
    let home = std::env::home_dir().filter(|home| home.parent().is_some());
    let is_in_a_tilde = out.components().any(|name| name.as_os_str() == "public_gopher");
    if home.is_some_and(|home| Path::new(base.as_str()).starts_with(home)) {
        console::warn(format_args!(
            "--base is a selector, and {base} is a directory: did the shell expand a ~? Write '/~USER/maze'"
        ));
    } else if is_in_a_tilde && *base == Selector::default() {
        console::warn(
            "public_gopher is usually served as /~USER, and these links start at /: add --base '/~USER/maze'",
        );
    }
}
