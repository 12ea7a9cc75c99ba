//! What a reader finds in a file, before it is checked and made into a maze or a puzzle.

use super::rules_line::RulesLine;
use crate::maze::{Cell, Error, Maze, Size, TextPosition};
use crate::puzzle::Pieces;
use crate::puzzle::mark::Mark;

/// All that a file holds.
#[derive(Debug)]
pub struct Drawn {
    pub(super) maze: Maze,
    /// Why the ends will not do. The maze is then kept only to be shown with the error.
    pub(super) fault: Option<Error>,
    pub(super) pieces: Vec<DrawnPiece>,
    pub(super) rules: Option<RulesLine>,
    /// Whether a corner was taken for an end, because nothing shows that end.
    pub(super) lacks_an_end: bool,
    /// Whether the outer wall has a gap, so that other rules could make another maze of it.
    pub has_gaps: bool,
    /// How a drawing was read, in a line for the user. A hex maze leaves no doubt, and has none.
    pub reading: Option<String>,
    /// Whether to accept a puzzle that misses its difficulty, so that a review can say what it lacks.
    pub is_for_review: bool,
}

impl From<Maze> for Drawn {
    fn from(maze: Maze) -> Self {
        Self {
            maze,
            fault: None,
            pieces: Vec::new(),
            rules: None,
            lacks_an_end: false,
            has_gaps: false,
            reading: None,
            is_for_review: false,
        }
    }
}

/// A piece, and the character that draws it.
#[derive(Debug, Clone, Copy)]
pub(super) struct DrawnPiece {
    pub(super) mark: Mark,
    pub(super) cell: Cell,
    pub(super) symbol: char,
    pub(super) at: TextPosition,
}

/// Where drawn pieces stand on a grid of this size. One may be drawn twice in a wide cell.
pub(super) fn placed(pieces: &[DrawnPiece], size: Size) -> Pieces {
    let mut list: Vec<_> = pieces.iter().map(|piece| (piece.cell, piece.mark)).collect();
    list.sort_unstable();
    list.dedup();
    Pieces::new(size, list)
}
