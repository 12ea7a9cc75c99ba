//! From the site options to a site's directory, and the library's options for each of its levels.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use warren::Setting;
use warren::gopher::Selector;
use warren::maze::Seed;
use warren::site::{Error, Home, Options, OutputError, Record};

use super::PuzzleSource;
use super::layers::level_of;
use super::origin::Origin;
use crate::cli::failure::bad_option;
use crate::cli::inputs;
use crate::cli::settings::values::home_directory;
use crate::cli::settings::{Argument, Layer};

/// One site to write.
#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) directory: PathBuf,
    /// The first level's, which speak for the whole site.
    pub(crate) options: Options,
    /// What its directory held before this run.
    pub(crate) record: Option<Record>,
    /// The settings that it has taken from that record.
    pub(crate) recalled: Layer,
    /// There can be hundreds, so they share their words until they are needed.
    levels: Vec<Origin>,
    banners: Banners,
}

/// Each banner is read once, since it may be a pipe.
pub(super) type Banners = HashMap<PathBuf, Rc<str>>;

impl Output {
    /// There is at least one level.
    pub(super) fn new(
        directory: PathBuf,
        levels: Vec<Origin>,
        recalled: Layer,
        seed: Option<&Seed>,
        banners: &mut Banners,
    ) -> anyhow::Result<Self> {
        for level in &levels {
            if let Some(path) = level.settings.path(Setting::Banner)
                && !banners.contains_key(&path)
            {
                let banner = inputs::words(&path, Setting::Banner);
                banners.insert(path, banner.map_err(|error| level.blame(error))?.into());
            }
        }
        let options = options_of(&levels[0], seed, banners)?;
        if options.dialect.is_gopher() && !recalled.has(Setting::Base) {
            check_base(&levels[0]).map_err(|error| levels[0].add_line(error))?;
        }
        let record = Record::of(&directory)?;
        let output =
            Self { directory, options, record, recalled, levels, banners: banners.clone() };
        output.options.check_links().map_err(|error| output.blame(error))?;
        Ok(output)
    }

    /// Whether the project says where it is uploaded to.
    pub(crate) fn has_destination(&self) -> bool {
        self.levels[0].settings.has(Setting::UploadTo)
    }

    /// The level is counted from 0.
    pub(crate) fn options_of_level(&self, level: usize) -> anyhow::Result<Options> {
        options_of(&self.levels[level], self.options.seed.as_ref(), &self.banners)
    }

    /// Refuses what can be refused before these levels are made.
    pub(crate) fn check(&self, sources: &[PuzzleSource]) -> anyhow::Result<()> {
        for (level, source) in self.levels.iter().zip(sources) {
            // A puzzle's own limit is the lower, and so the one to name.
            source.check_plan().map_err(|error| level.blame(error.into()))?;
            let options = level.settings.choices()?.options;
            let checked = options.check(source.size()).and(options.check_plan(&source.plan));
            checked.map_err(|error| level.blame(error.into()))?;
        }
        Ok(())
    }

    /// For an error that is known to concern this output.
    pub(crate) fn blame(&self, error: Error) -> anyhow::Error {
        match error.level() {
            Some(number) => self.levels[number - 1].blame(error.into()),
            None => self.levels[0].add_line(error.into()),
        }
    }

    /// An error that concerns all of the outputs is told as the first one's.
    pub(crate) fn blame_one_of(outputs: &[Self], error: OutputError) -> anyhow::Error {
        let output = &outputs[error.output.unwrap_or(0)];
        if error.day.is_some() {
            return output.levels[level_of(error.day)].blame(error.cause.into());
        }
        output.blame(error.cause)
    }

    /// Warnings of links that will verify on disk, and then lead nowhere.
    pub(super) fn doubts(&self) -> Vec<String> {
        let (origin, Options { base, home, dialect, .. }) = (&self.levels[0], &self.options);
        let mut doubts = Vec::new();
        if dialect.is_gopher() {
            doubts.extend(doubt_base(base, &self.directory));
            doubts.extend(doubt_host(origin, Setting::Base, base));
        }
        if let Some(home) = home.as_ref().and_then(Home::path)
            && let Some(doubt) = doubt_host(origin, Setting::Home, home)
        {
            let for_a_url = "; for another server, write a whole URL, such as https://example.org/";
            doubts.push(if dialect.is_gopher() { doubt } else { doubt + for_a_url });
        }
        doubts.iter().map(|doubt| origin.spell(doubt)).collect()
    }
}

fn options_of(level: &Origin, seed: Option<&Seed>, banners: &Banners) -> anyhow::Result<Options> {
    let mut options = level.settings.choices()?.options;
    options.seed = seed.cloned();
    if let Some(path) = level.settings.path(Setting::Banner) {
        options.banner = banners.get(&path).map(ToString::to_string);
    }
    Ok(options)
}

/// A shell turns a bare `~ada` into a home directory, which would break every link.
fn check_base(origin: &Origin) -> anyhow::Result<()> {
    if let Some(text) = origin.settings.get(Setting::Base).and_then(Argument::text)
        && let Some(home) = home_directory().filter(|home| home.parent().is_some())
        && Path::new(&*text).starts_with(home)
    {
        let message = format!(
            "--base is a selector, and {text} is a directory: did the shell expand a ~? Write \
             '/~USER/maze'; or if it is meant, leave out its first slash"
        );
        return Err(bad_option(Setting::Base, origin.spell(&message)));
    }
    Ok(())
}

fn doubt_base(base: &Selector, out: &Path) -> Option<String> {
    let is_in_a_tilde = out.components().any(|name| name.as_os_str() == "public_gopher");
    if !is_in_a_tilde || *base != Selector::default() {
        return None;
    }
    let doubt = "public_gopher is usually served as /~USER, and these links start at /: \
                 add --base '/~USER/maze'";
    Some(doubt.to_owned())
}

/// `example.org/ada` is a valid path, since the first slash is optional, but is likely meant as a host.
fn doubt_host(origin: &Origin, setting: Setting, path: &Selector) -> Option<String> {
    let argument = origin.settings.get(setting)?;
    let text = argument.text()?;
    let first = text.trim().trim_start_matches("//").split('/').next()?;
    if first.starts_with(['.', '~']) || !first.contains(['.', ':']) {
        return None;
    }
    Some(argument.with_place(&format!(
        "{setting} takes {first} for a name on this server, and not for a host: \
         leave it out, or if that is meant, write {path}"
    )))
}
