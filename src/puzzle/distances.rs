//! How far each cell is from the exit on foot, which is what a player judges a move by.

use crate::maze::{Cell, CellMap, Grid};

/// The distance of a cell that no passage connects to the exit.
const CUT_OFF: u32 = u32::MAX;

/// The steps from each cell to the exit, as if there were no ice, no fox and no doors.
#[derive(Debug)]
pub(super) struct Distances {
    steps: CellMap<u32>,
    /// The cells that connect to the exit, itself included.
    pub(super) connected: u32,
}

impl Distances {
    pub(super) fn to(exit: Cell, grid: &Grid) -> Self {
        let mut steps = CellMap::filled(grid.size(), CUT_OFF);
        steps[exit] = 0;
        let mut cells = Vec::with_capacity(grid.size().area() as usize);
        cells.push(exit);
        let mut visited = 0;
        while let Some(&cell) = cells.get(visited) {
            for &way in grid.passages(cell).members() {
                let next = cell.step(way);
                if steps[next] == CUT_OFF {
                    steps[next] = steps[cell] + 1;
                    cells.push(next);
                }
            }
            visited += 1;
        }
        Self { steps, connected: visited as u32 }
    }

    pub(super) fn of(&self, cell: Cell) -> u32 {
        self.steps[cell]
    }

    /// How many moves between these cells end farther from the exit than they began.
    pub(super) fn moves_away(&self, cells: &[Cell]) -> u32 {
        cells.windows(2).filter(|pair| self.of(pair[1]) > self.of(pair[0])).count() as u32
    }
}
