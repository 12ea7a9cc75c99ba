//! The options that choose a file of options, and a level in it.

use std::num::NonZeroU16;
use std::path::PathBuf;

use super::values::{path, whole};

const FILES: &str = "Options from a file";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = FILES)]
pub(in crate::cli) struct ConfigArgs {
    /// Read KEY=VALUE lines instead of a project; the command line wins
    #[arg(long, value_name = "FILE", value_parser = path())]
    config: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = FILES)]
pub(in crate::cli) struct ProjectArgs {
    /// Read this project file [default: warren.toml, if there is one]
    #[arg(long, value_name = "FILE", value_parser = path())]
    project: Option<PathBuf>,

    /// Read no project file
    #[arg(long)]
    no_project: bool,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = None)]
pub(in crate::cli) struct LevelArgs {
    /// Only this level of the project, counted from 1
    #[arg(long, value_name = "N", value_parser = whole::<NonZeroU16>(1..=u16::MAX.into()))]
    level: Option<NonZeroU16>,
}
