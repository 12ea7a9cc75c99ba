//! Where a page lies: on which server, under which base, in which build and in which level.

use std::fmt;
use std::str::FromStr;

use crate::address::Address;

/// Where a page lies, which decides how its links and lines are spelled.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) base: &'a Base,
    pub(crate) address: &'a Address,
    pub(crate) server: Option<&'a Server>,
    pub(crate) whole: Option<&'a Whole>,
}

impl<'a> Place<'a> {
    /// All that a reader needs, since a page tells it of any server.
    pub(crate) fn of(base: &'a Base, address: &'a Address) -> Self {
        Self { base, address, server: None, whole: None }
    }
}

/// What a page is a part of.
#[derive(Debug)]
pub(crate) enum Whole {
    Site(BuildId),
    /// Its days begin at midnight in the zone of this name.
    Archive {
        zone: String,
    },
}

/// Tells a site from another that had the same address. A browser may have pages of both, and a
/// player's game in either.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct BuildId(pub(crate) u32);

/// The server that Gopher links name, where the daemon does not fill it in. A port cannot be given
/// alone: gophernicus takes an empty host field for an empty host.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Server {
    pub(crate) host: String,
    pub(crate) port: Option<u16>,
}

/// The selector that a site is served at. It begins and ends with a slash.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Base(String);

impl Base {
    pub(crate) fn new(selector: &str) -> Self {
        Self(format!("{}/", selector.trim_end_matches('/')))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Where the archive at this base serves a day.
    pub(crate) fn of_day(&self, day: impl fmt::Display) -> Self {
        Self(format!("{}{day}/", self.0))
    }
}

impl FromStr for Base {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if !text.starts_with('/') || text.contains(char::is_control) {
            return Err(());
        }
        Ok(Self::new(text))
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A level's place among a site's, from 1. A site without levels is level 1 of 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LevelNumber {
    pub(crate) number: usize,
    pub(crate) of: usize,
}

impl LevelNumber {
    pub(crate) fn is_last(self) -> bool {
        self.number == self.of
    }
}
