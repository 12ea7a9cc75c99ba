//! Algorithms that grow one tree, and differ in where they grow it next.

use std::collections::BTreeSet;

use super::canvas::{Canvas, CellState};
use crate::maze::Random;

pub(super) fn prim(canvas: &mut Canvas, random: &mut Random) {
    let mut frontier = Vec::new();
    let mut here = canvas.plant(random);
    loop {
        for way in canvas.around(here, CellState::Fresh) {
            let next = canvas.beside(here, way);
            canvas.set_state(next, CellState::Frontier);
            frontier.push(next);
        }
        if frontier.is_empty() {
            return;
        }
        here = frontier.swap_remove(random.below(frontier.len()));
        if let Some(way) = random.pick(canvas.around(here, CellState::Carved).members()) {
            canvas.carve(canvas.beside(here, way), way.opposite());
        }
    }
}

/// Each cell's heading is the way back, so the search needs no stack.
pub(super) fn backtracker(canvas: &mut Canvas, random: &mut Random) {
    let root = canvas.plant(random);
    let mut here = root;
    loop {
        if let Some(way) = random.pick(canvas.around(here, CellState::Fresh).members()) {
            here = canvas.carve(here, way);
            canvas.set_heading(here, way.opposite());
        } else if here == root {
            return;
        } else {
            here = canvas.beside(here, canvas.heading(here));
        }
    }
}

/// The hunt goes on in reading order from where the walk got stuck, and wraps around. It looks
/// only at cells that the walk left with a fresh neighbour to spare, so no shape makes it quadratic.
pub(super) fn hunt_and_kill(canvas: &mut Canvas, random: &mut Random) {
    let mut here = canvas.plant(random);
    let mut unfinished = BTreeSet::new();
    loop {
        let ways = canvas.around(here, CellState::Fresh);
        if ways.len() > 1 {
            unfinished.insert(here);
        }
        if let Some(way) = random.pick(ways.members()) {
            here = canvas.carve(here, way);
        } else if let Some(&found) = unfinished.range(here..).next().or(unfinished.first()) {
            unfinished.remove(&found);
            here = found;
        } else {
            return;
        }
    }
}

pub(super) fn growing_tree(canvas: &mut Canvas, random: &mut Random) {
    let mut active = vec![canvas.plant(random)];
    while !active.is_empty() {
        let newest = active.len() - 1;
        let chosen = if random.one_in(2) { newest } else { random.below(active.len()) };
        let here = active[chosen];
        match random.pick(canvas.around(here, CellState::Fresh).members()) {
            Some(way) => active.push(canvas.carve(here, way)),
            // The second newest fills the gap, so that the newest stays last.
            None if chosen < newest => {
                active.swap(chosen, newest - 1);
                active.swap_remove(newest - 1);
            }
            None => active.truncate(newest),
        }
    }
}
