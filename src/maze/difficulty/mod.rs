//! Difficulty by construction: a carved maze is rewired, a few walls at a time, until its solution
//! is what was asked for. All effort is counted, never timed, so a seed's maze is fixed.

mod detours;
mod spurs;

use super::carve::Carved;
use super::{Cell, Deviation, Directions, Grid, Mask, Maze, Random, Route, Size, Tree, stats};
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
        /// Only for ice and the chase: a puzzle in which trying gets a player nowhere.
        Fiendish = "fiendish",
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
    two_ways: bool,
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
            Difficulty::Hard | Difficulty::Fiendish => span * 3,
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

    /// Whether any maze will do, so that none needs solving.
    fn are_none(&self) -> bool {
        self.moves == 0 && !self.two_ways
    }

    /// The goals that a maze misses.
    pub(super) fn missed(&self, grid: &Grid) -> Vec<Deviation> {
        if self.are_none() { Vec::new() } else { self.missed_by(grid, &self.solve(grid)) }
    }

    fn missed_by(&self, grid: &Grid, solution: &Route) -> Vec<Deviation> {
        let mut missed = Vec::new();
        if self.two_ways && grid.is_dead_end(self.entry) {
            missed.push(Deviation::OneWayOut);
        }
        if self.four_directions && solution.directions() != Directions::ALL {
            missed.push(Deviation::FewDirections);
        }
        if solution.len() < self.moves {
            missed.push(Deviation::FewMoves { wanted: self.moves, reached: solution.len() });
        }
        if self.deep_forks > 0 {
            let reached = stats::deep_forks(grid, solution);
            if reached < self.deep_forks {
                missed.push(Deviation::FewDeepForks { wanted: self.deep_forks, reached });
            }
        }
        missed
    }

    /// Rewires the first maze, and then more from `carve` until one meets every goal. Gives the best.
    pub(super) fn shape(
        &self,
        first: Carved,
        random: &mut Random,
        carve: impl Fn(&mut Random) -> Carved,
    ) -> ShapedMaze {
        let mut best = self.attempt(first, random, self.two_ways);
        let attempts = attempts(best.grid.size());
        for attempt in 1..attempts {
            if best.missed.is_empty() && !best.is_comb {
                break;
            }
            // A second way out of the start can stand in the way of the other goals.
            let two_ways = self.two_ways && attempt < attempts * 3 / 4;
            let next = self.attempt(carve(random), random, two_ways);
            if self.ranking(&next) < self.ranking(&best) {
                best = next;
            }
        }
        best
    }

    fn attempt(&self, carved: Carved, random: &mut Random, two_ways: bool) -> ShapedMaze {
        let mut grid = carved.grid.clone();
        if self.are_none() {
            return ShapedMaze { missed: Vec::new(), is_comb: false, grid, carved };
        }
        if two_ways {
            detours::fork_the_start(&mut grid, self, random);
        }
        // Small mazes get many attempts, so each has a smaller share of the work.
        let cells = grid.size().area();
        let rounds = (WORK / (cells + 50_000)).max(12);
        // Without a margin, nearly every maze of a difficulty would have the same length.
        let margin = if self.insist_on_moves { 0 } else { random.below(self.moves as usize / 7) };
        let aim = Self { two_ways, moves: self.moves + margin as u32, ..*self };
        grid = detours::lengthen(grid, &aim, rounds, random);
        if self.deep_forks > 0 {
            grid = spurs::plant(&grid, &self.solve(&grid), random);
        }
        let solution = self.solve(&grid);
        let is_comb = self.moves > 0 && solution.turns() * 3 <= solution.len();
        ShapedMaze { missed: self.missed_by(&grid, &solution), is_comb, grid, carved }
    }

    fn ranking(&self, shaped: &ShapedMaze) -> Ranking {
        let (mut moves_short, mut price) = (0, 0);
        for note in &shaped.missed {
            match note {
                Deviation::FewMoves { wanted, reached } => moves_short = wanted - reached,
                // A start with one way out is accepted only if that gains more than a few moves.
                Deviation::OneWayOut => price = self.moves / 4 + 1,
                _ => {}
            }
        }
        Ranking {
            insisted_moves: if self.insist_on_moves { moves_short } else { 0 },
            goals_missed: shaped.missed.len(),
            cost: moves_short + price,
            is_comb: shaped.is_comb,
        }
    }
}

impl Maze {
    /// What it lacks of a difficulty, if this is its solution.
    pub(crate) fn lacks(&self, difficulty: Difficulty, solution: &Route) -> Vec<Deviation> {
        let goals = Goals::new(difficulty, None, &self.shape(), [self.entry, self.exit]);
        goals.missed_by(&self.grid, solution)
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

/// The cells that one attempt may visit in all its rounds: a second or two of work.
const WORK: u32 = 30_000_000;

/// How many mazes to try before giving up: many if they are small, and two if not.
pub(super) fn attempts(size: Size) -> u32 {
    (100_000 / size.area()).clamp(2, 30)
}

/// A carved maze and what the goals made of it.
#[derive(Debug)]
pub(super) struct ShapedMaze {
    pub(super) carved: Carved,
    pub(super) grid: Grid,
    pub(super) missed: Vec<Deviation>,
    /// The solution is long straight runs, as detours through long corridors can be.
    is_comb: bool,
}

/// How far an attempt is from the goals. Less is better, and the first field weighs most.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ranking {
    /// The moves that it lacks of a number that was asked for outright.
    insisted_moves: u32,
    goals_missed: usize,
    /// The moves that it lacks, and a price in moves for a start with one way out.
    cost: u32,
    is_comb: bool,
}
