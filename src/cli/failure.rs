//! How a command ends when it does not succeed.

use std::process::ExitCode;

use warren::draw::PictureError;
use warren::{Setting, maze, site};

use super::console;

/// The exit status when the work or the check failed.
const FAILED: u8 = 1;
/// The exit status for bad usage or input.
const BAD_INPUT: u8 = 2;

/// The user's request or file is at fault.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct BadInput {
    /// The setting at fault, so that its line in a file can be found.
    pub(super) setting: Option<Setting>,
    pub(super) message: String,
}

/// For a request that is wrong, through the fault of no one option.
pub(super) fn bad_input(message: String) -> anyhow::Error {
    BadInput { setting: None, message }.into()
}

/// For an option whose value, or the file that it names, is wrong.
pub(super) fn bad_option(setting: Setting, message: String) -> anyhow::Error {
    BadInput { setting: Some(setting), message }.into()
}

/// Returns early with a [`bad_input`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::cli::failure::bad_input(format!($($message)*)))
    };
}
pub(super) use refuse;

/// Prints an error once, with its causes, and gives the exit status.
pub(super) fn report(error: &anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // Help and the version come this way too. A closed pipe is no reason to complain.
        usage.print().ok();
        return if usage.use_stderr() { BAD_INPUT.into() } else { ExitCode::SUCCESS };
    }
    console::tell("error", format_args!("{error:#}"));
    console::pass_on_signal();
    ExitCode::from(if is_bad_input(error) { BAD_INPUT } else { FAILED })
}

pub(super) fn is_bad_input(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        cause.is::<BadInput>()
            || cause.is::<maze::Error>()
            || cause.is::<maze::ReadError>()
            || cause.downcast_ref().is_some_and(site::Error::is_bad_input)
            || cause.downcast_ref().is_some_and(|it| !matches!(it, &PictureError::Encoder(_)))
    })
}

/// The settings that an error is about, the likeliest culprit first.
pub(super) fn settings_at_fault(error: &anyhow::Error) -> Vec<Setting> {
    if let Some(BadInput { setting, .. }) = error.downcast_ref() {
        Vec::from_iter(*setting)
    } else if let Some(error) = error.downcast_ref::<site::Error>() {
        error.settings()
    } else if let Some(error) = error.downcast_ref::<maze::Error>() {
        error.settings()
    } else if let Some(error) = error.downcast_ref::<maze::ReadError>() {
        [error.settings(), vec![Setting::Maze]].concat()
    } else {
        Vec::new()
    }
}
