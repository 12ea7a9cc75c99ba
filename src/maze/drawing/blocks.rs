//! Drawings made of one solid character, such as `#` or `█`:
//!
//! ```text
//! #####    ##########
//! #S  #    ##S     ##
//! ### #    ######  ##
//! #E  #    ##E     ##
//! #####    ##########
//! ```
//!
//! Mostly walls and cells take turns, across and down. Where they do not, each free character is
//! a cell.

use super::lattice::Lattice;
use super::mosaic::Mosaic;
use super::sketch::{self, Candidate, Sign, Sketch};
use super::text::{self, Drawing, Sides, TextLine};
use crate::maze::{Cell, Direction, ReadError, Wall};

/// Characters that draw lines or write hex digits, and so cannot be a block.
const NEVER_SOLID: &str = "|-_=.023456789ABCDEFabcdef";

pub(super) fn find<'a>(lines: &'a [TextLine<'a>]) -> Option<Drawing<'a>> {
    let solid = solid_of(lines)?;
    let drawn = lines.iter().filter(|line| is_all_blocks(line, solid));
    let sides = Sides::usual(drawn.filter_map(|line| line.sides(solid)))?;
    // A line that is a little too long or too short is a slip in the drawing, and no title.
    let span = text::span(lines, |line| {
        line.sides(solid).is_some_and(|own| {
            own == sides || (is_all_blocks(line, solid) && own.width() * 4 >= sides.width() * 3)
        })
    })?;
    let lines = &lines[span];
    // Rules or fences above and below another kind of drawing are not its walls.
    let drawn = lines.iter().filter(|line| is_all_blocks(line, solid)).count();
    if lines.len() < 3 || drawn * 2 <= lines.len() { None } else { Some(Drawing { lines, sides }) }
}

/// The character that most lines both begin and end with.
fn solid_of(lines: &[TextLine]) -> Option<char> {
    text::commonest(lines.iter().filter_map(|line| {
        let first = line.trimmed().chars().next()?;
        let is_edge = line.trimmed().ends_with(first) && !NEVER_SOLID.contains(first);
        if is_edge { Some(first) } else { None }
    }))
}

fn is_all_blocks(line: &TextLine, solid: char) -> bool {
    line.trimmed().chars().all(|symbol| symbol == solid || is_free(symbol, solid))
}

fn is_free(symbol: char, solid: char) -> bool {
    // `#` draws a path only between thin walls. Here it would be a second kind of block.
    (sketch::is_mark(symbol) && symbol != '#')
        || symbol.is_whitespace()
        || (solid, symbol) == ('1', '0')
}

pub(super) fn trace(drawing: &Drawing) -> Result<Sketch, ReadError> {
    let solid = solid_of(drawing.lines).unwrap_or('#');
    let tiles = Mosaic::of(drawing, solid)?;
    let mut signs = Vec::new();
    for (line, y) in drawing.lines.iter().zip(0..) {
        let row = line.symbols();
        row.check_margins(drawing.sides, solid.encode_utf8(&mut [0; 4]))?;
        for column in drawing.sides.left..row.len().min(drawing.sides.right + 1) {
            let symbol = row.at(column);
            if symbol == solid {
                continue;
            }
            if !is_free(symbol, solid) {
                let expected = "a block, a space, `S` for the entry or `E` for the exit";
                return Err(row.unexpected(column, expected));
            }
            if let Some(sign) = Sign::of(symbol) {
                let tile = tiles.at_column(column, y);
                signs.push((sign, Candidate { cell: tile, at: row.position(column) }));
            }
        }
    }
    tiles.check_outer_walls()?;
    if let Some(lattice) = Lattice::fitting(&tiles) {
        return trace_lattice(&tiles, &lattice, signs);
    }
    let misfits = Lattice::misfits(&tiles);
    check_for_short_row(drawing, misfits)?;
    trace_each_tile(&tiles, misfits[0], signs)
}

/// If all that breaks the lattice lies in or beside a row that ends early, that row has lost a
/// character. Reading each character as a cell would hide the slip.
fn check_for_short_row(drawing: &Drawing, [first, last]: [Cell; 2]) -> Result<(), ReadError> {
    for (line, y) in drawing.lines.iter().zip(0_u32..) {
        if y.abs_diff(first.y) > 1 || y.abs_diff(last.y) > 1 {
            continue;
        }
        let row = line.symbols();
        if row.len() <= drawing.sides.right {
            let doubt = "this row is shorter than the others: line it up with them";
            return Err(row.ambiguous(row.len(), doubt));
        }
    }
    Ok(())
}

/// The `signs` name tiles, and are moved to the cells that those lie in.
fn trace_lattice(
    tiles: &Mosaic,
    lattice: &Lattice,
    signs: Vec<(Sign, Candidate)>,
) -> Result<Sketch, ReadError> {
    let [width, height] = lattice.cells();
    let mut sketch = Sketch::new(width as usize, height as usize)?;
    for cell in sketch.grid.size().cells() {
        for side in Direction::ALL {
            let wall = Wall::new(cell, side);
            let tile = lattice.tile_of(wall);
            if tiles.is_free(tile) {
                sketch.open(wall, tiles.position(tile));
            }
        }
    }
    for (sign, Candidate { cell: tile, at }) in signs {
        let doubt = sketch::MARK_BETWEEN_CELLS;
        let cell = lattice.cell_at(tile).ok_or(ReadError::Ambiguous { at, doubt })?;
        sketch.signs.push((sign, Candidate { cell, at }));
    }
    Ok(sketch)
}

fn trace_each_tile(
    tiles: &Mosaic,
    misfit: Cell,
    signs: Vec<(Sign, Candidate)>,
) -> Result<Sketch, ReadError> {
    let size = tiles.size()?;
    let mut sketch = Sketch::new(size.width() as usize, size.height() as usize)?;
    (sketch.signs, sketch.off_grid) = (signs, Some(tiles.position(misfit)));
    for cell in size.cells().filter(|&cell| tiles.is_free(cell)) {
        for side in Direction::ALL {
            let wall = Wall::new(cell, side);
            let is_open = if size.contains(wall.beyond()) {
                tiles.is_free(wall.beyond())
            } else {
                // Free tiles side by side in the outer wall are one gap.
                !tiles.is_free(cell.step(side.turned(3)))
            };
            if is_open {
                sketch.open(wall, tiles.position(cell));
            }
        }
    }
    Ok(sketch)
}
