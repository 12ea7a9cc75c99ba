//! Finds where a path really leads, and saves single files without losing what was there. A failure
//! to look is an error here, and never an answer.

use std::fs::{self, Metadata, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::Context;
use rustix::fs::Access;
use warren::maze::Cell;
use warren::{Setting, site};

use super::console;
use super::failure::{bad_input, refuse};
use super::text_file::{MOST_MAZE_MIB, MOST_TEXT_MIB, TextFile, read_start};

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
        bad_input(format!("{message}; check its path"))
    } else {
        anyhow::Error::msg(message)
    }
}

fn is_standard_output(path: &Path) -> anyhow::Result<bool> {
    let Some(file) = look(path)? else { return Ok(false) };
    let stdout = io::stdout().as_fd().try_clone_to_owned();
    let stdout = stdout.and_then(|stdout| fs::File::from(stdout).metadata());
    Ok(is_one_file(&file, &stdout.context("cannot look at standard output")?))
}

fn is_one_file(a: &Metadata, b: &Metadata) -> bool {
    a.dev() == b.dev() && a.ino() == b.ino()
}

/// Whether two paths name one plain file, or would once it is saved.
pub(super) fn is_same(a: &Path, b: &Path) -> anyhow::Result<bool> {
    Ok(match (look(a)?, look(b)?) {
        (Some(a), Some(b)) => a.is_file() && is_one_file(&a, &b),
        (None, None) => resolve(a)? == resolve(b)?,
        _ => false,
    })
}

/// The text of a plain file that is small enough to be shown on a page.
pub(super) fn content(path: &Path) -> anyhow::Result<Option<String>> {
    if !look(path)?.is_some_and(|found| found.is_file() && found.len() <= MOST_TEXT_MIB << 20) {
        return Ok(None);
    }
    let bytes = fs::read(path).map_err(|error| failure("read", path, &error))?;
    Ok(Some(TextFile::decode(&bytes, path, Setting::News).text))
}

/// Replaces a file in one step, so that a failure leaves the old one.
pub(super) fn save(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    // Renaming over the file that the shell opened for us would lose the rest of the output.
    if is_standard_output(path)? {
        return console::print(content);
    }
    let written = match look(path)? {
        // Such as /dev/null, or a pipe.
        Some(old) if !old.is_file() => fs::write(path, content),
        old => replace(&resolve(path)?, content, old.map(|old| old.permissions())),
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

/// Refuses, before any work, a place that cannot be saved to.
pub(super) fn check_target(path: &Path, will_make_directory: bool) -> anyhow::Result<()> {
    let found = look(path)?;
    if found.as_ref().is_some_and(Metadata::is_dir)
        || path.as_os_str().as_encoded_bytes().ends_with(b"/")
    {
        refuse!("cannot save to {}: name a file in a directory that exists", path.display());
    }
    if let Some(found) = found {
        // A device, a pipe or our own output is written as it is, whatever its directory.
        if !found.is_file() || is_standard_output(path)? {
            return Ok(());
        }
        check_writable(path, path)?;
    }
    for directory in resolve(path)?.ancestors().skip(1) {
        match look(directory)? {
            Some(found) if found.is_dir() => return check_writable(directory, path),
            None if will_make_directory => {}
            _ => break,
        }
    }
    refuse!("cannot save to {}: name a file in a directory that exists", path.display())
}

fn check_writable(place: &Path, file: &Path) -> anyhow::Result<()> {
    if let Err(error) = rustix::fs::access(place, Access::WRITE_OK) {
        refuse!("cannot save to {}: {error}; choose another place", file.display());
    }
    Ok(())
}

/// Whether saving would replace a file. Only a plain one ever is, and not one that the shell opened
/// for our output.
pub(super) fn would_be_replaced(path: &Path) -> anyhow::Result<bool> {
    Ok(look(path)?.is_some_and(|found| found.is_file()) && !is_standard_output(path)?)
}

/// The content that saving would replace, unless it is blank. Only the start is read of a file that is
/// larger than any export.
pub(super) fn to_be_replaced(path: &Path) -> anyhow::Result<Option<Vec<u8>>> {
    const MOST_BYTES: u64 = 256 << 20;
    if !would_be_replaced(path)? {
        return Ok(None);
    }
    let old = read_start(path, MOST_BYTES).map_err(|error| failure("read", path, &error))?;
    Ok(if old.trim_ascii().is_empty() { None } else { Some(old) })
}

/// Refuses to replace a file that is neither empty nor shaped like a hex maze, valid or not.
pub(super) fn check_is_maze_or_empty(path: &Path) -> anyhow::Result<()> {
    if to_be_replaced(path)?.is_some_and(|old| !is_shaped_like_hex(&old)) {
        refuse!(
            "{} exists and is not a hex maze, so it is not replaced: move it, or choose another name",
            path.display()
        );
    }
    Ok(())
}

/// Whether a file has nothing to lose but hex mazes: rows of digits, two cells and any moves.
pub(super) fn is_shaped_like_hex(file: &[u8]) -> bool {
    // No maze is so large, and as text it might not fit in memory.
    if file.len() as u64 > MOST_MAZE_MIB << 20 {
        return false;
    }
    // It is not decoded as `Setting::Maze`, which would hide whatever follows a Ctrl-Z.
    let text = TextFile::decode(file, Path::new(""), Setting::MazeFile).text;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    while lines.peek().is_some() {
        let (mut rows, mut ends) = (0, 0);
        while lines.next_if(|line| line.bytes().all(|byte| byte.is_ascii_hexdigit())).is_some() {
            rows += 1;
        }
        while lines.next_if(|line| line.parse::<Cell>().is_ok()).is_some() {
            ends += 1;
        }
        if rows == 0 || ends != 2 {
            return false;
        }
        while lines.next_if(|line| has_only_moves(line)).is_some() {}
    }
    true
}

fn has_only_moves(line: &str) -> bool {
    line.bytes().all(|byte| b"NESWnesw ,".contains(&byte))
}
