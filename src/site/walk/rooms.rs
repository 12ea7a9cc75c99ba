//! What the walker keeps of each page: 32 bytes, so that a million rooms fit in little memory.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Index, IndexMut};

use crate::maze::{Cell, Direction, Directions};
use crate::site::names::{self, Address};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RoomId(u32);

impl RoomId {
    pub(super) const START: Self = Self(0);

    /// Whether it is one of the first so many rooms.
    pub(super) fn is_within(self, rooms: u32) -> bool {
        self.0 < rooms
    }
}

/// An address, as a number to look it up by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct AddressKey(u64);

impl AddressKey {
    pub(super) fn of(address: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        address.hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Room {
    pub(super) key: AddressKey,
    /// The start's is itself, and so is a waypoint's until its way back is looked up.
    pub(super) parent: RoomId,
    /// The move from the parent.
    pub(super) step: Option<Direction>,
    /// Outside every grid if the pages do not tell; an `Option` would take four more bytes.
    pub(super) place: Cell,
    /// Whether its page could be read and belongs here. If not, what follows means nothing.
    pub(super) is_sound: bool,
    pub(super) back: Option<Direction>,
    pub(super) passages: Directions,
    pub(super) depth: u32,
    pub(super) picture: u32,
}

impl Room {
    pub(super) const UNPLACED: Cell = Cell::new(u32::MAX, u32::MAX);

    pub(super) fn cell(&self) -> Option<Cell> {
        (self.place != Self::UNPLACED).then_some(self.place)
    }
}

/// A link between rooms that are not directory and subdirectory: to or from a waypoint, or a loop.
#[derive(Debug, Clone, Copy)]
pub(super) struct FarLink {
    pub(super) from: RoomId,
    pub(super) direction: Direction,
    pub(super) moves: u32,
    pub(super) to: AddressKey,
}

#[derive(Debug, Default)]
pub(super) struct Rooms {
    rooms: Vec<Room>,
    waypoints: HashMap<RoomId, Address>,
}

impl Rooms {
    pub(super) fn with_capacity(rooms: u32) -> Self {
        Self { rooms: Vec::with_capacity(rooms as usize), waypoints: HashMap::new() }
    }

    pub(super) fn next_id(&self) -> RoomId {
        RoomId(self.len())
    }

    /// A room with no step and an address below the top is a waypoint.
    pub(super) fn push(&mut self, room: Room, address: &Address) {
        if room.step.is_none() && !address.is_top() {
            self.waypoints.insert(self.next_id(), address.clone());
        }
        self.rooms.push(room);
    }

    pub(super) fn len(&self) -> u32 {
        self.rooms.len() as u32
    }

    pub(super) fn all(&self) -> &[Room] {
        &self.rooms
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = RoomId> + use<> {
        (0..self.len()).map(RoomId)
    }

    pub(super) fn id_at(index: usize) -> RoomId {
        RoomId(index as u32)
    }

    pub(super) fn waypoints(&self) -> impl Iterator<Item = &Address> {
        self.waypoints.values()
    }

    pub(super) fn is_waypoint(&self, id: RoomId) -> bool {
        self.waypoints.contains_key(&id)
    }

    /// The room and those above it, up to the start if the parents lead there.
    pub(super) fn lineage(&self, id: RoomId) -> impl Iterator<Item = RoomId> {
        let parent = |&id: &RoomId| Some(self[id].parent).filter(|&parent| parent != id);
        std::iter::successors(Some(id), parent).take(self.rooms.len())
    }

    pub(super) fn address(&self, id: RoomId) -> Address {
        let mut address = Address::TOP;
        let mut steps = Vec::new();
        for id in self.lineage(id) {
            if let Some(waypoint) = self.waypoints.get(&id) {
                address = waypoint.clone();
                break;
            }
            steps.extend(self[id].step);
        }
        steps.into_iter().rev().for_each(|step| address.push(names::room(step)));
        address
    }
}

impl Index<RoomId> for Rooms {
    type Output = Room;

    fn index(&self, id: RoomId) -> &Room {
        &self.rooms[id.0 as usize]
    }
}

impl IndexMut<RoomId> for Rooms {
    fn index_mut(&mut self, id: RoomId) -> &mut Room {
        &mut self.rooms[id.0 as usize]
    }
}
