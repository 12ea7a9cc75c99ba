//! Where the benchmark writes.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::Result;

/// Nothing is deleted until a section ends: ext4 is slow to reuse inodes that were just freed.
pub(crate) struct Scratch {
    directory: TempDir,
    used: u32,
}

impl Scratch {
    /// In memory, since a disk adds its own noise.
    pub(crate) fn new() -> Result<Self> {
        Ok(Self { directory: TempDir::new_in("/dev/shm")?, used: 0 })
    }

    /// On the disk that cargo builds on.
    pub(crate) fn on_disk() -> Result<Self> {
        Ok(Self { directory: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?, used: 0 })
    }

    pub(crate) fn path(&self) -> &Path {
        self.directory.path()
    }

    /// A new path, once the last run's writes are on disk.
    pub(crate) fn fresh(&mut self) -> PathBuf {
        rustix::fs::sync();
        self.used += 1;
        self.path().join(self.used.to_string())
    }
}
