//! A table with a value for each cell.

use std::ops::{Index, IndexMut};

use super::{Cell, Size};

/// A value for each cell of a grid. Index it only with cells inside.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CellMap<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> CellMap<T> {
    pub(crate) fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.area() as usize] }
    }

    pub(crate) fn from_fn(size: Size, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area() as usize);
        for y in 0..size.height() {
            values.extend(size.row(y).map(&mut value));
        }
        Self { size, values }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<&T> {
        if self.size.contains(cell) { Some(&self[cell]) } else { None }
    }

    /// The values in reading order.
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.size.index(cell)]
    }
}
