//! How a command ends when it does not succeed.

use std::process::ExitCode;

use warren::{maze, site};

use super::console;

/// The user's request or file is at fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct BadInput(pub(super) String);

/// The file that an option names will not do.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct BadFile {
    /// Its long name, so that a config's line can be found.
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
enum Status {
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
            ExitCode::from(Status::BadInput as u8)
        } else {
            ExitCode::SUCCESS
        };
    }
    console::tell("error", format_args!("{error:#}"));
    console::pass_on_signal();
    let is_bad_input = error.chain().any(|cause| {
        cause.is::<BadInput>()
            || cause.is::<BadFile>()
            || cause.is::<maze::Error>()
            || cause.downcast_ref().is_some_and(site::Error::is_bad_input)
    });
    ExitCode::from(if is_bad_input { Status::BadInput } else { Status::Failed } as u8)
}
