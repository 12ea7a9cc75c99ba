//! Sorts a page's links into rooms to visit, links to check later, and faults.

use super::{Crawler, Descent, Nested, Visit};
use crate::maze::{Cell, Direction, Directions};
use crate::site::names::{self, Address, MOVE_LENGTH};
use crate::site::parallel;
use crate::site::walk::reading::{Reading, Way};
use crate::site::walk::rooms::{AddressKey, FarLink, RoomId};
use crate::site::walk::{Finding, Problem};

/// The ways on from one room.
pub(super) struct Departures<'a> {
    pub(super) crawler: &'a Crawler<'a>,
    pub(super) id: RoomId,
    pub(super) visit: &'a Visit,
    pub(super) cell: Option<Cell>,
    pub(super) below: &'a mut Vec<Visit>,
    pub(super) findings: Vec<Finding>,
    pub(super) far_links: Vec<FarLink>,
}

impl Departures<'_> {
    pub(super) fn follow(&mut self, reading: Option<&Reading<'_>>, subrooms: Option<Directions>) {
        let Some(reading) = reading else {
            // One bad page should not hide the faults below it.
            subrooms.into_iter().flatten().for_each(|step| self.descend(step, None));
            return;
        };
        let back = reading.back().map(|way| way.direction).filter(|_| self.visit.nested.is_some());
        let mut unlinked = subrooms.unwrap_or_default();
        for way in reading.ways().filter(|way| Some(way.direction) != back) {
            let (step, target) = (way.direction, self.crawler.address_of(&way));
            let inside = target.and_then(|target| target.strip_prefix(self.visit.address.as_str()));
            let is_nested =
                inside.and_then(|rest| rest.strip_suffix('/')) == Some(names::room(step));
            let has_subroom = unlinked.contains(step);
            unlinked = unlinked.without(step);
            if is_nested && subrooms.is_some() && !has_subroom {
                self.findings.push(Finding::directory(self.subroom(step), Problem::Missing));
            } else if is_nested {
                self.descend(step, Some(Descent { parent_depth: reading.depth, moves: way.moves }));
            } else if let Some(target) = target.filter(|_| !has_subroom) {
                self.link_far(&way, target);
            } else {
                let problem = Problem::Bent(step, way.link.selector.clone());
                self.findings.push(Finding::page(self.visit.address.clone(), problem));
                if has_subroom {
                    self.descend(step, None);
                }
            }
        }
        for step in unlinked {
            self.findings.push(Finding::directory(self.subroom(step), Problem::Unlinked));
        }
    }

    fn subroom(&self, step: Direction) -> Address {
        self.visit.address.child(names::room(step))
    }

    fn descend(&mut self, step: Direction, link: Option<Descent>) {
        self.go(self.subroom(step), step, Some(Nested { parent: self.id, step, link }));
    }

    /// Only a room with no space left in its selector has waypoints below it. From any other, a
    /// link to one is a loop, and the waypoint is visited from its own parent.
    fn link_far(&mut self, way: &Way<'_>, target: &str) {
        self.far_links.push(FarLink {
            from: self.id,
            direction: way.direction,
            moves: way.moves,
            to: AddressKey::of(target),
        });
        if !way.is_back()
            && !self.crawler.fits(self.visit.address.as_str().len() + MOVE_LENGTH)
            && let Some(waypoint) = Address::waypoint(target)
            && parallel::lock(&self.crawler.crawled).queued_waypoints.insert(waypoint.clone())
        {
            self.go(waypoint, way.direction, None);
        }
    }

    fn go(&mut self, address: Address, step: Direction, nested: Option<Nested>) {
        let facts = self.crawler.facts;
        let cell = self.cell.and_then(|cell| self.crawler.reckon(cell, step));
        if !self.crawler.fits(address.as_str().len()) {
            self.findings
                .push(Finding::directory(address, Problem::SelectorTooLong(facts.max_selector)));
        } else if cell.is_some_and(|cell| !facts.size.contains(cell)) {
            self.findings.push(Finding::directory(address, Problem::OutsideGrid));
        } else {
            self.below.push(Visit { address, nested, cell });
        }
    }
}
