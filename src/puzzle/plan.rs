//! What is asked of a puzzle, how that is carried out, and what to say when it cannot be.

use super::search::{self, Grade};
use super::{Extras, Game, Mark, MissedGoal, Pieces, Puzzle, Rules};
use crate::Setting;
use crate::maze::{Difficulty, Ends, Error, Mask, Maze, Random, Recipe, Seed, Size};
use crate::setting::Choice;
use crate::words::{and_list, count};

/// Keeps a puzzle's random draws apart from those of the plain maze with the same seed.
const PURPOSE: &str = "warren 2 puzzle";

/// Everything that decides a puzzle. Under the plain rule with no pieces, it is just its recipe.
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
    /// The other kinds of piece.
    pub with: Extras,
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
        self.check_pairings()?;
        let size = self.final_size();
        if self.maze.size.is_none() && self.maze.mask.is_some() {
            self.check_size(size, Setting::Mask.into())
        } else {
            self.check_size(size, Setting::Size.set_to(size))
        }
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
        } else if self.game().is_on_foot() {
            search::carve_and_dig(&self.maze, self.keys, &mut random)?
        } else {
            let maze = self.first_carving(&mut random)?;
            let grade = self.grade(maze.size()).with_aim(&mut random);
            search::reshape(&maze, grade, &mut random)
        };
        let mut puzzle = found.ok_or_else(|| self.no_room())?;
        if let Some((wanted, reached)) = self.steps_missed(&puzzle) {
            return Err(Error::StepsNotReached { wanted, reached });
        }
        puzzle.maze.seed = Some(seed);
        Ok(puzzle)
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
        let found = if self.game().is_on_foot() {
            match search::lock(&maze, &self.maze, self.keys, &mut random) {
                Some(locked) if self.game().jumps() => {
                    search::dig(&locked, &self.maze, &mut random)
                }
                locked => locked,
            }
        } else {
            let grade = self.grade(maze.size()).with_aim(&mut random);
            search::keep_walls(&maze, grade, &mut random)
        };
        let mut puzzle = found.ok_or_else(|| self.unplayable())?;
        self.check_steps(&puzzle)?;
        self.check_difficulty(&puzzle)?;
        // No grade was asked for, so only a fox that does not matter is worth a word.
        puzzle.notes.retain(|&note| note == MissedGoal::HarmlessFox);
        Ok(puzzle)
    }

    /// The plan with the rules and the pieces that are drawn.
    pub(crate) fn with_drawn(&self, pieces: &Pieces) -> Result<Self, Error> {
        const STAY: &str = "drawn pieces stay as they are";
        let has_fox = pieces.cells_of(Mark::Fox).next().is_some();
        let rules = if has_fox && self.rules == Rules::Walk { Rules::Chase } else { self.rules };
        let Game { keys, with, .. } = Game::of(rules, pieces);
        let (setting, reason) = if has_fox && rules != Rules::Chase {
            (Setting::Rules.set_to(rules), "its fox `F` makes it a chase".to_owned())
        } else if !has_fox && rules == Rules::Chase {
            (Setting::Rules.set_to(rules), format!("{STAY}, and there is no fox `F` among them"))
        } else if self.keys != 0 && self.keys != keys {
            (Setting::Keys.set_to(self.keys), format!("{STAY}, and it has {}", count(keys, "key")))
        } else if let Some(extra) = self.with.iter().find(|&extra| !with.contains(extra)) {
            (Setting::With.set_to(extra), format!("{STAY}, and it lacks {}", extra.in_words()))
        } else {
            return Ok(Self { rules, keys, with, ..self.clone() });
        };
        Err(Error::conflict(Setting::Maze, setting, reason))
    }

    /// All of adapting that comes before the pieces.
    pub(crate) fn adapt_walls(&self, maze: Maze) -> Result<Maze, Error> {
        self.check_pairings()?;
        self.check_size(maze.size(), Setting::Maze.into())?;
        // The puzzle's difficulty is checked once it has its pieces. Loops must keep to that of the walls.
        let has_loops = self.maze.loops > 0 && self.game().can_undo();
        let difficulty = self.maze.difficulty.filter(|_| has_loops);
        Recipe { difficulty, min_steps: None, ..self.maze.clone() }.adapt(maze)
    }

    /// Refuses a puzzle that was read, if it misses `min_steps`.
    pub(crate) fn check_steps(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let Some((wanted, reached)) = self.steps_missed(puzzle) else { return Ok(()) };
        Err(lacking(Setting::MinSteps.into(), &MissedGoal::FewMoves { wanted, reached }.goal()))
    }

    /// Refuses a puzzle that was read, if it misses a difficulty that was given.
    pub(crate) fn check_difficulty(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let Some(difficulty) = self.maze.difficulty else { return Ok(()) };
        match puzzle.lacks(difficulty, self.maze.min_steps).first() {
            Some(lack) => Err(lacking(Setting::Difficulty.set_to(difficulty), lack)),
            None => Ok(()),
        }
    }

    pub(crate) fn game(&self) -> Game {
        Game { rules: self.rules, keys: self.keys, with: self.with, has_spare_key: false }
    }

    /// The shape that the puzzle will have, unless its mask or its ends fail whatever the seed.
    pub(crate) fn shape(&self) -> Result<Mask, Error> {
        let mut recipe = Recipe { size: Some(self.final_size()), ..self.maze.clone() };
        // A puzzle's solution may pass a cell many times.
        if !self.game().is_plain() {
            recipe.min_steps = None;
        }
        if !self.game().is_on_foot() {
            recipe.difficulty = None;
        }
        Ok(recipe.checked_shape(&mut Vec::new())?.0)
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

    fn grade(&self, size: Size) -> Grade {
        let difficulty = self.maze.difficulty.unwrap_or_default();
        Grade::new(self.game(), difficulty, self.maze.min_steps, size)
    }

    /// `min_steps` and the moves of the solution, if those are fewer.
    fn steps_missed(&self, puzzle: &Puzzle) -> Option<(u32, u32)> {
        let wanted = self.maze.min_steps?;
        let reached = puzzle.solve().len() as u32;
        if reached < wanted { Some((wanted, reached)) } else { None }
    }

    fn check_pairings(&self) -> Result<(), Error> {
        let game = self.game();
        if let Some(extra) = game.misfit() {
            let reason =
                format!("that piece goes with {} {}", Setting::Rules, extra.rules_in_words());
            let (rules, extra) = (Setting::Rules.set_to(self.rules), Setting::With.set_to(extra));
            return Err(Error::conflict(rules, extra, reason));
        }
        if self.keys > game.most_keys() {
            let most = game.most_keys();
            let reason = if game.is_on_foot() {
                format!("the keys are `a` to `e`, so ask for 1 to {most}")
            } else {
                format!(
                    "such a puzzle can have at most {most} keys, since each may double its pages"
                )
            };
            let keys = Setting::Keys.set_to(self.keys);
            return Err(Error::conflict(Setting::Rules.set_to(self.rules), keys, reason));
        }
        if game.is_on_foot() {
            self.maze.check()?;
        }
        let recipe = &self.maze;
        let ends = recipe.ends.unwrap_or_default();
        let (setting, reason) = if recipe.algorithm.is_some() && !game.is_on_foot() {
            (Setting::Algorithm.into(), "a search sets the puzzle's walls, not a carving algorithm")
        } else if recipe.loops > 0 && !game.is_on_foot() {
            (Setting::Loops.into(), "each wall is a part of the puzzle, so none can be opened")
        } else if ends != Ends::Corners && !game.can_undo() {
            (
                Setting::Ends.set_to(ends),
                "that route is for a plain walk, while --entry and --exit suit any rules",
            )
        } else {
            return Ok(());
        };
        Err(Error::conflict(self.game().setting(), setting, reason))
    }

    /// `source` is the setting that decided the size.
    pub(crate) fn check_size(&self, size: Size, source: Choice) -> Result<(), Error> {
        let most_cells = self.game().most_cells();
        if size.area() > most_cells {
            let side = most_cells.isqrt();
            let reason = format!(
                "such a puzzle can have at most {most_cells} cells, such as {side}x{side}, \
                 and {size} has {}",
                size.area()
            );
            return Err(Error::conflict(self.game().setting(), source, reason));
        }
        let most_states = self.game().most_states(size);
        if let Some(wanted) = self.maze.min_steps
            && wanted >= most_states
        {
            let reason = format!(
                "a solution passes each page once, and at {size} there are at most {most_states}"
            );
            let steps = Setting::MinSteps.set_to(wanted);
            return Err(Error::conflict(self.game().setting(), steps, reason));
        }
        Ok(())
    }

    /// The search found nothing that can be won.
    fn no_room(&self) -> Error {
        let reason = match self.rules {
            _ if !self.with.is_empty() => {
                "no room was found for pieces that all matter, so it takes fewer pieces, another seed, \
                 or a shape that is neither cramped nor huge"
            }
            Rules::Walk => {
                "each key needs a dead end and each door a cell, so it takes a larger maze"
            }
            Rules::Ice | Rules::Chase if self.keys > 0 => {
                "no walls were found with which every key is needed, so it takes fewer keys, another seed, \
                 or a shape that is neither cramped nor huge"
            }
            Rules::Ice => {
                "no walls were found that let a slide reach the exit, so it takes a wider shape"
            }
            Rules::Chase => {
                "there is no room to get past a fox, so it takes a larger or wider shape"
            }
        };
        let shape = if self.maze.mask.is_some() {
            Setting::Mask.into()
        } else {
            Setting::Size.set_to(self.final_size())
        };
        Error::conflict(self.piece_setting(), shape, reason)
    }

    /// The walls of a maze that was read allow no such puzzle.
    fn unplayable(&self) -> Error {
        let lack = match self.rules {
            _ if !self.with.is_empty() => format!(
                "no places were found for {} so that it can be won, and each piece matters",
                and_list(&self.game().pieces_in_words())
            ),
            Rules::Walk => format!(
                "no room was found for {} in dead ends, with doors that no loop leads round",
                count(self.keys, "key")
            ),
            Rules::Ice | Rules::Chase if self.keys > 0 => format!(
                "no places were found for {} so that it can be won, and only with every key",
                count(self.keys, "key")
            ),
            Rules::Ice => "it cannot be won, since no slides lead to its exit".to_owned(),
            Rules::Chase => "it cannot be won, wherever the fox was tried".to_owned(),
        };
        let reason = format!("a maze that is read keeps its walls, and {lack}");
        Error::conflict(Setting::Maze, self.piece_setting(), reason)
    }

    /// The setting to give up when there is no room for the pieces.
    fn piece_setting(&self) -> Choice {
        if !self.with.is_empty() {
            Setting::With.set_to(self.with)
        } else if self.keys > 0 {
            Setting::Keys.set_to(self.keys)
        } else {
            self.game().setting()
        }
    }
}

fn lacking(setting: Choice, lack: &str) -> Error {
    let reason = format!("a maze that is read keeps its walls, and this one lacks {lack}");
    Error::conflict(Setting::Maze, setting, reason)
}
