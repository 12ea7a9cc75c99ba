//! Reads a maze from text of any kind that Warren knows, or says why it cannot.

use std::fmt;

use super::{
    Cell, CellMap, Error, Letter, Marks, Maze, Note, Recipe, Size, Tree, Wall, drawing, hex,
};
use crate::{Setting, words};

/// All that a file holds.
#[derive(Debug)]
pub struct Drawn {
    pub(crate) maze: Maze,
    /// Why the ends will not do. The maze is then no sound one, and is kept only to be shown.
    pub(crate) fault: Option<Error>,
    /// The letters of keys, doors and foxes, not yet checked.
    pub(crate) pieces: Vec<Letter>,
    /// What a drawing was taken for, in a line for the user. A hex maze leaves no doubt, and has none.
    pub reading: Option<String>,
}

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
            None => Err(ReadError::NoMaze { as_hex }),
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

    /// Checks the ends of a maze from elsewhere, and makes solid what the entry cannot reach.
    pub(super) fn connect(&mut self) -> Result<(), Error> {
        let (grid, entry, exit) = (&mut self.grid, self.entry, self.exit);
        super::check_ends(grid.size(), [entry, exit], |cell| !grid.is_solid(cell))?;
        let tree = Tree::of(grid, entry);
        if !tree.reaches(exit) {
            return Err(Error::NoWayOut { entry, exit });
        }
        let lost: Vec<Cell> = grid.open_cells().filter(|&cell| !tree.reaches(cell)).collect();
        for &cell in &lost {
            for side in grid.passages(cell) {
                grid.close(Wall::new(cell, side));
            }
        }
        if let Some(&first) = lost.first() {
            self.notes.push(Note::Unreachable { cells: lost.len() as u32, first });
        }
        Ok(())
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
        Err(ReadError::Symbol { at, found, expected: "a space, or read this text as a puzzle" })
    }
}

/// Reads numbered lines of one-character cells, as masks and hex mazes are written. `expected` says
/// what a cell may be, in words for the user. Gives `None` if there are no lines.
pub(super) fn rows<'a, T: Copy>(
    lines: impl IntoIterator<Item = (&'a str, usize)>,
    expected: &'static str,
    decode: fn(char) -> Option<T>,
) -> Result<Option<CellMap<T>>, Error> {
    let mut values = Vec::new();
    let mut size = None;
    for ((row, line), height) in lines.into_iter().zip(1..) {
        for (found, column) in row.chars().zip(1..) {
            let Some(value) = decode(found) else {
                return Err(Error::Symbol { line, column, found, expected });
            };
            values.push(value);
        }
        let found = u32::try_from(row.len()).map_err(|_| Error::TooLarge)?;
        let width = size.map_or(found, Size::width);
        if found != width {
            return Err(Error::RaggedRow { line, found, width });
        }
        size = Some(Size::new(width, height)?);
    }
    Ok(size.map(|size| CellMap::from_fn(size, |cell| values[size.index(cell)])))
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
