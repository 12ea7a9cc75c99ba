//! What a user should know about a maze that was made or read all the same.

use std::fmt;

use super::{Algorithm, Cell, End, Size, TextPosition};
use crate::words::count;

/// A way in which a maze differs from what was asked for, or from its file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deviation {
    /// The difficulty's second way out of the start was dropped.
    OneWayOut,
    /// The solution does not use all four directions.
    FewDirections,
    /// The solution is shorter than the difficulty asks.
    FewMoves {
        /// The moves that it asks for.
        wanted: u32,
        /// Those of the solution.
        reached: u32,
    },
    /// There are fewer deep forks than the difficulty asks.
    FewDeepForks {
        /// The forks that it asks for.
        wanted: u32,
        /// Those of the solution.
        reached: u32,
    },
    /// Fewer dead ends were opened than their share.
    FewLoops {
        /// The share, in dead ends.
        wanted: u32,
        /// Those opened.
        opened: u32,
    },
    /// Loops were asked for, and no dead end has a wall that could open.
    NoLoops,
    /// The shape is too long and narrow for this algorithm's random walk.
    WalkCutShort(Algorithm),
    /// The stamp was left out for lack of room.
    StampDoesNotFit {
        /// Its text.
        stamp: String,
        /// The smallest maze that it fits.
        needs: Size,
    },
    /// The stamp was left out because it would cover an end.
    StampCoversEnd {
        /// Its text.
        stamp: String,
        /// The entry or the exit.
        cell: Cell,
    },
    /// The stamp was left out because it would cut the mask's shape apart.
    StampSplitsMask {
        /// Its text.
        stamp: String,
        /// A cell that it would cut off.
        cell: Cell,
    },
    /// Cells of a maze that was read, which its entry cannot reach, were made solid.
    Unreachable {
        /// How many.
        cells: u32,
        /// The first in reading order.
        first: Cell,
    },
    /// A hex maze has 3x3 cells with no wall between them, from this corner.
    OpenArea(Cell),
    /// A hex maze's recorded path does not lead from its entry to its exit.
    PathDoesNotFit,
    /// A hex maze's recorded path fits only if coordinates start at 1.
    PathCountsFromOne {
        /// The entry that was probably meant, counted from 0.
        entry: Cell,
        /// The exit likewise.
        exit: Cell,
    },
    /// A drawing has no mark and no gap for an end, so a corner was taken.
    EndNotDrawn {
        /// Which end.
        end: End,
        /// The corner.
        cell: Cell,
    },
    /// Gaps in a drawing's outer wall that are at neither end were closed.
    GapsClosed {
        /// How many.
        gaps: u32,
        /// The first in reading order.
        first: TextPosition,
    },
    /// A drawing's blocks are not walls and cells in turn, so each character became a cell.
    BlocksOffGrid {
        /// A block that is out of turn.
        at: TextPosition,
    },
    /// Light parts of a mask's picture that lie apart from its largest were made solid.
    PiecesFilled {
        /// Their cells in all.
        cells: u32,
        /// The first in reading order.
        first: Cell,
    },
}

impl Deviation {
    /// The goal of a difficulty that this note says was missed; empty for any other note.
    pub(crate) fn goal(&self) -> String {
        match self {
            Self::OneWayOut => "two ways out of the start".to_owned(),
            Self::FewDirections => "a solution in all four directions".to_owned(),
            Self::FewMoves { wanted, reached } => {
                format!("a solution of {} (it has {reached})", count(*wanted, "move"))
            }
            Self::FewDeepForks { wanted, reached } => {
                format!("{} (it has {reached})", count(*wanted, "deep fork"))
            }
            _ => String::new(),
        }
    }
}

impl fmt::Display for Deviation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OneWayOut
            | Self::FewDirections
            | Self::FewMoves { .. }
            | Self::FewDeepForks { .. } => {
                write!(
                    f,
                    "the grid and its ends leave no room for the whole difficulty: dropped {}",
                    self.goal()
                )
            }
            Self::NoLoops => {
                f.write_str("--loops opened nothing: the shape has no room for a loop")
            }
            Self::FewLoops { wanted, opened } => write!(
                f,
                "--loops opened only {opened} of {}: more would make the solution too short, or \
                 leave a 3x3 area with no walls",
                count(*wanted, "dead end")
            ),
            Self::WalkCutShort(algorithm) => {
                write!(
                    f,
                    "the shape is too long and narrow for {algorithm}, so kruskal finished it"
                )
            }
            Self::StampDoesNotFit { stamp, needs } => {
                write!(
                    f,
                    "the stamp {stamp} does not fit and is left out: it needs a maze of {needs}"
                )
            }
            Self::StampCoversEnd { stamp, cell } => {
                write!(
                    f,
                    "the stamp {stamp} is left out: it would cover the entry or exit at {cell}"
                )
            }
            Self::StampSplitsMask { stamp, cell } => {
                write!(f, "the stamp {stamp} is left out: it would cut cell {cell} off the mask")
            }
            Self::Unreachable { cells, first } => write!(
                f,
                "{} cannot be reached and will be solid, with no page; the first is {first}",
                count(*cells, "cell")
            ),
            Self::OpenArea(corner) => {
                write!(f, "the 3x3 cells from {corner} have no walls, which the hex format forbids")
            }
            Self::PathDoesNotFit => f.write_str(
                "the recorded path does not lead from the entry to the exit, and is ignored",
            ),
            Self::PathCountsFromOne { entry, exit } => write!(
                f,
                "the recorded path only fits if coordinates start at 1, and they are read from 0: \
                 add --entry {entry} --exit {exit} for the maze that was meant"
            ),
            Self::EndNotDrawn { end, cell } => {
                let letter = if *end == End::Entry { 'S' } else { 'E' };
                write!(
                    f,
                    "the drawing shows no {end}, so it is the corner {cell}: \
                     mark a cell with `{letter}` to choose another"
                )
            }
            Self::GapsClosed { gaps, first } => write!(
                f,
                "closed {} in the outer wall, away from the entry and the exit; the first is at {first}",
                count(*gaps, "gap")
            ),
            Self::BlocksOffGrid { at } => write!(
                f,
                "walls and cells do not alternate at {at}, so each character is read as a cell"
            ),
            Self::PiecesFilled { cells, first } => write!(
                f,
                "the picture is in several pieces, and only the largest is kept: \
                 {} will be solid; the first is {first}",
                count(*cells, "cell")
            ),
        }
    }
}
