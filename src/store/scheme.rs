//! What the store is told of the names that Warren writes. It deletes no others.

use std::fmt;

use super::{Entry, EntryKind, MARKER, Marker, Owned};

/// The names that Warren writes in one kind of directory.
pub(crate) trait Naming: Sync {
    /// The kind of a subdirectory, if Warren writes one of that name here.
    fn enter(&self, name: &str) -> Option<&'static dyn Naming>;

    fn has_file(&self, name: &str) -> bool;
}

/// What any set of files that Warren has published may look like.
pub(crate) trait Scheme: Sync + fmt::Debug {
    fn top(&self) -> &'static dyn Naming;

    /// Whether a file of this name is what an editor or a daemon leaves beside one of Warren's.
    fn is_debris(&self, name: &str) -> bool;

    /// Whether this release understands a marker's lines.
    fn can_read(&self, marker: &Marker) -> bool;

    fn is_debris_entry(&self, entry: &Entry) -> bool {
        entry.kind != EntryKind::Directory && self.is_debris(entry.name())
    }

    /// Whether Warren could have written all that a marker owns. No marker can claim more.
    fn could_write(&self, marker: &Marker) -> bool {
        marker.owned.iter().all(|(name, owned)| match owned {
            Owned::Directory => self.top().enter(name).is_some(),
            Owned::File(_) => name != MARKER && self.top().has_file(name),
        })
    }

    /// Whether a marker can be trusted to say what a build may replace.
    fn accepts(&self, marker: &Marker) -> bool {
        self.could_write(marker) && self.can_read(marker)
    }
}
