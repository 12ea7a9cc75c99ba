//! Solves drafts of a puzzle under ice or the chase, and counts the work that it takes.

use super::grade::{Grade, Shortfall};
use super::measures::Measures;
use crate::maze::{Cell, Grid, Maze, Tree};
use crate::puzzle::{Board, Lock, Puzzle, Rules, StateGraph};

/// What a draft that cannot be won falls short by, which is more than any draft that can.
const UNWINNABLE: u64 = 1 << 40;

/// The work that a search may do for each free cell, and in all. A unit is about one state
/// visited, and the most is about ten seconds' worth.
const WORK_A_CELL: u64 = 150_000;
const MOST_WORK: u64 = 64_000_000;

/// The walls and the pieces of a puzzle that might be.
#[derive(Debug, Clone)]
pub(super) struct Draft {
    pub(super) grid: Grid,
    pub(super) fox: Option<Cell>,
    pub(super) locks: Vec<Lock>,
}

impl Draft {
    pub(super) fn has_piece_in(&self, cell: Cell) -> bool {
        self.fox == Some(cell)
            || self.locks.iter().any(|lock| lock.key == cell || lock.door == cell)
    }
}

/// A draft that has been solved.
#[derive(Debug, Clone)]
pub(super) struct Trial {
    pub(super) draft: Draft,
    pub(super) shortfall: Shortfall,
    /// `None` if it cannot be won.
    pub(super) measures: Option<Measures>,
    /// Where the pieces go, so where a change of walls is likely to matter.
    pub(super) busy_cells: Vec<Cell>,
}

impl Trial {
    /// Whether it is a puzzle at all: it can be won, and only with every key.
    fn is_sound(&self) -> bool {
        self.measures.is_some_and(|measures| measures.spare_keys.is_empty())
    }

    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        if self.is_sound() == other.is_sound() {
            self.shortfall < other.shortfall
        } else {
            self.is_sound()
        }
    }
}

#[derive(Debug)]
pub(super) struct Scorer<'a> {
    pub(super) maze: &'a Maze,
    pub(super) grade: Grade,
    most_states: u32,
    graph: StateGraph,
    free_cells: u32,
    work: u64,
}

impl<'a> Scorer<'a> {
    /// A scorer of drafts that have this maze's shape and ends.
    pub(super) fn new(maze: &'a Maze, grade: Grade, most_states: u32) -> Self {
        let free_cells = maze.grid().open_cells().count() as u32;
        Self { maze, grade, most_states, graph: StateGraph::new(maze.size()), free_cells, work: 0 }
    }

    /// How much of the search's work has been done, from 0 to 100 or a little more.
    pub(super) fn percent_spent(&self) -> u64 {
        self.work * 100 / (u64::from(self.free_cells) * WORK_A_CELL).min(MOST_WORK)
    }

    /// `None` if a cell is cut off, or there are too many states.
    pub(super) fn try_out(&mut self, draft: Draft) -> Option<Trial> {
        let (rules, size) = (self.grade.game.rules, self.maze.size());
        let Draft { grid, fox, locks } = &draft;
        let board = Board { grid, rules, fox: *fox, locks, ..Board::of(self.maze) };
        self.work += u64::from(size.area()) / 3 + 10;
        let distances = Tree::distances(board.grid, board.exit);
        let connected = distances.values().iter().filter(|&&steps| steps != u32::MAX).count();
        if connected < self.free_cells as usize {
            return None;
        }
        let is_whole = self.graph.explore(&board, self.most_states);
        let nodes = self.graph.nodes();
        self.work += nodes.len() as u64;
        if !is_whole {
            return None;
        }
        let Some(solution) = self.graph.solution() else {
            let busy_cells: Vec<Cell> = nodes.iter().map(|node| node.state.player).collect();
            let nearest = busy_cells.iter().map(|&cell| distances[cell]).min()?;
            let needs = UNWINNABLE + 4 * u64::from(nearest);
            let shortfall = Shortfall { needs, ..Shortfall::default() };
            return Some(Trial { draft, shortfall, measures: None, busy_cells });
        };
        let mut busy_cells = Vec::with_capacity(2 * solution.len());
        for &place in &solution {
            busy_cells.push(nodes[place].state.player);
            busy_cells.extend(nodes[place].state.fox);
        }
        let mut measures = Measures::take(&board, &self.graph, &solution, &distances);
        if board.game().has_keys() {
            self.measure_by_taking_away(&board, &mut measures);
        }
        let shortfall = self.grade.shortfall(&measures);
        Some(Trial { draft, shortfall, measures: Some(measures), busy_cells })
    }

    /// Solves the board without each key, and without the fox, to see whether they matter.
    fn measure_by_taking_away(&mut self, board: &Board<'_>, measures: &mut Measures) {
        for (key, lock) in board.locks() {
            // A key that lies in its own door can never be taken.
            let mut locks = board.locks.to_vec();
            locks[key.index()].key = lock.door;
            if self.fewest_moves(&Board { locks: &locks, ..*board }).is_some() {
                measures.spare_keys = measures.spare_keys.with(key);
            }
        }
        if board.fox.is_some() {
            let walk = self.fewest_moves(&Board { rules: Rules::Walk, fox: None, ..*board });
            measures.is_direct = walk == Some(measures.moves);
        }
    }

    fn fewest_moves(&mut self, board: &Board<'_>) -> Option<u32> {
        self.graph.explore(board, u32::MAX);
        self.work += self.graph.nodes().len() as u64 + u64::from(self.free_cells) / 3;
        self.graph.fewest_moves()
    }

    /// The puzzle that a trial stands for, if it is sound.
    pub(super) fn puzzle(&self, trial: Trial) -> Option<Puzzle> {
        if !trial.is_sound() {
            return None;
        }
        let notes = self.grade.notes(&trial.measures?);
        let Draft { grid, fox, locks } = trial.draft;
        let mut maze = self.maze.clone();
        maze.grid = grid;
        Some(Puzzle { rules: self.grade.game.rules, fox, locks, notes, ..maze.into() })
    }
}
