//! What a user should know about a puzzle that was made all the same.

use std::fmt;

use crate::maze::Difficulty;
use crate::words::count;

/// A part of its grade that a puzzle lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum MissedGoal {
    /// The solution is shorter than the grade's band.
    FewMoves {
        /// The fewest that the band allows.
        wanted: u32,
        /// Those of the solution.
        reached: u32,
    },
    /// The solution is longer than the grade's band.
    ManyMoves {
        /// The most that the band allows.
        wanted: u32,
        /// Those of the solution.
        reached: u32,
    },
    /// There are more states than the grade allows.
    ManyStates {
        /// The most that it allows.
        wanted: u32,
        /// Those that can be reached.
        reached: u32,
    },
    /// A player who only tries makes fewer [false steps](super::Figures::false_steps) than the floor.
    FewFalseSteps {
        /// The floor.
        wanted: u32,
        /// The puzzle's figure.
        reached: u32,
    },
    /// Less than a quarter of the solution leads away from the exit.
    FewMovesAway,
    /// A player who always moves nearer the exit can win.
    GreedWins,
    /// On ice, there is more than one shortest solution.
    SeveralSolutions,
    /// On ice, a player can slide into a place from which no moves win.
    Traps,
    /// In a chase, a shortest walk to the exit wins.
    HarmlessFox,
    /// The fox moves on less than a third of the solution's turns.
    IdleFox,
    /// The walls are those of a lower difficulty, which leaves dead ends for the keys.
    EasierWalls {
        /// The difficulty that was asked for.
        wanted: Difficulty,
        /// That of the walls.
        reached: Difficulty,
    },
}

impl MissedGoal {
    /// What the grade asked for, and the puzzle lacks.
    pub(super) fn goal(self) -> String {
        match self {
            Self::FewMoves { wanted, reached } => {
                format!("a solution of at least {} (it has {reached})", count(wanted, "move"))
            }
            Self::ManyMoves { wanted, reached } => {
                format!("a solution of at most {} (it has {reached})", count(wanted, "move"))
            }
            Self::ManyStates { wanted, reached } => {
                format!("a limit of {} (it has {reached})", count(wanted, "page"))
            }
            Self::FewFalseSteps { wanted, reached } => {
                format!("a floor of {} (it has {reached})", count(wanted, "false step"))
            }
            Self::FewMovesAway => "a quarter of the moves leading away from the exit".to_owned(),
            Self::GreedWins => "defeat for a player who always moves nearer the exit".to_owned(),
            Self::SeveralSolutions => "a single shortest solution".to_owned(),
            Self::Traps => "a way to win from every page".to_owned(),
            Self::HarmlessFox => "a fox that stops every shortest walk to the exit".to_owned(),
            Self::IdleFox => "a fox that moves on a third of the turns".to_owned(),
            Self::EasierWalls { wanted, reached } => {
                format!("{wanted} walls (they are {reached}, to leave dead ends for the keys)")
            }
        }
    }
}

impl fmt::Display for MissedGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goal = self.goal();
        write!(f, "no room was found in this grid for the whole difficulty: dropped {goal}")
    }
}
