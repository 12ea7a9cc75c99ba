//! A maze, or a window on it, as lines of text.

use std::marker::PhantomData;
use std::ops::Range;

use super::style::{CELL_COLUMNS, CUT, DOT, Glyph};
use super::trail::Seen;
use super::{Mark, Scene, Style};
use crate::maze::{Cell, Direction, Directions, Grid, Maze, Route, Size};
use crate::puzzle::Board;

/// Spare bytes after a map, so that adding a legend does not move it.
const LEGEND_ROOM: usize = 80;

/// The whole maze, with its ends marked, or else the given route.
///
/// ```
/// let maze = warren::maze::Maze::from_hex("D3\nD6\n\n0,0\n0,1\n")?;
/// let lines = ["+---+---+", "| s   v |", "+---+   +", "| t   < |", "+---+---+\n"];
/// assert_eq!(warren::draw::text(&maze, Some(&maze.solve())), lines.join("\n"));
/// # Ok::<(), warren::maze::Error>(())
/// ```
pub fn text(maze: &Maze, route: Option<&Route>) -> String {
    text_in(Style::Classic, &Board::of(maze), route)
}

/// As [`text`], in any style, and with the pieces where they begin.
///
/// ```
/// use warren::draw::{Style, text_in};
///
/// let maze = warren::maze::Maze::from_hex("D3\nD6\n\n0,0\n0,1\n")?;
/// let lines = [" _______", "|_s_    |", "|_t_____|\n"];
/// assert_eq!(text_in(Style::Compact, &warren::puzzle::Board::of(&maze), None), lines.join("\n"));
/// # Ok::<(), warren::maze::Error>(())
/// ```
pub fn text_in(style: Style, board: &Board<'_>, route: Option<&Route>) -> String {
    Scene::before_play(board, route).to_text(style)
}

/// A grid, or part of one, with marks of the caller's own: for what is no [`Scene`] of a game, such
/// as a carving. Add marks with [`Extend`]: a later one covers an earlier, and those outside the
/// part shown are ignored.
#[derive(Debug, Clone)]
pub struct Map<'a> {
    tiles: Tiles,
    style: Style,
    /// The tiles are a copy, but the lifetime is part of the released type.
    grid: PhantomData<&'a Grid>,
}

impl<'a> Map<'a> {
    /// All of a grid.
    pub fn whole(grid: &'a Grid) -> Self {
        Self::new(grid, Window::whole(grid.size()))
    }

    /// At most `most` cells around `centre`. Edges where the grid goes on are drawn with `:`.
    pub fn around(grid: &'a Grid, centre: Cell, most: Size) -> Self {
        Self::new(grid, Window::around(grid.size(), centre, most))
    }

    fn new(grid: &'a Grid, window: Window) -> Self {
        Self { tiles: Tiles::new(grid, window, None), style: Style::Classic, grid: PhantomData }
    }

    /// Draws it in this style, where the default is classic.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Whether the cell is in the part that is drawn.
    pub fn shows(&self, cell: Cell) -> bool {
        self.tiles.window.contains(cell)
    }

    /// The drawing. Each line ends in a line feed, and none has trailing spaces.
    pub fn to_text(&self) -> String {
        self.tiles.to_text(self.style)
    }

    /// The drawing, with each column's X above it and each row's Y at its left.
    pub fn to_text_with_rulers(&self) -> String {
        let window = self.tiles.window;
        let margin = window.rows().end.to_string().len() + 1;
        // A cell has room for three digits.
        let numbers: Vec<String> = window.columns().map(|x| format!("{:^3}", x % 1000)).collect();
        let mut lines = vec![format!("{:margin$} {}", "", numbers.join(" ").trim_end())];
        let mut rows = window.rows();
        for (index, line) in self.to_text().lines().enumerate() {
            // The first line is the top edge, and each row's cells are on the first of its own.
            let has_cells = index > 0 && (index - 1) % self.style.pen().lines_a_row() == 0;
            let y = if has_cells { rows.next() } else { None };
            let label = y.map(|y| format!("{y} ")).unwrap_or_default();
            lines.push(format!("{label:>margin$}{line}"));
        }
        lines.join("\n") + "\n"
    }
}

impl Extend<(Cell, Mark)> for Map<'_> {
    fn extend<I: IntoIterator<Item = (Cell, Mark)>>(&mut self, marks: I) {
        for (cell, mark) in marks {
            self.tiles.mark(cell, mark);
        }
    }
}

/// The middle of a solid cell, which is filled from side to side.
const SOLID: u8 = b'#';

/// What a cell lends to the drawing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tile {
    /// In the fog, those that are seen from the cells beside it. So neighbours always agree.
    walls: Directions,
    /// The symbol in its middle, or a space.
    middle: u8,
    is_shown: bool,
}

impl Tile {
    fn of(passages: Directions) -> Self {
        let middle = if passages.is_empty() { SOLID } else { b' ' };
        Self { walls: passages.others(), middle, is_shown: true }
    }

    pub(super) fn is_shown(self) -> bool {
        self.is_shown
    }

    pub(super) fn has_wall(self, side: Direction) -> bool {
        self.walls.contains(side)
    }

    /// Draws its mark, or that it is solid, over its glyph.
    pub(super) fn fill(self, glyph: &mut Glyph) {
        if self.middle == b' ' {
            return;
        }
        glyph[2] = self.middle;
        if self.middle == SOLID {
            glyph[1..].fill(SOLID);
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Tiles {
    pub(super) window: Window,
    /// The edges of the window beyond which the maze goes on.
    pub(super) cut: Directions,
    pub(super) has_fog: bool,
    /// In reading order.
    cells: Vec<Tile>,
}

impl Tiles {
    /// With `seen`, other cells keep their walls and marks to themselves.
    pub(super) fn new(grid: &Grid, window: Window, seen: Option<&Seen>) -> Self {
        let (columns, rows) = (window.columns(), window.rows());
        let mut tiles = Vec::with_capacity(columns.len() * rows.len());
        for y in rows.clone() {
            let row = &grid.row(y)[columns.start as usize..columns.end as usize];
            tiles.extend(row.iter().copied().map(Tile::of));
        }
        if let Some(seen) = seen {
            for (tile, cell) in tiles.iter_mut().zip(window.cells()) {
                if !seen.contains(cell) {
                    let is_seen = |side| tile.has_wall(side) && seen.contains(cell.step(side));
                    *tile =
                        Tile { walls: Directions::matching(is_seen), middle: DOT, is_shown: false };
                }
            }
        }
        let cut = Directions::matching(|side| match side {
            Direction::North => rows.start > 0,
            Direction::East => columns.end < grid.size().width(),
            Direction::South => rows.end < grid.size().height(),
            Direction::West => columns.start > 0,
        });
        Self { window, cut, has_fog: seen.is_some(), cells: tiles }
    }

    pub(super) fn add_dots(&mut self) {
        for tile in self.cells.iter_mut().filter(|tile| tile.middle == b' ') {
            tile.middle = DOT;
        }
    }

    pub(super) fn mark(&mut self, cell: Cell, mark: Mark) {
        if self.window.contains(cell) {
            let tile = &mut self.cells[self.window.size().index(self.window.local(cell))];
            if tile.is_shown() {
                tile.middle = mark.symbol() as u8;
            }
        }
    }

    pub(super) fn to_text(&self, style: Style) -> String {
        let size = self.window.size();
        let line_bytes = CELL_COLUMNS * size.width() as usize + 2;
        let lines = style.map_lines(size.height());
        let mut text = Vec::with_capacity(line_bytes * lines + LEGEND_ROOM);
        style.pen().draw(self, &mut text);
        // The pens write nothing but ASCII.
        String::from_utf8(text).unwrap_or_default()
    }

    pub(super) fn height(&self) -> usize {
        self.window.size().height() as usize
    }

    pub(super) fn row(&self, y: usize) -> &[Tile] {
        let width = self.window.size().width() as usize;
        &self.cells[y * width..(y + 1) * width]
    }

    /// Draws the east wall of a row, and marks its ends where a passage leaves the window.
    pub(super) fn close_row(&self, row: &[Tile], line: &mut [u8]) {
        if row[row.len() - 1].has_wall(Direction::East) {
            line[line.len() - 1] = b'|';
        }
        let sides = [(Direction::West, 0, 0), (Direction::East, row.len() - 1, line.len() - 1)];
        for (side, x, column) in sides {
            if self.cut.contains(side) && row[x].is_shown() && !row[x].has_wall(side) {
                line[column] = CUT;
            }
        }
    }
}

/// A rectangle of cells that lies inside its grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Window {
    corner: Cell,
    size: Size,
}

impl Window {
    pub(crate) fn whole(grid: Size) -> Self {
        Self { corner: Cell::new(0, 0), size: grid }
    }

    /// At most `most` cells, with `centre` as near their middle as the grid's edges allow.
    pub(crate) fn around(grid: Size, centre: Cell, most: Size) -> Self {
        let size = grid.within(most);
        let start = |at: u32, length, limit| at.saturating_sub(length / 2).min(limit - length);
        let x = start(centre.x, size.width(), grid.width());
        Self { corner: Cell::new(x, start(centre.y, size.height(), grid.height())), size }
    }

    pub(crate) fn size(self) -> Size {
        self.size
    }

    pub(crate) fn columns(self) -> Range<u32> {
        self.corner.x..self.corner.x + self.size.width()
    }

    pub(crate) fn rows(self) -> Range<u32> {
        self.corner.y..self.corner.y + self.size.height()
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Cell::new(x, y)))
    }

    /// A cell of the grid counted from the window's corner; outside `size` if it is not shown.
    pub(crate) fn local(self, cell: Cell) -> Cell {
        Cell::new(cell.x.wrapping_sub(self.corner.x), cell.y.wrapping_sub(self.corner.y))
    }

    /// The opposite of [`local`](Self::local).
    pub(crate) fn global(self, cell: Cell) -> Cell {
        Cell::new(cell.x + self.corner.x, cell.y + self.corner.y)
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.size.contains(self.local(cell))
    }
}
