//! Sees that what is to be uploaded is fit to replace a live site.

use std::collections::BTreeSet;
use std::path::Path;

use super::Remote;
use crate::page::names;
use crate::site::survey::OldSite;
use crate::site::{Error, Walker};
use crate::store::{Destination, Marker, Ownership, look};

/// Refuses a destination on this machine that contains the source, or lies inside it.
pub(super) fn check_is_apart(source: &Path, remote: &Remote) -> Result<(), Error> {
    let Some(destination) = remote.local_path() else { return Ok(()) };
    for (outer, inner) in [(source, destination), (destination, source)] {
        if look::resolve(inner)?.starts_with(look::resolve(outer)?) {
            return Err(Error::OutputsOverlap { outer: outer.to_owned(), inner: inner.to_owned() });
        }
    }
    Ok(())
}

pub(super) fn check_is_complete(directory: &Path, marker: &Marker) -> Result<(), Error> {
    for (name, owned) in &marker.owned {
        let path = directory.join(name);
        if let Ownership::Absent | Ownership::Foreign = Ownership::of(&path, Some(owned))? {
            return Err(Error::Incomplete(path));
        }
    }
    Ok(())
}

/// Walks whatever has changed since it was built. Of an archive's days only those that are `sent` matter.
pub(super) fn check_plays(
    source: &Destination<'_>,
    marker: &Marker,
    sent: &BTreeSet<String>,
) -> Result<(), Error> {
    let mut directories = vec![source.path.to_owned()];
    for day in marker.directories() {
        if names::day(day).is_some() && sent.contains(day) {
            directories.push(source.path.join(day));
        }
    }
    for directory in directories {
        if !is_as_built(&directory, source)? {
            let faults = Walker::new().check_directory(&directory)?.faults;
            if !faults.is_empty() {
                return Err(Error::Damaged(faults));
            }
        }
    }
    Ok(())
}

fn is_as_built(directory: &Path, source: &Destination<'_>) -> Result<bool, Error> {
    let Ok(marker) = Marker::load(directory)? else { return Ok(false) };
    for (name, owned) in &marker.owned {
        if Ownership::of(&directory.join(name), Some(owned))? != Ownership::Ours {
            return Ok(false);
        }
    }
    let Some(site) = OldSite::new(directory, &marker, source.progress) else { return Ok(true) };
    Ok(site.survey(site.tally()?).edited.is_empty())
}

/// The pages of a site, or of all the days of an archive.
pub(super) fn pages_in(directory: &Path, marker: &Marker) -> Result<u64, Error> {
    if let Some(facts) = marker.facts() {
        return Ok(facts.directories());
    }
    let mut pages = 0;
    for day in marker.directories() {
        if let Ok(day) = Marker::load(&directory.join(day))? {
            pages += day.facts().map_or(0, |facts| facts.directories() + 1);
        }
    }
    Ok(pages)
}
