//! Games on a maze: their rules, and one solver for all of them. Nothing here does I/O.
//!
//! A [`State`] is where the player and any pieces stand. A [`Board`] plays a move from one state
//! to the next, and a plain maze is the simplest case: its states are its cells. A [`Plan`] makes a
//! [`Puzzle`], or reads one that is drawn.

mod board;
mod course;
mod game;
mod graph;
mod hint;
pub(crate) mod mark;
mod missed_goal;
mod numbering;
mod pieces;
mod plan;
mod roles;
mod rules;
mod search;
pub(crate) mod state;
mod teaching;
mod tree;
mod trier;

pub use self::board::Board;
pub(crate) use self::course::Course;
pub(crate) use self::game::Game;
use self::graph::StateGraph;
pub use self::hint::Hint;
pub(crate) use self::hint::all_hints;
pub use self::mark::Burrow;
use self::mark::Mark;
pub use self::missed_goal::MissedGoal;
pub(crate) use self::numbering::Numbering;
pub use self::pieces::Lock;
pub(crate) use self::pieces::Pieces;
pub use self::plan::Plan;
pub use self::roles::{PieceRole, Role};
pub use self::rules::{Extra, Extras, Rules};
pub use self::search::Review;
pub(crate) use self::search::Unsolved;
pub use self::state::{Foxes, Key, KeySet, Move, State, Status};
pub(crate) use self::teaching::Example;
pub(crate) use self::tree::StateTree;
use self::trier::Triers;
pub use crate::import::ReadError;
use crate::maze::{Cell, CellMap, Maze, Route, Tree};

/// A maze with its rules and its pieces. It can be won.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) maze: Maze,
    pub(crate) game: Game,
    pieces: Pieces,
    pub(crate) notes: Vec<MissedGoal>,
}

impl Puzzle {
    /// The caller vouches that it can be won, or else has that found out.
    pub(crate) fn new(maze: Maze, rules: Rules, pieces: Pieces) -> Self {
        Self { maze, game: Game::of(rules, &pieces), pieces, notes: Vec::new() }
    }

    /// The walls, the ends and the seed.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// All that play depends on.
    pub fn board(&self) -> Board<'_> {
        Board { game: self.game, pieces: &self.pieces, ..Board::of(&self.maze) }
    }

    /// What it lacks of its grade. [`Maze::notes`] tells the rest.
    pub fn notes(&self) -> &[MissedGoal] {
        &self.notes
    }

    /// The moves of a shortest solution, which the winning page's address spells.
    pub fn solve(&self) -> Vec<Move> {
        self.board().solve()
    }

    /// The cells that the solution passes: each cell of a slide, and none for a wait.
    pub fn route(&self) -> Route {
        self.board().route(&self.solve())
    }

    /// The dead ends that a player can stand in, the entry and the exit aside. The farthest from
    /// the start comes first, and equals are in reading order. A story's finds go in this order,
    /// past any dead end that has a room's words.
    pub fn dead_ends(&self) -> Vec<Cell> {
        let board = self.board();
        StateTree::of(&board).dead_ends(&board)
    }

    /// Measures how hard it is, by solving it.
    pub fn figures(&self) -> Figures {
        let board = self.board();
        if board.is_plain() {
            // A maze may be too large for a graph. Its solution, and a trier on foot, go straight there.
            let (moves, states) = (self.maze.solve().len(), board.grid.open_cells().count() as u32);
            return Figures { moves, states, moves_away: 0, unwinnable: 0, false_steps: 0 };
        }
        let mut graph = StateGraph::new(board.game, board.grid.size());
        graph.explore(&board, u32::MAX);
        let solution = graph.solution().unwrap_or_default();
        let cells: Vec<Cell> = solution.iter().map(|&at| graph.nodes()[at].state.player).collect();
        let on_foot = Tree::distances(board.grid, board.exit);
        let false_steps = Triers::of(&graph).false_steps(board.exit, &on_foot);
        Figures {
            moves: graph.fewest_moves().unwrap_or_default(),
            states: graph.nodes().len() as u32,
            moves_away: moves_away(&cells, &on_foot),
            unwinnable: if board.game.can_undo() { 0 } else { graph.unwinnable() },
            false_steps: false_steps.into_iter().min().unwrap_or_default(),
        }
    }
}

/// The maze under the plain rule, with no pieces.
impl From<Maze> for Puzzle {
    fn from(maze: Maze) -> Self {
        Self::new(maze, Rules::Walk, Pieces::NONE.clone())
    }
}

/// Figures that say how hard a puzzle is; see [`Puzzle::figures`](Puzzle::figures).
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
    /// The states that a player who only tries opens in vain: the least for three ways of trying.
    pub false_steps: u32,
}

/// How many moves between these cells end farther from the exit than they began. A player judges
/// that on foot, by the walls alone.
fn moves_away(cells: &[Cell], to_exit: &CellMap<u32>) -> u32 {
    cells.windows(2).filter(|pair| to_exit[pair[1]] > to_exit[pair[0]]).count() as u32
}
