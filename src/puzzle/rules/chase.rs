//! The chase: Robert Abbott's rule from "Theseus and the Minotaur", with a fox for the Minotaur.

use super::Rule;
use crate::maze::{Cell, Direction, Grid};
use crate::puzzle::{Board, Move, State, Status};

/// The player steps or waits, and then a fox takes two steps towards them. Stepping onto the fox
/// loses; otherwise reaching the exit wins at once. Either ends the game.
///
/// ```
/// use warren::maze::Recipe;
/// use warren::puzzle::{Move, Plan, Rules, Status};
///
/// let mut plan = Plan::from(Recipe::seeded("acorn"));
/// plan.rules = Rules::Chase;
/// let puzzle = plan.generate()?;
/// let board = puzzle.board();
/// let outcome = |moves: &[Move]| board.replay(moves).last().map(|state| board.status(state));
///
/// let straight: Vec<Move> = puzzle.maze().solve().moves().iter().copied().map(Move::Go).collect();
/// assert_eq!(outcome(&straight), Some(Status::Lost));
/// assert_eq!(outcome(&puzzle.solve()), Some(Status::Won));
/// # Ok::<(), warren::maze::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Chase;

impl Rule for Chase {
    fn start(&self, board: &Board<'_>) -> State {
        State { fox: board.fox, ..State::at(board.entry) }
    }

    #[inline]
    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State> {
        let mut fox = state.fox.filter(|&fox| fox != state.player)?;
        let player = match step {
            Move::Wait => state.player,
            Move::Go(way) if board.grid.is_open(state.player, way) => state.player.step(way),
            Move::Go(_) => return None,
        };
        // The fox leaves the board, so that there is one winning state.
        if player == board.exit && player != fox {
            return Some(State::at(player));
        }
        for _ in 0..2 {
            fox = fox_step(board.grid, fox, player);
        }
        let next = State { player, fox: Some(fox), ..state };
        if next == state { None } else { Some(next) }
    }

    fn status(&self, board: &Board<'_>, state: State) -> Status {
        if state.fox == Some(state.player) {
            Status::Lost
        } else if state.player == board.exit {
            Status::Won
        } else {
            Status::Playing
        }
    }
}

/// East or west towards the player if it can, else north or south, else nowhere.
fn fox_step(grid: &Grid, fox: Cell, player: Cell) -> Cell {
    let passages = grid.passages(fox);
    let across = if player.x > fox.x { Direction::East } else { Direction::West };
    let along = if player.y > fox.y { Direction::South } else { Direction::North };
    if player.x != fox.x && passages.contains(across) {
        fox.step(across)
    } else if player.y != fox.y && passages.contains(along) {
        fox.step(along)
    } else {
        fox
    }
}
