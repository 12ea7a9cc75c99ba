//! What the walker keeps of each page: 32 bytes, so that a million rooms fit in little memory.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use twox_hash::XxHash3_64;

use crate::address::Address;
use crate::maze::{Cell, Direction};
use crate::page::{Facts, PictureKey, names};
use crate::puzzle::{Move, Numbering, State, Status};

const NO_NUMBER: u32 = u32::MAX;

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
        Self(XxHash3_64::oneshot(address.as_bytes()))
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
    /// That of its state, or [`NO_NUMBER`] if the pages do not tell where the player is.
    pub(super) number: u32,
    /// What its page announces. `None` if the page could not be read or does not belong here, and
    /// then what follows means nothing.
    pub(super) status: Option<Status>,
    pub(super) back: Option<Direction>,
    pub(super) offered: MoveSet,
    /// The moves from the start. Where headings do not tell them, they count from the nearest
    /// waypoint above until the far links have been looked up.
    pub(super) depth: u32,
    pub(super) picture: PictureKey,
}

impl Visited {
    pub(super) fn is_sound(&self) -> bool {
        self.status.is_some()
    }
}

/// The rooms of one level, in the order that they were visited.
#[derive(Debug, Default)]
pub(super) struct Rooms {
    visited: Vec<Visited>,
    pub(super) numbering: Numbering,
    /// The addresses of the start and the waypoints, from which all others follow.
    anchors: HashMap<RoomId, Address>,
}

impl Rooms {
    pub(super) fn new(facts: &Facts) -> Self {
        let visited = Vec::with_capacity(facts.pages as usize);
        Self { visited, numbering: Numbering::new(facts.size), anchors: HashMap::new() }
    }

    /// A state in the form that a room keeps it.
    pub(super) fn number(&mut self, state: Option<State>) -> u32 {
        state.map_or(NO_NUMBER, |state| self.numbering.add(state) as u32)
    }

    pub(super) fn next_id(&self) -> RoomId {
        RoomId(self.len())
    }

    /// A room with no step is the start or a waypoint.
    pub(super) fn push(&mut self, room: Visited, address: &Address) {
        if room.step.is_none() {
            self.anchors.insert(self.next_id(), address.clone());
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
        if self[id].is_sound() { self.recorded_state(id) } else { None }
    }

    /// The way to a room may tell its cell, even if its page is not sound.
    pub(super) fn cell(&self, id: RoomId) -> Option<Cell> {
        Some(self.recorded_state(id)?.player)
    }

    fn recorded_state(&self, id: RoomId) -> Option<State> {
        let number = self[id].number;
        if number == NO_NUMBER { None } else { Some(self.numbering.state(number as usize)) }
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
