//! Solves drafts of a puzzle under ice or the chase, and counts the work that it takes.

use super::grade::{Grade, Shortfall};
use super::measures::{Measures, false_leads};
use crate::maze::{Cell, Grid, Maze, Tree};
use crate::puzzle::{Board, Game, Mark, Pieces, Puzzle, Rules, StateGraph, Triers};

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
    pub(super) pieces: Pieces,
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
    /// Whether it is a puzzle at all: it can be won, only with every key, and each kind of piece matters.
    fn is_sound(&self) -> bool {
        self.measures.is_some_and(|it| it.spare_keys.is_empty() && it.idle_extras == 0)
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
    /// Whether a draft's walls may cut a cell off. Burrows can join what a drawing has parted.
    may_be_in_parts: bool,
    graph: StateGraph,
    free_cells: u32,
    work: u64,
}

impl<'a> Scorer<'a> {
    /// A scorer of drafts that have this maze's shape and ends. One with too many states for the grade
    /// is dropped half explored, since such drafts are the dearest.
    pub(super) fn new(maze: &'a Maze, grade: Grade) -> Self {
        Self {
            maze,
            grade,
            most_states: grade.most_states,
            may_be_in_parts: false,
            graph: StateGraph::new(grade.game, maze.size()),
            free_cells: maze.grid().open_cells().count() as u32,
            work: 0,
        }
    }

    /// A scorer of drafts that have this maze's walls too, which it takes as they come.
    pub(super) fn of_fixed_walls(maze: &'a Maze, grade: Grade) -> Self {
        let most_states = grade.game.most_states(maze.size());
        Self { most_states, may_be_in_parts: true, ..Self::new(maze, grade) }
    }

    /// How much of the search's work has been done, from 0 to 100 or a little more.
    pub(super) fn percent_spent(&self) -> u64 {
        self.work * 100 / (u64::from(self.free_cells) * WORK_A_CELL).min(MOST_WORK)
    }

    /// `None` if a cell is cut off, or there are too many states.
    pub(super) fn try_out(&mut self, draft: Draft) -> Option<Trial> {
        let Draft { grid, pieces } = &draft;
        let board = Board { grid, game: self.grade.game, pieces, ..Board::of(self.maze) };
        self.work += u64::from(grid.size().area()) / 3 + 10;
        let distances = Tree::distances(board.grid, board.exit);
        let connected = distances.values().iter().filter(|&&steps| steps != u32::MAX).count();
        if connected < self.free_cells as usize && !self.may_be_in_parts {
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
            busy_cells.extend(nodes[place].state.foxes.iter());
        }
        let mut measures = Measures::take(&board, &self.graph, &solution, &distances);
        if self.grade.false_steps > 0 {
            let mut triers = Triers::of(&self.graph);
            measures.false_steps = triers.false_steps(board.exit, &distances);
            self.work += triers.opened / 8;
        }
        if self.grade.false_leads > 0 {
            measures.false_leads = false_leads(&board, &self.graph);
            self.work += u64::from(self.free_cells) / 2;
        }
        if board.game.has_keys() || !board.game.with.is_empty() {
            self.measure_by_taking_away(&board, &mut measures);
        }
        let shortfall = self.grade.shortfall(&measures);
        Some(Trial { draft, shortfall, measures: Some(measures), busy_cells })
    }

    /// Solves the board without each key, each extra and its foxes, to see whether they matter.
    fn measure_by_taking_away(&mut self, board: &Board<'_>, measures: &mut Measures) {
        for key in board.game.keys() {
            let pieces = &board.pieces.filtered(|_, mark| mark != Mark::Key(key));
            if self.fewest_moves(&Board { pieces, ..*board }).is_some() {
                measures.spare_keys = measures.spare_keys.with(key);
            }
        }
        for extra in board.game.with.iter() {
            for pieces in &extra.taken_from(board.pieces) {
                let moves = self.graph.solve_within(&Board { pieces, ..*board }, measures.moves);
                self.work += self.graph.nodes().len() as u64;
                measures.idle_extras += u32::from(moves == Some(measures.moves));
            }
        }
        if board.game.has_fox() {
            let game = Game { rules: Rules::Walk, ..board.game };
            let pieces = &board.pieces.filtered(|_, mark| mark != Mark::Fox);
            let walk = self.fewest_moves(&Board { game, pieces, ..*board });
            measures.is_direct = walk == Some(measures.moves);
        }
    }

    /// It explores the whole board, where it could stop at a win, since the work that it counts decides
    /// each seed's puzzle.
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
        let mut maze = self.maze.clone();
        maze.grid = trial.draft.grid;
        Some(Puzzle { notes, ..Puzzle::new(maze, self.grade.game.rules, trial.draft.pieces) })
    }
}
