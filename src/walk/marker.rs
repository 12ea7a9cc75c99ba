//! Reads a directory's marker, and knows which names in the directory can be Warren's.

use std::path::Path;

use crate::page::names::{self, Zone};
use crate::page::{Dialect, Subject, Unreadable};
use crate::store::{self, Entry, EntryKind, Error, Found, MARKER, Marker, Scheme, look};

#[derive(Debug, thiserror::Error)]
pub(crate) enum NoMarker {
    #[error("it has no {MARKER} marker; `warren build` makes one")]
    Missing,
    #[error("its {MARKER} marker cannot be used: {0}")]
    Damaged(&'static str),
    #[error("its {MARKER} marker cannot be used: {0}")]
    Unreadable(#[from] Unreadable),
}

impl NoMarker {
    pub(crate) fn at(&self, path: &Path) -> super::Error {
        super::Error::NotASite { path: path.to_owned(), reason: self.to_string() }
    }
}

/// The outer error is the filesystem's, and says nothing of whether there is a marker.
pub(crate) fn load(directory: &Path) -> Result<Result<(Marker, Subject), NoMarker>, Error> {
    Ok(match Marker::load(directory)? {
        Found::Nothing => Err(NoMarker::Missing),
        Found::Damaged(reason) => Err(NoMarker::Damaged(reason)),
        Found::Marker(marker) if !SiteScheme.could_write(&marker) => {
            Err(Unreadable::Field("owns").into())
        }
        Found::Marker(marker) => match Subject::read(marker.lines()) {
            Ok(subject) => Ok((marker, subject)),
            Err(unreadable) => Err(unreadable.into()),
        },
    })
}

/// The marker of a directory that the user says is a site or an archive.
pub(crate) fn require(directory: &Path) -> Result<(Marker, Subject), super::Error> {
    if !look::leads_to_directory(directory)? {
        return Err(super::Error::NoSite(directory.to_owned()));
    }
    load(directory)?.map_err(|why| why.at(directory))
}

/// Whether Warren writes such an entry in such a directory, or it is debris.
pub(crate) fn belongs_in(entry: &Entry, zone: Zone, dialect: Dialect) -> bool {
    match entry.kind {
        EntryKind::Directory => zone.enter(entry.name()).is_some(),
        EntryKind::File if zone.has_file(entry.name(), dialect) => true,
        _ => names::is_debris(entry.name()),
    }
}

/// The names and markers of sites and archives, in any dialect.
#[derive(Debug)]
pub(crate) struct SiteScheme;

impl Scheme for SiteScheme {
    fn top(&self) -> &'static dyn store::Naming {
        &Zone::Top
    }

    fn is_debris(&self, name: &str) -> bool {
        names::is_debris(name)
    }

    fn can_read(&self, marker: &Marker) -> bool {
        Subject::read(marker.lines()).is_ok()
    }
}

impl store::Naming for Zone {
    fn enter(&self, name: &str) -> Option<&'static dyn store::Naming> {
        Some(match Zone::enter(*self, name)? {
            Self::Top => &Self::Top,
            Self::Deep => &Self::Deep,
            Self::Room => &Self::Room,
        })
    }

    fn has_file(&self, name: &str) -> bool {
        (*self == Self::Top && name == MARKER)
            || Dialect::ALL.iter().any(|&dialect| Zone::has_file(*self, name, dialect))
    }
}
