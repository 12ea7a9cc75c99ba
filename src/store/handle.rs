//! Reaches rooms through directory handles, so that the kernel resolves a few names for each
//! call however deep the room, and a thread needs only one handle of its own.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use walkdir::cursor::{Dir, ReadDir, ReadDirBuffer};
use walkdir::os::unix::MetadataExt as _;

use super::{Error, IoContext, look};
use crate::address::Address;
use crate::page::Dialect;
use crate::page::names::{self, Zone};

/// A handle is reused for paths up to this many bytes below it.
const REACH: usize = 32;
/// A new handle is opened this many bytes above its room, so that it serves the rooms around too.
const SLACK: usize = 12;
/// NetBSD resolves at most 1,024 bytes of path in one call.
const LONGEST_PATH: usize = 1000;
/// Above the largest file of any site: a solved map of the largest maze.
const LARGEST_FILE: u64 = 128 << 20;

/// What a directory holds, which is nothing if it is not there.
pub(crate) fn entries_in(directory: &Path) -> Result<Vec<Entry>, Error> {
    if !look::exists(directory)? {
        return Ok(Vec::new());
    }
    Ok(Root::open(directory)?.cursor().list(&Address::TOP).doing("read", directory)?.entries)
}

/// The open top of a site.
#[derive(Debug)]
pub(crate) struct Root {
    path: PathBuf,
    handle: Dir,
}

impl Root {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        Ok(Self { path: path.to_owned(), handle: Dir::open(path).doing("open", path)? })
    }

    pub(crate) fn cursor(&self) -> Cursor<'_> {
        Cursor { anchor: Anchor { root: self, held: None }, buffer: ReadDirBuffer::new() }
    }

    /// The path of an entry, for messages.
    pub(crate) fn path_of(&self, directory: &Address, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(directory.as_str()).join(name).components().collect()
    }
}

/// One thread's place in a site.
#[derive(Debug)]
pub(crate) struct Cursor<'a> {
    anchor: Anchor<'a>,
    buffer: ReadDirBuffer,
}

#[derive(Debug)]
struct Anchor<'a> {
    root: &'a Root,
    /// An open directory and its address.
    held: Option<(String, Dir)>,
}

impl Anchor<'_> {
    fn locate<'p>(&mut self, address: &'p Address) -> io::Result<(&Dir, &'p str)> {
        let (path, parent) = (address.as_str(), address.parent());
        self.held.take_if(|(above, _)| !parent.starts_with(above.as_str()));
        let mut reached = self.held.as_ref().map_or(0, |(above, _)| above.len());
        if parent.len() - reached > REACH {
            while parent.len() - reached > SLACK {
                let bound = (parent.len() - SLACK).min(reached + LONGEST_PATH);
                let end = parent[bound..].find('/').map_or(parent.len(), |slash| bound + slash + 1);
                let next = self.handle().open_dir(&parent[reached..end])?;
                (self.held, reached) = (Some((parent[..end].to_owned(), next)), end);
            }
        }
        Ok((self.handle(), &path[reached..]))
    }

    fn handle(&self) -> &Dir {
        self.held.as_ref().map_or(&self.root.handle, |(_, handle)| handle)
    }
}

impl<'a> Cursor<'a> {
    pub(crate) fn root(&self) -> &'a Root {
        self.anchor.root
    }

    /// A handle above a directory, which need not exist yet, and the rest of its address from there.
    pub(super) fn locate<'p>(&mut self, address: &'p Address) -> io::Result<(&Dir, &'p str)> {
        self.anchor.locate(address)
    }

    /// What is at an address below the top, without following a symlink there.
    pub(crate) fn kind_of(&mut self, address: &Address) -> io::Result<EntryKind> {
        let (above, rest) = self.locate(address)?;
        Ok(EntryKind::of(above.symlink_metadata(rest.trim_end_matches('/'))?.file_type()))
    }

    /// The content of a file that Warren has just written, in as few calls as can be. The buffer
    /// only ever grows, so that it need not be cleared.
    pub(crate) fn read_back<'b>(
        &mut self,
        directory: &Address,
        name: &str,
        buffer: &'b mut Vec<u8>,
    ) -> io::Result<&'b [u8]> {
        let (above, rest) = self.locate(directory)?;
        let flags = OFlags::RDONLY | OFlags::CLOEXEC;
        let file = rustix::fs::openat(above, [rest, name].concat(), flags, Mode::empty())?;
        let mut length = 0;
        // A read of a plain file stops short only at its end.
        loop {
            length += rustix::io::read(&file, &mut buffer[length..])?;
            if length < buffer.len() {
                return Ok(&buffer[..length]);
            }
            buffer.resize(2 * length + 4096, 0);
        }
    }

    pub(crate) fn list(&mut self, address: &Address) -> io::Result<Listing<'_>> {
        let (above, rest) = self.anchor.locate(address)?;
        let mut reader =
            above.open_dir(if rest.is_empty() { "." } else { rest })?.read_dir(&mut self.buffer)?;
        let mut entries = Vec::with_capacity(4);
        while let Some(entry) = reader.next() {
            let entry = entry?;
            let kind = EntryKind::of(entry.file_type());
            entries.push(Entry { raw_name: entry.file_name().to_owned(), kind });
        }
        Ok(Listing { reader, entries })
    }
}

/// An open directory and what is in it.
pub(crate) struct Listing<'a> {
    reader: ReadDir<&'a mut ReadDirBuffer>,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) raw_name: OsString,
    pub(crate) kind: EntryKind,
}

impl Entry {
    /// Empty if it is not UTF-8, and so not one of Warren's.
    pub(crate) fn name(&self) -> &str {
        self.raw_name.to_str().unwrap_or_default()
    }

    /// Whether it is what an editor or a daemon leaves beside a file of Warren's.
    pub(crate) fn is_debris(&self) -> bool {
        self.kind != EntryKind::Directory && names::is_debris(self.name())
    }

    /// Whether Warren writes such an entry in such a directory.
    pub(crate) fn belongs_in(&self, zone: Zone, dialect: Dialect) -> bool {
        match self.kind {
            EntryKind::Directory => zone.enter(self.name()).is_some(),
            EntryKind::File => dialect.has_file(zone, self.name()),
            EntryKind::Other => false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EntryKind {
    Directory,
    File,
    /// A symlink, a pipe or a device: never Warren's, and never followed or opened.
    Other,
}

impl EntryKind {
    fn of(found: walkdir::FileType) -> Self {
        if found.is_dir() {
            Self::Directory
        } else if found.is_file() {
            Self::File
        } else {
            Self::Other
        }
    }
}

impl Listing<'_> {
    pub(super) fn handle(&self) -> &Dir {
        self.reader.dir()
    }

    pub(crate) fn mode(&self) -> io::Result<u32> {
        Ok(self.handle().self_metadata()?.mode() & 0o777)
    }

    pub(crate) fn has(&self, name: &str, kind: EntryKind) -> bool {
        self.entries.iter().any(|entry| entry.kind == kind && entry.name() == name)
    }

    /// Replaces `content` with that of a plain file, and gives its mode.
    pub(crate) fn read(&self, name: &str, content: &mut Vec<u8>) -> io::Result<u32> {
        if !self.has(name, EntryKind::File) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let mut file = self.handle().open_file(name)?;
        let found = file.metadata()?;
        if found.len() > LARGEST_FILE {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        content.resize(found.len() as usize, 0);
        file.read_exact(content)?;
        Ok(found.mode() & 0o777)
    }
}
