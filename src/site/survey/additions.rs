//! Finds the rooms that someone else added to a site. Their names are Warren's, so only their pages,
//! and those above them, can tell.
//!
//! A room that was merely edited can look just as odd. So none is named unless rooms are known to
//! have come or gone: there are too many or too few, or a move leads to one that is not there.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;

use super::OldSite;
use crate::address::Address;
use crate::error::IoContext;
use crate::maze::Direction;
use crate::page::names::Zone;
use crate::page::{Facts, Label, Line, ParsedFile, Place, names, wording};
use crate::puzzle::Move;
use crate::site::{Error, Phase};
use crate::store::{Cursor, EntryKind, Listing, Root, look};

/// The added rooms, in order, in a site that has this many directories.
pub(super) fn find(site: OldSite<'_>, directories: u64) -> Result<Vec<PathBuf>, Error> {
    site.progress.begin(Phase::Inspecting, directories);
    let root = Root::open(site.path)?;
    let mut cursor = root.cursor();
    let mut search = Search { site, pending: Vec::new(), evidence: Evidence::default() };
    let tops = site.tops()?;
    search.evidence.has_gap = tops.len() < site.marker.directories().count();
    for (address, zone) in tops {
        search.pending.push(FoundRoom { address, zone, way_in: None });
    }
    while let Some(room) = search.pending.pop() {
        site.progress.tick()?;
        search.visit(&mut cursor, &room)?;
        search.evidence.rooms.push(room.address);
    }

    let (evidence, expected) = (search.evidence, site.facts.directories());
    let mut added = Vec::new();
    if directories != expected || evidence.has_gap {
        added = evidence.misfits;
    }
    if directories > expected {
        let unlinked = evidence.waypoints.difference(&evidence.linked_waypoints);
        added.extend(unlinked.chain(&evidence.unlinked).map(|room| root.path_of(room, "")));
        if added.is_empty() {
            let forgeries = forgeries(site, &evidence.rooms, directories - expected)?;
            added = forgeries.iter().map(|room| root.path_of(room, "")).collect();
        }
    }
    added.sort();
    added.dedup_by(|later, earlier| later.starts_with(earlier));
    Ok(added)
}

/// A room that was made to fit takes the walker to find, which faults the page that was edited to
/// lead there. Below such pages, it is a room that has no more in it than the site has too many.
fn forgeries(site: OldSite<'_>, rooms: &[Address], surplus: u64) -> Result<Vec<Address>, Error> {
    let suspects = site.suspects()?;
    let suspects: HashSet<&str> = suspects.iter().map(Address::as_str).collect();
    let mut rooms_below: HashMap<&str, u64> = HashMap::new();
    let mut forgeries = Vec::new();
    for room in rooms.iter().rev() {
        let size = rooms_below.remove(room.as_str()).unwrap_or(0) + 1;
        *rooms_below.entry(room.parent()).or_default() += size;
        let is_top_room = room.parent().is_empty();
        if size <= surplus && !is_top_room && suspects.contains(room.parent()) {
            forgeries.push(room.clone());
        }
    }
    // If the walker went in and faulted some of them, their sound neighbours are cleared.
    if forgeries.iter().any(|room| suspects.contains(room.as_str())) {
        forgeries.retain(|room| suspects.contains(room.as_str()));
    }
    Ok(forgeries)
}

struct FoundRoom {
    address: Address,
    zone: Zone,
    /// `None` for a top room and a waypoint, which hang from no room that was read.
    way_in: Option<WayIn>,
}

#[derive(Clone, Copy)]
struct WayIn {
    step: Move,
    /// The distance from the start that the page above implies.
    depth: Option<u32>,
}

#[derive(Default)]
struct Evidence {
    /// Every directory, each before those in it.
    rooms: Vec<Address>,
    /// A move leads to a room that is not there.
    has_gap: bool,
    /// Rooms whose own pages do not belong where they are.
    misfits: Vec<PathBuf>,
    /// Rooms to which the page above has no move.
    unlinked: Vec<Address>,
    waypoints: HashSet<Address>,
    linked_waypoints: HashSet<Address>,
}

struct Search<'a> {
    site: OldSite<'a>,
    pending: Vec<FoundRoom>,
    evidence: Evidence,
}

impl Search<'_> {
    fn visit(&mut self, cursor: &mut Cursor<'_>, room: &FoundRoom) -> Result<(), Error> {
        let (root, address) = (cursor.root(), &room.address);
        let path = root.path_of(address, "");
        let listing = cursor.list(address).doing("read", &path)?;
        if room.zone == Zone::Deep {
            for entry in listing.entries.iter().filter(|entry| entry.kind == EntryKind::Directory) {
                if let Some(zone) = Zone::Deep.enter(entry.name()) {
                    self.evidence.waypoints.insert(address.child(entry.name()));
                    self.pending.push(FoundRoom {
                        address: address.child(entry.name()),
                        zone,
                        way_in: None,
                    });
                }
            }
            return Ok(());
        }

        let page = OldPage::read(&listing, address, &self.site.facts.first).doing("read", &path)?;
        if let Some(file) = page.file
            && !fits(&page, room)
        {
            // A top directory is the marker's to claim, so there only the page can be foreign.
            let is_top_room = address.parent().is_empty();
            self.evidence.misfits.push(if is_top_room { path.join(file) } else { path });
        }
        for &step in Move::ALL {
            let (name, way_down) = (names::room(step), page.way_down(address, step));
            if !listing.has(name, EntryKind::Directory) {
                self.evidence.has_gap |= way_down.is_some();
                continue;
            }
            if way_down.is_none() && page.has_moves() {
                self.evidence.unlinked.push(address.child(name));
            }
            let depth =
                page.depth.zip(way_down).map(|(depth, label)| depth.saturating_add(label.moves()));
            let way_in = Some(WayIn { step, depth });
            self.pending.push(FoundRoom { address: address.child(name), zone: Zone::Room, way_in });
        }
        self.evidence.linked_waypoints.extend(page.waypoints);
        Ok(())
    }
}

/// Whether a page has a heading, and nothing that contradicts its place.
fn fits(page: &OldPage, room: &FoundRoom) -> bool {
    let Some(way_in) = room.way_in else { return page.has_heading };
    page.has_heading
        && way_in.depth.is_none_or(|implied| page.depth == Some(implied))
        && !page.has_wrong_way_back(&room.address, way_in.step)
}

/// What a room's page, however it was edited, still says of the room's place in the site.
#[derive(Debug, Default)]
struct OldPage {
    /// The name of its file, or `None` if the page is missing or empty.
    file: Option<&'static str>,
    /// Whether it has the heading of a room or of a hint.
    has_heading: bool,
    /// The distance from the start, if its heading tells that.
    depth: Option<u32>,
    /// Each move's label and target.
    moves: Vec<(Label, String)>,
    /// The waypoints, levels and hints that any link leads to.
    waypoints: Vec<Address>,
}

impl OldPage {
    fn read(room: &Listing<'_>, address: &Address, facts: &Facts) -> io::Result<Self> {
        let mut bytes = Vec::new();
        for syntax in facts.dialect.syntaxes() {
            match look::unless_absent(room.read(syntax.page_name(), &mut bytes)) {
                Ok(Some(_)) if !bytes.is_empty() => {}
                Err(error) if !look::is_beyond_reading(&error) => return Err(error),
                _ => continue,
            }
            let text = String::from_utf8_lossy(&bytes);
            let place = Place::of(&facts.base, address);
            return Ok(Self::of(&syntax.read(&text, place), syntax.page_name()));
        }
        Ok(Self::default())
    }

    fn of(parsed: &ParsedFile<'_>, file: &'static str) -> Self {
        let mut page = Self { file: Some(file), ..Self::default() };
        for line in parsed.lines.iter().filter_map(Line::as_text) {
            page.has_heading |= wording::is_heading(line) || wording::read_hint(line).is_some();
            page.depth = page.depth.or(wording::read_depth(line));
        }
        for link in parsed.links() {
            let Some(target) = link.target.as_inside() else { continue };
            page.waypoints.extend(names::waypoint(target));
            if let Some(label) = Label::read(&link.label) {
                page.moves.push((label, target.to_owned()));
            }
        }
        page
    }

    /// Whether it still has moves, so that the lack of one means something.
    fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// The label of this move, if it leads into the subdirectory that is named for it.
    fn way_down(&self, address: &Address, step: Move) -> Option<Label> {
        let child = address.child(names::room(step));
        let found =
            self.moves.iter().find(|(label, to)| label.step == step && to == child.as_str());
        found.map(|(label, _)| *label)
    }

    /// Whether its way back is not the way by which a player came. A copy of another room has that
    /// room's.
    fn has_wrong_way_back(&self, address: &Address, came_by: Move) -> bool {
        let Some((label, to)) = self.moves.iter().find(|(label, _)| label.is_back()) else {
            return false;
        };
        // A link of several moves follows a corridor, which may bend.
        let is_turned = label.moves() == 1
            && label.step.direction() != came_by.direction().map(Direction::opposite);
        is_turned || to != address.parent()
    }
}
