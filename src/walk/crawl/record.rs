//! What the crawl of a level leaves for the audit.

use std::collections::{HashMap, HashSet};

use super::Visit;
use crate::address::Address;
use crate::page::{Ending, Facts, Label, LockedDoor, Page};
use crate::puzzle::{Key, State, Status};
use crate::walk::Finding;
use crate::walk::rooms::{AddressKey, MoveSet, PictureKey, RoomId, Rooms, Visited};

#[derive(Debug, Default)]
pub(in crate::walk) struct Crawled {
    pub(in crate::walk) rooms: Rooms,
    pub(in crate::walk) far_links: Vec<FarLink>,
    /// The rooms that say they are the exit, and what they announce.
    pub(in crate::walk) exits: Vec<(RoomId, Ending<'static>)>,
    /// The rooms that say a key lay in them.
    pub(in crate::walk) keys: Vec<(RoomId, Key)>,
    pub(in crate::walk) doors: HashMap<RoomId, Vec<LockedDoor>>,
    /// The rooms whose title is not the first page's.
    pub(in crate::walk) retitled: Vec<RoomId>,
    pub(in crate::walk) findings: Vec<Finding>,
    /// The start and the waypoints that have been visited, or will be.
    pub(super) queued: HashSet<Address>,
}

/// A link between rooms that are not directory and subdirectory: to or from a waypoint, or to a
/// state that a shorter or an earlier way also reaches.
#[derive(Debug, Clone, Copy)]
pub(in crate::walk) struct FarLink {
    pub(in crate::walk) from: RoomId,
    pub(in crate::walk) label: Label,
    pub(in crate::walk) to: AddressKey,
}

/// What a visit learnt of one room.
#[derive(Debug)]
pub(super) struct Observed<'p> {
    /// `None` if it could not be used.
    page: Option<&'p Page<'p>>,
    key: AddressKey,
    picture: PictureKey,
    /// With no page, only the player's cell counts.
    pub(super) state: Option<State>,
    pub(super) key_taken: Option<Key>,
    pub(super) is_retitled: bool,
}

impl<'p> Observed<'p> {
    pub(super) fn new(visit: &Visit, page: Option<&'p Page<'p>>) -> Self {
        Self {
            page,
            key: AddressKey::of(visit.address.as_str()),
            picture: page.map(|page| PictureKey::of(&page.picture)).unwrap_or_default(),
            state: visit.cell.map(State::at),
            key_taken: None,
            is_retitled: false,
        }
    }
}

impl Crawled {
    pub(super) fn new(facts: &Facts, start: &Address) -> Self {
        let (rooms, queued) = (Rooms::new(facts), HashSet::from([start.clone()]));
        Self { rooms, queued, ..Self::default() }
    }

    pub(super) fn record(&mut self, visit: &Visit, seen: &Observed<'_>) -> RoomId {
        let id = self.rooms.next_id();
        let mut room = Visited {
            key: seen.key,
            parent: visit.nested.map_or(id, |nested| nested.parent),
            step: visit.nested.map(|nested| nested.step),
            number: self.rooms.number(seen.state),
            status: None,
            back: None,
            offered: MoveSet::default(),
            depth: 0,
            picture: seen.picture,
        };
        if let Some(page) = seen.page {
            room.back = page.back().and_then(|link| link.label.step.direction());
            room.offered = page.moves.iter().map(|link| link.label.step).collect();
            room.depth = page.depth;
            room.status = Some(match &page.ending {
                None => Status::Playing,
                Some(Ending::Caught) => Status::Lost,
                Some(exit) => {
                    self.exits.push((id, exit.clone().into_owned()));
                    Status::Won
                }
            });
            if !page.locked.is_empty() {
                self.doors.insert(id, page.locked.clone());
            }
        }
        if let Some(key) = seen.key_taken {
            self.keys.push((id, key));
        }
        if seen.is_retitled {
            self.retitled.push(id);
        }
        self.rooms.push(room, &visit.address);
        id
    }
}
