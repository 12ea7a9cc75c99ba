//! The options that commands share. Help, the man page, completions and the keys of a file all
//! come from these definitions.

mod argument;
mod arguments;
mod command_line;
mod file;
mod home;
mod maze;
mod site;
pub(super) mod values;

use clap::{Arg, CommandFactory, Parser};
use warren::site::Options;

pub(super) use self::argument::{Argument, FileLine, Value};
pub(super) use self::arguments::Arguments;
pub(super) use self::command_line::{CommandLine, ProjectChoice};
pub(super) use self::file::{ConfigArgs, LevelArgs, ProjectArgs};
pub(super) use self::home::Home;
pub(super) use self::maze::{MazeArgs, PathKind, is_fresh_seed};
pub(super) use self::site::{SiteArgs, StyleArgs};

/// Switches that are about one run, and make no difference to the site.
pub(super) const FOR_ONE_RUN: [&str; 4] = ["dry-run", "force", "no-verify", "json"];

/// Every option that a file can set too.
#[derive(Debug, Parser)]
#[command(no_binary_name = true, disable_help_flag = true, args_override_self = true)]
pub(super) struct SharedArgs {
    #[command(flatten)]
    pub(super) maze: MazeArgs,
    #[command(flatten)]
    pub(super) site: SiteArgs,
    #[command(flatten)]
    style: StyleArgs,
}

impl SharedArgs {
    /// The options for a site, but for the banner, which has to be read.
    pub(super) fn options(&self) -> Options {
        let mut options = self.site.options();
        options.style = self.style.style;
        options
    }

    /// The definition of the option with this long name.
    pub(super) fn option(name: &str) -> Option<Arg> {
        Self::command().get_arguments().find(|option| option.get_long() == Some(name)).cloned()
    }
}

/// The options that a struct defines, for a command to take on.
pub(super) fn options_of<T: clap::Args>() -> Vec<Arg> {
    T::augment_args(clap::Command::default()).get_arguments().cloned().collect()
}
