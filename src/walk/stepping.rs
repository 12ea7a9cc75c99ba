//! Replays a link on a board.
//!
//! Each single move is asked of the board, which is its definition. Where a link stops is worked out
//! here from the walls, and not as the layout does it, so that a mistake there is caught.

use crate::maze::Cell;
use crate::page::Stride;
use crate::puzzle::{Board, Move, State};

/// One move of a link.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    pub(super) from: State,
    pub(super) made: Move,
    pub(super) to: State,
}

/// The moves of the link that begins with `first`. There are none if that is not offered.
pub(super) fn steps(
    board: &Board<'_>,
    stride: Stride,
    start: State,
    first: Move,
) -> impl Iterator<Item = Step> {
    let make = move |from, made| Some(Step { from, made, to: board.after(from, made)? });
    std::iter::successors(make(start, first), move |last| {
        let cell = last.to.player;
        // A damaged site could describe a ring with no stop on it but the link's own room.
        if stride == Stride::Cell || cell == start.player || is_landmark(board, last.to) {
            return None;
        }
        match board.grid.passages(cell).without(last.made.direction()?.opposite()).members() {
            &[onward] => make(last.to, Move::Go(onward)),
            _ => None,
        }
    })
}

/// Whether a link stops in a cell even if that is a corridor.
fn is_landmark(board: &Board<'_>, state: State) -> bool {
    let cell = state.player;
    if cell == board.entry || cell == board.exit {
        return true;
    }
    board.locks().any(|(key, lock)| {
        lock.key == cell || (!state.held.contains(key) && is_beside(board, cell, lock.door))
    })
}

fn is_beside(board: &Board<'_>, cell: Cell, other: Cell) -> bool {
    board.grid.passages(cell).into_iter().any(|way| cell.step(way) == other)
}
