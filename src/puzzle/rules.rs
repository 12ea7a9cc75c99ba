//! What can be asked of a game: its rules, and the pieces that `--with` adds to them.

use std::fmt;
use std::str::FromStr;

use super::{Burrow, Mark, Pieces};
use crate::keyword::{UnknownKeyword, keyword_enum};

keyword_enum! {
    /// How the player moves, and what else does.
    pub enum Rules {
        /// A move is one step through a passage. The player may walk on past the exit.
        #[default]
        Walk = "walk",
        /// A move slides until something stops it, or it reaches the exit, where the game ends.
        Ice = "ice",
        /// The player steps or waits, and then a fox takes two steps towards them. Stepping onto
        /// the fox loses; otherwise reaching the exit wins at once. Either ends the game.
        Chase = "chase",
    }
}

keyword_enum! {
    /// A kind of piece that a game can have besides its keys and its first fox.
    pub enum Extra {
        /// On ice, a slide that enters it stops there.
        #[default]
        Moss = "moss",
        /// On ice and in a chase, a player who enters one loses.
        Snares = "snares" | "snare",
        /// A player who enters one comes out of its twin.
        Burrows = "burrows" | "burrow",
        /// In a chase, a second fox.
        TwoFoxes = "two-foxes",
    }
}

impl Extra {
    /// The most that a board may have of a piece that is not one of a set. An author is told what each
    /// does, which takes a solving of its own.
    pub(crate) const MOST_OF_A_KIND: usize = 100;

    pub(crate) fn rules(self) -> &'static [Rules] {
        match self {
            Self::Moss => &[Rules::Ice],
            Self::Snares => &[Rules::Ice, Rules::Chase],
            Self::Burrows => Rules::ALL,
            Self::TwoFoxes => &[Rules::Chase],
        }
    }

    /// Such as `ice or chase`.
    pub(crate) fn rules_in_words(self) -> String {
        self.rules().iter().map(|rules| rules.name()).collect::<Vec<_>>().join(" or ")
    }

    /// What it adds to a generated board of so many cells.
    pub(super) fn marks(self, cells: usize) -> Vec<Mark> {
        let one_in = |share: usize| (cells / share).clamp(1, Self::MOST_OF_A_KIND / 4);
        match self {
            Self::Moss => vec![Mark::Moss; one_in(20)],
            Self::Snares => vec![Mark::Snare; one_in(20)],
            Self::Burrows => {
                let burrows = Burrow::ALL.into_iter().take(one_in(40));
                burrows.flat_map(|burrow| [Mark::Burrow(burrow); 2]).collect()
            }
            Self::TwoFoxes => vec![Mark::Fox],
        }
    }

    /// The kind that a piece is of. That of a fox needs two.
    pub(crate) fn of(piece: Mark) -> Option<Self> {
        match piece {
            Mark::Moss => Some(Self::Moss),
            Mark::Snare => Some(Self::Snares),
            Mark::Burrow(_) => Some(Self::Burrows),
            Mark::Fox => Some(Self::TwoFoxes),
            _ => None,
        }
    }

    /// Each way to take it out of a board: all its pieces at once, or else either fox.
    pub(super) fn taken_from(self, pieces: &Pieces) -> Vec<Pieces> {
        if self != Self::TwoFoxes {
            return vec![pieces.filtered(|_, mark| Self::of(mark) != Some(self))];
        }
        pieces.cells_of(Mark::Fox).map(|fox| pieces.filtered(|cell, _| cell != fox)).collect()
    }

    /// As a sentence has it.
    pub(super) fn in_words(self) -> String {
        self.name().replace('-', " ")
    }
}

/// A set of [`Extra`]s. It reads and prints as their names with commas between, or as `none`.
///
/// ```
/// use warren::puzzle::{Extra, Plan, Rules};
///
/// let mut plan = Plan::from(warren::maze::Recipe::seeded("acorn"));
/// plan.rules = Rules::Chase;
/// plan.with = "snares,two-foxes".parse()?;
/// assert!(plan.generate()?.board().extras().contains(Extra::Snares));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Extras(u8);

impl Extras {
    /// Those that a board with these pieces has.
    pub(super) fn among(pieces: &Pieces) -> Self {
        let has_two_foxes = pieces.cells_of(Mark::Fox).count() > 1;
        let kinds = pieces.iter().filter_map(|(_, mark)| Extra::of(mark));
        kinds.filter(|&extra| extra != Extra::TwoFoxes || has_two_foxes).collect()
    }

    /// Whether it has this kind.
    pub fn contains(self, extra: Extra) -> bool {
        self.0 & (1 << extra as u8) != 0
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In the order of [`Extra::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Extra> {
        Extra::ALL.iter().copied().filter(move |&extra| self.contains(extra))
    }
}

impl FromIterator<Extra> for Extras {
    fn from_iter<I: IntoIterator<Item = Extra>>(extras: I) -> Self {
        Self(extras.into_iter().fold(0, |bits, extra| bits | (1 << extra as u8)))
    }
}

const NONE: &str = "none";

impl FromStr for Extras {
    type Err = UnknownKeyword;

    fn from_str(list: &str) -> Result<Self, UnknownKeyword> {
        if list.trim().eq_ignore_ascii_case(NONE) {
            return Ok(Self::default());
        }
        list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::parse).collect()
    }
}

impl fmt::Display for Extras {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.iter().map(Extra::name).collect();
        if names.is_empty() { f.pad(NONE) } else { f.pad(&names.join(",")) }
    }
}
