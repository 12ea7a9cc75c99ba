//! Writes directories and files, with modes that every daemon serves whatever the umask.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{AtFlags, Mode, OFlags};

use super::{Cursor, DIRECTORY_MODE, Doing, Error, FILE_MODE, Root, Sink};
use crate::address::Address;

/// Creates a directory of exactly this mode, whatever the umask.
pub(super) fn create_directory(path: &Path, mode: u32) -> io::Result<()> {
    DirBuilder::new().mode(mode).create(path)?;
    fs::set_permissions(path, Permissions::from_mode(mode))
}

/// An empty directory to write a site in.
#[derive(Debug)]
pub(super) struct Writer {
    root: Root,
    /// The umask takes bits from our modes. It belongs to the whole process, so it is left alone,
    /// and each mode is set with a further call.
    set_modes: bool,
}

impl Writer {
    /// Creates the directory, and learns from the mode that it gets what the umask does.
    pub(super) fn create(path: &Path) -> Result<Self, Error> {
        DirBuilder::new().mode(DIRECTORY_MODE).create(path).doing("create", path)?;
        let mode = fs::metadata(path).doing("look at", path)?.mode();
        let set_modes = mode & 0o777 != DIRECTORY_MODE;
        if set_modes {
            let servable = Permissions::from_mode(mode & 0o7000 | DIRECTORY_MODE);
            fs::set_permissions(path, servable).doing("create", path)?;
        }
        Ok(Self { root: Root::open(path)?, set_modes })
    }

    pub(super) fn sink(&self) -> impl Sink<Error = Error> {
        WritingSink { cursor: self.root.cursor(), set_modes: self.set_modes, path: String::new() }
    }
}

struct WritingSink<'a> {
    cursor: Cursor<'a>,
    set_modes: bool,
    /// Kept between files, to save allocating it.
    path: String,
}

impl WritingSink<'_> {
    fn create_directory(&mut self, address: &Address) -> io::Result<()> {
        let (above, rest) = self.cursor.locate(address)?;
        let (path, mode) = (rest.trim_end_matches('/'), Mode::from_raw_mode(DIRECTORY_MODE as _));
        rustix::fs::mkdirat(above, path, mode)?;
        if self.set_modes {
            rustix::fs::chmodat(above, path, mode, AtFlags::empty())?;
        }
        Ok(())
    }

    fn write_file(&mut self, directory: &Address, name: &str, content: &[u8]) -> io::Result<()> {
        let (above, rest) = self.cursor.locate(directory)?;
        self.path.clear();
        self.path.extend([rest, name]);
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        let mode = Mode::from_raw_mode(FILE_MODE as _);
        let mut file = File::from(rustix::fs::openat(above, &self.path, flags, mode)?);
        if self.set_modes {
            rustix::fs::fchmod(&file, mode)?;
        }
        file.write_all(content)
    }
}

impl Sink for WritingSink<'_> {
    type Error = Error;

    fn directory(&mut self, address: &Address) -> Result<(), Error> {
        let root = self.cursor.root();
        self.create_directory(address).doing_at("create", || root.path_of(address, ""))
    }

    fn file(&mut self, directory: &Address, name: &str, content: &[u8]) -> Result<(), Error> {
        let root = self.cursor.root();
        self.write_file(directory, name, content)
            .doing_at("write", || root.path_of(directory, name))
    }
}
