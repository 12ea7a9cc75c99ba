//! A maze, or a window on it, as lines of text.

use std::borrow::Cow;
use std::ops::Range;

use super::style::TextMap;
use super::trail::Seen;
use super::{Mark, Scene, Style};
use crate::maze::{Cell, Direction, Directions, Grid, Maze, Route, Size};
use crate::puzzle::Board;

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
    grid: &'a Grid,
    window: Window,
    marks: Vec<(Cell, Mark)>,
    style: Style,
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
        Self { grid, window, marks: Vec::new(), style: Style::Classic }
    }

    /// Draws it in this style, where the default is classic.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Whether the cell is in the part that is drawn.
    pub fn shows(&self, cell: Cell) -> bool {
        self.window.contains(cell)
    }

    /// The drawing. Each line ends in a line feed, and none has trailing spaces.
    pub fn to_text(&self) -> String {
        let mut map = TextMap::new(self.style, self.grid, self.window, None);
        for &(cell, mark) in &self.marks {
            map.mark(cell, mark);
        }
        map.into_text()
    }

    /// The drawing, with each column's X above it and each row's Y at its left.
    pub fn to_text_with_rulers(&self) -> String {
        let window = self.window;
        let margin = window.rows().end.to_string().len() + 1;
        // A cell has room for three digits.
        let numbers: Vec<String> = window.columns().map(|x| format!("{:^3}", x % 1000)).collect();
        let mut lines = vec![format!("{:margin$} {}", "", numbers.join(" ").trim_end())];
        let mut rows = window.rows();
        for (index, line) in self.to_text().lines().enumerate() {
            // The first line is the top edge, and each row's cells are on the first of its own.
            let has_cells = index > 0 && (index - 1) % self.style.lines_a_row() == 0;
            let y = if has_cells { rows.next() } else { None };
            let label = y.map(|y| format!("{y} ")).unwrap_or_default();
            lines.push(format!("{label:>margin$}{line}"));
        }
        lines.join("\n") + "\n"
    }
}

impl Extend<(Cell, Mark)> for Map<'_> {
    fn extend<I: IntoIterator<Item = (Cell, Mark)>>(&mut self, marks: I) {
        self.marks.extend(marks);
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

    /// The passages of its cells in a row of the grid. In the fog, a wall stands only if it is seen
    /// from either side, so neighbours always agree.
    pub(super) fn row<'a>(
        self,
        grid: &'a Grid,
        y: u32,
        seen: Option<&Seen>,
    ) -> Cow<'a, [Directions]> {
        let columns = self.columns();
        let mut row = Cow::from(&grid.row(y)[columns.start as usize..columns.end as usize]);
        let Some(seen) = seen else { return row };
        for (passages, x) in row.to_mut().iter_mut().zip(columns) {
            let cell = Cell::new(x, y);
            let is_seen = |side| seen.contains(cell) || seen.contains(cell.step(side));
            *passages = Directions::matching(|side| passages.contains(side) || !is_seen(side));
        }
        row
    }

    /// Its edges beyond which the grid goes on.
    pub(crate) fn cut_edges(self, grid: Size) -> Directions {
        Directions::matching(|side| match side {
            Direction::North => self.rows().start > 0,
            Direction::East => self.columns().end < grid.width(),
            Direction::South => self.rows().end < grid.height(),
            Direction::West => self.columns().start > 0,
        })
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
