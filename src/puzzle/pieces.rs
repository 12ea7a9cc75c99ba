//! Where the pieces of a board begin.

use super::{Burrow, Key, Mark};
use crate::maze::{Cell, CellMap, Size};

/// The cells of a key and of the door that it opens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// Where the key lies.
    pub key: Cell,
    /// The cell that can be entered only with it.
    pub door: Cell,
}

/// The pieces of a board, each in a cell of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Pieces {
    /// Each key with its door, and then the others by their marks, in reading order.
    list: Vec<(Cell, Mark)>,
    /// The same by cell, since each step of a move asks. It is `None` if the list is empty.
    by_cell: Option<CellMap<Option<Mark>>>,
}

impl Pieces {
    pub(crate) const NONE: &Self = &Self { list: Vec::new(), by_cell: None };

    /// The cells must lie inside the size.
    pub(crate) fn new(size: Size, mut list: Vec<(Cell, Mark)>) -> Self {
        if list.is_empty() {
            return Self::NONE.clone();
        }
        list.sort_unstable_by_key(|&(cell, mark)| (mark.key().is_none(), mark.key(), mark, cell));
        let mut by_cell = CellMap::filled(size, None);
        for &(cell, mark) in &list {
            by_cell[cell] = Some(mark);
        }
        Self { list, by_cell: Some(by_cell) }
    }

    /// Those for which `keep` holds.
    pub(super) fn filtered(&self, keep: impl Fn(Cell, Mark) -> bool) -> Self {
        let list = self.iter().filter(|&(cell, mark)| keep(cell, mark)).collect();
        match &self.by_cell {
            Some(by_cell) => Self::new(by_cell.size(), list),
            None => self.clone(),
        }
    }

    /// Moves a piece to a cell that has none.
    pub(super) fn shift(&mut self, from: Cell, to: Cell) {
        let Some(by_cell) = &self.by_cell else { return };
        let list = self.iter().map(|(cell, mark)| (if cell == from { to } else { cell }, mark));
        *self = Self::new(by_cell.size(), list.collect());
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.list.iter().copied()
    }

    /// The piece that begins in a cell.
    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> Option<Mark> {
        *self.by_cell.as_ref()?.get(cell)?
    }

    /// In reading order.
    pub(super) fn cells_of(&self, wanted: Mark) -> impl Iterator<Item = Cell> {
        self.iter().filter(move |&(_, mark)| mark == wanted).map(|(cell, _)| cell)
    }

    pub(super) fn lock(&self, key: Key) -> Option<Lock> {
        let [key, door] = [Mark::Key(key), Mark::Door(key)].map(|mark| self.cells_of(mark).next());
        Some(Lock { key: key?, door: door? })
    }

    /// The ends of each burrow.
    pub(crate) fn burrows(&self) -> impl Iterator<Item = [Cell; 2]> {
        Burrow::ALL.into_iter().filter_map(|burrow| {
            let mut ends = self.cells_of(Mark::Burrow(burrow));
            Some([ends.next()?, ends.next()?])
        })
    }

    /// The other end, if this cell has a burrow.
    pub(super) fn twin(&self, end: Cell) -> Option<Cell> {
        let burrow = self.at(end).filter(|piece| matches!(piece, Mark::Burrow(_)))?;
        self.cells_of(burrow).find(|&cell| cell != end)
    }
}
