//! What is asked of a maze, and how that is carried out on a new maze or on one already carved.

use super::carve::{self, Carved, Recording};
use super::difficulty::Goals;
use super::{
    Algorithm, Carving, Cell, Deviation, Difficulty, Error, Grid, Marks, Mask, Maze, Random, Seed,
    Size, Stamp, check_ends, difficulty, extremes, loops,
};
use crate::Setting;
use crate::keyword::keyword_enum;
use crate::setting::Choice;

keyword_enum! {
    /// Where the entry and the exit go, unless they are given.
    pub enum Ends {
        /// The first and the last free cell in reading order.
        #[default]
        Corners = "corners",
        /// The ends of [`Maze::longest`].
        Longest = "longest",
        /// The ends of [`Maze::twistiest`].
        Twistiest = "twistiest",
    }
}

/// Everything that decides a maze. What is set outranks a default, and two settings that cannot
/// both hold are refused.
///
/// ```
/// use warren::maze::{Algorithm, Difficulty, Recipe, Size};
///
/// let mut recipe = Recipe::seeded("acorn");
/// recipe.size = Some(Size::new(25, 25)?);
/// recipe.algorithm = Some(Algorithm::Wilson);
/// recipe.difficulty = Some(Difficulty::Hard);
/// assert!(recipe.generate()?.solve().moves().len() >= 144);
/// # Ok::<(), warren::maze::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Recipe {
    /// By default the mask's size, or 16x10. A mask is stretched to a larger size, and one from a
    /// picture also shrinks to a smaller.
    pub size: Option<Size>,
    /// By default a fresh one, which [`Maze::seed`] tells.
    pub seed: Option<Seed>,
    /// By default Prim's.
    pub algorithm: Option<Algorithm>,
    /// By default chosen by `ends`.
    pub entry: Option<Cell>,
    /// By default chosen by `ends`.
    pub exit: Option<Cell>,
    /// By default the corners, or those of a maze that is adapted.
    pub ends: Option<Ends>,
    /// By default normal; but raw for the longest or twistiest ends, sidewinder and binary-tree.
    pub difficulty: Option<Difficulty>,
    /// The fewest moves that the solution may have, in place of the difficulty's figure.
    pub min_steps: Option<u32>,
    /// The percentage of dead ends to open into loops.
    pub loops: u8,
    /// Solid text in the middle. It is left out, with a note, where it does not fit.
    pub stamp: Option<Stamp>,
    /// The shape to carve in.
    pub mask: Option<Mask>,
    /// What the characters mean in a drawing that is [read](Self::read).
    pub marks: Marks,
}

impl Recipe {
    /// The settings that only carving can serve, and that [`adapt`](Self::adapt) therefore refuses.
    pub const CARVING: &[Setting] =
        &[Setting::Size, Setting::Seed, Setting::Algorithm, Setting::Stamp, Setting::Mask];

    /// The default recipe with this seed.
    pub fn seeded(seed: impl Into<Seed>) -> Self {
        Self { seed: Some(seed.into()), ..Self::default() }
    }

    /// The size that the maze will have.
    pub fn final_size(&self) -> Size {
        self.size.or(self.mask.as_ref().map(Mask::size)).unwrap_or_default()
    }

    /// The difficulty that a new maze will have.
    pub(crate) fn final_difficulty(&self) -> Difficulty {
        let is_plain = self.algorithm.unwrap_or_default().is_biased() || self.has_extreme_ends();
        self.difficulty.unwrap_or(if is_plain { Difficulty::Raw } else { Difficulty::Normal })
    }

    fn has_extreme_ends(&self) -> bool {
        self.ends.unwrap_or_default() != Ends::Corners
    }

    fn chosen_ends(&self) -> Choice {
        Setting::Ends.set_to(self.ends.unwrap_or_default())
    }

    /// The pairs of settings that are both set and decide the same thing. A caller that joins
    /// settings from two sources should keep only one of each pair.
    pub fn rivals(&self) -> Vec<[Setting; 2]> {
        let mut rivals = Vec::new();
        if self.ends.is_some() && self.entry.is_some() {
            rivals.push([Setting::Ends, Setting::Entry]);
        }
        if self.ends.is_some() && self.exit.is_some() {
            rivals.push([Setting::Ends, Setting::Exit]);
        }
        match self.difficulty {
            Some(Difficulty::Raw) if self.min_steps.is_some() => {
                rivals.push([Setting::Difficulty, Setting::MinSteps]);
            }
            None | Some(Difficulty::Raw) => {}
            Some(_) if self.has_extreme_ends() => rivals.push([Setting::Ends, Setting::Difficulty]),
            Some(_) => {}
        }
        rivals
    }

    /// Refuses what can be refused before any work.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.loops > 100 {
            return Err(Error::LoopsRange(self.loops));
        }
        if self.difficulty == Some(Difficulty::Fiendish) {
            return Err(Error::FiendishOnFoot);
        }
        // Other rivals can hold together: the corners with a given end, or raw with a minimum.
        if !self.has_extreme_ends() {
            return Ok(());
        }
        match self.rivals().first() {
            Some([Setting::Ends, Setting::Difficulty]) => Err(Error::conflict(
                self.chosen_ends(),
                Setting::Difficulty.set_to(self.difficulty.unwrap_or_default()),
                "that route starts in a dead end, and a difficulty wants two ways out",
            )),
            Some(&[Setting::Ends, end]) => {
                Err(Error::conflict(self.chosen_ends(), end, "each says where an end goes"))
            }
            _ => Ok(()),
        }
    }

    fn given_ends(&self, mask: &Mask, [entry, exit]: [Cell; 2]) -> Result<[Cell; 2], Error> {
        let ends = [self.entry.unwrap_or(entry), self.exit.unwrap_or(exit)];
        check_ends(mask.size(), ends, |cell| mask.is_free(cell))?;
        Ok(ends)
    }

    fn extreme_ends(&self, grid: &Grid) -> Option<[Cell; 2]> {
        let route = match self.ends? {
            Ends::Corners => return None,
            Ends::Longest => extremes::longest(grid),
            Ends::Twistiest => extremes::twistiest(grid),
        };
        Some([route.start(), route.end()])
    }

    /// Opens the loops, and settles the ends on the maze as it finally is.
    fn finish(&self, mut maze: Maze, goals: &Goals, random: &mut Random) -> Result<Maze, Error> {
        if self.loops > 0 {
            maze.notes.extend(loops::open(&mut maze.grid, self.loops, goals, random));
        }
        [maze.entry, maze.exit] =
            self.extreme_ends(&maze.grid).unwrap_or([goals.entry, goals.exit]);
        let Some(wanted) = self.min_steps else { return Ok(maze) };
        let reached = maze.solve().len();
        if reached >= wanted {
            return Ok(maze);
        }
        if goals.solve(&maze.grid).len() >= wanted {
            let reason = format!("that route has only {reached} moves");
            return Err(Error::conflict(self.chosen_ends(), Setting::MinSteps, reason));
        }
        Err(Error::StepsNotReached { wanted, reached })
    }

    /// Makes the maze. [`Maze::notes`] tells what had to be dropped.
    ///
    /// # Errors
    /// If the ends are not two free cells, settings conflict, or `min_steps` cannot be met.
    pub fn generate(&self) -> Result<Maze, Error> {
        Ok(self.make(Recording::Off)?.0)
    }

    /// Makes the same maze as [`generate`](Self::generate), with the record of its making.
    ///
    /// # Errors
    /// As for `generate`.
    pub fn carving(&self) -> Result<(Maze, Carving), Error> {
        let (maze, carved) = self.make(Recording::On)?;
        let carving = Carving::new(&carved.grid, carved.changes, &maze.grid);
        Ok((maze, carving))
    }

    fn make(&self, recording: Recording) -> Result<(Maze, Carved), Error> {
        let mut notes = Vec::new();
        let (mask, ends) = self.checked_shape(&mut notes)?;
        let seed = self.seed.clone().unwrap_or_else(Seed::fresh);
        let mut random = Random::new(&seed);
        // With `raw` or an extreme route, only some mazes meet `min_steps`, so several are carved.
        let mut retries = 1..difficulty::attempts(mask.size());
        loop {
            match self.carve(&mask, ends, &mut random, recording) {
                Err(Error::Conflict { .. }) if retries.next().is_some() => {}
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
        recording: Recording,
    ) -> Result<(Maze, Carved), Error> {
        let algorithm = self.algorithm.unwrap_or_default();
        let carved = carve::carve(algorithm, mask, random, recording);
        let ends = self.extreme_ends(&carved.grid).unwrap_or(ends);
        let goals = Goals::new(self.final_difficulty(), self.min_steps, mask, ends);
        if self.difficulty == Some(Difficulty::Raw) && !goals.missed(&carved.grid).is_empty() {
            let reason = format!("{algorithm} did not carve so long a solution by itself");
            let raw = Setting::Difficulty.set_to(Difficulty::Raw);
            return Err(Error::conflict(raw, Setting::MinSteps, reason));
        }
        let shaped =
            goals.shape(carved, random, |random| carve::carve(algorithm, mask, random, recording));
        let mut maze = Maze::new(shaped.grid, goals.entry, goals.exit);
        if shaped.carved.cut_short {
            maze.notes.push(Deviation::WalkCutShort(algorithm));
        }
        let mut maze = self.finish(maze, &goals, random)?;
        if !shaped.missed.is_empty() {
            maze.notes.extend(goals.missed(&maze.grid));
        }
        Ok((maze, shaped.carved))
    }

    /// The shape to carve in and its ends, unless the settings fail whatever the seed.
    pub(crate) fn checked_shape(
        &self,
        notes: &mut Vec<Deviation>,
    ) -> Result<(Mask, [Cell; 2]), Error> {
        self.check()?;
        let size = self.final_size();
        let mut mask = match &self.mask {
            Some(mask) => mask.fitted(size, notes)?,
            None => Mask::from_fn(size, |_| false),
        };
        let ends = self.given_ends(&mask, mask.corners())?;
        if let Some(stamp) = &self.stamp {
            match stamp.pressed_on(&mask, ends) {
                Ok(stamped) => mask = stamped,
                Err(note) => notes.push(note),
            }
        }
        if let Some(wanted) = self.min_steps {
            let fixed_ends = if self.has_extreme_ends() { None } else { Some(ends) };
            let most = difficulty::most_moves(&mask, fixed_ends);
            if wanted > most {
                return Err(Error::TooManySteps { wanted, most });
            }
        }
        Ok((mask, ends))
    }

    /// Moves the ends of an existing maze and opens its loops. A difficulty or `min_steps` is
    /// only checked: the maze is not rewired.
    ///
    /// # Errors
    /// If the maze does not meet them, or the recipe has a setting that only carving could serve.
    pub fn adapt(&self, mut maze: Maze) -> Result<Maze, Error> {
        self.check()?;
        for &setting in Self::CARVING {
            if self.would_recarve(setting, &maze) {
                let reason = "a maze from a file is already carved";
                return Err(Error::conflict(Setting::Maze, setting, reason));
            }
        }
        let mask = maze.shape();
        let usual = if self.ends.is_some() { mask.corners() } else { [maze.entry, maze.exit] };
        let ends = self.given_ends(&mask, usual)?;
        // Notes on how it was made, or on the ends that its file recorded, may no longer be true.
        if maze.seed.take().is_some() {
            maze.notes.clear();
        } else if self.has_extreme_ends() || ends != [maze.entry, maze.exit] {
            maze.notes.retain(|note| !matches!(note, Deviation::PathCountsFromOne { .. }));
        }
        let ends = self.extreme_ends(&maze.grid).unwrap_or(ends);
        let difficulty = self.difficulty.unwrap_or(Difficulty::Raw);
        let goals = Goals::new(difficulty, self.min_steps, &mask, ends);
        if let Some(missed) = goals.missed(&maze.grid).first() {
            let setting = match missed {
                Deviation::FewMoves { .. } if goals.insist_on_moves => Setting::MinSteps,
                _ => Setting::Difficulty,
            };
            let reason = format!(
                "a maze that is read keeps its walls, and this one lacks {}",
                missed.goal()
            );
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
