//! Reads a maze that is drawn in text.
//!
//! Each kind of drawing has a file, which finds its [`Drawing`] among the lines and traces the walls
//! and marks into a [`Sketch`]. What its letters mean, and so its ends and pieces, is then settled alike
//! for all. A spreadsheet's table and a picture are first written out as blocks.

mod blocks;
mod boxes;
mod compact;
mod letters;
mod posts;
mod sketch;
mod table;
mod text;
mod tiles;

use std::char::REPLACEMENT_CHARACTER;
use std::cmp::Reverse;

use self::letters::{Alphabet, Legend};
pub use self::sketch::Drawn;
use self::sketch::Sketch;
pub(super) use self::text::Letter;
use self::text::{Drawing, Kind, TextLine};
#[cfg(feature = "png")]
pub(super) use self::tiles::Rhythm;
use super::ReadError;
use crate::maze::{Marks, Recipe};
use crate::words;

/// Gives `None` if nothing in the text looks like a drawing.
pub(super) fn read(text: &str, recipe: &Recipe) -> Option<Result<Drawn, ReadError>> {
    let marks = &recipe.marks;
    let text = words::without_escapes(text);
    let separator = table::separator(&text);
    let table = match separator {
        Some(separator) => table::as_blocks(&text, separator, marks),
        None => String::new(),
    };
    let (lines, cells) = (TextLine::all(&text), TextLine::all(&table));

    let drawing = tallest(&lines, separator, marks);
    let height = drawing.as_ref().map_or(0, |drawing| drawing.lines.len());
    if let Some(parted) = blocks::find(&cells, marks)
        && parted.lines.len() > height
    {
        return Some(read_drawing(&parted, &lines, recipe));
    }
    let Some(drawing) = drawing else {
        return refuse_grid(&cells, marks).or_else(|| refuse_grid(&lines, marks)).map(Err);
    };
    match blocks::with_floor_shown(&drawing, &text) {
        Some(shown) => read(&shown, recipe),
        None => Some(read_drawing(&drawing, &lines, recipe)),
    }
}

/// A boxed or underlined title looks like a small drawing, so the first of the tallest is the maze.
fn tallest<'a>(
    lines: &'a [TextLine<'a>],
    separator: Option<char>,
    marks: &Marks,
) -> Option<Drawing<'a>> {
    let mut found = Vec::new();
    // To name several walls, such as `+-|`, is to ask for each character to be a block.
    if marks.wall.chars().count() < 2 {
        found.extend([boxes::find(lines), posts::find(lines), compact::find(lines)]);
    }
    found.push(blocks::find(lines, marks).filter(|blocks| !table::is_parted(blocks, separator)));
    found.into_iter().flatten().min_by_key(|drawing| Reverse(drawing.lines.len()))
}

fn read_drawing(
    drawing: &Drawing,
    lines: &[TextLine],
    recipe: &Recipe,
) -> Result<Drawn, ReadError> {
    check_decoded(lines, drawing)?;
    let mut drawn = sketch::settle(trace(drawing, &recipe.marks)?, recipe)?;
    if let Some(reading) = &mut drawn.reading {
        reading.push_str(&left_out(lines, drawing));
    }
    Ok(drawn)
}

/// U+FFFD stands for any bytes that could not be decoded, so two of them may be a wall and a floor.
/// The text's own lines are searched, since those of a table have lost what its long cells held.
fn check_decoded(lines: &[TextLine], drawing: &Drawing) -> Result<(), ReadError> {
    for line in lines.iter().filter(|line| line.trimmed().contains(REPLACEMENT_CHARACTER)) {
        if (drawing.numbers().contains(&line.number) || is_spoilt_row(line, drawing))
            && let Some(lost) = line.sides(|symbol| symbol == REPLACEMENT_CHARACTER)
        {
            let doubt = "this character could not be decoded: save the file as UTF-8";
            return Err(line.symbols().ambiguous(lost.left, doubt));
        }
    }
    Ok(())
}

/// An unknown character can make the first or the last row of a grid pass for a title. Such a row
/// touches the grid, and has a wall and no word.
fn is_spoilt_row(line: &TextLine, drawing: &Drawing) -> bool {
    let Some(style) = drawing.block_style() else { return false };
    let (top, bottom) = drawing.numbers().into_inner();
    let text = line.trimmed();
    let mut runs =
        text.split(|symbol: char| !symbol.is_alphabetic() || style.wall.contains(symbol));
    (line.number + 1 == top || line.number == bottom + 1)
        && text.contains(|symbol| style.wall.contains(symbol))
        && runs.all(|letters| letters.chars().count() < 2)
}

fn trace(drawing: &Drawing, marks: &Marks) -> Result<Sketch, ReadError> {
    match &drawing.kind {
        Kind::Boxes => boxes::trace(drawing, Alphabet::of_lines(marks, "box-drawing lines")),
        Kind::Posts => posts::trace(drawing, Alphabet::of_lines(marks, "`-` and `|`")),
        Kind::Compact => compact::trace(drawing, Alphabet::of_lines(marks, "`_` and `|`")),
        Kind::Blocks(style) => tiles::trace(drawing, style, marks),
    }
}

/// Tells what would read a grid in which no wall is known. Gives `None` if there is no grid.
fn refuse_grid(lines: &[TextLine], marks: &Marks) -> Option<ReadError> {
    let (wall, stranger) = blocks::likeliest_wall(lines, marks)?;
    if stranger.symbol == letters::LONG_CELL {
        return Some(letters::long_cell(stranger.at));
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
    let (top, bottom) = drawing.numbers().into_inner();
    let above = &lines[..lines.partition_point(|line| line.number < top)];
    let below = &lines[lines.partition_point(|line| line.number <= bottom)..];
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
