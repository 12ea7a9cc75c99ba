//! What the letters of a drawing mean. Some are an end in one drawing and a piece in another.

use crate::maze::{Cell, TextPosition};

const STARTS: &str = "sS";
const PLAYERS: &str = "@";
/// These are the exit whatever else is drawn.
const FINISHES: &str = "tTgG";
/// The exit, or else the fifth key and its door.
const FIFTH: &str = "eE";
const FIRST_KEYS: &str = "abcd";
/// The exit, or else the fox.
const FOX: &str = "F";

/// A letter, the cell that it marks, and where the text has it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Letter {
    pub(crate) symbol: char,
    pub(crate) cell: Cell,
    pub(crate) at: TextPosition,
}

/// Whether it marks an end in any drawing that has no keys. Every character of a drawing is asked
/// this, and with a search of the strings above, reading takes half as long again.
pub(super) fn is_end(symbol: char) -> bool {
    matches!(symbol, 's' | 'S' | '@' | 't' | 'T' | 'g' | 'G' | 'e' | 'E')
}

pub(super) fn is_known(symbol: char) -> bool {
    is_end(symbol) || matches!(symbol, 'a'..='d' | 'A'..='D' | 'F')
}

/// A drawing's letters by what they mean, each kind in reading order.
#[derive(Debug)]
pub(super) struct Legend {
    pub(super) starts: Vec<Letter>,
    /// They stand for the start only if nothing else does, since a page's map shows both.
    pub(super) players: Vec<Letter>,
    pub(super) finishes: Vec<Letter>,
    pub(super) pieces: Vec<Letter>,
}

impl Legend {
    pub(super) fn of(mut letters: Vec<Letter>, is_exit_given: bool) -> Self {
        let has = |symbols: &str| letters.iter().any(|letter| symbols.contains(letter.symbol));
        let has_keys = has(FIRST_KEYS);
        // After a gap in the keys they are pieces too, to be refused and not taken for more exits.
        let has_fifth_lock = has_keys && (has(FINISHES) || (has("e") && has("E")));
        let has_ends = letters.iter().any(|letter| is_end(letter.symbol));

        let mut take = |symbols: &str| -> Vec<Letter> {
            letters.extract_if(.., |letter| symbols.contains(letter.symbol)).collect()
        };
        let (mut starts, players, mut finishes) = (take(STARTS), take(PLAYERS), take(FINISHES));
        if !has_fifth_lock {
            finishes.extend(take(FIFTH));
            finishes.sort_by_key(|letter| letter.at);
        }
        if !has_keys && !has_ends {
            (starts, finishes) = (take("A"), take("B"));
        }
        if finishes.is_empty() && !is_exit_given {
            finishes = take(FOX);
        }
        Self { starts, players, finishes, pieces: letters }
    }

    pub(super) fn marks_an_end(&self) -> bool {
        !(self.starts.is_empty() && self.players.is_empty() && self.finishes.is_empty())
    }
}
