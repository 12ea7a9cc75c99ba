//! Positions in a grid or in its drawing, its size, and a table with a value for each cell.

use std::cmp::Ordering;
use std::fmt;
use std::num::IntErrorKind;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::{Direction, Error};

/// A position in the grid, counted from 0 at the top left. Reads and prints as `X,Y`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column; grows to the east.
    pub x: u32,
    /// The row; grows to the south.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The next cell that way. A step off the top or the left gives a cell that no grid contains.
    #[must_use]
    pub fn step(self, direction: Direction) -> Self {
        const STEPS: &[(i32, i32); 4] = &[(0, -1), (1, 0), (0, 1), (-1, 0)];
        let (dx, dy) = STEPS[direction as usize];
        Self { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }

    /// The steps to another cell if there were no walls.
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

/// Reading order.
impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare =
            text.trim().trim_start_matches(['(', '[', '{']).trim_end_matches([')', ']', '}']);
        let (x, y) = bare.split_once(',').ok_or(Error::CellSyntax)?;
        match (x.trim().parse(), y.trim().parse()) {
            (Ok(x), Ok(y)) => Ok(Self::new(x, y)),
            _ => Err(Error::CellSyntax),
        }
    }
}

/// One end of a maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// Where the player starts.
    Entry,
    /// Where the player wins.
    Exit,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Entry => "entry",
            Self::Exit => "exit",
        })
    }
}

/// Where a character stands in a text. Prints as `line 3, column 9`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct TextPosition {
    /// From 1.
    pub line: usize,
    /// From 1.
    pub column: usize,
}

impl fmt::Display for TextPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// A width and a height in cells: neither is zero, and there are at most [`Size::MAX_CELLS`].
/// Reads and prints as `WxH`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The most cells that a maze may have.
    pub const MAX_CELLS: u32 = 25_000_000;

    /// Checks a size.
    ///
    /// # Errors
    /// If a side is zero or there are too many cells.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        match width.checked_mul(height) {
            Some(0) => Err(Error::ZeroSize),
            Some(..=Self::MAX_CELLS) => Ok(Self { width, height }),
            _ => Err(Error::TooLarge),
        }
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Width times height.
    pub fn area(self) -> u32 {
        self.width * self.height
    }

    /// Whether the cell lies inside.
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| self.row(y))
    }

    /// The cells of one row, from west to east.
    pub(crate) fn row(self, y: u32) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.width).map(move |x| Cell::new(x, y))
    }

    /// The bottom right cell.
    pub(crate) fn last(self) -> Cell {
        Cell::new(self.width - 1, self.height - 1)
    }

    /// The largest size that fits in both.
    pub(crate) fn within(self, other: Self) -> Self {
        Self { width: self.width.min(other.width), height: self.height.min(other.height) }
    }

    /// The cell's place in reading order.
    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }
}

/// 16x10: the largest maze whose map fits every Gopher client and an 80x24 terminal.
impl Default for Size {
    fn default() -> Self {
        Self { width: 16, height: 10 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(Error::SizeSyntax)?;
        Self::new(parse_side(width)?, parse_side(height)?)
    }
}

fn parse_side(digits: &str) -> Result<u32, Error> {
    digits.trim().parse::<u32>().map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow => Error::TooLarge,
        _ => Error::SizeSyntax,
    })
}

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

    /// The values of one row, from west to east.
    pub(crate) fn row(&self, y: u32) -> &[T] {
        &self.values[self.size.index(Cell::new(0, y))..][..self.size.width as usize]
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
