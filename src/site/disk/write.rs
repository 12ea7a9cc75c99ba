//! Writes directories and files, with modes that every daemon serves whatever the umask.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{AtFlags, Mode, OFlags};

use super::{Cursor, DIRECTORY_MODE, FILE_MODE, Root};
use crate::site::Error;
use crate::site::content::Sink;
use crate::site::error::Doing;
use crate::site::names::Address;

pub(in crate::site) fn create_directory(path: &Path) -> Result<(), Error> {
    create_servable(path).doing("create", path)
}

pub(super) fn create_servable(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(DIRECTORY_MODE).create(path)?;
    fs::set_permissions(path, Permissions::from_mode(DIRECTORY_MODE))
}

/// An empty directory to write a site in.
#[derive(Debug)]
pub(in crate::site) struct Writer {
    root: Root,
    /// The umask takes bits from our modes. It belongs to the whole process, so it is left alone,
    /// and each mode is set with a further call.
    set_modes: bool,
}

impl Writer {
    pub(in crate::site) fn open(path: &Path) -> Result<Self, Error> {
        let probe = path.join(".umask");
        let probed = || {
            DirBuilder::new().mode(DIRECTORY_MODE).create(&probe)?;
            let mode = fs::metadata(&probe)?.mode();
            fs::remove_dir(&probe).map(|()| mode)
        };
        let set_modes = probed().doing("write in", path)? & 0o777 != DIRECTORY_MODE;
        Ok(Self { root: Root::open(path)?, set_modes })
    }

    pub(in crate::site) fn sink(&self) -> impl Sink<Error = Error> {
        WritingSink { cursor: self.root.cursor(), set_modes: self.set_modes, path: String::new() }
    }
}

struct WritingSink<'a> {
    cursor: Cursor<'a>,
    set_modes: bool,
    /// Kept between files, to save allocating it.
    path: String,
}

impl Sink for WritingSink<'_> {
    type Error = Error;

    fn directory(&mut self, address: &Address) -> Result<(), Error> {
        let root = self.cursor.root();
        let mut create = || -> io::Result<()> {
            let (above, rest) = self.cursor.locate(address)?;
            let (path, mode) =
                (rest.trim_end_matches('/'), Mode::from_raw_mode(DIRECTORY_MODE as _));
            rustix::fs::mkdirat(above, path, mode)?;
            if self.set_modes {
                rustix::fs::chmodat(above, path, mode, AtFlags::empty())?;
            }
            Ok(())
        };
        create().doing_at("create", || root.path_of(address, ""))
    }

    fn file(&mut self, directory: &Address, name: &str, content: &[u8]) -> Result<(), Error> {
        let root = self.cursor.root();
        let mut write = || -> io::Result<()> {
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
        };
        write().doing_at("write", || root.path_of(directory, name))
    }
}
