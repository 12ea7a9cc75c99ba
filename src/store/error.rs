//! Why work on a directory stopped.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::progress::Cancelled;

/// The facts of a failure. The caller words them, since it knows what the files are for.
#[derive(Debug)]
pub(crate) enum Error {
    OverBudget {
        needed: u64,
        budget: u64,
    },
    NoSpace {
        path: PathBuf,
        needed: u64,
        free: u64,
        unit: &'static str,
    },
    NotADirectory(PathBuf),
    /// The second destination is the first, or lies inside it.
    Overlap(PathBuf, PathBuf),
    InTheWay(Vec<Obstacle>),
    Io {
        action: &'static str,
        path: PathBuf,
        source: io::Error,
    },
    /// A swap could be neither finished nor undone. The next build finishes it.
    HalfSwapped {
        path: PathBuf,
        cause: Box<Error>,
    },
    Threads(io::Error),
    Cancelled,
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Gives an I/O error its action and its path.
pub(crate) trait Doing<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, Error>;

    /// For hot loops: the path is made only if there is an error.
    fn doing_at(self, action: &'static str, path: impl FnOnce() -> PathBuf) -> Result<T, Error>;
}

impl<T, E: Into<io::Error>> Doing<T> for Result<T, E> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, Error> {
        self.doing_at(action, || path.to_owned())
    }

    fn doing_at(self, action: &'static str, path: impl FnOnce() -> PathBuf) -> Result<T, Error> {
        self.map_err(|source| Error::Io { action, path: path(), source: source.into() })
    }
}

/// Something that stops a build unless it is forced.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Obstacle {
    /// The directory holds this, and has no marker.
    Unmarked(PathBuf),
    /// This marker is damaged, or is from a later release.
    Marker(PathBuf),
    /// This marker is of a site where an archive is to go, or the other way round.
    OtherKind(PathBuf),
    /// This lies among the rooms, or under a name that the site needs.
    Foreign(PathBuf),
    /// This top page was edited by hand.
    Edited(PathBuf),
}

impl Obstacle {
    pub(super) fn path(&self) -> &Path {
        match self {
            Self::Unmarked(path)
            | Self::Marker(path)
            | Self::OtherKind(path)
            | Self::Foreign(path)
            | Self::Edited(path) => path,
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self {
            Self::Unmarked(_) => "is in a directory that has no .warren marker",
            Self::Marker(_) => "is damaged, or from a later release",
            Self::OtherKind(_) => {
                "shows that `build` and `daily` would share this directory; each needs its own"
            }
            Self::Foreign(_) => "was not written by Warren",
            Self::Edited(_) => "was edited by hand",
        };
        write!(f, "{} {reason}", self.path().display())
    }
}
