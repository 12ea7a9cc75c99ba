//! The directory that a build is given: locking it, deciding whether it may be written, and
//! publishing into it.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::FlockOperation;
use rustix::io::Errno;

use super::aside::Aside;
use super::stage::Stage;
use super::survey::{Ownership, Survey};
use super::{DIRECTORY_MODE, Entry, Root, is_servable_directory, write};
use crate::site::error::Doing;
use crate::site::marker::{Marker, NoMarker, Subject};
use crate::site::names::{self, Address};
use crate::site::{Error, Note, Obstacle, Options, Progress};

/// A directory that no other build is using, with no earlier build left unfinished in it.
/// In a dry run it is only looked at.
#[derive(Debug)]
pub(in crate::site) struct Output<'a> {
    path: &'a Path,
    options: &'a Options,
    progress: &'a dyn Progress,
    /// The lock is on the directory itself: it needs no file, and ends with the process.
    _lock: Option<File>,
}

/// What a build finds in its directory.
#[derive(Debug, Default)]
pub(in crate::site) struct Inspection {
    /// The old site has the new one's marker and nothing more, so it is worth comparing.
    pub(in crate::site) may_match: bool,
    /// What must be moved aside before the old rooms are removed.
    pub(in crate::site) among_rooms: Vec<PathBuf>,
    old_pages: u64,
}

impl<'a> Output<'a> {
    pub(in crate::site) fn open(
        path: &'a Path,
        options: &'a Options,
        progress: &'a dyn Progress,
    ) -> Result<Self, Error> {
        if options.dry_run {
            return Ok(Self { path, options, progress, _lock: None });
        }
        create_with_parents(path)?;
        let output = Self { path, options, progress, _lock: Some(lock(path, progress)?) };
        output.stages()?.into_iter().try_for_each(Stage::recover)?;
        Ok(output)
    }

    /// Refuses a directory where publishing `new` would replace something foreign, unless forced.
    pub(in crate::site) fn inspect(&self, new: &Marker) -> Result<Inspection, Error> {
        if self.stages()?.iter().any(Stage::is_committed) {
            // Only a dry run gets here, and half a swap tells nothing of who owns what.
            return Ok(Inspection::default());
        }
        let mut inspection = Inspection::default();
        let mut obstacles = Vec::new();
        match Marker::load(self.path) {
            Ok(old) if old.is_archive() == new.is_archive() => {
                for name in old.owned.keys().chain(new.owned.keys()) {
                    let path = self.path.join(name);
                    obstacles.extend(Ownership::of(&path, old.owned.get(name))?.obstacle(path));
                }
                inspection.may_match = old == *new;
                if let Subject::Site(facts) = &old.subject {
                    let survey = Survey::of(self.path, &old, facts, self.progress)?;
                    inspection.may_match &= survey.directories == facts.directories();
                    inspection.among_rooms = survey.foreign;
                    inspection.old_pages = survey.directories;
                }
                obstacles.extend(inspection.among_rooms.iter().cloned().map(Obstacle::Foreign));
            }
            Err(NoMarker::Missing) => {
                let visible = self
                    .entries()?
                    .into_iter()
                    .filter(|entry| !entry.name().starts_with('.') && !is_litter(entry));
                obstacles.extend(
                    visible.map(|entry| Obstacle::Unmarked(self.path.join(entry.raw_name))),
                );
            }
            Ok(_) => obstacles.push(Obstacle::OtherKind(self.path.join(names::MARKER))),
            Err(_) => obstacles.push(Obstacle::Marker(self.path.join(names::MARKER))),
        }
        inspection.may_match &= obstacles.is_empty();
        if obstacles.is_empty() || self.options.force {
            return Ok(inspection);
        }
        obstacles.sort();
        obstacles.dedup();
        Err(Error::InTheWay(obstacles))
    }

    /// Has `write` fill a staging directory, marker and all, and swaps that in.
    pub(in crate::site) fn publish<T>(
        &self,
        old: &Inspection,
        write: impl FnOnce(&Path) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let was_bare = self.entries()?.iter().all(is_litter);
        let stage = Stage::create(self.path, self.progress)?;
        let published = write(&stage.workspace()).and_then(|written| {
            self.progress.go_on()?;
            let mut aside = Aside::new(self.path);
            old.among_rooms.iter().try_for_each(|path| aside.put(path, self.progress))?;
            stage.commit()?;
            stage.swap(&mut aside).map(|()| written)
        });
        stage.clear(if published.is_ok() { old.old_pages } else { 0 });
        published.inspect(|_| self.open_to_daemons(was_bare))
    }

    /// Opening a directory that holds anything of the user's could expose it, so that is theirs to do.
    fn open_to_daemons(&self, was_bare: bool) {
        let mode = fs::metadata(self.path).map_or(0, |found| found.mode());
        // Bits are only ever added: a directory that others may write to stays so.
        let opened = mode | DIRECTORY_MODE;
        let open = || {
            was_bare
                && is_servable_directory(opened)
                && fs::set_permissions(self.path, Permissions::from_mode(opened & 0o7777)).is_ok()
        };
        if !is_servable_directory(mode) && !open() {
            self.progress.note(Note::PrivateDirectory(self.path.to_owned()));
        }
    }

    fn entries(&self) -> Result<Vec<Entry>, Error> {
        if !self.path.exists() {
            return Ok(Vec::new());
        }
        Ok(Root::open(self.path)?.cursor().list(&Address::TOP).doing("read", self.path)?.entries)
    }

    fn stages(&self) -> Result<Vec<Stage<'a>>, Error> {
        Ok(self
            .entries()?
            .iter()
            .filter_map(|entry| Stage::left_as(entry, self.path, self.progress))
            .collect())
    }
}

/// What an empty directory may hold all the same: debris, git's placeholders, and the
/// `lost+found` of a mount point.
fn is_litter(entry: &Entry) -> bool {
    entry.is_debris() || matches!(entry.name(), ".gitignore" | ".gitkeep" | "lost+found")
}

fn create_with_parents(path: &Path) -> Result<(), Error> {
    let missing: Vec<&Path> = path
        .ancestors()
        .take_while(|above| !above.as_os_str().is_empty() && !above.exists())
        .collect();
    for directory in missing.into_iter().rev() {
        match write::create_servable(directory) {
            // Another build may be making it too.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => created.doing("create", directory)?,
        }
    }
    Ok(())
}

/// Waits its turn by polling, since a blocked call would not see a cancellation.
fn lock(path: &Path, progress: &dyn Progress) -> Result<File, Error> {
    let directory = File::open(path).doing("open", path)?;
    let mut note = Some(Note::Waiting(path.to_owned()));
    loop {
        match rustix::fs::flock(&directory, FlockOperation::NonBlockingLockExclusive) {
            Err(Errno::WOULDBLOCK) => note.take().into_iter().for_each(|note| progress.note(note)),
            locked => return locked.doing("lock", path).map(|()| directory),
        }
        progress.go_on()?;
        std::thread::sleep(Duration::from_millis(20));
    }
}
