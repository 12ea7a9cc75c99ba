//! Applies a recipe to a maze that is already carved.

use super::Recipe;
use crate::Setting;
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
        for &setting in Self::CARVING {
            if self.would_recarve(setting, &maze) {
                let reason = "a maze that is read is already carved";
                return Err(Error::conflict(Setting::Maze, setting, reason));
            }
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
            let setting = match missed {
                Note::FewMoves { .. } if goals.insist_on_moves => Setting::MinSteps,
                _ => Setting::Difficulty,
            };
            let reason =
                format!("a maze that is read is not rewired, and this one lacks {}", missed.goal());
            return Err(Error::conflict(Setting::Maze, setting, reason));
        }
        let mut random = Random::new(&maze.fingerprint().to_hex().as_str().into());
        self.finish(maze, &goals, &mut random)
    }

    fn would_recarve(&self, setting: Setting, maze: &Maze) -> bool {
        match setting {
            Setting::Size => self.size.is_some_and(|size| size != maze.size()),
            Setting::Seed => self.seed.is_some(),
            Setting::Algorithm => self.algorithm.is_some(),
            Setting::Stamp => self.stamp.is_some(),
            Setting::Mask => self.mask.is_some(),
            _ => false,
        }
    }
}
