//! The directory that a build is given.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use super::space::Space;
use super::{
    DIRECTORY_MODE, Demand, Doing, Entry, Error, FILE_MODE, MARKER, Marker, NoMarker, Obstacle,
    Ownership, Root, Stage, aside, is_servable_directory, look, stage, write,
};
use crate::address::Address;
use crate::progress::{Note, Progress};

/// What a build may do to its directory.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Policy {
    /// Make every check, but write nothing.
    pub(crate) dry_run: bool,
    /// Move aside what is in the way, where a build would otherwise be refused.
    pub(crate) force: bool,
    /// The most files and directories.
    pub(crate) max_entries: Option<u64>,
}

/// A directory to publish in, which need not exist yet.
#[derive(Debug)]
pub(crate) struct Destination<'a> {
    pub(crate) path: &'a Path,
    pub(crate) policy: Policy,
    pub(crate) progress: &'a dyn Progress,
    pub(crate) block_size: u64,
}

impl<'a> Destination<'a> {
    pub(crate) fn new(
        path: &'a Path,
        policy: Policy,
        progress: &'a dyn Progress,
    ) -> Result<Self, Error> {
        Ok(Self { path, policy, progress, block_size: Space::at(path)?.block_size })
    }

    pub(crate) fn exists(&self) -> Result<bool, Error> {
        look::exists(self.path)
    }

    /// Creates the directory, and those above it that are missing.
    pub(crate) fn create(&self) -> Result<(), Error> {
        let existing = look::nearest_existing(self.path)?;
        let is_missing = |above: &&Path| *above != existing && !above.as_os_str().is_empty();
        let missing: Vec<&Path> = self.path.ancestors().take_while(is_missing).collect();
        for directory in missing.into_iter().rev() {
            match write::create_directory(directory, DIRECTORY_MODE) {
                // Another build may be making it too.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => created.doing("create", directory)?,
            }
        }
        Ok(())
    }

    pub(crate) fn check_budget(&self, demand: Demand) -> Result<(), Error> {
        let needed = demand.entries + demand.entries_kept;
        match self.policy.max_entries {
            Some(budget) if needed > budget => Err(Error::OverBudget { needed, budget }),
            _ => Ok(()),
        }
    }

    pub(crate) fn check_space(&self, demand: Demand) -> Result<(), Error> {
        Space::at(self.path)?.check(demand.blocks, demand.entries)
    }

    /// The marker of what `new` would replace, if the directory has one of its kind, and all that is
    /// in the way at the top.
    pub(crate) fn inspect(&self, new: &Marker) -> Result<(Option<Marker>, Vec<Obstacle>), Error> {
        for stage in Stage::left_in(self)? {
            if stage.is_committed()? {
                // Only a dry run gets here, and half a swap tells nothing of who owns what.
                return Ok((None, Vec::new()));
            }
        }
        let mut obstacles = Vec::new();
        match Marker::load(self.path)? {
            Ok(old) if old.is_of_same_kind(new) => {
                for name in old.owned.keys().chain(new.owned.keys()) {
                    let path = self.path.join(name);
                    match Ownership::of(&path, old.owned.get(name))? {
                        Ownership::Absent | Ownership::Ours => {}
                        Ownership::Edited => obstacles.push(Obstacle::Edited(path)),
                        Ownership::Foreign => obstacles.push(Obstacle::Foreign(path)),
                    }
                }
                return Ok((Some(old), obstacles));
            }
            Ok(_) => obstacles.push(Obstacle::OtherKind(self.path.join(MARKER))),
            Err(NoMarker::Missing) => {
                for entry in self.entries()? {
                    if !entry.name().starts_with('.') && !is_litter(&entry) {
                        obstacles.push(Obstacle::Unmarked(self.path.join(entry.raw_name)));
                    }
                }
            }
            Err(_) => obstacles.push(Obstacle::Marker(self.path.join(MARKER))),
        }
        Ok((None, obstacles))
    }

    /// Whether the marker and each file that it owns are there, with the mode that Warren gives them.
    pub(crate) fn has_top_files(&self, marker: &Marker) -> Result<bool, Error> {
        for name in marker.files().chain([MARKER]) {
            if look::at(&self.path.join(name))?
                .is_none_or(|found| found.mode() & 0o777 != FILE_MODE)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn entries(&self) -> Result<Vec<Entry>, Error> {
        if !self.exists()? {
            return Ok(Vec::new());
        }
        Ok(Root::open(self.path)?.cursor().list(&Address::TOP).doing("read", self.path)?.entries)
    }

    pub(crate) fn is_bare(&self) -> Result<bool, Error> {
        Ok(self.entries()?.iter().all(is_litter))
    }

    /// Opening a directory that holds anything of the user's could expose it, so that is theirs to do.
    pub(crate) fn open_to_daemons(&self, was_bare: bool) {
        // The site is in place by now, so a failure here is worth a warning and no more.
        if !matches!(self.try_to_open(was_bare), Ok(true)) {
            self.progress.note(Note::PrivateDirectory(self.path.to_owned()));
        }
    }

    /// Gives whether the directory is now servable.
    fn try_to_open(&self, was_bare: bool) -> io::Result<bool> {
        let mode = fs::metadata(self.path)?.mode();
        if is_servable_directory(mode) {
            return Ok(true);
        }
        // Bits are only ever added: a directory that others may write to stays so.
        let opened = mode | DIRECTORY_MODE;
        if !was_bare || !is_servable_directory(opened) {
            return Ok(false);
        }
        fs::set_permissions(self.path, Permissions::from_mode(opened & 0o7777))?;
        Ok(true)
    }
}

/// What an empty directory may hold all the same: debris, what earlier builds left, git's
/// placeholders, and the `lost+found` of a mount point.
fn is_litter(entry: &Entry) -> bool {
    entry.is_debris()
        || stage::is_stage(entry)
        || aside::is_aside(entry)
        || matches!(entry.name(), ".gitignore" | ".gitkeep" | "lost+found")
}
