//! The corridor ahead in perspective, with a compass beside it.
//!
//! The picture is a row of slices from each edge to the middle, one for the player's cell and one
//! for each cell ahead. Nine lines leave room for the moves and the links in a 24-line lynx.

use super::{Mark, Scene};
use crate::maze::{Cell, Direction};
use crate::words::count;

pub(crate) const HEIGHT: usize = 9;
const WIDTH: usize = 48;

/// One cell's left wall, from the near post to the far one. The right wall is its mirror image.
#[derive(Clone, Copy)]
struct Slice {
    left: usize,
    /// The line of its ceiling, which is as far from the top as its floor is from the bottom.
    top: usize,
    ceiling: &'static str,
    floor: &'static str,
    /// The width of a brick in a wall across its far end.
    brick: usize,
}

/// The player stands at the back of their own cell, so that its walls are in view too.
const SLICES: [Slice; 5] = [
    Slice { left: 0, top: 0, ceiling: "`--.._", floor: "_..--'", brick: 8 },
    Slice { left: 7, top: 1, ceiling: "`-._", floor: "_.-'", brick: 6 },
    Slice { left: 12, top: 2, ceiling: "`-.", floor: ".-'", brick: 4 },
    Slice { left: 16, top: 3, ceiling: "`-", floor: "_.", brick: 3 },
    Slice { left: 19, top: 3, ceiling: "._", floor: "-'", brick: 2 },
];

impl Slice {
    fn floor_line(self) -> usize {
        HEIGHT - 1 - self.top
    }

    fn far_post(self) -> usize {
        self.left + self.ceiling.len()
    }
}

/// The cells that can be seen beyond the player's own.
pub(crate) const REACH: usize = SLICES.len() - 1;

/// The player's cell, and those that can be seen beyond it.
pub(crate) fn ahead(scene: &Scene<'_>, facing: Direction) -> Vec<Cell> {
    let mut cells = vec![scene.state.player];
    cells.extend(scene.board.grid.sight(scene.state.player, facing).take(REACH));
    cells
}

/// The view from where the player stands. `footnote` goes under the compass.
pub(crate) fn view(scene: &Scene<'_>, facing: Direction, footnote: &str) -> String {
    let (grid, ahead) = (scene.board.grid, ahead(scene, facing));
    let mut picture = Perspective([[' '; WIDTH]; HEIGHT]);
    for (&cell, slice) in ahead.iter().zip(SLICES) {
        picture.side(slice, Side::Left, grid.is_open(cell, facing.turned(3)));
        picture.side(slice, Side::Right, grid.is_open(cell, facing.turned(1)));
        if !grid.is_open(cell, facing) {
            picture.end_wall(slice);
        }
    }
    // The farthest sign goes first, so that a nearer one covers it.
    for (&cell, slice) in ahead.iter().zip(SLICES).rev() {
        let mut marks = scene.marks.iter().filter(|&&(at, _)| at == cell);
        if let Some(sign) = marks.find_map(|&(_, mark)| sign(mark)) {
            picture.sign(slice, &format!("[{sign}]"));
        }
    }

    let [front, right, behind, left] = [0, 1, 2, 3].map(|turns| facing.turned(turns).letter());
    let panel = [
        format!("   Facing {facing}"),
        String::new(),
        format!("       {front}"),
        format!("     {left} ^ {right}"),
        format!("       {behind}"),
        String::new(),
        match ahead.iter().position(|&cell| cell == scene.board.exit) {
            Some(0) => "   Exit: here".to_owned(),
            Some(depth) => format!("   Exit: {} on", count(depth as u32, "cell")),
            None => String::new(),
        },
        String::new(),
        format!("   {footnote}"),
    ];
    let mut text = String::new();
    for (row, beside) in picture.0.iter().zip(panel) {
        text += (String::from_iter(row) + &beside).trim_end();
        text.push('\n');
    }
    text
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

struct Perspective([[char; WIDTH]; HEIGHT]);

impl Perspective {
    fn put(&mut self, side: Side, row: usize, column: usize, symbol: char) {
        match (side, symbol) {
            (Side::Left, _) => self.0[row][column] = symbol,
            (Side::Right, '`') => self.0[row][WIDTH - 1 - column] = '\'',
            (Side::Right, '\'') => self.0[row][WIDTH - 1 - column] = '`',
            (Side::Right, _) => self.0[row][WIDTH - 1 - column] = symbol,
        }
    }

    /// A shaded wall that slopes away, or the level and blank far wall of a side passage.
    fn side(&mut self, slice: Slice, side: Side, open: bool) {
        let wall = slice.top + 1..slice.floor_line();
        for ((column, above), below) in
            (slice.left..).zip(slice.ceiling.chars()).zip(slice.floor.chars())
        {
            if open {
                self.put(side, slice.top, column, '_');
                self.put(side, wall.end - 1, column, '_');
            } else {
                self.put(side, slice.top, column, above);
                for row in wall.clone() {
                    self.put(side, row, column, ':');
                }
                self.put(side, wall.end, column, below);
            }
        }
        for row in wall {
            self.put(side, row, slice.far_post(), '|');
        }
    }

    fn end_wall(&mut self, slice: Slice) {
        let columns = slice.far_post() + 1..WIDTH - 1 - slice.far_post();
        for row in slice.top..slice.floor_line() {
            self.0[row][columns.clone()].fill('_');
        }
        for row in slice.top + 1..slice.floor_line() {
            let first_joint = columns.start + slice.brick / (1 + row % 2);
            for joint in (first_joint..columns.end - 1).step_by(slice.brick) {
                self.0[row][joint] = '|';
            }
        }
    }

    /// Lies on its cell's floor, so that it is lower when nearer.
    fn sign(&mut self, slice: Slice, sign: &str) {
        let first_column = (WIDTH - sign.len()) / 2;
        for (column, symbol) in (first_column..).zip(sign.chars()) {
            self.0[slice.floor_line()][column] = symbol;
        }
    }
}

/// The words on a mark's sign: `EXIT`, `KEY a`.
fn sign(mark: Mark) -> Option<String> {
    if mark == Mark::Finish {
        Some("EXIT".to_owned())
    } else if mark.name().is_some() {
        Some(format!("{} {}", mark.look().legend.to_uppercase(), mark.symbol()))
    } else {
        None
    }
}
