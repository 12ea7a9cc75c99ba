//! Finds the drawing in a text, of whatever kind it is, and traces it.

use std::char::REPLACEMENT_CHARACTER;
use std::cmp::Reverse;

use super::blocks::{self, UnknownGrid};
use super::letters::Alphabet;
use super::sketch::Sketch;
use super::text::{Drawing, Kind, TextLine};
use super::{boxes, compact, posts, table, tiles};
use crate::import::ReadError;
use crate::maze::Marks;
use crate::words::and_list;

/// Gives `None` if nothing in the text looks like a drawing.
pub(super) fn sketch(text: &str, marks: &Marks) -> Option<Result<Sketch, ReadError>> {
    let separator = table::separator(text);
    let table = table::as_blocks(text, separator, marks);
    let (lines, cells) = (TextLine::all(text), TextLine::all(&table));

    let drawing = tallest(&lines, separator, marks);
    let height = drawing.as_ref().map_or(0, |drawing| drawing.lines.len());
    if let Some(parted) = blocks::find(&cells, marks)
        && parted.lines.len() > height
    {
        return Some(sketch_of(&parted, &lines, marks));
    }
    let drawing = drawing?;
    match blocks::with_floor_shown(&drawing, text) {
        Some(shown) => sketch(&shown, marks),
        None => Some(sketch_of(&drawing, &lines, marks)),
    }
}

/// For a text in which [`sketch`] finds nothing: the grid in it whose wall is not known.
pub(super) fn unknown_grid(text: &str, marks: &Marks) -> Option<UnknownGrid> {
    let table = table::as_blocks(text, table::separator(text), marks);
    [&table, text].into_iter().find_map(|text| UnknownGrid::find(&TextLine::all(text), marks))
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

fn sketch_of(drawing: &Drawing, lines: &[TextLine], marks: &Marks) -> Result<Sketch, ReadError> {
    check_decoded(lines, drawing)?;
    if let Kind::Boxes = drawing.kind {
        boxes::check_is_alone(lines, drawing)?;
    }
    let mut sketch = trace(drawing, marks)?;
    sketch.left_out = left_out(lines, drawing);
    Ok(sketch)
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
    if parts.is_empty() { String::new() } else { format!("; left out {}", and_list(&parts)) }
}
