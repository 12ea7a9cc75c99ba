//! Saves single files without losing what was there.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::Context;
use rustix::fs::Access;
use warren::maze::Cell;

use super::failure::refuse;
use super::inputs::Kind;
use super::paths::{self, look};
use super::{console, inputs};

/// Replaces a file in one step, so that a failure leaves the old one.
pub(super) fn save(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    // Renaming over the file that the shell opened for us would lose the rest of the output.
    if paths::is_standard_output(path)? {
        return console::print(content);
    }
    let written = match look(path)? {
        // Such as /dev/null, or a pipe.
        Some(old) if !old.is_file() => fs::write(path, content),
        old => replace(&paths::resolve(path)?, content, old.map(|old| old.permissions())),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn replace(target: &Path, content: &[u8], old_mode: Option<Permissions>) -> io::Result<()> {
    let mut new = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(target.parent().unwrap_or(target))?;
    if let Some(mode) = old_mode {
        new.as_file().set_permissions(mode)?;
    }
    new.write_all(content)?;
    new.persist(target)?;
    Ok(())
}

/// What to do about a missing directory above a file that is to be saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum MissingDirectory {
    Refuse,
    /// The caller makes it, with [`make_directory_of`].
    Allow,
}

pub(super) fn make_directory_of(path: &Path) -> anyhow::Result<()> {
    let directory = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(directory).with_context(|| format!("cannot make {}", directory.display()))
}

/// Refuses, before any work, a place that cannot be saved to.
pub(super) fn check_target(path: &Path, missing: MissingDirectory) -> anyhow::Result<()> {
    let found = look(path)?;
    if found.as_ref().is_some_and(fs::Metadata::is_dir)
        || path.as_os_str().as_encoded_bytes().ends_with(b"/")
    {
        refuse!("cannot save to {}: name a file in a directory that exists", path.display());
    }
    let is_special = found.as_ref().is_some_and(|found| !found.is_file());
    if !is_special && !paths::is_standard_output(path)? {
        if found.is_some() {
            check_writable(path, path)?;
        }
        check_directory(path, missing)?;
    }
    Ok(())
}

fn check_directory(file: &Path, missing: MissingDirectory) -> anyhow::Result<()> {
    for directory in paths::resolve(file)?.ancestors().skip(1) {
        match look(directory)? {
            Some(found) if found.is_dir() => return check_writable(directory, file),
            None if missing == MissingDirectory::Allow => {}
            _ => break,
        }
    }
    refuse!("cannot save to {}: name a file in a directory that exists", file.display())
}

fn check_writable(place: &Path, file: &Path) -> anyhow::Result<()> {
    if let Err(error) = rustix::fs::access(place, Access::WRITE_OK) {
        refuse!("cannot save to {}: {error}; choose another place", file.display());
    }
    Ok(())
}

/// Refuses to replace a file that is neither empty nor shaped like a hex maze, valid or not.
pub(super) fn check_is_maze_or_empty(path: &Path) -> anyhow::Result<()> {
    let is_file = look(path)?.is_some_and(|found| found.is_file());
    if !is_file || paths::is_standard_output(path)? {
        return Ok(());
    }
    let text = inputs::read(path, Kind::Maze)?;
    if !text.trim().is_empty() && !is_shaped_like_hex(&text) {
        refuse!(
            "{} exists and is not a hex maze, so it is not replaced: move it, or choose another name",
            path.display()
        );
    }
    Ok(())
}

/// Whether a text is rows of hex digits, two cells and any moves, with nothing else to lose.
fn is_shaped_like_hex(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let (mut rows, mut ends) = (0, 0);
    while lines.next_if(|line| line.bytes().all(|byte| byte.is_ascii_hexdigit())).is_some() {
        rows += 1;
    }
    while lines.next_if(|line| line.parse::<Cell>().is_ok()).is_some() {
        ends += 1;
    }
    rows > 0 && ends == 2 && lines.flat_map(str::bytes).all(|byte| b"NESWnesw ,".contains(&byte))
}
