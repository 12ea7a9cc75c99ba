//! Reads a maze from text of any kind that Warren knows, or says why it cannot.

use super::drawing::{self, Letter};
use super::{Drawn, ReadError, hex};
use crate::maze::{Error, Maze, Recipe};

impl Drawn {
    /// Reads a hex maze or a drawing, with the recipe's marks and ends.
    ///
    /// # Errors
    /// If the text is malformed or ambiguous.
    pub fn from_text(text: &str, recipe: &Recipe) -> Result<Self, ReadError> {
        let as_hex = match Maze::from_hex(text) {
            Ok(maze) => return Ok(Self { maze, fault: None, pieces: Vec::new(), reading: None }),
            Err(error) => error,
        };
        let is_wall_named = !recipe.marks.wall.is_empty();
        if !is_wall_named && hex::is_meant(text) {
            return Err(as_hex.into());
        }
        match drawing::read(text, recipe) {
            Some(drawn) => drawn,
            None if is_wall_named => Err(Error::WallNotDrawn(recipe.marks.wall.clone()).into()),
            None => Err(ReadError::NoMaze),
        }
    }
}

impl Maze {
    /// Reads the hex format, or a drawing: in lines, in blocks, or as a table of cells.
    /// [`notes`](Self::notes) tells what had to be assumed.
    ///
    /// ```
    /// let maze = warren::maze::Maze::from_text("#####\n#S  #\n### #\n#E  #\n#####\n")?;
    /// assert_eq!(maze.solve().to_string(), "ESW");
    /// # Ok::<(), warren::maze::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed or ambiguous, or no way leads from the entry to the exit; or if it
    /// has pieces, which only [`Puzzle::from_text`](crate::puzzle::Puzzle::from_text) reads.
    pub fn from_text(text: &str) -> Result<Self, ReadError> {
        Recipe::default().read(text)
    }
}

impl Recipe {
    /// Reads a maze as [`Maze::from_text`] does, for [`adapt`](Self::adapt) to take. A drawing
    /// need not show an end that the recipe gives.
    ///
    /// # Errors
    /// As for `from_text`.
    pub fn read(&self, text: &str) -> Result<Maze, ReadError> {
        let Drawn { maze, fault, pieces, .. } = Drawn::from_text(text, self)?;
        if let Some(fault) = fault {
            return Err(fault.into());
        }
        let Some(&Letter { symbol: found, at, .. }) = pieces.first() else { return Ok(maze) };
        Err(Error::Symbol { at, found, expected: "a space, or read this text as a puzzle" }.into())
    }
}
