//! Reads a maze that is drawn in text.
//!
//! Each kind of drawing has a file, which finds its [`Drawing`] among the lines and traces the walls
//! and marks into a [`Sketch`]. What its letters mean, and so its ends and pieces, is then settled alike
//! for all. A spreadsheet's table and a picture are first written out as blocks.

mod blocks;
mod boxes;
mod compact;
mod letters;
#[cfg(feature = "png")]
pub(super) mod picture;
mod posts;
mod sketch;
mod table;
mod text;
mod tiles;

pub(crate) use self::letters::Letter;
pub use self::letters::Marks;
use self::letters::{Alphabet, Legend};
use self::sketch::Sketch;
use self::text::{Drawing, Kind, TextLine};
use super::{Drawn, ReadError, Recipe};
use crate::words;

/// Gives `None` if nothing in the text looks like a drawing.
pub(super) fn read(text: &str, recipe: &Recipe) -> Option<Result<Drawn, ReadError>> {
    let marks = &recipe.marks;
    let text = words::without_escapes(text);
    let separator = table::separator(&text);
    let table =
        separator.map(|separator| table::as_blocks(&text, separator, marks)).unwrap_or_default();
    let (lines, cells) = (TextLine::all(&text), TextLine::all(&table));

    let mut found = Vec::new();
    // To name several walls, such as `+-|`, is to ask for each character to be a block.
    if marks.wall.chars().count() < 2 {
        found.extend([boxes::find(&lines), posts::find(&lines), compact::find(&lines)]);
    }
    found.push(blocks::find(&lines, marks).filter(|blocks| !table::is_parted(blocks, separator)));
    // A boxed or underlined title looks like a small drawing, so the first of the tallest is the maze.
    let drawn = found.into_iter().flatten().rev().max_by_key(|drawing| drawing.lines.len());
    let height = drawn.as_ref().map_or(0, |drawing| drawing.lines.len());
    let parted = blocks::find(&cells, marks).filter(|parted| parted.lines.len() > height);
    if parted.is_none()
        && let Some(shown) = drawn.as_ref().and_then(|drawn| blocks::with_floor_shown(drawn, &text))
    {
        return read(&shown, recipe);
    }
    let Some(drawing) = parted.or(drawn) else {
        return refuse_grid(&cells, marks).or_else(|| refuse_grid(&lines, marks)).map(Err);
    };
    Some(trace(&drawing, marks).and_then(|sketch| {
        let mut drawn = sketch::settle(sketch, recipe)?;
        if let Some(reading) = &mut drawn.reading {
            reading.push_str(&left_out(&lines, &drawing));
        }
        Ok(drawn)
    }))
}

fn trace(drawing: &Drawing, marks: &Marks) -> Result<Sketch, ReadError> {
    match &drawing.kind {
        Kind::Boxes => boxes::trace(drawing, Alphabet::of_lines(marks, "box-drawing lines")),
        Kind::Posts => posts::trace(drawing, Alphabet::of_lines(marks, "`-` and `|`")),
        Kind::Compact => compact::trace(drawing, Alphabet::of_lines(marks, "`_` and `|`")),
        Kind::Blocks(layout) => tiles::trace(drawing, layout, marks),
    }
}

/// Tells what would read a grid in which no wall is known. Gives `None` if there is no grid.
fn refuse_grid(lines: &[TextLine], marks: &Marks) -> Option<ReadError> {
    let (wall, stranger) = blocks::likeliest_wall(lines, marks)?;
    if stranger.symbol == table::LONG_CELL {
        return Some(table::long_cell(stranger.at));
    }
    let guess = Marks { wall: wall.to_string(), ..marks.clone() };
    let drawing = blocks::find(lines, &guess)?;
    Some(match trace(&drawing, marks) {
        Ok(sketch) => Legend::of(sketch.letters, &sketch.alphabet, false).refusal(stranger, guess),
        Err(error) => error,
    })
}

/// The end of a reading's line, which names the lines above and below the drawing.
fn left_out(lines: &[TextLine], drawing: &Drawing) -> String {
    let (top, bottom) = (&drawing.lines[0], &drawing.lines[drawing.lines.len() - 1]);
    let above = &lines[..lines.partition_point(|line| line.number < top.number)];
    let below = &lines[lines.partition_point(|line| line.number <= bottom.number)..];
    let mut parts = Vec::new();
    for part in [above, below] {
        match part {
            [] => {}
            [only] => parts.push(format!("line {}", only.number)),
            [first, .., last] => parts.push(format!("lines {} to {}", first.number, last.number)),
        }
    }
    if parts.is_empty() { String::new() } else { format!("; left out {}", parts.join(" and ")) }
}
