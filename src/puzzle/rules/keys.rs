//! Keys and doors.

use super::{Rule, Walk};
use crate::puzzle::{Board, Move, State};

/// As [`Walk`], but entering a key's cell takes the key for good, and a door's cell can be entered
/// only with its key.
///
/// ```
/// use warren::maze::Recipe;
/// use warren::puzzle::Plan;
///
/// let mut plan = Plan::from(Recipe::seeded("acorn"));
/// plan.keys = 2;
/// let puzzle = plan.generate()?;
/// let held = puzzle.board().replay(&puzzle.solve()).last().map(|won| won.held).unwrap_or_default();
/// assert_eq!(held.iter().map(|key| key.letter()).collect::<String>(), "ab");
/// assert!(puzzle.solve().len() > puzzle.maze().solve().moves().len());
/// # Ok::<(), warren::maze::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Keys;

impl Rule for Keys {
    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State> {
        let mut next = Walk.after(board, state, step)?;
        if board.door_at(next.player).is_some_and(|wanted| !state.held.contains(wanted)) {
            return None;
        }
        if let Some(key) = board.key_at(next.player) {
            next.held = next.held.with(key);
        }
        Some(next)
    }
}
