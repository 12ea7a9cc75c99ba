//! What a player has seen: their way, and the straight corridors that lead off it.

use super::Window;
use crate::maze::{Cell, CellMap, Direction, Grid};

/// How far past its edges a window looks for a place that a corridor was seen from. The bound
/// keeps a page's cost independent of the maze.
const REACH: usize = 64;

/// The seen cells of a window.
#[derive(Debug)]
pub(crate) struct Seen {
    window: Window,
    cells: CellMap<bool>,
}

impl Seen {
    /// A straight run of cells is seen whole if the player has stood anywhere in it.
    pub(crate) fn new(grid: &Grid, window: Window, was_visited: impl Fn(Cell) -> bool) -> Self {
        let mut cells = CellMap::filled(window.size(), false);
        for forward in [Direction::East, Direction::South] {
            let back = forward.opposite();
            for first in window.cells() {
                if grid.is_open(first, back) && window.contains(first.step(back)) {
                    continue;
                }
                let shown = run(grid, first, forward).take_while(|&at| window.contains(at)).count();
                let is_seen = run(grid, first, forward).take(shown + REACH).any(&was_visited)
                    || grid.sight(first, back).take(REACH).any(&was_visited);
                if is_seen {
                    for cell in run(grid, first, forward).take(shown) {
                        cells[window.local(cell)] = true;
                    }
                }
            }
        }
        Self { window, cells }
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.cells.get(self.window.local(cell)) == Some(&true)
    }
}

fn run(grid: &Grid, first: Cell, way: Direction) -> impl Iterator<Item = Cell> {
    std::iter::once(first).chain(grid.sight(first, way))
}
