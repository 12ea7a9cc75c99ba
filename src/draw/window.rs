//! The cells that are in view: a rectangle of the grid, less any that lie in fog.

use std::ops::Range;

use crate::maze::{Cell, CellMap, Direction, Directions, Grid, Size};

/// How far past its edges a window looks for a place that a corridor was seen from. The bound
/// keeps a page's cost independent of the maze.
const REACH: usize = 64;

/// A rectangle of cells that lies inside its grid.
#[derive(Debug, Clone)]
pub(crate) struct Window {
    corner: Cell,
    size: Size,
    fog: Option<Fog>,
}

/// What is known of a window's cells, which are counted from its corner.
#[derive(Debug, Clone)]
struct Fog {
    is_seen: CellMap<bool>,
    /// A wall stands only if it is seen from either side, so neighbours always agree.
    passages: CellMap<Directions>,
}

impl Window {
    pub(crate) fn whole(grid: Size) -> Self {
        Self { corner: Cell::new(0, 0), size: grid, fog: None }
    }

    /// At most `most` cells, with `centre` as near their middle as the grid's edges allow.
    pub(crate) fn around(grid: Size, centre: Cell, most: Size) -> Self {
        let size = grid.within(most);
        let start = |at: u32, length, limit| at.saturating_sub(length / 2).min(limit - length);
        let x = start(centre.x, size.width(), grid.width());
        Self {
            corner: Cell::new(x, start(centre.y, size.height(), grid.height())),
            size,
            fog: None,
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn columns(&self) -> Range<u32> {
        self.corner.x..self.corner.x + self.size.width()
    }

    pub(crate) fn rows(&self) -> Range<u32> {
        self.corner.y..self.corner.y + self.size.height()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Cell::new(x, y)))
    }

    /// The passages of its cells in a row of the grid, as far as the fog shows walls.
    #[inline]
    pub(super) fn row<'a>(&'a self, grid: &'a Grid, y: u32) -> &'a [Directions] {
        let columns = self.columns();
        match &self.fog {
            Some(fog) => fog.passages.row(y - self.corner.y),
            None => &grid.row(y)[columns.start as usize..columns.end as usize],
        }
    }

    /// Its edges beyond which the grid goes on.
    pub(crate) fn cut_edges(&self, grid: Size) -> Directions {
        Directions::matching(|side| match side {
            Direction::North => self.rows().start > 0,
            Direction::East => self.columns().end < grid.width(),
            Direction::South => self.rows().end < grid.height(),
            Direction::West => self.columns().start > 0,
        })
    }

    /// A cell of the grid counted from the window's corner; outside `size` if it is not shown.
    pub(crate) fn local(&self, cell: Cell) -> Cell {
        Cell::new(cell.x.wrapping_sub(self.corner.x), cell.y.wrapping_sub(self.corner.y))
    }

    /// The opposite of [`local`](Self::local).
    pub(crate) fn global(&self, cell: Cell) -> Cell {
        Cell::new(cell.x + self.corner.x, cell.y + self.corner.y)
    }

    fn contains(&self, cell: Cell) -> bool {
        self.size.contains(self.local(cell))
    }

    /// Whether a cell lies inside, and not in the fog.
    pub(crate) fn shows(&self, cell: Cell) -> bool {
        self.contains(cell) && self.fog.as_ref().is_none_or(|fog| fog.is_seen[self.local(cell)])
    }

    pub(crate) fn has_fog(&self) -> bool {
        self.fog.is_some()
    }

    /// For each cell of a row of the grid, whether it is seen. It is empty if there is no fog.
    pub(super) fn seen_in_row(&self, y: u32) -> &[bool] {
        self.fog.as_ref().map_or(&[], |fog| fog.is_seen.row(y - self.corner.y))
    }

    /// A straight run of cells is seen whole if the player has stood anywhere in it.
    pub(super) fn add_fog(&mut self, grid: &Grid, was_visited: impl Fn(Cell) -> bool + Copy) {
        let is_seen = CellMap::filled(self.size, false);
        let mut fog = Fog { is_seen, passages: CellMap::filled(self.size, Directions::ALL) };
        for y in self.rows() {
            for x in self.columns() {
                let cell = Cell::new(x, y);
                if was_visited(cell) {
                    self.reveal(cell, grid, &mut fog);
                    for way in grid.passages(cell) {
                        self.look(cell.step(way), way, grid, &mut fog, was_visited);
                    }
                }
            }
        }
        for outward in self.cut_edges(grid.size()) {
            for cell in self.edge(outward) {
                if grid.sight(cell, outward).take(REACH).any(was_visited) {
                    self.look(cell, outward.opposite(), grid, &mut fog, was_visited);
                }
            }
        }
        self.fog = Some(fog);
    }

    /// Reveals a cell and those in line beyond it. One that was visited does the rest itself.
    fn look(
        &self,
        mut cell: Cell,
        way: Direction,
        grid: &Grid,
        fog: &mut Fog,
        was_visited: impl Fn(Cell) -> bool,
    ) {
        while self.contains(cell) && !was_visited(cell) {
            self.reveal(cell, grid, fog);
            if !grid.is_open(cell, way) {
                break;
            }
            cell = cell.step(way);
        }
    }

    fn reveal(&self, cell: Cell, grid: &Grid, fog: &mut Fog) {
        let (local, passages) = (self.local(cell), grid.passages(cell));
        (fog.is_seen[local], fog.passages[local]) = (true, passages);
        for side in Direction::ALL {
            if self.size.contains(local.step(side)) {
                let wall =
                    Directions::matching(|way| way == side.opposite() && !passages.contains(side));
                let beyond = &mut fog.passages[local.step(side)];
                *beyond = beyond.without_all(wall);
            }
        }
    }

    /// Its outermost cells on one side.
    fn edge(&self, side: Direction) -> impl Iterator<Item = Cell> {
        let (last, size) = (self.global(self.size.last()), self.size);
        let (first, along, length) = match side {
            Direction::North => (self.corner, Direction::East, size.width()),
            Direction::West => (self.corner, Direction::South, size.height()),
            Direction::South => (last, Direction::West, size.width()),
            Direction::East => (last, Direction::North, size.height()),
        };
        std::iter::successors(Some(first), move |cell| Some(cell.step(along))).take(length as usize)
    }
}
