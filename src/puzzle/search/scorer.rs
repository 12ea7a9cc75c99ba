//! Solves drafts of a puzzle under ice or the chase, and counts the work that it takes.

use super::grade::{Grade, Shortfall};
use super::measures::Measures;
use crate::maze::{Cell, Grid, Maze, Tree};
use crate::puzzle::{Board, Graph, Puzzle};

/// What a draft that cannot be won falls short by, which is more than any draft that can.
const UNWINNABLE: u64 = 1 << 40;

/// The work that a search may do for each free cell, and in all. A unit is about one state
/// visited, and the most is a few seconds' worth.
const WORK_A_CELL: u64 = 150_000;
const MOST_WORK: u64 = 64_000_000;

/// The walls and the fox of a puzzle that might be.
#[derive(Debug, Clone)]
pub(super) struct Draft {
    pub(super) grid: Grid,
    pub(super) fox: Option<Cell>,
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

#[derive(Debug)]
pub(super) struct Scorer<'a> {
    maze: &'a Maze,
    grade: Grade,
    most_states: u32,
    graph: Graph,
    free_cells: u32,
    work: u64,
}

impl<'a> Scorer<'a> {
    /// A scorer of drafts that have this maze's shape and ends.
    pub(super) fn new(maze: &'a Maze, grade: Grade, most_states: u32) -> Self {
        let free_cells = maze.grid().open_cells().count() as u32;
        Self { maze, grade, most_states, graph: Graph::new(maze.size()), free_cells, work: 0 }
    }

    /// How much of the search's work has been done, from 0 to 100 or a little more.
    pub(super) fn percent_spent(&self) -> u64 {
        self.work * 100 / (u64::from(self.free_cells) * WORK_A_CELL).min(MOST_WORK)
    }

    /// `None` if a cell is cut off, or there are too many states.
    pub(super) fn try_out(&mut self, draft: Draft) -> Option<Trial> {
        let (rules, size) = (self.grade.game.rules, self.maze.size());
        let board = Board { grid: &draft.grid, rules, fox: draft.fox, ..Board::of(self.maze) };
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
        let measures = Measures::take(&board, &self.graph, &solution, &distances);
        let shortfall = self.grade.shortfall(&measures);
        Some(Trial { draft, shortfall, measures: Some(measures), busy_cells })
    }

    /// The puzzle that a trial stands for, if it can be won.
    pub(super) fn puzzle(&self, trial: Trial) -> Option<Puzzle> {
        let notes = self.grade.notes(&trial.measures?);
        let maze = self.maze.clone().with_grid(trial.draft.grid);
        Some(Puzzle { rules: self.grade.game.rules, fox: trial.draft.fox, notes, ..maze.into() })
    }
}
