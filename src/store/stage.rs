//! The private directory, inside the site's own, where a new site is written, and the swap of its
//! few top entries for the old ones.
//!
//! The renames are worked out from what is on disk alone, and the marker goes last. So a swap that
//! is cut short anywhere is completed by working them out again.

#[cfg(test)]
mod tests;

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::aside::Aside;
use super::write::create_directory;
use super::{
    Destination, Entry, EntryKind, Error, IoContext, MARKER, Marker, Ownership, PRIVATE_MODE,
    entries_in, look, remove,
};
use crate::progress::{Note, Phase, Progress};

const PREFIX: &str = ".warren-stage-";
const NEW: &str = "new";
const READY: &str = "ready";
const RETIRED: &str = "old";
/// Lists the old top directories that are to go aside. It is on disk so that a build which completes
/// this one's swap keeps them too.
const KEEP: &str = "keep";

pub(super) fn is_stage(entry: &Entry) -> bool {
    entry.kind == EntryKind::Directory && entry.name().starts_with(PREFIX)
}

#[derive(Debug)]
pub(crate) struct Stage<'a> {
    destination: &'a Destination<'a>,
    path: PathBuf,
}

impl<'a> Stage<'a> {
    pub(crate) fn create(destination: &'a Destination<'a>) -> Result<Self, Error> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).permissions(Permissions::from_mode(PRIVATE_MODE));
        let created = builder.tempdir_in(destination.path).doing("write in", destination.path)?;
        // The umask may have taken even the owner's own bits.
        fs::set_permissions(&created, Permissions::from_mode(PRIVATE_MODE))
            .and_then(|()| create_directory(&created.path().join(RETIRED), PRIVATE_MODE))
            .doing("write in", destination.path)?;
        // tempfile makes the path absolute, and messages should keep to the user's spelling.
        let path = destination.path.join(created.keep().file_name().unwrap_or_default());
        Ok(Self { destination, path })
    }

    /// The stages that earlier builds left.
    pub(super) fn left_in(destination: &'a Destination<'a>) -> Result<Vec<Self>, Error> {
        let mut stages = Vec::new();
        for entry in entries_in(destination.path)?.into_iter().filter(is_stage) {
            stages.push(Self { destination, path: destination.path.join(entry.raw_name) });
        }
        Ok(stages)
    }

    /// The directory to create and write in.
    pub(crate) fn workspace(&self) -> PathBuf {
        self.path.join(NEW)
    }

    pub(super) fn is_committed(&self) -> Result<bool, Error> {
        look::exists(&self.path.join(READY).join(MARKER))
    }

    /// Has the swap move these top directories aside, where it would have deleted them.
    pub(crate) fn keep(&self, names: &[String]) -> Result<(), Error> {
        if names.is_empty() {
            return Ok(());
        }
        let list = self.path.join(KEEP);
        fs::write(&list, names.join("\n")).doing("write", &list)
    }

    pub(crate) fn commit(&self) -> Result<(), Error> {
        fs::rename(self.workspace(), self.path.join(READY)).doing("publish", &self.workspace())
    }

    fn renames(&self, aside: &mut Aside<'_>) -> Result<Vec<Rename>, Error> {
        let list = self.path.join(KEEP);
        let keep = look::unless_absent(fs::read_to_string(&list))
            .doing("read", &list)?
            .unwrap_or_default();
        let keep: Vec<&str> = keep.lines().collect();
        plan(self.destination, &self.path.join(READY), &self.path.join(RETIRED), &keep, aside)
    }

    /// Swaps in a site that was just committed. If that fails, the commit is taken back.
    pub(crate) fn swap(&self, aside: &mut Aside<'_>) -> Result<(), Error> {
        let renames = self.renames(aside).map_err(Failure::RolledBack);
        match renames.and_then(|renames| run(&renames, self.destination.progress)) {
            Ok(()) => Ok(()),
            Err(Failure::Stuck(cause)) => Err(self.half_swapped(cause)),
            Err(Failure::RolledBack(cause)) => {
                match fs::rename(self.path.join(READY), self.workspace()) {
                    Ok(()) => Err(cause),
                    Err(_) => Err(self.half_swapped(cause)),
                }
            }
        }
    }

    /// Swaps the old site for nothing, and moves the top directories in `keep` aside. Pages leave
    /// before their rooms and the marker last, so what a kill leaves is still known to be Warren's.
    pub(crate) fn take_down(
        &self,
        old: &Marker,
        keep: &[String],
        aside: &mut Aside<'_>,
    ) -> Result<(), Error> {
        let (top, retired) = (self.destination.path, self.path.join(RETIRED));
        let mut renames = Vec::new();
        for name in old.files().chain(old.directories()) {
            let (path, is_kept) = (top.join(name), keep.iter().any(|kept| kept == name));
            let owner = Ownership::of(&path, old.owned.get(name))?;
            renames.extend(way_out(&path, owner, retired.join(name), is_kept, aside)?);
        }
        renames.push(Rename { from: top.join(MARKER), to: retired.join(MARKER), note: None });
        match run(&renames, self.destination.progress) {
            Ok(()) => Ok(()),
            Err(Failure::RolledBack(cause)) => Err(cause),
            Err(Failure::Stuck(cause)) => Err(self.half_swapped(cause)),
        }
    }

    fn half_swapped(&self, cause: Error) -> Error {
        Error::HalfSwapped { path: self.destination.path.to_owned(), source: Box::new(cause) }
    }

    /// Completes an earlier build's swap if it had begun, and clears up after it.
    pub(super) fn recover(self) -> Result<(), Error> {
        if self.is_committed()? {
            let renames =
                self.renames(&mut Aside::new(self.destination.path)).map_err(Failure::Stuck);
            if let Err(Failure::RolledBack(cause) | Failure::Stuck(cause)) =
                renames.and_then(|renames| run(&renames, self.destination.progress))
            {
                return Err(self.half_swapped(cause));
            }
            self.destination.progress.note(Note::SwapCompleted(self.destination.path.to_owned()));
        }
        self.clear(0);
        Ok(())
    }

    /// Removes the stage, unless a swap still needs it. What cannot be removed harms nothing, and the
    /// next build tries again.
    pub(crate) fn clear(self, directories: u64) {
        if self.try_to_clear(directories).is_err() {
            self.destination.progress.note(Note::StageLeft(self.path));
        }
    }

    fn try_to_clear(&self, directories: u64) -> Result<(), Error> {
        let progress = self.destination.progress;
        if self.is_committed()? {
            return Ok(());
        }
        progress.begin(Phase::Clearing, directories);
        for name in [NEW, READY, RETIRED] {
            let part = self.path.join(name);
            if look::is_directory(&part)? && !remove::directory_if_empty(&part)? {
                remove::empty(&part, progress)?;
                remove::directory_if_empty(&part)?;
            }
        }
        let list = self.path.join(KEEP);
        look::unless_absent(fs::remove_file(&list)).doing("remove", &list)?;
        if !remove::directory_if_empty(&self.path)? {
            // All that was Warren's is gone, so this was saved among the rooms during the build.
            Aside::new(self.destination.path).put(&self.path, progress)?;
        }
        Ok(())
    }
}

#[derive(Debug)]
struct Rename {
    from: PathBuf,
    to: PathBuf,
    /// What to tell the user, if it moves something of theirs.
    note: Option<Note>,
}

impl Rename {
    fn run(&self) -> Result<(), Error> {
        fs::rename(&self.from, &self.to).doing("move", &self.from)
    }
}

/// The renames that take the entries of `ready` into the destination, and those they replace into
/// `retired`, or aside if they are foreign or to be kept.
fn plan(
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
        // Our own marker is replaced in one step, so that the directory is never without one.
        if name != MARKER || old.is_none() {
            let owner = Ownership::of(&path, old.as_ref().and_then(|old| old.owned.get(name)))?;
            renames.extend(way_out(&path, owner, retired.join(name), keep.contains(&name), aside)?);
        }
        if arrives {
            renames.push(Rename { from: staged, to: path, note: None });
        }
    }
    Ok(renames)
}

/// The rename that takes an entry out of the top, if it is there.
fn way_out(
    path: &Path,
    owner: Ownership,
    retired: PathBuf,
    is_kept: bool,
    aside: &mut Aside<'_>,
) -> Result<Option<Rename>, Error> {
    let from = path.to_owned();
    let (to, note) = match owner {
        Ownership::Absent => return Ok(None),
        Ownership::Ours if is_kept => {
            (aside.place_for(path)?, Some(Note::RoomsKept(aside.directory()?)))
        }
        Ownership::Ours => (retired, None),
        Ownership::Edited | Ownership::Foreign => {
            let to = aside.place_for(path)?;
            (to.clone(), Some(Note::MovedAside { from: from.clone(), to }))
        }
    };
    Ok(Some(Rename { from, to, note }))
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
enum Failure {
    /// Every rename was undone.
    RolledBack(Error),
    /// It is half swapped, for the next build to complete.
    Stuck(Error),
}

fn run(renames: &[Rename], progress: &dyn Progress) -> Result<(), Failure> {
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
