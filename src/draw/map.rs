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

/// Spare bytes after a map, so that adding a caption does not move it.
const CAPTION_ROOM: usize = 128;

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
    map.to_text()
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

    /// The drawing. Each line ends in a line feed, and none has trailing spaces.
    ///
    /// Every page of a site has a map, so this works a row at a time, in one buffer.
    pub fn to_text(&self) -> String {
        let (size, rows) = (self.window.size(), self.window.rows());
        let width = size.width() as usize;
        let mut text =
            Vec::with_capacity((4 * width + 2) * (2 * size.height() as usize + 1) + CAPTION_ROOM);
        let (mut above, mut row) = (vec![Tile::HIDDEN; width], vec![Tile::HIDDEN; width]);
        for (y, marks) in rows.clone().zip(self.marks.values().chunks(width)) {
            self.load_row(y, &mut row);
            self.draw_boundary(&above, &row, y == rows.start && y > 0, &mut text);
            self.draw_row(&row, marks, &mut text);
            std::mem::swap(&mut above, &mut row);
        }
        row.fill(Tile::HIDDEN);
        self.draw_boundary(&above, &row, rows.end < self.grid.size().height(), &mut text);
        String::from_utf8(text).unwrap_or_default()
    }

    fn load_row(&self, y: u32, row: &mut [Tile]) {
        let columns = self.window.columns();
        for (tile, passages) in row.iter_mut().zip(&self.grid.row(y)[columns.start as usize..]) {
            *tile = Tile { is_shown: true, walls: passages.others() };
        }
        if let Some(seen) = self.seen {
            let unseen =
                row.iter_mut().zip(columns).filter(|&(_, x)| !seen.contains(Cell::new(x, y)));
            unseen.for_each(|(tile, _)| *tile = Tile::HIDDEN);
        }
    }

    fn draw_boundary(&self, above: &[Tile], below: &[Tile], is_cut: bool, text: &mut Vec<u8>) {
        let line = new_line(text, above.len());
        let post = if is_cut { CUT } else { b'+' };
        let mut left_is_shown = false;
        for ((above, below), place) in above.iter().zip(below).zip(line.chunks_exact_mut(4)) {
            let is_shown = above.is_shown | below.is_shown;
            let is_wall =
                above.walls.contains(Direction::South) | below.walls.contains(Direction::North);
            let fill = or_space(b'-', is_wall);
            place.copy_from_slice(&[or_space(post, is_shown | left_is_shown), fill, fill, fill]);
            left_is_shown = is_shown;
        }
        line[line.len() - 1] = or_space(post, left_is_shown);
        let posts = [line[0], line[line.len() - 1]].map(|symbol| symbol != b' ');
        self.cut_sides(line, posts);
        end_line(text);
    }

    fn draw_row(&self, row: &[Tile], marks: &[Option<Mark>], text: &mut Vec<u8>) {
        let line = new_line(text, row.len());
        let mut left_has_wall = false;
        for ((tile, mark), place) in row.iter().zip(marks).zip(line.chunks_exact_mut(4)) {
            let side = or_space(b'|', left_has_wall | tile.walls.contains(Direction::West));
            let fill = or_space(b'#', tile.walls == Directions::ALL && mark.is_none());
            let middle =
                if tile.is_shown { mark.map_or(fill, |mark| mark.symbol() as u8) } else { UNSEEN };
            place.copy_from_slice(&[side, fill, middle, fill]);
            left_has_wall = tile.walls.contains(Direction::East);
        }
        line[line.len() - 1] = or_space(b'|', left_has_wall);
        let is_gap = |tile: &Tile, side| tile.is_shown && !tile.walls.contains(side);
        self.cut_sides(
            line,
            [is_gap(&row[0], Direction::West), is_gap(&row[row.len() - 1], Direction::East)],
        );
        end_line(text);
    }

    /// Marks the chosen ends of a line, on the sides where the grid goes on.
    fn cut_sides(&self, line: &mut [u8], [left, right]: [bool; 2]) {
        let columns = self.window.columns();
        if left && columns.start > 0 {
            line[0] = CUT;
        }
        if right && columns.end < self.grid.size().width() {
            line[line.len() - 1] = CUT;
        }
    }
}

/// What a cell lends to the drawing.
#[derive(Clone, Copy)]
struct Tile {
    is_shown: bool,
    walls: Directions,
}

impl Tile {
    const HIDDEN: Self = Self { is_shown: false, walls: Directions::NONE };
}

/// Arithmetic, since walls are random and a branch on them would be mispredicted half the time.
fn or_space(symbol: u8, is_there: bool) -> u8 {
    b' ' + (symbol - b' ') * u8::from(is_there)
}

fn new_line(text: &mut Vec<u8>, cells: usize) -> &mut [u8] {
    let start = text.len();
    text.resize(start + 4 * cells + 1, b' ');
    &mut text[start..]
}

fn end_line(text: &mut Vec<u8>) {
    while text.pop_if(|symbol| *symbol == b' ').is_some() {}
    text.push(b'\n');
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
