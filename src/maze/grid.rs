//! The walls of a maze, a byte a cell.

use std::iter;

use super::{Cell, CellMap, Direction, Directions, Size};

/// The walls of a maze, without its ends. The border is closed, and neighbours agree on the wall
/// between them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    passages: CellMap<Directions>,
}

/// The place between two cells where a wall may stand, named from one of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Wall {
    pub(crate) cell: Cell,
    pub(crate) side: Direction,
}

impl Wall {
    pub(crate) fn new(cell: Cell, side: Direction) -> Self {
        Self { cell, side }
    }

    /// The cell on the other side.
    pub(crate) fn beyond(self) -> Cell {
        self.cell.step(self.side)
    }

    /// Every wall between two cells of a grid, once.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        size.cells()
            .flat_map(|cell| [Direction::East, Direction::South].map(|side| Self::new(cell, side)))
            .filter(move |wall| size.contains(wall.beyond()))
    }
}

impl Grid {
    /// A grid with every wall standing.
    pub(crate) fn closed(size: Size) -> Self {
        Self { passages: CellMap::filled(size, Directions::NONE) }
    }

    /// The caller vouches that the border is closed and that neighbours agree.
    pub(crate) fn from_passages(passages: CellMap<Directions>) -> Self {
        Self { passages }
    }

    /// The width and the height.
    pub fn size(&self) -> Size {
        self.passages.size()
    }

    /// Whether a passage leads from the cell that way. False outside the grid.
    pub fn is_open(&self, cell: Cell, direction: Direction) -> bool {
        self.passages(cell).contains(direction)
    }

    /// Whether the cell has all four walls, and so is no part of the maze. True outside the grid.
    pub fn is_solid(&self, cell: Cell) -> bool {
        self.passages(cell).is_empty()
    }

    pub(crate) fn passages(&self, cell: Cell) -> Directions {
        self.passages.get(cell).copied().unwrap_or_default()
    }

    /// The passages of each cell in a row of the grid.
    pub(crate) fn row(&self, y: u32) -> &[Directions] {
        self.passages.row(y)
    }

    /// The standing walls of a cell that have a cell of the maze behind them.
    pub(crate) fn inner_walls(&self, cell: Cell) -> Directions {
        Directions::matching(|side| !self.is_open(cell, side) && !self.is_solid(cell.step(side)))
    }

    /// The cells that are not solid, in reading order.
    pub(crate) fn open_cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.size().cells().filter(|&cell| !self.is_solid(cell))
    }

    pub(crate) fn is_dead_end(&self, cell: Cell) -> bool {
        self.passages(cell).len() == 1
    }

    /// The cells that can be seen straight ahead, nearest first.
    pub(crate) fn sight(&self, from: Cell, way: Direction) -> impl Iterator<Item = Cell> {
        iter::successors(self.through(from, way), move |&cell| self.through(cell, way))
    }

    /// The next cell that way, unless a wall stands between.
    fn through(&self, cell: Cell, way: Direction) -> Option<Cell> {
        if self.is_open(cell, way) { Some(cell.step(way)) } else { None }
    }

    /// Each passage once, in reading order.
    pub(crate) fn open_walls(&self) -> impl Iterator<Item = Wall> {
        Wall::all(self.size()).filter(|wall| self.is_open(wall.cell, wall.side))
    }

    /// The number of independent loops in a connected grid.
    pub(crate) fn loops(&self) -> u32 {
        (self.passage_count() + 1).saturating_sub(self.open_cells().count()) as u32
    }

    pub(crate) fn passage_count(&self) -> usize {
        self.passages.values().iter().map(|ways| ways.len()).sum::<usize>() / 2
    }

    /// Whether the 3x3 cells with this top left corner have no wall between them.
    pub(crate) fn is_open_area(&self, corner: Cell) -> bool {
        for line in 0..3 {
            for gap in 0..2 {
                let in_row = Cell::new(corner.x + gap, corner.y + line);
                let in_column = Cell::new(corner.x + line, corner.y + gap);
                if !self.is_open(in_row, Direction::East)
                    || !self.is_open(in_column, Direction::South)
                {
                    return false;
                }
            }
        }
        true
    }

    pub(crate) fn open(&mut self, wall: Wall) {
        self.passages[wall.cell] = self.passages[wall.cell].with(wall.side);
        self.passages[wall.beyond()] = self.passages[wall.beyond()].with(wall.side.opposite());
    }

    pub(crate) fn close(&mut self, wall: Wall) {
        self.passages[wall.cell] = self.passages[wall.cell].without(wall.side);
        self.passages[wall.beyond()] = self.passages[wall.beyond()].without(wall.side.opposite());
    }

    /// Opens the wall if it stands, and closes it if not.
    pub(crate) fn flip(&mut self, wall: Wall) {
        if self.is_open(wall.cell, wall.side) { self.close(wall) } else { self.open(wall) }
    }
}
