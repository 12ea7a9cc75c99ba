//! `warren clean`

use std::path::{Path, PathBuf};

use anyhow::Context;
use warren::internal::list;
use warren::site::{self, Cleaned, Error};

use crate::cli::console::{self, Reporter};
use crate::cli::failure::refuse;
use crate::cli::files;
use crate::cli::invocation::Invocation;
use crate::cli::settings::Layer;
use crate::cli::settings::command_line::path;

/// Take a site or a daily archive down, and keep all that Warren did not write
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A site or a daily archive [default: the project's outputs, or out]
    #[arg(value_name = "DIR", value_parser = path())]
    directory: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  warren clean --dry-run
  warren clean ~/public_gopher/maze";

pub(super) fn run(args: &Args, typed: &Layer) -> anyhow::Result<()> {
    let (directories, settings) = if let Some(directory) = &args.directory {
        (vec![directory.clone()], typed.clone())
    } else {
        let invocation = Invocation::read(typed)?;
        (invocation.directories, invocation.settings)
    };
    let options = settings.choices()?.options;

    console::catch_signals()?;
    let removed = match site::clean(&directories, &options, &Reporter::new()) {
        Err(Error::InTheWay(obstacles)) => refuse!(
            "nothing was removed, because Warren removes only what it wrote:{}\n\
             Move these yourself, or add --force to have them moved aside",
            list(&obstacles)
        ),
        Err(error @ Error::NotASite { .. }) => refuse!(
            "{error}\nNothing was removed, since only the marker says which files are Warren's: \
             remove them by hand"
        ),
        removed => removed?,
    };
    let mut report = String::new();
    for (directory, cleaned) in directories.iter().zip(removed) {
        if cleaned == Cleaned::Nothing && args.directory.is_some() && has_visible_files(directory)?
        {
            refuse!(
                "{} has no .warren marker, so nothing in it is known to be Warren's, and nothing \
                 was removed: name the directory of a site",
                directory.display()
            );
        }
        report += &line(directory, cleaned, options.dry_run);
    }
    console::print(report)
}

/// What `--force` has moved aside does not count, so that cleaning twice is not an error.
fn has_visible_files(directory: &Path) -> anyhow::Result<bool> {
    if files::look(directory)?.is_none() {
        return Ok(false);
    }
    let failure = || format!("cannot read {}", directory.display());
    for entry in directory.read_dir().with_context(failure)? {
        let name = entry.with_context(failure)?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !name.starts_with("warren-aside-") {
            return Ok(true);
        }
    }
    Ok(false)
}

fn line(directory: &Path, cleaned: Cleaned, is_dry_run: bool) -> String {
    let place = directory.display();
    let names = match cleaned {
        Cleaned::Nothing => return format!("Nothing to remove: {place} holds no site.\n"),
        Cleaned::Day => "the whole day".to_owned(),
        Cleaned::Entries(names) => names.join(", "),
    };
    if is_dry_run {
        format!("Dry run: removed nothing. These would go from {place}: {names}\n")
    } else {
        format!("Took down from {place}: {names}\n")
    }
}
