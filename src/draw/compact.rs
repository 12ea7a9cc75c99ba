//! The map with one line a row: an underscore is a cell's south wall, and a bar its east wall.

use super::map::{Tile, Tiles};
use super::style::{CELL_COLUMNS, CUT, Glyph, Pen, end_line, glyphs, new_line};
use crate::maze::Direction::{North, South, West};

/// By whether a cell has a wall on its left, a floor on its left, and a floor of its own. A floor
/// runs on through a post that holds no wall.
const GLYPHS: [[[Glyph; 2]; 2]; 2] =
    [[[*b"    ", *b" ___"], [*b"    ", *b"____"]], [[*b"|   ", *b"|___"], [*b"|   ", *b"|___"]]];

pub(super) struct Compact;

impl Pen for Compact {
    fn lines_a_row(&self) -> usize {
        1
    }

    fn draw(&self, tiles: &Tiles, text: &mut Vec<u8>) {
        draw_top_edge(tiles, text);
        for y in 0..tiles.height() {
            let line = new_line(text, tiles.row(y).len());
            draw_row(tiles.row(y), line);
            if y + 1 == tiles.height() && tiles.cut.contains(South) {
                mark_cut_posts(tiles.row(y), line);
            }
            tiles.close_row(tiles.row(y), line);
            end_line(text);
        }
    }

    /// A mark covers the middle of a floor, so the floor is read beside it.
    fn wall_places(&self, line: usize, column: usize) -> [(usize, usize); 4] {
        [(line - 1, column - 1), (line, column + 2), (line, column - 1), (line, column - 2)]
    }
}

fn draw_top_edge(tiles: &Tiles, text: &mut Vec<u8>) {
    let row = tiles.row(0);
    let line = new_line(text, row.len());
    let mut left_has_wall = false;
    for (tile, glyph) in row.iter().zip(glyphs(line)) {
        let has_wall = tile.has_wall(North);
        *glyph = GLYPHS[0][usize::from(left_has_wall)][usize::from(has_wall)];
        left_has_wall = has_wall;
    }
    if tiles.cut.contains(North) {
        mark_cut_posts(row, line);
    }
    end_line(text);
}

fn draw_row(row: &[Tile], line: &mut [u8]) {
    let mut left_has_floor = false;
    for (tile, glyph) in row.iter().zip(glyphs(line)) {
        let (has_wall, has_floor) = (tile.has_wall(West), tile.has_wall(South));
        *glyph = GLYPHS[usize::from(has_wall)][usize::from(left_has_floor)][usize::from(has_floor)];
        tile.fill(glyph);
        left_has_floor = has_floor;
    }
}

/// There is no line to spare for a cut edge, so the posts that hold no wall show it.
fn mark_cut_posts(row: &[Tile], line: &mut [u8]) {
    for (x, tile) in row.iter().enumerate() {
        for column in [CELL_COLUMNS * x, CELL_COLUMNS * (x + 1)] {
            if tile.is_shown() && line[column] != b'|' {
                line[column] = CUT;
            }
        }
    }
}
