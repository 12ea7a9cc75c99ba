//! What the walker keeps of each page: 32 bytes, so that a million rooms fit in little memory.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::address::Address;
use crate::maze::{Cell, Direction};
use crate::page::{PagePicture, names};
use crate::puzzle::{KeySet, Move, State, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RoomId(pub(super) u32);

impl RoomId {
    pub(super) const START: Self = Self(0);
}

/// An address, as a number to look it up by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct AddressKey(u64);

impl AddressKey {
    pub(super) fn of(address: &str) -> Self {
        Self(xxh3_64(address.as_bytes()))
    }
}

/// A picture, small enough to keep for each of millions of rooms. It never leaves the process.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PictureKey(u32);

impl PictureKey {
    pub(super) fn of(PagePicture { remarks, art, description, caption }: &PagePicture) -> Self {
        let mut hash = 0;
        for part in [remarks, art, description, caption] {
            hash = xxh3_64_with_seed(part.as_bytes(), hash);
        }
        Self(hash as u32)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MoveSet(u8);

impl MoveSet {
    pub(super) fn contains(self, step: Move) -> bool {
        self.0 & (1 << step.index()) != 0
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().fold(0, |bits, step| bits | (1 << step.index())))
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Visited {
    pub(super) key: AddressKey,
    /// The start's is itself, and so is a waypoint's until the link to it is looked up.
    pub(super) parent: RoomId,
    /// The move from the parent.
    pub(super) step: Option<Move>,
    /// Outside every grid if the pages do not tell; an `Option` would take four more bytes.
    pub(super) place: Cell,
    /// What its page announces. `None` if the page could not be read or does not belong here, and
    /// then what follows means nothing.
    pub(super) status: Option<Status>,
    pub(super) back: Option<Direction>,
    pub(super) offered: MoveSet,
    pub(super) depth: u32,
    pub(super) picture: PictureKey,
}

impl Visited {
    pub(super) const UNPLACED: Cell = Cell::new(u32::MAX, u32::MAX);

    pub(super) fn cell(&self) -> Option<Cell> {
        Some(self.place).filter(|&place| place != Self::UNPLACED)
    }

    pub(super) fn is_sound(&self) -> bool {
        self.status.is_some()
    }
}

/// What a page says of its state, besides the player's cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Belongings {
    pub(super) fox: Option<Cell>,
    pub(super) held: KeySet,
}

impl Belongings {
    pub(super) fn with_player(self, player: Cell) -> State {
        State { player, fox: self.fox, held: self.held }
    }
}

/// The rooms of one level, in the order that they were visited.
#[derive(Debug, Default)]
pub(super) struct Rooms {
    visited: Vec<Visited>,
    /// By room. It ends after the last that has any, so a plain maze keeps none.
    belongings: Vec<Belongings>,
    /// The addresses of the start and the waypoints, from which all others follow.
    anchors: HashMap<RoomId, Address>,
}

impl Rooms {
    pub(super) fn with_capacity(rooms: u32) -> Self {
        Self { visited: Vec::with_capacity(rooms as usize), ..Self::default() }
    }

    pub(super) fn next_id(&self) -> RoomId {
        RoomId(self.len())
    }

    /// A room with no step is the start or a waypoint.
    pub(super) fn push(&mut self, room: Visited, belongings: Belongings, address: &Address) {
        if room.step.is_none() {
            self.anchors.insert(self.next_id(), address.clone());
        }
        if belongings != Belongings::default() {
            self.belongings.resize(self.visited.len(), Belongings::default());
            self.belongings.push(belongings);
        }
        self.visited.push(room);
    }

    pub(super) fn len(&self) -> u32 {
        self.visited.len() as u32
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = RoomId> + use<> {
        (0..self.len()).map(RoomId)
    }

    /// The state that a room's page shows, if the page is sound and its cell is known.
    pub(super) fn state(&self, id: RoomId) -> Option<State> {
        let cell = self[id].cell().filter(|_| self[id].is_sound())?;
        Some(self.belongings.get(id.0 as usize).copied().unwrap_or_default().with_player(cell))
    }

    pub(super) fn anchors(&self) -> impl Iterator<Item = &Address> {
        self.anchors.values()
    }

    pub(super) fn is_waypoint(&self, id: RoomId) -> bool {
        id != RoomId::START && self.anchors.contains_key(&id)
    }

    /// The moves of the links from the start to a room, if its parents lead there.
    pub(super) fn links_to(&self, mut id: RoomId) -> Option<Vec<Move>> {
        let mut steps = Vec::new();
        while id != RoomId::START {
            // On a damaged site, parents could go round in a circle.
            steps.push(self[id].step.filter(|_| steps.len() < self.visited.len())?);
            id = self[id].parent;
        }
        steps.reverse();
        Some(steps)
    }

    pub(super) fn address(&self, mut id: RoomId) -> Address {
        let mut steps = Vec::new();
        let mut address = loop {
            if let Some(anchor) = self.anchors.get(&id) {
                break anchor.clone();
            }
            steps.extend(self[id].step);
            id = self[id].parent;
        };
        for &step in steps.iter().rev() {
            address.push(names::room(step));
        }
        address
    }
}

impl Index<RoomId> for Rooms {
    type Output = Visited;

    fn index(&self, id: RoomId) -> &Visited {
        &self.visited[id.0 as usize]
    }
}

impl IndexMut<RoomId> for Rooms {
    fn index_mut(&mut self, id: RoomId) -> &mut Visited {
        &mut self.visited[id.0 as usize]
    }
}
