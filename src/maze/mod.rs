//! Mazes: making, solving and measuring them. Nothing here does I/O.
//!
//! A [`Recipe`] makes a [`Maze`]; [`Maze::from_text`] reads one.

mod algorithm;
mod carve;
mod carving;
mod deviation;
mod difficulty;
mod direction;
mod error;
mod extremes;
mod geometry;
mod grid;
mod loops;
mod marks;
mod mask;
mod recipe;
mod route;
mod seed;
mod stamp;
mod stats;
mod tree;

pub use self::algorithm::Algorithm;
pub use self::carving::Carving;
pub use self::deviation::Deviation;
pub use self::difficulty::Difficulty;
pub use self::direction::Direction;
pub(crate) use self::direction::Directions;
pub use self::error::Error;
pub(crate) use self::geometry::CellMap;
pub use self::geometry::{Cell, End, Size, TextPosition};
pub use self::grid::Grid;
pub(crate) use self::grid::Wall;
pub use self::marks::Marks;
pub use self::mask::Mask;
pub use self::recipe::{Ends, Recipe};
pub use self::route::Route;
pub(crate) use self::seed::Random;
pub use self::seed::Seed;
pub use self::stamp::Stamp;
pub use self::stats::Stats;
use self::tree::DisjointSets;
pub(crate) use self::tree::{Tree, largest_piece};
pub use crate::import::ReadError;

/// A grid whose cells all connect, solid ones aside, with an entry and an exit among them. In a
/// puzzle's maze some parts may connect only by its burrows, which the maze's own routes do not take.
///
/// Two mazes are equal if their walls and ends are, wherever they came from.
#[derive(Debug, Clone)]
pub struct Maze {
    pub(crate) grid: Grid,
    entry: Cell,
    exit: Cell,
    pub(crate) seed: Option<Seed>,
    pub(crate) notes: Vec<Deviation>,
}

impl Maze {
    /// The caller vouches for the cells and the ends, or else has them checked by `connect`.
    pub(crate) fn new(grid: Grid, entry: Cell, exit: Cell) -> Self {
        Self { grid, entry, exit, seed: None, notes: Vec::new() }
    }

    /// The walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The width and the height.
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// Where the player starts.
    pub fn entry(&self) -> Cell {
        self.entry
    }

    /// Where the player wins.
    pub fn exit(&self) -> Cell {
        self.exit
    }

    /// The seed that made it; `None` if it was read.
    pub fn seed(&self) -> Option<&Seed> {
        self.seed.as_ref()
    }

    /// How it differs from what was asked for, or from its file.
    pub fn notes(&self) -> &[Deviation] {
        &self.notes
    }

    /// A shortest route from the entry to the exit.
    pub fn solve(&self) -> Route {
        Tree::of(&self.grid, self.entry).route_to(self.exit)
    }

    /// The cells in the order that the solver reaches them, up to the exit.
    pub fn search_order(&self) -> Vec<Cell> {
        let mut order = Vec::new();
        Tree::search(self.size(), self.entry, |cell, _| {
            if order.last() != Some(&self.exit) {
                order.push(cell);
            }
            self.grid.passages(cell)
        });
        order
    }

    /// The longest route between any two cells.
    ///
    /// With loops, where the true answer is NP-hard, it is the shortest route between two cells
    /// that are far apart: the farthest from the first cell, and the farthest from that.
    pub fn longest(&self) -> Route {
        extremes::longest(&self.grid)
    }

    /// The route with most turns between any two cells.
    ///
    /// With loops, it is a shortest route between the ends of the twistiest route in the
    /// breadth-first tree of the first cell.
    pub fn twistiest(&self) -> Route {
        extremes::twistiest(&self.grid)
    }

    /// The maze and its solution in the A-Maze-ing hex format.
    pub fn to_hex(&self) -> String {
        const DIGITS: &[u8; 16] = b"0123456789ABCDEF";
        let size = self.size();
        let mut text = String::with_capacity((size.area() + size.height()) as usize);
        for cell in size.cells() {
            text.push(char::from(DIGITS[usize::from(self.grid.passages(cell).others().bits())]));
            if cell.x == size.last().x {
                text.push('\n');
            }
        }
        text + &format!("\n{}\n{}\n{}\n", self.entry, self.exit, self.solve())
    }

    /// Its solid cells.
    pub(crate) fn shape(&self) -> Mask {
        Mask::from_fn(self.size(), |cell| self.grid.is_solid(cell))
    }

    /// Checks the ends of a maze from elsewhere, and makes solid what the entry cannot reach. Each of
    /// the `burrows` joins two cells.
    pub(crate) fn connect(&mut self, burrows: &[[Cell; 2]]) -> Result<(), Error> {
        let (grid, entry, exit) = (&mut self.grid, self.entry, self.exit);
        check_ends(grid.size(), [entry, exit], |cell| !grid.is_solid(cell))?;
        let mut parts = vec![Tree::of(grid, entry)];
        while let Some(&[near, far]) =
            burrows.iter().find(|&&[near, far]| reaches(&parts, near) != reaches(&parts, far))
        {
            parts.push(Tree::of(grid, if reaches(&parts, near) { far } else { near }));
        }
        if !reaches(&parts, exit) {
            return Err(Error::NoWayOut { entry, exit });
        }
        let mut lost = grid.open_cells().filter(|&cell| !reaches(&parts, cell));
        let Some(first) = lost.next() else { return Ok(()) };
        self.notes.push(Deviation::Unreachable { cells: lost.count() as u32 + 1, first });
        for cell in grid.size().cells().filter(|&cell| !reaches(&parts, cell)) {
            for side in grid.passages(cell) {
                grid.close(Wall::new(cell, side));
            }
        }
        Ok(())
    }

    /// Stands in for the seed of a maze that was read.
    pub(crate) fn fingerprint(&self) -> blake3::Hash {
        blake3::hash(self.to_hex().as_bytes())
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, self.entry, self.exit) == (&other.grid, other.entry, other.exit)
    }
}

impl Eq for Maze {}

fn reaches(parts: &[Tree], cell: Cell) -> bool {
    parts.iter().any(|part| part.reaches(cell))
}

/// Refuses ends that are outside, solid or equal.
fn check_ends(
    size: Size,
    [entry, exit]: [Cell; 2],
    is_free: impl Fn(Cell) -> bool,
) -> Result<(), Error> {
    for (end, cell) in [(End::Entry, entry), (End::Exit, exit)] {
        if !size.contains(cell) {
            return Err(Error::EndOutside { end, cell, size });
        }
        if !is_free(cell) {
            return Err(Error::EndSolid { end, cell });
        }
    }
    if entry == exit { Err(Error::EndsEqual(entry)) } else { Ok(()) }
}
