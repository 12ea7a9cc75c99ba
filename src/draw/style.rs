//! The styles of a text map. Each is drawn here, and a whole map can be read back.

use std::array::from_fn;
use std::sync::LazyLock;

use super::{Mark, Window};
use crate::keyword::keyword_enum;
use crate::maze::Direction::{East, North, South, West};
use crate::maze::{Cell, Direction, Directions, Grid, Size, Wall};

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
const DOT: u8 = b'.';
/// Stands for a post, and in the gaps at the sides, along an edge where the maze goes on.
const CUT: u8 = b':';
const POST: u8 = b'+';
/// A solid cell is filled with it from side to side.
const SOLID: u8 = b'#';
/// The columns of a cell, in every style: three, and a post.
const CELL_COLUMNS: usize = 4;
/// Spare bytes after a map, so that adding a legend does not move it.
const LEGEND_ROOM: usize = 80;

impl Style {
    /// The lines that a row of cells takes. A map has one more, for its top edge.
    pub(super) fn lines_a_row(self) -> usize {
        match self {
            Self::Classic => 2,
            Self::Compact => 1,
        }
    }

    /// The lines of a map of so many rows.
    pub(crate) fn map_lines(self, rows: u32) -> usize {
        self.lines_a_row() * rows as usize + 1
    }

    /// The line and the column of the middle of a cell, which counts from the map's own corner.
    fn middle(self, cell: Cell) -> (usize, usize) {
        (self.lines_a_row() * cell.y as usize + 1, CELL_COLUMNS * cell.x as usize + 2)
    }
}

/// The columns of a map of this size, in every style: its cells, and one more for its left edge.
pub(crate) fn map_columns(size: Size) -> usize {
    CELL_COLUMNS * size.width() as usize + 1
}

/// The map of a whole grid, as a page has it.
#[derive(Debug)]
pub(crate) struct DrawnMap<'a> {
    style: Style,
    size: Size,
    lines: &'a [&'a str],
}

impl<'a> DrawnMap<'a> {
    /// `None` unless the lines have the frame of a map of this style and size.
    pub(crate) fn new(style: Style, lines: &'a [&'a str], size: Size) -> Option<Self> {
        let (top, rest) = lines.split_first()?;
        let columns = map_columns(size);
        let is_framed = |line: &&str| {
            line.len() == columns && line.starts_with(['|', '+']) && line.ends_with(['|', '+'])
        };
        let is_map = top.starts_with([' ', '+'])
            && lines.len() == style.map_lines(size.height())
            && rest.iter().all(is_framed);
        if is_map { Some(Self { style, size, lines }) } else { None }
    }

    /// What stands in the middle of each cell, in reading order.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (Cell, char)> {
        self.size.cells().map(|cell| (cell, char::from(self.symbol(self.style.middle(cell)))))
    }

    pub(crate) fn grid(&self) -> Grid {
        let mut grid = Grid::closed(self.size);
        for wall in Wall::all(self.size) {
            let (line, column) = self.style.middle(wall.cell);
            let stands = if wall.side == East {
                self.symbol((line, column + 2)) == b'|'
            } else {
                // A mark covers the middle of a compact floor, so that is read beside it.
                self.symbol((line + self.style.lines_a_row() - 1, column - 1)) != b' '
            };
            if !stands {
                grid.open(wall);
            }
        }
        grid
    }

    fn symbol(&self, (line, column): (usize, usize)) -> u8 {
        self.lines[line].as_bytes()[column]
    }
}

/// A map that is being drawn: first its walls, and then what stands in its cells. Until it is done
/// its lines are all as long, so that any place can be drawn in.
pub(super) struct TextMap<'a> {
    style: Style,
    grid: &'a Grid,
    window: &'a Window,
    text: Vec<u8>,
}

impl<'a> TextMap<'a> {
    /// Cells in the fog keep their walls and marks to themselves.
    pub(super) fn new(style: Style, grid: &'a Grid, window: &'a Window) -> Self {
        let mut map = Self { style, grid, window, text: Vec::new() };
        let bytes = map.line_bytes() * style.map_lines(window.size().height());
        map.text.reserve(bytes + LEGEND_ROOM);
        map.text.resize(bytes, b' ');
        map.draw_walls();
        if window.has_fog() {
            map.draw_fog();
        }
        for side in window.cut_edges(grid.size()) {
            match side {
                North | South => map.cut_top_or_bottom(side),
                East | West => map.cut_side(side),
            }
        }
        map
    }

    /// Puts a dot in each cell that is not solid.
    pub(super) fn add_dots(&mut self) {
        for cell in self.window.cells() {
            if !self.grid.is_solid(cell) {
                self.put(cell, DOT);
            }
        }
    }

    /// A mark covers any before it, and one that is not in view is left out.
    pub(super) fn mark(&mut self, cell: Cell, mark: Mark) {
        if self.window.shows(cell) {
            self.put(cell, mark.symbol() as u8);
        }
    }

    /// Each line ends in a line feed, and none has trailing spaces.
    pub(super) fn into_text(mut self) -> String {
        let (line_bytes, mut length) = (self.line_bytes(), 0);
        for start in (0..self.text.len()).step_by(line_bytes) {
            let kept = self.text[start..start + line_bytes].trim_ascii_end().len();
            if start != length {
                self.text.copy_within(start..start + kept, length);
            }
            self.text[length + kept] = b'\n';
            length += kept + 1;
        }
        self.text.truncate(length);
        // Nothing but ASCII is drawn.
        String::from_utf8(self.text).unwrap_or_default()
    }

    /// The cells, the last post, and room for a line feed.
    fn line_bytes(&self) -> usize {
        map_columns(self.window.size()) + 1
    }

    /// The index of the middle of a cell in the window.
    fn middle(&self, cell: Cell) -> usize {
        let (line, column) = self.style.middle(self.window.local(cell));
        line * self.line_bytes() + column
    }

    /// A solid cell loses its fill, so that the symbol can be read.
    fn put(&mut self, cell: Cell, symbol: u8) {
        let middle = self.middle(cell);
        if self.text[middle] == SOLID {
            let floor = if self.style == Style::Compact { b'_' } else { b' ' };
            self.text[middle - 1..=middle + 1].fill(floor);
        }
        self.text[middle] = symbol;
    }

    fn draw_walls(&mut self) {
        let kinds_of_line = match self.style {
            Style::Classic => &CLASSIC[..],
            Style::Compact => &COMPACT[..],
        };
        let line_bytes = self.line_bytes();
        let mut lines = self.text.chunks_exact_mut(line_bytes);
        for y in self.window.rows() {
            let row = self.window.row(self.grid, y);
            // Only the first row draws the line above it.
            let skipped = usize::from(y != self.window.rows().start);
            for (glyphs, line) in kinds_of_line[skipped..].iter().zip(&mut lines) {
                glyphs.draw(row, line);
            }
        }
    }

    /// Where the maze goes on above or below, the posts that hold no wall say so.
    fn cut_top_or_bottom(&mut self, side: Direction) {
        let (rows, line_bytes) = (self.window.rows(), self.line_bytes());
        let last_line = self.text.len() - line_bytes;
        let (y, line) = if side == North { (rows.start, 0) } else { (rows.end - 1, last_line) };
        let posts = self.text[line..][..line_bytes].chunks_mut(CELL_COLUMNS);
        let seen = self.window.seen_in_row(y);
        for (index, post) in posts.enumerate() {
            // In the fog, a post shows only beside a cell that is seen.
            if seen.is_empty()
                || seen[index.saturating_sub(1)..seen.len().min(index + 1)].contains(&true)
            {
                cut_unless_wall(&mut post[0]);
            }
        }
    }

    /// Where it goes on at a side, so do the gaps there, and in the classic style the posts.
    fn cut_side(&mut self, side: Direction) {
        let (columns, line_bytes) = (self.window.columns(), self.line_bytes());
        let x = if side == West { columns.start } else { columns.end - 1 };
        let middle = self.middle(Cell::new(x, self.window.rows().start));
        let mut gap = if side == West { middle - 2 } else { middle + 2 };
        for y in self.window.rows() {
            if !self.window.has_fog() || self.window.shows(Cell::new(x, y)) {
                cut_unless_wall(&mut self.text[gap]);
                if self.style == Style::Classic {
                    (self.text[gap - line_bytes], self.text[gap + line_bytes]) = (CUT, CUT);
                }
            }
            gap += self.style.lines_a_row() * line_bytes;
        }
    }

    /// A cell that is not seen has a dot. A classic post stands only where it touches one that is.
    fn draw_fog(&mut self) {
        let (window, line_bytes) = (self.window, self.line_bytes());
        let has_posts = self.style == Style::Classic;
        if has_posts {
            for symbol in &mut self.text {
                *symbol = if *symbol == POST { b' ' } else { *symbol };
            }
        }
        for y in window.rows() {
            for (x, &is_seen) in window.columns().zip(window.seen_in_row(y)) {
                let cell = Cell::new(x, y);
                if !is_seen {
                    self.put(cell, DOT);
                } else if has_posts {
                    let middle = self.middle(cell);
                    for boundary in [middle - line_bytes, middle + line_bytes] {
                        (self.text[boundary - 2], self.text[boundary + 2]) = (POST, POST);
                    }
                }
            }
        }
    }
}

fn cut_unless_wall(symbol: &mut u8) {
    *symbol = if *symbol == b'|' { b'|' } else { CUT };
}

/// One cell's columns on one line, from the post on its left.
type Glyph = [u8; CELL_COLUMNS];

/// The glyphs of one kind of line, by the passages of the cell on the left and of the cell itself.
///
/// Walls are random, so a branch on them would be mispredicted half the time, and drawing would be
/// most of Warren's own work.
struct Glyphs([[Glyph; 16]; 16]);

impl Glyphs {
    fn new(glyph: fn(Directions, Directions) -> &'static Glyph) -> Self {
        let passages = |bits| Directions::from_bits(bits as u8);
        Self(from_fn(|left| from_fn(|own| *glyph(passages(left), passages(own)))))
    }

    fn get(&self, left: Directions, own: Directions) -> Glyph {
        // The bits are below 16 already. Saying so spares each cell two checks of the bounds.
        self.0[usize::from(left.bits() % 16)][usize::from(own.bits() % 16)]
    }

    fn draw(&self, row: &[Directions], line: &mut [u8]) {
        let (glyphs, end) = line.as_chunks_mut();
        let mut left = Directions::ALL;
        for (&own, glyph) in row.iter().zip(glyphs) {
            *glyph = self.get(left, own);
            left = own;
        }
        // The last post is that of a cell beyond the row, with no wall but the one that they share.
        let beyond =
            if left.contains(East) { Directions::ALL } else { Directions::ALL.without(West) };
        end[0] = self.get(left, beyond)[0];
    }
}

/// The lines of a row in the `+---+` map: the one above it, its own, and the one below.
static CLASSIC: LazyLock<[Glyphs; 3]> = LazyLock::new(|| {
    [
        Glyphs::new(|_, own| if own.contains(North) { b"+   " } else { b"+---" }),
        Glyphs::new(|_, own| match own.contains(West) {
            _ if own.is_empty() => b"|###",
            true => b"    ",
            false => b"|   ",
        }),
        Glyphs::new(|_, own| if own.contains(South) { b"+   " } else { b"+---" }),
    ]
});

/// The same for the map with one line a row, where an underscore is a cell's south wall.
static COMPACT: LazyLock<[Glyphs; 2]> = LazyLock::new(|| {
    [
        Glyphs::new(|left, own| floor(left, own, North)),
        Glyphs::new(|left, own| match (own.contains(West), own.contains(South)) {
            _ if own.is_empty() => b"|###",
            (true, _) => floor(left, own, South),
            (false, true) => b"|   ",
            (false, false) => b"|___",
        }),
    ]
});

/// A wall on this side runs on through a post that holds no other.
fn floor(left: Directions, own: Directions, side: Direction) -> &'static Glyph {
    match (left.contains(side), own.contains(side)) {
        (_, true) => b"    ",
        (true, false) => b" ___",
        (false, false) => b"____",
    }
}
