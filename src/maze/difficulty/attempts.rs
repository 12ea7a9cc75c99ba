//! Rewires one carved maze after another, and keeps the one that comes nearest the goals.

use super::{Goals, detours, spurs};
use crate::maze::carve::Carved;
use crate::maze::{Grid, Note, Random, Size};

/// The cells that one attempt may visit in all its rounds: a second or two of work.
const WORK: u32 = 30_000_000;

/// How many mazes to try before giving up: many if they are small, and two if not.
pub(in crate::maze) fn attempts(size: Size) -> u32 {
    (100_000 / size.area()).clamp(2, 30)
}

/// A carved maze and what the goals made of it.
#[derive(Debug)]
pub(in crate::maze) struct Shaped {
    pub(in crate::maze) carved: Carved,
    pub(in crate::maze) grid: Grid,
    pub(in crate::maze) missed: Vec<Note>,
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

impl Goals {
    /// Rewires mazes from `carve` until one meets every goal, or else gives the best.
    pub(in crate::maze) fn shape(
        &self,
        random: &mut Random,
        mut carve: impl FnMut(&mut Random) -> Carved,
    ) -> Shaped {
        let mut best = self.attempt(carve(random), random, self.two_ways);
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

    fn attempt(&self, carved: Carved, random: &mut Random, two_ways: bool) -> Shaped {
        let mut grid = carved.grid.clone();
        if self.are_none() {
            return Shaped { missed: Vec::new(), is_comb: false, grid, carved };
        }
        if two_ways {
            detours::fork_the_start(&mut grid, self, random);
        }
        if self.moves > 0 || self.four_directions {
            // Small mazes get many attempts, so each has a smaller share of the work.
            let cells = grid.size().area();
            let rounds = (WORK / (cells + 50_000)).max(12);
            // Without a margin, nearly every maze of a difficulty would have the same length.
            let margin =
                if self.insist_on_moves { 0 } else { random.below(self.moves as usize / 7) };
            let aim = Self { two_ways, moves: self.moves + margin as u32, ..*self };
            grid = detours::lengthen(grid, &aim, rounds, random);
        }
        if self.deep_forks > 0 {
            grid = spurs::plant(&grid, &self.solve(&grid), random);
        }
        let solution = self.solve(&grid);
        let is_comb = self.moves > 0 && solution.turns() * 3 <= solution.len();
        Shaped { missed: self.missed_by(&grid, &solution), is_comb, grid, carved }
    }

    fn ranking(&self, shaped: &Shaped) -> Ranking {
        let (mut moves_short, mut price) = (0, 0);
        for note in &shaped.missed {
            match note {
                Note::FewMoves { wanted, reached } => moves_short = wanted - reached,
                // Dropping the second way must buy more than a few moves.
                Note::OneWayOut => price = self.moves / 4 + 1,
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
