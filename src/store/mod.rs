//! Puts a set of files in a directory, in place of the last set and of nothing else.
//!
//! [`publish`] is the one way in. It knows nothing of what the files mean: the caller gives them as
//! [`Files`], and says in a [`Scheme`] which names can be Warren's. Only POSIX calls and `flock` are
//! used, so that it works on the BSDs too.

mod aside;
mod compare;
mod destination;
mod digest;
mod edits;
mod error;
mod files;
mod handle;
mod inspect;
mod job;
mod lock;
pub(crate) mod look;
mod marker;
mod ownership;
pub(crate) mod parallel;
mod publish;
mod remove;
mod scheme;
mod sink;
mod space;
mod stage;
mod swap;
mod write;

pub(crate) use self::destination::{Destination, Policy};
pub(crate) use self::digest::{Digest, Sum};
pub use self::error::Obstacle;
pub(crate) use self::error::{Doing, Error};
pub(crate) use self::files::{Files, Survey, Top, TopFile, emit_marked};
pub(crate) use self::handle::{Cursor, Entry, EntryKind, Listing, Root};
pub use self::job::Outcome;
pub(crate) use self::marker::{Found, MARKER, Marker, Owned};
pub(crate) use self::ownership::Ownership;
pub(crate) use self::publish::publish;
pub(crate) use self::scheme::{Naming, Scheme};
pub(crate) use self::sink::{Sink, Totals, Within};
pub(crate) use self::space::Demand;

const DIRECTORY_MODE: u32 = 0o755;
/// Keeps daemons and other users out of a stage, and of what is put aside.
const PRIVATE_MODE: u32 = 0o700;
const FILE_MODE: u32 = 0o644;

/// Whether every daemon will enter a directory of this mode. gophernicus refuses what anyone may
/// write to.
pub(crate) fn is_servable_directory(mode: u32) -> bool {
    mode & 0o557 == 0o555
}

/// Whether every daemon will send a file of this mode. gophernicus and phd would run an executable.
pub(crate) fn is_servable_file(mode: u32) -> bool {
    mode & 0o557 == 0o444
}
