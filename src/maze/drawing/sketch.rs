//! What a drawing of any kind shows, and the maze that it makes once its ends are settled.
//!
//! Each end is the first of these that there is: the one given, a marked cell, a gap in the outer
//! wall, a corner.

use std::collections::HashSet;
use std::ops::Range;

use super::letters::{self, Legend, Letter};
use super::text::Symbols;
use crate::maze::{
    Cell, CutOff, Direction, Drawn, End, Error, Grid, Maze, Note, ReadError, Size, TextPosition,
    Tree, Wall, tree,
};

/// What people and programs put on the floor, or draw a path with. None of it changes the maze.
const FLOOR: &str = " .,:*+~^v<>oOx#·•∙°×←↑→↓░⬜";
/// What a solid cell is filled with.
const FILLS: &str = "#█";

pub(super) const MARK_BETWEEN_CELLS: &str =
    "this mark is between two cells: move it into one of them";
pub(super) const PARTLY_DRAWN_WALL: &str =
    "this wall is only partly drawn: draw all of it, or none";
pub(super) const IN_A_CELL: &str = "a space, `s` for the entry, `t` for the exit, a key `a` to `e`, its door `A` to `E`, or the fox `F`";

pub(super) fn is_floor(symbol: char) -> bool {
    FLOOR.contains(symbol)
}

/// Whether a line of these can be taken for part of a drawing. The pieces' letters are left out,
/// since with them many titles could.
pub(super) fn is_mark(symbol: char) -> bool {
    is_floor(symbol) || letters::is_end(symbol)
}

/// A cell that could be an end, and where the drawing says so.
#[derive(Debug, Clone, Copy)]
struct Candidate {
    cell: Cell,
    at: TextPosition,
}

#[derive(Debug)]
pub(super) struct Sketch {
    pub(super) grid: Grid,
    pub(super) letters: Vec<Letter>,
    gaps: Vec<Candidate>,
    /// The cells that are drawn filled in.
    filled: Vec<Candidate>,
    /// Where blocks stopped looking like walls between cells, if each character became a cell.
    pub(super) off_grid: Option<TextPosition>,
}

impl Sketch {
    /// A sketch with every wall standing.
    pub(super) fn new(width: usize, height: usize) -> Result<Self, Error> {
        let grid = Grid::closed(size(width, height)?);
        Ok(Self { grid, letters: Vec::new(), gaps: Vec::new(), filled: Vec::new(), off_grid: None })
    }

    /// Records that a wall is not drawn: a passage, or at the border a gap.
    pub(super) fn open(&mut self, wall: Wall, at: TextPosition) {
        if self.is_outer(wall) {
            self.gaps.push(Candidate { cell: wall.cell, at });
        } else {
            self.grid.open(wall);
        }
    }

    /// Records a cell if it is drawn filled in, and tells whether it is.
    pub(super) fn read_fill(&mut self, cell: Cell, row: &Symbols, inside: Range<usize>) -> bool {
        let is_filled = row.count(inside.clone(), FILLS) == inside.len();
        if is_filled {
            self.filled.push(Candidate { cell, at: row.position(inside.start) });
        }
        is_filled
    }

    /// Reads a character that stands in a cell.
    pub(super) fn read_floor(
        &mut self,
        cell: Cell,
        symbols: &Symbols,
        column: usize,
    ) -> Result<(), ReadError> {
        let symbol = symbols.at(column);
        if letters::is_known(symbol) {
            self.letters.push(Letter { symbol, cell, at: symbols.position(column) });
        } else if symbol == '|' {
            let doubt = "this `|` is inside a cell: line it up with the walls, or remove it";
            return Err(symbols.ambiguous(column, doubt));
        } else if !is_floor(symbol) {
            return Err(symbols.unexpected(column, IN_A_CELL));
        }
        Ok(())
    }

    /// Reads a character that stands where a wall is not drawn. In a gap, it marks the cell inside.
    pub(super) fn read_opening(
        &mut self,
        wall: Wall,
        symbols: &Symbols,
        column: usize,
    ) -> Result<(), ReadError> {
        let symbol = symbols.at(column);
        if !is_floor(symbol) && !letters::is_known(symbol) {
            return Err(symbols.unexpected(column, "a wall like the others, or a space for none"));
        }
        if letters::is_known(symbol) && !self.is_outer(wall) {
            return Err(symbols.ambiguous(column, MARK_BETWEEN_CELLS));
        }
        self.read_floor(wall.cell, symbols, column)
    }

    fn is_outer(&self, wall: Wall) -> bool {
        !self.grid.size().contains(wall.beyond())
    }
}

pub(super) fn size(width: usize, height: usize) -> Result<Size, Error> {
    match (u32::try_from(width), u32::try_from(height)) {
        (Ok(width), Ok(height)) => Size::new(width, height),
        _ => Err(Error::TooLarge),
    }
}

/// The wall on the west of column `x`, named from a cell inside the grid. `x` may be the width.
pub(super) fn wall_before(x: usize, y: u32) -> Wall {
    match x.checked_sub(1) {
        Some(west) => Wall::new(Cell::new(west as u32, y), Direction::East),
        None => Wall::new(Cell::new(0, y), Direction::West),
    }
}

/// Ends that outrank what the drawing shows.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::maze) struct GivenEnds {
    pub(in crate::maze) entry: Option<Cell>,
    pub(in crate::maze) exit: Option<Cell>,
}

pub(super) fn settle(mut sketch: Sketch, given: GivenEnds) -> Result<Drawn, ReadError> {
    let grid = &sketch.grid;
    if let Some(filled) = sketch.filled.iter().find(|filled| !grid.is_solid(filled.cell)) {
        let doubt = "a passage leads into this filled cell: wall it in, or clear it";
        return Err(ReadError::Ambiguous { at: filled.at, doubt });
    }
    for (end, cell) in [(End::Entry, given.entry), (End::Exit, given.exit)] {
        if let Some(cell) = cell.filter(|&cell| !grid.size().contains(cell)) {
            return Err(Error::EndOutside { end, cell, size: grid.size() }.into());
        }
    }
    sketch.gaps.retain(|gap| !grid.is_solid(gap.cell));
    sketch.gaps.sort_by_key(|gap| gap.at);

    let legend = Legend::of(sketch.letters, given.exit.is_some());
    let gaps = &sketch.gaps;
    let finishes = match given.exit {
        Some(exit) => vec![exit],
        None => legend.finishes.iter().map(|finish| finish.cell).collect(),
    };
    let known_entry = match given.entry {
        Some(entry) => Some(entry),
        None => drawn_entry(&legend, gaps, &finishes)?,
    };
    let entry = known_entry.unwrap_or_else(|| corner(grid, End::Entry, finishes.first().copied()));
    let exits = if finishes.is_empty() { exit_gaps(&legend, gaps, entry) } else { finishes };
    let known_exit = nearest(grid, entry, &exits);
    let exit = known_exit.unwrap_or_else(|| corner(grid, End::Exit, Some(entry)));

    let mut notes = Vec::from_iter(sketch.off_grid.map(|at| Note::BlocksOffGrid { at }));
    for (end, known, cell) in [(End::Entry, known_entry, entry), (End::Exit, known_exit, exit)] {
        if known.is_none() {
            notes.push(Note::EndNotDrawn { end, cell });
        }
    }
    let mut unused = gaps.iter().filter(|gap| gap.cell != entry && gap.cell != exit);
    if let Some(first) = unused.next() {
        notes.push(Note::GapsClosed { gaps: unused.count() as u32 + 1, first: first.at });
    }
    let maze = match Maze::checked(grid.clone(), entry, exit) {
        Ok(mut maze) => {
            maze.notes.splice(0..0, notes);
            Ok(maze)
        }
        Err(Error::NoWayOut { .. }) => Err(CutOff { grid: sketch.grid, entry, exit }),
        Err(error) => return Err(error.into()),
    };
    Ok(Drawn { maze, pieces: legend.pieces })
}

fn drawn_entry(
    legend: &Legend,
    gaps: &[Candidate],
    finishes: &[Cell],
) -> Result<Option<Cell>, ReadError> {
    for letters in [&legend.starts, &legend.players] {
        let marked: Vec<Candidate> =
            letters.iter().map(|&Letter { cell, at, .. }| Candidate { cell, at }).collect();
        if let Some(entry) = only_one(&marked)? {
            return Ok(Some(entry));
        }
    }
    let is_plain = has_plain_way_through(legend, gaps);
    let mut gaps = gaps.to_vec();
    let finishes: HashSet<Cell> = finishes.iter().copied().collect();
    gaps.retain(|gap| !finishes.contains(&gap.cell));
    if is_plain {
        gaps.truncate(1);
    }
    only_one(&gaps)
}

/// A mark may be drawn twice in a wide cell, so only candidates in different cells are rivals.
fn only_one(entries: &[Candidate]) -> Result<Option<Cell>, ReadError> {
    let Some(first) = entries.first() else { return Ok(None) };
    match entries.iter().find(|rival| rival.cell != first.cell) {
        Some(rival) => Err(ReadError::RivalEntries { at: rival.at, other: first.at }),
        None => Ok(Some(first.cell)),
    }
}

/// Two gaps and no marked end: the first gap is the way in, and the second the way out.
fn has_plain_way_through(legend: &Legend, gaps: &[Candidate]) -> bool {
    gaps.len() == 2 && !legend.marks_an_end()
}

fn exit_gaps(legend: &Legend, gaps: &[Candidate], entry: Cell) -> Vec<Cell> {
    let mut cells: Vec<Cell> = gaps.iter().map(|gap| gap.cell).collect();
    cells.retain(|&cell| cell != entry);
    if has_plain_way_through(legend, gaps) && cells.len() == 2 {
        cells.remove(0);
    }
    cells
}

/// The cell that is fewest moves from the entry; of equals, or if none can be reached, the first.
fn nearest(grid: &Grid, entry: Cell, cells: &[Cell]) -> Option<Cell> {
    let distances = Tree::distances(grid, entry);
    cells.iter().copied().min_by_key(|&cell| distances[cell])
}

/// The corner for an end that is not drawn. The corners are the first and the last cell that
/// connect to the other end, or without one, those of the largest piece.
fn corner(grid: &Grid, end: End, other_end: Option<Cell>) -> Cell {
    let root = other_end.or_else(|| tree::largest(grid.size(), |cell| grid.passages(cell)));
    let root = root.unwrap_or(Cell::new(0, 0));
    let tree = Tree::of(grid, root);
    let mut cells = grid.open_cells().filter(|&cell| tree.reaches(cell));
    let first = cells.next().unwrap_or(root);
    let last = cells.next_back().unwrap_or(root);
    let (usual, opposite) = if end == End::Entry { (first, last) } else { (last, first) };
    if Some(usual) == other_end { opposite } else { usual }
}
