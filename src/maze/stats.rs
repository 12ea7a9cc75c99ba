//! Figures that say how hard a maze is.

use super::{Cell, CellMap, Grid, Route, Tree, Wall};

/// A wrong branch of this many cells, or more, makes its fork deep.
pub(super) const DEEP_BRANCH: usize = 5;

/// Figures that say how hard a maze is; see [`Maze::stats`](super::Maze::stats).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Cells that are not solid.
    pub cells: u32,
    /// Moves in the solution.
    pub moves: u32,
    /// Changes of direction in the solution.
    pub turns: u32,
    /// Cells of the solution, the exit aside, that have a wrong way out.
    pub forks: u32,
    /// Forks with a wrong branch that runs five cells or more.
    pub deep_forks: u32,
    /// Cells with one passage.
    pub dead_ends: u32,
    /// Passages beyond those that a perfect maze would have.
    pub loops: u32,
    /// The expected moves of a memoryless random walk to the exit; `None` if there are loops.
    pub effort: Option<u64>,
}

impl Stats {
    pub(super) fn measure(grid: &Grid, entry: Cell, exit: Cell) -> Self {
        let tree = Tree::of(grid, entry);
        let solution = tree.route_to(exit);
        let on_route = cells_of(grid, &solution);
        let is_fork =
            |cell: Cell| grid.passages(cell).into_iter().any(|way| !on_route[cell.step(way)]);
        let loops = grid.loops();
        Self {
            cells: grid.open_cells().count() as u32,
            moves: solution.len(),
            turns: solution.turns(),
            forks: solution.crossings().filter(|wall| is_fork(wall.cell)).count() as u32,
            deep_forks: deep_forks(grid, &solution),
            dead_ends: grid.size().cells().filter(|&cell| grid.is_dead_end(cell)).count() as u32,
            loops,
            effort: (loops == 0).then(|| effort(&tree, &solution)),
        }
    }
}

pub(super) fn cells_of(grid: &Grid, route: &Route) -> CellMap<bool> {
    let mut on_route = CellMap::filled(grid.size(), false);
    route.cells().for_each(|cell| on_route[cell] = true);
    on_route
}

pub(super) fn deep_forks(grid: &Grid, solution: &Route) -> u32 {
    let mut taken = cells_of(grid, solution);
    solution.crossings().filter(|wall| runs(grid, &mut taken, wall.cell, DEEP_BRANCH)).count()
        as u32
}

/// Whether one can walk on for `cells` more cells that are not taken.
fn runs(grid: &Grid, taken: &mut CellMap<bool>, from: Cell, cells: usize) -> bool {
    cells == 0
        || grid.passages(from).into_iter().any(|way| {
            let next = from.step(way);
            if std::mem::replace(&mut taken[next], true) {
                return false;
            }
            let found = runs(grid, taken, next, cells - 1);
            taken[next] = false;
            found
        })
}

/// On a tree, a random walk takes 2k - 1 moves on average to cross a passage with k cells behind.
fn effort(tree: &Tree, solution: &Route) -> u64 {
    let mut behind = 0;
    let crossing = |Wall { cell, side }| {
        let branches = tree.children(cell).without(side).into_iter();
        behind += 1 + branches.flat_map(|way| tree.preorder(cell.step(way))).count() as u64;
        2 * behind - 1
    };
    solution.crossings().map(crossing).sum()
}
