//! Drawings with one line for each row, whose underscores are the walls on the south of cells:
//! Warren's compact style, and the narrower one that many generators print.
//!
//! ```text
//!  _______      ___
//! |_s_    |    |_  |
//! |_t_____|    |___|
//! ```

use std::ops::Range;

use super::letters::{self, Alphabet};
use super::sketch::{self, Sketch, is_bar, wall_before};
use super::text::{self, Drawing, Kind, Sides, Symbols, TextLine};
use crate::import::ReadError;
use crate::maze::{Cell, Direction, Wall};

/// The distance from one cell to the next in Warren's own style.
const OWN_PITCH: usize = 4;
const PITCHES: [usize; 3] = [OWN_PITCH, 3, 2];

pub(super) fn find<'a>(lines: &'a [TextLine<'a>]) -> Option<Drawing<'a>> {
    let top =
        lines.windows(2).position(|pair| is_top(&pair[0]) && pair[1].trimmed().contains('|'))?;
    let rows = &lines[top + 1..];
    let sides = Sides::usual(rows.iter().filter_map(|row| row.sides(is_bar)))?;
    let last = text::span(rows, is_row)?.end;
    Some(Drawing { lines: &lines[top..=top + last], sides, kind: Kind::Compact })
}

fn is_top(line: &TextLine) -> bool {
    let text = line.trimmed();
    // The pieces' letters are left out, since with them many titles would pass.
    let mut marks = text.chars().filter(|&symbol| !"_#".contains(symbol));
    text.contains('_') && marks.all(|mark| letters::is_floor(mark) || letters::is_end(mark))
}

fn is_row(line: &TextLine) -> bool {
    let text = line.trimmed();
    text.starts_with('|') || text.ends_with('|') || text.starts_with("__") && text.contains('|')
}

pub(super) fn trace(drawing: &Drawing, alphabet: Alphabet) -> Result<Sketch, ReadError> {
    let (top, rows) = (drawing.lines[0].symbols(), &drawing.lines[1..]);
    let Sides { left, right } = drawing.sides;
    let pitch = pitch_of(rows, drawing.sides);
    if !drawing.sides.width().is_multiple_of(pitch) {
        let fault = "the rows end inside a cell: give each cell three columns and a post";
        return Err(rows[0].symbols().misdrawn(right, fault));
    }
    let width = drawing.sides.width() / pitch;
    let mut sketch = Sketch::new(width, rows.len(), alphabet)?;
    for x in 0..width {
        // Only the middle is asked, since pasting often loses the space that begins this line.
        let middle = left + x * pitch + pitch / 2;
        if top.at(middle) != '_' {
            let wall = Wall::new(Cell::new(x as u32, 0), Direction::North);
            sketch.open(wall, top.position(middle));
            sketch.read_opening(wall, &top, middle)?;
        }
    }
    for (row, y) in rows.iter().zip(0..) {
        if is_top(row) && y + 1 < rows.len() as u32 {
            return Err(row.symbols().misdrawn(left, sketch::SECOND_MAZE));
        }
        let row = row.symbols();
        for x in 0..=width {
            let post = left + x * pitch;
            trace_post(&mut sketch, wall_before(x, y), &row, post)?;
            if x < width {
                trace_cell(&mut sketch, Cell::new(x as u32, y), &row, post + 1..post + pitch)?;
            }
        }
        row.check_margins(drawing.sides, is_bar)?;
    }
    Ok(sketch)
}

/// The widest pitch that the inner walls keep to.
fn pitch_of(rows: &[TextLine], sides: Sides) -> usize {
    let mut bars = vec![0; sides.width()];
    for row in rows.iter().map(TextLine::symbols) {
        for column in sides.left + 1..sides.right.min(row.len()) {
            bars[column - sides.left] += usize::from(is_bar(row.at(column)));
        }
    }
    for pitch in PITCHES {
        if sides.width().is_multiple_of(pitch) && text::keep_to(&bars, pitch) {
            return pitch;
        }
    }
    OWN_PITCH
}

fn trace_post(
    sketch: &mut Sketch,
    wall: Wall,
    row: &Symbols,
    column: usize,
) -> Result<(), ReadError> {
    match row.at(column) {
        '|' => return Ok(()),
        '_' => {}
        _ => sketch.read_opening(wall, row, column)?,
    }
    sketch.open(wall, row.position(column));
    Ok(())
}

fn trace_cell(
    sketch: &mut Sketch,
    cell: Cell,
    row: &Symbols,
    inside: Range<usize>,
) -> Result<(), ReadError> {
    if sketch.read_fill(cell, row, inside.clone()) {
        return Ok(());
    }
    for column in inside.clone().filter(|&column| row.at(column) != '_') {
        sketch.read_floor(cell, row, column)?;
    }
    let is_last_row = cell.y == sketch.grid.size().last().y;
    let fault = match (row.count(inside.clone(), "_"), row.count(inside.clone(), " ")) {
        (1.., 0) => return Ok(()),
        (0, 1..) => {
            sketch.open(Wall::new(cell, Direction::South), row.position(inside.start));
            return Ok(());
        }
        (0, 0) if is_last_row => return Ok(()),
        (0, 0) => "a mark hides whether this cell has a south wall: remove the mark",
        (1.., 1..) => sketch::PARTLY_DRAWN_WALL,
    };
    Err(row.misdrawn(inside.start, fault))
}
