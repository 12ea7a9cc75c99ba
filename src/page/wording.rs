//! The words of a page.

use super::{Dialect, Facts, Item, LevelNumber, TextRole, indent};
use crate::maze::{Cell, Direction};
use crate::puzzle::state::in_fives;
use crate::puzzle::{Hint, Key, Move};
use crate::words::{Append, PAGE_WIDTH};

// Scripts and the walker know a page by these, and by each mark's words of capture, so they are the
// same in every format.
pub(crate) const WON: &str = "You found the way out";
pub(crate) const FINISH_CODE: &str = "Your finish code: ";
pub(crate) const DOWN: &str = "Down";
pub(crate) const HINT: &str = "Hint";
/// It begins a line of an index before a season and after it, when there may be no day to know it by.
pub(crate) const SEASON: &str = "The season ";

pub(crate) const LEVEL_WON: &str = "You found the way down";
pub(crate) const HOME: &str = "Leave the maze";
pub(crate) const ALL_DAYS: &str = "Back to all the puzzles";

/// The end of a page's heading, which gives the level's target if it has one, and else the depth.
pub(crate) fn whereabouts(facts: &Facts, depth: u32) -> String {
    let mut words = String::with_capacity(PAGE_WIDTH);
    let LevelNumber { number, of } = facts.level;
    if of > 1 {
        words.words("level ").number(number as u32).words(" of ").number(of as u32).words(", ");
    }
    let moves = facts.target.unwrap_or(depth);
    let noun = if moves == 1 { " move" } else { " moves" };
    match facts.target {
        Some(_) => words.words("can be done in ").number(moves).words(noun),
        None => words.number(moves).words(noun).words(" from the start"),
    };
    words
}

/// On a text map the catcher stands in the player's place, so there is no `@` to be found.
pub(super) fn caught_at(cell: Cell) -> String {
    format!("It caught you at {cell}, and the map shows it there.")
}

/// On the web a game may have been taken up again, with no page to go back to.
pub(super) fn taking_back(dialect: Dialect) -> &'static str {
    if dialect == Dialect::Html {
        "Take the move back, or start again."
    } else {
        "Go back a page to take the move back."
    }
}

/// No page can link to the one that the player came from, since many lead to it.
pub(super) fn back_key(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Gophermap | Dialect::Gph | Dialect::Both => "the Back key (in lynx, left arrow)",
        Dialect::Gemini => "your client's Back",
        Dialect::Html => "your browser's Back",
    }
}

/// All of a hint's page but its footer.
pub(crate) fn hint_page(hint: Hint, dialect: Dialect) -> Vec<Item<'static>> {
    let purpose = match hint {
        Hint::Try(_) => "return to your game",
        Hint::NoWay => "take some moves back",
    };
    let way_back = format!("To {purpose}, use {}.", back_key(dialect));
    let heading = Item::text_as(TextRole::Hint(hint), hint.words());
    vec![heading, Item::blank(), Item::text(way_back), Item::blank()]
}

/// The same for the page of `deep/`, which is there so that no server lists the waypoints.
pub(crate) fn deep_page() -> Vec<Item<'static>> {
    vec![Item::heading("There is no short cut here."), Item::blank()]
}

/// What stands in place of a move that is not offered.
pub(super) fn barred(step: Move) -> &'static str {
    [
        "(wall to the north)",
        "(wall to the east)",
        "(wall to the south)",
        "(wall to the west)",
        // The link "Wait" is missing just when the fox would not move.
        "(the fox is stuck while you stay here)",
    ][step.index()]
}

pub(super) fn locked(side: Direction, key: Key) -> String {
    format!("(locked door to the {side}: it wants key {key})")
}

/// A solution's letters as indented lines that fit a page.
pub(crate) fn spell(moves: &[Move]) -> Vec<String> {
    const FIVES_ON_A_LINE: usize = 10;
    moves.chunks(5 * FIVES_ON_A_LINE).map(|line| indent(&in_fives(line))).collect()
}
