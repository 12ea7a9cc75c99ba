//! Lengthens the solution of a perfect maze through the maze's own branches.
//!
//! Every cell hangs from one cell of the solution. Opening a wall between two branches makes a
//! loop; closing a passage of the solution on that loop makes the maze perfect again, and sends
//! the solution out along one branch and back along the other. Detours around different stretches
//! of the solution are independent, so one pass over the grid makes many.

use std::collections::BTreeMap;

use super::Goals;
use super::branches::{Detour, SolutionBranches};
use crate::maze::{Directions, Grid, Random, Route, Tree, Wall};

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
