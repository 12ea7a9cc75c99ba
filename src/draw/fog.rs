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
    pub(crate) fn new(grid: &Grid, window: Window, on_way: impl Fn(Cell) -> bool) -> Self {
        let mut cells = CellMap::filled(window.size(), false);
        for forward in [Direction::East, Direction::South] {
            let back = forward.opposite();
            let starts_a_run =
                |&cell: &Cell| !grid.is_open(cell, back) || !window.contains(cell.step(back));
            for first in window.cells().filter(starts_a_run) {
                let run = || std::iter::once(first).chain(grid.sight(first, forward));
                let shown = run().take_while(|&cell| window.contains(cell)).count();
                if run().take(shown + REACH).chain(grid.sight(first, back).take(REACH)).any(&on_way)
                {
                    run().take(shown).for_each(|cell| cells[window.local(cell)] = true);
                }
            }
        }
        Self { window, cells }
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.cells.get(self.window.local(cell)) == Some(&true)
    }
}
