//! A drawing of blocks as solid and free tiles.

use super::sketch;
use super::text::Drawing;
use crate::maze::{Cell, Error, ReadError, Size, TextPosition};

/// The largest maze has four tiles a cell, and one more wall each way.
const MOST_TILES: usize = 5 * Size::MAX_CELLS as usize;

/// A tile is one character of the drawing. It is named by a [`Cell`], from the frame's corner.
#[derive(Debug)]
pub(super) struct Mosaic<'a> {
    drawing: &'a Drawing<'a>,
    /// The columns from one tile to the next: 2 where a space follows each, as in `# # #`.
    spacing: usize,
    pub(super) width: u32,
    pub(super) height: u32,
    is_free: Vec<bool>,
}

impl<'a> Mosaic<'a> {
    pub(super) fn of(drawing: &'a Drawing<'a>, solid: char) -> Result<Self, Error> {
        let columns = drawing.sides.left..=drawing.sides.right;
        if (drawing.sides.width() + 1).saturating_mul(drawing.lines.len()) > MOST_TILES {
            return Err(Error::TooLarge);
        }
        let is_spaced = drawing.lines.iter().all(|line| {
            let row = line.symbols();
            columns.clone().skip(1).step_by(2).all(|column| row.at(column) == ' ')
        });
        let spacing = if is_spaced { 2 } else { 1 };
        let mut is_free = Vec::new();
        for line in drawing.lines {
            let row = line.symbols();
            is_free.extend(columns.clone().step_by(spacing).map(|column| row.at(column) != solid));
        }
        let width = (drawing.sides.width() / spacing + 1) as u32;
        Ok(Self { drawing, spacing, width, height: drawing.lines.len() as u32, is_free })
    }

    /// The size of a maze with a cell for each tile.
    pub(super) fn size(&self) -> Result<Size, Error> {
        sketch::size(self.width as usize, self.height as usize)
    }

    /// False outside the drawing.
    pub(super) fn is_free(&self, Cell { x, y }: Cell) -> bool {
        x < self.width && y < self.height && self.is_free[(y * self.width + x) as usize]
    }

    pub(super) fn at_column(&self, column: usize, y: u32) -> Cell {
        Cell::new(((column - self.drawing.sides.left) / self.spacing) as u32, y)
    }

    pub(super) fn position(&self, tile: Cell) -> TextPosition {
        let column = self.drawing.sides.left + tile.x as usize * self.spacing;
        TextPosition { line: self.drawing.lines[tile.y as usize].number, column: column + 1 }
    }

    /// Refuses a drawing whose first or last line is a row of cells, as when it is cut short.
    pub(super) fn check_outer_walls(&self) -> Result<(), ReadError> {
        for y in [0, self.height - 1] {
            let free = (0..self.width).filter(|&x| self.is_free(Cell::new(x, y))).count();
            if free * 2 > self.width as usize {
                let doubt = "the outer wall is missing here: draw a line of blocks";
                return Err(ReadError::Ambiguous { at: self.position(Cell::new(0, y)), doubt });
            }
        }
        Ok(())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)))
    }
}
