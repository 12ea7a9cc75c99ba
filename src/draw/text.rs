//! A maze, a scene or a marked grid as lines of text.

use super::style::TextMap;
use super::{Mark, Scene, Style, Window, first_person, prose};
use crate::maze::{Cell, Grid, Maze, Route, Size};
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

impl Scene<'_> {
    /// As lines of text. Each ends in a line feed, and none has trailing spaces.
    pub fn to_text(&self, style: Style) -> String {
        if self.view.has_map() {
            return self.map(style);
        }
        match self.view.facing(self.came_from, self.board.grid.passages(self.state.player)) {
            Some(facing) => first_person::view(self, facing, ""),
            None => prose::surroundings(self).join("\n") + "\n",
        }
    }

    fn map(&self, style: Style) -> String {
        let mut map = TextMap::new(style, self.board.grid, &self.window);
        if self.has_dots {
            map.add_dots();
        }
        for step in self.steps() {
            map.mark(step.cell, Mark::Arrow(step.side));
        }
        // A route's last cell has an arrow too, which shows where no end covers it.
        if let Some(route) = self.route
            && let Some(&way) = route.moves().last()
        {
            map.mark(route.end(), Mark::Arrow(way));
        }
        for &(cell, mark) in &self.marks {
            map.mark(cell, mark);
        }
        map.into_text()
    }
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
        self.window.shows(cell)
    }

    /// The drawing. Each line ends in a line feed, and none has trailing spaces.
    pub fn to_text(&self) -> String {
        let mut map = TextMap::new(self.style, self.grid, &self.window);
        for &(cell, mark) in &self.marks {
            map.mark(cell, mark);
        }
        map.into_text()
    }

    /// The drawing, with each column's X above it and each row's Y at its left.
    pub fn to_text_with_rulers(&self) -> String {
        let window = &self.window;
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
