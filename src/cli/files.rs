//! Saves single files without losing what was there, and keeps secrets out of the site.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use warren::maze::Cell;

use super::failure::refuse;
use super::text_file::{self, Kind};

/// Replaces a file in one step, so that a failure leaves the old one.
pub(super) fn save(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    let write = || -> io::Result<()> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // Such as /dev/stdout, or a pipe.
            return fs::write(path, content);
        }
        let target = resolve(path);
        let mut builder = tempfile::Builder::new();
        let mut new = builder
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(target.parent().unwrap_or(&target))?;
        if let Some(old) = old {
            // A rename would go past a write-protected file's mode.
            fs::OpenOptions::new().write(true).open(path)?;
            new.as_file().set_permissions(old.permissions())?;
        }
        new.write_all(content)?;
        new.persist(target).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses a place to save that has no directory, or that is one of the command's inputs.
pub(super) fn check_target<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    if path.is_dir() || !resolve(path).parent().is_some_and(Path::is_dir) {
        refuse!("cannot save to {}: name a file in a directory that exists", path.display());
    }
    let identity = |path: &Path| {
        fs::metadata(path)
            .ok()
            .filter(fs::Metadata::is_file)
            .map(|found| (found.dev(), found.ino()))
    };
    if let Some(input) = inputs
        .into_iter()
        .find(|input| identity(path).is_some() && identity(input) == identity(path))
    {
        refuse!(
            "saving to {} would replace {}, which this command reads: choose another name",
            path.display(),
            input.display()
        );
    }
    Ok(())
}

/// Refuses to replace a file that is neither empty nor shaped like a hex maze, valid or not.
pub(super) fn check_is_maze_or_empty(path: &Path) -> anyhow::Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let text = text_file::read(path, Kind::Maze)?;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let rows = std::iter::from_fn(|| {
        lines.next_if(|line| line.bytes().all(|byte| byte.is_ascii_hexdigit()))
    })
    .count();
    let ends = std::iter::from_fn(|| lines.next_if(|line| line.parse::<Cell>().is_ok())).count();
    let rest_is_path = lines.all(|line| line.bytes().all(|byte| b"NESWnesw ,".contains(&byte)));
    if text.trim().is_empty() || (rows > 0 && ends == 2 && rest_is_path) {
        return Ok(());
    }
    refuse!(
        "{} exists and is not a hex maze, so it is not replaced: move it, or choose another name",
        path.display()
    )
}

/// Refuses a file that a daemon could serve from the site, itself or as a symlink.
pub(super) fn check_outside_site(path: &Path, what: &str, site: &Path) -> anyhow::Result<()> {
    let link = path.parent().zip(path.file_name()).map(|(parent, name)| resolve(parent).join(name));
    if link.into_iter().chain([resolve(path)]).any(|place| place.starts_with(resolve(site))) {
        refuse!(
            "{what} {} lies inside the site {}, where players could fetch it: keep it outside, or choose another --out",
            path.display(),
            site.display()
        );
    }
    Ok(())
}

/// The absolute path with symlinks followed, whether or not it exists yet.
fn resolve(path: &Path) -> PathBuf {
    /// Symlinks to nowhere are followed by hand, so loops need a bound.
    const MOST_LINKS: usize = 40;
    let mut resolved = std::env::current_dir().unwrap_or_default();
    for component in path.components() {
        if component == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(component);
        for _ in 0..MOST_LINKS {
            let Ok(target) = fs::read_link(&resolved) else { break };
            resolved.pop();
            resolved.push(target);
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}
