//! The floors: bare loops of system calls that write a site held in memory, and read it back.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustix::fs::{CWD, Mode, OFlags, mkdirat, openat};
use walkdir::WalkDir;

use crate::Result;

/// Subtrees of at most this many rooms are shared out among the threads.
const JOB: usize = 400;

struct Room {
    path: PathBuf,
    name: PathBuf,
    depth: usize,
    page: Vec<u8>,
    /// The index after its last descendant.
    end: usize,
}

/// A site's rooms in depth-first order.
pub(crate) struct Floor {
    page_name: &'static str,
    rooms: Vec<Room>,
}

/// What is done in each room, given the directory above it. It gives the room's own directory.
type Visit<'a> = dyn Fn(&OwnedFd, &Room, &mut [u8]) -> io::Result<OwnedFd> + Sync + 'a;

impl Floor {
    pub(crate) fn load(site: &Path, page_name: &'static str) -> Result<Self> {
        let mut rooms: Vec<Room> = Vec::new();
        for entry in WalkDir::new(site).min_depth(1) {
            let entry = entry?;
            if entry.file_type().is_dir() {
                rooms.push(Room {
                    path: entry.relative_path().to_owned(),
                    name: entry.file_name().into(),
                    depth: entry.depth(),
                    page: std::fs::read(entry.path().join(page_name))?,
                    end: 0,
                });
            }
        }
        for index in (0..rooms.len()).rev() {
            let mut end = index + 1;
            while let Some(child) = rooms.get(end).filter(|next| next.depth > rooms[index].depth) {
                end = child.end;
            }
            rooms[index].end = end;
        }
        Ok(Self { page_name, rooms })
    }

    /// mkdirat, openat, write and close.
    pub(crate) fn write(&self, site: &Path) -> Result {
        std::fs::create_dir(site)?;
        self.visit_all(site, &|above, room, _| {
            mkdirat(above, &room.name, Mode::from_raw_mode(0o755))?;
            let directory = open_directory(above, &room.name)?;
            let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL;
            let file = openat(&directory, self.page_name, flags, Mode::from_raw_mode(0o644))?;
            rustix::io::write(file, &room.page)?;
            Ok(directory)
        })
    }

    /// openat, read and close. It lists no directory and looks at no mode.
    pub(crate) fn read(&self, site: &Path) -> Result {
        self.visit_all(site, &|above, room, buffer| {
            let directory = open_directory(above, &room.name)?;
            let file = openat(&directory, self.page_name, OFlags::RDONLY, Mode::empty())?;
            if rustix::io::read(file, buffer)? != room.page.len() {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            Ok(directory)
        })
    }

    /// First the trunk, which is small, and then its subtrees on all cores.
    fn visit_all(&self, site: &Path, visit: &Visit<'_>) -> Result {
        let top = open_directory(CWD, site)?;
        let mut trunk = Vec::new();
        let mut jobs = Vec::new();
        let mut index = 0;
        while let Some(room) = self.rooms.get(index) {
            if room.end - index > JOB {
                trunk.push(room);
                index += 1;
            } else {
                jobs.push(&self.rooms[index..room.end]);
                index = room.end;
            }
        }
        visit_tree(top.try_clone()?, 0, trunk, visit)?;
        let next = AtomicUsize::new(0);
        let work = || -> io::Result<()> {
            while let Some(&job) = jobs.get(next.fetch_add(1, Relaxed)) {
                let above = Path::new(".").join(&job[0].path).with_file_name("");
                visit_tree(open_directory(&top, &above)?, job[0].depth - 1, job, visit)?;
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let cores = std::thread::available_parallelism()?.get();
            let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            for thread in threads {
                thread.join().map_err(|_| "a thread panicked")??;
            }
            Ok(())
        })
    }
}

fn open_directory(above: impl std::os::fd::AsFd, path: &Path) -> io::Result<OwnedFd> {
    Ok(openat(above, path, OFlags::RDONLY | OFlags::DIRECTORY, Mode::empty())?)
}

fn visit_tree<'a>(
    top: OwnedFd,
    top_depth: usize,
    rooms: impl IntoIterator<Item = &'a Room>,
    visit: &Visit<'_>,
) -> io::Result<()> {
    let mut open = vec![top];
    let mut buffer = [0; 8192];
    for room in rooms {
        open.truncate(room.depth - top_depth);
        open.push(visit(&open[open.len() - 1], room, &mut buffer)?);
    }
    Ok(())
}
