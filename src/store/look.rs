//! Asks what is at a path. Unlike [`Path::exists`] and its kin, these never take an error for "no".

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::{Error, IoContext};

/// Symlinks to nowhere are followed by hand, so loops need a bound.
const MOST_LINKS: usize = 40;

/// What is at a path, without following a symlink there.
pub(crate) fn at(path: &Path) -> Result<Option<Metadata>, Error> {
    unless_absent(path.symlink_metadata()).doing("look at", path)
}

pub(crate) fn exists(path: &Path) -> Result<bool, Error> {
    Ok(at(path)?.is_some())
}

/// False for a symlink, as [`is_directory`] is.
pub(crate) fn is_file(path: &Path) -> Result<bool, Error> {
    Ok(at(path)?.is_some_and(|found| found.is_file()))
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

/// The absolute path with symlinks followed, whether or not it exists yet.
///
/// # Errors
/// If some part of it cannot be looked at.
pub fn resolve(path: &Path) -> Result<PathBuf, Error> {
    let mut resolved = PathBuf::new();
    if path.is_relative() {
        resolved = std::env::current_dir().doing("find", Path::new("the working directory"))?;
    }
    for component in path.components() {
        if component == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(component);
        for _ in 0..MOST_LINKS {
            if !at(&resolved)?.is_some_and(|found| found.is_symlink()) {
                break;
            }
            let target = fs::read_link(&resolved).doing("look at", &resolved)?;
            resolved.pop();
            resolved.push(target);
        }
        if let Some(canonical) = unless_absent(resolved.canonicalize()).doing("look at", path)? {
            resolved = canonical;
        }
    }
    Ok(resolved)
}

/// Turns the errors that mean "there is no such thing" into `None`, and keeps all others.
pub(crate) fn unless_absent<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Whether a file has a mode or a size that Warren never gives one, and so cannot be read.
pub(crate) fn is_beyond_reading(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::FileTooLarge)
}
