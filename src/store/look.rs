//! Asks what is at a path. Unlike [`Path::exists`] and its kin, these never take an error for "no".

use std::fs::Metadata;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::{Doing, Error};

/// What is at a path, without following a symlink there.
pub(crate) fn at(path: &Path) -> Result<Option<Metadata>, Error> {
    unless_absent(path.symlink_metadata()).doing("look at", path)
}

pub(crate) fn exists(path: &Path) -> Result<bool, Error> {
    Ok(at(path)?.is_some())
}

/// False for a symlink: what that leads to is never Warren's.
pub(crate) fn is_directory(path: &Path) -> Result<bool, Error> {
    Ok(at(path)?.is_some_and(|found| found.is_dir()))
}

/// True for a symlink to a directory too, which a user may name as a site's.
pub(crate) fn leads_to_directory(path: &Path) -> Result<bool, Error> {
    let found = unless_absent(path.metadata()).doing("look at", path)?;
    Ok(found.is_some_and(|found| found.is_dir()))
}

/// The path itself, or the nearest directory above it that is there.
pub(super) fn nearest_existing(path: &Path) -> Result<&Path, Error> {
    for above in path.ancestors() {
        if exists(above)? {
            return Ok(above);
        }
    }
    Ok(Path::new("."))
}

/// Turns the errors that mean "there is no such thing" into `None`, and keeps all others.
pub(crate) fn unless_absent<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

pub(super) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Whether a file has a mode or a size that Warren never gives one, and so cannot be read.
pub(crate) fn is_beyond_reading(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::FileTooLarge)
}
