//! Turns a sketch into a maze by settling its ends.
//!
//! Each end is the first of these that there is: the one given, a marked cell, a gap in the outer
//! wall, a corner.

use std::collections::HashSet;

use super::sketch::{Candidate, Sign, Sketch};
use crate::maze::{Cell, End, Error, Grid, Maze, Note, ReadError, Tree, pieces};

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
    let root = other_end.or_else(|| pieces::largest(grid.size(), |cell| grid.passages(cell)));
    let root = root.unwrap_or(Cell::new(0, 0));
    let tree = Tree::of(grid, root);
    let mut cells = grid.open_cells().filter(|&cell| tree.reaches(cell));
    let first = cells.next().unwrap_or(root);
    let last = cells.next_back().unwrap_or(root);
    let (usual, opposite) = if end == End::Entry { (first, last) } else { (last, first) };
    if Some(usual) == other_end { opposite } else { usual }
}
