//! The private directory, inside the site's own, where a new site is written and the old one dies.
//!
//! A site is written in `new`. Renaming that to `ready` commits the build: from then on any build
//! completes the swap, and before then any build throws the stage away.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::aside::Aside;
use super::swap::{self, Failure, Rename};
use super::{Entry, EntryKind, create_directory, is_real_directory, remove};
use crate::site::error::Doing;
use crate::site::names::MARKER;
use crate::site::{Error, Note, Phase, Progress};

const PREFIX: &str = ".warren-stage-";
const NEW: &str = "new";
const READY: &str = "ready";
const RETIRED: &str = "old";

#[derive(Debug)]
pub(super) struct Stage<'a> {
    site: &'a Path,
    path: PathBuf,
    progress: &'a dyn Progress,
}

impl<'a> Stage<'a> {
    pub(super) fn create(site: &'a Path, progress: &'a dyn Progress) -> Result<Self, Error> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).permissions(Permissions::from_mode(0o700));
        let created = builder.tempdir_in(site).doing("write in", site)?;
        for name in [NEW, RETIRED] {
            create_directory(&created.path().join(name))?;
        }
        // tempfile makes the path absolute, and messages should keep to the user's spelling.
        let path = site.join(created.keep().file_name().unwrap_or_default());
        Ok(Self { site, path, progress })
    }

    /// The stage that an earlier build left as this entry, if it is one.
    pub(super) fn left_as(
        entry: &Entry,
        site: &'a Path,
        progress: &'a dyn Progress,
    ) -> Option<Self> {
        let is_stage = entry.kind == EntryKind::Directory && entry.name().starts_with(PREFIX);
        is_stage.then(|| Self { site, path: site.join(&entry.raw_name), progress })
    }

    /// The empty directory to write in.
    pub(super) fn workspace(&self) -> PathBuf {
        self.path.join(NEW)
    }

    pub(super) fn is_committed(&self) -> bool {
        self.path.join(READY).join(MARKER).exists()
    }

    pub(super) fn commit(&self) -> Result<(), Error> {
        fs::rename(self.workspace(), self.path.join(READY)).doing("publish", &self.workspace())
    }

    fn renames(&self, aside: &mut Aside<'_>) -> Result<Vec<Rename>, Error> {
        swap::plan(self.site, &self.path.join(READY), &self.path.join(RETIRED), aside)
    }

    /// Swaps in a site that was just committed. If that fails, the commit is taken back.
    pub(super) fn swap(&self, aside: &mut Aside<'_>) -> Result<(), Error> {
        let renames = self.renames(aside).map_err(Failure::RolledBack);
        match renames.and_then(|renames| swap::run(renames, self.progress)) {
            Ok(()) => Ok(()),
            Err(Failure::Stuck(error)) => Err(error),
            Err(Failure::RolledBack(error)) => {
                fs::rename(self.path.join(READY), self.workspace()).ok();
                Err(error)
            }
        }
    }

    /// Completes an earlier build's swap if it had begun, and clears up after it.
    pub(super) fn recover(self) -> Result<(), Error> {
        if self.is_committed() {
            let renames = self.renames(&mut Aside::new(self.site))?;
            swap::run(renames, self.progress)
                .map_err(|(Failure::RolledBack(error) | Failure::Stuck(error))| error)?;
            self.progress.note(Note::SwapCompleted(self.site.to_owned()));
        }
        self.clear(0);
        Ok(())
    }

    /// Removes the stage, unless a swap still needs it. Anything foreign in it is moved aside.
    pub(super) fn clear(self, pages: u64) {
        if self.is_committed() {
            return;
        }
        self.progress.begin(Phase::Clearing, pages);
        let mut emptied = true;
        for part in [NEW, READY, RETIRED].map(|name| self.path.join(name)) {
            if is_real_directory(&part) && fs::remove_dir(&part).is_err() {
                emptied &= remove::empty(&part, self.progress).is_ok();
                fs::remove_dir(part).ok();
            }
        }
        let gone = fs::remove_dir(&self.path).is_ok()
            || (emptied && Aside::new(self.site).put(&self.path, self.progress).is_ok());
        if !gone {
            self.progress.note(Note::StageLeft(self.path));
        }
    }
}

#[cfg(test)]
mod tests;
