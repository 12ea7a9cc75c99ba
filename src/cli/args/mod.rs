//! The options that commands share. Help, the man page, completions and the keys of a file all
//! come from these definitions.

mod arguments;
mod maze;
mod site;
pub(super) mod values;

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, Parser};

use self::arguments::opposite;
pub(super) use self::arguments::{Argument, Arguments, FileLine, Value};
pub(super) use self::maze::{MazeArgs, PathKind};
pub(super) use self::site::SiteArgs;
pub(super) use self::values::Home;
use self::values::{path, whole};
use super::failure::refuse;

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
}

impl SharedArgs {
    /// The definition of the option with this long name.
    pub(super) fn option(name: &str) -> Option<Arg> {
        Self::command().get_arguments().find(|option| option.get_long() == Some(name)).cloned()
    }
}

/// The options that a struct defines, for a command to take on.
pub(super) fn options_of<T: clap::Args>() -> Vec<Arg> {
    T::augment_args(clap::Command::default()).get_arguments().cloned().collect()
}

/// Whether the option with this long name is one that chooses a maze.
pub(super) fn is_maze_option(name: &str) -> bool {
    options_of::<MazeArgs>().iter().any(|option| option.get_long() == Some(name))
}

/// The options that choose a file of options, or a part of it.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options from a file")]
pub(super) struct FileArgs {
    /// Read KEY=VALUE lines instead of a project; the command line wins
    #[arg(long, value_name = "FILE", value_parser = path())]
    config: Option<PathBuf>,

    /// Read this project file [default: warren.toml, if there is one]
    #[arg(long, value_name = "FILE", value_parser = path())]
    project: Option<PathBuf>,

    /// Read no project file
    #[arg(long)]
    no_project: bool,

    /// Only this level of the project, counted from 1
    #[arg(long, value_name = "N", value_parser = whole::<NonZeroU16>(1..=u16::MAX.into()))]
    #[arg(help_heading = None)]
    level: Option<NonZeroU16>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = None)]
pub(super) struct CountArgs {
    /// This many mazes of the same options, each with a seed of its own; up to 200
    #[arg(long, value_name = "N", value_parser = whole::<NonZeroU16>(1..=200))]
    pub(super) count: Option<NonZeroU16>,
}

/// What was typed, less the command's own options.
#[derive(Debug, Clone, Default)]
pub(super) struct CommandLine {
    /// The options that a file can set too.
    pub(super) arguments: Arguments,
    pub(super) config: Option<PathBuf>,
    pub(super) project: ProjectChoice,
    pub(super) level: Option<NonZeroU16>,
}

#[derive(Debug, Clone, Default)]
pub(super) enum ProjectChoice {
    /// The one in the working directory, if there is one.
    #[default]
    Found,
    Named(PathBuf),
    None,
}

impl CommandLine {
    /// Adds shared options to a command. Each switch that a file can turn on gets a hidden
    /// opposite, such as `--no-trail`, which turns it off again.
    pub(super) fn define(mut command: clap::Command, shared: Vec<Arg>) -> clap::Command {
        for option in shared {
            if let Some(name) = option.get_long().and_then(opposite) {
                let off = Arg::new(name).long(name);
                let off = off.action(ArgAction::SetTrue).overrides_with(option.get_id());
                command = command.arg(off.hide(true));
            }
            command = command.arg(option);
        }
        command
    }

    /// Reads back the options that [`define`](Self::define) added.
    pub(super) fn read(shared: &[Arg], matches: &ArgMatches) -> anyhow::Result<Self> {
        let mut arguments = Arguments::default();
        for argument in shared.iter().filter_map(|option| typed(option, matches)) {
            arguments.set(argument);
        }
        // Only a typed option is asked for, since `get_one` panics on one that the command lacks.
        let config = arguments.remove("config").and_then(|_| matches.get_one("config").cloned());
        let level = arguments.remove("level").and_then(|_| matches.get_one("level").copied());
        let named = arguments.remove("project").and_then(|_| matches.get_one("project").cloned());
        let project = match (named, arguments.remove("no-project")) {
            (Some(_), _) if config.is_some() => {
                refuse!(
                    "--config and --project cannot both hold: each gives the options; drop one of them"
                )
            }
            (Some(_), Some(_)) => {
                refuse!("--project and --no-project cannot both hold: drop one of them")
            }
            (Some(path), None) => ProjectChoice::Named(path),
            (None, Some(_)) => ProjectChoice::None,
            (None, None) => ProjectChoice::Found,
        };
        Ok(Self { arguments, config, project, level })
    }
}

fn typed(option: &Arg, matches: &ArgMatches) -> Option<Argument> {
    let (id, name) = (option.get_id().as_str(), option.get_long()?);
    if opposite(name).is_some_and(|off| matches.get_flag(off)) {
        return Some(Argument::new(name, Value::Switch(false)));
    }
    if matches.value_source(id) != Some(ValueSource::CommandLine) {
        return None;
    }
    let value = if option.get_action().takes_values() {
        Value::text(matches.get_raw(id)?.next_back()?)
    } else {
        Value::Switch(true)
    };
    Some(Argument::new(name, value))
}
