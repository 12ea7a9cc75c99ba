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

/// Moves as they are spelled out for a player: `ESSEN WZ`.
pub fn in_fives(moves: &[Move]) -> String {
    let mut groups = Vec::new();
    for group in moves.chunks(5) {
        groups.push(group.iter().map(|step| step.letter()).collect::<String>());
    }
    groups.join(" ")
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

    /// Its place in [`ALL`](Self::ALL).
    pub(crate) fn index(self) -> usize {
        self.0.into()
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

    /// Whether it has no key.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The keys, `a` first.
    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(move |&key| self.contains(key))
    }

    pub(super) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn with(self, key: Key) -> Self {
        Self(self.0 | (1 << key.0))
    }
}

impl FromIterator<Key> for KeySet {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::default(), Self::with)
    }
}

/// Where the foxes stand. They are alike, so it does not say which is which, and two that meet are one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Foxes([Cell; 2]);

/// The place of a fox that there is not, which comes after any cell. A search is slower with
/// options in its states.
const NOWHERE: Cell = Cell::new(u32::MAX, u32::MAX);

impl Foxes {
    pub(super) const NONE: Self = Self([NOWHERE; 2]);

    /// These and one more. There is room for two.
    #[inline]
    pub(super) fn with(self, fox: Cell) -> Self {
        match self.0[0] {
            NOWHERE => Self([fox, NOWHERE]),
            first if first == fox => self,
            first => Self([first.min(fox), first.max(fox)]),
        }
    }

    /// In reading order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        self.0.into_iter().take_while(|&fox| fox != NOWHERE)
    }

    /// Whether one stands in the cell.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.0[0] == cell || self.0[1] == cell
    }

    /// Whether there is none.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }
}

/// Where the player and any pieces stand. A site has one page for each that can be reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// The player's cell.
    pub player: Cell,
    /// There are none but in a chase that is not yet won.
    pub foxes: Foxes,
    /// The keys that have been taken.
    pub held: KeySet,
}

impl State {
    /// The player alone, with empty hands.
    pub(crate) fn at(player: Cell) -> Self {
        Self { player, foxes: Foxes::NONE, held: KeySet::default() }
    }

    /// Bytes that tell it from every other state of its board. Waypoints are named by a hash of
    /// them, so they must never change.
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Cell { x, y } in std::iter::once(self.player).chain(self.foxes.iter()) {
            bytes.extend(x.to_le_bytes());
            bytes.extend(y.to_le_bytes());
        }
        bytes.extend(self.held.iter().map(|key| key.letter() as u8));
        bytes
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
    /// A fox or a snare has caught the player.
    Lost,
}
