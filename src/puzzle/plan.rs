//! What is asked of a puzzle.

use super::search::{self, Grade};
use super::{Game, Note, Puzzle, Rules, refusal};
use crate::maze::{Difficulty, Error, Maze, Random, Recipe, Seed, Size};

/// Keeps a puzzle's random draws apart from those of the plain maze with the same seed.
const PURPOSE: &str = "warren 2 puzzle";

/// Everything that decides a puzzle. Under the plain rule with no keys, it is just its recipe.
///
/// ```
/// use warren::maze::{Difficulty, Recipe};
/// use warren::puzzle::{Plan, Rules};
///
/// let mut plan = Plan::from(Recipe::seeded("acorn"));
/// plan.rules = Rules::Ice;
/// plan.maze.difficulty = Some(Difficulty::Hard);
/// assert!(plan.generate()?.solve().len() >= 28);
/// # Ok::<(), warren::maze::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Plan {
    /// The shape, the ends, the seed and the difficulty. `min_steps` counts the puzzle's moves.
    pub maze: Recipe,
    /// How the player moves.
    pub rules: Rules,
    /// How many keys, each with its door: up to five, or three on ice and in a chase.
    pub keys: u8,
}

impl From<Recipe> for Plan {
    fn from(maze: Recipe) -> Self {
        Self { maze, ..Self::default() }
    }
}

impl Plan {
    /// The size that the puzzle will have: by default 12x8 on ice, and 8x6 in a chase.
    pub fn final_size(&self) -> Size {
        if self.maze.size.is_some() || self.maze.mask.is_some() {
            self.maze.final_size()
        } else {
            self.game().default_size()
        }
    }

    /// Refuses what can be refused before any work.
    ///
    /// # Errors
    /// If a setting makes no sense with the rules, or the size is past their limit.
    pub fn check(&self) -> Result<(), Error> {
        if self.game().is_plain() {
            return Ok(());
        }
        refusal::check_pairings(self)?;
        refusal::check_size(self, self.final_size(), refusal::Walls::Carved)
    }

    /// Searches for the puzzle. [`Puzzle::notes`] tells what had to be dropped.
    ///
    /// # Errors
    /// As for [`check`](Self::check) and [`Recipe::generate`], or if the grid has no room for any
    /// such puzzle.
    pub fn generate(&self) -> Result<Puzzle, Error> {
        if self.game().is_plain() {
            return Ok(self.maze.generate()?.into());
        }
        self.check()?;
        let seed = self.maze.seed.clone().unwrap_or_else(Seed::fresh);
        let mut random = Random::for_purpose(PURPOSE, &seed);
        let found = if self.game().can_undo() {
            search::carve_and_lock(&self.maze, self.keys, &mut random)?
        } else {
            let maze = self.first_carving(&mut random)?;
            let grade = self.grade(maze.size()).with_aim(&mut random);
            search::reshape(&maze, grade, &mut random)
        };
        let puzzle = found.ok_or_else(|| refusal::no_room(self))?;
        if let Some((wanted, reached)) = self.steps_missed(&puzzle) {
            return Err(Error::StepsNotReached { wanted, reached });
        }
        Ok(Puzzle { maze: puzzle.maze.with_seed(seed), ..puzzle })
    }

    /// Puts the rules and their pieces on an existing maze, whose walls stay. A difficulty or
    /// `min_steps` guides where the pieces go, and is then only checked.
    ///
    /// # Errors
    /// As for [`check`](Self::check) and [`Recipe::adapt`], or if the puzzle cannot be won.
    pub fn adapt(&self, maze: Maze) -> Result<Puzzle, Error> {
        if self.game().is_plain() {
            return Ok(self.maze.adapt(maze)?.into());
        }
        let maze = self.adapt_walls(maze)?;
        let mut random = Random::for_purpose(PURPOSE, &maze.fingerprint().to_hex().as_str().into());
        let found = if self.game().can_undo() {
            search::lock(maze, &self.maze, self.keys, &mut random)
        } else {
            let grade = self.grade(maze.size()).with_aim(&mut random);
            search::keep_walls(&maze, grade, &mut random)
        };
        let mut puzzle = found.ok_or_else(|| refusal::unplayable(self))?;
        self.check_goals(&puzzle)?;
        // No grade was asked for, so only a fox that does not matter is worth a word.
        puzzle.notes.retain(|&note| note == Note::HarmlessFox);
        Ok(puzzle)
    }

    /// All of adapting that comes before the pieces.
    pub(super) fn adapt_walls(&self, maze: Maze) -> Result<Maze, Error> {
        refusal::check_pairings(self)?;
        refusal::check_size(self, maze.size(), refusal::Walls::Read)?;
        // Only on foot does a difficulty mean what it does in a plain maze.
        let difficulty = self.maze.difficulty.filter(|_| self.game().can_undo());
        Recipe { difficulty, min_steps: None, ..self.maze.clone() }
            .adapt(maze)
            .map_err(refusal::of_walls)
    }

    /// Refuses an adapted puzzle that misses `min_steps`, or by its notes a difficulty that was given.
    pub(super) fn check_goals(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if let Some((wanted, reached)) = self.steps_missed(puzzle) {
            return Err(refusal::too_short(wanted, reached));
        }
        match (self.maze.difficulty, puzzle.notes.first()) {
            (Some(difficulty), Some(&note)) => Err(refusal::below_grade(difficulty, note)),
            _ => Ok(()),
        }
    }

    pub(crate) fn game(&self) -> Game {
        Game { rules: self.rules, keys: self.keys, has_spare_key: false }
    }

    /// A maze of the right shape and ends, for the search to reshape.
    fn first_carving(&self, random: &mut Random) -> Result<Maze, Error> {
        let recipe = Recipe {
            size: Some(self.final_size()),
            seed: Some(random.seed()),
            difficulty: Some(Difficulty::Raw),
            min_steps: None,
            ..self.maze.clone()
        };
        recipe.generate()
    }

    pub(super) fn grade(&self, size: Size) -> Grade {
        let difficulty = self.maze.difficulty.unwrap_or_default();
        Grade::new(self.game(), difficulty, self.maze.min_steps, size)
    }

    /// `min_steps` and the moves of the solution, if those are fewer.
    fn steps_missed(&self, puzzle: &Puzzle) -> Option<(u32, u32)> {
        let wanted = self.maze.min_steps?;
        let reached = puzzle.solve().len() as u32;
        if reached < wanted { Some((wanted, reached)) } else { None }
    }
}
