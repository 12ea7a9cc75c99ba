//! Games on a maze: their rules, and one solver for all of them. Nothing here does I/O.
//!
//! A [`State`] is where the player and any pieces stand. A [`Board`] plays a move from one state
//! to the next, and a plain maze is the simplest case: its states are its cells. A [`Plan`] makes a
//! [`Puzzle`], or reads one that is drawn.

mod board;
mod game;
mod graph;
mod hint;
pub(crate) mod mark;
mod missed_goal;
mod plan;
mod search;
pub(crate) mod state;
mod teaching;
mod tree;

pub use self::board::{Board, Lock};
pub(crate) use self::game::Game;
pub use self::game::Rules;
use self::graph::StateGraph;
pub use self::hint::Hint;
pub(crate) use self::hint::all_hints;
pub use self::missed_goal::MissedGoal;
pub use self::plan::Plan;
pub use self::search::Review;
pub(crate) use self::search::Unsolved;
pub(crate) use self::state::Numbering;
pub use self::state::{Key, KeySet, Move, State, Status};
pub(crate) use self::teaching::Example;
pub(crate) use self::tree::StateTree;
pub use crate::import::ReadError;
use crate::maze::{Cell, CellMap, Maze, Route, Tree};

/// A maze with its rules and its pieces. It can be won.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) maze: Maze,
    pub(crate) rules: Rules,
    pub(crate) fox: Option<Cell>,
    pub(crate) locks: Vec<Lock>,
    pub(crate) has_spare_key: bool,
    pub(crate) notes: Vec<MissedGoal>,
}

impl Puzzle {
    /// The walls, the ends and the seed.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// All that play depends on.
    pub fn board(&self) -> Board<'_> {
        let Self { rules, fox, ref locks, has_spare_key, .. } = *self;
        Board { rules, fox, locks, has_spare_key, ..Board::of(&self.maze) }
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
        let tree = StateTree::of(&board);
        let solution = tree.solution(&board).unwrap_or_default();
        let cells: Vec<Cell> = board.replay(&solution).map(|state| state.player).collect();
        let mut unwinnable = 0;
        if !board.game().can_undo() {
            let mut graph = StateGraph::new(board.grid.size());
            graph.explore(&board, u32::MAX);
            unwinnable = graph.unwinnable();
        }
        Figures {
            moves: solution.len() as u32,
            states: tree.states().count() as u32,
            moves_away: moves_away(&cells, &Tree::distances(board.grid, board.exit)),
            unwinnable,
        }
    }
}

/// The maze under the plain rule, with no pieces.
impl From<Maze> for Puzzle {
    fn from(maze: Maze) -> Self {
        Self {
            maze,
            rules: Rules::Walk,
            fox: None,
            locks: Vec::new(),
            has_spare_key: false,
            notes: Vec::new(),
        }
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
}

/// How many moves between these cells end farther from the exit than they began. A player judges
/// that on foot, as if there were no ice, no fox and no doors.
fn moves_away(cells: &[Cell], to_exit: &CellMap<u32>) -> u32 {
    cells.windows(2).filter(|pair| to_exit[pair[1]] > to_exit[pair[0]]).count() as u32
}
