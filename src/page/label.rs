//! How far a link goes, and its label: `East`, `West (back)`, `North (left, 3 moves)`,
//! `South (slide 4 cells)`.

use std::borrow::Cow;
use std::fmt;

use crate::keyword::keyword_enum;
use crate::maze::Direction;
use crate::puzzle::Move;
use crate::words::count;

keyword_enum! {
    /// How far a link goes.
    pub enum Stride {
        /// One cell.
        #[default]
        Cell = "cell",
        /// Along the corridor to the next fork, dead end, key, locked door or end of the maze.
        Fork = "fork",
    }
}

/// In the order of [`Move::ALL`].
const NAMES: [&str; 5] = ["North", "East", "South", "West", "Wait"];
const WAYS_BACK: [&str; 4] = ["North (back)", "East (back)", "South (back)", "West (back)"];
const SLIDE: &str = "slide ";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label {
    pub(crate) step: Move,
    pub(crate) turn: Option<Turn>,
    /// Said only where a link can go further than one cell.
    pub(crate) length: Option<Length>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Length {
    /// The link follows a corridor for so many moves.
    Moves(u32),
    /// The link is one move, over so many cells.
    Slide(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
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
    pub(crate) fn of(
        step: Move,
        back: Option<Direction>,
        facing: Option<Direction>,
    ) -> Option<Self> {
        let way = step.direction()?;
        if back == Some(way) {
            return Some(Self::Back);
        }
        Some(Self::ALL[(way as usize + 4 - facing? as usize) % 4])
    }

    fn word(self) -> &'static str {
        ["ahead", "right", "behind", "left", "back"][self as usize]
    }
}

impl Label {
    /// The move that a link makes, if its text begins as only a move's does.
    pub(crate) fn step_of(text: &str) -> Option<Move> {
        Some(Move::ALL[NAMES.iter().position(|name| text.starts_with(name))?])
    }

    pub(crate) fn read(text: &str) -> Option<Self> {
        let step = Self::step_of(text)?;
        let mut label = Self { step, turn: None, length: None };
        let remarks = match &text[NAMES[step.index()].len()..] {
            "" => return Some(label),
            rest => rest.strip_prefix(" (")?.strip_suffix(')')?,
        };
        for remark in remarks.split(',').map(str::trim_start) {
            if let Some(turn) = Turn::ALL.into_iter().find(|turn| turn.word() == remark) {
                label.turn = Some(turn);
            } else if let Some(cells) = remark.strip_prefix(SLIDE) {
                label.length = Some(Length::Slide(number_of("cell", cells)?));
            } else {
                label.length = Some(Length::Moves(number_of("move", remark)?));
            }
        }
        Some(label)
    }

    /// Most labels are one of a few, and formatting those for each of millions of links would show.
    pub(super) fn to_text(self) -> Cow<'static, str> {
        match (self.step, self.turn, self.length) {
            (step, None, None) => NAMES[step.index()].into(),
            (Move::Go(way), Some(Turn::Back), None) => WAYS_BACK[way as usize].into(),
            _ => self.to_string().into(),
        }
    }

    pub(crate) fn is_back(self) -> bool {
        self.turn == Some(Turn::Back)
    }

    /// The moves that its link stands for.
    pub(crate) fn moves(self) -> u32 {
        match self.length {
            Some(Length::Moves(moves)) => moves,
            Some(Length::Slide(_)) | None => 1,
        }
    }

    /// The cells that its link takes the player over.
    pub(crate) fn cells(self) -> u32 {
        match self.length {
            Some(Length::Moves(cells) | Length::Slide(cells)) => cells,
            None => u32::from(self.step != Move::Wait),
        }
    }
}

/// The 7 of `7 moves`.
fn number_of(noun: &str, text: &str) -> Option<u32> {
    let (number, counted) = text.split_once(' ')?;
    if counted.trim_end_matches('s') == noun { number.parse().ok() } else { None }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[self.step.index()])?;
        match (self.turn.map(Turn::word), self.length) {
            (Some(turn), Some(length)) => write!(f, " ({turn}, {length})"),
            (Some(turn), None) => write!(f, " ({turn})"),
            (None, Some(length)) => write!(f, " ({length})"),
            (None, None) => Ok(()),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Moves(moves) => count(moves, "move").fmt(f),
            Self::Slide(cells) => write!(f, "{SLIDE}{}", count(cells, "cell")),
        }
    }
}
