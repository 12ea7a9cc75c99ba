//! The `+---+` map: four columns and two lines a cell.
//!
//! That width is the narrowest that Lagrange recognises as art and sets in a monospace font.

use super::Window;
use super::fog::Seen;
use crate::maze::{Cell, CellMap, Direction, Directions, Grid, Maze, Route, Size};

/// Stands for `+`, and in the gaps at the sides, along an edge where the maze goes on.
const CUT: u8 = b':';
/// The middle of a cell in the fog.
pub(crate) const UNSEEN: u8 = b'.';

/// What a map shows in the middle of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// `@`
    Player,
    /// `s`
    Start,
    /// `t`
    Finish,
    /// The move that leaves the cell: `^`, `>`, `v` or `<`.
    Arrow(Direction),
    /// `o`: a search has been here.
    Searched,
}

impl Mark {
    /// Its ASCII character.
    pub fn symbol(self) -> char {
        match self {
            Self::Player => '@',
            Self::Start => 's',
            Self::Finish => 't',
            Self::Arrow(direction) => ['^', '>', 'v', '<'][direction as usize],
            Self::Searched => 'o',
        }
    }

    /// A route's marks: `s`, an arrow in each cell between, and `t`.
    pub fn along(route: &Route) -> impl Iterator<Item = (Cell, Self)> {
        let arrows = route.crossings().skip(1).map(|wall| (wall.cell, Self::Arrow(wall.side)));
        arrows.chain([(route.start(), Self::Start), (route.end(), Self::Finish)])
    }
}

/// The whole maze, with its ends marked, or else the given route.
///
/// ```
/// let maze = warren::maze::Maze::from_hex("D3\nD6\n\n0,0\n0,1\n")?;
/// let lines = ["+---+---+", "| s   v |", "+---+   +", "| t   < |", "+---+---+\n"];
/// assert_eq!(warren::draw::text(&maze, Some(&maze.solve())), lines.join("\n"));
/// # Ok::<(), warren::maze::Error>(())
/// ```
pub fn text(maze: &Maze, route: Option<&Route>) -> String {
    let mut map = Map::whole(maze.grid());
    match route {
        Some(route) => map.extend(Mark::along(route)),
        None => map.extend([(maze.entry(), Mark::Start), (maze.exit(), Mark::Finish)]),
    }
    map.lines().flat_map(|line| [line, "\n".to_owned()]).collect()
}

/// A grid, or part of one, with marks. Add marks with [`Extend`]: a later one covers an earlier,
/// and those outside the part shown are ignored.
#[derive(Debug, Clone)]
pub struct Map<'a> {
    grid: &'a Grid,
    window: Window,
    marks: CellMap<Option<Mark>>,
    seen: Option<&'a Seen>,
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
    pub(crate) fn new(grid: &'a Grid, window: Window, seen: Option<&'a Seen>) -> Self {
        Self { grid, window, marks: CellMap::filled(window.size(), None), seen }
    }

    /// Whether the cell is in the part that is drawn.
    pub fn shows(&self, cell: Cell) -> bool {
        self.window.contains(cell)
    }

    /// The lines from top to bottom, without line ends or trailing spaces.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let rows = self.window.rows();
        let last = self.boundary_above(rows.end);
        rows.flat_map(|y| [self.boundary_above(y), self.row(y)]).chain([last]).map(|mut line| {
            line.truncate(line.trim_ascii_end().len());
            String::from_utf8(line).unwrap_or_default()
        })
    }

    /// The walls that a cell lends to the drawing: none if it is not shown.
    #[inline]
    fn walls(&self, cell: Cell) -> Option<Directions> {
        let shown = self.seen.map_or(self.window.contains(cell), |seen| seen.contains(cell));
        shown.then(|| self.grid.passages(cell).others())
    }

    fn blank_line(&self) -> Vec<u8> {
        vec![b' '; 4 * self.window.columns().len() + 1]
    }

    fn boundary_above(&self, y: u32) -> Vec<u8> {
        let mut line = self.blank_line();
        let rows = self.window.rows();
        let cut = (y == rows.start && y > 0) || (y == rows.end && y < self.grid.size().height());
        let post = if cut { CUT } else { b'+' };
        for (x, at) in self.window.columns().zip((0..).step_by(4)) {
            let below = Cell::new(x, y);
            let closed =
                self.walls(below).map(|walls| walls.contains(Direction::North)).or_else(|| {
                    self.walls(below.step(Direction::North))
                        .map(|walls| walls.contains(Direction::South))
                });
            if let Some(closed) = closed {
                let fill = if closed { b'-' } else { b' ' };
                line[at..at + 5].copy_from_slice(&[post, fill, fill, fill, post]);
            }
        }
        self.cut_sides(&mut line, |symbol, _| symbol == b'+');
        line
    }

    fn row(&self, y: u32) -> Vec<u8> {
        let mut line = self.blank_line();
        for (x, at) in self.window.columns().zip((0..).step_by(4)) {
            let cell = Cell::new(x, y);
            let place = &mut line[at..at + 5];
            let Some(walls) = self.walls(cell) else {
                place[2] = UNSEEN;
                continue;
            };
            let side = |side| if walls.contains(side) { b'|' } else { b' ' };
            (place[0], place[4]) = (side(Direction::West), side(Direction::East));
            if let Some(mark) = self.marks[self.window.local(cell)] {
                place[2] = mark.symbol() as u8;
            } else if walls == Directions::ALL {
                place[1..4].fill(b'#');
            }
        }
        self.cut_sides(&mut line, |symbol, x| {
            symbol == b' ' && self.walls(Cell::new(x, y)).is_some()
        });
        line
    }

    /// Marks each end of a line where the grid goes on, if `replaces` that symbol in that column.
    fn cut_sides(&self, line: &mut [u8], replaces: impl Fn(u8, u32) -> bool) {
        let columns = self.window.columns();
        let right_is_cut = columns.end < self.grid.size().width();
        for (is_cut, at, x) in
            [(columns.start > 0, 0, columns.start), (right_is_cut, line.len() - 1, columns.end - 1)]
        {
            if is_cut && replaces(line[at], x) {
                line[at] = CUT;
            }
        }
    }
}

impl Extend<(Cell, Mark)> for Map<'_> {
    fn extend<I: IntoIterator<Item = (Cell, Mark)>>(&mut self, marks: I) {
        for (cell, mark) in marks {
            if self.window.contains(cell) {
                self.marks[self.window.local(cell)] = Some(mark);
            }
        }
    }
}
