//! Whether a site fits: in its budget of files, and on its filesystem.

use std::path::{Path, PathBuf};

use crate::site::error::Doing;
use crate::site::{Error, Options};

pub(in crate::site) fn check_budget(needed: u64, options: &Options) -> Result<(), Error> {
    match options.max_files {
        Some(budget) if needed > budget => Err(Error::OverBudget { needed, budget }),
        _ => Ok(()),
    }
}

/// What a filesystem has free. A figure is `None` where it keeps no count.
#[derive(Debug)]
pub(in crate::site) struct Space {
    path: PathBuf,
    pub(in crate::site) block_size: u64,
    free_blocks: Option<u64>,
    free_inodes: Option<u64>,
}

impl Space {
    /// The filesystem that `path` is on, or would be created on.
    pub(in crate::site) fn at(path: &Path) -> Result<Self, Error> {
        let existing = path
            .ancestors()
            .find(|above| above.symlink_metadata().is_ok())
            .unwrap_or(Path::new("."));
        if path.as_os_str().is_empty() || !existing.is_dir() {
            return Err(Error::NotADirectory(
                if existing.is_dir() { path } else { existing }.to_owned(),
            ));
        }
        let found = rustix::fs::statvfs(existing).doing("measure the free space in", existing)?;
        Ok(Self {
            path: path.to_owned(),
            block_size: found.f_frsize.max(512),
            free_blocks: (found.f_blocks > 0).then_some(found.f_bavail),
            free_inodes: (found.f_files > 0).then_some(found.f_favail),
        })
    }

    pub(in crate::site) fn check(&self, blocks: u64, inodes: u64) -> Result<(), Error> {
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
        let refusal = |blocks, inodes| space.check(blocks, inodes).unwrap_err().to_string();
        assert!(refusal(11, 20).contains("45056 bytes, and the filesystem of out has 40960 free"));
        assert!(refusal(10, 21).contains("21 inodes, and the filesystem of out has 20 free"));
    }
}
