//! The plain maze.

use super::Rule;
use crate::puzzle::{Board, Move, State};

/// A move is one step through a passage. The player may walk on past the exit.
///
/// ```
/// use warren::maze::{Cell, Direction, Maze};
/// use warren::puzzle::{Board, Move, Rule, Walk};
///
/// let corridor = Maze::from_hex("D557\n\n0,0\n3,0")?;
/// let board = Board::of(&corridor);
/// let next = Walk.after(&board, board.start(), Move::Go(Direction::East));
/// assert_eq!(next.map(|state| state.player), Some(Cell::new(1, 0)));
/// assert_eq!(Walk.after(&board, board.start(), Move::Go(Direction::South)), None);
/// # Ok::<(), warren::maze::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Walk;

impl Rule for Walk {
    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State> {
        let way = step.direction().filter(|&way| board.grid.is_open(state.player, way))?;
        Some(State { player: state.player.step(way), ..state })
    }
}
