//! Figures that say how hard a maze is.

use super::tree::without_loops;
use super::{Cell, CellMap, Grid, Maze, Route, Tree, Wall};

/// A wrong branch of this many cells, or more, makes its fork deep.
pub(super) const DEEP_BRANCH: usize = 5;

/// Figures that say how hard a maze is; see [`Maze::stats`].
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
    /// The expected moves of a memoryless random walk to the exit; `None` if there are loops, or
    /// parts that no passage joins.
    pub effort: Option<u64>,
}

impl Maze {
    /// Measures how hard it is, in linear time.
    pub fn stats(&self) -> Stats {
        let grid = &self.grid;
        let tree = Tree::of(grid, self.entry);
        let solution = tree.route_to(self.exit);
        let on_route = cells_of(grid, &solution);
        let forks = solution.crossings().filter(|wall| is_fork(grid, &on_route, wall.cell));
        // Burrows may join parts that no passage does, and each of those takes one passage fewer.
        let is_one_part = grid.open_cells().all(|cell| tree.reaches(cell));
        let loops = if is_one_part { grid.loops() } else { loops_of_parts(grid) };
        Stats {
            cells: grid.open_cells().count() as u32,
            moves: solution.len(),
            turns: solution.turns(),
            forks: forks.count() as u32,
            deep_forks: deep_forks(grid, &solution),
            dead_ends: grid.size().cells().filter(|&cell| grid.is_dead_end(cell)).count() as u32,
            loops,
            effort: if loops == 0 && is_one_part { Some(effort(&tree, &solution)) } else { None },
        }
    }
}

fn loops_of_parts(grid: &Grid) -> u32 {
    let forest = without_loops(grid.size(), grid.open_walls());
    (grid.passage_count() - forest.passage_count()) as u32
}

/// For each cell, whether the route passes it.
pub(super) fn cells_of(grid: &Grid, route: &Route) -> CellMap<bool> {
    let mut on_route = CellMap::filled(grid.size(), false);
    for cell in route.cells() {
        on_route[cell] = true;
    }
    on_route
}

fn is_fork(grid: &Grid, on_route: &CellMap<bool>, cell: Cell) -> bool {
    grid.passages(cell).into_iter().any(|way| !on_route[cell.step(way)])
}

pub(super) fn deep_forks(grid: &Grid, solution: &Route) -> u32 {
    let mut taken = cells_of(grid, solution);
    let mut forks = 0;
    for wall in solution.crossings() {
        if can_walk_on(grid, &mut taken, wall.cell, DEEP_BRANCH) {
            forks += 1;
        }
    }
    forks
}

/// Whether one can walk on for `cells` more cells that are not taken. Leaves `taken` as it was.
fn can_walk_on(grid: &Grid, taken: &mut CellMap<bool>, from: Cell, cells: usize) -> bool {
    if cells == 0 {
        return true;
    }
    for way in grid.passages(from) {
        let next = from.step(way);
        if taken[next] {
            continue;
        }
        taken[next] = true;
        let is_long_enough = can_walk_on(grid, taken, next, cells - 1);
        taken[next] = false;
        if is_long_enough {
            return true;
        }
    }
    false
}

/// On a tree, a random walk takes 2k - 1 moves on average to cross a passage with k cells behind.
fn effort(tree: &Tree, solution: &Route) -> u64 {
    let (mut cells_behind, mut moves) = (0, 0);
    for Wall { cell, side } in solution.crossings() {
        cells_behind += 1;
        for wrong_way in tree.children(cell).without(side) {
            cells_behind += tree.preorder(cell.step(wrong_way)).count() as u64;
        }
        moves += 2 * cells_behind - 1;
    }
    moves
}
