//! The `+---+` map: four columns and two lines a cell.
//!
//! That width is the narrowest that Lagrange recognises as art and sets in a monospace font.

use super::map::{Tile, Tiles};
use super::style::{CELL_COLUMNS, CUT, Glyph, Pen, end_line, glyphs, new_line};
use crate::maze::Direction::{self, East, North, South, West};

const POST: u8 = b'+';
/// Between two rows, by whether there is a wall.
const BOUNDARIES: [Glyph; 2] = [*b"+   ", *b"+---"];
/// Within a row, by whether there is a wall on the left.
const CELLS: [Glyph; 2] = [*b"    ", *b"|   "];

pub(super) struct Classic;

impl Pen for Classic {
    fn lines_a_row(&self) -> usize {
        2
    }

    fn draw(&self, tiles: &Tiles, text: &mut Vec<u8>) {
        draw_boundary(tiles, 0, North, text);
        for y in 0..tiles.height() {
            draw_row(tiles, tiles.row(y), text);
            draw_boundary(tiles, y, South, text);
        }
    }

    fn wall_places(&self, line: usize, column: usize) -> [(usize, usize); 4] {
        [(line - 1, column), (line, column + 2), (line + 1, column), (line, column - 2)]
    }
}

/// The line on the north or the south side of a row.
fn draw_boundary(tiles: &Tiles, y: usize, side: Direction, text: &mut Vec<u8>) {
    let row = tiles.row(y);
    let line = new_line(text, row.len());
    for (tile, glyph) in row.iter().zip(glyphs(line)) {
        *glyph = BOUNDARIES[usize::from(tile.has_wall(side))];
    }
    let last = line.len() - 1;
    line[last] = POST;

    let is_edge = side == North || y + 1 == tiles.height();
    if tiles.has_fog {
        hide_posts(row, if is_edge { row } else { tiles.row(y + 1) }, line);
    }
    if is_edge && tiles.cut.contains(side) {
        for column in (0..line.len()).step_by(CELL_COLUMNS) {
            cut_post(&mut line[column]);
        }
    }
    for (end, column) in [(West, 0), (East, last)] {
        if tiles.cut.contains(end) {
            cut_post(&mut line[column]);
        }
    }
    end_line(text);
}

/// Takes out the posts that no cell which is shown touches.
fn hide_posts(above: &[Tile], below: &[Tile], line: &mut [u8]) {
    let is_shown = |x: usize| x < above.len() && (above[x].is_shown() || below[x].is_shown());
    for x in 0..=above.len() {
        if !is_shown(x) && (x == 0 || !is_shown(x - 1)) {
            line[CELL_COLUMNS * x] = b' ';
        }
    }
}

fn cut_post(symbol: &mut u8) {
    if *symbol == POST {
        *symbol = CUT;
    }
}

fn draw_row(tiles: &Tiles, row: &[Tile], text: &mut Vec<u8>) {
    let line = new_line(text, row.len());
    for (tile, glyph) in row.iter().zip(glyphs(line)) {
        *glyph = CELLS[usize::from(tile.has_wall(West))];
        tile.fill(glyph);
    }
    tiles.close_row(row, line);
    end_line(text);
}
