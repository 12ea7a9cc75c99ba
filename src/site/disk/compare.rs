//! Tells whether a directory already holds what a build would write.

use std::io;
use std::path::Path;

use walkdir::os::unix::MetadataExt;

use super::{Cursor, DIRECTORY_MODE, FILE_MODE, Root, handle};
use crate::site::Error;
use crate::site::content::Sink;
use crate::site::names::Address;

/// A sink that stops at the first difference. Run it only on a site that a survey found to hold
/// nothing but plain files and directories.
pub(in crate::site) struct Comparer<'a> {
    cursor: Cursor<'a>,
    found: Vec<u8>,
}

pub(in crate::site) enum Stop {
    Differs,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl<'a> Comparer<'a> {
    pub(in crate::site) fn new(root: &'a Root) -> Self {
        Self { cursor: root.cursor(), found: Vec::new() }
    }
}

/// What `emit` gives, if all that it sends to comparers on `path` is there already.
pub(in crate::site) fn if_unchanged<T>(
    path: &Path,
    emit: impl FnOnce(&Root) -> Result<T, Stop>,
) -> Result<Option<T>, Error> {
    match emit(&Root::open(path)?) {
        Ok(emitted) => Ok(Some(emitted)),
        Err(Stop::Differs) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// What cannot be read is written again.
fn expect_same(same: impl FnOnce() -> io::Result<bool>) -> Result<(), Stop> {
    if same().unwrap_or(false) { Ok(()) } else { Err(Stop::Differs) }
}

impl Sink for Comparer<'_> {
    type Error = Stop;

    fn directory(&mut self, address: &Address) -> Result<(), Stop> {
        expect_same(|| {
            let (above, rest) = self.cursor.locate(address)?;
            Ok(above.metadata(rest)?.mode() & 0o777 == DIRECTORY_MODE)
        })
    }

    fn file(&mut self, directory: &Address, name: &str, content: &[u8]) -> Result<(), Stop> {
        expect_same(|| {
            let (above, rest) = self.cursor.locate(directory)?;
            let mode = handle::read_file(above.open_file([rest, name].concat())?, &mut self.found)?;
            Ok(mode == FILE_MODE && self.found == content)
        })
    }
}
