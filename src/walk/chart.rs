//! Rebuilds the walls from what the pages say of them.
//!
//! Links decide wherever they can. Maps vote on the rest: cells that have no pages, and rooms that
//! are lost. So one wrong page is outvoted and named, and does not bring blame on the others.

use std::sync::OnceLock;
use std::sync::atomic::AtomicI8;
use std::sync::atomic::Ordering::Relaxed;

use crate::draw::{DrawnMap, Mark, Window};
use crate::maze::{Cell, CellMap, Direction, Directions, Grid, Size, Wall};

/// The maps' tally for a wall stops here, so that threads seldom write to it.
const MOST_MAP_VOTES: i8 = 8;
/// A link outweighs any number of maps.
const LINK_VOTES: i8 = 2 * MOST_MAP_VOTES;

#[derive(Debug)]
pub(super) struct Chart {
    /// For the east and the south side of each cell: above zero for a passage, below for a wall.
    votes: CellMap<[AtomicI8; 2]>,
    finish: OnceLock<Cell>,
}

impl Chart {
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
