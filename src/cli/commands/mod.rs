//! One file a command: its own options, and what it does. The options that commands share are
//! added here, and reach a command as an [`Invocation`].

mod annotation;
mod build;
mod clean;
mod daily;
mod export;
mod init;
mod packaging;
mod play;
mod serve;
mod show;
mod summary;
mod upload;
mod verify;
mod watch;

use std::ffi::OsString;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::args::{
    CommandLine, ConfigArgs, FOR_ONE_RUN, LevelArgs, MazeArgs, ProjectArgs, SiteArgs, StyleArgs,
    options_of,
};
use super::invocation::Invocation;

/// Makes mazes and puzzles, and writes them out as static Gopher, Gemini or web sites
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100, args_override_self = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  warren init --base '/~ada/maze'    keep a seed and these options in warren.toml
  warren build                       write the site in out/
  warren serve                       preview it, at the URL that this prints
  warren play --rules ice            play in this terminal

Exit status: 0 done, 1 the work or the check failed, 2 bad usage or input.";

#[derive(Debug, Subcommand)]
enum Command {
    Init(init::Args),
    Build(build::Args),
    Verify(verify::Args),
    Export(export::Args),
    Show(show::Args),
    Play(play::Args),
    Serve(serve::Args),
    Daily(daily::Args),
    Clean(clean::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

/// The shared options that a command takes.
fn shared_options(command: &str) -> Vec<Arg> {
    let (maze, style) = (options_of::<MazeArgs>(), options_of::<StyleArgs>());
    let site = [options_of::<SiteArgs>(), style.clone()].concat();
    let (project, config) = (options_of::<ProjectArgs>(), options_of::<ConfigArgs>());
    let level = options_of::<LevelArgs>();
    match command {
        "init" => {
            let mut options = [maze, site, config].concat();
            // A project would apply these to every run.
            options.retain(|option| !is_named(option, &FOR_ONE_RUN));
            options
        }
        "build" => [maze, site, project, config].concat(),
        "daily" => [maze, site, project, config].concat().into_iter().map(for_daily).collect(),
        "export" | "show" => [level, maze, style, project, config].concat(),
        "play" => {
            let view = site.into_iter().filter(|option| is_named(option, &["view"])).collect();
            [level, maze, view, project, config].concat()
        }
        "verify" | "serve" => project,
        "clean" => site.into_iter().filter_map(for_clean).chain(project).collect(),
        _ => Vec::new(),
    }
}

fn is_named(option: &Arg, names: &[&str]) -> bool {
    option.get_long().is_some_and(|name| names.contains(&name))
}

fn for_daily(option: Arg) -> Arg {
    // It takes the options that it refuses, so that it can say why.
    if is_named(&option, &["seed", "spoiler", "maze"]) {
        return option.hide(true);
    }
    if is_named(&option, &["project"]) {
        return option.help("Read this project file, but for its seed");
    }
    option
}

fn for_clean(option: Arg) -> Option<Arg> {
    match option.get_long()? {
        "dry-run" => Some(option.help("Say what would go, and remove nothing")),
        "force" => Some(option),
        _ => None,
    }
}

/// Every command, with all of its options.
fn definition() -> clap::Command {
    Cli::command().mut_subcommands(|command| {
        let shared = shared_options(command.get_name());
        CommandLine::define(command, shared)
    })
}

/// Leaves in a command's `-h` only an example and the options that most people need. The man page
/// and the completions are made without this, since `clap_mangen` would not describe the other options.
fn with_short_help(command: clap::Command) -> clap::Command {
    let name = command.get_name().to_owned();
    let (options, example) = match name.as_str() {
        "init" | "build" => (
            "size seed rules keys difficulty out base dialect style title",
            "--base '/~ada/maze' --out ~/public_gopher/maze",
        ),
        "daily" => (
            "secret-file zone rotate keep size rules out base dialect finish-code",
            "--secret-file ~/.warren-secret --rotate --base '/~ada/daily'",
        ),
        "export" => (
            "format output path paper per-page count size seed rules keys difficulty",
            "--rules chase --count 12 --per-page 4 -o book.pdf",
        ),
        "show" => (
            "path animate count level size seed rules keys difficulty maze",
            "--seed acorn --path solution",
        ),
        "play" => ("level size seed rules keys difficulty maze view", "--rules ice"),
        // The others are short as they are.
        _ => return command,
    };
    let options: Vec<&str> = options.split(' ').collect();
    let all_examples = command.get_after_help().cloned().unwrap_or_default();
    let ending = format!(
        "Example:\n  warren {name} {example}\n\n`warren {name} --help` has the rest of the options."
    );
    command.after_help(ending).after_long_help(all_examples).mut_args(|option| {
        let is_common = is_named(&option, &options);
        option.hide_short_help(!is_common)
    })
}

pub(super) fn run(words: impl IntoIterator<Item = OsString>) -> anyhow::Result<()> {
    let matches = definition().mut_subcommands(with_short_help).try_get_matches_from(words)?;
    let (name, values) = matches.subcommand().unwrap_or(("", &matches));
    let typed = CommandLine::read(&shared_options(name), values)?;
    match Cli::from_arg_matches(&matches)?.command {
        Command::Init(_) => init::run(&typed),
        Command::Build(_) => invoke(&Invocation::read(&typed)?, build::run),
        Command::Verify(args) => verify::run(&args, &typed),
        Command::Export(args) => {
            invoke(&Invocation::read(&typed)?, |invocation| export::run(&args, invocation))
        }
        Command::Show(args) => {
            invoke(&Invocation::read(&typed)?, |invocation| show::run(&args, invocation))
        }
        Command::Play(args) => {
            invoke(&Invocation::read(&typed)?, |invocation| play::run(&args, invocation))
        }
        Command::Serve(args) => serve::run(&args, &typed),
        Command::Daily(args) => {
            let invocation = Invocation::read_for_daily(&typed, &args.secret_file)?;
            invoke(&invocation, |invocation| daily::run(&args, invocation))
        }
        Command::Clean(args) => clean::run(&args, typed),
        Command::Completions { shell } => packaging::completions(definition(), shell),
        Command::Man => packaging::man(definition()),
    }
}

/// Runs a command with the options in effect, and traces its error to a file's line.
fn invoke(
    invocation: &Invocation,
    command: impl FnOnce(&Invocation) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    command(invocation).map_err(|error| invocation.blame(error))
}
