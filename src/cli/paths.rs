//! Where a path really leads. A failure to look is an error here, and never an answer.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use warren::site;

use super::failure::{BadInput, refuse};

/// What is at a path, if anything, with symlinks followed.
pub(super) fn look(path: &Path) -> anyhow::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(found) => Ok(Some(found)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(failure("look at", path, &error)),
    }
}

/// The absolute path with symlinks followed, whether or not it exists yet.
pub(super) fn resolve(path: &Path) -> anyhow::Result<PathBuf> {
    warren::internal::resolve(path).map_err(|error| match error {
        site::Error::Io { action, path, source } => failure(action, &path, &source),
        error => error.into(),
    })
}

fn failure(action: &str, path: &Path, error: &io::Error) -> anyhow::Error {
    let message = format!("cannot {action} {}: {error}", path.display());
    if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::InvalidFilename) {
        BadInput(format!("{message}; check its path")).into()
    } else {
        anyhow::Error::msg(message)
    }
}

pub(super) fn is_standard_output(path: &Path) -> anyhow::Result<bool> {
    let Some(file) = look(path)? else { return Ok(false) };
    let stdout = io::stdout().as_fd().try_clone_to_owned();
    let stdout = stdout.and_then(|stdout| fs::File::from(stdout).metadata());
    Ok(identity(&file) == identity(&stdout.context("cannot look at standard output")?))
}

fn identity(file: &Metadata) -> (u64, u64) {
    (file.dev(), file.ino())
}

/// Whether two paths name one plain file, or would once it is saved.
pub(super) fn is_same(a: &Path, b: &Path) -> anyhow::Result<bool> {
    Ok(match (look(a)?, look(b)?) {
        (Some(a), Some(b)) => a.is_file() && identity(&a) == identity(&b),
        (None, None) => resolve(a)? == resolve(b)?,
        _ => false,
    })
}

/// Whether a daemon could serve a file from the site, itself or as a symlink.
pub(super) fn is_inside(path: &Path, site: &Path) -> anyhow::Result<bool> {
    let root = resolve(site)?;
    let mut is_inside = resolve(path)?.starts_with(&root);
    if let (Some(directory), Some(name)) = (path.parent(), path.file_name()) {
        is_inside |= resolve(directory)?.join(name).starts_with(&root);
    }
    Ok(is_inside)
}

pub(super) fn check_outside_site(path: &Path, what: &str, site: &Path) -> anyhow::Result<()> {
    if is_inside(path, site)? {
        refuse!(
            "{what} {} lies inside the site {}, where players could fetch it: keep it outside, or choose another --out",
            path.display(),
            site.display()
        );
    }
    Ok(())
}
