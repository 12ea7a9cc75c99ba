//! Lengthens the solution of a perfect maze through the maze's own branches.
//!
//! Every cell hangs from one cell of the solution. Opening a wall between two branches makes a
//! loop; closing a passage of the solution on that loop makes the maze perfect again, and sends
//! the solution out along one branch and back along the other. Detours around different stretches
//! of the solution are independent, so one pass over the grid makes many.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Goals;
use crate::maze::{CellMap, Directions, Grid, Random, Route, Tree, Wall};

/// Rounds without progress after which an attempt is given up.
const PATIENCE: u32 = 150;

/// Gives the start a second way out, if it has a wall to open.
pub(super) fn fork_the_start(grid: &mut Grid, goals: &Goals, random: &mut Random) {
    if !grid.is_dead_end(goals.entry) {
        return;
    }
    let mut sides = grid.inner_walls(goals.entry).members().to_vec();
    random.shuffle(&mut sides);
    let walls = sides.into_iter().map(|side| Wall::new(goals.entry, side));
    let Some(opening) = walls.min_by_key(|wall| wall.beyond() == goals.exit) else { return };
    let around = Tree::of(grid, goals.entry).route_to(opening.beyond());
    if let Some(cut) = random.pick(&around.crossings().skip(1).collect::<Vec<_>>()) {
        grid.open(opening);
        grid.close(cut);
    }
}

/// Makes detours until the solution has its moves and directions, and gives the best maze seen.
pub(super) fn lengthen(mut grid: Grid, goals: &Goals, rounds: u32, random: &mut Random) -> Grid {
    let mut best = (None, grid.clone());
    let mut stalled = 0;
    for _ in 0..rounds {
        let survey = Survey::new(&grid, goals);
        let moves = survey.solution.len();
        let directions =
            if goals.four_directions { survey.solution.directions() } else { Directions::ALL };
        if moves >= goals.moves && directions == Directions::ALL {
            return grid;
        }
        let progress = Some((moves.min(goals.moves), directions.len()));
        if progress > best.0 {
            (best, stalled) = ((progress, grid.clone()), 0);
        } else {
            stalled += 1;
        }
        if stalled > PATIENCE || survey.detours(&grid).next().is_none() {
            break;
        }
        if stalled % 3 == 2 && moves < goals.moves {
            survey.loosen(&mut grid, goals, random);
        } else {
            let wanted = goals.moves.saturating_sub(moves).max(2 + stalled);
            survey.make_detours(&mut grid, goals, wanted, stalled > 0, random);
        }
    }
    best.1
}

/// Where a cell hangs from the solution.
#[derive(Debug, Clone, Copy, Default)]
struct Hold {
    /// The number of the solution's cell at the top of its branch.
    anchor: u32,
    /// Moves from there.
    depth: u32,
}

/// What opening one wall would do.
#[derive(Debug, Clone)]
struct Detour {
    wall: Wall,
    /// The moves of the solution that it replaces.
    bypassed: Range<u32>,
    /// The moves that it adds, less those.
    gain: i64,
}

struct Survey {
    tree: Tree,
    solution: Route,
    holds: CellMap<Hold>,
}

impl Survey {
    fn new(grid: &Grid, goals: &Goals) -> Self {
        let tree = Tree::of(grid, goals.entry);
        let solution = tree.route_to(goals.exit);
        let mut holds = CellMap::filled(grid.size(), Hold { anchor: 0, depth: u32::MAX });
        for (cell, anchor) in solution.cells().zip(0..) {
            holds[cell] = Hold { anchor, depth: 0 };
        }
        for cell in tree.preorder(goals.entry) {
            if let Some(parent) = tree.parent(cell).filter(|_| holds[cell].depth != 0) {
                holds[cell] = Hold { depth: holds[parent].depth + 1, ..holds[parent] };
            }
        }
        Self { tree, solution, holds }
    }

    fn detours(&self, grid: &Grid) -> impl Iterator<Item = Detour> {
        Wall::all(grid.size()).filter_map(|wall| {
            let (a, b) = (self.holds[wall.cell], self.holds[wall.beyond()]);
            if a.anchor == b.anchor
                || grid.is_open(wall.cell, wall.side)
                || grid.is_solid(wall.cell)
                || grid.is_solid(wall.beyond())
            {
                return None;
            }
            let gain = i64::from(a.depth + b.depth + 1) - i64::from(a.anchor.abs_diff(b.anchor));
            Some(Detour { wall, bypassed: a.anchor.min(b.anchor)..a.anchor.max(b.anchor), gain })
        })
    }

    /// Adds about `wanted` moves. When `stuck`, it also shifts the solution sideways, for no gain
    /// or a small loss, which brings spare cells together.
    fn make_detours(
        &self,
        grid: &mut Grid,
        goals: &Goals,
        wanted: u32,
        stuck: bool,
        random: &mut Random,
    ) {
        let least = if stuck { -2 * i64::from(random.one_in(16)) } else { 1 };
        let mut detours: Vec<Detour> =
            self.detours(grid).filter(|detour| detour.gain >= least).collect();
        random.shuffle(&mut detours);
        // Several modest detours wander more than one long finger, and overshoot less.
        let modest = i64::from(wanted / 2 + 2);
        detours.sort_by_key(|detour| (detour.gain <= 0, detour.gain.max(modest)));

        let crossings: Vec<Wall> = self.solution.crossings().collect();
        let mut taken = BTreeMap::new();
        let mut left = i64::from(wanted);
        for Detour { wall, bypassed, gain } in detours {
            let before = taken.range(..=bypassed.end).next_back();
            let overlaps = before.is_some_and(|(_, &end)| end >= bypassed.start);
            if overlaps || (gain > left + 2 && !taken.is_empty()) {
                continue;
            }
            let touches_start = wall.cell == goals.entry || wall.beyond() == goals.entry;
            let first_cut = bypassed.start.max(u32::from(goals.two_ways && !touches_start));
            if let Some(cut) = random.pick(&crossings[first_cut as usize..bypassed.end as usize]) {
                grid.open(wall);
                grid.close(cut);
                taken.insert(bypassed.start, bypassed.end);
                left -= gain;
            }
            if left <= 0 {
                break;
            }
        }
    }

    /// Hangs spare cells on other neighbours, which offers new detours. A cell only ever moves to
    /// one nearer the solution, so no loop can form.
    fn loosen(&self, grid: &mut Grid, goals: &Goals, random: &mut Random) {
        for cell in grid.size().cells() {
            let Some(back) = self.tree.back(cell) else { continue };
            if goals.two_ways && cell.step(back) == goals.entry {
                continue;
            }
            let nearer = Directions::matching(|way| {
                self.holds
                    .get(cell.step(way))
                    .is_some_and(|hold| hold.depth < self.holds[cell].depth)
            });
            if let Some(way) = random.pick(nearer.members()) {
                grid.close(Wall::new(cell, back));
                grid.open(Wall::new(cell, way));
            }
        }
    }
}
