//! Lengthens the solution of a perfect maze through the maze's own branches.
//!
//! Every cell hangs from one cell of the solution. Opening a wall between two branches makes a
//! loop; closing a passage of the solution on that loop makes the maze perfect again, and sends
//! the solution out along one branch and back along the other. Detours around different stretches
//! of the solution are independent, so one pass over the grid makes many.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Goals;
use crate::maze::{Cell, CellMap, Direction, Directions, Grid, Random, Route, Tree, Wall};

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
    // A passage straight to the exit is the last choice.
    let Some(opening) = walls.min_by_key(|wall| wall.beyond() == goals.exit) else { return };
    let around = Tree::of(grid, goals.entry).route_to(opening.beyond());
    if let Some(cut) = random.pick(&around.crossings().skip(1).collect::<Vec<_>>()) {
        grid.open(opening);
        grid.close(cut);
    }
}

/// Makes detours until the solution has its moves and directions, and gives the best maze seen.
pub(super) fn lengthen(mut grid: Grid, goals: &Goals, rounds: u32, random: &mut Random) -> Grid {
    let mut best = grid.clone();
    // The moves and then the directions that the best maze has, of those wanted.
    let mut best_progress = None;
    let mut stalled = 0;
    for _ in 0..rounds {
        let branches = SolutionBranches::of(&grid, goals);
        let moves = branches.solution.len();
        let directions =
            if goals.four_directions { branches.solution.directions() } else { Directions::ALL };
        if moves >= goals.moves && directions == Directions::ALL {
            return grid;
        }
        let progress = Some((moves.min(goals.moves), directions.len()));
        if progress > best_progress {
            best = grid.clone();
            best_progress = progress;
            stalled = 0;
        } else {
            stalled += 1;
        }
        if stalled > PATIENCE || !branches.has_detour(&grid) {
            break;
        }
        if stalled % 3 == 2 && moves < goals.moves {
            loosen(&mut grid, &branches, goals, random);
        } else {
            let wanted = goals.moves.saturating_sub(moves).max(2 + stalled);
            let detours = branches.detours(&grid, least_gain(stalled, random));
            make_detours(&mut grid, &branches.solution, goals, detours, wanted, random);
        }
    }
    best
}

/// When stalled, the solution may also shift sideways, for no gain or now and then a small loss.
/// That brings spare cells together.
fn least_gain(stalled: u32, random: &mut Random) -> i64 {
    match stalled {
        0 => 1,
        _ if random.one_in(16) => -2,
        _ => 0,
    }
}

/// Those that gain come first: the modest ones in random order, and then the rest by length.
/// Several modest detours wander more than one long finger, and overshoot less.
fn sort_for_choice(detours: &mut [Detour], wanted: u32, random: &mut Random) {
    random.shuffle(detours);
    let modest = i64::from(wanted / 2 + 2);
    detours.sort_by_key(|detour| (detour.gain <= 0, detour.gain.max(modest)));
}

/// Makes some of these detours, which add about `wanted` moves.
fn make_detours(
    grid: &mut Grid,
    solution: &Route,
    goals: &Goals,
    mut detours: Vec<Detour>,
    wanted: u32,
    random: &mut Random,
) {
    sort_for_choice(&mut detours, wanted, random);
    let crossings: Vec<Wall> = solution.crossings().collect();
    // The stretches of the solution that are bypassed already: each one's end, by its start.
    let mut stretches = BTreeMap::new();
    let mut still_wanted = i64::from(wanted);
    for Detour { wall, bypassed, gain } in detours {
        let before = stretches.range(..=bypassed.end).next_back();
        let overlaps = before.is_some_and(|(_, &end)| end >= bypassed.start);
        let overshoots = gain > still_wanted + 2 && !stretches.is_empty();
        if overlaps || overshoots {
            continue;
        }
        // Closing the first move would take a way out from the start, unless the wall gives one.
        let touches_start = wall.cell == goals.entry || wall.beyond() == goals.entry;
        let keeps_first_move = goals.two_ways && !touches_start;
        let first_cut = if keeps_first_move { bypassed.start.max(1) } else { bypassed.start };
        if let Some(cut) = random.pick(&crossings[first_cut as usize..bypassed.end as usize]) {
            grid.open(wall);
            grid.close(cut);
            stretches.insert(bypassed.start, bypassed.end);
            still_wanted -= gain;
        }
        if still_wanted <= 0 {
            break;
        }
    }
}

/// Hangs spare cells on other neighbours, which offers new detours. A cell only ever moves to one
/// nearer the solution, so no loop can form.
fn loosen(grid: &mut Grid, branches: &SolutionBranches, goals: &Goals, random: &mut Random) {
    for cell in grid.size().cells() {
        let Some(back) = branches.tree.back(cell) else { continue };
        let depth = branches.depth(cell);
        if depth == 0 || (goals.two_ways && cell.step(back) == goals.entry) {
            continue;
        }
        let nearer = Directions::matching(|way| branches.depth(cell.step(way)) < depth);
        if let Some(way) = random.pick(nearer.members()) {
            grid.close(Wall::new(cell, back));
            grid.open(Wall::new(cell, way));
        }
    }
}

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
struct Detour {
    wall: Wall,
    /// The moves of the solution that it replaces.
    bypassed: Range<u32>,
    /// The moves that it adds, less those that it replaces.
    gain: i64,
}

struct SolutionBranches {
    tree: Tree,
    solution: Route,
    offshoots: CellMap<Offshoot>,
}

impl SolutionBranches {
    fn of(grid: &Grid, goals: &Goals) -> Self {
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
    fn depth(&self, cell: Cell) -> u32 {
        self.offshoots.get(cell).unwrap_or(&Offshoot::NONE).depth
    }

    fn has_detour(&self, grid: &Grid) -> bool {
        Wall::all(grid.size()).any(|wall| self.detour_through(grid, wall, i64::MIN).is_some())
    }

    /// The detours that gain at least so many moves, in the reading order of their walls.
    fn detours(&self, grid: &Grid, least_gain: i64) -> Vec<Detour> {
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
