//! The part of a grid that a map shows.

use std::ops::Range;

use crate::maze::{Cell, Size};

/// A rectangle of cells that lies inside its grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Window {
    corner: Cell,
    size: Size,
}

impl Window {
    pub(crate) fn whole(grid: Size) -> Self {
        Self { corner: Cell::new(0, 0), size: grid }
    }

    /// At most `most` cells, with `centre` as near their middle as the grid's edges allow.
    pub(crate) fn around(grid: Size, centre: Cell, most: Size) -> Self {
        let size = grid.within(most);
        let start = |at: u32, length, limit| at.saturating_sub(length / 2).min(limit - length);
        let x = start(centre.x, size.width(), grid.width());
        Self { corner: Cell::new(x, start(centre.y, size.height(), grid.height())), size }
    }

    pub(crate) fn size(self) -> Size {
        self.size
    }

    pub(crate) fn columns(self) -> Range<u32> {
        self.corner.x..self.corner.x + self.size.width()
    }

    pub(crate) fn rows(self) -> Range<u32> {
        self.corner.y..self.corner.y + self.size.height()
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Cell::new(x, y)))
    }

    /// A cell of the grid counted from the window's corner; outside `size` if it is not shown.
    pub(crate) fn local(self, cell: Cell) -> Cell {
        Cell::new(cell.x.wrapping_sub(self.corner.x), cell.y.wrapping_sub(self.corner.y))
    }

    /// The opposite of [`local`](Self::local).
    pub(crate) fn global(self, cell: Cell) -> Cell {
        Cell::new(cell.x + self.corner.x, cell.y + self.corner.y)
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.size.contains(self.local(cell))
    }
}
