//! Sorts a page's links into rooms to visit, links to check later, and faults.

use super::{Basis, Crawler, FarLink, Nested, NestingLink, Visit};
use crate::address::Address;
use crate::maze::Cell;
use crate::page::names::{self, MOVE_LENGTH};
use crate::page::{Label, Length, MoveLink, Page, Stride, Target};
use crate::puzzle::{Move, State};
use crate::store::parallel;
use crate::walk::problem::Way;
use crate::walk::rooms::{AddressKey, MoveSet, RoomId};
use crate::walk::{Finding, Problem, Quote, stepping};

/// The ways on from one room.
pub(super) struct Departures<'a> {
    pub(super) crawler: &'a Crawler<'a>,
    pub(super) id: RoomId,
    pub(super) visit: &'a Visit,
    pub(super) state: Option<State>,
    pub(super) below: &'a mut Vec<Visit>,
    pub(super) findings: Vec<Finding>,
    pub(super) far_links: Vec<FarLink>,
}

impl Departures<'_> {
    pub(super) fn follow(&mut self, page: Option<&Page<'_>>, subrooms: Option<MoveSet>) {
        for &step in Move::ALL {
            let has_subroom = subrooms.map(|subrooms| subrooms.contains(step));
            let link = page.and_then(|page| page.moves.iter().find(|link| link.label.step == step));
            // A nested room's way back has been checked on arrival.
            let link = link.filter(|link| !link.label.is_back() || self.visit.nested.is_none());
            match (page, link) {
                (Some(page), Some(link)) => self.follow_link(link, page.depth, has_subroom),
                _ if has_subroom != Some(true) => {}
                (Some(_), None) => {
                    self.findings.push(Finding::directory(self.subroom(step), Problem::Unlinked));
                }
                // One bad page should not hide the faults below it.
                (None, _) => self.descend(step, None, None),
            }
        }
    }

    /// `has_subroom` is `None` where the source cannot see directories.
    fn follow_link(&mut self, link: &MoveLink<'_>, depth: u32, has_subroom: Option<bool>) {
        let (step, target) = (link.label.step, link.target.as_inside());
        let below = target.and_then(|target| target.strip_prefix(self.visit.address.as_str()));
        let is_nested = below.and_then(|rest| rest.strip_suffix('/')) == Some(names::room(step));
        if is_nested && has_subroom == Some(false) {
            self.findings.push(Finding::directory(self.subroom(step), Problem::Missing));
        } else if is_nested {
            let nesting = NestingLink { parent_depth: depth, moves: link.label.moves() };
            self.descend(step, link.label.length, Some(nesting));
        } else if let Some(target) = target.filter(|_| has_subroom != Some(true)) {
            self.link_far(link.label, target);
        } else {
            let quote = match &link.target {
                Target::Inside(path) => self.crawler.selector(path),
                Target::Outside(place) => Quote::new(place),
            };
            self.findings
                .push(Finding::page(self.visit.address.clone(), Problem::Bent(Way(step), quote)));
            if has_subroom == Some(true) {
                self.descend(step, link.label.length, None);
            }
        }
    }

    fn subroom(&self, step: Move) -> Address {
        self.visit.address.child(names::room(step))
    }

    fn descend(&mut self, step: Move, length: Option<Length>, link: Option<NestingLink>) {
        let nested = Nested { parent: self.id, step, link };
        self.go(self.subroom(step), self.reckon(step, length), Some(nested));
    }

    /// Only a room with no space left in its selector has waypoints below it. From any other, a
    /// link to one is a cross link, and the waypoint is visited from its own parent.
    fn link_far(&mut self, label: Label, target: &str) {
        self.far_links.push(FarLink { from: self.id, label, to: AddressKey::of(target) });
        if !label.is_back()
            && !self.crawler.fits(self.visit.address.as_str().len() + MOVE_LENGTH)
            && let Some(waypoint) = names::waypoint(target)
            && parallel::lock(&self.crawler.crawled).queued.insert(waypoint.clone())
        {
            self.go(waypoint, self.reckon(label.step, label.length), None);
        }
    }

    fn go(&mut self, address: Address, cell: Option<Cell>, nested: Option<Nested>) {
        let facts = self.crawler.facts;
        if !self.crawler.fits(address.as_str().len()) {
            self.findings
                .push(Finding::directory(address, Problem::SelectorTooLong(facts.max_selector)));
        } else if cell.is_some_and(|cell| !facts.size.contains(cell)) {
            self.findings.push(Finding::directory(address, Problem::OutsideGrid));
        } else {
            self.below.push(Visit { address, nested, cell });
        }
    }

    /// The cell that a link ends in, where that can be known without seeing its page.
    fn reckon(&self, step: Move, length: Option<Length>) -> Option<Cell> {
        let (facts, from) = (self.crawler.facts, self.state?);
        if facts.stride == Stride::Fork {
            let Basis::Given(board) = self.crawler.basis else { return None };
            // A maze that was given without its keys does not say where a link stops for a door.
            if board.game().keys != facts.game.keys {
                return None;
            }
            return Some(stepping::steps(board, Stride::Fork, from, step).last()?.to.player);
        }
        let cells = match length {
            Some(Length::Slide(cells)) => cells.min(facts.size.area()),
            _ if facts.game.slides() => return None,
            _ => 1,
        };
        let mut cell = from.player;
        if let Some(way) = step.direction() {
            for _ in 0..cells {
                cell = cell.step(way);
            }
        }
        Some(cell)
    }
}
