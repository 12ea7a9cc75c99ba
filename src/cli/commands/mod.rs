//! One file a command: its own options, and what it does. The rows of the table of settings are
//! added here, and reach a command as an [`Invocation`].

mod advice;
mod book;
mod build;
mod build_report;
mod clean;
mod daily;
mod daily_report;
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
use warren::Setting;

use super::invocation::Invocation;
use super::settings::{ROWS, Role, Row, command_line};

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
  warren upload --to HOST:DIRECTORY  put it on a server
  warren play --rules ice            play in this terminal

Exit status: 0 done, 1 the work or the check failed, 2 bad usage or input.";

#[derive(Debug, Subcommand)]
enum Command {
    Init(init::Args),
    Build(build::Args),
    Upload(upload::Args),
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

/// The rows that a command takes: those of some roles, and a few others.
fn rows_of(command: &str) -> Vec<&'static Row> {
    use Role::{Archive, Feed, File, Maze, Page, Run, Site, Upload, Whole};
    use Setting::{Config, Count, Date, DryRun, Force, Level, NoProject, Project, Style, View};
    let (roles, others): (&[Role], &[Setting]) = match command {
        // A project would apply the switches for one run to every run.
        "init" => (&[Maze, Site, Whole, Page, Upload], &[Config]),
        "build" => (&[Maze, Site, Whole, Page, Run, File], &[]),
        "daily" => (&[Maze, Site, Whole, Page, Run, File, Archive, Feed], &[Date]),
        "upload" => (&[Upload, File], &[DryRun, Force]),
        "export" | "show" => (&[Maze, File], &[Style, Date, Level, Count]),
        "play" => (&[Maze, File], &[View, Date, Level]),
        "verify" => (&[], &[Project, NoProject]),
        "serve" => (&[], &[Date, Project, NoProject]),
        "clean" => (&[], &[DryRun, Force, Project, NoProject]),
        _ => (&[], &[]),
    };
    ROWS.iter().filter(|row| roles.contains(&row.role) || others.contains(&row.setting)).collect()
}

/// A row's option as one command has it.
fn option_of(command: &str, row: &Row) -> Arg {
    let option = command_line::option(row);
    match (command, row.setting) {
        // It takes the options that it refuses, so that it can say why.
        ("daily", Setting::Seed | Setting::Spoiler | Setting::Maze) => option.hide(true),
        ("daily", Setting::Project) => option.help("Read this project file, but for its seed"),
        ("daily", Setting::DryRun) => {
            option.help("List the days with their answers, and write nothing")
        }
        ("export" | "show" | "play", Setting::Date) => {
            option.help("The puzzle that the project's archive has on this day")
        }
        ("serve", Setting::Date) => option
            .requires("watch")
            .help("With --watch, the project's archive as it is on this day"),
        ("clean", Setting::DryRun) => option.help("Say what would go, and remove nothing"),
        ("upload", Setting::UploadTo) => option.long("to").alias(row.setting.name()).help(
            "Where it goes: USER@HOST:DIRECTORY, or anything that rsync takes \
             [default: the project's upload-to]",
        ),
        ("upload", Setting::DryRun) => option.help("Say what would change, and send nothing"),
        ("upload", Setting::Force) => {
            option.help("Replace what is in the way there, and keep a copy here")
        }
        _ => option,
    }
}

/// Every command, with all of its options.
fn definition() -> clap::Command {
    Cli::command().mut_subcommands(|mut command| {
        for row in rows_of(command.get_name()) {
            let option = option_of(command.get_name(), row);
            command = command.arg(option).args(command_line::opposite(row));
        }
        command
    })
}

/// Leaves in a command's `-h` only an example and the options that most people need. The man page
/// and the completions are made without this, since `clap_mangen` would describe no others.
fn with_short_help(mut command: clap::Command) -> clap::Command {
    use Setting::{
        Base, Count, Date, Dialect, Difficulty, FinishCode, Keep, Keys, Level, Maze, Out, Project,
        Rotate, Rules, SecretFile, Seed, Size, Style, Title, View, Zone,
    };
    let name = command.get_name().to_owned();
    let (common, example): (&[Setting], &str) = match name.as_str() {
        "init" | "build" => (
            &[Size, Seed, Rules, Keys, Difficulty, Out, Base, Dialect, Style, Title],
            "--base '/~ada/maze' --out ~/public_gopher/maze",
        ),
        "daily" => (
            &[SecretFile, Zone, Rotate, Keep, Size, Rules, Out, Base, Dialect, FinishCode, Project],
            "--secret-file ~/.warren-secret --rotate --base '/~ada/daily'",
        ),
        "export" => (
            &[Count, Size, Seed, Rules, Keys, Difficulty],
            "--rules chase --count 12 --per-page 4 -o book.pdf",
        ),
        "show" => (
            &[Count, Date, Level, Size, Seed, Rules, Keys, Difficulty, Maze],
            "--seed acorn --path solution",
        ),
        "play" => (&[Date, Level, Size, Seed, Rules, Keys, Difficulty, Maze, View], "--rules ice"),
        // The others are short as they are.
        _ => return command,
    };
    for row in rows_of(&name) {
        let is_listed = common.contains(&row.setting);
        command = command.mut_arg(row.setting.name(), |option| option.hide_short_help(!is_listed));
    }
    let all_examples = command.get_after_help().cloned().unwrap_or_default();
    let ending = format!(
        "Example:\n  warren {name} {example}\n\n`warren {name} --help` has the rest of the options."
    );
    command.after_help(ending).after_long_help(all_examples)
}

pub(super) fn run(words: impl IntoIterator<Item = OsString>) -> anyhow::Result<()> {
    let matches = definition().mut_subcommands(with_short_help).try_get_matches_from(words)?;
    let (name, values) = matches.subcommand().unwrap_or(("", &matches));
    let typed = command_line::read(&rows_of(name), values)?;
    match Cli::from_arg_matches(&matches)?.command {
        Command::Init(_) => init::run(&typed),
        Command::Build(_) => invoke(&Invocation::read(&typed)?.with_records()?, build::run),
        Command::Upload(args) => upload::run(&args, &typed),
        Command::Verify(args) => verify::run(&args, &typed),
        Command::Export(args) => invoke(&Invocation::read(&typed)?.on_its_date()?, |invocation| {
            export::run(&args, invocation)
        }),
        Command::Show(args) => invoke(&Invocation::read(&typed)?.on_its_date()?, |invocation| {
            show::run(&args, invocation)
        }),
        Command::Play(_) => invoke(&Invocation::read(&typed)?.on_its_date()?, play::run),
        Command::Serve(args) => serve::run(&args, &typed),
        Command::Daily(_) => {
            invoke(&Invocation::read_for_daily(&typed)?.with_records()?, daily::run)
        }
        Command::Clean(args) => clean::run(&args, &typed),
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
