//! Feeds the walker from a directory, and checks what only a directory shows: modes and strays.

use std::io;
use std::path::PathBuf;

use super::crawl::{Contents, Source};
use super::reading::PageFile;
use super::{Error, Finding, Problem};
use crate::address::Address;
use crate::error::IoContext;
use crate::page::names::{self, DEEP, Zone};
use crate::page::{Facts, Place};
use crate::puzzle::Move;
use crate::store::{self, Cursor, EntryKind, Listing, Root, look};

pub(super) struct Directory<'a> {
    cursor: Cursor<'a>,
    facts: &'a Facts,
    /// The directories at the top that are rooms. Any other there is the user's, whatever its name.
    /// `None` for a stage, which is not listed.
    top_rooms: Option<&'a [Move]>,
    /// A page and its twin. They are kept between rooms, to save allocating them.
    buffers: [Vec<u8>; 2],
    /// The names in `deep/`, once that has been read.
    pub(super) deep: Vec<Address>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(root: &'a Root, facts: &'a Facts, top_rooms: Option<&'a [Move]>) -> Self {
        Self {
            cursor: root.cursor(),
            facts,
            top_rooms,
            buffers: Default::default(),
            deep: Vec::new(),
        }
    }

    /// Listing each room of a stage would double the system calls, and is not needed: if the pages
    /// that the links reach add up to the marker's digest, then nothing else was written.
    fn read_back(
        &mut self,
        address: &Address,
        findings: &mut Vec<Finding>,
    ) -> Result<Contents<'_>, Error> {
        let root = self.cursor.root();
        let (mut files, place) = (Vec::new(), Place::of(&self.facts.base, address));
        for (&syntax, buffer) in self.facts.dialect.syntaxes().iter().zip(&mut self.buffers) {
            let name = syntax.page_name();
            let read = look::unless_absent(self.cursor.read_back(address, name, buffer));
            match read.doing_at("read", || root.path_of(address, name))?.map(str::from_utf8) {
                None => findings.push(Finding::entry(address, name, Problem::Missing)),
                Some(Err(_)) => findings.push(Finding::entry(address, name, Problem::Altered)),
                Some(Ok(text)) => files.push(PageFile::new(syntax, text, place)),
            }
        }
        Ok(Contents { files, subrooms: None })
    }
}

impl Source for Directory<'_> {
    fn room(
        &mut self,
        address: &Address,
        findings: &mut Vec<Finding>,
    ) -> Result<Contents<'_>, Error> {
        let Some(top_rooms) = self.top_rooms else { return self.read_back(address, findings) };
        let Some(opened) = Opened::at(&mut self.cursor, address, findings)? else {
            return Ok(Contents::default());
        };
        let listing = &opened.listing;
        let is_deep = address.as_str().strip_suffix('/') == Some(DEEP);
        let zone = if is_deep { Zone::Deep } else { Zone::Room };
        // What else lies at the top is the user's.
        let entries = if address.is_top() { &[] } else { listing.entries.as_slice() };
        for entry in entries {
            if !entry.belongs_in(zone, self.facts.dialect) && !entry.is_debris() {
                findings.push(Finding::entry(
                    address,
                    &entry.raw_name.to_string_lossy(),
                    Problem::Stray,
                ));
            } else if is_deep && entry.kind == EntryKind::Directory {
                self.deep.push(address.child(entry.name()));
            }
        }
        let directories = listing.entries.iter().filter(|entry| entry.kind == EntryKind::Directory);
        let subrooms = directories
            .filter_map(|entry| names::room_move(entry.name()))
            .filter(|step| !address.is_top() || top_rooms.contains(step));

        let (mut files, place) = (Vec::new(), Place::of(&self.facts.base, address));
        for (&syntax, buffer) in self.facts.dialect.syntaxes().iter().zip(&mut self.buffers) {
            if let Some(text) = opened.read_text(syntax.page_name(), buffer, findings)? {
                files.push(PageFile::new(syntax, text, place));
            }
        }
        Ok(Contents { files, subrooms: Some(subrooms.collect()) })
    }
}

/// What a failure to read says of the site. A failing disk says nothing, and stops the walk.
fn as_problem(error: io::Error, path: impl FnOnce() -> PathBuf) -> Result<Problem, Error> {
    if error.kind() == io::ErrorKind::NotFound {
        Ok(Problem::Missing)
    } else if look::is_beyond_reading(&error) {
        Ok(Problem::Unreadable(error.to_string()))
    } else {
        Err(error).doing_at("read", path)
    }
}

/// A directory whose files can be read, with findings for those that cannot.
pub(super) struct Opened<'a> {
    pub(super) root: &'a Root,
    pub(super) address: &'a Address,
    pub(super) listing: Listing<'a>,
}

impl<'a> Opened<'a> {
    /// The top's own mode is the user's choice, and is not a fault.
    pub(super) fn at(
        cursor: &'a mut Cursor<'_>,
        address: &'a Address,
        findings: &mut Vec<Finding>,
    ) -> Result<Option<Self>, Error> {
        let root = cursor.root();
        match cursor.list(address).and_then(|listing| Ok((listing.mode()?, listing))) {
            Ok((mode, listing)) => {
                if !address.is_top() && !store::is_servable_directory(mode) {
                    findings.push(Finding::directory(address.clone(), Problem::Mode(mode)));
                }
                Ok(Some(Self { root, address, listing }))
            }
            Err(error) => {
                let problem = as_problem(error, || root.path_of(address, ""))?;
                findings.push(Finding::directory(address.clone(), problem));
                Ok(None)
            }
        }
    }

    /// Reads a file into `buffer`, and lends it out if it is text with a last line feed.
    pub(super) fn read_text<'b>(
        &self,
        name: &str,
        buffer: &'b mut Vec<u8>,
        findings: &mut Vec<Finding>,
    ) -> Result<Option<&'b str>, Error> {
        match self.listing.read(name, buffer) {
            Ok(mode) if store::is_servable_file(mode) => {}
            Ok(mode) => findings.push(Finding::entry(self.address, name, Problem::Mode(mode))),
            Err(error) => {
                let problem = as_problem(error, || self.root.path_of(self.address, name))?;
                findings.push(Finding::entry(self.address, name, problem));
                return Ok(None);
            }
        }
        let text = std::str::from_utf8(buffer).ok().filter(|text| text.ends_with('\n'));
        if text.is_none() {
            findings.push(Finding::entry(self.address, name, Problem::Altered));
        }
        Ok(text)
    }
}
