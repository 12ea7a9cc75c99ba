//! Settles the ends of a sketch, and so makes a maze of it.
//!
//! Each end is the first of these that there is: the one given, a marked cell, a gap in the outer
//! wall, a corner.

use std::collections::HashSet;
use std::fmt;

use super::census;
use super::letters::Legend;
use super::sketch::Sketch;
use super::text::Letter;
use crate::Setting;
use crate::import::ReadError;
use crate::import::drawn::{Drawn, placed};
use crate::maze::{
    Cell, Deviation, Direction, End, Error, Grid, Maze, Recipe, Size, Tree, Wall, largest_piece,
};
use crate::puzzle::Plan;
use crate::puzzle::mark::Mark;

/// An end that is settled, and how the drawing or the recipe shows it.
#[derive(Debug, Clone, Copy)]
enum Shown {
    Given(Cell),
    Letter(Letter),
    Gap(Letter),
    Corner(Cell),
}

impl Shown {
    fn cell(self) -> Cell {
        match self {
            Self::Letter(found) | Self::Gap(found) => found.cell,
            Self::Given(cell) | Self::Corner(cell) => cell,
        }
    }

    /// The side of its cell, if it is drawn in the outer wall there.
    fn gap(self) -> Option<Direction> {
        match self {
            Self::Letter(found) | Self::Gap(found) => found.gap,
            Self::Given(_) | Self::Corner(_) => None,
        }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(_) => f.write_str("given"),
            Self::Letter(letter) => write!(f, "`{}`", letter.symbol),
            Self::Gap(_) => f.write_str("a gap"),
            Self::Corner(_) => f.write_str("a corner"),
        }
    }
}

pub(super) fn settle(mut sketch: Sketch, plan: &Plan) -> Result<Drawn, ReadError> {
    let (grid, recipe) = (&sketch.grid, &plan.maze);
    sketch.census.check_known(&sketch.alphabet)?;
    sketch.check_fills()?;
    for (end, cell) in [(End::Entry, recipe.entry), (End::Exit, recipe.exit)] {
        if let Some(cell) = cell.filter(|&cell| !grid.size().contains(cell)) {
            return Err(Error::EndOutside { end, cell, size: grid.size() }.into());
        }
    }
    sketch.gaps.retain(|gap| !grid.is_solid(gap.cell));
    sketch.gaps.sort_by_key(|gap| gap.at);
    // A free block in a corner opens two sides.
    sketch.gaps.dedup_by_key(|gap| gap.at);

    let legend = legend(&sketch, plan);
    let ends = find_ends(&sketch, &legend, recipe)?;
    let [shown_entry, shown_exit] = ends;
    let notes = notes(&sketch, ends, recipe)?;
    if recipe.ends.is_none() {
        check_no_lone_mark(&sketch, ends)?;
    }
    let [mut entry, mut exit] = ends.map(Shown::cell);
    let mut pieces = legend.pieces;
    // Where a move can go wrong, the player has still to get through the gap, so the exit lies beyond it.
    let has_fox = pieces.iter().any(|piece| piece.mark == Mark::Fox);
    if let Some(side) = shown_exit.gap()
        && (has_fox || !plan.game().is_on_foot())
        && recipe.ends.is_none()
    {
        sketch.grid = with_way_out(&sketch.grid, Wall::new(exit, side))?;
        (entry, exit) = (shifted(entry, side), shifted(exit, side).step(side));
        for piece in &mut pieces {
            piece.cell = shifted(piece.cell, side);
        }
    }
    let reading = Some(reading(&sketch, ends, [entry, exit], recipe));
    let mut maze = Maze::new(sketch.grid, entry, exit);
    maze.notes = notes;
    let burrows: Vec<[Cell; 2]> = placed(&pieces, maze.size()).burrows().collect();
    let mut fault = maze.connect(&burrows).err();
    // A walled-in end looks like a solid cell. Unless an option put it there, the fault is its walls.
    if let Some(Error::EndSolid { end, .. }) = fault {
        let shown = if end == End::Entry { shown_entry } else { shown_exit };
        if entry != exit && !matches!(shown, Shown::Given(_)) {
            fault = Some(Error::NoWayOut { entry, exit });
        }
    }
    let lacks_an_end = ends.iter().any(|end| matches!(end, Shown::Corner(_)));
    let has_gaps = !sketch.gaps.is_empty();
    Ok(Drawn { fault, pieces, lacks_an_end, has_gaps, reading, ..maze.into() })
}

/// Under rules that have a fox, an `F` in a cell is that fox if a gap can be the exit.
fn legend(sketch: &Sketch, plan: &Plan) -> Legend {
    let (letters, recipe) = (&sketch.census.letters, &plan.maze);
    let legend = Legend::of(letters, &sketch.alphabet, recipe.exit.is_some());
    let entry = recipe.entry.or(legend.starts.first().map(|start| start.cell));
    let mut ways_out = sketch.gaps.iter().filter(|gap| Some(gap.cell) != entry);
    // With no other entry, one of the gaps is the way in.
    let has_way_out = ways_out.nth(usize::from(entry.is_none())).is_some();
    let is_finish_in_a_gap =
        legend.finishes.first().is_some_and(|finish| sketch.is_in_a_gap(finish));
    if plan.game().has_fox() && has_way_out && !is_finish_in_a_gap {
        Legend::of(letters, &sketch.alphabet, true)
    } else {
        legend
    }
}

/// Refuses to take a gap or a corner for an end, where some other character may mark it.
fn check_no_lone_mark(sketch: &Sketch, ends: [Shown; 2]) -> Result<(), ReadError> {
    let takes_a_corner = ends.iter().any(|end| matches!(end, Shown::Corner(_)));
    let takes_a_gap = ends.iter().any(|end| matches!(end, Shown::Gap(_)));
    for mark in sketch.census.lone_marks() {
        // An arrow only points through a gap.
        if takes_a_corner || (takes_a_gap && !census::is_arrow(mark.symbol)) {
            let doubt = format!("this {:?} could be floor, or mark an end", mark.symbol);
            return Err(ReadError::unmarked(mark.at, doubt));
        }
    }
    Ok(())
}

/// The grid with one more row or column beyond a gap, which is solid but for the cell outside it.
fn with_way_out(grid: &Grid, Wall { cell, side }: Wall) -> Result<Grid, Error> {
    let (width, height) = (grid.size().width(), grid.size().height());
    let mut larger = Grid::closed(match side {
        Direction::North | Direction::South => Size::new(width, height + 1)?,
        Direction::East | Direction::West => Size::new(width + 1, height)?,
    });
    for wall in grid.open_walls().chain([Wall::new(cell, side)]) {
        larger.open(Wall::new(shifted(wall.cell, side), wall.side));
    }
    Ok(larger)
}

/// Where a cell lies once its grid has gained a row or a column on this side.
fn shifted(cell: Cell, side: Direction) -> Cell {
    match side {
        Direction::North | Direction::West => cell.step(side.opposite()),
        Direction::South | Direction::East => cell,
    }
}

/// Says how the drawing was read, so that the user can see a wrong guess at its walls or its ends.
fn reading(
    sketch: &Sketch,
    [shown_entry, shown_exit]: [Shown; 2],
    [entry, exit]: [Cell; 2],
    recipe: &Recipe,
) -> String {
    let cells = if sketch.has_a_cell_a_block { ", a cell for each block" } else { "" };
    let ends = match recipe.ends {
        Some(ends) => format!("ends from {}", Setting::Ends.set_to(ends).spelling),
        None => format!("entry {entry} ({shown_entry}), exit {exit} ({shown_exit})"),
    };
    let (size, walls) = (sketch.grid.size(), &sketch.alphabet.walls_in_words);
    format!("{size}{cells}, with walls of {walls}; {ends}{}", sketch.left_out)
}

fn notes(sketch: &Sketch, ends: [Shown; 2], recipe: &Recipe) -> Result<Vec<Deviation>, Error> {
    let mut notes = Vec::new();
    if let Some(at) = sketch.off_grid {
        notes.push(Deviation::BlocksOffGrid { at });
    }
    let marks = &recipe.marks;
    for (end, shown, named) in
        [(End::Entry, ends[0], marks.entry), (End::Exit, ends[1], marks.exit)]
    {
        if let (Shown::Corner(cell), None) = (shown, recipe.ends) {
            match named {
                Some(symbol) => return Err(Error::MarkNotDrawn { end, symbol }),
                None => notes.push(Deviation::EndNotDrawn { end, cell }),
            }
        }
    }
    let mut unused = sketch.gaps.iter().filter(|gap| !ends.map(Shown::cell).contains(&gap.cell));
    if let Some(first) = unused.next() {
        notes.push(Deviation::GapsClosed { gaps: unused.count() as u32 + 1, first: first.at });
    }
    Ok(notes)
}

/// The entry and the exit.
fn find_ends(sketch: &Sketch, legend: &Legend, recipe: &Recipe) -> Result<[Shown; 2], ReadError> {
    let (grid, gaps) = (&sketch.grid, &sketch.gaps);
    let mut exits: Vec<Shown> = match recipe.exit {
        Some(exit) => vec![Shown::Given(exit)],
        None => legend.finishes.iter().copied().map(Shown::Letter).collect(),
    };
    // With two gaps and no marked end, the first gap is the way in and the second the way out.
    let has_plain_way_through = gaps.len() == 2 && !legend.marks_an_end();

    let entry = if let Some(entry) = recipe.entry {
        Shown::Given(entry)
    } else if let Some(&start) = legend.starts.first() {
        check_one_entry(legend.starts.iter().copied())?;
        Shown::Letter(start)
    } else {
        let finishes: HashSet<Cell> = exits.iter().map(|exit| exit.cell()).collect();
        let mut ways_in = gaps.iter().copied().filter(|gap| !finishes.contains(&gap.cell));
        if !has_plain_way_through {
            check_one_entry(ways_in.clone())?;
        }
        match ways_in.next() {
            Some(gap) => Shown::Gap(gap),
            None => Shown::Corner(corner(grid, End::Entry, exits.first().map(|exit| exit.cell()))),
        }
    };
    if exits.is_empty() {
        exits.extend(gaps.iter().copied().filter(|gap| gap.cell != entry.cell()).map(Shown::Gap));
        if has_plain_way_through && exits.len() == 2 {
            exits.remove(0);
        }
    }
    let exit = match nearest(grid, entry.cell(), &exits) {
        Some(exit) => exit,
        None => Shown::Corner(corner(grid, End::Exit, Some(entry.cell()))),
    };
    Ok([entry, exit])
}

/// Of exits that are equally near, or if none can be reached, it is the first.
fn nearest(grid: &Grid, entry: Cell, exits: &[Shown]) -> Option<Shown> {
    // Most drawings leave no choice, and need no search of the whole maze.
    if exits.len() < 2 {
        return exits.first().copied();
    }
    let distances = Tree::distances(grid, entry);
    exits.iter().copied().min_by_key(|exit| distances[exit.cell()])
}

/// A mark may be drawn twice in a wide cell, so only candidates in different cells are rivals.
fn check_one_entry(mut entries: impl Iterator<Item = Letter>) -> Result<(), ReadError> {
    let Some(first) = entries.next() else { return Ok(()) };
    match entries.find(|rival| rival.cell != first.cell) {
        Some(rival) => Err(ReadError::RivalEntries { at: rival.at, other: first.at }),
        None => Ok(()),
    }
}

/// The corner for an end that is not drawn. The corners are the first and the last cell that
/// connect to the other end, or without one, those of the largest piece.
fn corner(grid: &Grid, end: End, other_end: Option<Cell>) -> Cell {
    let root = other_end.unwrap_or_else(|| {
        let piece = largest_piece(grid.size(), |cell| grid.passages(cell));
        piece.map_or(Cell::new(0, 0), |piece| piece.first)
    });
    let tree = Tree::of(grid, root);
    let mut cells = grid.open_cells().filter(|&cell| tree.reaches(cell));
    let first = cells.next().unwrap_or(root);
    let last = cells.next_back().unwrap_or(root);
    let (usual, opposite) = if end == End::Entry { (first, last) } else { (last, first) };
    if Some(usual) == other_end { opposite } else { usual }
}
