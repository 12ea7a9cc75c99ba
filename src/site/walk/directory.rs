//! Feeds the walker from a directory, and checks what only a directory shows: modes, strays and
//! the exact form of each line.

use std::collections::HashSet;
use std::io;

use super::crawl::{Contents, Source};
use super::reading::{self, Reading};
use super::rooms::Rooms;
use super::{Finding, Problem};
use crate::gopher::Menu;
use crate::maze::{Direction, Directions};
use crate::site::disk::{self, Cursor, EntryKind, Listing, Root};
use crate::site::facts::Facts;
use crate::site::names::{self, ABOUT, Address, DEEP, Zone};
use crate::site::{Error, about, wording};

fn unreadable(error: &io::Error) -> Problem {
    if error.kind() == io::ErrorKind::NotFound {
        Problem::Missing
    } else {
        Problem::Unreadable(error.to_string())
    }
}

/// The top's own mode is the user's choice, and is not a fault.
pub(super) fn open<'c>(
    cursor: &'c mut Cursor<'_>,
    address: &Address,
    findings: &mut Vec<Finding>,
) -> Option<Listing<'c>> {
    let mut report = |problem| findings.push(Finding::directory(address.clone(), problem));
    let opened = cursor.list(address).and_then(|listing| Ok((listing.mode()?, listing)));
    let (mode, listing) = opened.map_err(|error| report(unreadable(&error))).ok()?;
    if !address.is_top() && !disk::is_servable_directory(mode) {
        report(Problem::Mode(mode));
    }
    Some(listing)
}

pub(super) fn read_file<'f>(
    listing: &Listing<'_>,
    address: &Address,
    name: &str,
    file: &'f mut Vec<u8>,
    findings: &mut Vec<Finding>,
) -> Option<&'f str> {
    let mut report = |problem| findings.push(Finding::entry(address, name, problem));
    let mode = listing.read(name, file).map_err(|error| report(unreadable(&error))).ok()?;
    if !disk::is_servable_file(mode) {
        report(Problem::Mode(mode));
    }
    let text = std::str::from_utf8(file).ok().filter(|text| text.ends_with('\n'));
    text.ok_or_else(|| report(Problem::Altered)).ok()
}

pub(super) struct Directory<'a> {
    cursor: Cursor<'a>,
    facts: &'a Facts,
    /// Kept between pages, to save allocating it.
    file: Vec<u8>,
}

impl Source for Directory<'_> {
    fn room(&mut self, address: &Address, findings: &mut Vec<Finding>) -> Result<Contents, Error> {
        let (facts, root) = (self.facts, self.cursor.root());
        let Some(listing) = open(&mut self.cursor, address, findings) else {
            return Ok(Contents::default());
        };
        let directories = listing.entries.iter().filter(|entry| entry.kind == EntryKind::Directory);
        let mut subrooms: Directions =
            directories.filter_map(|entry| names::room_direction(entry.name())).collect();
        let page = read_page(&listing, address, facts, &mut self.file, findings);
        if address.is_top() {
            subrooms = subrooms
                .into_iter()
                .filter(|&step| is_top_room(root, facts, page.as_ref(), step))
                .collect();
            let about = read_file(&listing, address, ABOUT, &mut self.file, findings);
            if about.is_some_and(|about| about::read_facts(about).as_ref() != Ok(facts)) {
                findings.push(Finding::entry(address, ABOUT, Problem::Altered));
            }
        } else {
            report_strays(&listing, address, Zone::Room, facts, findings);
        }
        Ok(Contents { page, subrooms: Some(subrooms) })
    }
}

impl<'a> Directory<'a> {
    pub(super) fn new(root: &'a Root, facts: &'a Facts) -> Self {
        Self { cursor: root.cursor(), facts, file: Vec::new() }
    }

    /// `deep/` has its page, and no waypoint that the walk did not reach.
    pub(super) fn check_deep(&mut self, rooms: &Rooms, findings: &mut Vec<Finding>) {
        let address = Address::TOP.child(DEEP);
        let listing =
            (self.facts.waypoints > 0).then(|| open(&mut self.cursor, &address, findings));
        let Some(listing) = listing.flatten() else { return };
        report_strays(&listing, &address, Zone::Deep, self.facts, findings);
        if let Some(page) = read_page(&listing, &address, self.facts, &mut self.file, findings)
            && let Err(problem) = reading::check_deep_page(&page, self.facts)
        {
            findings.push(Finding::page(address.clone(), problem));
        }
        let reached: HashSet<&Address> = rooms.waypoints().collect();
        let waypoints =
            listing.entries.iter().filter(|entry| Zone::Deep.enter(entry.name()).is_some());
        let unlinked = waypoints
            .map(|entry| address.child(entry.name()))
            .filter(|waypoint| !reached.contains(waypoint));
        findings.extend(unlinked.map(|waypoint| Finding::directory(waypoint, Problem::Unlinked)));
    }
}

/// A directory at the top is the user's, even if named like a room, unless the start page links to
/// it or it has a page of ours.
fn is_top_room(root: &Root, facts: &Facts, start: Option<&Menu>, step: Direction) -> bool {
    let start = start.and_then(|page| Reading::new(page, facts).ok());
    let page = root
        .path_of(&Address::TOP.child(names::room(step)), facts.dialect.first_format().file_name());
    start.is_some_and(|start| start.passages().contains(step))
        || (page.is_file() && std::fs::read(page).is_ok_and(|page| wording::has_heading(&page)))
}

/// The page in the site's first dialect, which the other must match.
fn read_page(
    listing: &Listing<'_>,
    address: &Address,
    facts: &Facts,
    file: &mut Vec<u8>,
    findings: &mut Vec<Finding>,
) -> Option<Menu> {
    let mut page = None;
    for format in facts.dialect.formats() {
        let Some(text) = read_file(listing, address, format.file_name(), file, findings) else {
            continue;
        };
        let menu = format.read(text);
        match &page {
            None => page = Some(menu),
            Some(first) if *first == menu => {}
            Some(_) => {
                findings.push(Finding::entry(address, format.file_name(), Problem::DialectsDiffer));
            }
        }
    }
    page
}

fn report_strays(
    listing: &Listing<'_>,
    address: &Address,
    zone: Zone,
    facts: &Facts,
    findings: &mut Vec<Finding>,
) {
    let strays = listing.entries.iter().filter(|entry| !entry.belongs_in(zone, facts.dialect));
    findings.extend(
        strays.map(|entry| {
            Finding::entry(address, &entry.raw_name.to_string_lossy(), Problem::Stray)
        }),
    );
}
