//! Saves single files without losing what was there, and keeps secrets out of the site.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use rustix::fs::Access;
use warren::maze::Cell;

use super::console;
use super::failure::refuse;
use super::text_file::{self, Kind};

/// Replaces a file in one step, so that a failure leaves the old one.
pub(super) fn save(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    if is_standard_output(path) {
        return console::print(content);
    }
    let write = || -> io::Result<()> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // Such as /dev/null, or a pipe.
            return fs::write(path, content);
        }
        let target = resolve(path);
        let mut builder = tempfile::Builder::new();
        let mut new = builder
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(target.parent().unwrap_or(&target))?;
        if let Some(old) = old {
            new.as_file().set_permissions(old.permissions())?;
        }
        new.write_all(content)?;
        new.persist(target).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Renaming over the file that the shell opened for us would lose the rest of the output.
fn is_standard_output(path: &Path) -> bool {
    let both = rustix::fs::stat(path).and_then(|file| Ok((file, rustix::fs::fstat(io::stdout())?)));
    both.is_ok_and(|(file, stdout)| (file.st_dev, file.st_ino) == (stdout.st_dev, stdout.st_ino))
}

/// Whether two paths name one plain file, or would once it is saved.
pub(super) fn is_same(a: &Path, b: &Path) -> bool {
    let identity = |path: &Path| {
        fs::metadata(path)
            .ok()
            .filter(fs::Metadata::is_file)
            .map(|found| (found.dev(), found.ino()))
    };
    identity(a)
        .map_or_else(|| !a.exists() && resolve(a) == resolve(b), |file| Some(file) == identity(b))
}

/// Refuses, before any work, a place that cannot be saved to or that the command uses otherwise.
pub(super) fn check_target<'a>(
    path: &Path,
    others: impl IntoIterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    let directory = resolve(path).with_file_name("");
    let is_special = is_standard_output(path) || (path.exists() && !path.is_file());
    if path.is_dir()
        || path.as_os_str().as_encoded_bytes().ends_with(b"/")
        || !(is_special || directory.is_dir())
    {
        refuse!("cannot save to {}: name a file in a directory that exists", path.display());
    }
    for place in [path, &directory].into_iter().filter(|place| !is_special && place.exists()) {
        if let Err(error) = rustix::fs::access(place, Access::WRITE_OK) {
            refuse!("cannot save to {}: {error}; choose another place", path.display());
        }
    }
    if let Some(other) = others.into_iter().find(|other| is_same(path, other)) {
        refuse!(
            "saving to {} would replace {}, which this command also uses: choose another name",
            path.display(),
            other.display()
        );
    }
    Ok(())
}

/// Refuses to replace a file that is neither empty nor shaped like a hex maze, valid or not.
pub(super) fn check_is_maze_or_empty(path: &Path) -> anyhow::Result<()> {
    if !path.is_file() || is_standard_output(path) {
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
