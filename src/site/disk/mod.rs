//! The site on disk. Only POSIX calls and `flock` are used, so that it works on the BSDs too.

mod aside;
mod compare;
mod handle;
mod output;
mod remove;
mod space;
mod stage;
mod survey;
mod swap;
mod write;

use std::path::Path;

pub(super) use self::compare::{Comparer, if_unchanged};
pub(super) use self::handle::{Cursor, Entry, EntryKind, Listing, Root};
pub(super) use self::output::Output;
pub(super) use self::space::{Space, check_budget};
pub(super) use self::survey::foreign_in_day;
pub(super) use self::write::{Writer, create_directory};

const DIRECTORY_MODE: u32 = 0o755;
const FILE_MODE: u32 = 0o644;

/// Unlike [`Path::is_dir`], false for a symlink: what that leads to is never Warren's.
pub(super) fn is_real_directory(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_dir())
}

/// Whether every daemon will enter a directory of this mode. gophernicus refuses what anyone may
/// write to.
pub(super) fn is_servable_directory(mode: u32) -> bool {
    mode & 0o557 == 0o555
}

/// Whether every daemon will send a file of this mode. gophernicus and phd would run an executable.
pub(super) fn is_servable_file(mode: u32) -> bool {
    mode & 0o557 == 0o444
}
