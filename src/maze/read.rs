//! Reads a maze from text of any kind that Warren knows, or says why it cannot.

use std::fmt;

use super::drawing::Letter;
use super::{Cell, Error, Grid, Marks, Maze, Note, Recipe, Size, Tree, Wall, drawing, hex};
use crate::{Setting, words};

/// All that a file holds.
#[derive(Debug)]
pub struct Drawn {
    pub(crate) maze: Result<Maze, CutOff>,
    /// The letters of keys, doors and foxes, not yet checked.
    pub(crate) pieces: Vec<Letter>,
    /// What a drawing was taken for, in a line for the user. A hex maze leaves no doubt, and has none.
    pub reading: Option<String>,
}

/// Drawn walls that part the exit from the entry. They are kept so that they can be shown.
#[derive(Debug)]
pub(crate) struct CutOff {
    pub(crate) grid: Grid,
    pub(crate) entry: Cell,
    pub(crate) exit: Cell,
    pub(crate) error: Error,
}

impl Drawn {
    /// Reads a hex maze or a drawing, with the recipe's marks and ends.
    ///
    /// # Errors
    /// If the text is malformed or ambiguous.
    pub fn from_text(text: &str, recipe: &Recipe) -> Result<Self, ReadError> {
        let as_hex = match hex::read(text) {
            Ok(maze) => return Ok(Self { maze: Ok(maze), pieces: Vec::new(), reading: None }),
            Err(error) => error,
        };
        let is_wall_named = !recipe.marks.wall.is_empty();
        if !is_wall_named && hex::is_meant(text) {
            return Err(as_hex.into());
        }
        match drawing::read(text, recipe) {
            Some(drawn) => drawn,
            None if is_wall_named => Err(Error::WallNotDrawn(recipe.marks.wall.clone()).into()),
            None => Err(ReadError::NoMaze { as_hex }),
        }
    }

    /// Reads a picture as a drawing with `#` for each dark block, and `.` for each light one.
    ///
    /// # Errors
    /// If the file is damaged, or shows no grid of blocks.
    #[cfg(feature = "png")]
    pub fn from_png(file: &[u8], recipe: &Recipe) -> Result<Self, ReadError> {
        let blocks = drawing::picture::as_blocks(file)?;
        let mut recipe = recipe.clone();
        if recipe.marks.wall.is_empty() {
            recipe.marks.wall.push(drawing::picture::DARK);
        }
        drawing::read(&blocks, &recipe).unwrap_or(Err(ReadError::NoBlocks))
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
        let Drawn { maze, pieces, .. } = Drawn::from_text(text, self)?;
        let maze = maze.map_err(|cut_off| cut_off.error)?;
        let Some(&Letter { symbol: found, at, .. }) = pieces.first() else { return Ok(maze) };
        Err(ReadError::Symbol { at, found, expected: "a space, or read this text as a puzzle" })
    }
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
    #[error(
        "there is no maze: draw one in lines such as `+`, `-` and `|`, or as a grid with `#` or `1` \
         for each wall; or write rows of hex digits, an empty line, the entry and the exit"
    )]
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
    /// A character that Warren knows no meaning for.
    #[error(
        "{at}: found {found:?}, which is no known wall, floor, end or piece: \
         say what the characters mean, as with {} {}",
        Setting::Marks,
        words::for_shell(&marks.to_string())
    )]
    #[non_exhaustive]
    Unmarked {
        /// Where it stands.
        at: TextPosition,
        /// The character.
        found: char,
        /// A guess that gives every character a meaning.
        marks: Marks,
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
    #[error(
        "{at}: this could be the entry, and so could {other}: mark just one cell with `S`, or give --entry"
    )]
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
    /// A picture that is no grid of dark and light squares.
    #[error(
        "the picture is no grid of dark and light blocks of one size: draw the walls and \
         the passages in such blocks, and save it with a whole number of pixels for each"
    )]
    NoBlocks,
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
