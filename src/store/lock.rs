//! Keeps two builds out of one directory.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::FlockOperation;
use rustix::io::Errno;

use super::{Destination, Error, IoContext, Stage, look};
use crate::progress::{Note, Progress};

/// How filesystems say that they have no locks. NFS says `BADF` of what is not open for writing,
/// and a directory cannot be.
const NO_LOCKS: [Errno; 6] =
    [Errno::NOLCK, Errno::NOSYS, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::BADF];

/// Refuses destinations that overlap. All builds lock in one order, so no two wait for each other.
pub(crate) fn lock_order<'a>(
    destinations: &'a [Destination<'a>],
) -> Result<Vec<&'a Destination<'a>>, Error> {
    if let [only] = destinations {
        return Ok(vec![only]);
    }
    let mut places: Vec<(PathBuf, &Destination<'_>)> = Vec::new();
    for destination in destinations {
        places.push((look::resolve(destination.path)?, destination));
    }
    places.sort_by(|a, b| a.0.cmp(&b.0));
    for ((above, outer), (below, inner)) in places.iter().zip(places.iter().skip(1)) {
        if below.starts_with(above) {
            let (outer, inner) = (outer.path.to_owned(), inner.path.to_owned());
            return Err(Error::OutputsOverlap { outer, inner });
        }
    }
    Ok(places.into_iter().map(|(_, destination)| destination).collect())
}

/// Locks those that exist and are to be written, and finishes what earlier builds left in them.
pub(crate) fn lock_all(order: &[&Destination<'_>]) -> Result<Vec<DirectoryLock>, Error> {
    let mut locks = Vec::new();
    for destination in order {
        if !destination.policy.dry_run && destination.exists()? {
            locks.push(DirectoryLock::take(destination.path, destination.progress)?);
            for stage in Stage::left_in(destination)? {
                stage.recover()?;
            }
        }
    }
    Ok(locks)
}

/// The lock is on the directory itself: it needs no file, and ends with the process.
#[derive(Debug)]
pub(crate) struct DirectoryLock {
    _directory: File,
}

impl DirectoryLock {
    /// Waits its turn by polling, since a blocked call would not see a cancellation.
    fn take(path: &Path, progress: &dyn Progress) -> Result<Self, Error> {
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
