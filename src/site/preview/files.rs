//! Finds the file that a request names. Only Warren's own are found: no listing, no dotfile, no
//! symlink, and none of the user's other files.

use std::path::Path;

use crate::address::Address;
use crate::page::names::Zone;
use crate::site::Error;
use crate::store::{EntryKind, Marker, Owned, Root};

/// A site or an archive as it is at one moment. Each request opens it afresh, so a rebuild shows
/// at once.
pub(super) struct Served {
    root: Root,
    pub(super) marker: Marker,
}

pub(super) struct ServedFile {
    pub(super) directory: Address,
    pub(super) name: String,
    pub(super) content: Vec<u8>,
}

impl Served {
    pub(super) fn open(directory: &Path) -> Result<Self, Error> {
        let marker = Marker::require(directory)?;
        Ok(Self { root: Root::open(directory)?, marker })
    }

    /// The file at a path from the top. A directory stands for its page. A client is told no more
    /// of a failure than that there is nothing to send.
    pub(super) fn find(&self, path: &[&str]) -> Option<ServedFile> {
        if path.first().is_some_and(|&first| !self.marker.owned.contains_key(first)) {
            return None;
        }
        let dialect = self.marker.dialect();
        let mut cursor = self.root.cursor();
        let (mut directory, mut zone) = (Address::TOP, Zone::Top);
        let mut file_name = dialect.first_syntax().page_name();
        for (index, &name) in path.iter().enumerate() {
            let is_top_file = index == 0 && self.marker.owned.get(name) != Some(&Owned::Directory);
            if index + 1 == path.len() && (is_top_file || zone.has_file(name, dialect)) {
                file_name = name;
                break;
            }
            zone = zone.enter(name)?;
            directory.push(name);
            if cursor.kind_of(&directory).ok()? != EntryKind::Directory {
                return None;
            }
        }
        let mut content = Vec::new();
        cursor.list(&directory).ok()?.read(file_name, &mut content).ok()?;
        Some(ServedFile { directory, name: file_name.to_owned(), content })
    }
}

/// The names in a selector or in a URL's path.
pub(super) fn names_in(path: &str) -> Vec<&str> {
    path.split('/').filter(|name| !name.is_empty()).collect()
}
