//! Reads a rectangle of one-character cells, as masks and hex mazes are written.

use super::{CellMap, Error, Size};

/// The rows that have been read so far.
pub(super) struct Rows<T> {
    /// What a cell may be, in words for the user.
    expected: &'static str,
    decode: fn(char) -> Option<T>,
    size: Option<Size>,
    values: Vec<T>,
}

impl<T: Copy> Rows<T> {
    pub(super) fn new(expected: &'static str, decode: fn(char) -> Option<T>) -> Self {
        Self { expected, decode, size: None, values: Vec::new() }
    }

    /// Adds the row that stands on this line of the file.
    pub(super) fn push(&mut self, row: &str, line: usize) -> Result<(), Error> {
        for (found, column) in row.chars().zip(1..) {
            let Some(value) = (self.decode)(found) else {
                return Err(Error::Symbol { line, column, found, expected: self.expected });
            };
            self.values.push(value);
        }
        let found = u32::try_from(row.len()).map_err(|_| Error::TooLarge)?;
        let (width, height) = self.size.map_or((found, 0), |size| (size.width(), size.height()));
        if found != width {
            return Err(Error::RaggedRow { line, found, width });
        }
        self.size = Some(Size::new(width, height + 1)?);
        Ok(())
    }

    /// Gives `None` if there are no rows.
    pub(super) fn finish(self) -> Option<CellMap<T>> {
        let size = self.size?;
        Some(CellMap::from_fn(size, |cell| self.values[size.index(cell)]))
    }
}
