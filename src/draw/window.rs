//! The cells that are in view: a rectangle of the grid, less any that lie in fog.

use std::borrow::Cow;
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
    /// Which of its cells are seen, counted from its corner. `None` unless there is fog.
    seen: Option<CellMap<bool>>,
}

impl Window {
    pub(crate) fn whole(grid: Size) -> Self {
        Self { corner: Cell::new(0, 0), size: grid, seen: None }
    }

    /// At most `most` cells, with `centre` as near their middle as the grid's edges allow.
    pub(crate) fn around(grid: Size, centre: Cell, most: Size) -> Self {
        let size = grid.within(most);
        let start = |at: u32, length, limit| at.saturating_sub(length / 2).min(limit - length);
        let x = start(centre.x, size.width(), grid.width());
        Self {
            corner: Cell::new(x, start(centre.y, size.height(), grid.height())),
            size,
            seen: None,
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

    /// The passages of its cells in a row of the grid. In the fog, a wall stands only if it is seen
    /// from either side, so neighbours always agree.
    pub(super) fn row<'a>(&self, grid: &'a Grid, y: u32) -> Cow<'a, [Directions]> {
        let columns = self.columns();
        let mut row = Cow::from(&grid.row(y)[columns.start as usize..columns.end as usize]);
        if !self.has_fog() {
            return row;
        }
        for (passages, x) in row.to_mut().iter_mut().zip(columns) {
            let cell = Cell::new(x, y);
            let is_seen = |side| self.shows(cell) || self.shows(cell.step(side));
            *passages = Directions::matching(|side| passages.contains(side) || !is_seen(side));
        }
        row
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
        self.contains(cell) && self.seen.as_ref().is_none_or(|seen| seen[self.local(cell)])
    }

    pub(crate) fn has_fog(&self) -> bool {
        self.seen.is_some()
    }

    /// A straight run of cells is seen whole if the player has stood anywhere in it.
    pub(super) fn add_fog(&mut self, grid: &Grid, was_visited: impl Fn(Cell) -> bool + Copy) {
        let mut seen = CellMap::filled(self.size, false);
        for forward in [Direction::East, Direction::South] {
            let back = forward.opposite();
            for first in self.cells() {
                if grid.is_open(first, back) && self.contains(first.step(back)) {
                    continue;
                }
                let shown = run(grid, first, forward).take_while(|&at| self.contains(at)).count();
                let is_seen = run(grid, first, forward).take(shown + REACH).any(was_visited)
                    || grid.sight(first, back).take(REACH).any(was_visited);
                if is_seen {
                    for cell in run(grid, first, forward).take(shown) {
                        seen[self.local(cell)] = true;
                    }
                }
            }
        }
        self.seen = Some(seen);
    }
}

fn run(grid: &Grid, first: Cell, way: Direction) -> impl Iterator<Item = Cell> {
    std::iter::once(first).chain(grid.sight(first, way))
}
