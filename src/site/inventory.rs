//! What there is to upload.

use std::path::Path;

use super::Error;
use crate::gopher::Selector;
use crate::store::{MARKER, Marker};

/// The options with which rsync uploads a site or an archive and deletes only its old rooms.
///
/// `--checksum` is there because two builds in one second can have pages of one size and time.
pub const RSYNC_OPTIONS: &[&str] = &[
    "-rtp",
    "--checksum",
    "--chmod=D755,F644",
    "--delete",
    "--filter=dir-merge .warren",
    "--exclude=*",
];

/// What Warren wrote in the directory of a site or an archive, by its marker.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inventory {
    /// The selector that it was built to be served at, which ends in a slash.
    pub base: Selector,
    /// The entries at the top, with the marker last.
    pub names: Vec<String>,
    /// The directories with a page in them: the site's, or those of all the archive's days.
    pub pages: u64,
    /// The name of a page's file; with two dialects, of the first.
    pub page_name: &'static str,
    /// The files of that name: one for each of `pages`, and an archive's index.
    pub page_files: u64,
}

impl Inventory {
    /// Reads the marker, and in an archive those of the days.
    ///
    /// # Errors
    /// If the directory has no marker that can be read.
    pub fn of(directory: impl AsRef<Path>) -> Result<Self, Error> {
        let directory = directory.as_ref();
        let marker = Marker::load(directory)?.map_err(|why| why.at(directory))?;
        let mut pages = 0;
        if let Some(facts) = marker.facts() {
            pages = facts.directories() + 1;
        } else {
            for day in marker.directories() {
                if let Ok(day) = Marker::load(&directory.join(day))?
                    && let Some(facts) = day.facts()
                {
                    pages += facts.directories() + 1;
                }
            }
        }
        let page_name = marker.dialect().first_syntax().page_name();
        let page_files = pages + u64::from(marker.facts().is_none());
        let base = Selector::as_read(marker.base().as_str());
        let mut names: Vec<String> = marker.owned.into_keys().collect();
        names.push(MARKER.to_owned());
        Ok(Self { base, names, pages, page_name, page_files })
    }
}
