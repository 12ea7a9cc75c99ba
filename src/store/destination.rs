//! The directory that a build is given: making it, opening it to daemons, and whether the files fit.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::StatVfs;

use super::{DIRECTORY_MODE, Error, IoContext, is_servable_directory, look, write};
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

    pub(crate) fn check_space(&self, demand: Demand) -> Result<(), Error> {
        Space::at(self.path)?.check(demand.blocks, demand.entries)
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

/// Refuses more files and directories than a budget allows.
pub(crate) fn check_budget(needed: u64, budget: Option<u64>) -> Result<(), Error> {
    match budget {
        Some(budget) if needed > budget => Err(Error::OverBudget { needed, budget }),
        _ => Ok(()),
    }
}

/// What a set of files will take up.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Demand {
    pub(crate) blocks: u64,
    /// The files and directories to be written.
    pub(crate) entries: u64,
    /// Those that stay from an earlier build, which a quota counts too.
    pub(crate) entries_kept: u64,
}

/// ZFS and NFS give 128 KiB or 1 MiB as their block, which is the most that they move at once. A
/// small file takes no more room there than elsewhere.
const LARGEST_BLOCK: u64 = 4096;

/// What a filesystem has free. A figure is `None` where it keeps no count.
#[derive(Debug)]
struct Space {
    path: PathBuf,
    block_size: u64,
    free_blocks: Option<u64>,
    free_inodes: Option<u64>,
}

impl Space {
    /// The filesystem that `path` is on, or would be created on.
    fn at(path: &Path) -> Result<Self, Error> {
        if path.as_os_str().is_empty() {
            return Err(Error::NotADirectory(path.to_owned()));
        }
        let existing = look::nearest_existing(path)?;
        if !look::leads_to_directory(existing)? {
            return Err(Error::NotADirectory(existing.to_owned()));
        }
        let found = rustix::fs::statvfs(existing).doing("measure the free space in", existing)?;
        Ok(Self::of(path, &found))
    }

    fn of(path: &Path, found: &StatVfs) -> Self {
        let block_size = found.f_frsize.clamp(512, LARGEST_BLOCK);
        let free_bytes = found.f_bavail.saturating_mul(found.f_frsize.max(512));
        Self {
            path: path.to_owned(),
            block_size,
            free_blocks: if found.f_blocks > 0 { Some(free_bytes / block_size) } else { None },
            free_inodes: if found.f_files > 0 { Some(found.f_favail) } else { None },
        }
    }

    fn check(&self, blocks: u64, inodes: u64) -> Result<(), Error> {
        let demands = [
            ("bytes", self.block_size, blocks, self.free_blocks),
            ("inodes", 1, inodes, self.free_inodes),
        ];
        for (unit, scale, needed, free) in demands {
            if let Some(free) = free.filter(|&free| free < needed) {
                return Err(Error::NoSpace {
                    path: self.path.clone(),
                    needed: needed * scale,
                    free: free * scale,
                    unit,
                });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filesystem_with_huge_blocks_is_charged_as_any_other() {
        const FREE: u64 = 100 << 20;
        for unit in [4096, 128 << 10, 1 << 20] {
            let mut found = rustix::fs::statvfs(".").unwrap();
            (found.f_frsize, found.f_blocks, found.f_bavail) = (unit, u64::MAX, FREE / unit);
            let space = Space::of(Path::new("out"), &found);
            assert_eq!(space.block_size, 4096);
            assert!(space.check(FREE / 4096, 0).is_ok());
            let refusal = space.check(FREE / 4096 + 1, 0);
            assert!(matches!(refusal, Err(Error::NoSpace { free: FREE, .. })), "{refusal:?}");
        }
    }

    #[test]
    fn a_shortage_is_refused_with_its_figures() {
        let space = Space {
            path: "out".into(),
            block_size: 4096,
            free_blocks: Some(10),
            free_inodes: Some(20),
        };
        assert!(space.check(10, 20).is_ok());
        assert!(matches!(
            space.check(11, 20),
            Err(Error::NoSpace { needed: 45056, free: 40960, unit: "bytes", .. })
        ));
        assert!(matches!(
            space.check(10, 21),
            Err(Error::NoSpace { needed: 21, free: 20, unit: "inodes", .. })
        ));
    }
}
