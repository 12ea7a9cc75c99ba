//! Figures that say how hard a puzzle is.

use super::{Board, Distances, Graph, Rules, StateTree};
use crate::maze::Cell;

/// Figures that say how hard a puzzle is; see [`Puzzle::figures`](super::Puzzle::figures).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// Moves in the solution. A slide is one, and so is a wait.
    pub moves: u32,
    /// States that can be reached. At the cell stride, a site has a page for each.
    pub states: u32,
    /// Moves of the solution that end farther from the exit, on foot, than they began.
    pub moves_away: u32,
    /// States from which no moves win, those of capture included.
    pub unwinnable: u32,
}

impl Figures {
    pub(super) fn measure(board: &Board<'_>) -> Self {
        let tree = StateTree::of(board);
        let solution = tree.solution(board).unwrap_or_default();
        let cells: Vec<Cell> = board.replay(&solution).map(|state| state.player).collect();
        Self {
            moves: solution.len() as u32,
            states: tree.states().count() as u32,
            moves_away: Distances::to(board.exit, board.grid).moves_away(&cells),
            unwinnable: unwinnable(board),
        }
    }
}

fn unwinnable(board: &Board<'_>) -> u32 {
    // A walker can take back any step, and a key is never lost.
    if board.rules == Rules::Walk {
        return 0;
    }
    let mut graph = Graph::default();
    graph.explore(board, u32::MAX);
    graph.unwinnable()
}
