//! Reads a rectangle of one-character cells, as masks and hex mazes are written.

use super::{CellMap, Error, Size};

/// Reads numbered lines. Gives `None` if there are none.
pub(super) fn read<'a, T: Copy>(
    lines: impl Iterator<Item = (&'a str, usize)>,
    expected: &'static str,
    decode: impl Fn(char) -> Option<T>,
) -> Result<Option<CellMap<T>>, Error> {
    let mut values = Vec::new();
    let mut size: Option<Size> = None;
    for (row, line) in lines {
        for (found, column) in row.chars().zip(1..) {
            values.push(decode(found).ok_or(Error::Symbol { line, column, found, expected })?);
        }
        let found = u32::try_from(row.len()).map_err(|_| Error::TooLarge)?;
        let (width, height) = size.map_or((found, 0), |size| (size.width(), size.height()));
        if found != width {
            return Err(Error::RaggedRow { line, found, width });
        }
        size = Some(Size::new(width, height + 1)?);
    }
    Ok(size.map(|size| CellMap::from_fn(size, |cell| values[size.index(cell)])))
}
