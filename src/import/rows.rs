//! Rows with one character for each cell, as masks and hex mazes are written.

use crate::maze::{CellMap, Error, Size, TextPosition};

/// Reads numbered lines. `expected` says what a cell may be, in words for the user.
/// Gives `None` if there are no lines.
pub(super) fn read<'a, T: Copy>(
    lines: impl IntoIterator<Item = (&'a str, usize)>,
    expected: &'static str,
    decode: fn(char) -> Option<T>,
) -> Result<Option<CellMap<T>>, Error> {
    let mut values = Vec::new();
    let mut size = None;
    for ((row, line), height) in lines.into_iter().zip(1..) {
        for (found, column) in row.chars().zip(1..) {
            let Some(value) = decode(found) else {
                return Err(Error::Symbol { at: TextPosition { line, column }, found, expected });
            };
            values.push(value);
        }
        let found = u32::try_from(row.len()).map_err(|_| Error::TooLarge)?;
        let width = size.map_or(found, Size::width);
        if found != width {
            return Err(Error::RaggedRow { line, found, width });
        }
        size = Some(Size::new(width, height)?);
    }
    Ok(size.map(|size| CellMap::from_fn(size, |cell| values[size.index(cell)])))
}
