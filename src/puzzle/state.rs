//! Where the player and the pieces stand, and the moves that change it.

use std::fmt;

use crate::maze::{Cell, Direction};

/// What a player can do in one turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Step or slide that way.
    Go(Direction),
    /// Stand still, and let the pieces move.
    Wait,
}

impl Move {
    /// Clockwise from north, and then waiting. The solver tries them in this order, so it decides
    /// every address.
    pub const ALL: &[Self] = &[
        Self::Go(Direction::North),
        Self::Go(Direction::East),
        Self::Go(Direction::South),
        Self::Go(Direction::West),
        Self::Wait,
    ];

    /// `N`, `E`, `S`, `W`, or `Z` for waiting.
    pub fn letter(self) -> char {
        self.direction().map_or('Z', Direction::letter)
    }

    /// The way that it goes, unless it stands still.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Go(direction) => Some(direction),
            Self::Wait => None,
        }
    }

    /// Its place in [`ALL`](Self::ALL).
    pub(crate) fn index(self) -> usize {
        self.direction().map_or(Direction::ALL.len(), |direction| direction as usize)
    }
}

/// One of the keys `a` to `e`. Prints as that letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u8);

impl Key {
    /// Every key, `a` first.
    pub const ALL: &[Self] = &[Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// `a` to `e`.
    pub fn letter(self) -> char {
        char::from(b'a' + self.0)
    }

    /// The letter of the door that it opens: `A` to `E`.
    pub fn door_letter(self) -> char {
        self.letter().to_ascii_uppercase()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

/// The keys that a player holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct KeySet(u8);

impl KeySet {
    /// Whether the key is held.
    pub fn contains(self, key: Key) -> bool {
        self.0 & (1 << key.0) != 0
    }

    /// The keys, `a` first.
    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(move |&key| self.contains(key))
    }

    pub(crate) fn with(self, key: Key) -> Self {
        Self(self.0 | (1 << key.0))
    }
}

/// Where the player and any pieces stand. A site has one page for each that can be reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// The player's cell.
    pub player: Cell,
    /// The fox's cell, in a chase that is not yet won.
    pub fox: Option<Cell>,
    /// The keys that have been taken.
    pub held: KeySet,
}

impl State {
    /// The player alone, with empty hands.
    pub(crate) fn at(player: Cell) -> Self {
        Self { player, fox: None, held: KeySet::default() }
    }
}

/// How a game stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Neither won nor lost yet.
    Playing,
    /// The player is at the exit.
    Won,
    /// The fox has caught the player.
    Lost,
}
