//! One file a command: its own options, and what it does. The options that commands share are
//! added here, and reach a command as an [`Invocation`].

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

use std::ffi::OsString;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::args::{CommandLine, FOR_ONE_RUN, FileArgs, MazeArgs, SiteArgs, options_of};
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
    let (maze, site) = (options_of::<MazeArgs>(), options_of::<SiteArgs>());
    let (mut options, also) = match command {
        "init" => ([maze, site].concat(), "config"),
        "build" | "daily" => ([maze, site].concat(), "config project no-project"),
        "export" | "show" => (maze, "style config project no-project level"),
        "play" => (maze, "view config project no-project level"),
        "verify" | "serve" => (Vec::new(), "project no-project"),
        "clean" => (Vec::new(), "dry-run force project no-project"),
        _ => return Vec::new(),
    };
    for option in [options_of::<SiteArgs>(), options_of::<FileArgs>()].concat() {
        if is_named(&option, also) {
            options.push(option);
        }
    }
    options.into_iter().filter_map(|option| adapted(command, option)).collect()
}

/// A shared option as one command has it.
fn adapted(command: &str, option: Arg) -> Option<Arg> {
    Some(match (command, option.get_long()?) {
        // A project would apply these to every run.
        ("init", name) if FOR_ONE_RUN.contains(&name) => return None,
        // It takes the options that it refuses, so that it can say why.
        ("daily", "seed" | "spoiler" | "maze") => option.hide(true),
        ("daily", "project") => option.help("Read this project file, but for its seed"),
        ("clean", "dry-run") => option.help("Say what would go, and remove nothing"),
        _ => option,
    })
}

/// Whether an option is among some long names, which are parted by spaces.
fn is_named(option: &Arg, names: &str) -> bool {
    names.split(' ').any(|name| option.get_long() == Some(name))
}

/// Every command, with all of its options.
fn definition() -> clap::Command {
    Cli::command().mut_subcommands(|command| {
        let shared = shared_options(command.get_name());
        CommandLine::define(command, shared)
    })
}

/// Leaves in a command's `-h` only an example and the options that most people need. The man page
/// and the completions are made without this, since `clap_mangen` would describe no others.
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
    let all_examples = command.get_after_help().cloned().unwrap_or_default();
    let ending = format!(
        "Example:\n  warren {name} {example}\n\n`warren {name} --help` has the rest of the options."
    );
    command.after_help(ending).after_long_help(all_examples).mut_args(|option| {
        let is_common = is_named(&option, options);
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
        Command::Play(_) => invoke(&Invocation::read(&typed)?, play::run),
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
