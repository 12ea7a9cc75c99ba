//! Rebuilds the maze from what the pages say of its walls.
//!
//! Links decide wherever they can. Maps vote on the rest: corridors that have no pages, and rooms
//! that are lost. So one wrong page is outvoted and named, and does not bring blame on the others.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicI8, Ordering::Relaxed};

use super::reading::Reading;
use super::rooms::Rooms;
use crate::draw::{Mark, UNSEEN, Window};
use crate::maze::{Cell, CellMap, Direction, Grid, Maze, Size, Wall};
use crate::site::facts::Facts;
use crate::site::wording;

/// A wall's tally stops here, so that threads seldom write to it and a link outweighs any maps.
const MOST_MAP_VOTES: i8 = 8;
const LINK_VOTES: i8 = 2 * MOST_MAP_VOTES;

/// Where the walker's knowledge of the maze comes from.
#[derive(Debug)]
pub(super) enum Basis<'a> {
    Given(&'a Maze),
    Pages(Chart),
}

#[derive(Debug)]
pub(super) struct Chart {
    /// For the east and the south side of each cell: above zero for a passage, below for a wall.
    votes: CellMap<[AtomicI8; 2]>,
    finish: OnceLock<Cell>,
}

/// The player's cell, as a page's map gives it.
pub(super) fn player(facts: &Facts, reading: &Reading<'_>) -> Option<Cell> {
    let cell = if !facts.view.has_map() {
        None
    } else if facts.window == facts.size {
        reading.picture_lines().zip(0..).find_map(|(line, number)| {
            Some(Cell::new(line.find(Mark::Player.symbol())? as u32 / 4, number / 2))
        })
    } else {
        reading.picture_lines().last().and_then(wording::Position::read)
    };
    cell.filter(|&cell| facts.size.contains(cell))
}

impl Chart {
    pub(super) fn new(size: Size) -> Self {
        Self { votes: CellMap::from_fn(size, |_| Default::default()), finish: OnceLock::new() }
    }

    /// `None` for the border.
    fn tally(&self, Wall { cell, side }: Wall) -> Option<&AtomicI8> {
        let beyond = cell.step(side);
        let (first, second) = if matches!(side, Direction::East | Direction::South) {
            (cell, beyond)
        } else {
            (beyond, cell)
        };
        let tallies = self.votes.get(first).filter(|_| self.votes.size().contains(second))?;
        Some(&tallies[usize::from(first.x == second.x)])
    }

    pub(super) fn add_map(&self, facts: &Facts, player: Cell, reading: &Reading<'_>) {
        if !facts.view.has_map() {
            return;
        }
        let window = Window::around(facts.size, player, facts.window);
        let lines: Vec<&[u8]> = reading.picture_lines().map(str::as_bytes).collect();
        let symbol =
            |line: usize, column: usize| lines.get(line).and_then(|line| line.get(column)).copied();
        for cell in window.cells() {
            let local = window.local(cell);
            let (line, column) = (2 * local.y as usize + 1, 4 * local.x as usize + 2);
            match symbol(line, column) {
                Some(UNSEEN) => continue,
                Some(mark) if char::from(mark) == Mark::Finish.symbol() => {
                    self.finish.get_or_init(|| cell);
                }
                _ => {}
            }
            let sides = [
                symbol(line - 1, column),
                symbol(line, column + 2),
                symbol(line + 1, column),
                symbol(line, column - 2),
            ];
            for (side, symbol) in Direction::ALL.into_iter().zip(sides) {
                let vote = if matches!(symbol, Some(b'-' | b'|')) { -1 } else { 1 };
                if let Some(tally) = self.tally(Wall::new(cell, side)) {
                    let counted = |votes: i8| {
                        Some(votes + vote).filter(|votes| votes.abs() <= MOST_MAP_VOTES)
                    };
                    tally.fetch_update(Relaxed, Relaxed, counted).ok();
                }
            }
        }
    }

    /// Where the first map that showed the finish had it.
    pub(super) fn finish(&self) -> Option<Cell> {
        self.finish.get().copied()
    }

    /// The walls, and which cells have had all four told of.
    pub(super) fn settle(self, rooms: &Rooms) -> (Grid, CellMap<bool>) {
        for room in rooms.all().iter().filter(|room| room.is_sound) {
            for side in Direction::ALL {
                if let Some(tally) = self.tally(Wall::new(room.place, side)) {
                    let votes = if room.passages.contains(side) { LINK_VOTES } else { -LINK_VOTES };
                    tally.store(tally.load(Relaxed).saturating_add(votes), Relaxed);
                }
            }
        }
        let size = self.votes.size();
        let votes = |wall| self.tally(wall).map_or(-1, |tally| tally.load(Relaxed));
        let mut grid = Grid::closed(size);
        Wall::all(size).filter(|&wall| votes(wall) > 0).for_each(|wall| grid.open(wall));
        let known = CellMap::from_fn(size, |cell| {
            Direction::ALL.into_iter().all(|side| votes(Wall::new(cell, side)) != 0)
        });
        (grid, known)
    }
}
