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
            let x = cell.x - random.below(std::mem::take(&mut run)) as u32;
            canvas.toggle_if_free(Wall::new(Cell::new(x, cell.y), North));
        }
    }
}

/// The sets hold columns: those whose cells in the current row already connect.
pub(super) fn eller(canvas: &mut Canvas, random: &mut Random) {
    let width = canvas.size().width() as usize;
    let last_row = canvas.size().last().y;
    let mut sets = DisjointSets::new(width);
    for y in 0..=last_row {
        let cell = |x: usize| Cell::new(x as u32, y);
        for x in 1..width {
            if (y == last_row || random.one_in(2)) && sets.join(x - 1, x) {
                canvas.toggle_if_free(Wall::new(cell(x), West));
            }
        }
        if y == last_row {
            return;
        }
        let mut below = DisjointSets::new(width);
        let mut first_down = vec![None; width];
        let mut columns: Vec<usize> = (0..width).collect();
        random.shuffle(&mut columns);
        // Half the cells go down, and then one of each set that would be cut off.
        for forced in [false, true] {
            for &x in &columns {
                let first = &mut first_down[sets.find(x)];
                let goes_down = if forced { first.is_none() } else { random.one_in(2) };
                if goes_down {
                    below.join(*first.get_or_insert(x), x);
                    canvas.toggle_if_free(Wall::new(cell(x), South));
                }
            }
        }
        sets = below;
    }
}
