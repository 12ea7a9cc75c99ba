//! What is asked of a maze, and the rules that hold whether it is generated or adapted.

mod adapt;
mod generate;

use super::difficulty::Goals;
use super::{
    Algorithm, Cell, Difficulty, Error, Grid, Mask, Maze, Random, Seed, Size, Stamp, check_ends,
    extremes, loops,
};
use crate::keyword::keyword_enum;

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
    /// By default the mask's size, or 16x10. A mask is stretched to a larger size.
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
    /// The default recipe with this seed.
    pub fn seeded(seed: impl Into<Seed>) -> Self {
        Self { seed: Some(seed.into()), ..Self::default() }
    }

    /// The size that the maze will have.
    pub fn final_size(&self) -> Size {
        self.size.or(self.mask.as_ref().map(Mask::size)).unwrap_or_default()
    }

    fn has_extreme_ends(&self) -> bool {
        self.ends.unwrap_or_default() != Ends::Corners
    }

    fn ends_option(&self) -> String {
        format!("--ends {}", self.ends.unwrap_or_default())
    }

    /// Refuses what can be refused before any work.
    fn check(&self) -> Result<(), Error> {
        if self.loops > 100 {
            return Err(Error::LoopsRange(self.loops));
        }
        if !self.has_extreme_ends() {
            return Ok(());
        }
        let ends = self.ends_option();
        if self.entry.is_some() || self.exit.is_some() {
            let option = if self.entry.is_some() { "--entry" } else { "--exit" };
            return Err(conflict(&ends, option, "each says where an end goes"));
        }
        match self.difficulty {
            None | Some(Difficulty::Raw) => Ok(()),
            Some(difficulty) => {
                let reason = "that route starts in a dead end, and a difficulty wants two ways out";
                Err(conflict(&ends, &format!("--difficulty {difficulty}"), reason))
            }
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
        match self.min_steps.map(|wanted| (wanted, maze.solve().len())) {
            Some((wanted, reached))
                if reached < wanted && goals.solve(&maze.grid).len() >= wanted =>
            {
                let reason = format!("that route has only {reached} moves");
                Err(conflict(&self.ends_option(), "--min-steps", &reason))
            }
            Some((wanted, reached)) if reached < wanted => {
                Err(Error::StepsNotReached { wanted, reached })
            }
            _ => Ok(maze),
        }
    }
}

fn conflict(first: &str, second: &str, reason: &str) -> Error {
    Error::Conflict {
        first: first.to_owned(),
        second: second.to_owned(),
        reason: reason.to_owned(),
    }
}
