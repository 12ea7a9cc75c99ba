//! From the site options to a site's directory, and the library's options for each of its levels.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use warren::gopher::Selector;
use warren::maze::{Seed, Size};
use warren::site::{Error, Mismatch, Options};

use super::PuzzleSource;
use super::origin::Origin;
use crate::cli::args::{Argument, Home, SharedArgs};
use crate::cli::failure::bad_option;
use crate::cli::{files, inputs};

/// One site to write.
#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) directory: PathBuf,
    /// The first level's, which speak for the whole site.
    pub(crate) options: Options,
    levels: Vec<OutputLevel>,
}

/// One level of one output. There can be hundreds, so they share their words until they are needed.
#[derive(Debug)]
pub(super) struct OutputLevel {
    without_words: Options,
    banner: Option<Rc<str>>,
    origin: Origin,
}

/// Each banner is read once, since it may be a pipe and may draw a warning.
pub(super) type Banners = HashMap<PathBuf, Rc<str>>;

impl Output {
    /// There is at least one level.
    pub(super) fn new(directory: PathBuf, levels: Vec<OutputLevel>) -> Self {
        Self { directory, options: levels[0].options(), levels }
    }

    pub(crate) fn options_of_levels(&self) -> impl Iterator<Item = Options> {
        self.levels.iter().map(OutputLevel::options)
    }

    /// Refuses what can be refused before these levels are made, their words aside.
    pub(crate) fn check(&self, sources: &[PuzzleSource]) -> anyhow::Result<()> {
        for (level, source) in self.levels.iter().zip(sources) {
            let OutputLevel { without_words: options, origin, .. } = level;
            // A puzzle's own limit is the lower, and so the one to name.
            source.check_plan().map_err(|error| origin.blame(error.into()))?;
            let checked = options.check(source.size()).and(options.check_rules(source.plan.rules));
            checked.map_err(|error| origin.blame(error.into()))?;
        }
        Ok(())
    }

    /// For an error that is known to concern this output.
    pub(crate) fn blame(&self, error: Error) -> anyhow::Error {
        let number = match error {
            Error::Mismatch(
                Mismatch::RoomOutside { level, .. }
                | Mismatch::RoomSolid { level, .. }
                | Mismatch::ClaimsAnEnding { level, .. },
            ) => level,
            Error::ClaimsTheExit(_) => {
                return self.level_with_bad_words().origin.blame(error.into());
            }
            _ => 1,
        };
        self.levels[number - 1].origin.add_line(error.into())
    }

    /// Release 1 fixed an error about words that has no level, so each level's are checked again.
    fn level_with_bad_words(&self) -> &OutputLevel {
        for level in &self.levels {
            // Its size has passed already, so any will do.
            if level.options().check(Size::default()).is_err() {
                return level;
            }
        }
        &self.levels[0]
    }

    /// Warnings of links that will verify on disk, and then lead nowhere.
    pub(super) fn doubts(&self) -> Vec<String> {
        let arguments = &self.levels[0].origin.arguments;
        let mut doubts = Vec::new();
        if self.options.dialect.is_gopher() {
            doubts.extend(doubt_base(&self.options.base, &self.directory));
            let base = arguments.get("base");
            doubts.extend(base.and_then(|base| doubt_host(base, &self.options.base)));
        }
        if let (Some(argument), Some(home)) = (arguments.get("home"), &self.options.home)
            && let Some(doubt) = doubt_host(argument, home)
        {
            let for_a_url = "; for another server, write a whole URL, such as https://example.org/";
            doubts.push(if self.options.dialect.is_gopher() { doubt } else { doubt + for_a_url });
        }
        doubts
    }
}

impl OutputLevel {
    pub(super) fn new(
        origin: Origin,
        seed: Option<&Seed>,
        directory: &Path,
        banners: &mut Banners,
    ) -> anyhow::Result<Self> {
        let args = origin.arguments.parse()?;
        let mut without_words = args.site.options();
        without_words.seed = seed.cloned();
        check_home(&args, &without_words).map_err(|error| origin.blame(error))?;
        let banner = read_banner(&args, banners).map_err(|error| origin.blame(error))?;
        for path in [&args.maze.maze_file, &args.maze.maze].into_iter().flatten() {
            files::check_outside_site(path, "the maze file", directory)?;
        }
        Ok(Self { without_words, banner, origin })
    }

    fn options(&self) -> Options {
        let mut options = self.without_words.clone();
        options.banner = self.banner.as_deref().map(str::to_owned);
        self.origin.add_words_to(&mut options);
        options
    }
}

fn check_home(args: &SharedArgs, options: &Options) -> anyhow::Result<()> {
    if matches!(args.site.home, Some(Home::PathWithScheme(_))) && !options.dialect.is_gopher() {
        let message = "--home can be a path such as /~ada, or a gopher, gemini, http or https URL: \
                       write one of those";
        return Err(bad_option("home", message.to_owned()));
    }
    Ok(())
}

fn read_banner(args: &SharedArgs, banners: &mut Banners) -> anyhow::Result<Option<Rc<str>>> {
    let Some(path) = &args.site.banner else { return Ok(None) };
    if !banners.contains_key(path) {
        banners.insert(path.clone(), inputs::banner(path)?.into());
    }
    Ok(banners.get(path).cloned())
}

fn doubt_base(base: &Selector, out: &Path) -> Option<String> {
    let home = std::env::home_dir().filter(|home| home.parent().is_some());
    let is_in_a_tilde = out.components().any(|name| name.as_os_str() == "public_gopher");
    if home.is_some_and(|home| Path::new(base.as_str()).starts_with(home)) {
        Some(format!(
            "--base is a selector, and {base} is a directory: did the shell expand a ~? Write '/~USER/maze'"
        ))
    } else if is_in_a_tilde && *base == Selector::default() {
        let doubt = "public_gopher is usually served as /~USER, and these links start at /: \
                     add --base '/~USER/maze'";
        Some(doubt.to_owned())
    } else {
        None
    }
}

/// A path needs no first slash, so `example.org/ada` passes for one. Written with one, it is meant.
fn doubt_host(argument: &Argument, path: &Selector) -> Option<String> {
    let text = argument.text()?;
    let first = text.trim().trim_start_matches("//").split('/').next()?;
    if first.starts_with(['.', '~']) || !first.contains(['.', ':']) {
        return None;
    }
    Some(argument.with_place(format!(
        "--{} takes {first} for a name on this server, and not for a host: \
         leave it out, or if that is meant, write {path}",
        argument.name
    )))
}
