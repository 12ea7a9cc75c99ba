//! The command line. It uses only the library's public interface.
//!
//! Imports run one way: `commands` use an `invocation`, which joins what was typed with a `project`
//! or a `config`, and all of them read options by the one table in `settings`.

mod commands;
mod config;
mod console;
mod failure;
mod files;
mod inputs;
mod invocation;
mod json;
mod project;
mod settings;
mod terminal;
mod text_file;

use std::process::ExitCode;

pub(crate) fn run() -> ExitCode {
    match commands::run(std::env::args_os()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}
