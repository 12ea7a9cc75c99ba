//! Swaps a staged site's few top entries for the old ones.
//!
//! The renames are worked out from what is on disk alone, and the marker goes last. So a swap that
//! is cut short anywhere is completed by working them out again.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::aside::Aside;
use super::{Destination, Doing, Error, MARKER, Marker, Ownership, look};
use crate::progress::{Note, Progress};

#[derive(Debug)]
pub(super) struct Rename {
    from: PathBuf,
    to: PathBuf,
    /// What to tell the user, if it moves something of theirs.
    note: Option<Note>,
}

impl Rename {
    pub(super) fn run(&self) -> Result<(), Error> {
        fs::rename(&self.from, &self.to).doing("move", &self.from)
    }
}

/// The renames that take the entries of `ready` into the destination, and those they replace into
/// `retired`, or aside if they are foreign or to be kept.
pub(super) fn plan(
    destination: &Destination<'_>,
    ready: &Path,
    retired: &Path,
    keep: &[&str],
    aside: &mut Aside<'_>,
) -> Result<Vec<Rename>, Error> {
    let Ok(new) = Marker::load(ready)? else {
        return Err(io::Error::other("its marker cannot be used")).doing("publish", ready);
    };
    let old = Marker::load(destination.path)?.ok().filter(|old| old.is_of_same_kind(&new));

    let mut renames = Vec::new();
    for name in names_in_order(old.as_ref(), &new) {
        let (path, staged) = (destination.path.join(name), ready.join(name));
        let arrives = look::exists(&staged)?;
        if !arrives && new.owned.contains_key(name) {
            // It is in place already: an earlier run put it there, or it is one that stays.
            continue;
        }
        match Ownership::of(&path, old.as_ref().and_then(|old| old.owned.get(name)))? {
            Ownership::Absent => {}
            // Our own marker is replaced in one step, so that the directory is never without one.
            _ if name == MARKER && old.is_some() => {}
            Ownership::Ours if keep.contains(&name) => {
                let note = Some(Note::RoomsKept(aside.directory()?));
                renames.push(Rename { from: path.clone(), to: aside.place_for(&path)?, note });
            }
            Ownership::Ours => {
                renames.push(Rename { from: path.clone(), to: retired.join(name), note: None });
            }
            Ownership::Edited | Ownership::Foreign => {
                let to = aside.place_for(&path)?;
                let note = Some(Note::MovedAside { from: path.clone(), to: to.clone() });
                renames.push(Rename { from: path.clone(), to, note });
            }
        }
        if arrives {
            renames.push(Rename { from: staged, to: path, note: None });
        }
    }
    Ok(renames)
}

/// Rooms arrive before the pages that link to them, old rooms leave after, and the marker is last.
fn names_in_order<'a>(old: Option<&'a Marker>, new: &'a Marker) -> Vec<&'a str> {
    let mut names: Vec<&str> = new.directories().collect();
    names.extend(new.files());
    for name in old.into_iter().flat_map(|old| old.owned.keys()) {
        if !new.owned.contains_key(name) {
            names.push(name);
        }
    }
    names.push(MARKER);
    names
}

/// How a swap that failed left the site.
#[derive(Debug)]
pub(super) enum Failure {
    /// Every rename was undone.
    RolledBack(Error),
    /// It is half swapped, for the next build to complete.
    Stuck(Error),
}

pub(super) fn run(renames: &[Rename], progress: &dyn Progress) -> Result<(), Failure> {
    for (done, rename) in renames.iter().enumerate() {
        if let Err(error) = rename.run() {
            return Err(undo(&renames[..done], error, progress));
        }
    }
    tell(renames, progress);
    Ok(())
}

fn undo(mut done: &[Rename], error: Error, progress: &dyn Progress) -> Failure {
    while let [earlier @ .., last] = done {
        if fs::rename(&last.to, &last.from).is_err() {
            tell(done, progress);
            return Failure::Stuck(error);
        }
        done = earlier;
    }
    Failure::RolledBack(error)
}

fn tell(done: &[Rename], progress: &dyn Progress) {
    let mut told = Vec::new();
    for note in done.iter().filter_map(|rename| rename.note.as_ref()) {
        if !told.contains(&note) {
            progress.note(note.clone());
            told.push(note);
        }
    }
}
