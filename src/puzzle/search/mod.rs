//! The search for good puzzles: difficulty is measured by solving, and built by trial. Under ice and
//! the chase it flips a few walls, solves, and keeps what is hardly worse. On foot, see `keys` and
//! `burrows`.
//!
//! All effort is counted and all sums are whole numbers, so a seed's puzzle is the same everywhere.
//! Any change to a goal, a weight or the order of draws breaks `snapshots/golden_puzzles.snap`.

mod burrows;
mod drafter;
mod grade;
mod keys;
mod measures;
mod review;
mod scorer;

pub(super) use self::burrows::{carve_and_dig, dig};
use self::drafter::{Drafter, piece_cells};
pub(super) use self::grade::Grade;
use self::grade::{Shortfall, span};
pub(super) use self::keys::{carve_and_lock, lock};
pub use self::review::Review;
pub(crate) use self::review::Unsolved;
use self::scorer::{Draft, Scorer, Trial};
use super::{Game, Mark, Pieces, Puzzle};
use crate::maze::{Maze, Random, Size};

/// The tries after which a climb that has got no higher is given up for a new one.
const PATIENCE: u32 = 4_000;

/// What the search is still trying for. As its work runs out, it settles for less.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Goal {
    Everything,
    /// The promises, and whatever wishes come cheaply on the way to them.
    MostlyPromises,
    Promises,
    Needs,
}

impl Goal {
    fn at(percent_spent: u64, best: Shortfall, grade: &Grade) -> Self {
        match percent_spent {
            ..30 if !grade.is_daunting => Self::Everything,
            ..45 => Self::MostlyPromises,
            80.. if best.needs > 0 => Self::Needs,
            _ => Self::Promises,
        }
    }

    fn cost(self, Shortfall { needs, promises, wishes }: Shortfall) -> u64 {
        match self {
            Self::Everything => needs + promises + wishes,
            Self::MostlyPromises => needs + promises + wishes / 4,
            Self::Promises => needs + promises,
            Self::Needs => needs,
        }
    }

    fn is_met(self, shortfall: Shortfall) -> bool {
        shortfall.needs + shortfall.promises == 0
            && (shortfall.wishes == 0 || self != Self::Everything)
    }
}

/// The best puzzle that was found with a perfect maze's shape and ends, if any can be won.
pub(super) fn reshape(maze: &Maze, grade: Grade, random: &mut Random) -> Option<Puzzle> {
    climb(&Drafter::new(maze, grade.game)?, Scorer::new(maze, grade), random)
}

fn climb(drafter: &Drafter<'_>, mut scorer: Scorer<'_>, random: &mut Random) -> Option<Puzzle> {
    let (grade, size) = (scorer.grade, scorer.maze.size());
    let mut current = fresh_trial(drafter, &mut scorer, random)?;
    let mut best = current.clone();
    let (mut record, mut tries_since_record) = (u64::MAX, 0);
    while scorer.percent_spent() < 100 {
        let goal = Goal::at(scorer.percent_spent(), best.shortfall, &grade);
        if goal.is_met(best.shortfall) {
            break;
        }
        tries_since_record += 1;
        if tries_since_record > PATIENCE {
            let Some(fresh) = fresh_trial(drafter, &mut scorer, random) else { break };
            (current, record, tries_since_record) = (fresh, u64::MAX, 0);
        }
        let Some(trial) = scorer.try_out(drafter.vary(&current, random)) else { continue };
        if trial.is_better_than(&best) {
            best = trial.clone();
        }
        let cost = goal.cost(trial.shortfall);
        if cost < record {
            (record, tries_since_record) = (cost, 0);
        }
        if cost <= goal.cost(current.shortfall) + slack(grade.game, size, random) {
            current = trial;
        }
    }
    scorer.puzzle(best)
}

fn fresh_trial(
    drafter: &Drafter<'_>,
    scorer: &mut Scorer<'_>,
    random: &mut Random,
) -> Option<Trial> {
    while scorer.percent_spent() < 100 {
        if let Some(trial) = scorer.try_out(drafter.fresh(random)) {
            return Some(trial);
        }
    }
    None
}

/// How much worse a draft may be and still be kept: seldom much, but enough to get out of a rut.
/// One wall can change all of a fox's way, so a chase needs more, and a long one more still. So
/// does a puzzle with keys.
fn slack(game: Game, size: Size, random: &mut Random) -> u64 {
    let usual = if game.has_keys() {
        4
    } else if game.has_fox() {
        3 + span(size) as usize / 10
    } else {
        2
    };
    let mut slack = 0;
    while !random.one_in(usual) {
        slack += 1;
    }
    slack
}

/// The best puzzle on a maze's own walls, if any can be won. Only the pieces can be chosen.
pub(super) fn keep_walls(maze: &Maze, grade: Grade, random: &mut Random) -> Option<Puzzle> {
    let mut scorer = Scorer::of_fixed_walls(maze, grade);
    if grade.game.has_keys() || !grade.game.with.is_empty() {
        return climb(&Drafter::keeping_walls(maze, grade.game)?, scorer, random);
    }
    // A fox alone has so few places that each can be tried.
    let mut foxes = vec![None];
    if grade.game.has_fox() {
        foxes = piece_cells(maze).into_iter().map(Some).collect();
    }
    random.shuffle(&mut foxes);
    let mut best: Option<Trial> = None;
    for fox in foxes {
        if scorer.percent_spent() >= 100 {
            break;
        }
        let pieces = Pieces::new(maze.size(), Vec::from_iter(fox.map(|fox| (fox, Mark::Fox))));
        if let Some(trial) = scorer.try_out(Draft { grid: maze.grid().clone(), pieces })
            && best.as_ref().is_none_or(|best| rank(&trial) < rank(best))
        {
            best = Some(trial);
        }
    }
    scorer.puzzle(best?)
}

/// Orders the fox's places, best first. Any fox that is in the way beats one that is not.
fn rank(trial: &Trial) -> (u64, bool, Shortfall) {
    let is_harmless = trial.measures.is_some_and(|measures| measures.is_direct);
    (trial.shortfall.needs, is_harmless, trial.shortfall)
}
