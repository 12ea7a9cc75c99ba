//! Removes a site on all cores. It deletes only names that Warren writes, and debris, so whatever
//! else has found its way in is left standing with the directories above it.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::{Cursor, EntryKind, Error, IoContext, Root, marker, parallel};
use crate::address::Address;
use crate::page::names::Zone;
use crate::progress::Progress;

/// Each subdirectory that is still there holds its parent, so the last to go removes it.
struct PendingDirectory {
    address: Address,
    zone: Zone,
    parent: Option<Arc<PendingDirectory>>,
}

/// Empties a directory of what is Warren's.
pub(super) fn empty(path: &Path, progress: &dyn Progress) -> Result<(), Error> {
    let root = Root::open(path)?;
    let top = PendingDirectory { address: Address::TOP, zone: Zone::Top, parent: None };
    let cursors = (0..parallel::threads()).map(|_| root.cursor());
    parallel::explore(vec![top], cursors, |cursor, directory, below| {
        progress.advance();
        let directory = Arc::new(directory);
        remove_files(cursor, &directory, below)
            .doing_at("empty", || root.path_of(&directory.address, ""))?;
        let mut finished = Arc::into_inner(directory);
        while let Some(PendingDirectory { address, parent: Some(parent), .. }) = finished {
            remove_directory(cursor, &address).doing_at("remove", || root.path_of(&address, ""))?;
            finished = Arc::into_inner(parent);
        }
        Ok(())
    })?;
    Ok(())
}

/// Removes a directory unless something is in it, and gives whether it did.
pub(super) fn directory_if_empty(path: &Path) -> Result<bool, Error> {
    was_empty(fs::remove_dir(path)).doing("remove", path)
}

fn was_empty(removal: io::Result<()>) -> io::Result<bool> {
    use io::ErrorKind::{AlreadyExists, DirectoryNotEmpty};
    match removal {
        Ok(()) => Ok(true),
        // POSIX allows either error.
        Err(error) if matches!(error.kind(), DirectoryNotEmpty | AlreadyExists) => Ok(false),
        Err(error) => Err(error),
    }
}

fn remove_directory(cursor: &mut Cursor<'_>, address: &Address) -> io::Result<bool> {
    let (above, rest) = cursor.locate(address)?;
    was_empty(above.remove_dir(rest.trim_end_matches('/')))
}

fn remove_files(
    cursor: &mut Cursor<'_>,
    directory: &Arc<PendingDirectory>,
    below: &mut Vec<PendingDirectory>,
) -> io::Result<()> {
    let listing = cursor.list(&directory.address)?;
    for entry in &listing.entries {
        let name = entry.name();
        if entry.kind == EntryKind::Directory {
            if let Some(zone) = directory.zone.enter(name) {
                let address = directory.address.child(name);
                below.push(PendingDirectory { address, zone, parent: Some(Arc::clone(directory)) });
            }
        } else if (entry.kind == EntryKind::File && marker::could_write(directory.zone, name))
            || entry.is_debris()
        {
            listing.handle().remove_file(name)?;
        }
    }
    Ok(())
}
