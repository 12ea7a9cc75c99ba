//! What a drawing of any kind shows, and the maze that it makes once its ends are settled.
//!
//! Each end is the first of these that there is: the one given, a marked cell, a gap in the outer
//! wall, a corner.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use super::letters::{Alphabet, Legend, Meaning};
use super::text::{Letter, Symbols};
use crate::Setting;
use crate::import::ReadError;
use crate::maze::{
    Cell, Deviation, Direction, End, Error, Grid, Maze, Recipe, Size, TextPosition, Tree, Wall,
    tree,
};

/// What a solid cell is filled with.
const FILLS: &str = "#█";

pub(super) const PARTLY_DRAWN_WALL: &str =
    "this wall is only partly drawn: draw all of it, or none";

pub(super) fn is_bar(symbol: char) -> bool {
    symbol == '|'
}

#[derive(Debug)]
pub(super) struct Sketch {
    pub(super) grid: Grid,
    pub(super) alphabet: Alphabet,
    /// The ends, the pieces, and characters that have no meaning.
    pub(super) letters: Vec<Letter>,
    /// The spaces in the outer wall, each with the cell that it leads into.
    gaps: Vec<Letter>,
    /// The cells that are drawn filled in.
    filled: Vec<Letter>,
    pub(super) has_a_cell_a_block: bool,
    /// Where blocks with an outer wall stopped looking like walls between cells.
    pub(super) off_grid: Option<TextPosition>,
}

impl Sketch {
    /// A sketch with every wall standing.
    pub(super) fn new(width: usize, height: usize, alphabet: Alphabet) -> Result<Self, Error> {
        let (Ok(width), Ok(height)) = (u32::try_from(width), u32::try_from(height)) else {
            return Err(Error::TooLarge);
        };
        Ok(Self {
            grid: Grid::closed(Size::new(width, height)?),
            alphabet,
            letters: Vec::new(),
            gaps: Vec::new(),
            filled: Vec::new(),
            has_a_cell_a_block: false,
            off_grid: None,
        })
    }

    /// Records that a wall is not drawn: a passage, or at the border a gap.
    pub(super) fn open(&mut self, wall: Wall, at: TextPosition) {
        if self.is_outer(wall) {
            self.gaps.push(Letter { symbol: ' ', cell: wall.cell, at });
        } else {
            self.grid.open(wall);
        }
    }

    /// Records a cell if it is drawn filled in, and tells whether it is.
    pub(super) fn read_fill(&mut self, cell: Cell, row: &Symbols, inside: Range<usize>) -> bool {
        let is_filled = row.count(inside.clone(), FILLS) == inside.len();
        if is_filled {
            self.filled.push(row.letter(inside.start, cell));
        }
        is_filled
    }

    /// Reads the characters of a cell: a fill, or else what stands on its floor.
    pub(super) fn read_cell(
        &mut self,
        cell: Cell,
        row: &Symbols,
        inside: Range<usize>,
    ) -> Result<(), ReadError> {
        if !self.read_fill(cell, row, inside.clone()) {
            for column in inside {
                self.read_floor(cell, row, column)?;
            }
        }
        Ok(())
    }

    /// Reads a character that stands in a cell.
    pub(super) fn read_floor(
        &mut self,
        cell: Cell,
        symbols: &Symbols,
        column: usize,
    ) -> Result<(), ReadError> {
        let symbol = symbols.at(column);
        if is_bar(symbol) {
            let doubt = "this `|` is inside a cell: line it up with the walls, or remove it";
            return Err(symbols.ambiguous(column, doubt));
        }
        if self.alphabet.is_of_note(symbol) {
            self.letters.push(symbols.letter(column, cell));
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
        match self.alphabet.meaning(symbols.at(column)) {
            Meaning::Wall => {
                return Err(
                    symbols.unexpected(column, "a wall like the others, or a space for none")
                );
            }
            Meaning::Letter if !self.is_outer(wall) => {
                let doubt = "this mark is between two cells: move it into one of them";
                return Err(symbols.ambiguous(column, doubt));
            }
            Meaning::Floor | Meaning::Letter | Meaning::Unknown => {}
        }
        self.read_floor(wall.cell, symbols, column)
    }

    fn is_outer(&self, wall: Wall) -> bool {
        !self.grid.size().contains(wall.beyond())
    }
}

/// The wall on the west of column `x`, named from a cell inside the grid. `x` may be the width.
pub(super) fn wall_before(x: usize, y: u32) -> Wall {
    match x.checked_sub(1) {
        Some(west) => Wall::new(Cell::new(west as u32, y), Direction::East),
        None => Wall::new(Cell::new(0, y), Direction::West),
    }
}

/// An end that is settled, and how the drawing or the recipe shows it.
#[derive(Debug, Clone, Copy)]
enum Shown {
    Given(Cell),
    Letter(Letter),
    Gap(Cell),
    Corner(Cell),
}

impl Shown {
    fn cell(self) -> Cell {
        match self {
            Self::Letter(Letter { cell, .. })
            | Self::Given(cell)
            | Self::Gap(cell)
            | Self::Corner(cell) => cell,
        }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(cell) => write!(f, "{cell} (given)"),
            Self::Letter(letter) => write!(f, "{} (`{}`)", letter.cell, letter.symbol),
            Self::Gap(cell) => write!(f, "{cell} (a gap)"),
            Self::Corner(cell) => write!(f, "{cell} (a corner)"),
        }
    }
}

/// All that a file holds.
#[derive(Debug)]
pub struct Drawn {
    pub(in crate::import) maze: Maze,
    /// Why the ends will not do. The maze is then no sound one, and is kept only to be shown.
    pub(in crate::import) fault: Option<Error>,
    /// The letters of keys, doors and foxes, not yet checked.
    pub(in crate::import) pieces: Vec<Letter>,
    /// What a drawing was taken for, in a line for the user. A hex maze leaves no doubt, and has none.
    pub reading: Option<String>,
}

pub(super) fn settle(mut sketch: Sketch, recipe: &Recipe) -> Result<Drawn, ReadError> {
    let letters = std::mem::take(&mut sketch.letters);
    let legend = Legend::of(letters, &sketch.alphabet, recipe.exit.is_some());
    legend.check(&sketch.alphabet)?;
    let grid = &sketch.grid;
    if let Some(filled) = sketch.filled.iter().find(|filled| !grid.is_solid(filled.cell)) {
        let doubt = "a passage leads into this filled cell: wall it in, or clear it";
        return Err(ReadError::misdrawn(filled.at, doubt));
    }
    for (end, cell) in [(End::Entry, recipe.entry), (End::Exit, recipe.exit)] {
        if let Some(cell) = cell.filter(|&cell| !grid.size().contains(cell)) {
            return Err(Error::EndOutside { end, cell, size: grid.size() }.into());
        }
    }
    sketch.gaps.retain(|gap| !grid.is_solid(gap.cell));
    sketch.gaps.sort_by_key(|gap| gap.at);
    // A free block in a corner opens two sides.
    sketch.gaps.dedup_by_key(|gap| gap.at);

    let ends = find_ends(&sketch, &legend, recipe)?;
    let [entry, exit] = ends.map(Shown::cell);
    let reading = Some(reading(&sketch, ends, recipe));
    let notes = notes(&sketch, ends, recipe)?;
    let mut maze = Maze::new(sketch.grid, entry, exit);
    maze.notes = notes;
    let mut fault = maze.connect().err();
    // A letter that is walled in is cut off like any other, and its cell is not drawn solid.
    if let Some(Error::EndSolid { cell, .. }) = fault
        && ![recipe.entry, recipe.exit].contains(&Some(cell))
    {
        fault = Some(Error::NoWayOut { entry, exit });
    }
    Ok(Drawn { maze, fault, pieces: legend.pieces, reading })
}

/// What was taken for the size, the walls and each end. Some grids cannot be told from their opposite.
fn reading(sketch: &Sketch, [entry, exit]: [Shown; 2], recipe: &Recipe) -> String {
    let cells = if sketch.has_a_cell_a_block { ", a cell for each block" } else { "" };
    let ends = match recipe.ends {
        Some(ends) => format!("ends from {}", Setting::Ends.set_to(ends).spelling),
        None => format!("entry {entry}, exit {exit}"),
    };
    format!(
        "{}{cells}, with walls of {}; {ends}",
        sketch.grid.size(),
        sketch.alphabet.walls_in_words
    )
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
            Some(gap) => Shown::Gap(gap.cell),
            None => Shown::Corner(corner(grid, End::Entry, exits.first().map(|exit| exit.cell()))),
        }
    };
    if exits.is_empty() {
        exits.extend(
            gaps.iter().filter(|gap| gap.cell != entry.cell()).map(|gap| Shown::Gap(gap.cell)),
        );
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
    let root = other_end.or_else(|| tree::largest(grid.size(), |cell| grid.passages(cell)));
    let root = root.unwrap_or(Cell::new(0, 0));
    let tree = Tree::of(grid, root);
    let mut cells = grid.open_cells().filter(|&cell| tree.reaches(cell));
    let first = cells.next().unwrap_or(root);
    let last = cells.next_back().unwrap_or(root);
    let (usual, opposite) = if end == End::Entry { (first, last) } else { (last, first) };
    if Some(usual) == other_end { opposite } else { usual }
}
