//! Swaps a staged site's few top entries for the old ones.
//!
//! The renames are worked out from what is on disk alone, and the marker goes last. So a swap that
//! is cut short anywhere is completed by working them out again.

use std::fs;
use std::path::{Path, PathBuf};

use super::aside::Aside;
use super::survey::Ownership;
use crate::site::error::Doing;
use crate::site::marker::{Marker, Owned};
use crate::site::names::MARKER;
use crate::site::{Error, Note, Progress};

#[derive(Debug)]
pub(super) struct Rename {
    from: PathBuf,
    to: PathBuf,
    foreign: bool,
}

impl Rename {
    pub(super) fn run(&self) -> Result<(), Error> {
        fs::rename(&self.from, &self.to).doing("move", &self.from)
    }
}

/// The renames that take the entries of `ready` into `site`, and those they replace into `retired`.
pub(super) fn plan(
    site: &Path,
    ready: &Path,
    retired: &Path,
    aside: &mut Aside<'_>,
) -> Result<Vec<Rename>, Error> {
    let new = Marker::load(ready).map_err(std::io::Error::other).doing("publish", ready)?;
    let old = Marker::load(site).ok().filter(|old| old.is_archive() == new.is_archive());
    let recorded = |name: &str| old.as_ref().and_then(|old| old.owned.get(name));

    // Rooms arrive before the pages that link to them, and old rooms leave after.
    let files = new
        .owned
        .iter()
        .filter(|(_, owned)| **owned != Owned::Directory)
        .map(|(name, _)| name.as_str());
    let arriving =
        new.directories().chain(files).chain([MARKER]).filter(|name| ready.join(name).exists());
    let leaving =
        old.iter().flat_map(|old| old.owned.keys()).filter(|name| !new.owned.contains_key(*name));
    let mut names: Vec<&str> = arriving.chain(leaving.map(String::as_str)).collect();
    names.sort_by_key(|&name| name == MARKER);

    let mut renames = Vec::new();
    for name in names {
        let path = site.join(name);
        match Ownership::of(&path, recorded(name))? {
            Ownership::Absent => {}
            // Our own marker is replaced in one step, so that the directory is never without one.
            _ if name == MARKER && old.is_some() => {}
            Ownership::Ours => {
                renames.push(Rename { from: path.clone(), to: retired.join(name), foreign: false });
            }
            Ownership::Edited | Ownership::Foreign => {
                renames.push(Rename {
                    from: path.clone(),
                    to: aside.place_for(&path)?,
                    foreign: true,
                });
            }
        }
        if ready.join(name).exists() {
            renames.push(Rename { from: ready.join(name), to: path, foreign: false });
        }
    }
    Ok(renames)
}

/// How a swap that failed left the site.
#[derive(Debug)]
pub(super) enum Failure {
    /// Every rename was undone.
    RolledBack(Error),
    /// It is half swapped, for the next build to complete.
    Stuck(Error),
}

pub(super) fn run(renames: Vec<Rename>, progress: &dyn Progress) -> Result<(), Failure> {
    for (done, rename) in renames.iter().enumerate() {
        if let Err(error) = rename.run() {
            let undone = renames[..done]
                .iter()
                .rev()
                .all(|rename| fs::rename(&rename.to, &rename.from).is_ok());
            return Err(if undone { Failure::RolledBack(error) } else { Failure::Stuck(error) });
        }
    }
    for Rename { from, to, .. } in renames.into_iter().filter(|rename| rename.foreign) {
        progress.note(Note::MovedAside { from, to });
    }
    Ok(())
}
