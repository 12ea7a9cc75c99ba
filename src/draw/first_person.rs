//! The corridor ahead in perspective, with a compass beside it.
//!
//! The picture is a row of slices from each edge to the middle, one for the player's cell and one
//! for each cell ahead. Nine lines leave room for the moves and the links in a 24-line lynx.

use crate::maze::{Cell, Direction, Grid};
use crate::words::count;

const HEIGHT: usize = 9;
const WIDTH: usize = 46;

/// One cell's left wall, from the near post to the far one. The right wall is its mirror image.
struct Slice {
    left: usize,
    ceiling: &'static str,
    floor: &'static str,
}

/// The player's own cell reaches past the top and the bottom, so it has no edges to draw.
const SLICES: [Slice; 5] = [
    Slice { left: 0, ceiling: "   ", floor: "   " },
    Slice { left: 4, ceiling: "`-._", floor: "_.-'" },
    Slice { left: 9, ceiling: "`-.", floor: ".-'" },
    Slice { left: 13, ceiling: "`.", floor: ".'" },
    Slice { left: 16, ceiling: "`.", floor: ".'" },
];

/// The view from `cell`. `caption` goes under the compass.
pub(crate) fn view(
    grid: &Grid,
    cell: Cell,
    facing: Direction,
    exit: Cell,
    caption: &str,
) -> String {
    let ahead: Vec<Cell> =
        std::iter::once(cell).chain(grid.sight(cell, facing)).take(SLICES.len()).collect();
    let mut scene = Scene([[' '; WIDTH]; HEIGHT]);
    for (depth, &cell) in ahead.iter().enumerate() {
        scene.side(depth, Side::Left, grid.is_open(cell, facing.turned(3)));
        scene.side(depth, Side::Right, grid.is_open(cell, facing.turned(1)));
        if !grid.is_open(cell, facing) {
            scene.end_wall(depth);
        }
    }
    let exit_depth = ahead.iter().position(|&cell| cell == exit);
    if let Some(depth) = exit_depth {
        scene.sign(depth);
    }

    let letter = |quarters| facing.turned(quarters).letter();
    let panel = [
        format!("Facing {facing}"),
        String::new(),
        format!("    {}", letter(0)),
        format!("  {} ^ {}", letter(3), letter(1)),
        format!("    {}", letter(2)),
        String::new(),
        match exit_depth {
            Some(0) => "Exit: here".to_owned(),
            Some(depth) => format!("Exit: {} on", count(depth as u32, "cell")),
            None => String::new(),
        },
        String::new(),
        caption.to_owned(),
    ];
    let joined = |(row, beside): (&[char; WIDTH], String)| {
        format!("{}   {beside}", String::from_iter(row)).trim_end().to_owned() + "\n"
    };
    scene.0.iter().zip(panel).map(joined).collect()
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

struct Scene([[char; WIDTH]; HEIGHT]);

impl Scene {
    fn put(&mut self, side: Side, row: usize, column: usize, symbol: char) {
        match (side, symbol) {
            (Side::Left, _) => self.0[row][column] = symbol,
            (Side::Right, '`') => self.0[row][WIDTH - 1 - column] = '\'',
            (Side::Right, '\'') => self.0[row][WIDTH - 1 - column] = '`',
            (Side::Right, _) => self.0[row][WIDTH - 1 - column] = symbol,
        }
    }

    /// A shaded wall that slopes away, or the level and blank far wall of a side passage.
    fn side(&mut self, depth: usize, side: Side, open: bool) {
        let Slice { left, ceiling, floor } = SLICES[depth];
        let bottom = HEIGHT - 1 - depth;
        for ((column, above), below) in (left..).zip(ceiling.chars()).zip(floor.chars()) {
            for row in depth..=bottom {
                let symbol = if !open {
                    ':'
                } else if row == bottom {
                    '_'
                } else {
                    ' '
                };
                self.put(side, row, column, symbol);
            }
            if depth > 0 {
                self.put(side, depth - 1, column, if open { '_' } else { above });
                self.put(side, bottom + 1, column, if open { ' ' } else { below });
            }
        }
        (depth..=bottom).for_each(|row| self.put(side, row, left + ceiling.len(), '|'));
    }

    fn end_wall(&mut self, depth: usize) {
        let inset = SLICES[depth].left + SLICES[depth].ceiling.len() + 1;
        let brick = [8, 6, 4, 4, 2][depth];
        for row in depth.saturating_sub(1)..HEIGHT - depth {
            for column in inset..WIDTH - inset {
                let joint = row >= depth
                    && (column - inset + 1 + row % 2 * brick / 2).is_multiple_of(brick);
                let beside_post = column == inset || column == WIDTH - 1 - inset;
                self.0[row][column] = if joint && !beside_post { '|' } else { '_' };
            }
        }
    }

    /// Lies on the exit cell's floor, so that it is lower when nearer.
    fn sign(&mut self, depth: usize) {
        const SIGN: &str = "[ EXIT ]";
        let row = &mut self.0[(HEIGHT - depth).min(HEIGHT - 1)];
        row[(WIDTH - SIGN.len()) / 2..]
            .iter_mut()
            .zip(SIGN.chars())
            .for_each(|(at, symbol)| *at = symbol);
    }
}
