//! The floor: a bare loop of mkdirat, openat, write and close that makes a site held in memory.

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
pub(crate) struct Floor(Vec<Room>);

impl Floor {
    pub(crate) fn load(site: &Path) -> Result<Self> {
        let mut rooms: Vec<Room> = Vec::new();
        for entry in WalkDir::new(site).min_depth(1) {
            let entry = entry?;
            if entry.file_type().is_dir() {
                let (path, page) = (
                    entry.relative_path().to_owned(),
                    std::fs::read(entry.path().join("gophermap"))?,
                );
                rooms.push(Room {
                    path,
                    name: entry.file_name().into(),
                    depth: entry.depth(),
                    page,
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
        Ok(Self(rooms))
    }

    /// First the trunk, which is small, and then its subtrees on all cores.
    pub(crate) fn write(&self, site: &Path) -> Result {
        std::fs::create_dir(site)?;
        let top = open_directory(CWD, site)?;
        let mut trunk = Vec::new();
        let mut jobs = Vec::new();
        let mut index = 0;
        while let Some(room) = self.0.get(index) {
            if room.end - index > JOB {
                trunk.push(room);
                index += 1;
            } else {
                jobs.push(&self.0[index..room.end]);
                index = room.end;
            }
        }
        write_tree(top.try_clone()?, 0, trunk)?;
        let next = AtomicUsize::new(0);
        let work = || -> io::Result<()> {
            while let Some(job) = jobs.get(next.fetch_add(1, Relaxed)) {
                write_tree(
                    open_directory(&top, &Path::new(".").join(&job[0].path).with_file_name(""))?,
                    job[0].depth - 1,
                    *job,
                )?;
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..std::thread::available_parallelism()?.get())
                .map(|_| scope.spawn(work))
                .collect();
            threads
                .into_iter()
                .try_for_each(|thread| Ok(thread.join().map_err(|_| "a thread panicked")??))
        })
    }
}

fn open_directory(above: impl std::os::fd::AsFd, path: &Path) -> io::Result<OwnedFd> {
    Ok(openat(above, path, OFlags::RDONLY | OFlags::DIRECTORY, Mode::empty())?)
}

fn write_tree<'a>(
    top: OwnedFd,
    top_depth: usize,
    rooms: impl IntoIterator<Item = &'a Room>,
) -> io::Result<()> {
    let mut open = vec![top];
    for room in rooms {
        open.truncate(room.depth - top_depth);
        let above = &open[open.len() - 1];
        mkdirat(above, &room.name, Mode::from_raw_mode(0o755))?;
        let directory = open_directory(above, &room.name)?;
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL;
        rustix::io::write(
            openat(&directory, "gophermap", flags, Mode::from_raw_mode(0o644))?,
            &room.page,
        )?;
        open.push(directory);
    }
    Ok(())
}
