//! Writes a table, as a spreadsheet saves it, with one character for each cell.
//!
//! Each line keeps its number, and the column of a character is then that of its cell.

use super::text::{Drawing, Kind, TextLine};
use crate::maze::{ReadError, TextPosition};
use crate::words;

/// Of two that part as many lines, the later one counts: a tab may follow each comma.
const SEPARATORS: [char; 3] = ['\t', ';', ','];
/// A program's list has brackets round its rows.
const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];
/// Stands for a cell that is not one character, and for a line that has no cells.
pub(super) const LONG_CELL: char = '\u{fffc}';

/// The separator that most lines have, if several do.
pub(super) fn separator(text: &str) -> Option<char> {
    let lines_with = |separator: &char| {
        words::lines(text).filter(|line| line.trim_start().contains(*separator)).count()
    };
    SEPARATORS.into_iter().max_by_key(lines_with).filter(|separator| lines_with(separator) > 1)
}

pub(super) fn as_blocks(text: &str, separator: char) -> String {
    let mut blocks = String::new();
    for line in words::lines(text) {
        let cells: Vec<&str> = line.split(separator).map(bare).collect();
        if cells.len() > 1 && !is_sizes(&cells) {
            blocks.extend(cells.iter().map(|cell| symbol_of(cell).unwrap_or(' ')));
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

/// A spreadsheet fills a line such as `7,6` with empty cells, to the width that it tells.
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
    // Programs for numbers write 1 as `1.0` or `1.0e+00`.
    let digit = cell.parse::<f64>().ok().and_then(|number| number.to_string().parse().ok());
    Some(digit.unwrap_or(LONG_CELL))
}

/// Whether blocks are only a table whose separators were taken for floor. A drawing that does have
/// commas on its floor has blocks that touch in its top and its bottom wall.
pub(super) fn is_parted(blocks: &Drawing, separator: Option<char>) -> bool {
    let (Kind::Blocks(layout), Some(separator)) = (&blocks.kind, separator) else { return false };
    let is_wall = |line: &TextLine| line.trimmed().contains(&layout.wall.repeat(2));
    let has_walls = matches!(blocks.lines, [top, .., bottom] if is_wall(top) && is_wall(bottom));
    !has_walls && blocks.lines.iter().any(|line| line.trimmed().contains(separator))
}

/// Refuses a grid of numbers with spaces between them, of which some have several digits.
pub(super) fn refuse_long_numbers(lines: &[TextLine]) -> Option<ReadError> {
    let is_numbers = |line: &&TextLine| {
        let mut words = line.trimmed().split_whitespace();
        words.clone().count() > 2 && words.all(|word| word.parse::<f64>().is_ok())
    };
    let rows: Vec<&TextLine> = lines.iter().filter(is_numbers).collect();
    if rows.len() * 2 <= lines.len() {
        return None;
    }
    rows.iter().find_map(|line| {
        let row = line.symbols();
        let column = (0..row.len()).find(|&at| row.at(at) != ' ' && row.at(at + 1) != ' ')?;
        Some(long_cell(row.position(column)))
    })
}

pub(super) fn long_cell(at: TextPosition) -> ReadError {
    let doubt = "this cell is not one character: write each as one, such as `1` for a wall and `0` for floor";
    ReadError::Ambiguous { at, doubt }
}
