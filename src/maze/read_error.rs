//! Why a drawing or a picture cannot be read.

use std::fmt;

use super::{Error, Size};
use crate::Setting;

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
