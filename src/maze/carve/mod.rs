//! Carves a perfect maze, which has one route between any two cells, and plays the carving back.

mod algorithms;
mod canvas;

use self::canvas::Canvas;
use super::{Cell, Grid, Mask, Random, Wall};
use crate::keyword::keyword_enum;

keyword_enum! {
    /// How passages are carved, which decides a maze's texture.
    pub enum Algorithm {
        /// Grows from random cells of its frontier: many short dead ends.
        #[default]
        Prim = "prim" | "prims" | "prim's",
        /// Depth-first search: long winding corridors.
        Backtracker = "backtracker" | "backtracking" | "backtrack" | "recursive-backtracker"
            | "recursive-backtracking" | "dfs" | "rb",
        /// Joins random pieces: many short dead ends, with no grain.
        Kruskal = "kruskal" | "kruskals" | "kruskal's",
        /// Loop-erased random walks: every possible maze is equally likely.
        Wilson = "wilson" | "wilsons" | "wilson's",
        /// One random walk: the same mazes as Wilson's, more slowly.
        AldousBroder = "aldous-broder",
        /// Walks until stuck, then starts again at the next cell with room: long corridors.
        HuntAndKill = "hunt-and-kill" | "hak",
        /// Grows from its newest cell or a random one, evenly: between Prim and the backtracker.
        GrowingTree = "growing-tree",
        /// Joins sets a row at a time.
        Eller = "eller" | "ellers" | "eller's",
        /// Runs along each row and climbs once from each run: the top row is one corridor.
        Sidewinder = "sidewinder",
        /// Each cell opens north or west: a strong diagonal bias.
        BinaryTree = "binary-tree",
        /// Splits chambers with walls that have one gap: long straight walls.
        Division = "division" | "recursive-division",
    }
}

/// An algorithm's own output.
#[derive(Debug)]
pub(super) struct Carved {
    pub(super) grid: Grid,
    /// Each wall that was opened or closed, in order, if that was asked for.
    pub(super) changes: Vec<Wall>,
    /// A random walk ran out of moves, and Kruskal's algorithm finished the maze.
    pub(super) cut_short: bool,
}

impl Algorithm {
    /// Whether the bias is the point, so that a difficulty would spoil it.
    pub(super) fn is_biased(self) -> bool {
        matches!(self, Self::BinaryTree | Self::Sidewinder)
    }

    /// Carves the free cells of a mask, which are one piece.
    pub(super) fn carve(self, mask: &Mask, random: &mut Random, record: bool) -> Carved {
        let mut canvas = Canvas::new(mask, record);
        let mut finished = true;
        match self {
            Self::Prim => algorithms::prim(&mut canvas, random),
            Self::Backtracker => algorithms::backtracker(&mut canvas, random),
            Self::HuntAndKill => algorithms::hunt_and_kill(&mut canvas, random),
            Self::GrowingTree => algorithms::growing_tree(&mut canvas, random),
            Self::Kruskal => algorithms::join_pieces(&mut canvas, random),
            Self::Wilson => finished = algorithms::wilson(&mut canvas, random),
            Self::AldousBroder => finished = algorithms::aldous_broder(&mut canvas, random),
            Self::Eller => algorithms::eller(&mut canvas, random),
            Self::Sidewinder => algorithms::sidewinder(&mut canvas, random),
            Self::BinaryTree => algorithms::binary_tree(&mut canvas, random),
            Self::Division => algorithms::divide(&mut canvas, random),
        }
        // These four know only rectangles, so solid cells leave their maze in pieces.
        let rectangular =
            matches!(self, Self::Eller | Self::Sidewinder | Self::BinaryTree | Self::Division);
        if !finished || (rectangular && mask.has_solid_cells()) {
            algorithms::join_pieces(&mut canvas, random);
        }
        let cut_short = !finished && !canvas.has_one_maze();
        Carved { grid: canvas.to_grid(), changes: canvas.into_changes(), cut_short }
    }
}

/// A maze part way through its making; see [`Recipe::carving`](super::Recipe::carving).
#[derive(Debug, Clone)]
pub struct Carving {
    grid: Grid,
    /// The walls still to be opened or closed, next one last.
    changes: Vec<Wall>,
}

impl Carving {
    /// `changes` took the algorithm to `carved`. What difficulty and loops then altered follows.
    pub(super) fn new(carved: &Grid, mut changes: Vec<Wall>, finished: &Grid) -> Self {
        for wall in Wall::all(carved.size()) {
            if carved.is_open(wall.cell, wall.side) != finished.is_open(wall.cell, wall.side) {
                changes.push(wall);
            }
        }
        // Undoing every change gives the walls as they were before the first.
        changes.reverse();
        let mut grid = finished.clone();
        for &wall in &changes {
            grid.flip(wall);
        }
        Self { grid, changes }
    }

    /// The walls as they now stand.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Opens or closes the next wall, and tells a cell beside it. `None` once the maze is finished.
    pub fn step(&mut self) -> Option<Cell> {
        let wall = self.changes.pop()?;
        self.grid.flip(wall);
        Some(wall.beyond())
    }
}
