//! The styles of a text map, and what each must be able to do.

use super::classic::Classic;
use super::compact::Compact;
use super::map::Tiles;
use crate::keyword::keyword_enum;
use crate::maze::{Cell, Direction, Directions};

keyword_enum! {
    /// How a map is drawn, and how a page is set out around it.
    pub enum Style {
        /// `+---+` cells, two lines high, under four lines of moves and walls.
        #[default]
        Classic = "classic",
        /// One line a row, so that the default maze and its moves fit a 24-line client.
        Compact = "compact",
    }
}

/// The middle of a cell in the fog.
pub(super) const UNSEEN: u8 = b'.';
/// Stands for a post, and in the gaps at the sides, along an edge where the maze goes on.
pub(super) const CUT: u8 = b':';
/// The columns of a cell, in every style: three, and a post.
pub(crate) const CELL_COLUMNS: usize = 4;

/// Draws a map in one style, and reads it back.
pub(super) trait Pen {
    /// The lines that a row of cells takes. A map has one more, for its top edge.
    fn lines_a_row(&self) -> usize;

    /// Adds the map's lines to `text`.
    fn draw(&self, tiles: &Tiles, text: &mut Vec<u8>);

    /// The line and the column of the symbol that shows each wall of a cell, clockwise from north,
    /// given those of the cell's middle.
    fn wall_places(&self, line: usize, column: usize) -> [(usize, usize); 4];
}

impl Style {
    pub(super) fn pen(self) -> &'static dyn Pen {
        match self {
            Self::Classic => &Classic,
            Self::Compact => &Compact,
        }
    }

    /// The lines of a map of so many rows.
    pub(crate) fn map_lines(self, rows: u32) -> usize {
        self.pen().lines_a_row() * rows as usize + 1
    }
}

/// A map as a page has it, to be read cell by cell. Cells count from the map's own corner.
#[derive(Debug)]
pub(crate) struct DrawnMap<'a> {
    style: Style,
    lines: Vec<&'a [u8]>,
}

impl<'a> DrawnMap<'a> {
    pub(crate) fn new(style: Style, text: &'a str, rows: u32) -> Self {
        let lines = text.lines().take(style.map_lines(rows)).map(str::as_bytes).collect();
        Self { style, lines }
    }

    /// The first cell with this symbol in it.
    pub(crate) fn find(&self, symbol: char) -> Option<Cell> {
        for (line, text) in self.lines.iter().skip(1).enumerate() {
            if let Some(column) = memchr::memchr(symbol as u8, text) {
                let row = line / self.style.pen().lines_a_row();
                return Some(Cell::new((column / CELL_COLUMNS) as u32, row as u32));
            }
        }
        None
    }

    /// The walls of a cell, unless it is in the fog.
    pub(crate) fn walls(&self, cell: Cell) -> Option<Directions> {
        let pen = self.style.pen();
        let line = pen.lines_a_row() * cell.y as usize + 1;
        let column = CELL_COLUMNS * cell.x as usize + 2;
        if self.symbol((line, column)) == UNSEEN {
            return None;
        }
        let places = pen.wall_places(line, column);
        Some(Directions::matching(|side| match (side, self.symbol(places[side as usize])) {
            (Direction::East | Direction::West, symbol) => symbol == b'|',
            (_, symbol) => matches!(symbol, b'-' | b'_' | b'#'),
        }))
    }

    /// Lines have lost their trailing spaces.
    fn symbol(&self, (line, column): (usize, usize)) -> u8 {
        self.lines.get(line).and_then(|line| line.get(column)).copied().unwrap_or(b' ')
    }
}

/// One cell's columns, from the post on its left.
///
/// The pens look these up in tables. Walls are random, so a branch on them would be mispredicted
/// half the time, and drawing would be most of Warren's own work.
pub(super) type Glyph = [u8; CELL_COLUMNS];

/// Adds a blank line that is wide enough for so many cells, and lends it out to be drawn in.
pub(super) fn new_line(text: &mut Vec<u8>, cells: usize) -> &mut [u8] {
    let start = text.len();
    text.resize(start + CELL_COLUMNS * cells + 1, b' ');
    &mut text[start..]
}

/// The place of each cell in a line, which leaves out the last post.
pub(super) fn glyphs(line: &mut [u8]) -> &mut [Glyph] {
    line.as_chunks_mut().0
}

pub(super) fn end_line(text: &mut Vec<u8>) {
    while text.last() == Some(&b' ') {
        text.pop();
    }
    text.push(b'\n');
}
