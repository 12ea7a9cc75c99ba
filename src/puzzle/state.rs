//! Where the player and the pieces stand, and the moves that change it.

use std::fmt;

use crate::maze::{Cell, Direction, Size};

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

    pub(crate) fn with(self, key: Key) -> Self {
        Self(self.0 | (1 << key.0))
    }
}

impl FromIterator<Key> for KeySet {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::default(), Self::with)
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

    /// Bytes that tell it from every other state of its board. Waypoints are named by a hash of
    /// them, so they must never change.
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Cell { x, y } in std::iter::once(self.player).chain(self.fox) {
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
    /// The fox has caught the player.
    Lost,
}

/// Gives states small numbers, so that what is known of them can lie in plain vectors.
///
/// The states that share one arrangement of the pieces are a layer, with a number for each cell.
/// A plain maze has one layer, and so pays nothing for the generality.
#[derive(Debug, Clone, Default)]
pub(crate) struct Numbering {
    size: Size,
    /// A state of each layer, in the order that they were met.
    layers: Vec<State>,
    /// The first number of each layer that has been met, by its [`arrangement`](Self::arrangement).
    first_numbers: Vec<Option<u32>>,
}

impl Numbering {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, ..Self::default() }
    }

    /// Forgets every state, and keeps the memory.
    pub(super) fn clear(&mut self) {
        while let Some(state) = self.layers.pop() {
            let arrangement = self.arrangement(state);
            self.first_numbers[arrangement] = None;
        }
    }

    /// One more than the highest number so far.
    pub(crate) fn len(&self) -> usize {
        self.layers.len() * self.cells()
    }

    /// `None` if the player is outside the grid, or no state with these pieces has been added.
    #[inline]
    pub(crate) fn number(&self, state: State) -> Option<usize> {
        if !self.size.contains(state.player) {
            return None;
        }
        let first = (*self.first_numbers.get(self.arrangement(state))?)?;
        Some(first as usize + self.size.index(state.player))
    }

    /// The number of a state that lies inside the grid. A new layer raises [`Self::len`].
    #[inline]
    pub(crate) fn add(&mut self, state: State) -> usize {
        if let Some(number) = self.number(state) {
            return number;
        }
        let (first, arrangement) = (self.len(), self.arrangement(state));
        if self.first_numbers.len() <= arrangement {
            self.first_numbers.resize(arrangement + 1, None);
        }
        self.first_numbers[arrangement] = Some(first as u32);
        self.layers.push(state);
        first + self.size.index(state.player)
    }

    pub(crate) fn state(&self, number: usize) -> State {
        let (index, width) = ((number % self.cells()) as u32, self.size.width());
        State {
            player: Cell::new(index % width, index / width),
            ..self.layers[number / self.cells()]
        }
    }

    /// The numbers of the states whose player is in this cell.
    pub(crate) fn numbers_at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let layers = if self.size.contains(cell) { self.layers.len() } else { 0 };
        (0..layers).map(move |layer| layer * self.cells() + self.size.index(cell))
    }

    /// A number for where the pieces stand.
    fn arrangement(&self, State { player: _, fox, held }: State) -> usize {
        let fox = fox.map_or(0, |fox| self.size.index(fox) + 1);
        (fox << Key::ALL.len()) + usize::from(held.0)
    }

    fn cells(&self) -> usize {
        self.size.area() as usize
    }
}
