//! Why a file cannot be read.

use crate::maze::{Cell, Error, Grid, Marks, Size, TextPosition};
use crate::puzzle::mark::Mark;
use crate::{Setting, words};

/// The most lines of a drawing, and the most characters in one. Each takes memory to read.
pub(super) const MOST_LINES: usize = 1_000_000;
/// The most that a drawing may come to, with its tabs and its escapes written out as spaces.
pub(super) const MOST_BYTES: usize = 128 << 20;

/// Why a maze, a puzzle or a mask's picture cannot be read. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A broken hex maze, a drawing whose size or ends will not do, or a plan that does not suit it.
    #[error(transparent)]
    Maze(#[from] Error),
    /// Text that is like neither a hex maze nor a drawing.
    #[error(
        "there is no maze: draw one in lines such as `+`, `-` and `|`, or as a grid with `#` or `1` \
         for each wall; or write rows of hex digits, an empty line, the entry and the exit"
    )]
    NoMaze,
    /// A character that has no known meaning, or could have another.
    #[error("{at}: {doubt}: say what the characters mean{}", as_with(marks))]
    Unmarked {
        /// Where it stands.
        at: TextPosition,
        /// Which character it is, and what it might be.
        doubt: String,
        /// The likeliest marks, if any were found with which the puzzle can be won.
        marks: Vec<Marks>,
    },
    /// A text with more lines or characters than a drawing may have.
    #[error(
        "a drawing can have at most {MOST_LINES} lines of {MOST_LINES} characters, and {} MiB in \
         all: make it smaller, or write it as hex",
        MOST_BYTES >> 20
    )]
    TooMuchText,
    /// A drawing that could be read in more than one way, or a piece that cannot stand as it is drawn.
    #[error("{at}: {fault}")]
    Misdrawn {
        /// Where the fault shows.
        at: TextPosition,
        /// What is wrong there, and how to mend that.
        fault: String,
    },
    /// Two marks or gaps, each of which could be the entry.
    #[error(
        "{at}: this could be the entry, and so could {other}: mark just one cell with `S`, or give --entry"
    )]
    RivalEntries {
        /// The later of the two.
        at: TextPosition,
        /// The earlier.
        other: TextPosition,
    },
    /// More states can be reached than this, the limit for its rules.
    #[error("it would have over {0} pages: give it more walls, fewer cells or fewer keys")]
    TooManyStates(u32),
    /// No moves win.
    #[error("{reason}")]
    Unwinnable {
        /// What stops the player, and on a line each, the keys and doors that cannot be reached.
        reason: String,
        /// The walls, for a [`Map`](crate::draw::Map).
        grid: Grid,
        /// For that map: [`Mark::Searched`] where a move can end, and then the ends and the pieces.
        marks: Vec<(Cell, Mark)>,
    },
    /// A PNG that the decoder refuses.
    #[error("the PNG cannot be read ({reason}): save it again")]
    BrokenPicture {
        /// In the decoder's words.
        reason: String,
    },
    /// A picture with more pixels than [`Size::MAX_CELLS`].
    #[error(
        "the picture is {width}x{height}, and may have at most {} pixels: save a smaller copy",
        Size::MAX_CELLS
    )]
    TooManyPixels {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// A picture with no two free cells side by side.
    #[error("the picture is too dark to hold a maze: make the shape light or transparent")]
    DarkPicture,
    /// A picture that could be read as another maze than it shows.
    #[error("{0}")]
    UnclearPicture(String),
    /// A picture that is no grid of dark and light squares.
    #[error(
        "the picture is not a grid of dark and light blocks: draw the walls and the passages in such \
         blocks, with nothing round them, and save it with a whole number of pixels for each"
    )]
    NoBlocks,
}

impl ReadError {
    pub(super) fn misdrawn(at: TextPosition, fault: impl Into<String>) -> Self {
        Self::Misdrawn { at, fault: fault.into() }
    }

    /// It proposes no marks yet, since trying them takes the whole text.
    pub(super) fn unmarked(at: TextPosition, doubt: String) -> Self {
        Self::Unmarked { at, doubt, marks: Vec::new() }
    }

    /// The settings that it concerns, the likeliest culprit first.
    pub fn settings(&self) -> Vec<Setting> {
        match self {
            Self::Maze(error) => error.settings(),
            _ => Vec::new(),
        }
    }
}

fn as_with(proposals: &[Marks]) -> String {
    let mut options = Vec::new();
    for marks in proposals {
        options.push(format!("{} {}", Setting::Marks, words::for_shell(&marks.to_string())));
    }
    if options.is_empty() {
        format!(" with {}, and see that a way leads from the entry to the exit", Setting::Marks)
    } else {
        format!(", as with {}", options.join(" or "))
    }
}
