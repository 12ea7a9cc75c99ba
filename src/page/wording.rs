//! The fixed words of a page. They are part of the site format: the walker reads them back.

use super::{Dialect, Facts, Format, Item, LevelNumber, LockedDoor, indent};
use crate::maze::{Cell, Direction};
use crate::puzzle::state::in_fives;
use crate::puzzle::{Hint, Key, Move};
use crate::words::{Append, PAGE_WIDTH};

pub(crate) const WON: &str = "You found the way out";
pub(crate) const LEVEL_WON: &str = "You found the way down";
pub(crate) const CAUGHT: &str = "The fox caught you";
pub(crate) const START_AGAIN: &str = "Start again";
pub(crate) const TO_THE_START: &str = "To the start";
pub(crate) const ABOUT: &str = "About this maze";
pub(crate) const HOME: &str = "Leave the maze";
pub(crate) const ALL_DAYS: &str = "Back to all the puzzles";
pub(super) const HINT: &str = "Hint";
/// The page of `deep/`, which is there so that no server lists the waypoints.
pub(crate) const NO_SHORT_CUT: &str = "There is no short cut here.";
pub(super) const UNDO: &str = "Go back a page to take the move back.";
pub(super) const DOWN: &str = "Down to level ";
pub(super) const FINISH_CODE: &str = "Your finish code: ";
/// It stands in place of the link "Wait", which is missing just when the fox would not move.
pub(super) const STUCK: &str = "(the fox is stuck while you stay here)";
const FROM_THE_START: &str = " from the start";
const TARGET: &str = "can be done in ";
const LOCKED: &str = "(locked door to the ";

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
        Some(_) => words.words(TARGET).number(moves).words(noun),
        None => words.number(moves).words(noun).words(FROM_THE_START),
    };
    words
}

pub(crate) fn read_depth(heading: &str) -> Option<u32> {
    Some(last_count(heading.strip_suffix(FROM_THE_START)?)?.1)
}

/// What comes before the `20 moves` that a text ends in, and that number.
fn last_count(text: &str) -> Option<(&str, u32)> {
    let counted = text.strip_suffix(" moves").or(text.strip_suffix(" move"))?;
    let before = counted.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    Some((before, counted[before.len()..].parse().ok()?))
}

/// Whether a line ends as a room's heading does.
pub(crate) fn is_heading(line: &str) -> bool {
    read_depth(line).is_some() || last_count(line).is_some_and(|(rest, _)| rest.ends_with(TARGET))
}

/// Whether a file has a room's heading, and so began as a page of Warren's, whatever it is now.
pub(crate) fn has_heading(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file);
    let has_distance = |noun| text.contains(&format!(" {noun}{FROM_THE_START}"));
    has_distance("move") || has_distance("moves") || text.split(TARGET).skip(1).any(counts_moves)
}

/// Whether text begins as `20 moves` does. Without that, a target's words are anyone's.
fn counts_moves(text: &str) -> bool {
    text.split_once(" move").is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

/// On the map the fox stands in the player's place, so there is no `@` to be found.
pub(super) fn caught_at(cell: Cell) -> String {
    format!("It caught you at {cell}, where it now stands.")
}

pub(crate) fn read_hint(heading: &str) -> Option<Hint> {
    Hint::ALL.into_iter().find(|hint| hint.words() == heading)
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
    vec![Item::heading(hint.words()), Item::blank(), Item::text(way_back), Item::blank()]
}

/// What stands in place of a move that is not offered.
pub(super) fn barred(step: Move) -> &'static str {
    [
        "(wall to the north)",
        "(wall to the east)",
        "(wall to the south)",
        "(wall to the west)",
        "(waiting changes nothing)",
    ][step.index()]
}

pub(super) fn read_barred(line: &str) -> Option<Move> {
    if line == STUCK {
        return Some(Move::Wait);
    }
    Move::ALL.iter().copied().find(|&step| line == barred(step))
}

pub(super) fn locked(LockedDoor { side, key }: LockedDoor) -> String {
    format!("{LOCKED}{side}: it wants key {key})")
}

pub(super) fn read_locked(line: &str) -> Option<LockedDoor> {
    let (side, key) = line.strip_prefix(LOCKED)?.strip_suffix(')')?.split_once(':')?;
    Some(LockedDoor {
        side: Direction::ALL.into_iter().find(|known| known.name() == side)?,
        key: Key::ALL.iter().copied().find(|known| key.ends_with(known.letter()))?,
    })
}

/// A solution's letters as indented lines that fit a page. Format 1 does not part them into fives.
pub(crate) fn spell(moves: &[Move], format: Format) -> Vec<String> {
    const FIVES_ON_A_LINE: usize = 10;
    if format != Format::One {
        return moves.chunks(5 * FIVES_ON_A_LINE).map(|line| indent(&in_fives(line))).collect();
    }
    let mut lines = Vec::new();
    for chunk in moves.chunks(PAGE_WIDTH - 2) {
        lines.push(indent(&chunk.iter().map(|step| step.letter()).collect::<String>()));
    }
    lines
}
