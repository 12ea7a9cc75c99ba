//! Where a user's own files and words go when they are in the way.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::write::create_directory;
use super::{Entry, EntryKind, Error, IoContext, PRIVATE_MODE, look};
use crate::progress::{Note, Progress};

const PREFIX: &str = "warren-aside-";

pub(crate) fn is_aside(entry: &Entry) -> bool {
    let number = entry.name().strip_prefix(PREFIX);
    entry.kind == EntryKind::Directory && number.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// A new `warren-aside-N` in the site's directory, whose parent may be read-only. It is made when
/// first needed, and is private so that no daemon serves it.
pub(crate) struct Aside<'a> {
    site: &'a Path,
    directory: Option<PathBuf>,
}

impl<'a> Aside<'a> {
    pub(crate) fn new(site: &'a Path) -> Self {
        Self { site, directory: None }
    }

    pub(crate) fn directory(&mut self) -> Result<PathBuf, Error> {
        if let Some(directory) = &self.directory {
            return Ok(directory.clone());
        }
        let created = self.create()?;
        Ok(self.directory.insert(created).clone())
    }

    /// The place for something in the site's directory: the same path below the aside.
    pub(super) fn place_for(&mut self, path: &Path) -> Result<PathBuf, Error> {
        let inside =
            path.strip_prefix(self.site).map_err(io::Error::other).doing("move aside", path)?;
        let mut place = self.directory()?;
        for name in inside {
            if !look::exists(&place)? {
                create_directory(&place, PRIVATE_MODE).doing("create", &place)?;
            }
            place.push(name);
        }
        Ok(place)
    }

    pub(super) fn put(&mut self, path: &Path, progress: &dyn Progress) -> Result<(), Error> {
        let to = self.place_for(path)?;
        fs::rename(path, &to).doing("move aside", path)?;
        progress.note(Note::MovedAside { from: path.to_owned(), to });
        Ok(())
    }

    /// Puts these aside, but for those in the top directories that are about to be `kept_whole`.
    /// Gives what is to be told of those, once they have gone.
    pub(crate) fn put_all(
        &mut self,
        paths: &[PathBuf],
        kept_whole: &[String],
        progress: &dyn Progress,
    ) -> Result<Vec<Note>, Error> {
        let mut notes = Vec::new();
        for path in paths {
            if kept_whole.iter().any(|name| path.starts_with(self.site.join(name))) {
                // It will go with its directory, to the same place as it would have alone.
                let to = self.directory()?.join(path.strip_prefix(self.site).unwrap_or(path));
                notes.push(Note::MovedAside { from: path.clone(), to });
            } else {
                self.put(path, progress)?;
            }
        }
        Ok(notes)
    }

    /// Keeps a page and leaves it where it is, since the old site must play until the swap.
    pub(crate) fn copy(&mut self, path: &Path, progress: &dyn Progress) -> Result<(), Error> {
        let to = self.place_for(path)?;
        fs::copy(path, &to).doing("keep a copy of", path)?;
        progress.note(Note::PageKept { from: path.to_owned(), to });
        Ok(())
    }

    fn create(&self) -> Result<PathBuf, Error> {
        let mut number = 1_u64;
        loop {
            let directory = self.site.join(format!("{PREFIX}{number}"));
            match create_directory(&directory, PRIVATE_MODE) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                created => return created.doing("create", &directory).map(|()| directory),
            }
        }
    }
}
