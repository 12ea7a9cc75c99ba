//! What a style is given to draw: the walls and the mark of each cell in a window.

use super::fog::Seen;
use super::style::{CUT, Glyph, UNSEEN};
use super::{Mark, Window};
use crate::maze::{Cell, Direction, Directions, Grid};

/// The middle of a solid cell, which is filled from side to side.
const SOLID: u8 = b'#';

/// What a cell lends to the drawing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tile {
    /// In the fog, those that are seen from the cells beside it. So neighbours always agree.
    walls: Directions,
    /// The symbol in its middle, or a space.
    middle: u8,
}

impl Tile {
    fn of(passages: Directions) -> Self {
        Self { walls: passages.others(), middle: if passages.is_empty() { SOLID } else { b' ' } }
    }

    pub(super) fn is_shown(self) -> bool {
        self.middle != UNSEEN
    }

    pub(super) fn has_wall(self, side: Direction) -> bool {
        self.walls.contains(side)
    }

    /// Draws its mark, or that it is solid, over its glyph. Few cells have either.
    pub(super) fn fill(self, glyph: &mut Glyph) {
        if self.middle == b' ' {
            return;
        }
        glyph[2] = self.middle;
        if self.middle == SOLID {
            glyph[1..].fill(SOLID);
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Tiles {
    pub(super) window: Window,
    /// The edges of the window beyond which the maze goes on.
    pub(super) cut: Directions,
    pub(super) has_fog: bool,
    /// In reading order.
    cells: Vec<Tile>,
}

impl Tiles {
    /// With `seen`, other cells keep their walls and marks to themselves.
    pub(super) fn new(grid: &Grid, window: Window, seen: Option<&Seen>) -> Self {
        let (columns, rows) = (window.columns(), window.rows());
        let mut tiles = Vec::with_capacity(columns.len() * rows.len());
        for y in rows.clone() {
            let row = &grid.row(y)[columns.start as usize..columns.end as usize];
            tiles.extend(row.iter().copied().map(Tile::of));
        }
        if let Some(seen) = seen {
            for (tile, cell) in tiles.iter_mut().zip(window.cells()) {
                if !seen.contains(cell) {
                    let is_seen = |side| tile.has_wall(side) && seen.contains(cell.step(side));
                    *tile = Tile { walls: Directions::matching(is_seen), middle: UNSEEN };
                }
            }
        }
        let cut = Directions::matching(|side| match side {
            Direction::North => rows.start > 0,
            Direction::East => columns.end < grid.size().width(),
            Direction::South => rows.end < grid.size().height(),
            Direction::West => columns.start > 0,
        });
        Self { window, cut, has_fog: seen.is_some(), cells: tiles }
    }

    pub(super) fn mark(&mut self, cell: Cell, mark: Mark) {
        if self.window.contains(cell) {
            let tile = &mut self.cells[self.window.size().index(self.window.local(cell))];
            if tile.is_shown() {
                tile.middle = mark.symbol() as u8;
            }
        }
    }

    pub(super) fn height(&self) -> usize {
        self.window.size().height() as usize
    }

    pub(super) fn row(&self, y: usize) -> &[Tile] {
        let width = self.window.size().width() as usize;
        &self.cells[y * width..(y + 1) * width]
    }

    /// Draws the east wall of a row, and marks its ends where a passage leaves the window.
    pub(super) fn close_row(&self, row: &[Tile], line: &mut [u8]) {
        if row[row.len() - 1].has_wall(Direction::East) {
            line[line.len() - 1] = b'|';
        }
        let sides = [(Direction::West, 0, 0), (Direction::East, row.len() - 1, line.len() - 1)];
        for (side, x, column) in sides {
            if self.cut.contains(side) && row[x].is_shown() && !row[x].has_wall(side) {
                line[column] = CUT;
            }
        }
    }
}
