//! The URL at which an archive is served. Its feed needs that, since a feed's links cannot be relative.

use std::fmt;
use std::str::FromStr;

use super::home::{self, HomeError};
use crate::gopher::{self, AddressError, Selector};
use crate::page::Dialect;
use crate::page::names::{FEED, Zone};
use crate::store;

const GOPHER: &str = "gopher://";

/// The `gopher`, `gemini`, `http` or `https` URL of a directory. It prints with a last slash.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ArchiveUrl(String);

/// Why text is not an [`ArchiveUrl`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveUrlError {
    /// It has another scheme or no host, or is too long.
    #[error(transparent)]
    NotAUrl(#[from] HomeError),
    /// It is not that of a Gopher menu.
    #[error(transparent)]
    Gopher(#[from] AddressError),
    /// It names a file, or has a query or a fragment.
    #[error("write the URL of the archive's directory, with no file's name, ? or # after it")]
    NotADirectory,
    /// It has a user, and perhaps a password.
    #[error("the feed is public, so leave out the user and the @ before the host")]
    User,
}

impl ArchiveUrl {
    /// Over Gopher the URL has the item's type, and a feed is text.
    pub(super) fn of_feed(&self) -> String {
        match self.0.strip_prefix(GOPHER) {
            Some(rest) => format!("{GOPHER}{}{FEED}", rest.replacen("/1/", "/0/", 1)),
            None => format!("{self}{FEED}"),
        }
    }

    /// Whether an archive with this dialect and base could be served there.
    pub(super) fn fits(&self, dialect: Dialect, base: &Selector) -> bool {
        match dialect {
            Dialect::Gophermap | Dialect::Gph | Dialect::Both => {
                self.0.parse::<gopher::Url>().is_ok_and(|url| url.selector == base.to_directory())
            }
            Dialect::Gemini => self.0.starts_with("gemini"),
            Dialect::Html => self.0.starts_with("http"),
        }
    }
}

impl FromStr for ArchiveUrl {
    type Err = ArchiveUrlError;

    fn from_str(text: &str) -> Result<Self, ArchiveUrlError> {
        let mut url = home::url(text)?;
        let last_name = url.rsplit('/').next().unwrap_or_default();
        if url.contains(['?', '#']) || store::could_write(Zone::Top, last_name) {
            return Err(ArchiveUrlError::NotADirectory);
        }
        if url.split('/').nth(2).is_some_and(|server| server.contains('@')) {
            return Err(ArchiveUrlError::User);
        }
        if url.starts_with(GOPHER) {
            url = home::url(&url.parse::<gopher::Url>()?.to_string())?;
        }
        // The record is read by this parser too, so the slash counts towards the limit.
        Ok(Self(home::url(&format!("{}/", url.trim_end_matches('/')))?))
    }
}

impl fmt::Display for ArchiveUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
