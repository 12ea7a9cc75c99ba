//! Serves a built site to its operator, with no daemon installed.

mod gopher;
mod web;

use std::path::Path;

pub use self::gopher::Preview;
pub use self::web::WebPreview;
use super::Error;
use crate::address::Address;
use crate::page::names::Zone;
use crate::store::{EntryKind, Marker, Owned, Root};

/// A site or an archive as it is at one moment. Each request opens it afresh, so a rebuild shows
/// at once.
struct ServedSite {
    root: Root,
    marker: Marker,
}

struct ServedFile {
    directory: Address,
    name: String,
    content: Vec<u8>,
}

impl ServedSite {
    fn open(directory: &Path) -> Result<Self, Error> {
        let marker = Marker::require(directory)?;
        Ok(Self { root: Root::open(directory)?, marker })
    }

    /// The file at a path from the top. A directory stands for its page. Any failure gives `None`,
    /// since a client is told only that there is nothing to send.
    fn find(&self, path: &[&str]) -> Option<ServedFile> {
        if path.first().is_some_and(|&first| !self.marker.owned.contains_key(first)) {
            return None;
        }
        let dialect = self.marker.dialect();
        let mut cursor = self.root.cursor();
        let (mut directory, mut zone) = (Address::TOP, Zone::Top);
        let mut file_name = dialect.first_syntax().page_name();
        for (index, &name) in path.iter().enumerate() {
            let is_top_file = index == 0 && self.marker.owned.get(name) != Some(&Owned::Directory);
            if index + 1 == path.len() && (is_top_file || dialect.has_file(zone, name)) {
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
fn names_in(path: &str) -> Vec<&str> {
    path.split('/').filter(|name| !name.is_empty()).collect()
}
