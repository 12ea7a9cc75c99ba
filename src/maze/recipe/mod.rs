//! What is asked of a maze, and the rules that hold whether it is generated or adapted.

mod adapt;
mod generate;

use super::difficulty::Goals;
use super::{
    Algorithm, Cell, Difficulty, Error, Grid, Mask, Maze, Random, Seed, Size, Stamp, check_ends,
    extremes, loops,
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
        check_ends(mask.size(), ends, |cell| mask.is_free(cell)).map(|()| ends)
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
}
