//! Why a maze cannot be made or read.

use std::fmt::Display;

use super::{Cell, Direction, End, Size, Stamp, TextPosition};
use crate::Setting;
use crate::setting::Choice;

/// Why a maze cannot be made or read. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text that is not `WxH`.
    #[error("write a size as WIDTHxHEIGHT in whole cells, such as 16x10")]
    SizeSyntax,
    /// A width or a height of zero.
    #[error("the width and the height must each be at least 1")]
    ZeroSize,
    /// More than [`Size::MAX_CELLS`].
    #[error("a maze can have at most {} cells, such as 5000x5000", Size::MAX_CELLS)]
    TooLarge,
    /// Text that is not `X,Y`.
    #[error("write a cell as X,Y in whole numbers from 0, such as 3,4")]
    CellSyntax,
    /// An end that is not in the grid.
    #[error(
        "the {end} {cell} is outside the {size} maze: coordinates start at 0, and the largest is {}",
        size.last()
    )]
    EndOutside {
        /// Which end.
        end: End,
        /// Where it was put.
        cell: Cell,
        /// The grid.
        size: Size,
    },
    /// An end on a solid cell.
    #[error("the {end} {cell} is a solid cell: choose a free one")]
    EndSolid {
        /// Which end.
        end: End,
        /// Where it was put.
        cell: Cell,
    },
    /// Entry and exit in one cell.
    #[error(
        "the entry and the exit are both {0}: move one with --entry or --exit, in a maze of at least two cells"
    )]
    EndsEqual(Cell),
    /// A share of loops above 100.
    #[error("--loops is a percentage from 0 to 100, not {0}")]
    LoopsRange(u8),
    /// The difficulty that only a puzzle on ice or with a fox can have.
    #[error(
        "--difficulty fiendish is for puzzles in which a move can go wrong: ask for hard, or for other --rules"
    )]
    FiendishOnFoot,
    /// Two settings that cannot both hold.
    #[error("{reason}; drop one of them")]
    Conflict {
        /// The two. The second is the likelier culprit.
        settings: [Setting; 2],
        /// Which of their values clash and why, in words for the user.
        reason: String,
    },
    /// More moves than any route between the ends can have.
    #[error(
        "--min-steps {wanted} cannot be met: no route between these ends has more than {most} \
         moves, since it visits each cell once; ask for fewer, or for a larger maze"
    )]
    TooManySteps {
        /// The moves asked for.
        wanted: u32,
        /// An upper bound.
        most: u32,
    },
    /// More moves than the bounded search could build.
    #[error(
        "--min-steps {wanted} was not met: the longest route found between these ends has \
         {reached} moves; ask for fewer, or for a larger maze"
    )]
    StepsNotReached {
        /// The moves asked for.
        wanted: u32,
        /// The best that was found.
        reached: u32,
    },
    /// An empty or overlong stamp.
    #[error("a stamp has 1 to {} letters and digits", Stamp::MAX_LENGTH)]
    StampLength,
    /// A character that the stamp's font lacks.
    #[error("a stamp cannot show {0:?}: use A to Z, 0 to 9 and spaces, or draw a mask")]
    StampCharacter(char),
    /// Text that is not a list of [`Marks`](super::Marks).
    #[error(
        "write marks as wall=0,entry=A,exit=B,fox=M,moss=%,snare=x,burrows=12, or any part of that, with one character for each but the walls and up to three burrows"
    )]
    MarksSyntax,
    /// A character that two marks share.
    #[error("{0:?} cannot mean two things: give each mark a character of its own")]
    MarkedTwice(char),
    /// A wall of which the text has no grid.
    #[error(
        "--marks gives `{0}` as the wall, but the file has no grid of it: name the character that the walls are drawn with"
    )]
    WallNotDrawn(String),
    /// An end whose character is in no cell.
    #[error(
        "--marks gives `{symbol}` as the {end}, but no cell has it: name the character that marks the {end}"
    )]
    MarkNotDrawn {
        /// Which end.
        end: End,
        /// Its character.
        symbol: char,
    },
    /// A mask with fewer than two free cells.
    #[error("the mask needs at least two free cells: draw them as `.`, and solid ones as `#`")]
    EmptyMask,
    /// A mask whose free cells do not all connect.
    #[error(
        "the mask is in several pieces: cell {cell} does not connect to {first}; \
         join them with `.`, or fill one in with `#`"
    )]
    MaskInPieces {
        /// A cell that is cut off.
        cell: Cell,
        /// The first free cell.
        first: Cell,
    },
    /// A size too small for the mask.
    #[error("--mask is {mask} and does not fit --size {size}: drop the size, or make it larger")]
    MaskTooLarge {
        /// The mask as drawn.
        mask: Size,
        /// The size asked for.
        size: Size,
    },
    /// A character that has no meaning where it stands in a mask, a hex maze or a drawing.
    #[error("{at}: found {found:?}; write {expected}")]
    Symbol {
        /// Where it stands.
        at: TextPosition,
        /// The character.
        found: char,
        /// What may stand there.
        expected: &'static str,
    },
    /// A row that is not as wide as the first.
    #[error("line {line} has {found} cells, but the first row has {width}: make the rows equal")]
    RaggedRow {
        /// From 1.
        line: usize,
        /// Its width.
        found: u32,
        /// The first row's.
        width: u32,
    },
    /// A hex maze with no cells.
    #[error("there is no maze: write rows of hex digits, an empty line, the entry and the exit")]
    NoRows,
    /// A hex maze that stops before one of its ends.
    #[error(
        "the {0} is missing: after the rows, write the entry and the exit as X,Y on a line each"
    )]
    MissingEnd(End),
    /// An end of a hex maze that is not `X,Y`.
    #[error("line {line}: write the {end} as X,Y in whole numbers from 0, such as 3,4")]
    EndSyntax {
        /// From 1.
        line: usize,
        /// Which end.
        end: End,
    },
    /// A hex file that holds more than one maze.
    #[error("line {line}: a second maze begins here: put each maze in its own file")]
    SecondMaze {
        /// From 1.
        line: usize,
    },
    /// A grid of `0` and `1` where a hex maze should be.
    #[error(
        "rows of only 0 and 1 are not a hex maze: to read them as a grid, name its wall with --marks, and give the ends as --entry and --exit"
    )]
    BitsForHex,
    /// A gap in the outer wall.
    #[error(
        "cell {cell} has no {side} wall, but the border must be closed (bits: N 1, E 2, S 4, W 8)"
    )]
    OpenBorder {
        /// The cell at the border.
        cell: Cell,
        /// Its open side.
        side: Direction,
    },
    /// A wall that only one of its two cells has.
    #[error(
        "cell {cell} and cell {} disagree about the {side} wall of the first: \
         set it in both or in neither (bits: N 1, E 2, S 4, W 8)",
        cell.step(*side)
    )]
    WallsDisagree {
        /// The first of the two.
        cell: Cell,
        /// The way to the second.
        side: Direction,
    },
    /// Ends that do not connect.
    #[error("no way leads from the entry {entry} to the exit {exit}: open a wall, or move an end")]
    NoWayOut {
        /// The entry.
        entry: Cell,
        /// The exit.
        exit: Cell,
    },
}

impl Error {
    /// Two settings that cannot both hold. Each is a [`Setting`], or one [set to](Setting::set_to)
    /// a value. The second is the likelier culprit.
    pub(crate) fn conflict(
        first: impl Into<Choice>,
        second: impl Into<Choice>,
        reason: impl Display,
    ) -> Self {
        let (first, second) = (first.into(), second.into());
        let reason =
            format!("{} and {} cannot both hold: {reason}", first.spelling, second.spelling);
        Self::Conflict { settings: [first.setting, second.setting], reason }
    }

    /// The settings that it concerns, the likeliest culprit first.
    pub fn settings(&self) -> Vec<Setting> {
        match self {
            Self::EndOutside { end, .. } | Self::EndSolid { end, .. } => match end {
                End::Entry => vec![Setting::Entry],
                End::Exit => vec![Setting::Exit],
            },
            Self::EndsEqual(_) => vec![Setting::Exit, Setting::Entry, Setting::Size],
            Self::Conflict { settings: [first, second], .. } => vec![*second, *first],
            Self::FiendishOnFoot => vec![Setting::Difficulty],
            Self::LoopsRange(_) => vec![Setting::Loops],
            Self::TooManySteps { .. } | Self::StepsNotReached { .. } => vec![Setting::MinSteps],
            Self::WallNotDrawn(_) | Self::MarkNotDrawn { .. } => vec![Setting::Marks],
            Self::MaskTooLarge { .. } => vec![Setting::Size],
            _ => Vec::new(),
        }
    }
}
