//! Where foreign things go when they are in the way.

use std::fs::{self, DirBuilder};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use crate::site::error::Doing;
use crate::site::{Error, Note, Progress};

/// A new `warren-aside-N` in the site's directory, whose parent may be read-only. It is made when
/// first needed, and is private so that no daemon serves it.
pub(super) struct Aside<'a> {
    site: &'a Path,
    directory: Option<PathBuf>,
}

impl<'a> Aside<'a> {
    pub(super) fn new(site: &'a Path) -> Self {
        Self { site, directory: None }
    }

    /// A free place for something in the site's directory, at the same path below the aside.
    pub(super) fn place_for(&mut self, path: &Path) -> Result<PathBuf, Error> {
        let directory = match self.directory.take() {
            Some(directory) => directory,
            None => self.create()?,
        };
        let inside =
            path.strip_prefix(self.site).map_err(io::Error::other).doing("move aside", path)?;
        let place = self.directory.insert(directory).join(inside);
        place.parent().map_or(Ok(()), fs::create_dir_all).doing("create", &place)?;
        Ok(place)
    }

    pub(super) fn put(&mut self, path: &Path, progress: &dyn Progress) -> Result<(), Error> {
        let to = self.place_for(path)?;
        fs::rename(path, &to).doing("move aside", path)?;
        progress.note(Note::MovedAside { from: path.to_owned(), to });
        Ok(())
    }

    fn create(&self) -> Result<PathBuf, Error> {
        let mut number = 1_u64;
        loop {
            let directory = self.site.join(format!("warren-aside-{number}"));
            match DirBuilder::new().mode(0o700).create(&directory) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                created => return created.doing("create", &directory).map(|()| directory),
            }
        }
    }
}
