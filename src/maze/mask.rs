//! Shapes: which cells are solid.

use std::ops::Range;

use super::{Cell, CellMap, Deviation, Directions, Error, Size, Tree, largest_piece};
use crate::Setting;

/// A shape to carve a maze in, read from rows of `#` or `X` (solid) and `.` (free), or from a
/// picture. In rows, the free cells must be one piece.
///
/// ```
/// let ring: warren::maze::Mask = "....\n.##.\n....".parse()?;
/// assert_eq!(ring.size().to_string(), "4x3");
/// # Ok::<(), warren::maze::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mask {
    solid: CellMap<bool>,
    /// A picture may shrink, and may be in pieces until it is fitted to a size.
    pub(crate) is_picture: bool,
}

impl Mask {
    /// The caller sees to it that the free cells are one piece before carving.
    pub(crate) fn from_fn(size: Size, is_solid: impl FnMut(Cell) -> bool) -> Self {
        Self { solid: CellMap::from_fn(size, is_solid), is_picture: false }
    }

    /// The width and the height as drawn.
    pub fn size(&self) -> Size {
        self.solid.size()
    }

    /// False outside the mask.
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.solid.get(cell) == Some(&false)
    }

    pub(super) fn has_solid_cells(&self) -> bool {
        self.solid.values().contains(&true)
    }

    pub(crate) fn free_cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.size().cells().filter(|&cell| !self.solid[cell])
    }

    /// The first and the last free cell in reading order.
    pub(crate) fn corners(&self) -> [Cell; 2] {
        [self.free_cells().next(), self.free_cells().next_back()]
            .map(|end| end.unwrap_or(self.size().last()))
    }

    /// The free cells that connect to this one.
    pub(super) fn piece_at(&self, cell: Cell) -> Tree {
        Tree::search(self.size(), cell, |cell, _| self.ways(cell))
    }

    /// The first free cell that does not connect to `from`.
    pub(crate) fn cut_off_from(&self, from: Cell) -> Option<Cell> {
        let piece = self.piece_at(from);
        self.free_cells().find(|&cell| !piece.reaches(cell))
    }

    /// The shape at a size, in one piece. Notes what had to be filled in.
    pub(super) fn fitted(&self, size: Size, notes: &mut Vec<Deviation>) -> Result<Self, Error> {
        if self.is_picture {
            return self.scaled(size).in_one_piece(notes);
        }
        // Shrinking could cut apart a shape that was drawn cell by cell.
        if size.within(self.size()) != self.size() {
            return Err(Error::MaskTooLarge { mask: self.size(), size });
        }
        Ok(self.scaled(size))
    }

    /// A new cell is solid if most of the old cells that it covers are.
    fn scaled(&self, size: Size) -> Self {
        Self::from_fn(size, |cell| {
            let columns = covered(cell.x, size.width(), self.size().width());
            let rows = covered(cell.y, size.height(), self.size().height());
            let mut solid = 0;
            for y in rows.clone() {
                solid += columns.clone().filter(|&x| self.solid[Cell::new(x, y)]).count();
            }
            solid * 2 > columns.len() * rows.len()
        })
    }

    fn in_one_piece(&self, notes: &mut Vec<Deviation>) -> Result<Self, Error> {
        let Some(largest) = largest_piece(self.size(), |cell| self.ways(cell)) else {
            let reason = "at that size, no two free cells of the picture touch";
            return Err(Error::conflict(Setting::Mask, Setting::Size, reason));
        };
        let piece = self.piece_at(largest.first);
        let mut lost = self.free_cells().filter(|&cell| !piece.reaches(cell));
        if let Some(first) = lost.next() {
            notes.push(Deviation::PiecesFilled { cells: lost.count() as u32 + 1, first });
        }
        Ok(Self::from_fn(self.size(), |cell| !piece.reaches(cell)))
    }

    /// The ways from a free cell to its free neighbours.
    pub(crate) fn ways(&self, cell: Cell) -> Directions {
        if self.is_free(cell) {
            Directions::matching(|way| self.is_free(cell.step(way)))
        } else {
            Directions::NONE
        }
    }
}

/// The old columns or rows that a new one covers: at least one.
fn covered(place: u32, new_length: u32, old_length: u32) -> Range<u32> {
    let [start, end] = [place, place + 1]
        .map(|edge| (u64::from(edge) * u64::from(old_length) / u64::from(new_length)) as u32);
    start..end.max(start + 1)
}
