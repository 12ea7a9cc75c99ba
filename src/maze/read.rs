//! Reads a maze from text of any kind that Warren knows, or says why it cannot.

use std::fmt;

use super::drawing::{GivenEnds, Letter};
use super::{Cell, Error, Grid, Maze, Note, Recipe, Size, Tree, Wall, drawing, hex};
use crate::{Setting, words};

/// All that a text holds.
#[derive(Debug)]
pub(crate) struct Drawn {
    pub(crate) maze: Result<Maze, CutOff>,
    /// The letters of keys, doors and foxes, in reading order and not yet checked.
    pub(crate) pieces: Vec<Letter>,
}

/// Drawn walls that part the exit from the entry. They are kept so that they can be shown.
#[derive(Debug)]
pub(crate) struct CutOff {
    pub(crate) grid: Grid,
    pub(crate) entry: Cell,
    pub(crate) exit: Cell,
}

impl From<CutOff> for Error {
    fn from(CutOff { entry, exit, .. }: CutOff) -> Self {
        Self::NoWayOut { entry, exit }
    }
}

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
    /// If the text is malformed or ambiguous, or no way leads from the entry to the exit; or if it
    /// has pieces, which only [`Puzzle::from_text`](crate::puzzle::Puzzle::from_text) reads.
    pub fn from_text(text: &str) -> Result<Self, ReadError> {
        Recipe::default().read(text)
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
        let Drawn { maze, pieces } = self.read_with_pieces(text)?;
        let maze = maze.map_err(Error::from)?;
        let Some(&Letter { symbol: found, at, .. }) = pieces.first() else { return Ok(maze) };
        Err(ReadError::Symbol { at, found, expected: "a space, or read this text as a puzzle" })
    }

    pub(crate) fn read_with_pieces(&self, text: &str) -> Result<Drawn, ReadError> {
        let mut drawn = read(text, GivenEnds { entry: self.entry, exit: self.exit })?;
        if self.ends.is_some()
            && let Ok(maze) = &mut drawn.maze
        {
            maze.notes.retain(|note| !matches!(note, Note::EndNotDrawn { .. }));
        }
        Ok(drawn)
    }
}

fn read(text: &str, given: GivenEnds) -> Result<Drawn, ReadError> {
    let error = match hex::read(text) {
        Ok(maze) => return Ok(Drawn { maze: Ok(maze), pieces: Vec::new() }),
        Err(error) => error,
    };
    if has_hex_ends(text) {
        return Err(error.into());
    }
    if let Some(drawn) = drawing::read(text, given) {
        return drawn;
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

/// Where a character stands in a text. Prints as `line 3, column 9`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct TextPosition {
    /// From 1.
    pub line: usize,
    /// From 1.
    pub column: usize,
}

impl fmt::Display for TextPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Why a maze's text or a mask's picture cannot be read. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A broken hex maze, or a drawing whose size or ends will not do.
    #[error(transparent)]
    Maze(#[from] Error),
    /// Text that is like neither a hex maze nor a drawing.
    #[error("{as_hex}; or draw the maze with `+`, `-` and `|`, or as blocks of `#`")]
    #[non_exhaustive]
    NoMaze {
        /// Why it is not a hex maze.
        as_hex: Error,
    },
    /// A character that has no meaning where it stands in a drawing.
    #[error("{at}: found {found:?}; write {expected}")]
    #[non_exhaustive]
    Symbol {
        /// Where it stands.
        at: TextPosition,
        /// The character.
        found: char,
        /// What may stand there.
        expected: &'static str,
    },
    /// A drawing that could be read in more than one way.
    #[error("{at}: {doubt}")]
    #[non_exhaustive]
    Ambiguous {
        /// Where the doubt arises.
        at: TextPosition,
        /// What is in doubt, and how to settle it.
        doubt: &'static str,
    },
    /// Two marks or gaps, each of which could be the entry.
    #[error("{at}: this could be the entry, and so could {other}: mark just one cell with `S`")]
    #[non_exhaustive]
    RivalEntries {
        /// The later of the two.
        at: TextPosition,
        /// The earlier.
        other: TextPosition,
    },
    /// A PNG that the decoder refuses.
    #[error("the PNG cannot be read ({reason}): save it again")]
    #[non_exhaustive]
    BrokenPicture {
        /// In the decoder's words.
        reason: String,
    },
    /// A picture with more pixels than [`Size::MAX_CELLS`].
    #[error(
        "the picture is {width}x{height}, and may have at most {} pixels: save a smaller copy",
        Size::MAX_CELLS
    )]
    #[non_exhaustive]
    TooManyPixels {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// A picture with no two free cells side by side.
    #[error("the picture is too dark to hold a maze: make the shape light or transparent")]
    DarkPicture,
}

impl ReadError {
    /// The settings that it concerns, the likeliest culprit first.
    pub fn settings(&self) -> Vec<Setting> {
        match self {
            Self::Maze(error) => error.settings(),
            _ => Vec::new(),
        }
    }
}
