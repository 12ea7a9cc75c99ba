//! Removes a site on all cores. It deletes only names that Warren writes, and debris, so whatever
//! else has found its way in is left standing with the directories above it.

use std::path::Path;
use std::sync::Arc;

use super::{Cursor, EntryKind, Root};
use crate::gopher::Dialect;
use crate::site::names::{Address, Zone};
use crate::site::{Error, Progress, parallel};

/// Each subdirectory that is still there holds its parent, so the last to go removes it.
struct Directory {
    address: Address,
    zone: Zone,
    parent: Option<Arc<Directory>>,
}

/// Empties a directory of what is Warren's. What cannot be removed stays for the caller to find.
pub(super) fn empty(path: &Path, progress: &dyn Progress) -> Result<(), Error> {
    let root = Root::open(path)?;
    let top = Directory { address: Address::TOP, zone: Zone::Top, parent: None };
    let cursors = (0..parallel::threads()).map(|_| root.cursor());
    parallel::explore(vec![top], cursors, |cursor, directory, below| {
        progress.advance();
        let directory = Arc::new(directory);
        remove_files(cursor, &directory, below);
        let mut finished = Arc::into_inner(directory);
        while let Some(Directory { address, parent: Some(parent), .. }) = finished {
            cursor
                .locate(&address)
                .and_then(|(above, rest)| above.remove_dir(rest.trim_end_matches('/')))
                .ok();
            finished = Arc::into_inner(parent);
        }
        Ok::<(), Error>(())
    })?;
    Ok(())
}

fn remove_files(cursor: &mut Cursor<'_>, directory: &Arc<Directory>, below: &mut Vec<Directory>) {
    let Ok(listing) = cursor.list(&directory.address) else { return };
    for entry in &listing.entries {
        let name = entry.name();
        if entry.kind == EntryKind::Directory {
            let child = |zone| Directory {
                address: directory.address.child(name),
                zone,
                parent: Some(Arc::clone(directory)),
            };
            below.extend(directory.zone.enter(name).map(child));
        } else if entry.belongs_in(directory.zone, Dialect::Both) {
            listing.handle().remove_file(name).ok();
        }
    }
}
