//! What a drawing of any kind shows: its walls, the gaps in the outer one, and what stands in its cells.

use std::ops::Range;

use super::census::Census;
use super::letters::{Alphabet, Meaning};
use super::text::{Letter, Symbols};
use crate::import::ReadError;
use crate::maze::{Cell, Direction, Error, Grid, Size, TextPosition, Wall};

/// What a solid cell is filled with.
const FILLS: &str = "#█";

pub(super) const PARTLY_DRAWN_WALL: &str =
    "this wall is only partly drawn: draw all of it, or none";

pub(super) const SECOND_MAZE: &str =
    "a second maze seems to begin here: put each maze in its own file";

pub(super) fn is_bar(symbol: char) -> bool {
    symbol == '|'
}

/// A cell that is drawn filled in. It is kept small, since most of the largest maze may be.
#[derive(Debug)]
struct Fill {
    cell: Cell,
    line: u32,
    column: u32,
}

#[derive(Debug)]
pub(super) struct Sketch {
    pub(super) grid: Grid,
    pub(super) alphabet: Alphabet,
    pub(super) census: Census,
    /// The spaces in the outer wall, each with the cell that it leads into.
    pub(super) gaps: Vec<Letter>,
    filled: Vec<Fill>,
    /// How many cells of a grid of blocks are free.
    pub(super) floor: u32,
    pub(super) has_a_cell_a_block: bool,
    /// Where blocks with an outer wall stopped looking like walls between cells.
    pub(super) off_grid: Option<TextPosition>,
    /// The end of a reading's line, which names the lines above and below the drawing.
    pub(super) left_out: String,
}

impl Sketch {
    /// A sketch with every wall standing.
    pub(super) fn new(width: usize, height: usize, alphabet: Alphabet) -> Result<Self, Error> {
        let (Ok(width), Ok(height)) = (u32::try_from(width), u32::try_from(height)) else {
            return Err(Error::TooLarge);
        };
        Ok(Self {
            grid: Grid::closed(Size::new(width, height)?),
            alphabet,
            census: Census::default(),
            gaps: Vec::new(),
            filled: Vec::new(),
            floor: 0,
            has_a_cell_a_block: false,
            off_grid: None,
            left_out: String::new(),
        })
    }

    /// Records that a wall is not drawn: a passage, or at the border a gap.
    pub(super) fn open(&mut self, wall: Wall, at: TextPosition) {
        if self.is_outer(wall) {
            // Where each block is a cell, a gap is a cell too.
            let gap = if self.has_a_cell_a_block { None } else { Some(wall.side) };
            self.gaps.push(Letter { symbol: ' ', cell: wall.cell, at, gap });
        } else {
            self.grid.open(wall);
        }
    }

    /// Records a cell if it is drawn filled in, and tells whether it is.
    pub(super) fn read_fill(&mut self, cell: Cell, row: &Symbols, inside: Range<usize>) -> bool {
        let is_filled = row.count(inside.clone(), FILLS) == inside.len();
        if is_filled {
            let TextPosition { line, column } = row.position(inside.start);
            self.filled.push(Fill { cell, line: line as u32, column: column as u32 });
        }
        is_filled
    }

    pub(super) fn is_in_a_gap(&self, letter: &Letter) -> bool {
        letter.gap.is_some()
            || (self.has_a_cell_a_block && self.gaps.iter().any(|gap| gap.at == letter.at))
    }

    /// The first `0` of a grid whose wall is only guessed to be `1`.
    pub(super) fn rival_wall(&self) -> Option<Letter> {
        let is_taken = self.alphabet.marks.wall.is_empty() && self.alphabet.is_wall('1');
        self.census.first('0').filter(|_| is_taken)
    }

    /// Refuses a filled cell that is not walled in.
    pub(super) fn check_fills(&self) -> Result<(), ReadError> {
        let Some(fill) = self.filled.iter().find(|fill| !self.grid.is_solid(fill.cell)) else {
            return Ok(());
        };
        let at = TextPosition { line: fill.line as usize, column: fill.column as usize };
        Err(ReadError::misdrawn(
            at,
            "a passage leads into this filled cell: wall it in, or clear it",
        ))
    }

    /// Reads the characters of a cell: a fill, or else what stands on its floor.
    pub(super) fn read_cell(
        &mut self,
        cell: Cell,
        row: &Symbols,
        inside: Range<usize>,
    ) -> Result<(), ReadError> {
        if !self.read_fill(cell, row, inside.clone()) {
            for column in inside {
                self.read_floor(cell, row, column)?;
            }
        }
        Ok(())
    }

    /// Reads a character that stands in a cell.
    pub(super) fn read_floor(
        &mut self,
        cell: Cell,
        symbols: &Symbols,
        column: usize,
    ) -> Result<(), ReadError> {
        let symbol = symbols.at(column);
        if is_bar(symbol) {
            let fault = "this `|` is inside a cell: line it up with the walls, or remove it";
            return Err(symbols.misdrawn(column, fault));
        }
        self.census.add(symbols.letter(column, cell), self.alphabet.meaning(symbol))
    }

    /// Reads a character that stands where a wall is not drawn. In a gap, it marks the cell inside.
    pub(super) fn read_opening(
        &mut self,
        wall: Wall,
        symbols: &Symbols,
        column: usize,
    ) -> Result<(), ReadError> {
        let gap = if self.is_outer(wall) { Some(wall.side) } else { None };
        match self.alphabet.meaning(symbols.at(column)) {
            Meaning::Wall => {
                Err(symbols.unexpected(column, "a wall like the others, or a space for none"))
            }
            Meaning::Letter if gap.is_none() => {
                let fault = "this mark is between two cells: move it into one of them";
                Err(symbols.misdrawn(column, fault))
            }
            meaning => {
                self.census.add(Letter { gap, ..symbols.letter(column, wall.cell) }, meaning)
            }
        }
    }

    fn is_outer(&self, wall: Wall) -> bool {
        !self.grid.size().contains(wall.beyond())
    }
}

/// The wall on the west of column `x`, named from a cell inside the grid. `x` may be the width.
pub(super) fn wall_before(x: usize, y: u32) -> Wall {
    match x.checked_sub(1) {
        Some(west) => Wall::new(Cell::new(west as u32, y), Direction::East),
        None => Wall::new(Cell::new(0, y), Direction::West),
    }
}
