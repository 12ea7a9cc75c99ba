//! Reads a maze from text of any kind that Warren knows, or says why it cannot.

use super::drawing;
use super::rules_line::RulesLine;
use super::{Drawn, ReadError, hex};
use crate::maze::{Error, Maze, Recipe};
use crate::puzzle::Plan;

impl Drawn {
    /// Reads a hex maze or a drawing, with the plan's marks and ends, and its rules unless the text
    /// gives them.
    ///
    /// # Errors
    /// If the text is malformed or ambiguous.
    pub fn from_text(text: &str, plan: &Plan) -> Result<Self, ReadError> {
        let rules = RulesLine::find(text)?;
        let plan = match rules {
            Some(line) => line.apply(plan)?,
            None => plan.clone(),
        };
        let wall = &plan.maze.marks.wall;
        let mut drawn = match Maze::from_hex(text) {
            Ok(maze) => maze.into(),
            Err(error) if wall.is_empty() && hex::is_meant(text) => return Err(error.into()),
            Err(_) => match drawing::read(text, &plan) {
                Err(ReadError::NoMaze) if !wall.is_empty() => {
                    return Err(Error::WallNotDrawn(wall.clone()).into());
                }
                drawn => drawn?,
            },
        };
        drawn.rules = rules;
        if let (Some(reading), Some(RulesLine { rules, at })) = (&mut drawn.reading, rules) {
            *reading = format!("{reading}; rules {rules} (line {})", at.line);
        }
        Ok(drawn)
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
    /// has pieces or rules, which only [`Puzzle::from_text`](crate::puzzle::Puzzle::from_text) reads.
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
        let Drawn { maze, fault, pieces, rules, .. } =
            Drawn::from_text(text, &self.clone().into())?;
        if let Some(fault) = fault {
            return Err(fault.into());
        }
        if let Some(line) = rules.filter(|line| line.rules != Plan::default().rules) {
            let fault = "a plain maze has no rules: delete the line, or read this text as a puzzle";
            return Err(ReadError::misdrawn(line.at, fault));
        }
        let Some(piece) = pieces.first() else { return Ok(maze) };
        let (at, found) = (piece.at, piece.symbol);
        Err(Error::Symbol { at, found, expected: "a space, or read this text as a puzzle" }.into())
    }
}
