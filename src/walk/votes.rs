//! Rebuilds the walls from what the pages say of them.
//!
//! Links decide wherever they can. Maps vote on the rest: cells that have no pages, and rooms that
//! are lost. So one wrong page is outvoted and named, and does not bring blame on the others.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::AtomicI8;
use std::sync::atomic::Ordering::Relaxed;

use super::crawl::{Crawled, Sighting};
use super::rooms::RoomId;
use super::{Finding, Problem};
use crate::draw::{DrawnMap, Mark, Window};
use crate::maze::{Cell, CellMap, Direction, Directions, Grid, Size, Wall};
use crate::page::Facts;
use crate::puzzle::{Lock, Move, Status};

/// Stands for the cell of an exit, a key or a door that the pages do not tell of.
pub(super) const UNPLACED: Cell = Cell::new(u32::MAX, u32::MAX);

/// The maps' tally for a wall stops here, so that threads seldom write to it.
const MOST_MAP_VOTES: i8 = 8;
/// A link outweighs any number of maps.
const LINK_VOTES: i8 = 2 * MOST_MAP_VOTES;

#[derive(Debug)]
pub(super) struct Votes {
    /// For the east and the south side of each cell: above zero for a passage, below for a wall.
    votes: CellMap<[AtomicI8; 2]>,
    finish: OnceLock<Cell>,
}

impl Votes {
    pub(super) fn new(size: Size) -> Self {
        Self { votes: CellMap::from_fn(size, |_| Default::default()), finish: OnceLock::new() }
    }

    /// `None` for the border.
    fn tally(&self, Wall { cell, side }: Wall) -> Option<&AtomicI8> {
        let (first, second) = match side {
            Direction::East | Direction::South => (cell, cell.step(side)),
            Direction::North | Direction::West => (cell.step(side), cell),
        };
        let tallies = self.votes.get(first).filter(|_| self.votes.size().contains(second))?;
        Some(&tallies[usize::from(first.x == second.x)])
    }

    pub(super) fn add_map(&self, map: &DrawnMap<'_>, window: Window) {
        if let Some(finish) =
            map.find(Mark::Finish.symbol()).filter(|&at| window.size().contains(at))
        {
            self.finish.get_or_init(|| window.global(finish));
        }
        for cell in window.cells() {
            let Some(walls) = map.walls(window.local(cell)) else { continue };
            for side in Direction::ALL {
                let Some(tally) = self.tally(Wall::new(cell, side)) else { continue };
                let vote = if walls.contains(side) { -1 } else { 1 };
                // An update that would pass the limit is declined, which is no error.
                let counted =
                    |votes: i8| Some(votes + vote).filter(|sum| sum.abs() <= MOST_MAP_VOTES);
                tally.fetch_update(Relaxed, Relaxed, counted).ok();
            }
        }
    }

    /// Counts what a room's links say of its walls. Call it only after the last map.
    pub(super) fn add_links(&mut self, cell: Cell, passages: Directions) {
        for side in Direction::ALL {
            if let Some(tally) = self.tally(Wall::new(cell, side)) {
                let votes = if passages.contains(side) { LINK_VOTES } else { -LINK_VOTES };
                tally.store(tally.load(Relaxed).saturating_add(votes), Relaxed);
            }
        }
    }

    /// Where the first map that showed the finish had it.
    pub(super) fn finish(&self) -> Option<Cell> {
        self.finish.get().copied()
    }

    /// The border counts as a wall that has been told of.
    fn votes_on(&self, wall: Wall) -> i8 {
        self.tally(wall).map_or(-1, |tally| tally.load(Relaxed))
    }

    pub(super) fn grid(&self) -> Grid {
        let mut grid = Grid::closed(self.votes.size());
        for wall in Wall::all(self.votes.size()) {
            if self.votes_on(wall) > 0 {
                grid.open(wall);
            }
        }
        grid
    }

    /// Whether all four walls of a cell have been told of.
    pub(super) fn knows(&self, cell: Cell) -> bool {
        Direction::ALL.into_iter().all(|side| self.votes_on(Wall::new(cell, side)) != 0)
    }
}

/// Counts the passages that each room's moves and locked doors show.
pub(super) fn add_links(votes: &mut Votes, crawled: &Crawled, facts: &Facts) {
    for id in crawled.rooms.ids() {
        let Some(state) = crawled.rooms.state(id) else { continue };
        let offered = crawled.rooms[id].offered;
        // An exit that ends the game has no links, whatever its walls.
        if facts.game.ends_at_exit() && crawled.rooms[id].status == Some(Status::Won) {
            continue;
        }
        let mut passages = Directions::matching(|way| offered.contains(Move::Go(way)));
        for door in crawled.doors.get(&id).into_iter().flatten() {
            passages = passages.with(door.side);
        }
        votes.add_links(state.player, passages);
    }
}

/// The cell of the one page that says it is the exit, or else the maps' finish.
pub(super) fn exit(votes: &Votes, crawled: &Crawled) -> Option<Cell> {
    match crawled.exits[..] {
        [(only, _)] => crawled.rooms.cell(only),
        _ => votes.finish(),
    }
}

/// Each key and door where most pages have it. One that none places lies outside the grid.
pub(super) fn locks(crawled: &mut Crawled, facts: &Facts) -> Vec<Lock> {
    let mut locks = Vec::new();
    for key in facts.game.keys() {
        let key_cell = commonest_cell(&crawled.sightings, Mark::Key(key));
        let door_cell = commonest_cell(&crawled.sightings, Mark::Door(key));
        // A spare key and its door may lie where no page shows them.
        if (key_cell.is_none() || door_cell.is_none()) && !facts.game.has_spare_key {
            let start = crawled.rooms.address(RoomId::START);
            crawled.findings.push(Finding::page(start, Problem::LostKey(key)));
        }
        locks.push(Lock { key: key_cell.unwrap_or(UNPLACED), door: door_cell.unwrap_or(UNPLACED) });
    }
    locks
}

/// `None` if no page tells of the piece at all.
fn commonest_cell(sightings: &[Sighting], piece: Mark) -> Option<Cell> {
    let mut counts: HashMap<Cell, u32> = HashMap::new();
    for sighting in sightings.iter().filter(|sighting| sighting.piece == piece) {
        let count = counts.entry(sighting.cell.unwrap_or(UNPLACED)).or_default();
        *count += u32::from(sighting.cell.is_some());
    }
    // The cell breaks a tie, so that a damaged site gets the same verdict every time.
    let (cell, _) = counts.into_iter().max_by_key(|&(cell, count)| (count, cell.y, cell.x))?;
    Some(cell)
}
