//! Keeps two builds out of one directory.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use rustix::fs::FlockOperation;
use rustix::io::Errno;

use super::{Doing, Error};
use crate::progress::{Note, Progress};

/// How filesystems say that they have no locks. NFS says `BADF` of what is not open for writing,
/// and a directory cannot be.
const NO_LOCKS: [Errno; 6] =
    [Errno::NOLCK, Errno::NOSYS, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::BADF];

/// The lock is on the directory itself: it needs no file, and ends with the process.
#[derive(Debug)]
pub(super) struct DirectoryLock {
    _directory: File,
}

impl DirectoryLock {
    /// Waits its turn by polling, since a blocked call would not see a cancellation.
    pub(super) fn take(path: &Path, progress: &dyn Progress) -> Result<Self, Error> {
        let directory = File::open(path).doing("open", path)?;
        let mut has_waited = false;
        loop {
            match rustix::fs::flock(&directory, FlockOperation::NonBlockingLockExclusive) {
                Err(Errno::WOULDBLOCK) => {}
                Err(error) if NO_LOCKS.contains(&error) => {
                    progress.note(Note::NoLock(path.to_owned()));
                    return Ok(Self { _directory: directory });
                }
                locked => {
                    return locked.doing("lock", path).map(|()| Self { _directory: directory });
                }
            }
            if !has_waited {
                progress.note(Note::Waiting(path.to_owned()));
                has_waited = true;
            }
            progress.go_on()?;
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}
