//! Applies a recipe to a maze that is already carved.

use super::{Recipe, conflict};
use crate::maze::difficulty::Goals;
use crate::maze::{Difficulty, Error, Mask, Maze, Note, Random};

impl Recipe {
    /// Moves the ends of an existing maze and opens its loops. A difficulty or `min_steps` is
    /// only checked: the maze is not rewired.
    ///
    /// # Errors
    /// If the maze does not meet them, or the recipe has a setting that only carving could serve.
    pub fn adapt(&self, mut maze: Maze) -> Result<Maze, Error> {
        self.check()?;
        let for_carving = [
            ("--size", self.size.is_some_and(|size| size != maze.size())),
            ("--seed", self.seed.is_some()),
            ("--algorithm", self.algorithm.is_some()),
            ("--stamp", self.stamp.is_some()),
            ("--mask", self.mask.is_some()),
        ];
        if let Some((option, _)) = for_carving.into_iter().find(|&(_, set)| set) {
            return Err(conflict("--maze", option, "a maze that is read is already carved"));
        }
        let mask = Mask::from_fn(maze.size(), |cell| maze.grid.is_solid(cell));
        let usual = if self.ends.is_some() { mask.corners() } else { [maze.entry, maze.exit] };
        let ends = self.given_ends(&mask, usual)?;
        // What was said of its making, or of its recorded ends, may no longer be so.
        if maze.seed.take().is_some() {
            maze.notes.clear();
        } else if self.has_extreme_ends() || ends != [maze.entry, maze.exit] {
            maze.notes.retain(|note| !matches!(note, Note::PathCountsFromOne { .. }));
        }
        let ends = self.extreme_ends(&maze.grid).unwrap_or(ends);
        let difficulty = self.difficulty.unwrap_or(Difficulty::Raw);
        let goals = Goals::new(difficulty, self.min_steps, &mask, ends);
        if let Some(missed) = goals.missed(&maze.grid).first() {
            let option = match missed {
                Note::FewMoves { .. } if goals.insist_on_moves => "--min-steps",
                _ => "--difficulty",
            };
            let reason =
                format!("a maze that is read is not rewired, and this one lacks {}", missed.goal());
            return Err(conflict("--maze", option, &reason));
        }
        let mut random = Random::new(&maze.fingerprint().to_hex().as_str().into());
        self.finish(maze, &goals, &mut random)
    }
}
