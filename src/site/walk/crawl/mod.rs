//! Goes through a site as a player would, reading each page once.

mod departures;

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};

use self::departures::Departures;
use super::chart::{self, Basis};
use super::reading::{Reading, Way};
use super::rooms::{AddressKey, FarLink, Room, RoomId, Rooms};
use super::{Finding, Problem};
use crate::gopher::Menu;
use crate::maze::{Cell, Direction, Directions, Wall};
use crate::site::facts::Facts;
use crate::site::names::Address;
use crate::site::{Error, Progress, Stride, parallel};

/// Where the pages come from.
pub(super) trait Source: Send {
    /// Adds to `findings` whatever keeps it from giving the room or its page.
    fn room(&mut self, address: &Address, findings: &mut Vec<Finding>) -> Result<Contents, Error>;
}

#[derive(Debug, Default)]
pub(super) struct Contents {
    pub(super) page: Option<Menu>,
    /// The rooms inside this one, where the source can see directories.
    pub(super) subrooms: Option<Directions>,
}

#[derive(Debug, Default)]
pub(super) struct Crawled {
    pub(super) rooms: Rooms,
    pub(super) far_links: Vec<FarLink>,
    /// The rooms that say they are the exit.
    pub(super) exits: Vec<RoomId>,
    pub(super) findings: Vec<Finding>,
    queued_waypoints: HashSet<Address>,
}

/// A room to go to, and what the way there says of it.
struct Visit {
    address: Address,
    /// `None` for the start and for a waypoint, which are not inside the room before them.
    nested: Option<Nested>,
    cell: Option<Cell>,
}

#[derive(Clone, Copy)]
struct Nested {
    parent: RoomId,
    step: Direction,
    /// `None` if the parent's page could not be used.
    link: Option<Descent>,
}

#[derive(Clone, Copy)]
struct Descent {
    parent_depth: u32,
    moves: u32,
}

struct Crawler<'a> {
    facts: &'a Facts,
    basis: &'a Basis<'a>,
    /// That of the first page, which all must share.
    footer: OnceLock<Menu>,
    crawled: Mutex<Crawled>,
}

pub(super) fn crawl<S: Source>(
    facts: &Facts,
    basis: &Basis<'_>,
    progress: &dyn Progress,
    sources: impl IntoIterator<Item = S>,
) -> Result<Crawled, Error> {
    let crawler = Crawler {
        facts,
        basis,
        footer: OnceLock::new(),
        crawled: Mutex::new(Crawled {
            rooms: Rooms::with_capacity(facts.pages),
            ..Crawled::default()
        }),
    };
    let start = Visit { address: Address::TOP, nested: None, cell: Some(facts.entry) };
    parallel::explore(vec![start], sources, |source, visit, below| {
        progress.tick()?;
        let mut findings = Vec::new();
        let contents = source.room(&visit.address, &mut findings)?;
        crawler.visit(&visit, &contents, findings, below);
        Ok::<(), Error>(())
    })?;
    Ok(parallel::unlock(crawler.crawled))
}

impl Crawler<'_> {
    fn visit(
        &self,
        visit: &Visit,
        contents: &Contents,
        mut findings: Vec<Finding>,
        below: &mut Vec<Visit>,
    ) {
        let reading = contents.page.as_ref().and_then(|page| {
            let checked = Reading::new(page, self.facts)
                .and_then(|reading| self.check_arrival(visit, reading));
            checked
                .map_err(|problem| findings.push(Finding::page(visit.address.clone(), problem)))
                .ok()
        });
        let cell = visit.cell.or_else(|| chart::player(self.facts, reading.as_ref()?));
        if let (Basis::Pages(chart), Some(reading), Some(cell)) = (self.basis, &reading, cell) {
            chart.add_map(self.facts, cell, reading);
        }
        let id = self.record(visit, cell, reading.as_ref());
        let mut room =
            Departures { crawler: self, id, visit, cell, below, findings, far_links: Vec::new() };
        // No site has more rooms than it was built with, so a server cannot lead the walk on for ever.
        if id.is_within(self.facts.pages * 2) {
            room.follow(reading.as_ref(), contents.subrooms);
        }
        if !room.findings.is_empty() || !room.far_links.is_empty() {
            let mut crawled = parallel::lock(&self.crawled);
            crawled.findings.append(&mut room.findings);
            crawled.far_links.append(&mut room.far_links);
        }
    }

    /// Refuses a page that does not belong at the address it was found at.
    fn check_arrival<'m>(
        &self,
        visit: &Visit,
        reading: Reading<'m>,
    ) -> Result<Reading<'m>, Problem> {
        if self.footer.get_or_init(|| reading.footer.to_vec()) != reading.footer {
            return Err(Problem::OtherFooter);
        }
        let back = reading.back();
        let fits_depth = match visit.nested {
            None => {
                visit.address.is_top() == (reading.depth == 0)
                    && visit.address.is_top() == back.is_none()
            }
            Some(Nested { step, link, .. }) => {
                let leads_back = |way: &Way<'_>| {
                    self.address_of(way) == Some(visit.address.parent())
                        && (self.facts.stride == Stride::Fork || way.direction == step.opposite())
                        && link.is_none_or(|link| link.moves == way.moves)
                };
                back.filter(leads_back).ok_or_else(|| {
                    Problem::NoWayBack(self.facts.base.join(visit.address.parent()))
                })?;
                link.is_none_or(|link| {
                    link.parent_depth.checked_add(link.moves) == Some(reading.depth)
                })
            }
        };
        if fits_depth { Ok(reading) } else { Err(Problem::Distance(reading.depth)) }
    }

    fn record(&self, visit: &Visit, cell: Option<Cell>, reading: Option<&Reading<'_>>) -> RoomId {
        let key = AddressKey::of(visit.address.as_str());
        let picture = reading.map_or(0, Reading::picture_digest);
        let mut crawled = parallel::lock(&self.crawled);
        let id = crawled.rooms.next_id();
        let room = Room {
            key,
            parent: visit.nested.map_or(id, |nested| nested.parent),
            step: visit.nested.map(|nested| nested.step),
            place: cell.unwrap_or(Room::UNPLACED),
            is_sound: reading.is_some(),
            back: reading.and_then(Reading::back).map(|way| way.direction),
            passages: reading.map_or(Directions::NONE, Reading::passages),
            depth: reading.map_or(0, |reading| reading.depth),
            picture,
        };
        crawled.rooms.push(room, &visit.address);
        crawled.exits.extend(reading.is_some_and(|reading| reading.is_exit).then_some(id));
        id
    }

    fn address_of<'m>(&self, way: &Way<'m>) -> Option<&'m str> {
        way.link.selector.as_str().strip_prefix(self.facts.base.as_str())
    }

    fn fits(&self, address_length: usize) -> bool {
        self.facts.base.as_str().len() + address_length <= self.facts.max_selector as usize
    }

    /// The cell that a link ends in, where that can be known without seeing its page.
    fn reckon(&self, from: Cell, direction: Direction) -> Option<Cell> {
        if self.facts.stride == Stride::Cell {
            return Some(from.step(direction));
        }
        let Basis::Given(maze) = self.basis else { return None };
        let moves = Stride::Fork.moves(
            maze.grid(),
            [maze.entry(), maze.exit()],
            Wall::new(from, direction),
        );
        moves.last().map(Wall::beyond)
    }
}
