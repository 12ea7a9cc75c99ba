//! Figures that say how hard a puzzle is.

use super::{Board, Graph, StateTree};
use crate::maze::{Cell, CellMap, Tree};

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
            moves_away: moves_away(&cells, &Tree::distances(board.grid, board.exit)),
            unwinnable: unwinnable(board),
        }
    }
}

fn unwinnable(board: &Board<'_>) -> u32 {
    if board.game().can_undo() {
        return 0;
    }
    let mut graph = Graph::new(board.grid.size());
    graph.explore(board, u32::MAX);
    graph.unwinnable()
}

/// How many moves between these cells end farther from the exit than they began. A player judges
/// that on foot, as if there were no ice, no fox and no doors.
pub(super) fn moves_away(cells: &[Cell], to_exit: &CellMap<u32>) -> u32 {
    cells.windows(2).filter(|pair| to_exit[pair[1]] > to_exit[pair[0]]).count() as u32
}
