//! The names in a site's directory, and which of them can be Warren's.

use jiff::civil::Date;

use crate::gopher::Dialect;
use crate::maze::Direction;

pub(super) const ABOUT: &str = "about.txt";
pub(super) const MARKER: &str = ".warren";
/// The directory of the waypoints.
pub(super) const DEEP: &str = "deep";

/// Five bits a character, so a waypoint's name has 80.
pub(super) const WAYPOINT_ALPHABET: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";
pub(super) const WAYPOINT_LENGTH: usize = 16;
/// The bytes of `deep/NAME/`.
pub(super) const WAYPOINT_ADDRESS_LENGTH: usize = DEEP.len() + WAYPOINT_LENGTH + 2;
/// The bytes that a move adds to an address.
pub(super) const MOVE_LENGTH: usize = 2;

/// The name of the room that a move leads into.
pub(super) fn room(direction: Direction) -> &'static str {
    ["n", "e", "s", "w"][direction as usize]
}

pub(super) fn room_direction(name: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| room(direction) == name)
}

/// A directory's path from the top of its site: empty, or names that each end in a slash.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Address(String);

impl Address {
    pub(super) const TOP: Self = Self(String::new());

    /// `deep/NAME/`, if that is what the path is.
    pub(super) fn waypoint(path: &str) -> Option<Self> {
        let name = path.strip_prefix(DEEP)?.strip_prefix('/')?.strip_suffix('/')?;
        is_waypoint(name).then(|| Self(path.to_owned()))
    }

    pub(super) fn child(&self, name: &str) -> Self {
        Self([&self.0, name, "/"].concat())
    }

    pub(super) fn push(&mut self, name: &str) {
        self.0.extend([name, "/"]);
    }

    /// The directory above; the top is its own.
    pub(super) fn parent(&self) -> &str {
        &self.0[..self.0.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)]
    }

    pub(super) fn to_parent(&self) -> Self {
        Self(self.parent().to_owned())
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn is_top(&self) -> bool {
        self.0.is_empty()
    }
}

fn is_waypoint(name: &str) -> bool {
    name.len() == WAYPOINT_LENGTH && name.bytes().all(|byte| WAYPOINT_ALPHABET.contains(&byte))
}

/// The day that a directory of an archive is named for.
pub(super) fn day(name: &str) -> Option<Date> {
    name.parse::<Date>().ok().filter(|date| name.len() == 10 && date.to_string() == name)
}

/// What editors, file managers and daemons leave beside a page. It goes with its room. A `*` stands
/// for any text, as it does for rsync.
pub(super) const DEBRIS: [&str; 16] = [
    "gophermap~",
    "index.gph~",
    "about.txt~",
    "#gophermap#",
    "#index.gph#",
    ".#gophermap",
    ".#index.gph",
    ".*.swp",
    ".*.swo",
    ".*.un~",
    ".DS_Store",
    "._*",
    "Thumbs.db",
    ".cache",
    ".cache+",
    ".cache.pygopherd*",
];

pub(super) fn is_debris(name: &str) -> bool {
    DEBRIS.iter().any(|pattern| match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => name == *pattern,
    })
}

/// The kinds of directory that Warren writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    /// The top of a site, of an archive, or of a day in one.
    Top,
    Deep,
    Room,
}

impl Zone {
    /// The kind of a subdirectory, if Warren writes one of that name here.
    pub(super) fn enter(self, name: &str) -> Option<Self> {
        match self {
            Self::Top | Self::Room if room_direction(name).is_some() => Some(Self::Room),
            Self::Top if name == DEEP => Some(Self::Deep),
            Self::Top if day(name).is_some() => Some(Self::Top),
            Self::Deep if is_waypoint(name) => Some(Self::Room),
            _ => None,
        }
    }

    /// Whether Warren writes a file of that name here.
    pub(super) fn has_file(self, name: &str, dialect: Dialect) -> bool {
        dialect.formats().iter().any(|format| format.file_name() == name)
            || (self == Self::Top && matches!(name, ABOUT | MARKER))
    }
}
