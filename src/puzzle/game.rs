//! The kinds of game, and the properties by which all other code tells them apart.

use super::Key;
use crate::keyword::keyword_enum;
use crate::maze::Size;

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

/// The most states that a chase may have. Its cells alone would allow millions.
const MOST_CHASE_STATES: u32 = 100_000;
/// The most that keys may make. A chain of five in the largest maze has so many.
const MOST_STATES_WITH_KEYS: u32 = 1_500_000;

/// A way of moving and its pieces, on no board in particular. The default is a plain maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Game {
    pub(crate) rules: Rules,
    pub(crate) keys: u8,
    /// Whether the exit can be reached without some key. Only a drawn puzzle has such a key.
    pub(crate) has_spare_key: bool,
}

impl Game {
    /// Whether a move runs on until something stops it.
    pub(crate) fn slides(self) -> bool {
        match self.rules {
            Rules::Ice => true,
            Rules::Walk | Rules::Chase => false,
        }
    }

    pub(crate) fn has_fox(self) -> bool {
        match self.rules {
            Rules::Chase => true,
            Rules::Walk | Rules::Ice => false,
        }
    }

    pub(crate) fn has_keys(self) -> bool {
        self.keys > 0
    }

    /// The keys, `a` first.
    pub(crate) fn keys(self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().take(self.keys.into())
    }

    /// Whether it is a maze and no more, so that its states are its cells.
    pub(crate) fn is_plain(self) -> bool {
        self == Self::default()
    }

    /// Whether a step back takes back any move but the taking of a key. Then no move is fatal.
    pub(crate) fn can_undo(self) -> bool {
        !self.slides() && !self.has_fox()
    }

    /// Whether the exit offers no move. Otherwise play goes on past it, which with a spare key would
    /// give it a page for each set of keys.
    pub(crate) fn ends_at_exit(self) -> bool {
        !self.can_undo() || self.has_spare_key
    }

    /// Whether standing still can be a move.
    pub(crate) fn can_wait(self) -> bool {
        self.has_fox()
    }

    /// Whether a state can be [lost](super::Status::Lost).
    pub(crate) fn can_lose(self) -> bool {
        self.has_fox()
    }

    /// Whether a cell can have more than one state.
    pub(crate) fn has_pieces(self) -> bool {
        self.has_fox() || self.has_keys()
    }

    /// The size of a puzzle that is given none.
    pub(super) fn default_size(self) -> Size {
        let size = match self.rules {
            Rules::Walk => return Size::default(),
            Rules::Ice => Size::new(12, 8),
            Rules::Chase => Size::new(8, 6),
        };
        size.unwrap_or_default()
    }

    /// The most cells that a puzzle may have.
    pub(crate) fn most_cells(self) -> u32 {
        match self.rules {
            Rules::Walk if self.has_keys() => 250_000,
            Rules::Walk => Size::MAX_CELLS,
            Rules::Ice => 10_000,
            Rules::Chase => 2_500,
        }
    }

    /// The most keys that a puzzle may have.
    pub(crate) fn most_keys(self) -> u8 {
        if self.can_undo() { Key::ALL.len() as u8 } else { 3 }
    }

    /// The most states that a puzzle of this size may have.
    pub(crate) fn most_states(self, size: Size) -> u32 {
        // Keys may be taken in any order.
        let states = size.area().saturating_mul(2_u32.saturating_pow(self.keys.into()));
        if self.has_fox() {
            states.saturating_mul(size.area()).min(MOST_CHASE_STATES)
        } else if self.has_keys() {
            states.min(MOST_STATES_WITH_KEYS)
        } else {
            states
        }
    }
}
