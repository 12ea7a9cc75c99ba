//! The four ways to move, alone and as a set.

use std::fmt;

/// One of the four moves. North is up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Up: `y` shrinks.
    North,
    /// Right: `x` grows.
    East,
    /// Down: `y` grows.
    South,
    /// Left: `x` shrinks.
    West,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The move that undoes this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// `N`, `E`, `S` or `W`.
    pub fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// Reads a letter in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    /// The direction after so many quarter turns clockwise.
    pub(crate) fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// This wall's bit in the hex format.
    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// `north`, `east`, `south` or `west`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of directions. Iterating takes them clockwise from north.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Directions(u8);

impl Directions {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(0xF);

    /// For each set, its members in order; carving looks a random one up without a branch.
    const MEMBERS: [[Direction; 4]; 16] = {
        let mut table = [Direction::ALL; 16];
        // A constant cannot use `for`.
        let mut set = 0;
        while set < table.len() {
            let (mut way, mut members) = (0, 0);
            while way < Direction::ALL.len() {
                if set as u8 & Direction::ALL[way].bit() != 0 {
                    table[set][members] = Direction::ALL[way];
                    members += 1;
                }
                way += 1;
            }
            set += 1;
        }
        table
    };

    pub(crate) fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }

    pub(crate) fn matching(mut test: impl FnMut(Direction) -> bool) -> Self {
        let mut bits = 0;
        for way in Direction::ALL {
            // A shift and no `if`: in a random maze, the answer cannot be predicted.
            bits |= u8::from(test(way)) << way as u8;
        }
        Self(bits)
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn contains(self, direction: Direction) -> bool {
        self.0 & direction.bit() != 0
    }

    pub(crate) fn with(self, direction: Direction) -> Self {
        Self(self.0 | direction.bit())
    }

    pub(crate) fn without(self, direction: Direction) -> Self {
        Self(self.0 & !direction.bit())
    }

    pub(crate) fn without_all(self, directions: Self) -> Self {
        Self(self.0 & !directions.0)
    }

    pub(crate) fn others(self) -> Self {
        Self::from_bits(!self.0)
    }

    pub(crate) fn len(self) -> usize {
        // Not every processor that Rust builds for by default can count bits in one step.
        const LENGTHS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        usize::from(LENGTHS[usize::from(self.0 & 0xF)])
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(crate) fn members(self) -> &'static [Direction] {
        &Self::MEMBERS[usize::from(self.0 & 0xF)][..self.len()]
    }

    pub(crate) fn first(self) -> Option<Direction> {
        self.members().first().copied()
    }
}

impl IntoIterator for Directions {
    type Item = Direction;
    type IntoIter = std::iter::Copied<std::slice::Iter<'static, Direction>>;

    fn into_iter(self) -> Self::IntoIter {
        self.members().iter().copied()
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        directions.into_iter().fold(Self::NONE, Self::with)
    }
}
