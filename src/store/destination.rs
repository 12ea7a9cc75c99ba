//! The directory that a build is given.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};

use super::space::Space;
use super::{
    DIRECTORY_MODE, Demand, Doing, Entry, Error, Root, Scheme, aside, is_servable_directory, look,
    stage, write,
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
    pub(super) path: &'a Path,
    pub(super) policy: Policy,
    pub(super) scheme: &'a dyn Scheme,
    pub(super) progress: &'a dyn Progress,
    block_size: u64,
}

impl<'a> Destination<'a> {
    pub(crate) fn new(
        path: &'a Path,
        policy: Policy,
        scheme: &'a dyn Scheme,
        progress: &'a dyn Progress,
    ) -> Result<Self, Error> {
        Ok(Self { path, policy, scheme, progress, block_size: Space::at(path)?.block_size })
    }

    pub(crate) fn block_size(&self) -> u64 {
        self.block_size
    }

    pub(super) fn exists(&self) -> Result<bool, Error> {
        look::exists(self.path)
    }

    /// Where it is or would be, with no symlink, `.` or `..` on the way.
    pub(super) fn real_path(&self) -> Result<PathBuf, Error> {
        let mut real = std::env::current_dir().doing("look at", Path::new("."))?;
        for component in self.path.components() {
            if component == Component::ParentDir {
                real.pop();
                continue;
            }
            real.push(component);
            if let Some(resolved) =
                look::unless_absent(real.canonicalize()).doing("look at", &real)?
            {
                real = resolved;
            }
        }
        Ok(real)
    }

    /// Creates the directory, and those above it that are missing.
    pub(super) fn create(&self) -> Result<(), Error> {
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

    pub(super) fn check_budget(&self, demand: Demand) -> Result<(), Error> {
        let needed = demand.entries + demand.entries_kept;
        match self.policy.max_entries {
            Some(budget) if needed > budget => Err(Error::OverBudget { needed, budget }),
            _ => Ok(()),
        }
    }

    pub(super) fn check_space(&self, demand: Demand) -> Result<(), Error> {
        Space::at(self.path)?.check(demand.blocks, demand.entries)
    }

    pub(super) fn entries(&self) -> Result<Vec<Entry>, Error> {
        if !self.exists()? {
            return Ok(Vec::new());
        }
        Ok(Root::open(self.path)?.cursor().list(&Address::TOP).doing("read", self.path)?.entries)
    }

    /// What an empty directory may hold all the same: debris, what earlier builds left, git's
    /// placeholders, and the `lost+found` of a mount point.
    pub(super) fn is_litter(&self, entry: &Entry) -> bool {
        self.scheme.is_debris_entry(entry)
            || stage::is_stage(entry)
            || aside::is_aside(entry)
            || matches!(entry.name(), ".gitignore" | ".gitkeep" | "lost+found")
    }

    pub(super) fn is_bare(&self) -> Result<bool, Error> {
        Ok(self.entries()?.iter().all(|entry| self.is_litter(entry)))
    }

    /// Opening a directory that holds anything of the user's could expose it, so that is theirs to do.
    pub(super) fn open_to_daemons(&self, was_bare: bool) {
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
