//! What a drawing of any kind shows, and the maze that it makes once its ends are settled.
//!
//! Each end is the first of these that there is: the one given, a marked cell, a gap in the outer
//! wall, a corner.

use std::collections::HashSet;
use std::ops::Range;

use super::text::Symbols;
use crate::maze::{
    Cell, Direction, End, Error, Grid, Maze, Note, ReadError, Size, TextPosition, Tree, Wall, tree,
};

/// What people and programs put on the floor, or draw a path with. None of it changes the maze.
const FLOOR: &str = " .,:*+~^v<>oOx#·•∙°×←↑→↓░⬜";
/// What a solid cell is filled with.
const FILLS: &str = "#█";

pub(super) const MARK_BETWEEN_CELLS: &str =
    "this mark is between two cells: move it into one of them";
pub(super) const PARTLY_DRAWN_WALL: &str =
    "this wall is only partly drawn: draw all of it, or none";

/// What a letter says of its cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Start,
    /// Stands for the start only if nothing else does, since a page's map shows both.
    Player,
    Finish,
}

impl Sign {
    pub(super) fn of(symbol: char) -> Option<Self> {
        match symbol {
            's' | 'S' => Some(Self::Start),
            '@' => Some(Self::Player),
            't' | 'T' | 'e' | 'E' | 'g' | 'G' => Some(Self::Finish),
            _ => None,
        }
    }
}

pub(super) fn is_floor(symbol: char) -> bool {
    FLOOR.contains(symbol)
}

/// Whether it may stand in a cell or a gap.
pub(super) fn is_mark(symbol: char) -> bool {
    is_floor(symbol) || Sign::of(symbol).is_some()
}

/// A cell that could be an end, and where the drawing says so.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub(super) cell: Cell,
    pub(super) at: TextPosition,
}

#[derive(Debug)]
pub(super) struct Sketch {
    pub(super) grid: Grid,
    pub(super) signs: Vec<(Sign, Candidate)>,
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
        Ok(Self { grid, signs: Vec::new(), gaps: Vec::new(), filled: Vec::new(), off_grid: None })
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
        if let Some(sign) = Sign::of(symbol) {
            self.signs.push((sign, Candidate { cell, at: symbols.position(column) }));
        } else if symbol == '|' {
            let doubt = "this `|` is inside a cell: line it up with the walls, or remove it";
            return Err(symbols.ambiguous(column, doubt));
        } else if !is_floor(symbol) {
            return Err(
                symbols.unexpected(column, "a space, `S` for the entry or `E` for the exit")
            );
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
        if !is_mark(symbol) {
            return Err(symbols.unexpected(column, "a wall like the others, or a space for none"));
        }
        if Sign::of(symbol).is_some() && !self.is_outer(wall) {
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

pub(super) fn settle(mut sketch: Sketch, given: GivenEnds) -> Result<Maze, ReadError> {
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

    let finishes = match given.exit {
        Some(exit) => vec![exit],
        None => marked(&sketch, Sign::Finish).iter().map(|finish| finish.cell).collect(),
    };
    let known_entry = match given.entry {
        Some(entry) => Some(entry),
        None => drawn_entry(&sketch, &finishes)?,
    };
    let entry = known_entry.unwrap_or_else(|| corner(grid, End::Entry, finishes.first().copied()));
    let exits = if finishes.is_empty() { exit_gaps(&sketch, entry) } else { finishes };
    let known_exit = nearest(grid, entry, &exits);
    let exit = known_exit.unwrap_or_else(|| corner(grid, End::Exit, Some(entry)));

    let mut notes = Vec::from_iter(sketch.off_grid.map(|at| Note::BlocksOffGrid { at }));
    for (end, known, cell) in [(End::Entry, known_entry, entry), (End::Exit, known_exit, exit)] {
        if known.is_none() {
            notes.push(Note::EndNotDrawn { end, cell });
        }
    }
    let mut unused = sketch.gaps.iter().filter(|gap| gap.cell != entry && gap.cell != exit);
    if let Some(first) = unused.next() {
        notes.push(Note::GapsClosed { gaps: unused.count() as u32 + 1, first: first.at });
    }
    let mut maze = Maze::checked(sketch.grid, entry, exit)?;
    maze.notes.splice(0..0, notes);
    Ok(maze)
}

fn marked(sketch: &Sketch, wanted: Sign) -> Vec<Candidate> {
    sketch.signs.iter().filter(|(sign, _)| *sign == wanted).map(|&(_, marked)| marked).collect()
}

fn drawn_entry(sketch: &Sketch, finishes: &[Cell]) -> Result<Option<Cell>, ReadError> {
    for sign in [Sign::Start, Sign::Player] {
        if let Some(entry) = only_one(&marked(sketch, sign))? {
            return Ok(Some(entry));
        }
    }
    let mut gaps = sketch.gaps.clone();
    let finishes: HashSet<Cell> = finishes.iter().copied().collect();
    gaps.retain(|gap| !finishes.contains(&gap.cell));
    if has_plain_way_through(sketch) {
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

/// Two gaps and no letters: the first gap is the way in, and the second the way out.
fn has_plain_way_through(sketch: &Sketch) -> bool {
    sketch.gaps.len() == 2 && sketch.signs.is_empty()
}

fn exit_gaps(sketch: &Sketch, entry: Cell) -> Vec<Cell> {
    let mut cells: Vec<Cell> = sketch.gaps.iter().map(|gap| gap.cell).collect();
    cells.retain(|&cell| cell != entry);
    if has_plain_way_through(sketch) && cells.len() == 2 {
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
