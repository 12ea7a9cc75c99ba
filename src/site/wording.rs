//! The fixed words of a page. They are part of the site format: the walker reads them back.

use std::fmt;

use crate::maze::{Cell, Direction};
use crate::words::count;

/// The columns that UMN gopher shows on an 80-column terminal; other clients show more.
pub(super) const PAGE_WIDTH: usize = 67;

pub(super) const WON: &str = "You found the way out";
pub(super) const START_AGAIN: &str = "Start again";
pub(super) const ABOUT: &str = "About this maze";
pub(super) const HOME: &str = "Leave the maze";
const FROM_THE_START: &str = " from the start";
const YOU_ARE_AT: &str = "You are at ";

/// The end of a page's heading.
pub(super) fn distance(moves: u32) -> String {
    format!("{}{FROM_THE_START}", count(moves, "move"))
}

pub(super) fn read_distance(heading: &str) -> Option<u32> {
    heading.strip_suffix(FROM_THE_START)?.rsplit(' ').nth(1)?.parse().ok()
}

/// Whether a file has a room's heading, and so began as a page of Warren's, whatever it is now.
pub(super) fn has_heading(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file);
    ["move", "moves"].iter().any(|noun| text.contains(&format!(" {noun}{FROM_THE_START}")))
}

pub(super) fn won(moves: u32) -> String {
    format!("{WON}, in {}!", count(moves, "move"))
}

/// The end of the label of a day's link in an archive's index.
pub(super) fn day(date: impl fmt::Display) -> String {
    format!("maze of {date}")
}

pub(super) fn wall(side: Direction) -> &'static str {
    ["(wall to the north)", "(wall to the east)", "(wall to the south)", "(wall to the west)"]
        [side as usize]
}

/// Begins the line under a map that shows only part of the maze.
pub(super) struct Position(pub(super) Cell);

impl Position {
    pub(super) fn read(line: &str) -> Option<Cell> {
        line.strip_prefix(YOU_ARE_AT)?.split_once('.')?.0.parse().ok()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{YOU_ARE_AT}{}.", self.0)
    }
}

/// The label of a move: `East`, `West (back)`, `North (left, 3 moves)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) direction: Direction,
    pub(super) turn: Option<Turn>,
    /// Said only where a link can be more than one move.
    pub(super) moves: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Ahead,
    Right,
    Behind,
    Left,
    /// The way towards the start.
    Back,
}

impl Turn {
    /// The first four are clockwise.
    const ALL: [Self; 5] = [Self::Ahead, Self::Right, Self::Behind, Self::Left, Self::Back];

    /// What a label says of a move, for a player who came from `back` and faces `facing`.
    pub(super) fn of(
        way: Direction,
        back: Option<Direction>,
        facing: Option<Direction>,
    ) -> Option<Self> {
        if back == Some(way) {
            return Some(Self::Back);
        }
        facing.map(|facing| Self::ALL[(way as usize + 4 - facing as usize) % 4])
    }

    fn word(self) -> &'static str {
        ["ahead", "right", "behind", "left", "back"][self as usize]
    }
}

impl Label {
    const NAMES: [&str; 4] = ["North", "East", "South", "West"];

    pub(super) fn read(text: &str) -> Option<Self> {
        let (name, remarks) = match text.split_once(" (") {
            Some((name, rest)) => (name, Some(rest.strip_suffix(')')?)),
            None => (text, None),
        };
        let direction = Direction::ALL[Self::NAMES.iter().position(|&known| known == name)?];
        let mut remarks = remarks.into_iter().flat_map(|remarks| remarks.split(", ")).peekable();
        let turn = Turn::ALL.into_iter().find(|turn| remarks.next_if_eq(&turn.word()).is_some());
        let moves = match remarks.next() {
            Some(remark) => Some(remark.split_once(" move")?.0.parse().ok()?),
            None => None,
        };
        remarks.next().is_none().then_some(Self { direction, turn, moves })
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[self.direction as usize])?;
        match (self.turn.map(Turn::word), self.moves.map(|moves| count(moves, "move"))) {
            (Some(turn), Some(moves)) => write!(f, " ({turn}, {moves})"),
            (Some(turn), None) => write!(f, " ({turn})"),
            (None, Some(moves)) => write!(f, " ({moves})"),
            (None, None) => Ok(()),
        }
    }
}

/// Prose as lines that fit a page.
pub(super) fn wrap(prose: &str) -> impl Iterator<Item = String> {
    textwrap::wrap(prose, PAGE_WIDTH).into_iter().map(std::borrow::Cow::into_owned)
}

/// A solution's letters as indented lines that fit a page.
pub(super) fn spell(moves: &[Direction]) -> impl Iterator<Item = String> {
    let line =
        |moves: &[Direction]| "  ".chars().chain(moves.iter().map(|way| way.letter())).collect();
    moves.chunks(PAGE_WIDTH - 2).map(line)
}
