//! The fixed words of a page. They are part of the site format: the walker reads them back.

use std::fmt;

use super::{LevelNumber, LockedDoor};
use crate::maze::Direction;
use crate::puzzle::{Key, Move};
use crate::words::PAGE_WIDTH;

pub(crate) const WON: &str = "You found the way out";
pub(crate) const LEVEL_WON: &str = "You found the way down";
pub(crate) const CAUGHT: &str = "The fox caught you";
pub(crate) const START_AGAIN: &str = "Start again";
pub(crate) const TO_THE_START: &str = "To the start";
pub(crate) const ABOUT: &str = "About this maze";
pub(crate) const HOME: &str = "Leave the maze";
/// The page of `deep/`, which is there so that no server lists the waypoints.
pub(crate) const NO_SHORT_CUT: &str = "There is no short cut here.";
pub(super) const UNDO: &str = "Go back a page to take the move back.";
pub(super) const DOWN: &str = "Down to level ";
pub(super) const FINISH_CODE: &str = "Your finish code: ";
const FROM_THE_START: &str = " from the start";
const LOCKED: &str = "(locked door to the ";

/// The end of a page's heading.
pub(crate) fn whereabouts(level: LevelNumber, depth: u32) -> String {
    // This runs for every page that is written or checked, so it joins the words without `count`.
    let distance =
        [depth.to_string().as_str(), if depth == 1 { " move" } else { " moves" }, FROM_THE_START]
            .concat();
    match level.of {
        1 => distance,
        levels => format!("level {} of {levels}, {distance}", level.number),
    }
}

pub(crate) fn read_depth(heading: &str) -> Option<u32> {
    heading.strip_suffix(FROM_THE_START)?.rsplit(' ').nth(1)?.parse().ok()
}

/// Whether a file has a room's heading, and so began as a page of Warren's, whatever it is now.
pub(crate) fn has_heading(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file);
    ["move", "moves"].iter().any(|noun| text.contains(&format!(" {noun}{FROM_THE_START}")))
}

/// The end of the label of a day's link in an archive's index.
pub(crate) fn day(date: impl fmt::Display) -> String {
    format!("maze of {date}")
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
    Move::ALL.iter().copied().find(|&step| line == barred(step))
}

pub(super) fn locked(LockedDoor { side, key }: LockedDoor) -> String {
    format!("{LOCKED}{side}: it wants key {key})")
}

pub(super) fn read_locked(line: &str) -> Option<LockedDoor> {
    let (side, key) = line.strip_prefix(LOCKED)?.strip_suffix(')')?.split_once(':')?;
    Some(LockedDoor {
        side: Direction::ALL.into_iter().find(|known| known.to_string() == side)?,
        key: Key::ALL.iter().copied().find(|known| key.ends_with(known.letter()))?,
    })
}

/// A solution's letters as indented lines that fit a page.
pub(crate) fn spell(moves: &[Move]) -> Vec<String> {
    let mut lines = Vec::new();
    for chunk in moves.chunks(PAGE_WIDTH - 2) {
        let letters: String = chunk.iter().map(|step| step.letter()).collect();
        lines.push(format!("  {letters}"));
    }
    lines
}
