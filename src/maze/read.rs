//! Reads a maze from text of any kind that Warren knows.

use super::drawing::{self, GivenEnds};
use super::{Cell, Error, Grid, Maze, Note, ReadError, Recipe, Tree, Wall, hex};
use crate::words;

impl Maze {
    /// Reads the hex format, or a drawing: posts and walls, the compact style, or blocks.
    /// [`notes`](Self::notes) tells what had to be assumed.
    ///
    /// ```
    /// let maze = warren::maze::Maze::from_text("#####\n#S  #\n### #\n#E  #\n#####\n")?;
    /// assert_eq!(maze.solve().to_string(), "ESW");
    /// # Ok::<(), warren::maze::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed or ambiguous, or no way leads from the entry to the exit.
    pub fn from_text(text: &str) -> Result<Self, ReadError> {
        read(text, GivenEnds::default())
    }

    /// Checks the ends of a grid from elsewhere, and makes solid what the entry cannot reach.
    pub(super) fn checked(mut grid: Grid, entry: Cell, exit: Cell) -> Result<Self, Error> {
        super::check_ends(grid.size(), [entry, exit], |cell| !grid.is_solid(cell))?;
        let tree = Tree::of(&grid, entry);
        if !tree.reaches(exit) {
            return Err(Error::NoWayOut { entry, exit });
        }
        let lost: Vec<Cell> = grid.open_cells().filter(|&cell| !tree.reaches(cell)).collect();
        for &cell in &lost {
            for side in grid.passages(cell) {
                grid.close(Wall::new(cell, side));
            }
        }
        let mut notes = Vec::new();
        if let Some(&first) = lost.first() {
            notes.push(Note::Unreachable { cells: lost.len() as u32, first });
        }
        Ok(Self { grid, entry, exit, seed: None, notes })
    }
}

impl Recipe {
    /// Reads a maze as [`Maze::from_text`] does, for [`adapt`](Self::adapt) to take. A drawing
    /// need not show an end that the recipe gives.
    ///
    /// # Errors
    /// As for `from_text`.
    pub fn read(&self, text: &str) -> Result<Maze, ReadError> {
        let mut maze = read(text, GivenEnds { entry: self.entry, exit: self.exit })?;
        if self.ends.is_some() {
            maze.notes.retain(|note| !matches!(note, Note::EndNotDrawn { .. }));
        }
        Ok(maze)
    }
}

fn read(text: &str, given: GivenEnds) -> Result<Maze, ReadError> {
    let error = match hex::read(text) {
        Ok(maze) => return Ok(maze),
        Err(error) => error,
    };
    if has_hex_ends(text) {
        return Err(error.into());
    }
    if let Some(maze) = drawing::read(text, given) {
        return maze;
    }
    match error {
        Error::NoRows | Error::Symbol { column: 1, .. } => Err(ReadError::NoMaze { as_hex: error }),
        _ => Err(error.into()),
    }
}

/// Whether a row of hex digits is followed by a cell, as it is in no drawing.
fn has_hex_ends(text: &str) -> bool {
    let mut follows_digits = false;
    for line in words::lines(text).map(str::trim).filter(|line| !line.is_empty()) {
        if follows_digits && line.parse::<Cell>().is_ok() {
            return true;
        }
        follows_digits = hex::is_row(line);
    }
    false
}
