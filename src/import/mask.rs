//! Reads a mask from rows of text.

use std::str::FromStr;

use super::rows;
use crate::maze::{Error, Mask};
use crate::words;

impl FromStr for Mask {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lines = words::lines(text).map(str::trim_end).zip(1..);
        let expected = "`#` or `X` for a solid cell, or `.` for a free one";
        let solid = rows::read(lines.filter(|(row, _)| !row.is_empty()), expected, is_solid)?;
        let solid = solid.ok_or(Error::EmptyMask)?;
        let mask = Self::from_fn(solid.size(), |cell| solid[cell]);
        if mask.free_cells().nth(1).is_none() {
            return Err(Error::EmptyMask);
        }
        let [first, _] = mask.corners();
        match mask.cut_off_from(first) {
            Some(cell) => Err(Error::MaskInPieces { cell, first }),
            None => Ok(mask),
        }
    }
}

fn is_solid(symbol: char) -> Option<bool> {
    match symbol {
        '#' | 'X' | 'x' => Some(true),
        '.' => Some(false),
        _ => None,
    }
}
