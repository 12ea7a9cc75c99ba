//! A perfect maze seen as its solution and the branches that hang from it.

use std::ops::Range;

use super::Goals;
use crate::maze::{Cell, CellMap, Direction, Grid, Route, Tree, Wall};

/// Where a cell hangs from the solution.
#[derive(Debug, Clone, Copy)]
struct Offshoot {
    /// The number of the solution's cell at the top of its branch.
    anchor: u32,
    /// Moves from there.
    depth: u32,
}

impl Offshoot {
    /// For a solid cell.
    const NONE: Self = Self { anchor: 0, depth: u32::MAX };
}

/// What opening one wall between two branches would do.
#[derive(Debug, Clone)]
pub(super) struct Detour {
    pub(super) wall: Wall,
    /// The moves of the solution that it replaces.
    pub(super) bypassed: Range<u32>,
    /// The moves that it adds, less those.
    pub(super) gain: i64,
}

pub(super) struct SolutionBranches {
    pub(super) tree: Tree,
    pub(super) solution: Route,
    offshoots: CellMap<Offshoot>,
}

impl SolutionBranches {
    pub(super) fn of(grid: &Grid, goals: &Goals) -> Self {
        let tree = Tree::of(grid, goals.entry);
        let solution = tree.route_to(goals.exit);
        let mut offshoots = CellMap::filled(grid.size(), Offshoot::NONE);
        // Each cell that is off the solution waits here with the move that leads into it.
        let mut waiting = Vec::new();
        let mut cell = goals.entry;
        for anchor in 0..=solution.len() {
            offshoots[cell] = Offshoot { anchor, depth: 0 };
            let onward = solution.moves().get(anchor as usize).copied();
            let known = [tree.back(cell), onward].into_iter().flatten().collect();
            for way in grid.passages(cell).without_all(known) {
                waiting.push((cell.step(way), way, 1));
            }
            while let Some((next, way_in, depth)) = waiting.pop() {
                offshoots[next] = Offshoot { anchor, depth };
                for way in grid.passages(next).without(way_in.opposite()) {
                    waiting.push((next.step(way), way, depth + 1));
                }
            }
            cell = onward.map_or(cell, |way| cell.step(way));
        }
        Self { tree, solution, offshoots }
    }

    /// The moves from the solution to a cell; more than any other's if it is solid or outside.
    pub(super) fn depth(&self, cell: Cell) -> u32 {
        self.offshoots.get(cell).unwrap_or(&Offshoot::NONE).depth
    }

    pub(super) fn has_detour(&self, grid: &Grid) -> bool {
        Wall::all(grid.size()).any(|wall| self.detour_through(grid, wall, i64::MIN).is_some())
    }

    /// The detours that gain at least so many moves, in the reading order of their walls.
    pub(super) fn detours(&self, grid: &Grid, least_gain: i64) -> Vec<Detour> {
        let last = grid.size().last();
        let mut detours = Vec::new();
        // This runs in every round, and plain loops are faster than `Wall::all`.
        for y in 0..=last.y {
            for x in 0..=last.x {
                let cell = Cell::new(x, y);
                if x < last.x {
                    let wall = Wall::new(cell, Direction::East);
                    detours.extend(self.detour_through(grid, wall, least_gain));
                }
                if y < last.y {
                    let wall = Wall::new(cell, Direction::South);
                    detours.extend(self.detour_through(grid, wall, least_gain));
                }
            }
        }
        detours
    }

    #[inline]
    fn detour_through(&self, grid: &Grid, wall: Wall, least_gain: i64) -> Option<Detour> {
        let (near, far) = (self.offshoots[wall.cell], self.offshoots[wall.beyond()]);
        let bypassed = near.anchor.min(far.anchor)..near.anchor.max(far.anchor);
        let added = i64::from(near.depth) + i64::from(far.depth) + 1;
        let gain = added - i64::from(near.anchor.abs_diff(far.anchor));
        // The gain comes first, since it rules out nearly every wall.
        let is_detour = gain >= least_gain
            && near.anchor != far.anchor
            && near.depth.max(far.depth) != Offshoot::NONE.depth
            && !grid.is_open(wall.cell, wall.side);
        if is_detour { Some(Detour { wall, bypassed, gain }) } else { None }
    }
}
