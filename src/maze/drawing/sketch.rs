//! What a drawing shows, whatever its kind: passages, marks, and gaps in the outer wall.

use std::ops::Range;

use super::text::Symbols;
use crate::maze::{Cell, Direction, Error, Grid, ReadError, Size, TextPosition, Wall};

/// What people and programs put on the floor, or draw a path with. None of it changes the maze.
const FLOOR: &str = " .,:*+~^v<>oOx#·•∙°×←↑→↓░⬜";
/// What a solid cell is filled with.
const FILLS: &str = "#█";

pub(super) const MARK_BETWEEN_CELLS: &str =
    "this mark is between two cells: move it into one of them";
pub(super) const PARTLY_DRAWN_WALL: &str =
    "this wall is only partly drawn: draw all of it, or none";

/// What a letter says of its cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Start,
    /// Stands for the start only if nothing else does, since a page's map shows both.
    Player,
    Finish,
}

impl Sign {
    pub(super) fn of(symbol: char) -> Option<Self> {
        match symbol {
            's' | 'S' => Some(Self::Start),
            '@' => Some(Self::Player),
            't' | 'T' | 'e' | 'E' | 'g' | 'G' => Some(Self::Finish),
            _ => None,
        }
    }
}

pub(super) fn is_floor(symbol: char) -> bool {
    FLOOR.contains(symbol)
}

/// Whether it may stand in a cell or a gap.
pub(super) fn is_mark(symbol: char) -> bool {
    is_floor(symbol) || Sign::of(symbol).is_some()
}

/// A cell that could be an end, and where the drawing says so.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub(super) cell: Cell,
    pub(super) at: TextPosition,
}

#[derive(Debug)]
pub(super) struct Sketch {
    pub(super) grid: Grid,
    pub(super) signs: Vec<(Sign, Candidate)>,
    pub(super) gaps: Vec<Candidate>,
    /// The cells that are drawn filled in.
    pub(super) filled: Vec<Candidate>,
    /// Where blocks stopped looking like walls between cells, if each character became a cell.
    pub(super) off_grid: Option<TextPosition>,
}

impl Sketch {
    /// A sketch with every wall standing.
    pub(super) fn new(width: usize, height: usize) -> Result<Self, Error> {
        let grid = Grid::closed(size(width, height)?);
        Ok(Self { grid, signs: Vec::new(), gaps: Vec::new(), filled: Vec::new(), off_grid: None })
    }

    /// Records that a wall is not drawn: a passage, or at the border a gap.
    pub(super) fn open(&mut self, wall: Wall, at: TextPosition) {
        if self.is_outer(wall) {
            self.gaps.push(Candidate { cell: wall.cell, at });
        } else {
            self.grid.open(wall);
        }
    }

    /// Records a cell if it is drawn filled in, and tells whether it is.
    pub(super) fn read_fill(&mut self, cell: Cell, row: &Symbols, inside: Range<usize>) -> bool {
        let is_filled = row.count(inside.clone(), FILLS) == inside.len();
        if is_filled {
            self.filled.push(Candidate { cell, at: row.position(inside.start) });
        }
        is_filled
    }

    /// Reads a character that stands in a cell.
    pub(super) fn read_floor(
        &mut self,
        cell: Cell,
        symbols: &Symbols,
        column: usize,
    ) -> Result<(), ReadError> {
        let symbol = symbols.at(column);
        if let Some(sign) = Sign::of(symbol) {
            self.signs.push((sign, Candidate { cell, at: symbols.position(column) }));
        } else if symbol == '|' {
            let doubt = "this `|` is inside a cell: line it up with the walls, or remove it";
            return Err(symbols.ambiguous(column, doubt));
        } else if !is_floor(symbol) {
            return Err(
                symbols.unexpected(column, "a space, `S` for the entry or `E` for the exit")
            );
        }
        Ok(())
    }

    /// Reads a character that stands where a wall is not drawn. In a gap, it marks the cell inside.
    pub(super) fn read_opening(
        &mut self,
        wall: Wall,
        symbols: &Symbols,
        column: usize,
    ) -> Result<(), ReadError> {
        let symbol = symbols.at(column);
        if !is_mark(symbol) {
            return Err(symbols.unexpected(column, "a wall like the others, or a space for none"));
        }
        if Sign::of(symbol).is_some() && !self.is_outer(wall) {
            return Err(symbols.ambiguous(column, MARK_BETWEEN_CELLS));
        }
        self.read_floor(wall.cell, symbols, column)
    }

    fn is_outer(&self, wall: Wall) -> bool {
        !self.grid.size().contains(wall.beyond())
    }
}

pub(super) fn size(width: usize, height: usize) -> Result<Size, Error> {
    match (u32::try_from(width), u32::try_from(height)) {
        (Ok(width), Ok(height)) => Size::new(width, height),
        _ => Err(Error::TooLarge),
    }
}

/// The wall on the west of column `x`, named from a cell inside the grid. `x` may be the width.
pub(super) fn wall_before(x: usize, y: u32) -> Wall {
    match x.checked_sub(1) {
        Some(west) => Wall::new(Cell::new(west as u32, y), Direction::East),
        None => Wall::new(Cell::new(0, y), Direction::West),
    }
}
