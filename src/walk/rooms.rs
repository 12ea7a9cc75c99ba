//! What the walker keeps of each page: 28 bytes, so that a million rooms fit in little memory.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use twox_hash::XxHash3_64;

use crate::address::Address;
use crate::maze::Direction;
use crate::page::{Facts, names};
use crate::puzzle::{Move, Numbering, State};

const NO_NUMBER: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RoomId(u32);

impl RoomId {
    pub(super) const START: Self = Self(0);

    pub(super) fn number(self) -> u32 {
        self.0
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// An address, as a number to look it up by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct AddressKey(u64);

impl AddressKey {
    pub(super) fn of(address: &str) -> Self {
        Self(XxHash3_64::oneshot(address.as_bytes()))
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Visited {
    pub(super) key: AddressKey,
    /// The room that the walk came from, which was visited earlier. The start's is itself.
    pub(super) came_from: RoomId,
    /// The move that it came by. The start has none.
    pub(super) step: Option<Move>,
    /// The cells that that move's link passes.
    pub(super) cells: u32,
    /// Whether it lies inside the room that the walk came from. The start and the waypoints, which
    /// do not, are anchors.
    pub(super) is_nested: bool,
    /// Whether its page could be read, and belongs here.
    pub(super) is_sound: bool,
    pub(super) back: Option<Direction>,
    /// The moves from the start. Until the whole level has been read, they count from its anchor.
    pub(super) depth: u32,
}

/// The rooms of one level, in the order that they were visited.
#[derive(Debug)]
pub(super) struct Rooms {
    visited: Vec<Visited>,
    /// The number of each room's state, or [`NO_NUMBER`] where that is not known.
    numbers: Vec<u32>,
    numbering: Numbering,
    /// The addresses of the anchors, from which all others follow.
    anchors: HashMap<RoomId, Address>,
}

impl Rooms {
    pub(super) fn new(facts: &Facts) -> Self {
        Self {
            visited: Vec::with_capacity(facts.pages as usize),
            numbers: Vec::with_capacity(facts.pages as usize),
            numbering: Numbering::new(facts.game, facts.size),
            anchors: HashMap::new(),
        }
    }

    pub(super) fn push(
        &mut self,
        room: Visited,
        address: &Address,
        state: Option<State>,
    ) -> RoomId {
        let id = RoomId(self.len());
        if !room.is_nested {
            self.anchors.insert(id, address.clone());
        }
        self.visited.push(room);
        self.numbers.push(state.map_or(NO_NUMBER, |state| self.numbering.add(state) as u32));
        id
    }

    pub(super) fn len(&self) -> u32 {
        self.visited.len() as u32
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = RoomId> + use<> {
        (0..self.len()).map(RoomId)
    }

    /// The state that the way to a room leads to, if there is a board and its rules allow that way.
    pub(super) fn state(&self, id: RoomId) -> Option<State> {
        let number = self.numbers[id.index()];
        if number == NO_NUMBER { None } else { Some(self.numbering.state(number as usize)) }
    }

    /// The rooms whose state an earlier room has too.
    pub(super) fn repeats(&self) -> Vec<RoomId> {
        let (mut has_room, mut repeats) = (vec![false; self.numbering.len()], Vec::new());
        for (id, &number) in self.ids().zip(&self.numbers) {
            if number != NO_NUMBER && std::mem::replace(&mut has_room[number as usize], true) {
                repeats.push(id);
            }
        }
        repeats
    }

    pub(super) fn anchors(&self) -> impl ExactSizeIterator<Item = &Address> {
        self.anchors.values()
    }

    /// The anchor that a room is, or lies in.
    pub(super) fn anchor_of(&self, mut id: RoomId) -> RoomId {
        while self[id].is_nested {
            id = self[id].came_from;
        }
        id
    }

    pub(super) fn address(&self, mut id: RoomId) -> Address {
        let mut steps = Vec::new();
        while self[id].is_nested {
            steps.extend(self[id].step);
            id = self[id].came_from;
        }
        let mut address = self.anchors[&id].clone();
        for &step in steps.iter().rev() {
            address.push(names::room(step));
        }
        address
    }
}

impl Index<RoomId> for Rooms {
    type Output = Visited;

    fn index(&self, id: RoomId) -> &Visited {
        &self.visited[id.index()]
    }
}

impl IndexMut<RoomId> for Rooms {
    fn index_mut(&mut self, id: RoomId) -> &mut Visited {
        &mut self.visited[id.index()]
    }
}
