//! Finds the largest of the pieces into which a grid's cells fall.

use super::{Cell, CellMap, Directions, Size};

/// The first cell, in reading order, of the piece with most cells; of equals, the earliest.
/// `ways` tells which neighbours a cell joins. `None` if no cell joins another.
pub(super) fn largest(size: Size, ways: impl Fn(Cell) -> Directions) -> Option<Cell> {
    let mut is_counted = CellMap::filled(size, false);
    let mut largest = None;
    let mut most_cells = 1;
    let mut waiting = Vec::new();
    for first in size.cells() {
        if is_counted[first] {
            continue;
        }
        is_counted[first] = true;
        waiting.push(first);
        let mut cells = 0;
        while let Some(cell) = waiting.pop() {
            cells += 1;
            for way in ways(cell) {
                let next = cell.step(way);
                if !is_counted[next] {
                    is_counted[next] = true;
                    waiting.push(next);
                }
            }
        }
        if cells > most_cells {
            (largest, most_cells) = (Some(first), cells);
        }
    }
    largest
}
