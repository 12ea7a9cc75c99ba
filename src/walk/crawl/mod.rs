//! Goes through one level as a player would, reading each page once.

mod departures;
mod record;

use std::sync::{Mutex, OnceLock};

use self::departures::Departures;
use self::record::Observed;
pub(super) use self::record::{Crawled, FarLink};
use super::chart::Chart;
use super::reading::{PageFiles, PageReader, Reading, Signature};
use super::rooms::{MoveSet, RoomId};
use super::{Error, Finding, Problem, Quote};
use crate::address::Address;
use crate::draw::{Style, Window};
use crate::maze::Cell;
use crate::page::{Clues, Facts, Footer, MoveLink, Page, Stride};
use crate::progress::Progress;
use crate::puzzle::{Board, Move};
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
pub(super) enum Basis<'a> {
    Given(Board<'a>),
    Pages(Chart),
}

/// A room to go to, and what the way there says of it.
#[derive(Debug)]
struct Visit {
    address: Address,
    /// `None` for the start and for a waypoint, which are not inside the room before them.
    nested: Option<Nested>,
    cell: Option<Cell>,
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
    basis: &'a Basis<'a>,
    reader: PageReader<'a>,
    /// Those of the first sound page, which the others are held against.
    signature: OnceLock<Signature>,
    title: OnceLock<String>,
    crawled: Mutex<Crawled>,
}

pub(super) fn crawl<S: Source>(
    facts: &Facts,
    start: &Address,
    basis: &Basis<'_>,
    progress: &dyn Progress,
    sources: &mut [S],
) -> Result<Crawled, Error> {
    let crawler = Crawler {
        facts,
        start,
        basis,
        reader: PageReader { facts, footer: &Footer::new(facts.dialect, start.clone(), None) },
        signature: OnceLock::new(),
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
        let sheet = contents.files.map(|files| (self.reader.sheet(files, address), files));
        let mut sound = None;
        if let Some((sheet, files)) = &sheet {
            let reading = self.reader.read(sheet, *files, address, buffer);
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
        let mut departures =
            Departures { crawler: self, id, visit, state, below, findings, far_links: Vec::new() };
        // No site has more rooms than it was built with, so a server cannot lead the walk on for ever.
        if id.0 < self.facts.pages * 2 {
            departures.follow(sound.as_ref().map(|reading| &reading.page), contents.subrooms);
        }
        if !departures.findings.is_empty() || !departures.far_links.is_empty() {
            let mut crawled = parallel::lock(&self.crawled);
            crawled.findings.append(&mut departures.findings);
            crawled.far_links.append(&mut departures.far_links);
        }
    }

    /// Does the slow part of recording a room, outside the lock.
    fn observe<'p>(&self, visit: &Visit, reading: Option<&'p Reading<'p>>) -> Observed<'p> {
        let mut seen = Observed::new(visit, reading.map(|reading| &reading.page));
        let Some(Reading { page, title_length, .. }) = reading else { return seen };
        let clues = Clues::new(&page.picture, self.facts);
        let cell = visit.cell.or_else(|| clues.player());
        seen.state = cell.map(|cell| clues.state(cell));
        seen.key_taken = clues.key_taken();
        let title = &page.heading[..*title_length];
        seen.is_retitled = self.title.get_or_init(|| title.to_owned()) != title;
        if let Basis::Pages(chart) = self.basis
            && let (Some(cell), Some(map)) = (cell, clues.map())
        {
            chart.add_map(&map, Window::around(self.facts.size, cell, self.facts.window));
        }
        seen
    }

    /// Refuses a page that does not belong at the address it was found at.
    fn check_arrival<'p>(
        &self,
        visit: &Visit,
        reading: Reading<'p>,
    ) -> Result<Reading<'p>, Problem> {
        if *self.signature.get_or_init(|| reading.signature.clone()) != reading.signature {
            return Err(Problem::OtherFooter);
        }
        let page = &reading.page;
        let fits_depth = match visit.nested {
            None if visit.address == *self.start => page.depth == 0 && page.back().is_none(),
            None => page.depth > 0 && (page.back().is_some() || !self.must_lead_back(page)),
            Some(nested) => {
                let leads_back = match page.back() {
                    Some(back) => self.undoes(back, nested, &visit.address),
                    None => !self.must_lead_back(page),
                };
                if !leads_back {
                    return Err(Problem::NoWayBack(self.selector(visit.address.parent())));
                }
                nested.link.is_none_or(|link| {
                    link.parent_depth.checked_add(link.moves) == Some(page.depth)
                })
            }
        };
        if fits_depth { Ok(reading) } else { Err(Problem::Distance(page.depth)) }
    }

    /// Even where moves can be undone, the taking of a key cannot.
    fn must_lead_back(&self, page: &Page<'_>) -> bool {
        self.facts.game.can_undo() && Clues::new(&page.picture, self.facts).key_taken().is_none()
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
