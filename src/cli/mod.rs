//! The command line. It uses only the library's public interface.

mod args;
mod commands;
mod config;
mod console;
mod failure;
mod files;
mod invocation;
mod json;
mod maze_source;
mod terminal;
mod text_file;

use std::process::ExitCode;

use self::args::Command;
use self::invocation::Invocation;

pub(crate) fn run() -> ExitCode {
    let outcome =
        Invocation::parse(std::env::args_os().collect()).and_then(|(command, invocation)| {
            dispatch(command, &invocation).map_err(|error| invocation.blame(error))
        });
    outcome.map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}

fn dispatch(command: Command, invocation: &Invocation) -> anyhow::Result<()> {
    match command {
        Command::Build(args) => commands::build::run(&args, invocation),
        Command::Verify(args) => commands::verify::run(&args),
        Command::Export(args) => commands::export::run(&args),
        Command::Show(args) => commands::show::run(&args),
        Command::Play(args) => commands::play::run(&args),
        Command::Serve(args) => commands::serve::run(&args),
        Command::Daily(args) => commands::daily::run(&args, invocation),
        Command::Completions { shell } => commands::packaging::completions(shell),
        Command::Man => commands::packaging::man(),
    }
}
