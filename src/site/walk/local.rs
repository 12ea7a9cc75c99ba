//! Feeds the walker from a directory, and checks what only a directory shows: modes, strays and
//! the exact form of each line.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use super::crawl::{Contents, Source};
use super::fault::Part;
use super::rooms::Rooms;
use super::{Fault, Finding, Problem, Verdict, Walker, reading};
use crate::gopher::Menu;
use crate::maze::Directions;
use crate::site::disk::{self, Cursor, EntryKind, Listing, Root};
use crate::site::error::Doing;
use crate::site::facts::Facts;
use crate::site::marker::{Marker, NoMarker, Owned, Subject};
use crate::site::names::{self, ABOUT, Address, DEEP, Zone};
use crate::site::{Error, Note, about, parallel, wording};

pub(super) fn check(walker: &Walker<'_>, path: &Path) -> Result<Verdict, Error> {
    if !path.is_dir() {
        return Err(Error::NotADirectory(path.to_owned()));
    }
    let root = Root::open(path)?;
    let mut cursor = root.cursor();
    let top = cursor.list(&Address::TOP).doing("read", path)?;
    if !disk::is_servable_directory(top.mode().doing("read", path)?) {
        walker.progress.note(Note::PrivateDirectory(path.to_owned()));
    }
    let not_a_site =
        |why: NoMarker| Error::NotASite { path: path.to_owned(), reason: why.to_string() };
    match Marker::load(path) {
        Ok(Marker { subject: Subject::Site(facts), owned }) => {
            let mut file = Vec::new();
            let edited = owned.iter().filter(|&(name, owned)| {
                top.read(name, &mut file).is_ok() && Owned::file(&file) != *owned
            });
            edited.for_each(|(name, _)| walker.progress.note(Note::Edited(path.join(name))));
            check_site(walker, &root, &facts)
        }
        Ok(archive) => check_archive(walker, &root, &top, &archive),
        // A copy that left the dotfiles behind still plays, and its about page has the facts.
        Err(NoMarker::Missing) => {
            let about = read_file(&top, &Address::TOP, ABOUT, &mut Vec::new(), &mut Vec::new())
                .map(about::read_facts);
            check_site(
                walker,
                &root,
                &about.and_then(Result::ok).ok_or_else(|| not_a_site(NoMarker::Missing))?,
            )
        }
        Err(why) => Err(not_a_site(why)),
    }
}

fn check_site(walker: &Walker<'_>, root: &Root, facts: &Facts) -> Result<Verdict, Error> {
    let source = || Directory { cursor: root.cursor(), facts, file: Vec::new() };
    let locate = |finding: &Finding| locate(root, finding, facts.dialect.formats()[0].file_name());
    let sources = std::iter::repeat_with(source).take(parallel::threads());
    walker.walk(facts, sources, locate, |rooms, findings| {
        source().check_deep(rooms, findings);
        Ok(())
    })
}

fn check_archive(
    walker: &Walker<'_>,
    root: &Root,
    top: &Listing<'_>,
    marker: &Marker,
) -> Result<Verdict, Error> {
    let mut verdict = Verdict::default();
    let mut findings = Vec::new();
    for (name, owned) in &marker.owned {
        let mut file = Vec::new();
        let problem = if *owned != Owned::Directory {
            let content = read_file(top, &Address::TOP, name, &mut file, &mut findings);
            content
                .filter(|content| Owned::file(content.as_bytes()) != *owned)
                .map(|_| Problem::Altered)
        } else if let Some(day) = open(&mut root.cursor(), &Address::TOP.child(name), &mut findings)
        {
            drop(day);
            match check(walker, &root.path_of(&Address::TOP, name)) {
                Err(Error::NotASite { reason, .. }) => Some(Problem::Unreadable(reason)),
                day => day.map(|day| verdict.absorb(day)).map(|()| None)?,
            }
        } else {
            None
        };
        findings.extend(problem.map(|problem| Finding::entry(&Address::TOP, name, problem)));
    }
    verdict.faults.extend(
        findings
            .into_iter()
            .map(|finding| Fault::new(&locate(root, &finding, ""), finding.problem)),
    );
    Ok(verdict)
}

fn locate(root: &Root, finding: &Finding, page_name: &str) -> String {
    let name = match &finding.part {
        Part::Directory => "",
        Part::Page => page_name,
        Part::Entry(name) => name,
    };
    root.path_of(&finding.address, name).display().to_string()
}

fn unreadable(error: &io::Error) -> Problem {
    if error.kind() == io::ErrorKind::NotFound {
        Problem::Missing
    } else {
        Problem::Unreadable(error.to_string())
    }
}

/// The top's own mode is the user's choice, and is not a fault.
fn open<'c>(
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

fn read_file<'f>(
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

struct Directory<'a> {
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
            // Other things at the top are the user's, even one named like a room, unless it has a page of ours.
            let page_name = facts.dialect.formats()[0].file_name();
            let has_page = |name| {
                let path = root.path_of(&address.child(name), page_name);
                path.is_file() && std::fs::read(path).is_ok_and(|page| wording::has_heading(&page))
            };
            let linked = page
                .as_ref()
                .and_then(|page| reading::Reading::new(page, facts).ok())
                .map(|page| page.passages());
            let is_room = |&step: &_| {
                linked.is_some_and(|linked| linked.contains(step)) || has_page(names::room(step))
            };
            subrooms = subrooms.into_iter().filter(is_room).collect();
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

impl Directory<'_> {
    /// `deep/` has its page, and no waypoint that the walk did not reach.
    fn check_deep(&mut self, rooms: &Rooms, findings: &mut Vec<Finding>) {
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
