//! The names in a site's directory, and which of them can be Warren's.

use jiff::civil::Date;

use crate::address::Address;
use crate::puzzle::Move;

pub(crate) const ABOUT: &str = "about.txt";
/// An archive's Atom feed. Some readers know one by its ending.
pub(crate) const FEED: &str = "atom.xml";
/// The directory of the waypoints.
pub(crate) const DEEP: &str = "deep";

/// Five bits a character, so a waypoint's name has 80.
const WAYPOINT_ALPHABET: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";
const WAYPOINT_LENGTH: usize = 16;
/// The bytes of `deep/NAME/`.
pub(crate) const WAYPOINT_ADDRESS_LENGTH: usize = DEEP.len() + WAYPOINT_LENGTH + 2;
/// The bytes that a move adds to an address.
pub(crate) const MOVE_LENGTH: usize = 2;

/// The name of the room that a move leads into.
pub(crate) fn room(step: Move) -> &'static str {
    ["n", "e", "s", "w", "z"][step.index()]
}

pub(crate) fn room_move(name: &str) -> Option<Move> {
    Move::ALL.iter().copied().find(|&step| room(step) == name)
}

/// `deep/NAME/`, named by a keyed hash. Waypoints, later levels and hints have such addresses.
pub(crate) fn secret_address(hash: &blake3::Hash) -> Address {
    let bytes = &hash.as_bytes()[..WAYPOINT_LENGTH];
    let name: String =
        bytes.iter().map(|byte| char::from(WAYPOINT_ALPHABET[usize::from(byte % 32)])).collect();
    Address::TOP.child(DEEP).child(&name)
}

/// `deep/NAME/` as an address, if that is what the path is.
pub(crate) fn waypoint(path: &str) -> Option<Address> {
    let name = path.strip_prefix(DEEP)?.strip_prefix('/')?.strip_suffix('/')?;
    if is_waypoint(name) { Some(Address::TOP.child(DEEP).child(name)) } else { None }
}

fn is_waypoint(name: &str) -> bool {
    name.len() == WAYPOINT_LENGTH && name.bytes().all(|byte| WAYPOINT_ALPHABET.contains(&byte))
}

/// The day that a directory of an archive is named for.
pub(crate) fn day(name: &str) -> Option<Date> {
    // The parser takes other forms of a date too.
    let has_the_form = matches!(name.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _]);
    if has_the_form { name.parse().ok() } else { None }
}

/// What editors, file managers and daemons leave beside a page. It goes with its room. A `*` stands
/// for any text, as it does for rsync.
pub(crate) const DEBRIS: [&str; 22] = [
    "gophermap~",
    "index.gph~",
    "index.gmi~",
    "index.html~",
    "about.txt~",
    "#gophermap#",
    "#index.gph#",
    "#index.gmi#",
    "#index.html#",
    ".#gophermap",
    ".#index.gph",
    ".#index.gmi",
    ".#index.html",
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

pub(crate) fn is_debris(name: &str) -> bool {
    DEBRIS.iter().any(|pattern| match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => name == *pattern,
    })
}

/// The kinds of directory that Warren writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zone {
    /// The top of a site, of an archive, or of a day in one.
    Top,
    Deep,
    Room,
}

impl Zone {
    /// The kind of a subdirectory, if Warren writes one of that name here.
    pub(crate) fn enter(self, name: &str) -> Option<Self> {
        match self {
            Self::Top | Self::Room if room_move(name).is_some() => Some(Self::Room),
            Self::Top if name == DEEP => Some(Self::Deep),
            Self::Top if day(name).is_some() => Some(Self::Top),
            Self::Deep if is_waypoint(name) => Some(Self::Room),
            _ => None,
        }
    }
}
