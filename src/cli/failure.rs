//! How a command ends when it does not succeed.

use std::process::ExitCode;

use warren::{Setting, maze, site};

use super::console;

/// The user's request or file is at fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct BadInput(pub(super) String);

/// An option's value, or the file that it names, will not do.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct BadOption {
    /// Its long name, so that its line in a file can be found.
    pub(super) option: &'static str,
    pub(super) message: String,
}

/// Returns early with a [`BadInput`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::cli::failure::BadInput(format!($($message)*)).into())
    };
}
pub(super) use refuse;

#[derive(Debug, Clone, Copy)]
enum ExitStatus {
    /// The work or the check failed.
    Failed = 1,
    BadInput = 2,
}

/// Prints an error once, with its causes, and gives the exit status.
pub(super) fn report(error: &anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // Help and the version come this way too. A closed pipe is no reason to complain.
        usage.print().ok();
        return if usage.use_stderr() {
            ExitCode::from(ExitStatus::BadInput as u8)
        } else {
            ExitCode::SUCCESS
        };
    }
    console::tell("error", format_args!("{error:#}"));
    console::pass_on_signal();
    let is_bad_input = error.chain().any(|cause| {
        cause.is::<BadInput>()
            || cause.is::<BadOption>()
            || cause.is::<maze::Error>()
            || cause.is::<maze::ReadError>()
            || cause.downcast_ref().is_some_and(site::Error::is_bad_input)
    });
    ExitCode::from(if is_bad_input { ExitStatus::BadInput } else { ExitStatus::Failed } as u8)
}

/// The long names of the options that an error is about, the likeliest culprit first.
pub(super) fn options_at_fault(error: &anyhow::Error) -> Vec<&'static str> {
    let settings = if let Some(BadOption { option, .. }) = error.downcast_ref() {
        return vec![option];
    } else if let Some(error) = error.downcast_ref::<site::Error>() {
        error.settings()
    } else if let Some(error) = error.downcast_ref::<maze::Error>() {
        error.settings()
    } else if let Some(error) = error.downcast_ref::<maze::ReadError>() {
        error.settings()
    } else {
        Vec::new()
    };
    settings.into_iter().map(Setting::name).collect()
}
