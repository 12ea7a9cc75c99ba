//! Finds the very pages that were edited, when a set of files is built again as it was.

use std::path::{Path, PathBuf};

use super::inspect::OldSet;
use super::{Destination, Doing, EntryKind, Error, Root, look};
use crate::address::Address;

/// The files below the old set's top that have words, and differ from those in `staged`. `None` if
/// one cannot be read, so that it can only be kept by moving its directory.
pub(super) fn find(
    destination: &Destination<'_>,
    old: &OldSet,
    staged: &Path,
) -> Result<Option<Vec<PathBuf>>, Error> {
    let (old_root, new_root) = (Root::open(destination.path)?, Root::open(staged)?);
    let (mut old_cursor, mut new_cursor) = (old_root.cursor(), new_root.cursor());
    let (mut old_page, mut new_page) = (Vec::new(), Vec::new());
    let mut pending = Vec::new();
    for name in old.marker.directories() {
        if look::is_directory(&destination.path.join(name))? {
            pending.push(Address::TOP.child(name));
        }
    }
    let mut edited = Vec::new();
    while let Some(address) = pending.pop() {
        let listing =
            old_cursor.list(&address).doing_at("read", || old_root.path_of(&address, ""))?;
        for entry in &listing.entries {
            let (name, path) = (entry.name(), old_root.path_of(&address, &entry.raw_name));
            if destination.scheme.is_debris_entry(entry)
                || old.survey.foreign.binary_search(&path).is_ok()
            {
                continue;
            }
            if entry.kind == EntryKind::Directory {
                pending.push(address.child(name));
                continue;
            }
            match listing.read(name, &mut old_page) {
                Err(error) if look::is_beyond_reading(&error) => return Ok(None),
                read => read.doing("read", &path)?,
            };
            let found = look::unless_absent(new_cursor.read(&address, name, &mut new_page))
                .doing_at("read", || new_root.path_of(&address, name))?;
            if !old_page.is_empty() && (found.is_none() || old_page != new_page) {
                edited.push(path);
            }
        }
    }
    edited.sort();
    Ok(Some(edited))
}
