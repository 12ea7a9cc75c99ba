//! Measures a finished puzzle as the search measures its drafts, for an author who drew it.

use super::grade::Grade;
use super::measures::Measures;
use super::scorer::{Draft, Scorer};
use crate::maze::{Deviation, Difficulty};
use crate::puzzle::{Board, Game, KeySet, MissedGoal, Puzzle, Rules};

/// What an author wants to know of a puzzle, besides its [figures](Puzzle::figures) and the
/// [roles](Puzzle::roles) of its pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// How many solutions have the fewest moves. The count stops at `u32::MAX`.
    pub shortest_solutions: u32,
    /// The highest difficulty whose every promise it keeps. On foot that is the grade of its walls.
    pub grade: Difficulty,
    /// The lowest difficulty above that for which it is not too long, if there is one.
    pub next_grade: Option<Difficulty>,
    /// The keys without any one of which it can still be won.
    pub spare_keys: KeySet,
    /// Whether it has a fox, and would take just as many moves with none.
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

impl Puzzle {
    /// Solves a drawn puzzle, and records in it whether it has a spare key.
    pub(crate) fn assess(&mut self) -> Result<(), Unsolved> {
        self.game.has_spare_key = !self.measure(Difficulty::Raw)?.spare_keys.is_empty();
        Ok(())
    }

    /// Takes the measures that this difficulty needs.
    fn measure(&self, difficulty: Difficulty) -> Result<Measures, Unsolved> {
        let Self { maze, game, pieces, .. } = self;
        // Whether a key is spare is what is to be found out.
        let game = Game { has_spare_key: false, ..*game };
        let grade = Grade::new(game, difficulty, None, maze.size());
        let draft = Draft { grid: maze.grid().clone(), pieces: pieces.clone() };
        let trial = Scorer::of_fixed_walls(maze, grade).try_out(draft);
        let trial = trial.ok_or(Unsolved::TooManyStates(game.most_states(maze.size())))?;
        let cause = match game.rules {
            Rules::Walk if game.jumps() => "no steps and burrows lead to the exit",
            Rules::Walk => "a door bars every way to the exit",
            Rules::Ice => "no slides lead to the exit",
            Rules::Chase => "no moves reach the exit uncaught",
        };
        trial.measures.ok_or(Unsolved::Unwinnable { cause })
    }

    /// Holds it against each difficulty. A plain maze has no review.
    pub fn review(&self) -> Option<Review> {
        let game = self.game;
        if game.is_plain() {
            return None;
        }
        let highest = if game.is_on_foot() { Difficulty::Hard } else { Difficulty::Fiendish };
        let measures = self.measure(highest).ok()?;
        let mut review = Review {
            shortest_solutions: measures.shortest_solutions,
            grade: Difficulty::Raw,
            next_grade: None,
            spare_keys: measures.spare_keys,
            has_harmless_fox: game.has_fox() && measures.is_direct,
        };
        for &difficulty in Difficulty::ALL.iter().filter(|&&difficulty| difficulty <= highest) {
            let grade = Grade::new(game, difficulty, None, self.maze.size());
            let is_met = if game.is_on_foot() {
                self.lacks_on_foot(difficulty).is_empty()
            } else {
                grade.notes(&measures).is_empty()
            };
            if is_met {
                (review.grade, review.next_grade) = (difficulty, None);
            } else if game.is_on_foot() || measures.moves <= grade.most_moves {
                review.next_grade.get_or_insert(difficulty);
            }
        }
        Some(review)
    }

    /// The promises of a difficulty that it does not keep, in words: `a single shortest solution`. On ice
    /// and in a chase, `min_steps` takes the place of the difficulty's band.
    pub fn lacks(&self, difficulty: Difficulty, min_steps: Option<u32>) -> Vec<String> {
        if !self.game.is_on_foot() {
            let Ok(measures) = self.measure(difficulty) else {
                return vec!["a way to win".to_owned()];
            };
            let grade = Grade::new(self.game, difficulty, min_steps, self.maze.size());
            return grade.notes(&measures).into_iter().map(MissedGoal::goal).collect();
        }
        if difficulty == Difficulty::Fiendish {
            return vec!["ice or a fox".to_owned()];
        }
        let mut lacks: Vec<String> =
            self.lacks_on_foot(difficulty).iter().map(Deviation::goal).collect();
        if self.game.has_keys()
            && let Some(first) = lacks.first_mut()
        {
            first.push_str(" with its doors left out");
        }
        lacks
    }

    /// The highest difficulty up to `most` of which it [lacks](Self::lacks) nothing.
    pub fn grade(&self, most: Difficulty, min_steps: Option<u32>) -> Difficulty {
        for &difficulty in Difficulty::ALL.iter().rev() {
            if difficulty <= most && self.lacks(difficulty, min_steps).is_empty() {
                return difficulty;
            }
        }
        Difficulty::Raw
    }

    /// On foot a difficulty is asked of the way that there would be with no doors.
    pub(super) fn lacks_on_foot(&self, difficulty: Difficulty) -> Vec<Deviation> {
        let pieces = &self.pieces.filtered(|_, mark| mark.key().is_none());
        let board = Board { game: Game::of(self.game.rules, pieces), pieces, ..self.board() };
        self.maze.lacks(difficulty, &board.route(&board.solve()))
    }
}
