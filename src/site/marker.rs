//! The `.warren` file, which says that a directory is Warren's and which of its top entries are.
//!
//! It is written as an rsync filter file. rsync reads the new marker to choose what to send, and
//! the marker of the last upload to choose what it may delete, so it never touches the rest of
//! a hole.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs, io};

use super::facts::{FORMAT, Facts, Fields, Unreadable};
use super::names::{self, DEEP, MARKER, Zone};
use crate::gopher::{Dialect, Selector};
use crate::maze::Direction;

/// The options with which rsync uploads a site or an archive and deletes only its old rooms.
///
/// `--checksum` is there because two builds in one second can have pages of one size and time.
pub const RSYNC_OPTIONS: &[&str] = &[
    "-rtp",
    "--checksum",
    "--chmod=D755,F644",
    "--delete",
    "--filter=dir-merge .warren",
    "--exclude=*",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Marker {
    pub(super) subject: Subject,
    /// The top entries that Warren wrote, the marker aside.
    pub(super) owned: BTreeMap<String, Owned>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Subject {
    Site(Facts),
    Archive { base: Selector, dialect: Dialect },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Owned {
    Directory,
    File(blake3::Hash),
}

impl Owned {
    pub(super) fn file(content: &[u8]) -> Self {
        Self::File(blake3::hash(content))
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum NoMarker {
    #[error("it has no {MARKER} marker; `warren build` makes one")]
    Missing,
    #[error("its {MARKER} marker cannot be read: {0}")]
    Io(io::Error),
    #[error("its {MARKER} marker cannot be used: {0}")]
    Unreadable(#[from] Unreadable),
}

impl Marker {
    pub(super) fn load(directory: &Path) -> Result<Self, NoMarker> {
        let path = directory.join(MARKER);
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_file() => {
                Ok(Self::read(&fs::read_to_string(path).map_err(NoMarker::Io)?)?)
            }
            Ok(_) => Err(NoMarker::Io(io::Error::other("it is not a plain file"))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(NoMarker::Missing),
            Err(error) => Err(NoMarker::Io(error)),
        }
    }

    fn read(text: &str) -> Result<Self, Unreadable> {
        let comments = || text.lines().filter_map(|line| line.strip_prefix("# "));
        let fields = Fields::new(comments())?;
        let subject = match fields.get::<String>("kind")?.as_str() {
            "site" => Subject::Site(Facts::read(&fields)?),
            "archive" => {
                Subject::Archive { base: fields.get("base")?, dialect: fields.get("dialect")? }
            }
            _ => return Err(Unreadable::Field("kind")),
        };
        // Only names that Warren could have written count, so no marker can claim anything else.
        let entry = |line: &str| match line.split_once(' ') {
            None => Zone::Top.enter(line).map(|_| (line.to_owned(), Owned::Directory)),
            Some((name, hash)) if name != MARKER && Zone::Top.has_file(name, Dialect::Both) => {
                Some((name.to_owned(), Owned::File(hash.parse().ok()?)))
            }
            Some(_) => None,
        };
        let owned = comments().filter_map(|line| line.strip_prefix("owns ")).map(entry);
        Ok(Self { subject, owned: owned.collect::<Option<_>>().ok_or(Unreadable::Field("owns"))? })
    }

    pub(super) fn base(&self) -> &Selector {
        match &self.subject {
            Subject::Site(Facts { base, .. }) | Subject::Archive { base, .. } => base,
        }
    }

    pub(super) fn dialect(&self) -> Dialect {
        match self.subject {
            Subject::Site(Facts { dialect, .. }) | Subject::Archive { dialect, .. } => dialect,
        }
    }

    pub(super) fn is_archive(&self) -> bool {
        matches!(self.subject, Subject::Archive { .. })
    }

    /// The names of the top directories.
    pub(super) fn directories(&self) -> impl Iterator<Item = &str> {
        self.owned
            .iter()
            .filter(|(_, owned)| **owned == Owned::Directory)
            .map(|(name, _)| name.as_str())
    }
}

impl fmt::Display for Marker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "## Warren wrote this directory, and keeps its record here. Do not edit.")?;
        match &self.subject {
            Subject::Site(facts) => {
                writeln!(f, "# kind site")?;
                facts.lines().iter().try_for_each(|line| writeln!(f, "# {line}"))?;
            }
            Subject::Archive { base, dialect } => {
                writeln!(
                    f,
                    "# kind archive\n# format {FORMAT}\n# base {base}\n# dialect {dialect}"
                )?;
            }
        }
        for (name, owned) in &self.owned {
            match owned {
                Owned::Directory => writeln!(f, "# owns {name}")?,
                Owned::File(hash) => writeln!(f, "# owns {name} {hash}")?,
            }
        }
        writeln!(f, "## What rsync may send and delete:\n+ /{MARKER}")?;
        self.owned.keys().try_for_each(|name| writeln!(f, "+ /{name}"))?;
        writeln!(f, "- /*")?;
        if self.is_archive() {
            // The rest is up to each day's own marker.
            return writeln!(f, "+ {MARKER}");
        }
        let rooms = Direction::ALL.map(names::room).concat();
        writeln!(f, "+ [{rooms}]/\n+ /{DEEP}/*/")?;
        self.dialect()
            .formats()
            .iter()
            .try_for_each(|format| writeln!(f, "+ {}", format.file_name()))?;
        writeln!(f, "## Never sent, but deleted with its room:")?;
        names::DEBRIS.iter().try_for_each(|pattern| writeln!(f, "R {pattern}"))
    }
}
