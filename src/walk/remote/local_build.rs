//! Compares a daemon's replies with the files of a build on this machine.

use std::path::{Path, PathBuf};

use super::reply::Reply;
use crate::address::Address;
use crate::error::IoContext;
use crate::page::{Base, Dialect, GOPHERMAP, Line, Place};
use crate::store::{Marker, look};
use crate::walk::Error;

#[derive(Debug)]
pub(super) struct LocalBuild {
    path: PathBuf,
    base: Base,
    dialect: Dialect,
}

impl LocalBuild {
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
        let place = Place::of(&self.base, address);
        let built = syntax.read(&file, place).lines;
        let Some(served) = reply.as_gophermap(built.len(), place) else { return Ok(false) };
        let served = GOPHERMAP.read(&served, place).lines;
        Ok(served.len() == built.len()
            && served.iter().zip(&built).all(|(a, b)| is_same_line(a, b)))
    }

    /// Daemons change line ends, and some add a last dot.
    pub(super) fn has_document(&self, name: &str, reply: &Reply) -> Result<bool, Error> {
        let Some(file) = self.read(name)? else { return Ok(false) };
        Ok(file.lines().eq(reply.text.lines().take_while(|&line| line != ".")))
    }

    fn read(&self, path: &str) -> Result<Option<String>, Error> {
        let path = self.path.join(path);
        let bytes = look::unless_absent(std::fs::read(&path)).doing("read", &path)?;
        Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }
}

/// Some daemons trim the end of a line of text.
fn is_same_line(served: &Line<'_>, built: &Line<'_>) -> bool {
    match (served.as_text(), built.as_text()) {
        (Some(served), Some(built)) => served.trim_end() == built.trim_end(),
        _ => served == built,
    }
}
