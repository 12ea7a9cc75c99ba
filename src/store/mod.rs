//! A site's directory on disk: its marker, and how new files replace the old and nothing else.
//!
//! These are the parts, and none calls back; `site/publish.rs` uses them in order. Only POSIX calls
//! and `flock` are used, so that they work on the BSDs too.

mod aside;
mod destination;
mod digest;
mod handle;
mod lock;
pub(crate) mod look;
mod marker;
mod occupants;
pub(crate) mod parallel;
mod remove;
mod stage;
mod write;

pub(crate) use self::aside::{Aside, is_aside};
pub(crate) use self::destination::{Demand, Destination, Policy, check_budget};
pub(crate) use self::digest::{Digest, Sum};
pub(crate) use self::handle::{Cursor, Entry, EntryKind, Listing, Root, entries_in};
pub(crate) use self::lock::{lock_all, lock_order};
pub use self::marker::MARKER;
pub(crate) use self::marker::{
    Marker, MarkerKind, NoMarker, Owned, Ownership, Top, TopFile, could_write,
};
pub(crate) use self::stage::Stage;
pub(crate) use self::write::{Sink, Totals, Writer};
use crate::error::{Error, IoContext, Obstacle};

pub(crate) const DIRECTORY_MODE: u32 = 0o755;
/// Keeps daemons and other users out of a stage, and of what is put aside.
const PRIVATE_MODE: u32 = 0o700;
pub(crate) const FILE_MODE: u32 = 0o644;

/// Whether every daemon will enter a directory of this mode. gophernicus refuses what anyone may
/// write to.
pub(crate) fn is_servable_directory(mode: u32) -> bool {
    mode & 0o557 == 0o555
}

/// Whether every daemon will send a file of this mode. gophernicus and phd would run an executable.
pub(crate) fn is_servable_file(mode: u32) -> bool {
    mode & 0o557 == 0o444
}
