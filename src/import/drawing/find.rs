//! Finds the drawing in a text, of whatever kind it is, and traces it.

use std::char::REPLACEMENT_CHARACTER;
use std::cmp::Reverse;

use super::letters::{self, Alphabet};
use super::sketch::Sketch;
use super::text::{Drawing, Kind, TextLine};
use super::{blocks, boxes, compact, posts, table, tiles};
use crate::import::ReadError;
use crate::maze::Marks;
use crate::words::{self, and_list};

/// Fails with [`ReadError::NoMaze`] if nothing in the text looks like a drawing.
pub(super) fn sketch(text: &str, marks: &Marks) -> Result<Sketch, ReadError> {
    let separator = table::separator(text);
    let table = table::as_blocks(text, separator, marks);
    let (lines, cells) = (TextLine::all(text), TextLine::all(&table));

    let drawing = tallest(&lines, separator, marks);
    let height = drawing.as_ref().map_or(0, |drawing| drawing.lines.len());
    if let Some(parted) = blocks::find(&cells, marks)
        && parted.lines.len() > height
    {
        return sketch_of(&parted, &lines, marks);
    }
    let drawing = drawing.ok_or(ReadError::NoMaze)?;
    match with_floor_shown(&drawing, text) {
        Some(shown) => sketch(&shown, marks),
        None => sketch_of(&drawing, &lines, marks),
    }
}

/// A grid with no outer wall still shows its size if spaces pad its rows to one length. Gives the text
/// with visible floor in place of those spaces, so that its empty rows and columns count too.
fn with_floor_shown(drawing: &Drawing, text: &str) -> Option<String> {
    let style = drawing.block_style()?;
    let first = drawing.lines.first()?;
    // Spaces that every row ends in are an editor's, and a spaced grid has them between its tiles.
    let is_padded = drawing.lines.iter().all(|row| row.length == first.length)
        && drawing.lines.iter().any(|row| row.extent.right != first.extent.right);
    if !(style.is_loose() && style.spacing == 1 && is_padded) {
        return None;
    }
    let mut shown = String::new();
    for line in words::lines(text) {
        let space = if line.chars().count() == first.length { letters::SPACE } else { ' ' };
        shown.extend(line.chars().map(|symbol| if symbol == ' ' { space } else { symbol }));
        shown.push('\n');
    }
    if words::lines(&shown).eq(words::lines(text)) { None } else { Some(shown) }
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
            let fault = "this character could not be decoded: save the file as UTF-8";
            return Err(line.symbols().misdrawn(lost.left, fault));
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
