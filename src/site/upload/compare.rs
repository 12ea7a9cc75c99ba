//! Compares what was fetched with what is here.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::IoContext;
use crate::page::names;
use crate::site::Error;
use crate::store::{self, look};

/// Whether the copy has just what the source has at a path, with modes that daemons serve.
pub(super) fn is_uploaded(source: &Path, copy: &Path) -> Result<bool, Error> {
    let paths = paths_below(source)?;
    if paths != paths_below(copy)? {
        return Ok(false);
    }
    for path in paths {
        let (source, copy) = (join(source, &path), join(copy, &path));
        if !look::at(&copy)?.as_ref().is_some_and(is_servable) || !is_same_entry(&source, &copy)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn is_servable(entry: &Metadata) -> bool {
    if entry.is_dir() {
        store::is_servable_directory(entry.mode())
    } else {
        store::is_servable_file(entry.mode())
    }
}

/// Whether all that is at or below `part` is in the same place at `whole`.
pub(super) fn has_all_of(whole: &Path, part: &Path) -> Result<bool, Error> {
    for path in paths_below(part)? {
        if !is_same_entry(&join(whole, &path), &join(part, &path))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// All that is at or below a path, debris aside, as paths from there.
fn paths_below(top: &Path) -> Result<BTreeSet<PathBuf>, Error> {
    let mut paths = BTreeSet::new();
    if look::exists(top)? {
        for entry in WalkDir::new(top).follow_root_links(false) {
            let entry = entry.doing("read", top)?;
            let name = entry.file_name().to_string_lossy();
            if entry.file_type().is_dir() || !names::is_debris(&name) {
                paths.insert(entry.relative_path().to_owned());
            }
        }
    }
    Ok(paths)
}

/// With an empty path, `Path::join` would put a slash after the name of a file.
fn join(top: &Path, below: &Path) -> PathBuf {
    top.join(below).components().collect()
}

/// Whether two entries are of one kind, with the same bytes or the same target.
pub(super) fn is_same_entry(a: &Path, b: &Path) -> Result<bool, Error> {
    let (Some(first), Some(second)) = (look::at(a)?, look::at(b)?) else { return Ok(false) };
    Ok(if first.file_type() != second.file_type() {
        false
    } else if first.is_symlink() {
        fs::read_link(a).doing("read", a)? == fs::read_link(b).doing("read", b)?
    } else if first.is_file() {
        first.len() == second.len()
            && fs::read(a).doing("read", a)? == fs::read(b).doing("read", b)?
    } else {
        true
    })
}
