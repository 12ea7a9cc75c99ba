//! Reads the hex format of the 42 school's A-Maze-ing project: a digit of wall bits for each cell, then
//! the entry, the exit and a solution.

use std::iter;

use super::rows;
use crate::maze::{Cell, CellMap, Deviation, Direction, Directions, End, Error, Grid, Maze};
use crate::words;

impl Maze {
    /// Reads the A-Maze-ing hex format. Cells that the entry cannot reach are made solid, and
    /// [`notes`](Self::notes) says so.
    ///
    /// # Errors
    /// If the text is malformed, the border is open, neighbours disagree on a wall, no way
    /// leads from the entry to the exit, or another maze follows.
    pub fn from_hex(text: &str) -> Result<Self, Error> {
        let mut lines = filled_lines(text).peekable();
        let mut last_row = None;
        let rows = iter::from_fn(|| {
            let row = lines.next_if(|&(text, line)| {
                // After an empty line, only more hex digits continue the rows.
                let adjoins = last_row.is_none_or(|last| last + 1 == line);
                !text.contains(',') && (adjoins || is_row(text))
            })?;
            last_row = Some(row.1);
            Some(row)
        });
        let passages = rows::read(rows, "a hex digit, 0 to F", passages_of)?;
        let grid = check_walls(passages.ok_or(Error::NoRows)?)?;
        let entry = read_end(lines.next(), End::Entry)?;
        let exit = read_end(lines.next(), End::Exit)?;
        if let Some(&(_, next)) = lines.peek() {
            check_no_second_maze(filled_lines(text).skip_while(|&(_, line)| line < next))?;
        }

        let mut maze = Self::new(grid, entry, exit);
        maze.connect(&[])?;
        maze.notes.extend(check_path(&maze, lines.map(|(text, _)| text)));
        if let Some(corner) = maze.size().cells().find(|&cell| maze.grid.is_open_area(cell)) {
            maze.notes.push(Deviation::OpenArea(corner));
        }
        Ok(maze)
    }
}

/// Whether a text that cannot be read is a hex maze with a fault, and no drawing.
pub(super) fn is_meant(text: &str) -> bool {
    // The first lines are enough to tell, and a file may have millions more.
    let lines = words::lines(text).take(100_000).map(str::trim);
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    if lines.windows(2).any(|pair| is_last_row(pair[0]) && pair[1].parse::<Cell>().is_ok()) {
        return true;
    }
    let mut rows = 0;
    for line in &lines {
        let digits = line.chars().filter(char::is_ascii_hexdigit).count();
        // A row with a west wall begins with 8 or more.
        let has_west_wall =
            line.starts_with(|first| matches!(first, '8' | '9' | 'a'..='f' | 'A'..='F'));
        if has_west_wall && digits * 2 > line.len() {
            rows += 1;
        }
    }
    rows * 2 > lines.len()
}

/// The last row of a closed maze has a letter. Rows of `0` and `1` count too, since to read those as a
/// drawing would ignore the ends below them.
fn is_last_row(line: &str) -> bool {
    let is_bits = line.len() > 2 && line.chars().all(|digit| "01".contains(digit));
    is_bits || (is_row(line) && line.contains(char::is_alphabetic))
}

/// The lines that are not blank, each with its number.
fn filled_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    words::lines(text).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty())
}

fn is_row(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A note may follow a maze, but `export --count` writes more mazes there.
fn check_no_second_maze<'a>(lines: impl Iterator<Item = (&'a str, usize)>) -> Result<(), Error> {
    let mut lines = lines.peekable();
    while let Some((text, line)) = lines.next() {
        let goes_on = |&(next, _): &(&str, usize)| is_row(next) || next.parse::<Cell>().is_ok();
        if is_top_row(text) && lines.peek().is_some_and(goes_on) {
            return Err(Error::SecondMaze { line });
        }
    }
    Ok(())
}

/// Whether a line is cells that are walled to the north, and at both its ends. No path is.
fn is_top_row(line: &str) -> bool {
    let has_wall = |digit, side| passages_of(digit).is_some_and(|ways| !ways.contains(side));
    line.starts_with(|first| has_wall(first, Direction::West))
        && line.ends_with(|last| has_wall(last, Direction::East))
        && line.chars().all(|digit| has_wall(digit, Direction::North))
}

fn passages_of(digit: char) -> Option<Directions> {
    let walls = Directions::from_bits(digit.to_digit(16)? as u8);
    Some(walls.others())
}

fn read_end(numbered_line: Option<(&str, usize)>, end: End) -> Result<Cell, Error> {
    let (text, line) = numbered_line.ok_or(Error::MissingEnd(end))?;
    text.parse().map_err(|_| Error::EndSyntax { line, end })
}

fn check_walls(passages: CellMap<Directions>) -> Result<Grid, Error> {
    let is_bit = |ways: &Directions| ways.others().bits() <= 1;
    if passages.size().width() > 2 && passages.values().iter().all(is_bit) {
        return Err(Error::BitsForHex);
    }
    for cell in passages.size().cells() {
        for side in Direction::ALL {
            let open = passages[cell].contains(side);
            match passages.get(cell.step(side)) {
                None if open => return Err(Error::OpenBorder { cell, side }),
                Some(beyond) if beyond.contains(side.opposite()) != open => {
                    return Err(Error::WallsDisagree { cell, side });
                }
                _ => {}
            }
        }
    }
    Ok(Grid::from_passages(passages))
}

/// The recorded path is never used, but one that does not fit hints that the ends are wrong.
fn check_path<'a>(maze: &Maze, lines: impl Iterator<Item = &'a str>) -> Option<Deviation> {
    // These are the ends if the file counts its coordinates from 1.
    let [entry, exit] =
        [maze.entry(), maze.exit()].map(|cell| cell.step(Direction::North).step(Direction::West));
    let (mut from_zero, mut from_one) = (Some(maze.entry()), Some(entry));
    let mut note = None;
    // A path may be wrapped, and a remark may follow it. So it could end with any of its lines.
    for line in lines {
        let letters = line.chars().filter(|letter| letter.is_alphanumeric()).count();
        let moves: Vec<Direction> = line.chars().filter_map(Direction::from_letter).collect();
        // A line that is mostly moves is meant as a path, even if it has a slip.
        if moves.len() * 2 > letters && note.is_none() {
            note = Some(Deviation::PathDoesNotFit);
        }
        if moves.len() < letters {
            break;
        }
        from_zero = follow(&maze.grid, from_zero, &moves);
        from_one = follow(&maze.grid, from_one, &moves);
        if from_zero == Some(maze.exit()) {
            return None;
        } else if from_one == Some(exit) {
            note = Some(Deviation::PathCountsFromOne { entry, exit });
        }
    }
    note
}

/// Where the moves lead, or `None` once they have met a wall.
fn follow(grid: &Grid, from: Option<Cell>, moves: &[Direction]) -> Option<Cell> {
    moves.iter().try_fold(from?, |cell, &way| grid.is_open(cell, way).then(|| cell.step(way)))
}
