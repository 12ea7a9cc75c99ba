//! The styles of a text map. Each is drawn here, and read back.

use super::map::{Tile, Tiles};
use crate::keyword::keyword_enum;
use crate::maze::Direction::{East, North, South, West};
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

/// The middle of a cell in the fog, or where cells are counted, of an empty one. No map has both.
pub(super) const DOT: u8 = b'.';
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
    has_fog: bool,
}

impl<'a> DrawnMap<'a> {
    pub(crate) fn new(style: Style, text: &'a str, rows: u32, has_fog: bool) -> Self {
        let lines = text.lines().take(style.map_lines(rows)).map(str::as_bytes).collect();
        Self { style, lines, has_fog }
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
        if self.has_fog && self.symbol((line, column)) == DOT {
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
fn new_line(text: &mut Vec<u8>, cells: usize) -> &mut [u8] {
    let start = text.len();
    text.resize(start + CELL_COLUMNS * cells + 1, b' ');
    &mut text[start..]
}

/// The place of each cell in a line, which leaves out the last post.
pub(super) fn glyphs(line: &mut [u8]) -> &mut [Glyph] {
    line.as_chunks_mut().0
}

fn end_line(text: &mut Vec<u8>) {
    while text.last() == Some(&b' ') {
        text.pop();
    }
    text.push(b'\n');
}

const POST: u8 = b'+';
/// Between two rows, by whether there is a wall.
const BOUNDARIES: [Glyph; 2] = [*b"+   ", *b"+---"];
/// Within a row, by whether there is a wall on the left.
const CELLS: [Glyph; 2] = [*b"    ", *b"|   "];

/// The `+---+` map: four columns and two lines a cell.
struct Classic;

impl Pen for Classic {
    fn lines_a_row(&self) -> usize {
        2
    }

    fn draw(&self, tiles: &Tiles, text: &mut Vec<u8>) {
        draw_boundary(tiles, 0, North, text);
        for y in 0..tiles.height() {
            draw_classic_row(tiles, tiles.row(y), text);
            draw_boundary(tiles, y, South, text);
        }
    }

    fn wall_places(&self, line: usize, column: usize) -> [(usize, usize); 4] {
        [(line - 1, column), (line, column + 2), (line + 1, column), (line, column - 2)]
    }
}

/// The line on the north or the south side of a row.
fn draw_boundary(tiles: &Tiles, y: usize, side: Direction, text: &mut Vec<u8>) {
    let row = tiles.row(y);
    let line = new_line(text, row.len());
    for (tile, glyph) in row.iter().zip(glyphs(line)) {
        *glyph = BOUNDARIES[usize::from(tile.has_wall(side))];
    }
    let last = line.len() - 1;
    line[last] = POST;

    let is_edge = side == North || y + 1 == tiles.height();
    if tiles.has_fog {
        hide_posts(row, if is_edge { row } else { tiles.row(y + 1) }, line);
    }
    if is_edge && tiles.cut.contains(side) {
        for column in (0..line.len()).step_by(CELL_COLUMNS) {
            cut_post(&mut line[column]);
        }
    }
    for (end, column) in [(West, 0), (East, last)] {
        if tiles.cut.contains(end) {
            cut_post(&mut line[column]);
        }
    }
    end_line(text);
}

/// Takes out the posts that no cell which is shown touches.
fn hide_posts(above: &[Tile], below: &[Tile], line: &mut [u8]) {
    let is_shown = |x: usize| x < above.len() && (above[x].is_shown() || below[x].is_shown());
    for x in 0..=above.len() {
        if !is_shown(x) && (x == 0 || !is_shown(x - 1)) {
            line[CELL_COLUMNS * x] = b' ';
        }
    }
}

fn cut_post(symbol: &mut u8) {
    if *symbol == POST {
        *symbol = CUT;
    }
}

fn draw_classic_row(tiles: &Tiles, row: &[Tile], text: &mut Vec<u8>) {
    let line = new_line(text, row.len());
    for (tile, glyph) in row.iter().zip(glyphs(line)) {
        *glyph = CELLS[usize::from(tile.has_wall(West))];
        tile.fill(glyph);
    }
    tiles.close_row(row, line);
    end_line(text);
}

/// By whether a cell has a wall on its left, a floor on its left, and a floor of its own. A floor
/// runs on through a post that holds no wall.
const GLYPHS: [[[Glyph; 2]; 2]; 2] =
    [[[*b"    ", *b" ___"], [*b"    ", *b"____"]], [[*b"|   ", *b"|___"], [*b"|   ", *b"|___"]]];

/// The map with one line a row: an underscore is a cell's south wall, and a bar its east wall.
struct Compact;

impl Pen for Compact {
    fn lines_a_row(&self) -> usize {
        1
    }

    fn draw(&self, tiles: &Tiles, text: &mut Vec<u8>) {
        draw_top_edge(tiles, text);
        for y in 0..tiles.height() {
            let line = new_line(text, tiles.row(y).len());
            draw_compact_row(tiles.row(y), line);
            if y + 1 == tiles.height() && tiles.cut.contains(South) {
                mark_cut_posts(tiles.row(y), line);
            }
            tiles.close_row(tiles.row(y), line);
            end_line(text);
        }
    }

    /// A mark covers the middle of a floor, so the floor is read beside it.
    fn wall_places(&self, line: usize, column: usize) -> [(usize, usize); 4] {
        [(line - 1, column - 1), (line, column + 2), (line, column - 1), (line, column - 2)]
    }
}

fn draw_top_edge(tiles: &Tiles, text: &mut Vec<u8>) {
    let row = tiles.row(0);
    let line = new_line(text, row.len());
    let mut left_has_wall = false;
    for (tile, glyph) in row.iter().zip(glyphs(line)) {
        let has_wall = tile.has_wall(North);
        *glyph = GLYPHS[0][usize::from(left_has_wall)][usize::from(has_wall)];
        left_has_wall = has_wall;
    }
    if tiles.cut.contains(North) {
        mark_cut_posts(row, line);
    }
    end_line(text);
}

fn draw_compact_row(row: &[Tile], line: &mut [u8]) {
    let mut left_has_floor = false;
    for (tile, glyph) in row.iter().zip(glyphs(line)) {
        let (has_wall, has_floor) = (tile.has_wall(West), tile.has_wall(South));
        *glyph = GLYPHS[usize::from(has_wall)][usize::from(left_has_floor)][usize::from(has_floor)];
        tile.fill(glyph);
        left_has_floor = has_floor;
    }
}

/// There is no line to spare for a cut edge, so the posts that hold no wall show it.
fn mark_cut_posts(row: &[Tile], line: &mut [u8]) {
    for (x, tile) in row.iter().enumerate() {
        for column in [CELL_COLUMNS * x, CELL_COLUMNS * (x + 1)] {
            if tile.is_shown() && line[column] != b'|' {
                line[column] = CUT;
            }
        }
    }
}
