//! Recursive division, with a stack of chambers in place of the recursion.

use std::ops::Range;

use super::canvas::Canvas;
use crate::maze::{Cell, Direction, Random, Wall};

struct Chamber {
    columns: Range<u32>,
    rows: Range<u32>,
}

pub(super) fn divide(canvas: &mut Canvas, random: &mut Random) {
    canvas.clear();
    let size = canvas.size();
    let mut chambers = vec![Chamber { columns: 0..size.width(), rows: 0..size.height() }];
    while let Some(Chamber { columns, rows }) = chambers.pop() {
        if columns.len() < 2 || rows.len() < 2 {
            continue;
        }
        // A chamber is likelier to be cut across its longer side.
        if random.below(columns.len() + rows.len()) < columns.len() {
            let x = pick(random, columns.start + 1..columns.end);
            build_wall(canvas, random, rows.clone(), |y| {
                Wall::new(Cell::new(x, y), Direction::West)
            });
            chambers.push(Chamber { columns: x..columns.end, rows: rows.clone() });
            chambers.push(Chamber { columns: columns.start..x, rows });
        } else {
            let y = pick(random, rows.start + 1..rows.end);
            build_wall(canvas, random, columns.clone(), |x| {
                Wall::new(Cell::new(x, y), Direction::North)
            });
            chambers.push(Chamber { columns: columns.clone(), rows: y..rows.end });
            chambers.push(Chamber { columns, rows: rows.start..y });
        }
    }
}

/// Closes a line of walls but for one gap.
fn build_wall(
    canvas: &mut Canvas,
    random: &mut Random,
    line: Range<u32>,
    wall: impl Fn(u32) -> Wall,
) {
    let gap = pick(random, line.clone());
    for place in line {
        if place != gap {
            canvas.toggle_if_free(wall(place));
        }
    }
}

fn pick(random: &mut Random, range: Range<u32>) -> u32 {
    range.start + random.below(range.len()) as u32
}
