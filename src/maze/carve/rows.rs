//! Algorithms that finish one row before the next.

use super::canvas::Canvas;
use crate::maze::Direction::{East, North, South, West};
use crate::maze::{Cell, DisjointSets, Random, Wall};

pub(super) fn binary_tree(canvas: &mut Canvas, random: &mut Random) {
    for cell in canvas.size().cells().skip(1) {
        let north = cell.x == 0 || (cell.y > 0 && random.one_in(2));
        canvas.toggle_if_free(Wall::new(cell, if north { North } else { West }));
    }
}

pub(super) fn sidewinder(canvas: &mut Canvas, random: &mut Random) {
    let last = canvas.size().last();
    let mut run = 0;
    for cell in canvas.size().cells() {
        run += 1;
        if cell.x < last.x && (cell.y == 0 || random.one_in(2)) {
            canvas.toggle_if_free(Wall::new(cell, East));
        } else {
            // The run ends here, and one of its cells opens upward.
            let x = cell.x - random.below(run) as u32;
            run = 0;
            canvas.toggle_if_free(Wall::new(Cell::new(x, cell.y), North));
        }
    }
}

/// The sets hold columns: those whose cells in the current row already connect.
pub(super) fn eller(canvas: &mut Canvas, random: &mut Random) {
    let size = canvas.size();
    let mut sets = DisjointSets::new(size.width() as usize);
    for y in 0..size.height() {
        let is_last_row = y == size.last().y;
        for x in 1..size.width() {
            if (is_last_row || random.one_in(2)) && sets.join(x as usize - 1, x as usize) {
                canvas.toggle_if_free(Wall::new(Cell::new(x, y), West));
            }
        }
        if !is_last_row {
            sets = open_downward(canvas, random, y, sets);
        }
    }
}

/// Opens at least one cell of each set into the next row, and gives that row's sets.
fn open_downward(
    canvas: &mut Canvas,
    random: &mut Random,
    y: u32,
    mut sets: DisjointSets,
) -> DisjointSets {
    let width = canvas.size().width() as usize;
    let mut below = DisjointSets::new(width);
    // For each set, the first of its columns to go down.
    let mut first_down = vec![None; width];
    let mut columns: Vec<usize> = (0..width).collect();
    random.shuffle(&mut columns);
    // Half the cells go down, and then one of each set that would be cut off.
    for is_forced in [false, true] {
        for &x in &columns {
            let first = &mut first_down[sets.find(x)];
            let goes_down = if is_forced { first.is_none() } else { random.one_in(2) };
            if goes_down {
                below.join(*first.get_or_insert(x), x);
                canvas.toggle_if_free(Wall::new(Cell::new(x as u32, y), South));
            }
        }
    }
    below
}
