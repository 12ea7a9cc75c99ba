//! Makes a new maze from a recipe: the shape, the carving, the difficulty, and then the loops.

use super::Recipe;
use crate::Setting;
use crate::maze::carve::Carved;
use crate::maze::difficulty::{self, Goals};
use crate::maze::{Carving, Cell, Difficulty, Error, Mask, Maze, Note, Random, Seed};

impl Recipe {
    /// Makes the maze. [`Maze::notes`] tells what had to be dropped.
    ///
    /// # Errors
    /// If the ends are not two free cells, settings conflict, or `min_steps` cannot be met.
    pub fn generate(&self) -> Result<Maze, Error> {
        Ok(self.make(false)?.0)
    }

    /// Makes the same maze as [`generate`](Self::generate), with the record of its making.
    ///
    /// # Errors
    /// As for `generate`.
    pub fn carving(&self) -> Result<(Maze, Carving), Error> {
        let (maze, carved) = self.make(true)?;
        let carving = Carving::new(&carved.grid, carved.changes, &maze.grid);
        Ok((maze, carving))
    }

    fn make(&self, record: bool) -> Result<(Maze, Carved), Error> {
        self.check()?;
        let mut notes = Vec::new();
        let (mask, ends) = self.shape_and_ends(&mut notes)?;
        if let Some(wanted) = self.min_steps {
            let fixed_ends = if self.has_extreme_ends() { None } else { Some(ends) };
            let most = difficulty::most_moves(&mask, fixed_ends);
            if wanted > most {
                return Err(Error::TooManySteps { wanted, most });
            }
        }
        let seed = self.seed.clone().unwrap_or_else(Seed::fresh);
        let mut random = Random::new(&seed);
        // A minimum holds with `raw`, or with an extreme route, in some mazes and not in others.
        let mut tries = 1..difficulty::attempts(mask.size());
        loop {
            match self.carve(&mask, ends, &mut random, record) {
                Err(Error::Conflict { .. }) if tries.next().is_some() => {}
                Err(error) => return Err(error),
                Ok((mut maze, carved)) => {
                    maze.seed = Some(seed);
                    maze.notes.splice(0..0, notes);
                    return Ok((maze, carved));
                }
            }
        }
    }

    fn carve(
        &self,
        mask: &Mask,
        ends: [Cell; 2],
        random: &mut Random,
        record: bool,
    ) -> Result<(Maze, Carved), Error> {
        let algorithm = self.algorithm.unwrap_or_default();
        let difficulty = self.final_difficulty();
        let carved = algorithm.carve(mask, random, record);
        let goals = Goals::new(
            difficulty,
            self.min_steps,
            mask,
            self.extreme_ends(&carved.grid).unwrap_or(ends),
        );
        if self.difficulty == Some(Difficulty::Raw) && !goals.missed(&carved.grid).is_empty() {
            let reason = format!("{algorithm} did not carve so long a solution by itself");
            let raw = Setting::Difficulty.set_to(Difficulty::Raw);
            return Err(Error::conflict(raw, Setting::MinSteps, reason));
        }
        let mut first = Some(carved);
        let shaped = goals.shape(random, |random| {
            first.take().unwrap_or_else(|| algorithm.carve(mask, random, record))
        });
        let mut notes = Vec::new();
        if shaped.carved.cut_short {
            notes.push(Note::WalkCutShort(algorithm));
        }
        let maze =
            Maze { grid: shaped.grid, entry: goals.entry, exit: goals.exit, seed: None, notes };
        let mut maze = self.finish(maze, &goals, random)?;
        if !shaped.missed.is_empty() {
            maze.notes.extend(goals.missed(&maze.grid));
        }
        Ok((maze, shaped.carved))
    }

    fn shape_and_ends(&self, notes: &mut Vec<Note>) -> Result<(Mask, [Cell; 2]), Error> {
        let size = self.final_size();
        let mask = match &self.mask {
            Some(mask) => mask.fitted(size, notes)?,
            None => Mask::from_fn(size, |_| false),
        };
        let ends = self.given_ends(&mask, mask.corners())?;
        match self.stamp.as_ref().map(|stamp| stamp.pressed_on(&mask, &ends)) {
            Some(Ok(stamped)) => return Ok((stamped, ends)),
            Some(Err(note)) => notes.push(note),
            None => {}
        }
        Ok((mask, ends))
    }
}
