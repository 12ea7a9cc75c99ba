//! Measures a finished puzzle as the search measures its drafts, for an author who drew it.

use super::grade::Grade;
use super::measures::Measures;
use super::scorer::{Draft, Scorer};
use crate::maze::{Difficulty, Recipe};
use crate::puzzle::{KeySet, Puzzle, Rules};

/// What an author wants to know of a puzzle, besides its [figures](Puzzle::figures).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// How many solutions have the fewest moves. The count stops at `u32::MAX`.
    pub shortest_solutions: u32,
    /// The highest difficulty whose every promise it keeps. On foot that is the grade of its walls.
    pub grade: Difficulty,
    /// The keys without any one of which it can still be won.
    pub spare_keys: KeySet,
    /// Whether it has a fox, and would take just as many moves without.
    pub has_harmless_fox: bool,
}

/// Why a drawn puzzle has no solution to measure.
#[derive(Debug)]
pub(crate) enum Unsolved {
    /// More states can be reached than this.
    TooManyStates(u32),
    Unwinnable {
        cause: &'static str,
    },
}

fn measure(puzzle: &Puzzle, grade: Grade) -> Result<Measures, Unsolved> {
    let Puzzle { maze, fox, locks, .. } = puzzle;
    let draft = Draft { grid: maze.grid().clone(), fox: *fox, locks: locks.clone() };
    let most_states = grade.game.most_states(maze.size());
    let trial = Scorer::new(maze, grade, most_states).try_out(draft);
    let trial = trial.ok_or(Unsolved::TooManyStates(most_states))?;
    let cause = match puzzle.rules {
        Rules::Walk => "a door bars every way to the exit",
        Rules::Ice => "no slides lead to the exit",
        Rules::Chase => "no moves reach the exit ahead of the fox",
    };
    trial.measures.ok_or(Unsolved::Unwinnable { cause })
}

impl Puzzle {
    /// Solves a drawn puzzle, and records in it whether it has a spare key and what it lacks of a grade.
    pub(crate) fn assess(&mut self, grade: Grade) -> Result<(), Unsolved> {
        let measures = measure(self, grade)?;
        self.has_spare_key = !measures.spare_keys.is_empty();
        // On foot a difficulty is asked of the walls alone.
        if !grade.game.can_undo() {
            self.notes = grade.notes(&measures);
        }
        Ok(())
    }

    /// Solves it with each piece and without. A plain maze has no review.
    pub fn review(&self) -> Option<Review> {
        let game = self.board().game();
        if game.is_plain() {
            return None;
        }
        let grade_of = |difficulty| Grade::new(game, difficulty, None, self.maze.size());
        let measures = measure(self, grade_of(Difficulty::Raw)).ok()?;
        let mut grade = Difficulty::Raw;
        for difficulty in [Difficulty::Hard, Difficulty::Normal, Difficulty::Easy] {
            let is_met = if game.can_undo() {
                let recipe = Recipe { difficulty: Some(difficulty), ..Recipe::default() };
                recipe.adapt(self.maze.clone()).is_ok()
            } else {
                grade_of(difficulty).notes(&measures).is_empty()
            };
            if is_met {
                grade = difficulty;
                break;
            }
        }
        Some(Review {
            shortest_solutions: measures.shortest_solutions,
            grade,
            spare_keys: measures.spare_keys,
            has_harmless_fox: game.has_fox() && measures.is_direct,
        })
    }
}
