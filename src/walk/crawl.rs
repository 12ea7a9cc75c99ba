//! Goes through one level as a player would, reading each page once.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, OnceLock};

use super::problem::Way;
use super::reading::{PageFiles, PageReader, Reading, SharedParts};
use super::rooms::{AddressKey, MoveSet, RoomId, Rooms, Visited};
use super::votes::Votes;
use super::{Error, Finding, Problem, Quote, stepping};
use crate::address::Address;
use crate::draw::{Mark, Style, Window};
use crate::maze::Cell;
use crate::page::names::MOVE_LENGTH;
use crate::page::{
    Ending, Facts, Footer, Label, Length, LockedDoor, MoveLink, Page, PictureKey, PictureReader,
    Stride, Target, names,
};
use crate::progress::Progress;
use crate::puzzle::{Board, Move, State, Status};
use crate::store::parallel;

/// Where the pages come from.
pub(super) trait Source: Send {
    /// Adds to `findings` whatever keeps it from giving the room or its page.
    fn room(
        &mut self,
        address: &Address,
        style: Style,
        findings: &mut Vec<Finding>,
    ) -> Result<Contents<'_>, Error>;
}

#[derive(Debug, Default)]
pub(super) struct Contents<'a> {
    pub(super) files: Option<PageFiles<'a>>,
    /// The rooms inside this one, where the source can see directories.
    pub(super) subrooms: Option<MoveSet>,
}

/// Where the walker's knowledge of the walls comes from.
#[derive(Debug)]
pub(super) enum BoardSource<'a> {
    Given(Board<'a>),
    Pages(Votes),
}

/// A room to go to, and what the way there says of it.
#[derive(Debug)]
struct Visit {
    address: Address,
    /// `None` for the start and for a waypoint, which are not inside the room before them.
    nested: Option<Nested>,
    cell: Option<Cell>,
}

impl Visit {
    /// Its distance by the links that lead to it from the start, or from a waypoint on the way.
    fn reckoned_depth(&self) -> u32 {
        let link = self.nested.and_then(|nested| nested.link);
        link.map_or(0, |link| link.parent_depth.saturating_add(link.moves))
    }
}

#[derive(Debug, Clone, Copy)]
struct Nested {
    parent: RoomId,
    step: Move,
    /// `None` if the parent's page could not be used.
    link: Option<NestingLink>,
}

#[derive(Debug, Clone, Copy)]
struct NestingLink {
    parent_depth: u32,
    moves: u32,
}

struct Crawler<'a> {
    facts: &'a Facts,
    start: &'a Address,
    board_source: &'a BoardSource<'a>,
    reader: PageReader<'a>,
    /// Those of the first sound page, which the others are held against.
    shared: OnceLock<SharedParts>,
    title: OnceLock<String>,
    crawled: Mutex<Crawled>,
}

pub(super) fn crawl<S: Source>(
    facts: &Facts,
    start: &Address,
    board_source: &BoardSource<'_>,
    progress: &dyn Progress,
    sources: &mut [S],
) -> Result<Crawled, Error> {
    let crawler = Crawler {
        facts,
        start,
        board_source,
        reader: PageReader { facts, footer: &Footer::new(facts, start.clone(), None) },
        shared: OnceLock::new(),
        title: OnceLock::new(),
        crawled: Mutex::new(Crawled::new(facts, start)),
    };
    let first = Visit { address: start.clone(), nested: None, cell: Some(facts.entry) };
    let workers = sources.iter_mut().map(|source| (source, String::new()));
    parallel::explore(vec![first], workers, |(source, buffer), visit, below| {
        progress.tick()?;
        let mut findings = Vec::new();
        let contents = source.room(&visit.address, facts.style, &mut findings)?;
        crawler.visit(&visit, &contents, findings, buffer, below);
        Ok(())
    })?;
    Ok(parallel::unlock(crawler.crawled))
}

impl Crawler<'_> {
    fn visit(
        &self,
        visit: &Visit,
        contents: &Contents<'_>,
        mut findings: Vec<Finding>,
        buffer: &mut String,
        below: &mut Vec<Visit>,
    ) {
        let address = &visit.address;
        let parsed = contents.files.map(|files| (self.reader.parsed(files, address), files));
        let mut sound = None;
        if let Some((parsed, files)) = &parsed {
            let reading = self.reader.read(parsed, *files, address, buffer);
            match reading.and_then(|reading| self.check_arrival(visit, reading)) {
                Ok(reading) => {
                    if let Some(name) = reading.wrong_twin {
                        findings.push(Finding::entry(address, name, Problem::DialectsDiffer));
                    }
                    sound = Some(reading);
                }
                Err(problem) => findings.push(Finding::page(address.clone(), problem)),
            }
        }
        let seen = self.observe(visit, sound.as_ref());
        let id = parallel::lock(&self.crawled).record(visit, &seen);

        let state = seen.state;
        let mut follower = LinkFollower {
            crawler: self,
            id,
            visit,
            state,
            below,
            findings,
            far_links: Vec::new(),
        };
        // No site has more rooms than it was built with, so a server cannot lead the walk on for ever.
        if id.0 < self.facts.pages * 2 {
            follower.follow(sound.as_ref().map(|reading| &reading.page), contents.subrooms);
        }
        if !follower.findings.is_empty() || !follower.far_links.is_empty() {
            let mut crawled = parallel::lock(&self.crawled);
            crawled.findings.append(&mut follower.findings);
            crawled.far_links.append(&mut follower.far_links);
        }
    }

    /// Does the slow part of recording a room, outside the lock.
    fn observe<'p>(&self, visit: &Visit, reading: Option<&'p Reading<'p>>) -> Observed<'p> {
        let mut seen = Observed { state: visit.cell.map(State::at), ..Observed::default() };
        let Some(Reading { page, title_length, .. }) = reading else { return seen };
        (seen.page, seen.picture) = (Some(page), PictureKey::of(&page.picture));
        let picture = PictureReader::new(&page.picture, self.facts);
        let cell = visit.cell.or_else(|| picture.cell_of(Mark::Player));
        seen.state = cell.map(|cell| picture.state(cell));
        seen.sightings = self.sightings(page, cell);
        let title = &page.heading[..*title_length];
        seen.is_retitled = self.title.get_or_init(|| title.to_owned()) != title;
        if let BoardSource::Pages(votes) = self.board_source
            && let (Some(cell), Some(map)) = (cell, picture.map())
        {
            votes.add_map(&map, Window::around(self.facts.size, cell, self.facts.window));
        }
        seen
    }

    /// The keys and doors that the page of this cell tells of.
    fn sightings(&self, page: &Page<'_>, cell: Option<Cell>) -> Vec<Sighting> {
        let picture = PictureReader::new(&page.picture, self.facts);
        let mut sightings = Vec::new();
        let game = self.facts.game;
        if game.can_undo() {
            if let Some(key) = picture.key_taken() {
                sightings.push(Sighting { piece: Mark::Key(key), cell });
            }
            for door in &page.locked {
                let cell = cell.map(|cell| cell.step(door.side));
                sightings.push(Sighting { piece: Mark::Door(door.key), cell });
            }
        }
        // No page need lie at a key that is slid over or is spare, or beside a door that only stops
        // the fox.
        if game.ends_at_exit() {
            for key in game.keys() {
                for piece in [Mark::Key(key), Mark::Door(key)] {
                    if let Some(cell) = picture.cell_of(piece) {
                        sightings.push(Sighting { piece, cell: Some(cell) });
                    }
                }
            }
        }
        sightings
    }

    /// Refuses a page that does not belong at the address it was found at.
    fn check_arrival<'p>(
        &self,
        visit: &Visit,
        reading: Reading<'p>,
    ) -> Result<Reading<'p>, Problem> {
        if *self.shared.get_or_init(|| reading.shared.clone()) != reading.shared {
            return Err(Problem::OtherFooter);
        }
        let page = &reading.page;
        let is_start = visit.address == *self.start;
        let leads_back = match (visit.nested, page.back()) {
            (Some(nested), Some(back)) => self.undoes(back, nested, &visit.address),
            (None, Some(_)) => !is_start,
            (_, None) => is_start || !self.must_lead_back(page),
        };
        if !leads_back {
            return Err(match (visit.nested, page.depth) {
                (Some(_), _) => Problem::NoWayBack(self.selector(visit.address.parent())),
                (None, Some(depth)) => Problem::Distance(depth),
                (None, None) => Problem::Malformed("its link \"back\" is missing, or out of place"),
            });
        }
        let Some(depth) = page.depth else { return Ok(reading) };
        let fits_depth = match visit.nested {
            Some(nested) => nested.link.is_none() || depth == visit.reckoned_depth(),
            None => (depth == 0) == is_start,
        };
        if fits_depth { Ok(reading) } else { Err(Problem::Distance(depth)) }
    }

    /// Even where moves can be undone, the taking of a key cannot, nor a move that ends the game.
    fn must_lead_back(&self, page: &Page<'_>) -> bool {
        self.facts.game.can_undo()
            && !(self.facts.game.ends_at_exit() && page.ending.is_some())
            && PictureReader::new(&page.picture, self.facts).key_taken().is_none()
    }

    fn undoes(&self, back: &MoveLink<'_>, nested: Nested, address: &Address) -> bool {
        let opposite = nested.step.direction().map(|way| Move::Go(way.opposite()));
        back.target.as_inside() == Some(address.parent())
            && (self.facts.stride == Stride::Fork || Some(back.label.step) == opposite)
            && nested.link.is_none_or(|link| link.moves == back.label.moves())
    }

    fn selector(&self, path: &str) -> Quote {
        Quote::new(&[self.facts.base.as_str(), path].concat())
    }

    fn fits(&self, address_length: usize) -> bool {
        self.facts.base.as_str().len() + address_length <= self.facts.max_selector as usize
    }
}

/// The ways on from one room.
struct LinkFollower<'a> {
    crawler: &'a Crawler<'a>,
    id: RoomId,
    visit: &'a Visit,
    state: Option<State>,
    below: &'a mut Vec<Visit>,
    findings: Vec<Finding>,
    far_links: Vec<FarLink>,
}

impl LinkFollower<'_> {
    fn follow(&mut self, page: Option<&Page<'_>>, subrooms: Option<MoveSet>) {
        for &step in Move::ALL {
            let has_subroom = subrooms.map(|subrooms| subrooms.contains(step));
            let link = page.and_then(|page| page.moves.iter().find(|link| link.label.step == step));
            // A nested room's way back has been checked on arrival.
            let link = link.filter(|link| !link.label.is_back() || self.visit.nested.is_none());
            match (page, link) {
                (Some(page), Some(link)) => {
                    let depth = page.depth.unwrap_or(self.visit.reckoned_depth());
                    self.follow_link(link, depth, has_subroom);
                }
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
            let BoardSource::Given(board) = self.crawler.board_source else { return None };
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

#[derive(Debug, Default)]
pub(super) struct Crawled {
    pub(super) rooms: Rooms,
    pub(super) far_links: Vec<FarLink>,
    /// The rooms that say they are the exit, and what they announce.
    pub(super) exits: Vec<(RoomId, Ending<'static>)>,
    pub(super) sightings: Vec<Sighting>,
    pub(super) doors: HashMap<RoomId, Vec<LockedDoor>>,
    /// The pages that the links "Hint" lead to, each with the rooms that have such a link.
    pub(super) hint_links: HashMap<Address, Vec<RoomId>>,
    /// The rooms whose title is not the first page's.
    pub(super) retitled: Vec<RoomId>,
    pub(super) findings: Vec<Finding>,
    /// The start and the waypoints that have been visited, or will be.
    queued: HashSet<Address>,
}

/// A link between rooms that are not directory and subdirectory: to or from a waypoint, or to a
/// state that a shorter or an earlier way also reaches.
#[derive(Debug, Clone, Copy)]
pub(super) struct FarLink {
    pub(super) from: RoomId,
    pub(super) label: Label,
    pub(super) to: AddressKey,
}

/// A key or a door that a page tells of.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sighting {
    pub(super) piece: Mark,
    /// `None` if the page's own cell is not known.
    pub(super) cell: Option<Cell>,
}

/// What a visit learnt of one room.
#[derive(Debug, Default)]
struct Observed<'p> {
    /// `None` if it could not be used.
    page: Option<&'p Page<'p>>,
    picture: PictureKey,
    /// With no page, only the player's cell counts.
    state: Option<State>,
    sightings: Vec<Sighting>,
    is_retitled: bool,
}

impl Crawled {
    fn new(facts: &Facts, start: &Address) -> Self {
        let (rooms, queued) = (Rooms::new(facts), HashSet::from([start.clone()]));
        Self { rooms, queued, ..Self::default() }
    }

    fn record(&mut self, visit: &Visit, seen: &Observed<'_>) -> RoomId {
        let id = self.rooms.next_id();
        let mut room = Visited {
            key: AddressKey::of(visit.address.as_str()),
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
            room.back = page.way_back();
            room.offered = page.moves.iter().map(|link| link.label.step).collect();
            room.depth = page.depth.unwrap_or(visit.reckoned_depth());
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
            if let Some(hint) = page.hint_address() {
                self.hint_links.entry(hint).or_default().push(id);
            }
        }
        self.sightings.extend(&seen.sightings);
        if seen.is_retitled {
            self.retitled.push(id);
        }
        self.rooms.push(room, &visit.address);
        id
    }
}
