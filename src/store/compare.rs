//! Tells whether a directory already holds what a build would write.

use std::io;
use std::path::PathBuf;

use walkdir::os::unix::MetadataExt;

use super::{Cursor, DIRECTORY_MODE, Doing, Error, FILE_MODE, MARKER, Root, Sink, look};
use crate::address::Address;
use crate::progress::Cancelled;

/// A sink that stops at the first difference. Run it only on a site that a survey found to hold
/// nothing but plain files and directories.
pub(super) struct Comparer<'a> {
    cursor: Cursor<'a>,
    found: Vec<u8>,
}

pub(super) enum Stop {
    Differs,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Cancelled> for Stop {
    fn from(cancelled: Cancelled) -> Self {
        Self::Failed(cancelled.into())
    }
}

impl<'a> Comparer<'a> {
    pub(super) fn new(root: &'a Root) -> Self {
        Self { cursor: root.cursor(), found: Vec::new() }
    }

    fn has_directory(&mut self, address: &Address) -> io::Result<bool> {
        let (above, rest) = self.cursor.locate(address)?;
        Ok(above.metadata(rest)?.mode() & 0o777 == DIRECTORY_MODE)
    }

    fn has_file(&mut self, directory: &Address, name: &str, content: &[u8]) -> io::Result<bool> {
        let mode = self.cursor.read(directory, name, &mut self.found)?;
        // The markers were compared before. Release 1's lacks only the digest, which is not worth a
        // rebuild.
        Ok(mode == FILE_MODE && (self.found == content || name == MARKER))
    }
}

/// What is missing, shut or huge is not as Warren writes it. Any other error tells nothing.
fn expect_same(is_same: io::Result<bool>, path: impl FnOnce() -> PathBuf) -> Result<(), Stop> {
    let is_same = match is_same {
        Err(error) if look::is_absent(&error) || look::is_beyond_reading(&error) => false,
        other => other.doing_at("read", path)?,
    };
    if is_same { Ok(()) } else { Err(Stop::Differs) }
}

impl Sink for Comparer<'_> {
    type Error = Stop;

    fn directory(&mut self, address: &Address) -> Result<(), Stop> {
        let root = self.cursor.root();
        expect_same(self.has_directory(address), || root.path_of(address, ""))
    }

    fn file(&mut self, directory: &Address, name: &str, content: &[u8]) -> Result<(), Stop> {
        let root = self.cursor.root();
        expect_same(self.has_file(directory, name, content), || root.path_of(directory, name))
    }
}
