//! Joins the command line and its config into one parsed command, and remembers where each option
//! came from.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use warren::maze::{End, Error as MazeError};
use warren::site::Error as SiteError;

use super::args::{Cli, Command};
use super::config::{Argument, Config};
use super::console;
use super::failure::BadFile;
use super::text_file::{self, Kind};

/// Options that make no difference to the site, or whose effect the other options already have.
const NOT_REPEATED: [&str; 7] =
    ["config", "seed", "maze-file", "dry-run", "force", "no-verify", "json"];

#[derive(Debug)]
pub(super) struct Invocation {
    /// The options in effect, from either source, in the order of the help.
    options: Vec<Argument>,
    config: Option<Config>,
    /// The options that the config supplied.
    from_config: Vec<String>,
}

impl Invocation {
    pub(super) fn parse(mut arguments: Vec<OsString>) -> anyhow::Result<(Command, Self)> {
        let mut matches = Cli::command().try_get_matches_from(&arguments)?;
        let known = subcommand(&matches);
        let mut invocation =
            Self { options: given(&known, &matches), config: None, from_config: Vec::new() };
        let path = matches
            .subcommand()
            .and_then(|(_, matches)| matches.try_get_one::<PathBuf>("config").ok()?);
        if let Some(path) = path {
            let mut config = Config::parse(&text_file::read(path, Kind::Config)?, path)?;
            let mut added = config.arguments(&invocation.options);
            // One config serves every command, and only some of them make a site.
            added.retain(|argument| {
                known.get_arguments().any(|option| option.get_long() == Some(&argument.name))
            });
            config.warnings.iter().for_each(console::warn);
            arguments.splice(2..2, added.iter().map(|argument| argument.to_string().into()));
            matches = Cli::command().try_get_matches_from(&arguments)?;
            let from_config = added.into_iter().map(|argument| argument.name).collect();
            invocation =
                Self { options: given(&known, &matches), config: Some(config), from_config };
        }
        Ok((Cli::from_arg_matches(&matches)?.command, invocation))
    }

    pub(super) fn config_has_seed(&self) -> bool {
        self.config.as_ref().is_some_and(Config::has_seed)
    }

    /// The arguments that give the same site again, with no need of the config.
    pub(super) fn repeatable(&self, seed: Option<&str>) -> Vec<String> {
        let seed = seed.map(|seed| Argument::new("seed", Some(seed)));
        let kept = self.options.iter().filter(|given| !NOT_REPEATED.contains(&given.name.as_str()));
        let words = |given: &Argument| match &given.value {
            Some(value) if !value.starts_with('-') => {
                vec![format!("--{}", given.name), value.clone()]
            }
            _ => vec![given.to_string()],
        };
        seed.iter().chain(kept).flat_map(words).collect()
    }

    /// Adds the config's line to an error about a value that only proved wrong beside the others.
    pub(super) fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        let place = suspects(&error).into_iter().find_map(|name| {
            self.config
                .as_ref()?
                .place_of(name)
                .filter(|_| self.from_config.iter().any(|added| added == name))
        });
        match place {
            Some(place) => error.context(place.clone()),
            None => error,
        }
    }
}

fn subcommand(matches: &ArgMatches) -> clap::Command {
    matches
        .subcommand_name()
        .and_then(|name| Cli::command().find_subcommand(name).cloned())
        .unwrap_or_default()
}

fn given(known: &clap::Command, matches: &ArgMatches) -> Vec<Argument> {
    let Some((_, values)) = matches.subcommand() else { return Vec::new() };
    let read = |option: &clap::Arg| {
        let id = option.get_id().as_str();
        values.value_source(id).filter(|&source| source == ValueSource::CommandLine)?;
        let value = values.get_raw(id)?.next_back().filter(|_| option.get_action().takes_values());
        Some(Argument::new(
            option.get_long()?,
            value.map(|value| value.to_string_lossy()).as_deref(),
        ))
    };
    known.get_arguments().filter_map(read).collect()
}

/// The options that an error is about.
fn suspects(error: &anyhow::Error) -> Vec<&str> {
    fn name(option: &str) -> &str {
        option.trim_start_matches('-').split(' ').next().unwrap_or_default()
    }
    if let Some(BadFile { option, .. }) = error.downcast_ref() {
        return vec![option];
    }
    let maze_error = match error.downcast_ref::<SiteError>() {
        Some(SiteError::Maze(error)) => Some(error),
        Some(SiteError::TooLarge(_)) => return vec!["size"],
        Some(SiteError::PortWithoutHost) => return vec!["port"],
        Some(SiteError::NoRoomForMoves { .. }) => return vec!["max-selector", "base"],
        Some(SiteError::NotForDaily { option, .. } | SiteError::ClaimsTheExit(option)) => {
            return vec![name(option)];
        }
        _ => error.downcast_ref::<MazeError>(),
    };
    match maze_error {
        Some(MazeError::EndOutside { end, .. } | MazeError::EndSolid { end, .. }) => {
            vec![if *end == End::Entry { "entry" } else { "exit" }]
        }
        Some(MazeError::EndsEqual(_)) => vec!["exit", "entry", "size"],
        Some(MazeError::TooManySteps { .. } | MazeError::StepsNotReached { .. }) => {
            vec!["min-steps"]
        }
        Some(MazeError::MaskTooLarge { .. }) => vec!["size"],
        Some(MazeError::Conflict { first, second, .. }) => vec![name(second), name(first)],
        _ => Vec::new(),
    }
}
