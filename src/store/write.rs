//! Counts directories and files, and writes them with modes that every daemon serves.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, Write};
use std::ops::AddAssign;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{AtFlags, Mode, OFlags};

use super::{
    Cursor, DIRECTORY_MODE, Error, FILE_MODE, IoContext, MARKER, Marker, Root, Sum, Top, TopFile,
};
use crate::address::Address;

/// Creates a directory of exactly this mode, whatever the umask.
pub(super) fn create_directory(path: &Path, mode: u32) -> io::Result<()> {
    DirBuilder::new().mode(mode).create(path)?;
    fs::set_permissions(path, Permissions::from_mode(mode))
}

/// An empty directory to write a site in.
#[derive(Debug)]
pub(crate) struct Writer {
    root: Root,
    /// The umask takes bits from our modes. It belongs to the whole process, so it is left alone,
    /// and each mode is set with a further call.
    set_modes: bool,
}

impl Writer {
    /// Creates the directory, and learns from the mode that it gets what the umask does.
    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        DirBuilder::new().mode(DIRECTORY_MODE).create(path).doing("create", path)?;
        let mode = fs::metadata(path).doing("look at", path)?.mode();
        let set_modes = mode & 0o777 != DIRECTORY_MODE;
        if set_modes {
            let servable = Permissions::from_mode(mode & 0o7000 | DIRECTORY_MODE);
            fs::set_permissions(path, servable).doing("create", path)?;
        }
        Ok(Self { root: Root::open(path)?, set_modes })
    }
}

/// What went into a sink.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Totals {
    pub(crate) directories: u64,
    pub(crate) bytes: u64,
    /// Whole blocks for each file, and one for each directory.
    pub(crate) blocks: u64,
    pub(crate) contents: Sum,
    /// Of the directories alone.
    pub(crate) addresses: Sum,
}

impl Totals {
    pub(crate) fn add_directory(&mut self, address: &Address) {
        self.directories += 1;
        self.addresses.add_address(address);
        self.blocks += 1;
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.directories += other.directories;
        self.bytes += other.bytes;
        self.blocks += other.blocks;
        self.contents += other.contents;
        self.addresses += other.addresses;
    }
}

/// Takes one thread's share of a site. A directory comes before all that is in it.
pub(crate) struct Sink<'a> {
    /// `None` if it only counts.
    cursor: Option<Cursor<'a>>,
    set_modes: bool,
    /// Kept between files, to save allocating it.
    path: String,
    block_size: u64,
    pub(crate) totals: Totals,
}

impl<'a> Sink<'a> {
    /// With no writer, it only counts.
    pub(crate) fn new(writer: Option<&'a Writer>, block_size: u64) -> Self {
        Self {
            cursor: writer.map(|writer| writer.root.cursor()),
            set_modes: writer.is_some_and(|writer| writer.set_modes),
            path: String::new(),
            block_size,
            totals: Totals::default(),
        }
    }

    pub(crate) fn directory(&mut self, address: &Address) -> Result<(), Error> {
        self.totals.add_directory(address);
        let Some(cursor) = &mut self.cursor else { return Ok(()) };
        let root = cursor.root();
        write_directory(cursor, address, self.set_modes)
            .doing_at("create", || root.path_of(address, ""))
    }

    pub(crate) fn file(
        &mut self,
        directory: &Address,
        name: &str,
        content: &str,
    ) -> Result<(), Error> {
        self.totals.bytes += content.len() as u64;
        self.totals.blocks += (content.len() as u64).div_ceil(self.block_size);
        self.totals.contents.add(directory, name, content.as_bytes());
        let Some(root) = self.cursor.as_ref().map(Cursor::root) else { return Ok(()) };
        self.write_file(directory, name, content)
            .doing_at("write", || root.path_of(directory, name))
    }

    pub(crate) fn top_files(&mut self, top: &Top) -> Result<(), Error> {
        for TopFile { name, content } in &top.files {
            self.file(&Address::TOP, name, content)?;
        }
        Ok(())
    }

    pub(crate) fn marker(&mut self, marker: &Marker) -> Result<(), Error> {
        self.file(&Address::TOP, MARKER, &marker.to_string())
    }

    fn write_file(&mut self, directory: &Address, name: &str, content: &str) -> io::Result<()> {
        let Some(cursor) = &mut self.cursor else { return Ok(()) };
        let (above, rest) = cursor.locate(directory)?;
        self.path.clear();
        self.path.extend([rest, name]);
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        let mode = Mode::from_raw_mode(FILE_MODE as _);
        let mut file = File::from(rustix::fs::openat(above, &self.path, flags, mode)?);
        if self.set_modes {
            rustix::fs::fchmod(&file, mode)?;
        }
        file.write_all(content.as_bytes())
    }
}

fn write_directory(cursor: &mut Cursor<'_>, address: &Address, set_mode: bool) -> io::Result<()> {
    let (above, rest) = cursor.locate(address)?;
    let (path, mode) = (rest.trim_end_matches('/'), Mode::from_raw_mode(DIRECTORY_MODE as _));
    rustix::fs::mkdirat(above, path, mode)?;
    if set_mode {
        rustix::fs::chmodat(above, path, mode, AtFlags::empty())?;
    }
    Ok(())
}
