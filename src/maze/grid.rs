//! The walls of a maze, a byte a cell.

use super::{Cell, CellMap, Direction, Directions, Size};

/// The walls of a maze, without its ends. The border is closed, and neighbours agree on the wall
/// between them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    passages: CellMap<Directions>,
}

/// The place between two cells where a wall may stand, named from one of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
        let start = self.size().index(Cell::new(0, y));
        &self.passages.values()[start..start + self.size().width() as usize]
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
        let next = move |&cell: &Cell| self.is_open(cell, way).then(|| cell.step(way));
        std::iter::successors(next(&from), next)
    }

    /// The moves along a corridor, round its bends, to a fork, a dead end or a cell that `stops`.
    /// Empty if the way is a wall.
    pub(crate) fn corridor(
        &self,
        first: Wall,
        stops: impl Fn(Cell) -> bool,
    ) -> impl Iterator<Item = Wall> {
        let start = self.is_open(first.cell, first.side).then_some(first);
        std::iter::successors(start, move |last| {
            let cell = last.beyond();
            match self.passages(cell).without(last.side.opposite()).members() {
                &[side] if !stops(cell) && cell != first.cell => Some(Wall::new(cell, side)),
                _ => None,
            }
        })
    }

    /// The number of independent loops in a connected grid.
    pub(crate) fn loops(&self) -> u32 {
        let passages = self.passages.values().iter().map(|ways| ways.len()).sum::<usize>() / 2;
        (passages + 1).saturating_sub(self.open_cells().count()) as u32
    }

    /// Whether the 3x3 cells with this top left corner have no wall between them.
    pub(crate) fn is_open_area(&self, corner: Cell) -> bool {
        let at = |dx, dy| Cell::new(corner.x + dx, corner.y + dy);
        (0..3).all(|line| {
            (0..2).all(|gap| {
                self.is_open(at(gap, line), Direction::East)
                    && self.is_open(at(line, gap), Direction::South)
            })
        })
    }

    pub(crate) fn open(&mut self, wall: Wall) {
        self.change(wall, Directions::with);
    }

    pub(crate) fn close(&mut self, wall: Wall) {
        self.change(wall, Directions::without);
    }

    fn change(&mut self, wall: Wall, change: impl Fn(Directions, Direction) -> Directions) {
        for (cell, side) in [(wall.cell, wall.side), (wall.beyond(), wall.side.opposite())] {
            self.passages[cell] = change(self.passages[cell], side);
        }
    }
}
