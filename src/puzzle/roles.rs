//! What each piece does for its puzzle, as solving it without that piece shows.

use super::{Board, Course, Mark, Puzzle, StateGraph, Status};
use crate::maze::Cell;

/// A piece, and what it does. A key stands for its door too, and a burrow's first end for both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceRole {
    /// Where it begins.
    pub cell: Cell,
    /// What it is.
    pub mark: Mark,
    /// What it does.
    pub role: Role,
}

/// What a piece does for its puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Without it the fewest moves differ, or no moves win.
    Needed {
        /// The fewest moves without it, if a win was found.
        moves_without: Option<u32>,
    },
    /// It is not needed, and some move that meets it throws a win away.
    Trap,
    /// It is neither. So is any fox that is not needed.
    Idle,
}

impl Puzzle {
    /// The role of each piece. It solves the puzzle once more for each.
    pub fn roles(&self) -> Vec<PieceRole> {
        let (board, size) = (self.board(), self.maze.size());
        if !self.game.has_pieces() {
            return Vec::new();
        }
        let mut graph = StateGraph::new(self.game, size);
        graph.explore(&board, u32::MAX);
        let (moves, traps) = (graph.fewest_moves(), traps(&board, &graph));

        let mut roles: Vec<PieceRole> = Vec::new();
        for (cell, mark) in self.pieces.iter() {
            let is_a_burrow = matches!(mark, Mark::Burrow(_));
            let is_told = is_a_burrow && roles.iter().any(|earlier| earlier.mark == mark);
            if is_told || matches!(mark, Mark::Door(_)) {
                continue;
            }
            let is_part = |at: Cell, other: Mark| at == cell || (is_a_burrow && other == mark);
            let pieces = self.pieces.filtered(|at, other| !is_part(at, other));
            let moves_without = graph.solve_within(&Board { pieces: &pieces, ..board }, u32::MAX);
            let role = if moves_without != moves {
                Role::Needed { moves_without }
            } else if traps.iter().any(|&(at, other)| is_part(at, other)) {
                Role::Trap
            } else {
                Role::Idle
            };
            roles.push(PieceRole { cell, mark, role });
        }
        roles
    }
}

/// The pieces that are met by a move from a state that can be won to one that cannot.
fn traps(board: &Board<'_>, graph: &StateGraph) -> Vec<(Cell, Mark)> {
    let (can_win, mut traps) = (graph.winnable(), Vec::new());
    for (node, &is_winnable) in graph.nodes().iter().zip(&can_win) {
        if !is_winnable || node.status == Status::Won {
            continue;
        }
        // A node has a link for each move that is offered, in the order of the moves.
        for (course, next) in board.courses_from(node.state).zip(node.links()) {
            if can_win[next] {
                continue;
            }
            for piece in pieces_met(board, &course) {
                if !traps.contains(&piece) {
                    traps.push(piece);
                }
            }
        }
    }
    traps
}

/// Those that the player comes upon. A fox that has left its cell is not there to be met.
fn pieces_met(board: &Board<'_>, course: &Course) -> Vec<(Cell, Mark)> {
    let entered: Vec<Cell> = course.route().cells().skip(1).collect();
    let pieces = Mark::pieces(board, course.before);
    pieces.filter(|(cell, mark)| *mark != Mark::Fox && entered.contains(cell)).collect()
}
