//! Looks through an old site for what Warren did not write, before any of it is replaced.

mod additions;
mod tally;
mod testimony;

use std::path::{Path, PathBuf};

use self::tally::{Depth, Tally};
use super::{Error, Progress, Walker};
use crate::address::Address;
use crate::page::SiteFacts;
use crate::page::names::Zone;
use crate::store::{Doing, MARKER, Marker, Ownership, Root, Scheme, Survey, look};
use crate::walk::marker::SiteScheme;

/// A site on disk, and what its marker says of it.
#[derive(Clone, Copy)]
pub(super) struct OldSite<'a> {
    pub(super) path: &'a Path,
    pub(super) marker: &'a Marker,
    pub(super) facts: &'a SiteFacts,
    pub(super) progress: &'a dyn Progress,
}

impl OldSite<'_> {
    /// Whether it has only Warren's names, and as many rooms as it should. No file is read.
    pub(super) fn has_nothing_more(self) -> Result<bool, Error> {
        let tally = Tally::of(self, Depth::Names, &[])?;
        Ok(tally.foreign.is_empty() && tally.directories == self.facts.directories())
    }

    /// Reads every page. Only if they do not add up to the marker's digest does it look closer.
    pub(super) fn survey(self) -> Result<Survey, Error> {
        let expected = self.facts.directories();
        let mut tally = Tally::of(self, Depth::Contents, &[])?;
        if tally.directories != expected || !tally.matches(self.marker) {
            let added = additions::find(self, tally.directories)?;
            if !added.is_empty() {
                tally = Tally::of(self, Depth::Contents, &added)?;
            }
        }
        let is_edited = match self.marker.digest {
            Some(_) => !tally.matches(self.marker),
            None => {
                tally.has_shut_page || tally.directories > expected || !self.suspects()?.is_empty()
            }
        };
        let mut survey =
            Survey { foreign: tally.foreign, directories: tally.directories, ..Survey::default() };
        if is_edited {
            survey.edited = self.marker.directories().map(str::to_owned).collect();
        }
        if tally.directories == expected {
            survey.addresses = Some(tally.addresses);
        }
        Ok(survey)
    }

    /// The entries at the top that Warren did not write, or that were edited since.
    pub(super) fn foreign_at_the_top(self) -> Result<Vec<PathBuf>, Error> {
        let root = Root::open(self.path)?;
        let mut foreign = Vec::new();
        for entry in root.cursor().list(&Address::TOP).doing("read", self.path)?.entries {
            let (name, path) = (entry.name(), self.path.join(&entry.raw_name));
            if name != MARKER
                && !SiteScheme.is_debris_entry(&entry)
                && Ownership::of(&path, self.marker.owned.get(name))? != Ownership::Ours
            {
                foreign.push(path);
            }
        }
        Ok(foreign)
    }

    /// The rooms whose pages the walker can tell were changed. Even the top's counts: if all the
    /// others were given a new title, it is the odd one out.
    fn suspects(self) -> Result<Vec<Address>, Error> {
        Ok(Walker::new().check_directory(self.path)?.suspects)
    }

    /// Its own top directories that are still there.
    fn tops(self) -> Result<Vec<(Address, Zone)>, Error> {
        let mut tops = Vec::new();
        for name in self.marker.directories() {
            if let Some(zone) = Zone::Top.enter(name)
                && look::is_directory(&self.path.join(name))?
            {
                tops.push((Address::TOP.child(name), zone));
            }
        }
        Ok(tops)
    }
}
