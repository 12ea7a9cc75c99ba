//! Where a path really leads. A failure to look is an error here, and never an answer.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use anyhow::Context;

use super::failure::{BadInput, refuse};

/// Symlinks to nowhere are followed by hand, so loops need a bound.
const MOST_LINKS: usize = 40;

/// What is at a path, if anything, with symlinks followed.
pub(super) fn look(path: &Path) -> anyhow::Result<Option<Metadata>> {
    unless_absent(fs::metadata(path), path)
}

fn unless_absent<T>(result: io::Result<T>, path: &Path) -> anyhow::Result<Option<T>> {
    let error = match result {
        Ok(found) => return Ok(Some(found)),
        Err(error) => error,
    };
    let message = format!("cannot look at {}: {error}", path.display());
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(None),
        ErrorKind::PermissionDenied | ErrorKind::InvalidFilename => {
            Err(BadInput(format!("{message}; check its path")).into())
        }
        _ => Err(anyhow::Error::msg(message)),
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

/// Refuses a file that a daemon could serve from the site, itself or as a symlink.
pub(super) fn check_outside_site(path: &Path, what: &str, site: &Path) -> anyhow::Result<()> {
    let root = resolve(site)?;
    let mut is_inside = resolve(path)?.starts_with(&root);
    if let (Some(directory), Some(name)) = (path.parent(), path.file_name()) {
        is_inside |= resolve(directory)?.join(name).starts_with(&root);
    }
    if is_inside {
        refuse!(
            "{what} {} lies inside the site {}, where players could fetch it: keep it outside, or choose another --out",
            path.display(),
            site.display()
        );
    }
    Ok(())
}

/// The absolute path with symlinks followed, whether or not it exists yet.
pub(super) fn resolve(path: &Path) -> anyhow::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    if path.is_relative() {
        resolved = std::env::current_dir().context("cannot find the working directory")?;
    }
    for component in path.components() {
        if component == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(component);
        for _ in 0..MOST_LINKS {
            let Some(target) = link_target(&resolved)? else { break };
            resolved.pop();
            resolved.push(target);
        }
        if let Some(canonical) = unless_absent(resolved.canonicalize(), path)? {
            resolved = canonical;
        }
    }
    Ok(resolved)
}

fn link_target(path: &Path) -> anyhow::Result<Option<PathBuf>> {
    match unless_absent(fs::symlink_metadata(path), path)? {
        Some(found) if found.is_symlink() => unless_absent(fs::read_link(path), path),
        _ => Ok(None),
    }
}
