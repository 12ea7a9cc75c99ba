//! Whether a set of files fits on its filesystem.

use std::path::{Path, PathBuf};

use super::{Doing, Error, look};

/// What a set of files will take up.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Demand {
    pub(crate) blocks: u64,
    /// The files and directories to be written.
    pub(crate) entries: u64,
    /// Those that stay from an earlier build, which a quota counts too.
    pub(crate) entries_kept: u64,
}

/// What a filesystem has free. A figure is `None` where it keeps no count.
#[derive(Debug)]
pub(super) struct Space {
    path: PathBuf,
    pub(super) block_size: u64,
    free_blocks: Option<u64>,
    free_inodes: Option<u64>,
}

impl Space {
    /// The filesystem that `path` is on, or would be created on.
    pub(super) fn at(path: &Path) -> Result<Self, Error> {
        if path.as_os_str().is_empty() {
            return Err(Error::NotADirectory(path.to_owned()));
        }
        let existing = look::nearest_existing(path)?;
        if !look::leads_to_directory(existing)? {
            return Err(Error::NotADirectory(existing.to_owned()));
        }
        let found = rustix::fs::statvfs(existing).doing("measure the free space in", existing)?;
        Ok(Self {
            path: path.to_owned(),
            block_size: found.f_frsize.max(512),
            free_blocks: if found.f_blocks > 0 { Some(found.f_bavail) } else { None },
            free_inodes: if found.f_files > 0 { Some(found.f_favail) } else { None },
        })
    }

    pub(super) fn check(&self, blocks: u64, inodes: u64) -> Result<(), Error> {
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
