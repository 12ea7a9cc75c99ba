//! The kinds of game, and the properties by which all other code tells them apart.

use super::{Extra, Extras, Key, Mark, Pieces, Rules};
use crate::Setting;
use crate::maze::Size;
use crate::setting::Choice;
use crate::words::count;

/// The most states that a chase may have. Its cells alone would allow millions.
const MOST_CHASE_STATES: u32 = 100_000;
/// The most that keys may make. A chain of five in the largest maze has so many.
const MOST_STATES_WITH_KEYS: u32 = 1_500_000;

/// A way of moving and its pieces, on no board in particular. The default is a plain maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Game {
    pub(crate) rules: Rules,
    pub(crate) keys: u8,
    pub(crate) with: Extras,
    /// Whether the exit can be reached without some key. Only a drawn puzzle has such a key.
    pub(crate) has_spare_key: bool,
}

impl Game {
    /// The game of these pieces, as far as that is known without solving it.
    pub(crate) fn of(rules: Rules, pieces: &Pieces) -> Self {
        let keys = Key::ALL.iter().filter(|&&key| pieces.lock(key).is_some()).count() as u8;
        Self { rules, keys, with: Extras::among(pieces), has_spare_key: false }
    }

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

    /// Whether a move is one step, and nothing else moves. Its walls are then carved and graded as a
    /// plain maze's are, and a player has no cells to count.
    pub(crate) fn is_on_foot(self) -> bool {
        !self.slides() && !self.has_fox()
    }

    /// Whether a move can end in another part of the maze.
    pub(crate) fn jumps(self) -> bool {
        self.with.contains(Extra::Burrows)
    }

    /// Whether a step back takes back any move but the taking of a key. Then no move is fatal, and a
    /// player can do without the whole map.
    pub(crate) fn can_undo(self) -> bool {
        self.is_on_foot() && self.with.is_empty()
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

    /// Whether a cell can have more than one state.
    pub(crate) fn has_changing_pieces(self) -> bool {
        self.has_fox() || self.has_keys()
    }

    pub(crate) fn has_pieces(self) -> bool {
        self.has_changing_pieces() || !self.with.is_empty()
    }

    /// The ends, and a piece of each kind that it has, for a legend.
    pub(crate) fn kinds_of_mark(self) -> Vec<Mark> {
        let mut marks = vec![Mark::Start, Mark::Finish];
        if let Some(key) = self.keys().next() {
            marks.extend([Mark::Key(key), Mark::Door(key)]);
        }
        marks.extend(self.has_fox().then_some(Mark::Fox));
        for extra in self.with.iter() {
            marks.extend(extra.marks(0));
        }
        marks.dedup();
        marks
    }

    /// The pieces that can catch the player.
    pub(crate) fn catchers(self) -> impl Iterator<Item = Mark> {
        let fox = self.has_fox().then_some(Mark::Fox);
        fox.into_iter().chain(self.with.contains(Extra::Snares).then_some(Mark::Snare))
    }

    /// The first of its extras that does not go with its rules.
    pub(crate) fn misfit(self) -> Option<Extra> {
        self.with.iter().find(|extra| !extra.rules().contains(&self.rules))
    }

    /// Such as `2 keys` and `snares`. A first fox goes without saying.
    pub(crate) fn pieces_in_words(self) -> Vec<String> {
        let keys = self.has_keys().then(|| count(self.keys, "key"));
        keys.into_iter().chain(self.with.iter().map(Extra::in_words)).collect()
    }

    /// The setting that makes it a puzzle.
    pub(crate) fn setting(self) -> Choice {
        match self.rules {
            Rules::Walk if self.with.is_empty() => Setting::Keys.set_to(self.keys),
            Rules::Walk => Setting::With.set_to(self.with),
            rules => Setting::Rules.set_to(rules),
        }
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
            // Each page may have the whole map.
            Rules::Walk if !self.can_undo() => 10_000,
            Rules::Walk if self.has_keys() => 250_000,
            Rules::Walk => Size::MAX_CELLS,
            Rules::Ice => 10_000,
            Rules::Chase => 2_500,
        }
    }

    /// The most keys that a puzzle may have.
    pub(crate) fn most_keys(self) -> u8 {
        if self.is_on_foot() { Key::ALL.len() as u8 } else { 3 }
    }

    /// The most states that a puzzle of this size may have.
    pub(crate) fn most_states(self, size: Size) -> u32 {
        // Keys may be taken in any order.
        let states = size.area().saturating_mul(2_u32.saturating_pow(self.keys.into()));
        if self.has_fox() {
            let foxes = if self.with.contains(Extra::TwoFoxes) { 2 } else { 1 };
            states.saturating_mul(size.area().saturating_pow(foxes)).min(MOST_CHASE_STATES)
        } else if self.has_keys() {
            states.min(MOST_STATES_WITH_KEYS)
        } else {
            states
        }
    }
}
