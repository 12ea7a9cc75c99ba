//! Writes a table, as a spreadsheet saves it, with one character for each cell.
//!
//! Each line keeps its number, and the column of a character is then that of its cell.

use super::blocks;
use super::letters::{self, LONG_CELL};
use super::text::{Drawing, TextLine};
use crate::maze::Marks;
use crate::words;

/// If two are in equally many lines, the later one here wins, since a tab may follow each comma.
const SEPARATORS: [char; 3] = ['\t', ';', ','];
/// A program's list has brackets round its rows.
const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

/// The separator that most lines have, if several do.
pub(super) fn separator(text: &str) -> Option<char> {
    if has_long_numbers(text) {
        return Some(' ');
    }
    let commonest = SEPARATORS.into_iter().max_by_key(|&separator| lines_with(separator, text))?;
    (lines_with(commonest, text) > 1).then_some(commonest)
}

fn lines_with(separator: char, text: &str) -> usize {
    words::lines(text).filter(|line| line.trim_start().contains(separator)).count()
}

/// Whether most lines are numbers with spaces between, and not all of one character.
fn has_long_numbers(text: &str) -> bool {
    let (mut lines, mut rows, mut is_long) = (0, 0, false);
    for line in words::lines(text).filter(|line| !line.trim().is_empty()) {
        let cells = line.split_whitespace();
        lines += 1;
        if cells.clone().nth(2).is_some()
            && cells.clone().all(|cell| bare(cell).parse::<f64>().is_ok())
        {
            rows += 1;
            is_long |= cells.clone().any(|cell| cell.len() > 1);
        }
    }
    is_long && rows * 2 > lines
}

/// Empty if the text has no separator.
pub(super) fn as_blocks(text: &str, separator: Option<char>, marks: &Marks) -> String {
    let Some(separator) = separator else { return String::new() };
    let spaced = with_empty_cells_as(' ', text, separator);
    if are_empty_cells_a_margin(&TextLine::all(&spaced), marks) {
        spaced
    } else {
        with_empty_cells_as(letters::SPACE, text, separator)
    }
}

/// Empty cells are a margin if the grid has other floor, or an outer wall that holds all the rest.
fn are_empty_cells_a_margin(lines: &[TextLine], marks: &Marks) -> bool {
    let Some(grid) = blocks::find(lines, marks) else { return false };
    let Some(style) = grid.block_style() else { return false };
    let is_inside =
        |row: &TextLine| grid.sides.left <= row.extent.left && row.extent.right <= grid.sides.right;
    let rows_with_walls = lines.iter().filter(|line| line.trimmed().contains(&style.wall));
    let holds_all = grid.lines.iter().all(is_inside)
        && grid.lines.windows(2).all(|pair| pair[1].number == pair[0].number + 1)
        && rows_with_walls.count() <= grid.lines.len();
    !style.has_spaces || (style.is_walled && holds_all)
}

fn with_empty_cells_as(empty: char, text: &str, separator: char) -> String {
    // Where pandas numbers the rows at the left, it leaves the first cell above them empty.
    let has_index = text.starts_with(&["", "0", "1", "2"].join(&separator.to_string()));
    let mut blocks = String::new();
    for line in words::lines(text) {
        let cells: Vec<&str> = match separator {
            ' ' => line.split_whitespace().map(bare).collect(),
            _ => line.split(separator).map(bare).skip(usize::from(has_index)).collect(),
        };
        if cells.len() > 1 && !is_sizes(&cells) {
            blocks.extend(cells.iter().map(|cell| symbol_of(cell).unwrap_or(empty)));
        } else if !line.trim().is_empty() {
            blocks.push(LONG_CELL);
        }
        blocks.push('\n');
    }
    blocks
}

fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    if cell.len() == 1 { cell } else { cell.trim_matches(BRACKETS).trim_matches(['"', '\'', ' ']) }
}

/// Whether a row is only the grid's size, such as `7,6`, which a spreadsheet pads with empty cells.
fn is_sizes(cells: &[&str]) -> bool {
    let width = cells.len().to_string();
    cells[2..].iter().all(|cell| cell.is_empty()) && cells[..2].contains(&width.as_str())
}

/// `None` for an empty cell.
fn symbol_of(cell: &str) -> Option<char> {
    let first = cell.chars().next()?;
    if cell.len() == first.len_utf8() {
        return Some(first);
    }
    // Programs for numbers write 1 as `1.0` or `1.0e+00`, and Rust prints either as one digit.
    let Ok(number) = cell.parse::<f64>() else { return Some(LONG_CELL) };
    Some(number.to_string().parse().unwrap_or(LONG_CELL))
}

/// Whether blocks are only a table whose separators were taken for floor. A drawing that does have
/// commas on its floor has blocks that touch in its top and its bottom wall. So do the digits of `0.00`.
pub(super) fn is_parted(blocks: &Drawing, separator: Option<char>) -> bool {
    let (Some(style), Some(separator)) = (blocks.block_style(), separator) else { return false };
    if blocks.lines.first().is_some_and(|top| is_a_row_of_numbers(top.trimmed(), separator)) {
        return true;
    }
    let two_blocks = [style.wall.as_str(); 2].join(&" ".repeat(style.spacing - 1));
    let is_wall = |line: &TextLine| line.trimmed().contains(&two_blocks);
    let has_walls = matches!(blocks.lines, [top, .., bottom] if is_wall(top) && is_wall(bottom));
    !has_walls && blocks.lines.iter().any(|line| line.trimmed().contains(separator))
}

/// Whether a line is several numbers that are decimals, or all of one length. A wall with gaps is neither.
fn is_a_row_of_numbers(line: &str, separator: char) -> bool {
    let cells = line.split([separator, ' ', '\t']).map(bare).filter(|cell| !cell.is_empty());
    let length = cells.clone().next().map_or(0, str::len);
    cells.clone().nth(2).is_some()
        && cells.clone().all(|cell| cell.parse::<f64>().is_ok())
        && (line.contains(['.', 'e', 'E']) || cells.clone().all(|cell| cell.len() == length))
}
