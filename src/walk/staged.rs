//! Feeds the walker from a site that has just been written, in a private directory.
//!
//! Listing each room would double the system calls, and is not needed: if the pages that the links
//! reach add up to the marker's digest, then nothing else was written.

use super::crawl::{Contents, Source};
use super::reading::PageFiles;
use super::{Error, Finding, Problem};
use crate::address::Address;
use crate::draw::Style;
use crate::page::Dialect;
use crate::store::{Cursor, Doing, Root, Sum, look};

pub(super) struct Staged<'a> {
    cursor: Cursor<'a>,
    dialect: Dialect,
    /// A page and its twin. They are kept between rooms, to save allocating them.
    files: [Vec<u8>; 2],
    /// Of all the pages that it has read.
    pub(super) sum: Sum,
}

impl<'a> Staged<'a> {
    pub(super) fn new(root: &'a Root, dialect: Dialect) -> Self {
        Self { cursor: root.cursor(), dialect, files: Default::default(), sum: Sum::default() }
    }
}

impl Source for Staged<'_> {
    fn room(
        &mut self,
        address: &Address,
        _: Style,
        findings: &mut Vec<Finding>,
    ) -> Result<Contents<'_>, Error> {
        let root = self.cursor.root();
        let mut texts = [None, None];
        for ((&syntax, file), text) in
            self.dialect.syntaxes().iter().zip(&mut self.files).zip(&mut texts)
        {
            let name = syntax.page_name();
            let read = look::unless_absent(self.cursor.read_back(address, name, file));
            match read.doing_at("read", || root.path_of(address, name))?.map(str::from_utf8) {
                None => findings.push(Finding::entry(address, name, Problem::Missing)),
                Some(Err(_)) => findings.push(Finding::entry(address, name, Problem::Altered)),
                Some(Ok(read)) => {
                    self.sum.add(address, name, read.as_bytes());
                    *text = Some((syntax, read));
                }
            }
        }
        Ok(Contents { files: PageFiles::of(texts), subrooms: None })
    }
}
