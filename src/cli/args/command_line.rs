//! The shared options as they were typed.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches};

use super::argument::opposite;
use super::{Argument, Arguments, Value};
use crate::cli::failure::refuse;

/// What was typed, less the command's own options.
#[derive(Debug, Clone, Default)]
pub(in crate::cli) struct CommandLine {
    /// The options that a file can set too.
    pub(in crate::cli) arguments: Arguments,
    pub(in crate::cli) config: Option<PathBuf>,
    pub(in crate::cli) project: ProjectChoice,
    pub(in crate::cli) level: Option<NonZeroU16>,
}

#[derive(Debug, Clone, Default)]
pub(in crate::cli) enum ProjectChoice {
    /// The one in the working directory, if there is one.
    #[default]
    Found,
    Named(PathBuf),
    None,
}

impl CommandLine {
    /// Adds shared options to a command. Each switch that a file can turn on gets a hidden
    /// opposite, such as `--no-trail`, which turns it off again.
    pub(in crate::cli) fn define(mut command: clap::Command, shared: Vec<Arg>) -> clap::Command {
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
    pub(in crate::cli) fn read(shared: &[Arg], matches: &ArgMatches) -> anyhow::Result<Self> {
        let mut arguments: Arguments =
            shared.iter().filter_map(|option| typed(option, matches)).collect();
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
