//! The hex format of the 42 school's A-Maze-ing project: a digit of wall bits for each cell, then
//! the entry, the exit and a solution.

use super::{
    Cell, CellMap, Direction, Directions, End, Error, Grid, Maze, Note, Route, Tree, Wall, rows,
};
use crate::words;

pub(super) fn write(maze: &Maze) -> String {
    const DIGITS: &[u8; 16] = b"0123456789ABCDEF";
    let size = maze.size();
    let mut text = String::with_capacity((size.area() + size.height()) as usize);
    for cell in size.cells() {
        text.push(char::from(DIGITS[usize::from(maze.grid.passages(cell).others().bits())]));
        if cell.x == size.last().x {
            text.push('\n');
        }
    }
    text + &format!("\n{}\n{}\n{}\n", maze.entry, maze.exit, maze.solve())
}

pub(super) fn read(text: &str) -> Result<Maze, Error> {
    let mut lines =
        words::lines(text).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()).peekable();
    let mut next_line = None;
    // After an empty line, only more hex digits continue the rows.
    let digits = std::iter::from_fn(|| {
        let row = lines.next_if(|&(row, line)| {
            let adjoins = next_line.is_none_or(|next| next == line);
            !row.contains(',') && (adjoins || row.bytes().all(|byte| byte.is_ascii_hexdigit()))
        })?;
        next_line = Some(row.1 + 1);
        Some(row)
    });
    let passages = rows::read(digits, "a hex digit, 0 to F", |digit| {
        Some(Directions::from_bits(digit.to_digit(16)? as u8).others())
    })?;
    let grid = check_walls(passages.ok_or(Error::NoRows)?)?;
    let mut read_end = |end| {
        let (text, line) = lines.next().ok_or(Error::MissingEnd(end))?;
        text.parse::<Cell>().map_err(|_| Error::EndSyntax { line, end })
    };
    let (entry, exit) = (read_end(End::Entry)?, read_end(End::Exit)?);
    let recorded: String = lines.map(|(line, _)| line).collect();

    let mut maze = Maze::checked(grid, entry, exit)?;
    maze.notes.extend(check_path(&maze, &recorded));
    let size = maze.size();
    maze.notes.extend(size.cells().find(|&cell| maze.grid.is_open_area(cell)).map(Note::OpenArea));
    Ok(maze)
}

fn check_walls(passages: CellMap<Directions>) -> Result<Grid, Error> {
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
fn check_path(maze: &Maze, recorded: &str) -> Option<Note> {
    let letters = recorded.chars().filter(|letter| letter.is_alphanumeric());
    let Some(moves) = letters.map(Direction::from_letter).collect::<Option<Vec<_>>>() else {
        return Some(Note::PathDoesNotFit);
    };
    let fits = |[entry, exit]: [Cell; 2]| {
        let route = Route::new(entry, moves.clone());
        route.crossings().all(|wall| maze.grid.is_open(wall.cell, wall.side)) && route.end() == exit
    };
    let ends = [maze.entry, maze.exit];
    let from_one = ends.map(|cell| cell.step(Direction::North).step(Direction::West));
    if moves.is_empty() || fits(ends) {
        None
    } else if fits(from_one) {
        Some(Note::PathCountsFromOne { entry: from_one[0], exit: from_one[1] })
    } else {
        Some(Note::PathDoesNotFit)
    }
}

impl Maze {
    /// Checks the ends of a grid from elsewhere, and makes solid what the entry cannot reach.
    fn checked(mut grid: Grid, entry: Cell, exit: Cell) -> Result<Self, Error> {
        super::check_ends(grid.size(), [entry, exit], |cell| !grid.is_solid(cell))?;
        let tree = Tree::of(&grid, entry);
        if !tree.reaches(exit) {
            return Err(Error::NoWayOut { entry, exit });
        }
        let lost: Vec<Cell> = grid.open_cells().filter(|&cell| !tree.reaches(cell)).collect();
        for &cell in &lost {
            grid.passages(cell).into_iter().for_each(|side| grid.close(Wall::new(cell, side)));
        }
        let note = lost.first().map(|&first| Note::Unreachable { cells: lost.len() as u32, first });
        Ok(Self { grid, entry, exit, seed: None, notes: note.into_iter().collect() })
    }
}
