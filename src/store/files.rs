//! A set of files to be published, as the caller describes it.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::sink::Counted;
use super::{Demand, Error, MARKER, Marker, Sink, Sum, Totals, parallel};
use crate::address::Address;
use crate::progress::Phase;

pub(crate) trait Files {
    type Error: From<Error>;

    /// Whether [`emit`](Self::emit) sends all that the marker owns. If not, the directories that it
    /// leaves out stay as they are, and the marker has no digest.
    const IS_WHOLE: bool = true;

    /// Without a digest, which is known only once the files have been made.
    fn marker(&self) -> &Marker;

    /// Sends everything but the marker to sinks, of which each thread needs its own.
    fn emit<S: Sink>(&self, phase: Phase, new_sink: impl Fn() -> S) -> Result<(), S::Error>;

    /// Whether `emit` leaves out this name of the marker's, which then stays as it is.
    fn leaves(&self, _name: &str) -> bool {
        false
    }

    fn demand(&self, block_size: u64) -> Result<Demand, Self::Error>;

    /// Whether the set in `directory`, which has this one's marker, has only names that belong in
    /// it and as many directories as it should. It is asked first, since it need read no file.
    fn has_nothing_more(&self, _directory: &Path) -> Result<bool, Self::Error> {
        Ok(true)
    }

    /// Tells the user what this set changes of the one whose marker is `old`, and whose directories
    /// may be known to have other addresses.
    fn tell_changes(&self, _directory: &Path, _old: &Marker, _has_moved: bool) {}

    /// Looks below the top of the set that this one would replace, whose marker is `old`.
    fn survey(&self, directory: &Path, old: &Marker) -> Result<Survey, Self::Error>;

    /// Has the last word on the files as they were written, before they replace anything.
    fn check(&self, written: &Path) -> Result<(), Self::Error>;
}

/// The entries at the top of a set, which its marker records.
#[derive(Debug)]
pub(crate) struct Top {
    pub(crate) files: Vec<TopFile>,
    pub(crate) directories: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct TopFile {
    pub(crate) name: &'static str,
    pub(crate) content: String,
}

impl Top {
    /// Sends the files.
    pub(crate) fn emit<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        for TopFile { name, content } in &self.files {
            sink.file(&Address::TOP, name, content.as_bytes())?;
        }
        Ok(())
    }
}

/// What lies below the top of an old set.
#[derive(Debug, Default)]
pub(crate) struct Survey {
    /// What Warren did not write, in order.
    pub(crate) foreign: Vec<PathBuf>,
    /// The top directories that may hold an edit, and so must not simply be deleted.
    pub(crate) edited: Vec<String>,
    /// Of Warren's own directories, if they are all there.
    pub(crate) addresses: Option<Sum>,
    pub(crate) directories: u64,
}

/// Sends a set of files to sinks, and then its marker.
pub(crate) fn emit_marked<F: Files, S: Sink>(
    files: &F,
    phase: Phase,
    block_size: u64,
    new_sink: impl Fn() -> S,
) -> Result<Totals, S::Error> {
    let totals = Mutex::<Totals>::default();
    let counted = || Counted::new(new_sink(), block_size, &totals);
    files.emit(phase, counted)?;
    let digest = if F::IS_WHOLE { Some(parallel::lock(&totals).sum.digest()) } else { None };
    let marker = files.marker().with_digest(digest).to_string();
    counted().file(&Address::TOP, MARKER, marker.as_bytes())?;
    Ok(parallel::unlock(totals))
}
