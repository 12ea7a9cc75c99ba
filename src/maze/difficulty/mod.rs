//! Difficulty by construction: a carved maze is rewired, a few walls at a time, until its solution
//! is what was asked for. All effort is counted, never timed, so a seed's maze is fixed.

mod attempts;
mod branches;
mod detours;
mod spurs;

pub(super) use self::attempts::attempts;
use super::{Cell, Directions, Grid, Mask, Note, Route, Tree, stats};
use crate::keyword::keyword_enum;

keyword_enum! {
    /// What is asked of the solution. W and H are the maze's width and height.
    pub enum Difficulty {
        /// Nothing: the algorithm's own output.
        Raw = "raw",
        /// Two ways out of the start, and a solution that uses all four directions.
        Easy = "easy",
        /// As `Easy`, with at least 1.75 × (W + H − 2) moves.
        #[default]
        Normal = "normal",
        /// As `Easy`, with at least 3 × (W + H − 2) moves and many deep wrong turns.
        Hard = "hard",
    }
}

/// A difficulty in figures, for one maze.
#[derive(Debug, Clone, Copy)]
pub(super) struct Goals {
    pub(super) entry: Cell,
    pub(super) exit: Cell,
    pub(super) moves: u32,
    /// The number of moves was asked for outright, so it outranks the other goals.
    pub(super) insist_on_moves: bool,
    /// The start must have two ways out.
    pub(super) two_ways: bool,
    pub(super) four_directions: bool,
    pub(super) deep_forks: u32,
}

impl Goals {
    pub(super) fn new(
        difficulty: Difficulty,
        min_steps: Option<u32>,
        mask: &Mask,
        [entry, exit]: [Cell; 2],
    ) -> Self {
        let span = mask.size().width() + mask.size().height() - 2;
        let moves = min_steps.unwrap_or(match difficulty {
            Difficulty::Raw | Difficulty::Easy => 0,
            Difficulty::Normal => (span * 7).div_ceil(4),
            Difficulty::Hard => span * 3,
        });
        let mut deep_forks = 0;
        if difficulty == Difficulty::Hard {
            // Wrong turns are made of the cells that the solution leaves over.
            let spare = (mask.free_cells().count() as u32).saturating_sub(moves);
            deep_forks = (span / 3).min(spare / 10).max(1);
        }
        let shaped = difficulty != Difficulty::Raw;
        Self {
            entry,
            exit,
            moves,
            insist_on_moves: min_steps.is_some(),
            two_ways: shaped,
            four_directions: shaped,
            deep_forks,
        }
    }

    pub(super) fn solve(&self, grid: &Grid) -> Route {
        Tree::of(grid, self.entry).route_to(self.exit)
    }

    /// Any maze will do, so none needs solving.
    fn are_none(&self) -> bool {
        self.moves == 0 && !self.two_ways
    }

    /// The goals that a maze misses.
    pub(super) fn missed(&self, grid: &Grid) -> Vec<Note> {
        if self.are_none() { Vec::new() } else { self.missed_by(grid, &self.solve(grid)) }
    }

    fn missed_by(&self, grid: &Grid, solution: &Route) -> Vec<Note> {
        let mut missed = Vec::new();
        if self.two_ways && grid.is_dead_end(self.entry) {
            missed.push(Note::OneWayOut);
        }
        if self.four_directions && solution.directions() != Directions::ALL {
            missed.push(Note::FewDirections);
        }
        if solution.len() < self.moves {
            missed.push(Note::FewMoves { wanted: self.moves, reached: solution.len() });
        }
        if self.deep_forks > 0 {
            let reached = stats::deep_forks(grid, solution);
            if reached < self.deep_forks {
                missed.push(Note::FewDeepForks { wanted: self.deep_forks, reached });
            }
        }
        missed
    }
}

/// An upper bound on a route's moves: coloured as a chessboard, it takes the colours in turn.
pub(super) fn most_moves(mask: &Mask, ends: Option<[Cell; 2]>) -> u32 {
    let cells = mask.free_cells().count() as u32;
    let Some([entry, exit]) = ends else { return cells - 1 };
    let like_entry =
        mask.free_cells().filter(|&cell| is_white(cell) == is_white(entry)).count() as u32;
    let unlike_entry = cells - like_entry;
    if is_white(exit) == is_white(entry) {
        2 * (like_entry - 1).min(unlike_entry)
    } else {
        2 * like_entry.min(unlike_entry) - 1
    }
}

fn is_white(cell: Cell) -> bool {
    (cell.x + cell.y).is_multiple_of(2)
}
