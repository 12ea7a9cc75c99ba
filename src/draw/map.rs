//! A maze, or a window on it, as lines of text.

use std::marker::PhantomData;

use super::fog::Seen;
use super::style::CELL_COLUMNS;
use super::tiles::Tiles;
use super::{Mark, Style, Window};
use crate::maze::{Cell, Grid, Maze, Route, Size};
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
    let mut map = Map::whole(board.grid).with_style(style);
    match route {
        Some(route) => map.extend(Mark::along(route)),
        None => map.extend([(board.entry, Mark::Start), (board.exit, Mark::Finish)]),
    }
    map.extend(Mark::pieces(board, board.start()));
    map.to_text()
}

/// A grid, or part of one, with marks. Add marks with [`Extend`]: a later one covers an earlier,
/// and those outside the part shown are ignored.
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
        Self::new(grid, Window::whole(grid.size()), None)
    }

    /// At most `most` cells around `centre`. Edges where the grid goes on are drawn with `:`.
    pub fn around(grid: &'a Grid, centre: Cell, most: Size) -> Self {
        Self::new(grid, Window::around(grid.size(), centre, most), None)
    }

    /// With `seen`, other cells keep their walls and marks to themselves.
    pub(crate) fn new(grid: &'a Grid, window: Window, seen: Option<&Seen>) -> Self {
        Self { tiles: Tiles::new(grid, window, seen), style: Style::Classic, grid: PhantomData }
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
        let size = self.tiles.window.size();
        let line_bytes = CELL_COLUMNS * size.width() as usize + 2;
        let lines = self.style.map_lines(size.height());
        let mut text = Vec::with_capacity(line_bytes * lines + LEGEND_ROOM);
        self.style.pen().draw(&self.tiles, &mut text);
        // The pens write nothing but ASCII.
        String::from_utf8(text).unwrap_or_default()
    }
}

impl Extend<(Cell, Mark)> for Map<'_> {
    fn extend<I: IntoIterator<Item = (Cell, Mark)>>(&mut self, marks: I) {
        for (cell, mark) in marks {
            self.tiles.mark(cell, mark);
        }
    }
}
