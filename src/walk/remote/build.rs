//! The directory that an upload is held against.

use std::path::{Path, PathBuf};

use super::Reply;
use crate::address::Address;
use crate::draw::Style;
use crate::error::{Doing, Error};
use crate::page::{Base, Dialect, GOPHERMAP, Place};
use crate::store::{Marker, look};

#[derive(Debug)]
pub(super) struct Build {
    path: PathBuf,
    base: Base,
    dialect: Dialect,
}

impl Build {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let marker = Marker::require(path)?;
        Ok(Self { path: path.to_owned(), base: marker.base().clone(), dialect: marker.dialect() })
    }

    pub(super) fn of_day(&self, day: &str) -> Self {
        Self { path: self.path.join(day), base: self.base.clone(), dialect: self.dialect }
    }

    /// Whether the reply has the text and the links of the page at this address. Their host and
    /// port are the daemon's business.
    pub(super) fn has_page(&self, address: &Address, reply: &Reply) -> Result<bool, Error> {
        let syntax = self.dialect.first_syntax();
        let Some(file) = self.read(&[address.as_str(), syntax.page_name()].concat())? else {
            return Ok(false);
        };
        let place = Place { base: &self.base, address, server: None, style: Style::Classic };
        let built = syntax.read(&file, place).lines;
        let Some(items) = reply.items(built.len()) else { return Ok(false) };
        let mut served = String::new();
        GOPHERMAP.write(&items, place, &mut served);
        Ok(GOPHERMAP.read(&served, place).lines == built)
    }

    /// Daemons change line ends, and some add a last dot.
    pub(super) fn has_document(&self, name: &str, reply: &Reply) -> Result<bool, Error> {
        let Some(file) = self.read(name)? else { return Ok(false) };
        Ok(file.lines().eq(reply.text().lines().take_while(|&line| line != ".")))
    }

    fn read(&self, path: &str) -> Result<Option<String>, Error> {
        let path = self.path.join(path);
        let bytes = look::unless_absent(std::fs::read(&path)).doing("read", &path)?;
        Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }
}
