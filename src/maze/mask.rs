//! Shapes: which cells are solid.

use std::str::FromStr;

use super::{Cell, CellMap, Directions, Error, Size, Tree};
use crate::words;

/// A shape to carve a maze in, read from rows of `#` (solid) and `.` (free). Its free cells are
/// one piece.
///
/// ```
/// let ring: warren::maze::Mask = "....\n.##.\n....".parse()?;
/// assert_eq!(ring.size().to_string(), "4x3");
/// # Ok::<(), warren::maze::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mask {
    solid: CellMap<bool>,
}

impl Mask {
    /// The caller sees to it that the free cells are one piece before carving.
    pub(super) fn from_fn(size: Size, is_solid: impl FnMut(Cell) -> bool) -> Self {
        Self { solid: CellMap::from_fn(size, is_solid) }
    }

    /// The width and the height as drawn.
    pub fn size(&self) -> Size {
        self.solid.size()
    }

    /// False outside the mask.
    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.solid.get(cell) == Some(&false)
    }

    pub(super) fn has_solid_cells(&self) -> bool {
        self.solid.values().contains(&true)
    }

    pub(super) fn free_cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.size().cells().filter(|&cell| !self.solid[cell])
    }

    /// The first and the last free cell in reading order.
    pub(super) fn corners(&self) -> [Cell; 2] {
        [self.free_cells().next(), self.free_cells().next_back()]
            .map(|end| end.unwrap_or(self.size().last()))
    }

    /// The free cells that connect to this one.
    pub(super) fn piece_at(&self, cell: Cell) -> Tree {
        let ways = |cell: Cell| Directions::matching(|way| self.is_free(cell.step(way)));
        Tree::search(self.size(), cell, ways)
    }

    /// The first free cell that does not connect to `from`.
    pub(super) fn cut_off_from(&self, from: Cell) -> Option<Cell> {
        let piece = self.piece_at(from);
        self.free_cells().find(|&cell| !piece.reaches(cell))
    }

    /// Repeats rows and columns to fill a size. Shrinking could cut the shape apart.
    pub(super) fn stretched(&self, size: Size) -> Result<Self, Error> {
        let drawn = self.size();
        if size.within(drawn) != drawn {
            return Err(Error::MaskTooLarge { mask: drawn, size });
        }
        let scale = |at, from, to| (u64::from(at) * u64::from(from) / u64::from(to)) as u32;
        Ok(Self::from_fn(size, |Cell { x, y }| {
            let x = scale(x, drawn.width(), size.width());
            self.solid[Cell::new(x, scale(y, drawn.height(), size.height()))]
        }))
    }
}

impl FromStr for Mask {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lines =
            words::lines(text).map(str::trim_end).zip(1..).filter(|(row, _)| !row.is_empty());
        let rows =
            super::rows::read(lines, "`#` for a solid cell or `.` for a free one", |symbol| {
                matches!(symbol, '#' | '.').then_some(symbol == '#')
            })?;
        let mask = Self { solid: rows.ok_or(Error::EmptyMask)? };
        let [Some(first), Some(_)] = [0, 1].map(|nth| mask.free_cells().nth(nth)) else {
            return Err(Error::EmptyMask);
        };
        match mask.cut_off_from(first) {
            Some(cell) => Err(Error::MaskInPieces { cell, first }),
            None => Ok(mask),
        }
    }
}
