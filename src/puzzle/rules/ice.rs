//! Sliding on ice.

use super::Rule;
use crate::puzzle::{Board, Move, State};

/// A move slides until a wall stops it or it reaches the exit, where the game ends.
///
/// ```
/// use warren::maze::{Direction, Maze};
/// use warren::puzzle::{Move, Plan, Rules};
///
/// let mut plan = Plan::default();
/// plan.rules = Rules::Ice;
/// let corridor = plan.adapt(Maze::from_hex("D557\n\n0,0\n3,0")?)?;
/// assert_eq!(corridor.solve(), [Move::Go(Direction::East)]);
/// assert_eq!(corridor.route().to_string(), "EEE");
/// # Ok::<(), warren::maze::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Ice;

impl Rule for Ice {
    #[inline]
    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State> {
        let way = step.direction()?;
        let mut player = state.player;
        while player != board.exit && board.grid.is_open(player, way) {
            player = player.step(way);
        }
        if player == state.player { None } else { Some(State::at(player)) }
    }
}
