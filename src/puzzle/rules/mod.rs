//! The rules, a file each.

mod chase;
mod ice;
mod keys;
mod walk;

pub use self::chase::Chase;
pub use self::ice::Ice;
pub use self::keys::Keys;
pub use self::walk::Walk;
use super::{Board, Move, State, Status};
use crate::keyword::keyword_enum;
use crate::maze::Size;

keyword_enum! {
    /// How the player moves, and what else does.
    pub enum Rules {
        /// A move is one step. With keys on the board this is [`Keys`], and otherwise [`Walk`].
        #[default]
        Walk = "walk",
        /// A move slides until something stops it: [`Ice`].
        Ice = "ice",
        /// A fox hunts the player: [`Chase`].
        Chase = "chase",
    }
}

/// The most states that a chase may have. Its cells alone would allow millions.
const MOST_CHASE_STATES: u32 = 100_000;

impl Rules {
    /// The size of a puzzle that is given none.
    pub(crate) fn default_size(self) -> Size {
        let size = match self {
            Self::Walk => return Size::default(),
            Self::Ice => Size::new(12, 8),
            Self::Chase => Size::new(8, 6),
        };
        size.unwrap_or_default()
    }

    /// The most cells that a puzzle may have.
    pub(crate) fn most_cells(self, has_keys: bool) -> u32 {
        match self {
            Self::Walk if has_keys => 250_000,
            Self::Walk => Size::MAX_CELLS,
            Self::Ice => 10_000,
            Self::Chase => 2_500,
        }
    }

    /// The most states that a puzzle of this size may have.
    pub(crate) fn most_states(self, keys: u8, size: Size) -> u32 {
        match self {
            Self::Walk | Self::Ice => size.area().saturating_mul(u32::from(keys) + 1),
            Self::Chase => size.area().saturating_pow(2).min(MOST_CHASE_STATES),
        }
    }
}

/// A game, as a few functions on a state. The solver, the site and the terminal know no more of it.
pub trait Rule {
    /// The state before the first move.
    fn start(&self, board: &Board<'_>) -> State {
        State::at(board.entry)
    }

    /// The state that a move leads to, or `None` if the move is not offered.
    fn after(&self, board: &Board<'_>, state: State, step: Move) -> Option<State>;

    /// Whether a state is won or lost.
    fn status(&self, board: &Board<'_>, state: State) -> Status {
        if state.player == board.exit { Status::Won } else { Status::Playing }
    }
}
