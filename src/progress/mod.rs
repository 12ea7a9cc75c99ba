//! How long-running work reports its progress, and is cancelled.

mod note;

use std::fmt;

pub use self::note::Note;

/// A stretch of work that goes through a site page by page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Looking through the old site for foreign files, or comparing it with the new.
    Inspecting,
    /// Adding up a dry run.
    Measuring,
    /// Writing the new site.
    Writing,
    /// Walking a site.
    Verifying,
    /// Removing the old site, or an unfinished one.
    Clearing,
    /// Fetching what an upload would replace.
    Fetching,
    /// Uploading.
    Sending,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inspecting => "inspecting",
            Self::Measuring => "measuring",
            Self::Writing => "writing",
            Self::Verifying => "verifying",
            Self::Clearing => "clearing",
            Self::Fetching => "fetching",
            Self::Sending => "sending",
        })
    }
}

/// Receives reports of work as it goes, from any thread. `()` ignores them.
pub trait Progress: Sync {
    /// A phase of about this many pages begins.
    fn begin(&self, _phase: Phase, _pages: u64) {}

    /// One page is done.
    fn advance(&self) {}

    /// There is something to tell the user, even if the work later fails.
    fn note(&self, _note: Note) {}

    /// True stops the work with [`Error::Cancelled`](crate::site::Error::Cancelled), and leaves the old site.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Progress for () {}

impl fmt::Debug for dyn Progress + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Progress")
    }
}

/// The work was told to stop.
#[derive(Debug)]
pub(crate) struct Cancelled;

impl dyn Progress + '_ {
    pub(crate) fn go_on(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// Counts a page, unless the work is to stop.
    pub(crate) fn tick(&self) -> Result<(), Cancelled> {
        self.advance();
        self.go_on()
    }
}
