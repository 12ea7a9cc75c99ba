//! Opens dead ends into loops, without making the maze easier than its goals allow.

use super::difficulty::Goals;
use super::{Cell, Deviation, Direction, Directions, Grid, Random, Tree, Wall};

/// Opens `percent` of the dead ends, and says so if the goals left it short of that.
pub(super) fn open(
    grid: &mut Grid,
    percent: u8,
    goals: &Goals,
    random: &mut Random,
) -> Option<Deviation> {
    let solution = goals.solve(grid);
    let mut opener = LoopOpener::new(grid, goals, goals.moves.min(solution.len()));
    let mut shortfall = opener.open_share(percent, random);
    let had_four_directions = goals.four_directions && solution.directions() == Directions::ALL;
    if goals.deep_forks > 0 || (had_four_directions && !needs_four_directions(&opener.grid, goals))
    {
        // Only a solution that stays the one shortest way is sure to keep its shape.
        opener = LoopOpener::new(grid, goals, solution.len() + 1);
        shortfall = opener.open_share(percent, random);
    }
    if shortfall.is_none() && opener.grid.loops() == 0 && opener.grid == *grid {
        return Some(Deviation::NoLoops);
    }
    *grid = opener.grid;
    shortfall
}

/// Whether every shortest solution, not just the reported one, uses all four directions.
fn needs_four_directions(grid: &Grid, goals: &Goals) -> bool {
    let fewest = goals.solve(grid).len();
    Direction::ALL.into_iter().all(|banned| {
        let tree =
            Tree::search(grid.size(), goals.entry, |cell, _| grid.passages(cell).without(banned));
        !tree.reaches(goals.exit) || tree.route_to(goals.exit).len() > fewest
    })
}

/// How many dead ends opening a wall would do away with.
fn dead_ends_beside(grid: &Grid, wall: Wall) -> usize {
    usize::from(grid.is_dead_end(wall.cell)) + usize::from(grid.is_dead_end(wall.beyond()))
}

struct LoopOpener<'a> {
    grid: Grid,
    goals: &'a Goals,
    /// No way to the exit through a new passage may be shorter than this.
    fewest_moves: u32,
    /// Its passages are the walls that could not be opened. More loops never make one of them safe.
    refused: Grid,
}

impl<'a> LoopOpener<'a> {
    fn new(grid: &Grid, goals: &'a Goals, fewest_moves: u32) -> Self {
        Self { grid: grid.clone(), goals, fewest_moves, refused: Grid::closed(grid.size()) }
    }

    fn open_share(&mut self, percent: u8, random: &mut Random) -> Option<Deviation> {
        let mut dead_ends: Vec<Cell> =
            self.grid.size().cells().filter(|&cell| self.can_open(cell)).collect();
        random.shuffle(&mut dead_ends);
        let wanted = (dead_ends.len() as u64 * u64::from(percent)).div_ceil(100) as usize;
        let mut opened = 0;
        // Each pass offers more than the last, so that few are needed when most are refused.
        let mut spare = 0;
        while opened < wanted {
            let offers = self.offers(&dead_ends, wanted - opened + spare, random);
            if offers.is_empty() {
                break;
            }
            opened += self.open_safe_walls(&offers, wanted - opened, dead_ends_beside);
            dead_ends.retain(|&cell| self.grid.is_dead_end(cell));
            spare = spare * 2 + 1;
        }
        if percent == 100 {
            self.ensure_two_loops(random);
        }
        if opened < wanted {
            return Some(Deviation::FewLoops { wanted: wanted as u32, opened: opened as u32 });
        }
        None
    }

    fn can_open(&self, cell: Cell) -> bool {
        self.grid.is_dead_end(cell) && !self.grid.inner_walls(cell).is_empty()
    }

    /// A-Maze-ing wants two loops, which a small maze may lack the dead ends for.
    fn ensure_two_loops(&mut self, random: &mut Random) {
        const PASSES: u32 = 8;
        for _ in 0..PASSES {
            let loops = self.grid.loops() as usize;
            if loops >= 2 {
                return;
            }
            let cells: Vec<Cell> = self.grid.open_cells().collect();
            let offers = self.offers(&cells, cells.len(), random);
            self.open_safe_walls(&offers, 2 - loops, |_, _| 1);
        }
    }

    /// One untried wall each from the first `most` cells that have one.
    fn offers(&self, cells: &[Cell], most: usize, random: &mut Random) -> Vec<Wall> {
        let mut offers = Vec::new();
        for &cell in cells {
            if offers.len() == most {
                break;
            }
            let untried = self.grid.inner_walls(cell).without_all(self.refused.passages(cell));
            if let Some(side) = random.pick(untried.members()) {
                offers.push(Wall::new(cell, side));
            }
        }
        offers
    }

    /// Opens offered walls that are safe until their `worth` adds up to `wanted`.
    /// Gives that sum. A wall that is worth nothing stays.
    ///
    /// A wall is judged when the search from the entry first comes to it, so the distance to it is
    /// final. Any way to the exit ends with a last new passage and then old ones only, so the old
    /// distances to the exit are enough to bound every way.
    fn open_safe_walls(
        &mut self,
        offers: &[Wall],
        wanted: usize,
        worth: fn(&Grid, Wall) -> usize,
    ) -> usize {
        let mut gained = 0;
        let size = self.grid.size();
        let mut offered = Grid::closed(size);
        for &wall in offers {
            offered.open(wall);
        }
        let to_exit = Tree::distances(&self.grid, self.goals.exit);
        let mut next_root = Some(self.goals.entry);
        while let Some(root) = next_root {
            Tree::search(size, root, |cell, from_root| {
                for side in offered.passages(cell) {
                    let wall = Wall::new(cell, side);
                    offered.close(wall);
                    let moves = to_exit[wall.beyond()].saturating_add(from_root + 1);
                    if moves < self.fewest_moves || self.clears_an_area(wall) {
                        self.refused.open(wall);
                    } else if gained < wanted && worth(&self.grid, wall) > 0 {
                        gained += worth(&self.grid, wall);
                        self.grid.open(wall);
                    }
                }
                self.grid.passages(cell)
            });
            // A part of the maze that only a burrow leads to needs a search of its own.
            let unjudged = offers.iter().find(|wall| offered.is_open(wall.cell, wall.side));
            next_root = unjudged.map(|wall| wall.cell);
        }
        gained
    }

    /// Whether this is the last wall inside some 3x3 cells.
    fn clears_an_area(&mut self, wall: Wall) -> bool {
        self.grid.open(wall);
        let Cell { x, y } = wall.cell;
        let mut cleared = false;
        for top in y.saturating_sub(2)..=y {
            for left in x.saturating_sub(2)..=x {
                cleared |= self.grid.is_open_area(Cell::new(left, top));
            }
        }
        self.grid.close(wall);
        cleared
    }
}
