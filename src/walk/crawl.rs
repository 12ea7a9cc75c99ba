//! Goes through one level as a player would, reading each page once.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use super::problem::Way;
use super::reading::{PageFile, PageReader, Reading};
use super::referee::Referee;
use super::rooms::{AddressKey, RoomId, Rooms, Visited};
use super::{Error, Finding, Problem, Quote};
use crate::address::Address;
use crate::page::names::MOVE_LENGTH;
use crate::page::{Ending, Label, MoveLink, Stride, Target, names};
use crate::progress::{Phase, Progress};
use crate::puzzle::{Move, State};
use crate::store::{Sum, parallel};

/// Where the pages come from.
pub(super) trait Source: Send {
    /// Adds to `findings` whatever keeps it from giving the room or its page.
    fn room(
        &mut self,
        address: &Address,
        findings: &mut Vec<Finding>,
    ) -> Result<Contents<'_>, Error>;
}

#[derive(Debug, Default)]
pub(super) struct Contents<'a> {
    /// Of the page's files, those that could be read.
    pub(super) files: Vec<PageFile<'a>>,
    /// The rooms inside this one, where the source can see directories.
    pub(super) subrooms: Option<Vec<Move>>,
}

impl Contents<'_> {
    pub(super) fn add_to(&self, sum: &mut Sum, address: &Address) {
        for file in &self.files {
            sum.add(address, file.name, file.text.as_bytes());
        }
    }
}

/// All that is kept of a level's pages.
#[derive(Debug)]
pub(super) struct Crawled {
    pub(super) rooms: Rooms,
    pub(super) far_links: Vec<FarLink>,
    /// The rooms that say they are the exit, and what they announce.
    pub(super) exits: Vec<(RoomId, Ending)>,
    /// The pages that the links "Hint" lead to, each with the rooms that have such a link.
    pub(super) hint_links: HashMap<Address, Vec<RoomId>>,
    pub(super) findings: Vec<Finding>,
    /// Of all the pages that were read.
    pub(super) sum: Sum,
    /// The start and the waypoints that have been visited, or will be.
    queued: HashSet<Address>,
}

impl Crawled {
    pub(super) fn blame(&mut self, id: RoomId, problem: Problem) {
        self.findings.push(Finding::page(self.rooms.address(id), problem));
    }
}

/// A link between rooms that are not directory and subdirectory: to or from a waypoint, or to a
/// state that a shorter or an earlier way also reaches.
#[derive(Debug, Clone, Copy)]
pub(super) struct FarLink {
    pub(super) from: RoomId,
    pub(super) label: Label,
    pub(super) to: AddressKey,
}

/// A room to go to, and what the way there says of it.
#[derive(Debug)]
struct Visit {
    address: Address,
    /// The start has none.
    way_in: Option<WayIn>,
    /// `None` if there is no board, or its rules do not allow the way.
    state: Option<State>,
    /// The moves from the start or the waypoint that it lies in.
    depth: u32,
}

#[derive(Debug, Clone, Copy)]
struct WayIn {
    from: RoomId,
    from_state: Option<State>,
    step: Move,
    /// That of the link. `None` if the page before could not be used.
    label: Option<Label>,
    /// False for a waypoint.
    is_nested: bool,
}

impl Visit {
    /// The way in, if it is from the directory above.
    fn nesting(&self) -> Option<WayIn> {
        self.way_in.filter(|way_in| way_in.is_nested)
    }
}

struct Crawler<'a> {
    reader: &'a PageReader<'a>,
    referee: Option<&'a Referee<'a>>,
    crawled: Mutex<Crawled>,
}

/// With a referee it plays the level, and holds each page against the state that it has come to.
pub(super) fn crawl<S: Source>(
    reader: &PageReader<'_>,
    referee: Option<&Referee<'_>>,
    progress: &dyn Progress,
    sources: &mut [S],
) -> Result<Crawled, Error> {
    progress.begin(Phase::Verifying, reader.facts.pages.into());
    let crawled = Mutex::new(Crawled {
        rooms: Rooms::new(reader.facts),
        far_links: Vec::new(),
        exits: Vec::new(),
        hint_links: HashMap::new(),
        findings: Vec::new(),
        sum: Sum::default(),
        queued: HashSet::from([reader.start.clone()]),
    });
    let crawler = Crawler { reader, referee, crawled };
    let state = referee.map(|referee| referee.board.start());
    let first = Visit { address: reader.start.clone(), way_in: None, state, depth: 0 };
    let workers = sources.iter_mut().map(|source| (source, Sum::default()));
    let workers = parallel::explore(vec![first], workers, |(source, sum), visit, below| {
        progress.tick()?;
        let mut findings = Vec::new();
        let contents = source.room(&visit.address, &mut findings)?;
        contents.add_to(sum, &visit.address);
        crawler.visit(visit, &contents, findings, below);
        Ok(())
    })?;
    let mut crawled = parallel::unlock(crawler.crawled);
    for (_, sum) in workers {
        crawled.sum += sum;
    }
    Ok(crawled)
}

impl Crawler<'_> {
    fn visit(
        &self,
        mut visit: Visit,
        contents: &Contents<'_>,
        mut findings: Vec<Finding>,
        below: &mut Vec<Visit>,
    ) {
        let mut reading = self.reader.read(&contents.files, &visit.address, &mut findings);
        if let Some(page) = &reading
            && let Err(problem) = self.check_way_back(&visit, page)
        {
            findings.push(Finding::page(visit.address.clone(), problem));
            reading = None;
        }
        if let (Some(referee), Some(page), Some(state)) = (self.referee, &reading, visit.state)
            && let Err(problem) = referee.check(&contents.files, page, state)
        {
            findings.push(Finding::page(visit.address.clone(), problem));
            self.doubt_the_way_in(&mut visit);
        }
        let id = self.record(&visit, reading.as_ref());

        let far_links = Vec::new();
        let mut follower = LinkFollower { crawler: self, id, visit, below, findings, far_links };
        // No site has more rooms than it was built with, so a server cannot lead the walk on for ever.
        if id.number() < self.reader.facts.pages * 2 {
            follower.follow(reading.as_ref(), contents.subrooms.as_deref());
        }
        if !follower.findings.is_empty() || !follower.far_links.is_empty() {
            let mut crawled = parallel::lock(&self.crawled);
            crawled.findings.append(&mut follower.findings);
            crawled.far_links.append(&mut follower.far_links);
        }
    }

    /// Refuses a page that does not belong at the address it was found at. A waypoint's way back
    /// can be judged only once all the rooms are known.
    fn check_way_back(&self, visit: &Visit, page: &Reading<'_>) -> Result<(), Problem> {
        let is_right = match (page.back(), visit.way_in) {
            (None, way_in) => way_in.is_none() || !self.reader.facts.game.is_plain(),
            (Some(_), None) => false,
            (Some(back), Some(way_in)) => !way_in.is_nested || self.undoes(back, way_in, visit),
        };
        if is_right {
            Ok(())
        } else if visit.nesting().is_some() {
            let parent = Target::inside(visit.address.parent());
            Err(Problem::NoWayBack(Quote::of(&parent, &self.reader.facts.base)))
        } else {
            Err(Problem::WayBack)
        }
    }

    fn undoes(&self, back: &MoveLink<'_>, way_in: WayIn, visit: &Visit) -> bool {
        let opposite = way_in.step.direction().map(|way| Move::Go(way.opposite()));
        let is_the_right_move = match (self.referee, visit.state) {
            (Some(referee), Some(state)) => {
                referee.after(state, back.label.step) == way_in.from_state
            }
            // A corridor may bend.
            _ => self.reader.facts.stride == Stride::Fork || Some(back.label.step) == opposite,
        };
        is_the_right_move
            && back.target.as_inside() == Some(visit.address.parent())
            && way_in.label.is_none_or(|label| label.moves() == back.label.moves())
    }

    /// A waypoint's name does not tell its state, so if its page is another's, the link to it may be
    /// what is wrong. The rooms in it are then not played, or they would all be blamed.
    fn doubt_the_way_in(&self, visit: &mut Visit) {
        if let Some(WayIn { from, step, is_nested: false, .. }) = visit.way_in {
            parallel::lock(&self.crawled).blame(from, Problem::Astray(Way(step)));
            visit.state = None;
        }
    }

    fn record(&self, visit: &Visit, page: Option<&Reading<'_>>) -> RoomId {
        let room = Visited {
            key: AddressKey::of(visit.address.as_str()),
            came_from: visit.way_in.map_or(RoomId::START, |way_in| way_in.from),
            step: visit.way_in.map(|way_in| way_in.step),
            cells: visit.way_in.and_then(|way_in| way_in.label).map_or(0, Label::cells),
            is_nested: visit.nesting().is_some(),
            is_sound: page.is_some(),
            back: page.and_then(Reading::way_back),
            depth: visit.depth,
        };
        let mut crawled = parallel::lock(&self.crawled);
        let id = crawled.rooms.push(room, &visit.address, visit.state);
        let Some(page) = page else { return id };
        if let Some(exit @ (Ending::Won { .. } | Ending::Down(_))) = &page.ending {
            crawled.exits.push((id, exit.clone()));
        }
        if let Some(hint) = &page.hint {
            crawled.hint_links.entry(hint.clone()).or_default().push(id);
        }
        id
    }

    fn fits(&self, address_length: usize) -> bool {
        let facts = self.reader.facts;
        facts.base.as_str().len() + address_length <= facts.max_selector as usize
    }
}

/// The ways on from one room.
struct LinkFollower<'a> {
    crawler: &'a Crawler<'a>,
    id: RoomId,
    visit: Visit,
    below: &'a mut Vec<Visit>,
    findings: Vec<Finding>,
    far_links: Vec<FarLink>,
}

impl LinkFollower<'_> {
    fn follow(&mut self, page: Option<&Reading<'_>>, subrooms: Option<&[Move]>) {
        for &step in Move::ALL {
            let has_subroom = subrooms.map(|subrooms| subrooms.contains(&step));
            let link = page.and_then(|page| page.link(step));
            // A nested room's way back has been checked on arrival.
            let link = link.filter(|link| !link.label.is_back() || self.visit.nesting().is_none());
            match link {
                Some(link) => self.follow_link(link, has_subroom),
                None if has_subroom != Some(true) => {}
                None if page.is_some() => {
                    self.findings.push(Finding::directory(self.subroom(step), Problem::Unlinked));
                }
                // One bad page should not hide the faults below it.
                None => self.descend(step, None),
            }
        }
    }

    /// `has_subroom` is `None` where the source cannot see directories.
    fn follow_link(&mut self, link: &MoveLink<'_>, has_subroom: Option<bool>) {
        let (step, target) = (link.label.step, link.target.as_inside());
        let below = target.and_then(|target| target.strip_prefix(self.visit.address.as_str()));
        let is_nested = below.and_then(|rest| rest.strip_suffix('/')) == Some(names::room(step));
        if is_nested && has_subroom == Some(false) {
            self.findings.push(Finding::directory(self.subroom(step), Problem::Missing));
        } else if is_nested {
            self.descend(step, Some(link.label));
        } else if let Some(target) = target.filter(|_| has_subroom != Some(true)) {
            self.link_far(link.label, target);
        } else {
            let quote = Quote::of(&link.target, &self.crawler.reader.facts.base);
            let problem = Problem::Bent(Way(step), quote);
            self.findings.push(Finding::page(self.visit.address.clone(), problem));
            if has_subroom == Some(true) {
                self.descend(step, None);
            }
        }
    }

    fn subroom(&self, step: Move) -> Address {
        self.visit.address.child(names::room(step))
    }

    fn descend(&mut self, step: Move, label: Option<Label>) {
        let depth = self.visit.depth.saturating_add(label.map_or(1, Label::moves));
        let (from, from_state) = (self.id, self.visit.state);
        self.go(
            self.subroom(step),
            WayIn { from, from_state, step, label, is_nested: true },
            depth,
        );
    }

    /// Only a room with no space left in its selector has waypoints below it. From any other, a
    /// link to one is a cross link, and the waypoint is visited from elsewhere.
    fn link_far(&mut self, label: Label, target: &str) {
        self.far_links.push(FarLink { from: self.id, label, to: AddressKey::of(target) });
        if !label.is_back()
            && !self.crawler.fits(self.visit.address.as_str().len() + MOVE_LENGTH)
            && let Some(waypoint) = names::waypoint(target)
            && parallel::lock(&self.crawler.crawled).queued.insert(waypoint.clone())
        {
            let (from, from_state, step) = (self.id, self.visit.state, label.step);
            self.go(
                waypoint,
                WayIn { from, from_state, step, label: Some(label), is_nested: false },
                0,
            );
        }
    }

    fn go(&mut self, address: Address, way_in: WayIn, depth: u32) {
        if !self.crawler.fits(address.as_str().len()) {
            let problem = Problem::SelectorTooLong(self.crawler.reader.facts.max_selector);
            return self.findings.push(Finding::directory(address, problem));
        }
        let state = match (self.crawler.referee, way_in.from_state) {
            (Some(referee), Some(from)) => referee.after(from, way_in.step),
            _ => None,
        };
        self.below.push(Visit { address, way_in: Some(way_in), state, depth });
    }
}
