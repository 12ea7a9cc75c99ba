//! Algorithms that grow one tree, and differ in where they grow it next.

use std::collections::BTreeSet;

use super::canvas::{Canvas, State};
use crate::maze::Random;

pub(super) fn prim(canvas: &mut Canvas, random: &mut Random) {
    let mut frontier = Vec::new();
    let mut spot = canvas.plant(random);
    loop {
        for way in canvas.around(spot, State::Fresh) {
            let next = canvas.beside(spot, way);
            canvas.set_state(next, State::Frontier);
            frontier.push(next);
        }
        if frontier.is_empty() {
            return;
        }
        spot = frontier.swap_remove(random.below(frontier.len()));
        if let Some(way) = random.pick(canvas.around(spot, State::Carved).members()) {
            canvas.carve(canvas.beside(spot, way), way.opposite());
        }
    }
}

/// Each cell's heading is the way back, so the search needs no stack.
pub(super) fn backtracker(canvas: &mut Canvas, random: &mut Random) {
    let root = canvas.plant(random);
    let mut spot = root;
    loop {
        if let Some(way) = random.pick(canvas.around(spot, State::Fresh).members()) {
            spot = canvas.carve(spot, way);
            canvas.set_heading(spot, way.opposite());
        } else if spot == root {
            return;
        } else {
            spot = canvas.beside(spot, canvas.heading(spot));
        }
    }
}

/// The hunt goes on in reading order from where the walk got stuck, and wraps around. It looks
/// only at cells not yet known to be stuck, so no shape makes it quadratic.
pub(super) fn hunt_and_kill(canvas: &mut Canvas, random: &mut Random) {
    let mut spot = canvas.plant(random);
    let mut quarry = BTreeSet::new();
    loop {
        let ways = canvas.around(spot, State::Fresh);
        if ways.len() > 1 {
            quarry.insert(spot);
        }
        if let Some(way) = random.pick(ways.members()) {
            spot = canvas.carve(spot, way);
        } else if let Some(&found) = quarry.range(spot..).next().or(quarry.first()) {
            quarry.remove(&found);
            spot = found;
        } else {
            return;
        }
    }
}

pub(super) fn growing_tree(canvas: &mut Canvas, random: &mut Random) {
    let mut active = vec![canvas.plant(random)];
    while let Some(newest) = active.len().checked_sub(1) {
        let chosen = if random.one_in(2) { newest } else { random.below(active.len()) };
        let spot = active[chosen];
        match random.pick(canvas.around(spot, State::Fresh).members()) {
            Some(way) => active.push(canvas.carve(spot, way)),
            // The second newest fills the gap, so that the newest stays last.
            None if chosen < newest => {
                active.swap(chosen, newest - 1);
                active.swap_remove(newest - 1);
            }
            None => active.truncate(newest),
        }
    }
}
