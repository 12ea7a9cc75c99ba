//! Lines the solution of a perfect maze with deep wrong turns.

use crate::maze::stats::{self, DEEP_BRANCH};
use crate::maze::tree::without_loops;
use crate::maze::{Cell, CellMap, Grid, Random, Route, Wall};

/// Lays the solution, then a spur of [`DEEP_BRANCH`] cells wherever one fits, then every passage of
/// the old maze that makes no loop. So the solution stays, and so does most of the texture.
pub(super) fn plant(old: &Grid, solution: &Route, random: &mut Random) -> Grid {
    let on_route = stats::cells_of(old, solution);
    let mut planter = Planter { old, taken: on_route.clone(), spurs: Vec::new() };

    // The start keeps its other ways out, whether or not they can be made deep.
    let start = solution.start();
    if !planter.grow(start, DEEP_BRANCH, random) {
        for way in old.passages(start) {
            planter.taken[start.step(way)] = true;
            planter.spurs.push(Wall::new(start, way));
        }
    }
    // Every other cell at most: spurs side by side would look like a comb.
    let mut roots: Vec<Cell> =
        solution.crossings().step_by(2).skip(1).map(|wall| wall.cell).collect();
    random.shuffle(&mut roots);
    for root in roots {
        planter.grow(root, DEEP_BRANCH, random);
    }

    // Passages that touch the solution come last, so spare cells deepen a spur where they can.
    let apart = old.open_walls().filter(|wall| !on_route[wall.cell] && !on_route[wall.beyond()]);
    let touching = old.open_walls().filter(|wall| on_route[wall.cell] || on_route[wall.beyond()]);
    let passages = solution.crossings().chain(planter.spurs).chain(apart).chain(touching);
    without_loops(old.size(), passages)
}

struct Planter<'a> {
    old: &'a Grid,
    taken: CellMap<bool>,
    spurs: Vec<Wall>,
}

impl Planter<'_> {
    /// Takes a run of `cells` spare cells, along the old passages where it can.
    fn grow(&mut self, from: Cell, cells: usize, random: &mut Random) -> bool {
        if cells == 0 {
            return true;
        }
        let mut through_walls = self.old.inner_walls(from).members().to_vec();
        random.shuffle(&mut through_walls);
        for way in self.old.passages(from).into_iter().chain(through_walls) {
            let next = from.step(way);
            if self.taken[next] {
                continue;
            }
            self.taken[next] = true;
            if self.grow(next, cells - 1, random) {
                self.spurs.push(Wall::new(from, way));
                return true;
            }
            self.taken[next] = false;
        }
        false
    }
}
